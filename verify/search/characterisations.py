"""A stronger statement about a game: a rule for every position that play can reach."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, permutations

from verify.language import build, walk
from verify.language.tree import Call, Display, Expr, Game, Var
from verify.language.types import INT, ListType, TupleType, Type
from verify.language.values import Value, show_value
from verify.search import fitting
from verify.search.conjecture import Conjecture
from verify.search.drafts import Draft, Lines, NoProof, all_of, grouped, tidy
from verify.search.induction import by_induction
from verify.search.occurrences import Site, along, sites
from verify.search.options import by_options
from verify.search.outcomes import by_outcomes
from verify.search.positions import solved_calls
from verify.search.printing import printed
from verify.search.tables import rule
from verify.search.xors import by_xor, xor_hints

_POSITIONS = 400
_HEAPS = 60  # the fewest that a period is sought in
_LEMMAS = 2
_MEETINGS = 3


@dataclass(frozen=True)
class Known:
    """A proved lemma about a game, and how to apply it to the position in some text."""

    proved: Draft
    steps: Callable[[str], Lines]
    fact: Callable[[str], str]


@dataclass(frozen=True)
class _Leaf:
    """A part of the position that varies."""

    var: Var
    place: str  # such as `[1][0]`
    values: Sequence[Value]


def by_characterisation(subject: Conjecture) -> Iterator[Draft]:
    return applying(subject, _characterised)


def applying(
    subject: Conjecture, lemma_for: Callable[[Conjecture, Game, str, list[Site]], Known]
) -> Iterator[Draft]:
    """Prove a lemma for each game and notion, and use it wherever the claim solves that game."""
    calls = solved_calls(subject.given, subject.show)
    groups: dict[tuple[Game, str], list[Site]] = {}
    for part in (subject.given, subject.show):
        for site in sites(part, calls.__contains__, subject.texts(), subject.names):
            if isinstance(site.node, Call) and (game := site.node.function.game):
                notion = site.node.function.name
                if notion == "longest":
                    return
                groups.setdefault((game, notion if notion == "grundy" else "losing"), []).append(
                    site
                )
    if not 0 < len(groups) <= _LEMMAS:
        return
    lemmas = {key: lemma_for(subject, *key, found) for key, found in groups.items()}
    uses = (_applied(subject, site, lemmas[key]) for key in groups for site in groups[key])
    steps = list(dict.fromkeys("\n".join(use) for use in uses))
    helpers = tuple(helper for lemma in lemmas.values() for helper in lemma.proved.helpers)
    strategy = "; ".join(lemma.proved.strategy for lemma in lemmas.values())
    summed = any(site.in_loop for found in groups.values() for site in found) and any(
        getattr(node, "op", "") in ("sum", "len") for node in walk.nodes(subject.show)
    )
    if not summed:
        yield Draft(steps, strategy, helpers)
    for draft in by_induction(subject, steps) if summed else ():
        yield Draft(draft.steps, f"{strategy}; then {draft.strategy}", helpers)


def position_at(subject: Conjecture, site: Site) -> str:
    return printed(walk.children(site.node)[0], site.texts, subject.names)


def _applied(subject: Conjecture, site: Site, lemma: Known) -> Lines:
    position, path = position_at(subject, site), site.path
    if isinstance(site.node, Call) and site.node.function.name == "winning_moves":
        game = subject.names.of(site.node.function).removesuffix(".winning_moves")
        move = subject.names.top_level("move")
        path = (*path, f"for {move} in {game}.moves({position})")
        position = f"{game}.play({position}, {move})"
    return along(path, lemma.steps(position), lemma.fact(position))


def starts(subject: Conjecture, found: Sequence[Site]) -> list[Value]:
    """The positions that the claim solves on its first cases."""
    lists = [f"[{position_at(subject, s)} for _ in [0] {' '.join(s.path)}]" for s in found]
    tree = subject.typed(" + ".join(lists))
    seen = subject.survey(subject.cases, lambda case: subject.value(tree, case))
    return list(dict.fromkeys(position for _, positions in seen for position in positions))


def _characterised(subject: Conjecture, game: Game, notion: str, found: list[Site]) -> Known:
    name, run = subject.names.of(game), subject.search.interpreter.function
    first = starts(subject, found)
    if game.position == INT and 0 < len(first) < _HEAPS:
        first += filter(run(game.valid), range(min(first), min(first) + _HEAPS))
    positions = _reached(subject, game, first)
    notions = [notion, "winning"] if game.result else [notion]
    table = dict(subject.survey(positions, lambda p: [run(game.notions[n])(p) for n in notions]))
    positions, leaves = list(table), list[_Leaf]()
    written = walk.children(found[0].node)[0]
    position = _template(subject, written, game.position, positions, "", leaves) if table else ""
    atoms = [t for leaf in leaves for t in _features(leaf)]
    rules = [
        rule(atoms, [row[i] for row in table.values()], subject.search.interpreter.meter)
        for i in range(len(notions))
    ]
    if not (leaves and all(rules)):
        raise NoProof
    params = [leaf.var for leaf in leaves]
    kept = [part for part in build.conjuncts(subject.given) if _is_kept(part, subject, leaves)]
    given = [
        *(b for leaf in leaves for b in _bounds(leaf)),
        *_orders(leaves),
        f"{name}.valid({position})",
    ]
    show = [f"{name}.{n}({position}) == {text}" for n, text in zip(notions, rules, strict=True)]
    lemma = subject.lemma(
        "rule",
        "A rule for every position that play can reach.",
        params,
        all_of([*given, *map(subject.text, kept)]),
        all_of(show),
        zip(*(leaf.values for leaf in leaves), strict=True),
    )
    proved = lemma.settle(lemma.drafts(by_xor, by_outcomes, by_options), subject)
    lead = "has Grundy value" if notion == "grundy" else "is lost exactly when"
    words = f"{tidy(position)} {lead} {tidy(str(rules[0]))}: {proved.strategy}"

    def arguments(at: str) -> list[str]:
        return [f"({at}){leaf.place}" for leaf in leaves]

    def fact(at: str) -> str:
        solved: dict[Expr, str] = {call.args[0]: at for call in solved_calls(lemma.show)}
        return lemma.text(lemma.show, arguments(at), solved)

    def steps(at: str) -> Lines:
        return [lemma.call(arguments(at)), *xor_hints(lemma, arguments(at))]

    return Known(Draft([], words, proved.helpers), steps, fact)


def _reached(subject: Conjecture, game: Game, first: Sequence[Value]) -> list[Value]:
    """Those that the earliest starts lead to come first."""
    options = subject.search.interpreter.function(game.notions["options"])
    seen: dict[Value, None] = {}

    def explore(start: Value) -> None:
        pending = [start]
        while pending and len(seen) < _POSITIONS:
            if (position := pending.pop()) not in seen:
                seen[position] = None
                pending += options(position)

    list(subject.survey(first, explore))
    return list(seen)


def _template(
    subject: Conjecture,
    written: Expr | None,
    type_: Type,
    values: Sequence[Value],
    place: str,
    leaves: list[_Leaf],
) -> str:
    """The position with a variable for each part that varies. Those are added to `leaves`."""
    if len(set(values)) == 1:
        return f"({show_value(values[0], type_)})"
    if isinstance(type_, TupleType | ListType) and len(set(map(len, values))) == 1:
        count = len(values[0])
        types = type_.items if isinstance(type_, TupleType) else (type_.element,) * count
        parts = written.items if isinstance(written, Display) else (None,) * count
        items = [
            _template(subject, parts[i], types[i], [v[i] for v in values], f"{place}[{i}]", leaves)
            for i in range(count)
        ]
        return grouped(items, type_)
    if isinstance(written, Var) and written in set(subject.params) - {x.var for x in leaves}:
        leaves.append(_Leaf(written, place, values))
    else:
        name = subject.names.top_level("xyzw"[len(leaves) % 4])
        leaves.append(_Leaf(Var(type_, name), place, values))
    return leaves[-1].var.name


def _features(leaf: _Leaf) -> Iterator[fitting.Term]:
    name = leaf.var.name
    yield from islice(fitting.features(name, leaf.var.type, leaf.values), 1)
    if leaf.var.type == ListType(INT):
        yield fitting.Term(f"sum({name})", tuple(map(sum, leaf.values)))


def _bounds(leaf: _Leaf) -> Iterator[str]:
    """A bound that later starts do not push back is likely to hold for all."""
    early = leaf.values[: len(leaf.values) // 4 + 1]
    if leaf.var.type == INT and min(early) == min(leaf.values):
        yield f"{leaf.var.name} >= {min(early)}"
    if leaf.var.type == INT and max(early) == max(leaf.values):
        yield f"{leaf.var.name} <= {max(early)}"


def _orders(leaves: Sequence[_Leaf]) -> Iterator[str]:
    """Where two numbers meet often but never cross, one is likely to bound the other."""
    for low, high in permutations([leaf for leaf in leaves if leaf.var.type == INT], 2):
        gaps = [b - a for a, b in zip(low.values, high.values, strict=True)]
        closest = {a for a, gap in zip(low.values, gaps, strict=True) if gap == min(gaps)}
        if min(gaps) in (0, 1) and len(closest) > _MEETINGS:
            yield f"{low.var.name} {'<' if min(gaps) else '<='} {high.var.name}"


def _is_kept(premise: Expr, subject: Conjecture, leaves: Sequence[_Leaf]) -> bool:
    """Whether a part of `given` is true wherever play leads."""
    columns = {leaf.var: leaf.values for leaf in leaves}
    if solved_calls(premise) or not set(walk.free_variables(premise)) <= set(columns):
        return False
    envs = (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))
    return not any(subject.search.interpreter.failing_part(premise, env) for env in envs)
