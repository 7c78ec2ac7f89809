"""A period of a recursive definition, from one window in which it repeats."""

from collections.abc import Iterator

from verify.language import build, walk
from verify.language.tree import Call, Comprehension, Display, Expr, For, Prim, Var
from verify.language.types import INT, ListType
from verify.search.drafts import Draft, NoProof
from verify.search.forms import solved_for
from verify.search.goals import Goal
from verify.search.steps import Steps, along, assert_, name, sites, when
from verify.search.tactics.induction import with_base_cases
from verify.search.terms import all_, and_, at, body_of, op, recursive_calls

_SLACK = 8  # for what one step of the recursion takes away


def by_period(goal: Goal) -> Iterator[Draft]:
    """For `f(n + p) == f(n)`, where `f` looks only at which values are in a list, as `mex` does."""
    calls = recursive_calls(goal.show)
    if len(calls) != 2 or solved_for(goal.show, calls[0]) is None or not goal.cases:
        return
    function = calls[0].function
    types = [param.type for param in (*goal.params, *function.params)]
    if types != [INT, INT] or calls[1].function is not function:
        return
    outers = [_on_a_list(call) for call in calls]
    lists = [Var(ListType(INT), "left"), Var(ListType(INT), "right")]
    (start,) = min(goal.cases)
    heaps = [goal.value(call.args[0], (start,)) for call in calls]
    named: Steps = []
    included: Steps = []
    for call, outer, heap, own, other in zip(calls, outers, heaps, lists, lists[::-1], strict=True):
        named += [
            name(own, outer.args[0]),
            assert_(op("eq", call, build.call(outer.function, own))),
        ]
        included += _included(goal, outer.args[0], other, heap - start)
    # However a heap this large is split in two, one part lies where the period has begun.
    window = 2 * abs(max(heaps)) + _SLACK
    steps = [*named, *included, _on_members_alone(goal, outers[0]).use(lists)]
    words = f"the values up to {window} repeat, so by induction all later ones do"
    yield Draft(with_base_cases(goal, [(window,)], steps), words, goal.params[0])


def _on_a_list(call: Call) -> Call:
    """In the body of the definition, the call that is given the values of smaller heaps."""
    body = call.function.body and at(call.function.params, call.args, call.function.body)
    for node in walk.nodes(body):
        takes_a_list = isinstance(node, Call) and [a.type for a in node.args] == [ListType(INT)]
        if takes_a_list and recursive_calls(node.args):
            return Call(node.type, node.function, node.args)
    raise NoProof


def _on_members_alone(goal: Goal, outer: Call) -> Goal:
    """That the function which is applied to the list does not mind order or repeats."""
    xs, ys, x = Var(ListType(INT), "xs"), Var(ListType(INT), "ys"), Var(INT, "item")
    given = and_(*(all_([For(x, a)], op("in", x, b)) for a, b in ((xs, ys), (ys, xs))))
    show = op("eq", build.call(outer.function, xs), build.call(outer.function, ys))
    lemma = goal.lemma(
        "same_members", "Only the members of the list matter.", [xs, ys], given, show
    )
    return lemma.proved_by([])


def _included(goal: Goal, items: Expr, other: Var, offset: int) -> Steps:
    """Each of `items` is in the other list, since the goal holds for the heaps in it."""
    if isinstance(items, Prim) and items.op == "concat":
        return [step for part in items.args for step in _included(goal, part, other, offset)]
    steps: Steps = []
    for site in sites(items, lambda node: isinstance(node, Comprehension | Display)):
        loops = site.node.clauses if isinstance(site.node, Comprehension) else ()
        values = (
            [body_of(site.node)]
            if isinstance(site.node, Comprehension)
            else walk.children(site.node)
        )
        for value in filter(recursive_calls, values):
            appeals: Steps = []
            for call in recursive_calls(value):
                args = [op("sub", call.args[0], offset)]
                appeals += when(goal.at(goal.claim.given, args), [goal.use(args)])
            steps += along([*site.path, *loops], appeals, op("in", value, other))
    return steps
