"""A stronger statement about a game: a rule for every position that play can reach."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from verify.frozen import frozen
from verify.language import build, walk
from verify.language.tree import FALSE, Call, Display, Expr, Game, Prim, Var
from verify.language.types import BOOL, INT, ListType, TupleType, Type
from verify.language.values import Value
from verify.search import guessing
from verify.search.drafts import Draft, NoProof
from verify.search.goals import Goal
from verify.search.positions import OUTCOMES, notion, solved_calls
from verify.search.tactics.conditions import by_conditions
from verify.search.tactics.options import by_options
from verify.search.tactics.outcomes import by_outcomes
from verify.search.tactics.rewriting import Rewrite, places, rewritten, starts, with_moves_listed
from verify.search.terms import and_, at, item, not_, op, operations, substitute, variables

_POSITIONS = 400
_HEAPS = 60  # the fewest that a period is sought in
_LEMMAS = 2
_MEETINGS = 3


@frozen
class _Leaf:
    """A part of the position that varies."""

    var: Var
    place: Expr  # where it is in the whole position
    values: Sequence[Value]


def by_characterising(goal: Goal) -> Iterator[Draft]:
    stated = [with_moves_listed(part) for part in (goal.given, goal.show)]
    kinds = dict.fromkeys((c.function.game, _kind(c)) for c in solved_calls(*stated))
    if len(kinds) > _LEMMAS or any(name == "longest" for _, name in kinds):
        return
    found = [_characterised(goal, stated, game, name) for game, name in kinds if game]
    yield from rewritten(goal, stated, [r for r, _ in found], "; ".join(w for _, w in found))


def _kind(call: Call) -> str:
    return "losing" if call.function.name in OUTCOMES else call.function.name


def _characterised(
    goal: Goal, stated: Sequence[Expr], game: Game, name: str
) -> tuple[Rewrite, str]:
    def applies(call: Call) -> bool:
        return call.function.game is game and _kind(call) == name

    run, sites = goal.search.interpreter.function, places(stated, applies)
    first = starts(goal, sites)
    if game.position == INT and 0 < len(first) < _HEAPS:
        first += filter(run(game.valid), range(min(first), min(first) + _HEAPS))
    names = [name, "winning"] if game.result else [name]
    reached = _reached(goal, game, first)
    table = dict(goal.survey(reached, lambda p: [run(game.notions[n])(p) for n in names]))
    whole, leaves = Var(game.position, "position"), list[_Leaf]()
    if len(table) < 2:
        raise NoProof
    position = _template(goal, walk.children(sites[0].node)[0], whole, list(table), leaves)
    columns = [column for leaf in leaves for column in _features(leaf)]
    rules = [guessing.rule(goal, columns, column) for column in zip(*table.values(), strict=True)]
    params = [leaf.var for leaf in leaves]
    given = and_(
        *(bound for leaf in leaves for bound in _bounds(leaf)),
        *_orders(leaves),
        notion(game, "valid", position),
        *(part for part in build.conjuncts(goal.given) if _is_kept(part, goal, leaves)),
    )
    show = and_(
        *(op("eq", notion(game, n, position), r) for n, r in zip(names, rules, strict=True))
    )
    title = "A rule for every position that play can reach."
    cases = zip(*(leaf.values for leaf in leaves), strict=True)
    lemma = goal.lemma("rule", title, params, given, show, cases)
    tactics = [by_outcomes, by_options, by_conditions]
    lemma.proved(*(tactics[::-1] if "xor" in operations(*rules) else tactics))

    def arguments(call: Call) -> list[Expr]:
        return [substitute(leaf.place, {whole: call.args[0]}) for leaf in leaves]

    def term(call: Call) -> Expr:
        lost, *others = (at(params, arguments(call), rule) for rule in rules)
        won = others[0] if others else not_(lost)
        drawn = and_(not_(lost), not_(won)) if others else FALSE
        return {"winning": won, "drawn": drawn}.get(call.function.name, lost)

    lead, words = (
        "has Grundy value" if name == "grundy" else "is lost exactly when",
        goal.search.words,
    )
    said = f"{words(position)} {lead} {words(rules[0])}: {lemma.strategy}"
    return Rewrite(applies, term, lambda call: [lemma.use(arguments(call))]), said


def _reached(goal: Goal, game: Game, first: Sequence[Value]) -> list[Value]:
    """Those that the earliest starts lead to come first."""
    options = goal.search.interpreter.function(game.notions["options"])
    seen: dict[Value, None] = {}

    def explore(start: Value) -> None:
        pending = [start]
        while pending and len(seen) < _POSITIONS:
            if (position := pending.pop()) not in seen:
                seen[position] = None
                pending += options(position)

    list(goal.survey(first, explore))
    return list(seen)


def _template(
    goal: Goal, written: Expr | None, place: Expr, values: Sequence[Value], leaves: list[_Leaf]
) -> Expr:
    """The position with a variable for each part that varies. Those are added to `leaves`."""
    type_: Type = place.type
    if len(set(values)) == 1:
        return build.literal(values[0], type_)
    if isinstance(type_, TupleType | ListType) and len(set(map(len, values))) == 1:
        columns = list(zip(*values, strict=True))
        parts = written.items if isinstance(written, Display) else (None,) * len(columns)
        items = (
            _template(goal, parts[i], item(place, i), its, leaves) for i, its in enumerate(columns)
        )
        return Display(type_, tuple(items))
    if not (isinstance(written, Var) and written in set(goal.params) - {x.var for x in leaves}):
        written = Var(type_, "xyzw"[len(leaves) % 4])
    leaves.append(_Leaf(written, place, values))
    return written


def _features(leaf: _Leaf) -> Iterator[tuple[Expr, Sequence[Value]]]:
    if leaf.var.type in (INT, BOOL):
        yield leaf.var, leaf.values
    if isinstance(leaf.var.type, ListType):
        yield op("len", leaf.var), [*map(len, leaf.values)]
    if leaf.var.type == ListType(INT):
        yield Prim(INT, "sum", (leaf.var,)), [*map(sum, leaf.values)]


def _bounds(leaf: _Leaf) -> Iterator[Expr]:
    """A bound that later starts do not push back is likely to hold for all."""
    early = leaf.values[: len(leaf.values) // 4 + 1]
    if leaf.var.type == INT and min(early) == min(leaf.values):
        yield op("ge", leaf.var, min(early))
    if leaf.var.type == INT and max(early) == max(leaf.values):
        yield op("le", leaf.var, max(early))


def _orders(leaves: Sequence[_Leaf]) -> Iterator[Expr]:
    """Where two numbers meet often but never cross, one is likely to bound the other."""
    for low, high in permutations([leaf for leaf in leaves if leaf.var.type == INT], 2):
        gaps = [b - a for a, b in zip(low.values, high.values, strict=True)]
        closest = {a for a, gap in zip(low.values, gaps, strict=True) if gap == min(gaps)}
        if min(gaps) in (0, 1) and len(closest) > _MEETINGS:
            yield op("lt" if min(gaps) else "le", low.var, high.var)


def _is_kept(premise: Expr, goal: Goal, leaves: Sequence[_Leaf]) -> bool:
    """Whether a part of `given` is true wherever play leads."""
    columns = {leaf.var: leaf.values for leaf in leaves}
    if solved_calls(premise) or not variables(premise) <= set(columns):
        return False
    envs = (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))
    return not any(goal.search.interpreter.failing_part(premise, env) for env in envs)
