"""A period of a recursive definition, from one window in which it repeats."""

from collections.abc import Iterator

from verify.language.tree import Call, Comprehension, Expr, Prim, Var
from verify.language.types import INT
from verify.search.conjecture import Conjecture
from verify.search.drafts import Draft, Lines, when
from verify.search.induction import recursive_calls
from verify.search.occurrences import along, sites
from verify.search.printing import Texts, heads, printed

_SLACK = 8  # for what one step of the recursion takes away


def by_period(subject: Conjecture) -> Iterator[Draft]:
    """For `f(n + p) == f(n)`, where `f` looks only at which values are in a list, as `mex` does."""
    show, calls, names = subject.show, recursive_calls(subject.show), subject.names
    if not (isinstance(show, Prim) and show.op == "eq" and list(show.args) == calls):
        return
    function = calls[0].function
    types = [param.type for param in (*subject.params, *function.params)]
    if types != [INT, INT] or calls[1].function is not function or not subject.cases:
        return
    outer = function.body
    if not (isinstance(outer, Call) and len(outer.args) == 1):
        return
    lemma = _on_members_alone(subject, outer)
    (start,) = min(subject.cases)
    heaps = [subject.value(call.args[0], (start,)) for call in calls]
    lists = [names.local("left"), names.local("right")]
    named: Lines = []
    included: Lines = []
    for call, heap, own, other in zip(calls, heaps, lists, lists[::-1], strict=True):
        texts: Texts = {function.params[0]: subject.text(call.args[0])}
        named.append(f"{own} = {printed(outer.args[0], texts, names)}")
        named.append(f"assert {subject.text(call)} == {names.of(outer.function)}({own})")
        included += _included(subject, outer.args[0], texts, other, heap - start)
    # However a heap this large is split in two, one part lies where the period has begun.
    window = 2 * abs(max(heaps)) + _SLACK
    steps = subject.with_base_cases([(window,)], [*named, *included, lemma.call(lists)])
    yield Draft(
        [subject.decreases(subject.own[0]), *steps],
        f"the values up to {window} repeat, so by induction all later ones do",
        lemma.settle([Draft([], "")], subject).helpers,
    )


def _on_members_alone(subject: Conjecture, outer: Call) -> Conjecture:
    """That the function which is applied to the list does not mind order or repeats."""
    names = subject.names
    xs, ys, x = (names.top_level(name) for name in ("xs", "ys", "item"))
    name, type_ = names.of(outer.function), outer.args[0].type
    return subject.lemma(
        "same_members",
        "Only the members of the list matter.",
        [Var(type_, xs), Var(type_, ys)],
        f"all({x} in {ys} for {x} in {xs}) and all({x} in {xs} for {x} in {ys})",
        f"{name}({xs}) == {name}({ys})",
        [],
    )


def _included(subject: Conjecture, items: Expr, texts: Texts, other: str, offset: int) -> Lines:
    """Each of `items` is in the other list, since the claim holds for the heaps in it."""
    steps: Lines = []
    for site in sites(items, lambda node: isinstance(node, Comprehension), texts, subject.names):
        if isinstance(site.node, Comprehension):
            loops, inner = heads(site.node.clauses, site.texts, subject.names)
            appeals: Lines = []
            for call in recursive_calls(site.node.element):
                args = [f"{printed(call.args[0], inner, subject.names)} - {offset}"]
                appeals += when(subject.text(subject.given, args), [subject.call(args)])
            fact = f"{printed(site.node.element, inner, subject.names)} in {other}"
            steps += along([*site.path, *loops], appeals, fact)
    return steps
