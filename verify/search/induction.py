"""Plain induction: on a number, on a list, or along the recursion of a definition."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from verify.engines.evaluate.cases import Case
from verify.language import build, walk
from verify.language.tree import Call, Const, Expr, Function, Prim, Var
from verify.language.types import INT, ListType
from verify.language.values import Undefined
from verify.search.conjecture import Conjecture
from verify.search.drafts import Draft, Lines, NoProof, all_of, block, tidy
from verify.search.measures import sizes
from verify.search.occurrences import along, sites
from verify.search.positions import families, solved_calls
from verify.search.printing import printed

_SCHEMES = 3
_LONGEST_STRIDE = 60
_OVER_LISTS = ("sum", "min", "max", "sorted")


@dataclass(frozen=True)
class Appeal:
    """One use of the claim itself: the clauses that lead to it, and its arguments."""

    path: tuple[str, ...]
    args: tuple[str, ...]


def by_induction(subject: Conjecture, first: Sequence[str] = ()) -> Iterator[Draft]:
    """The steps `first` go before the appeals to the claim itself."""
    most = _SCHEMES
    if solved_calls(subject.show, subject.given) and not first:
        # Unless those settle its games, the solver must play them out, so moves must be few.
        found = families(subject)
        most = int(bool(found) and all(family.has_few_moves for family in found))
    drafts = (_draft(subject, scheme, first) for scheme in _schemes(subject))
    seen: set[str] = set()
    for draft in filter(None, islice(drafts, 2 * most)):
        if (text := tidy("\n".join(draft.steps))) not in seen and len(seen) < most:
            seen.add(text)
            yield draft


def recursive_calls(*roots: Expr) -> list[Call]:
    calls = (node for node in walk.nodes(*roots) if isinstance(node, Call))
    return [call for call in calls if not call.function.game and walk.is_recursive(call.function)]


def _schemes(subject: Conjecture) -> Iterator[list[Appeal]]:
    calls = recursive_calls(subject.show, subject.given)
    if followed := [appeal for call in calls for appeal in _following(subject, call)]:
        yield list(dict.fromkeys(followed))
    for param in _induction_variables(subject):
        if param.type == INT:
            for strides in _strides(subject, param):
                yield [appeal for k in strides for appeal in _stepping(subject, param, k)]
        else:
            for rest in ("[1:]", "[:-1]"):
                yield [_shortening(subject, param, rest)]


def _following(subject: Conjecture, call: Call) -> Iterator[Appeal]:
    """The claim wherever a definition, called on the parameters, calls itself."""
    function = call.function
    if function.body is None or not set(walk.free_variables(call)) <= set(subject.params):
        return
    if not any(arg in subject.params for arg in call.args):
        return

    def is_own(node: Expr) -> bool:
        return isinstance(node, Call) and node.function in walk.cycle_of(function)

    texts: dict[Expr, str] = dict(zip(function.params, map(subject.text, call.args), strict=True))
    for site in sites(function.body, is_own, texts, subject.names):
        inner = walk.children(site.node)
        if [arg.type for arg in inner] == [arg.type for arg in call.args]:
            new = dict(zip(call.args, inner, strict=True))
            args = [
                tidy(printed(new[p], site.texts, subject.names)) if p in new else p.name
                for p in subject.params
            ]
            yield Appeal(site.path, tuple(args))


def _induction_variables(subject: Conjecture) -> list[Var]:
    """The parameters that say how often something is repeated, or else that have a remainder."""
    counts: list[Expr] = []
    divided: list[Expr] = []
    for node in walk.nodes(subject.show, subject.given):
        match node:
            case Call(function=function) if _repeats(function):
                counts += node.args
            case Prim(op="pow" | "rpow" | "shl" | "shr"):
                counts.append(node.args[1])
            case Prim(op=op) if op in (*_OVER_LISTS, "len", "xor", "bitand", "bitor", "gcd"):
                counts += node.args
            case Prim(op="mod"):
                divided.append(node.args[0])
    used = [var for part in (*counts, *divided) for var in walk.free_variables(part)]
    usable = [p for p in subject.claim.free if p.type == INT or isinstance(p.type, ListType)]
    return [var for var in dict.fromkeys(used) if var in usable]


def _repeats(function: Function) -> bool:
    reached = [function, *walk.functions(function.body)]
    nodes = walk.nodes(*(f.body for f in reached))
    loops = (isinstance(n, Prim) and n.op in (*_OVER_LISTS, "pow", "rpow") for n in nodes)
    return any(map(walk.is_recursive, reached)) or any(loops)


def _strides(subject: Conjecture, param: Var) -> Iterator[tuple[int, ...]]:
    """How far back to look: as far as a definition does, or by a modulus of the claim."""
    functions = {call.function: None for call in recursive_calls(subject.show)}
    deepest = max((len(recursive_calls(f.body)) for f in functions if f.body), default=1)
    near = tuple(range(1, min(deepest, 3) + 1))
    allowed = {case[subject.params.index(param)] for case in subject.cases}
    gap = min(
        (b - a for a, b in zip(sorted(allowed), sorted(allowed)[1:], strict=False)), default=1
    )
    yield tuple(gap * k for k in near)
    for node in walk.nodes(subject.show):
        match node:
            case Prim(op="mod" | "floordiv", args=(_, Const(value=modulus))):
                if gap < modulus <= _LONGEST_STRIDE:
                    yield (int(modulus),)


def _stepping(subject: Conjecture, param: Var, stride: int) -> Iterator[Appeal]:
    def changed(text: str) -> tuple[str, ...]:
        return tuple(text if p is param else p.name for p in subject.params)

    n = param.name
    yield Appeal((f"if {n} >= {stride}",), changed(f"{n} - {stride}"))
    if any(subject.env(case)[param] < 0 for case in subject.cases):
        yield Appeal((f"if {n} <= -{stride}",), changed(f"{n} + {stride}"))


def _shortening(subject: Conjecture, param: Var, rest: str) -> Appeal:
    """Lists that are always as long as one another are shortened together."""
    envs = [subject.env(case) for case in subject.cases]
    lists = [p for p in subject.params if isinstance(p.type, ListType)]
    alike = [p for p in lists if all(len(env[p]) == len(env[param]) for env in envs)]
    args = tuple(p.name + rest * (p in alike) for p in subject.params)
    return Appeal((f"if len({param.name}) > 0",), args)


def _draft(subject: Conjecture, appeals: Sequence[Appeal], first: Sequence[str]) -> Draft | None:
    with suppress(NoProof, Undefined):
        targets = [
            subject.typed(f"[({', '.join(a.args)},) for _ in [0] {' '.join(a.path)}]")
            for a in appeals
        ]

        def reached(case: Case) -> list[Case]:
            return [new for tree in targets for new in subject.value(tree, case)]

        seen = dict(subject.survey(subject.cases, reached))
        descents = [(old, new) for old in seen for new in seen[old] if subject.allows(new)]
        measure = subject.falling(descents, _measures(subject))
        if not (descents and measure):
            return None
        bases = [old for old, new in seen.items() if not (new and all(map(subject.allows, new)))]
        steps = _with_bases(subject, bases, list(seen), appeals, first)
        return Draft([subject.decreases(measure), *steps], f"induction on {tidy(measure)}")
    return None


def _measures(subject: Conjecture) -> Iterator[str]:
    yield from map(subject.text, sizes(subject.claim.free))
    yield from (f"abs({param.name})" for param in subject.claim.free if param.type == INT)


def _appeal(subject: Conjecture, appeal: Appeal) -> Lines:
    parts = build.conjuncts(subject.given)
    needed = [subject.text(part, appeal.args) for part in parts]
    guard = all_of(n for n, part in zip(needed, parts, strict=True) if n != subject.text(part))
    fact = subject.text(subject.show, appeal.args)
    return along([*appeal.path, f"if {guard}"], [subject.call(appeal.args)], fact)


def _is_unconditional(subject: Conjecture, appeal: Appeal, cases: Sequence[Case]) -> bool:
    if not all(head.startswith("if ") for head in appeal.path):
        return False
    test = subject.typed(all_of(head.removeprefix("if ") for head in appeal.path))
    return all(subject.value(test, case) for case in cases)


def _with_bases(
    subject: Conjecture,
    bases: list[Case],
    cases: list[Case],
    appeals: Sequence[Appeal],
    first: Sequence[str],
) -> Lines:
    """Finitely many base cases are evaluated. Otherwise the solver gets their plain numbers."""
    steps = [line for appeal in appeals for line in _appeal(subject, appeal)]
    with suppress(NoProof):
        outside = subject.beyond(bases, cases)
        if bases and all(_is_unconditional(subject, appeal, outside) for appeal in appeals):
            steps = [subject.call(appeal.args) for appeal in appeals]
        return subject.with_base_cases(bases, [*first, *steps])
    for i, param in enumerate(subject.params):
        values = sorted({case[i] for case in bases})
        if param.type == INT and len(values) <= 3 < len({case[i] for case in cases}):
            for value in reversed(values):
                args = [*subject.own[:i], str(value), *subject.own[i + 1 :]]
                base = f"assert {subject.text(subject.show, args)}, 'base case'"
                steps = [*block(f"if {param.name} == {value}", [base]), *block("else", steps)]
            break
    return [*first, *steps]
