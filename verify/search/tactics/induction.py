"""Plain induction: on a number, on a list, on halves, or along the recursion of a definition."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice, pairwise

from verify.engines.evaluate.cases import Case
from verify.frozen import frozen
from verify.language import build, walk
from verify.language.tree import (
    FALSE,
    TRUE,
    Call,
    Clause,
    Comprehension,
    Const,
    Display,
    Expr,
    Filter,
    For,
    Prim,
    Slice,
    Var,
)
from verify.language.types import BOOL, INT, ListType
from verify.language.values import Undefined
from verify.search import guessing
from verify.search.drafts import Draft, NoProof
from verify.search.goals import Goal
from verify.search.keys import key
from verify.search.measures import sizes
from verify.search.positions import families, notion, solved_calls
from verify.search.steps import Path, Steps, along, assert_, pick, sites, when
from verify.search.terms import (
    all_,
    and_,
    listing,
    op,
    operations,
    range_,
    recursive_calls,
    substitute,
    unfolded,
    variables,
)

_SCHEMES = 3
_LONGEST_STRIDE = 60
_OVER_LISTS = ("sum", "min", "max", "sorted", "distinct", "len")
_ON_BITS = {"xor", "bitand", "bitor"}


@frozen
class Appeal:
    """One use of the goal itself: the clauses that lead to it, and its arguments."""

    path: Path
    args: tuple[Expr, ...]

    def guard(self, goal: Goal) -> Expr:
        """The parts of `given` that the new arguments could break."""
        parts = build.conjuncts(goal.claim.given)
        changed = {p for p, arg in zip(goal.params, self.args, strict=True) if p is not arg}
        return and_(*(goal.at(part, self.args) for part in parts if variables(part) & changed))


def by_induction(goal: Goal) -> Iterator[Draft]:
    most = _SCHEMES
    if solved_calls(goal.show, goal.given):
        # The solver must play the games out, so moves must be few.
        found = families(goal)
        most = int(bool(found) and all(family.has_few_moves for family in found))
    drafts = (_draft(goal, scheme) for scheme in schemes(goal))
    yield from islice(filter(None, islice(drafts, 2 * most)), most)


def schemes(goal: Goal) -> Iterator[list[Appeal]]:
    """Each is all the appeals of one induction. No two are the same."""
    seen = set()
    for scheme in _schemes(goal):
        named = {key(all_(a.path, build.defined(build.tuple_of(a.args)))): a for a in scheme}
        if named and (name := frozenset(key(build.tuple_of(a.args)) for a in scheme)) not in seen:
            seen.add(name)
            yield list(named.values())


def _schemes(goal: Goal) -> Iterator[list[Appeal]]:
    calls = [n for n in walk.nodes(goal.show, goal.given) if isinstance(n, Call)]
    calls = [c for c in calls if walk.is_recursive(c.function) and not solved_calls(c)]
    followed = [list(_following(goal, call)) for call in calls]
    numbers = [param for param in goal.claim.free if param.type == INT]
    halved = {arg for scheme in followed for a in scheme for arg in a.args if _is_half(arg)}
    if numbers and (halved or operations(goal.show) & _ON_BITS):
        counts = variables(*(n.args[1] for n in walk.nodes(goal.show) if _is_shift(n)))
        lower = {n: op("sub", n, 1) if n in counts else op("floordiv", n, 2) for n in numbers}
        yield [_appeal(goal, op("gt", (sorted(counts, key=numbers.index) or numbers)[0], 0), lower)]
    yield [appeal for scheme in followed for appeal in scheme]
    for param in _induction_variables(goal):
        if param.type == INT:
            for strides in _strides(goal, param):
                yield [appeal for k in strides for appeal in _stepping(goal, param, k)]
        else:
            yield from ([_shortening(goal, param, from_front)] for from_front in (True, False))
    yield from followed


def _is_half(number: Expr) -> bool:
    return (
        isinstance(number, Prim)
        and number.op in ("floordiv", "shr")
        and (key(number.args[1]) == key(build.integer(2 if number.op == "floordiv" else 1)))
    )


def _is_shift(node: object) -> bool:
    return isinstance(node, Prim) and node.op in ("shl", "shr", "pow")


def _appeal(goal: Goal, condition: Expr, changes: Mapping[Var, Expr]) -> Appeal:
    return Appeal((Filter(condition),), tuple(changes.get(p, p) for p in goal.params))


def _following(goal: Goal, call: Call) -> Iterator[Appeal]:
    """The goal wherever a definition, called on the parameters, calls itself."""
    if not variables(call) <= set(goal.params) or set(call.args).isdisjoint(goal.params):
        return
    cycle = walk.cycle_of(call.function)
    body = unfolded(call)
    if game := call.function.game:  # its own rules have no names that a proof could use
        move = Var(game.move, "move")
        after = notion(game, "play", call.args[0], move)
        body = listing(
            build.call(call.function, after), For(move, notion(game, "moves", *call.args))
        )
    for site in sites(body, lambda node: isinstance(node, Call) and node.function in cycle):
        inner = walk.children(site.node)
        if [arg.type for arg in inner] == [arg.type for arg in call.args]:
            new = dict(zip(call.args, inner, strict=True))
            yield Appeal(site.path, tuple(new.get(param, param) for param in goal.params))


def _induction_variables(goal: Goal) -> list[Var]:
    """The parameters that say how often something is repeated, or else that have a remainder."""
    counts: list[Expr] = []
    divided: list[Expr] = []
    for node in walk.nodes(goal.show, goal.given):
        match node:
            case Call(function=function) if function.game or walk.is_recursive(function):
                counts += node.args
            case Prim(op="pow" | "rpow" | "shl" | "shr"):
                counts.append(node.args[1])
            case Prim(op=name) if name in (*_OVER_LISTS, *_ON_BITS, "gcd"):
                counts += node.args
            case Prim(op="mod"):
                divided.append(node.args[0])
    used = [var for part in (*counts, *divided) for var in walk.free_variables(part)]
    usable = [p for p in goal.claim.free if p.type == INT or isinstance(p.type, ListType)]
    return [var for var in dict.fromkeys(used) if var in usable]


def _strides(goal: Goal, param: Var) -> Iterator[tuple[int, ...]]:
    """How far back to look: as far as a definition does, or by a modulus of the goal."""
    functions = {call.function: None for call in recursive_calls(goal.show)}
    back = [
        max(len(recursive_calls(f.body)), len(getattr(f.returns, "items", ()))) for f in functions
    ]
    allowed = sorted({goal.env(case)[param] for case in goal.cases})
    gap = min((b - a for a, b in pairwise(allowed)), default=1)

    def moduli(*roots: object, of: Var | None = None) -> Iterator[tuple[int]]:
        for node in walk.nodes(*roots):
            match node:
                case Prim(op="mod" | "floordiv", args=(top, Const(value=modulus))):
                    if gap < modulus <= _LONGEST_STRIDE and of in (None, *variables(top)):
                        yield (int(modulus),)

    # A sum whose terms depend on a remainder keeps them only over a whole period.
    yield from moduli(*(n for n in walk.nodes(goal.show) if isinstance(n, Comprehension)), of=param)
    yield tuple(gap * k for k in range(1, min(max(back, default=1), 3) + 1))
    yield from moduli(goal.show)


def _stepping(goal: Goal, n: Var, stride: int) -> Iterator[Appeal]:
    yield _appeal(goal, op("ge", n, stride), {n: op("sub", n, stride)})
    if any(goal.env(case)[n] < 0 for case in goal.cases):
        yield _appeal(goal, op("le", n, -stride), {n: op("add", n, stride)})


def _shortening(goal: Goal, param: Var, from_front: bool) -> Appeal:
    """Lists that are always as long as one another are shortened together."""
    envs = [goal.env(case) for case in goal.cases]
    lists = [p for p in goal.params if isinstance(p.type, ListType)]
    alike = [p for p in lists if all(len(env[p]) == len(env[param]) for env in envs)]
    start, stop = (build.integer(1), None) if from_front else (None, build.integer(-1))
    return _appeal(
        goal, op("gt", op("len", param), 0), {p: Slice(p.type, p, start, stop, None) for p in alike}
    )


def measure_for(goal: Goal, descents: Sequence[tuple[Case, Case]]) -> Expr:
    numbers = [op("abs", param) for param in goal.claim.free if param.type == INT]
    guesses = [*sizes(goal.claim.free), *numbers]
    if not (descents and (measure := guessing.falling(goal, descents, guesses))):
        raise NoProof
    return measure


def _draft(goal: Goal, appeals: Sequence[Appeal]) -> Draft | None:
    with suppress(NoProof, Undefined):
        targets = [listing(build.tuple_of(a.args), *a.path) for a in appeals]

        def reached(case: Case) -> list[Case]:
            return [new for tree in targets for new in goal.value(tree, case)]

        seen = dict(goal.survey(goal.cases, reached))
        descents = [(old, new) for old in seen for new in seen[old] if goal.allows(new)]
        measure = measure_for(goal, descents)
        bases = [old for old, new in seen.items() if not (new and all(map(goal.allows, new)))]
        steps = _with_bases(goal, bases, list(seen), appeals)
        return Draft(steps, f"induction on {goal.search.words(measure)}", measure)
    return None


def _with_bases(
    goal: Goal, bases: list[Case], cases: list[Case], appeals: Sequence[Appeal]
) -> Steps:
    """Finitely many base cases are evaluated. Otherwise the solver gets their plain numbers."""
    steps: Steps = []
    for a in appeals:
        path = (*a.path, Filter(a.guard(goal)))
        steps += along(path, [goal.use(a.args)], goal.at(goal.claim.show, a.args))
    with suppress(NoProof):
        outside = beyond(goal, bases, cases)
        paths = [clause for appeal in appeals for clause in appeal.path]
        if bases and not any(isinstance(clause, For) for clause in paths):
            always = and_(*map(build.subject, paths))
            if all(goal.value(always, case) for case in outside):
                steps = [goal.use(appeal.args) for appeal in appeals]
        return with_base_cases(goal, bases, steps)
    for i, param in enumerate(goal.params):
        values = sorted({case[i] for case in bases})
        if param.type == INT and len(values) <= 3 < len({case[i] for case in cases}):
            for value in map(build.integer, reversed(values)):
                base = assert_(substitute(goal.claim.show, {param: value}), "base case")
                steps = when(op("eq", param, value), [base], steps)
            break
    return steps


def beyond(goal: Goal, exceptions: Sequence[Case], cases: Sequence[Case]) -> list[Case]:
    """The cases outside the box of `with_base_cases`. They must be most of them."""
    if not exceptions:
        return list(cases)
    if any(param.type not in (INT, BOOL) for param in goal.claim.free):
        raise NoProof
    numbers = [i for i, param in enumerate(goal.params) if param.type == INT]
    tops = {i: max(case[i] for case in exceptions) for i in numbers}
    outside = [case for case in cases if any(case[i] > top for i, top in tops.items())]
    edges = [i for i in numbers if goal.params[i] in goal.claim.free]
    near_edge = any(tops[i] + 1 >= max(case[i] for case in cases) for i in edges)
    if near_edge or 3 * len(outside) < len(cases):
        raise NoProof
    return outside


def with_base_cases(goal: Goal, exceptions: Sequence[Case], steps: Steps) -> Steps:
    """`steps`, but for a box around `exceptions`, where the goal is evaluated instead."""
    if not exceptions:
        return steps
    args, loops, inside = list[Expr](goal.params), list[Clause](), []
    for i, param in enumerate(goal.params):
        if param in goal.claim.free:
            args[i] = small = Var(param.type, f"small_{param.name}")
            low, high = min(c[i] for c in goal.cases), max(c[i] for c in exceptions)
            truths = Display(ListType(BOOL), (FALSE, TRUE))
            loops += [For(small, truths if param.type == BOOL else range_(low, high + 1))]
            loops += [Filter(op("eq", small, param))]
            inside += [op("le", param, high)] if param.type != BOOL else []
    # Values that are picked from a finite list let the kernel evaluate the assertion.
    chosen = pick(*loops, Filter(goal.at(goal.claim.given, args)))
    return when(
        and_(*inside), [chosen, assert_(goal.at(goal.claim.show, args), "base cases")], steps
    )
