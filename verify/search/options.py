"""Induction over all the options of a position: Grundy values, periods, and two games compared."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from verify.engines.evaluate.cases import Case
from verify.language.tree import Expr, Prim, Var
from verify.language.types import INT, has_lists
from verify.language.values import Value
from verify.search.conjecture import Conjecture
from verify.search.drafts import Draft, Lines, NoProof, block, tidy, when
from verify.search.positions import Family, families, solved_calls

_LARGEST_VALUE = 40  # the values below a larger one make too many rows


def by_options(subject: Conjecture) -> Iterator[Draft]:
    found = families(subject)
    if not found or len(found) > 3 or solved_calls(subject.given):
        return
    seen = [f.survey(subject.cases, partial(_members, f)) for f in found]
    cases = [case for case in subject.cases if all(case in its for its in seen)]
    exceptions = [case for case in cases if any(None in its[case] for its in seen)]
    cases = subject.beyond(exceptions, cases)
    descents = {(c, new): None for its in seen for c in cases for new in its[c] if new}
    measure = found[0].measure(descents)
    strategy = f"induction on {tidy(measure)}"
    if len(found) > 1:
        strategy = "each move from one position has a twin from the other"
    if len(found) > 1 and len({family.game for family in found}) == 1 and exceptions:
        strategy = "one window repeats, so by induction every later one does"

    def draft(steps: Lines, words: str = strategy) -> Draft:
        steps = subject.with_base_cases(exceptions, steps)
        return Draft([subject.decreases(measure), *steps], words)

    if value := claimed_grundy_value(found):
        for steps, words in _by_mex(found[0], value, cases):
            yield draft(steps, words or strategy)
    elif (bound := _claimed_bound(found)) and not found[0].has_few_moves:
        yield draft(_bounded(found[0], bound))
    elif len(found) == 2:
        with suppress(NoProof):
            yield draft(_matched(found, cases))
    yield draft([line for family in found for line in _every_option(family, cases)])


def _members(family: Family, case: Case) -> list[Case | None]:
    return [family.member(after, case) for _, after in family.options(family.at(case))]


def _loop(family: Family) -> tuple[str, Var, str]:
    """The head of a loop over the moves, its variable, and the position after that move."""
    move = family.move_variable("move", ())
    head = f"for {move.name} in {family.name}.moves({family.start})"
    return head, move, f"{family.name}.play({family.start}, {move.name})"


def _claim_at(family: Family, position: str) -> str:
    """`show` for a later position, with that position written as it is."""
    subject = family.subject
    texts: dict[Expr, str] = {call.args[0]: position for call in family.calls}
    plain = {node: text for node, text in texts.items() if not isinstance(node, Var)}
    return subject.text(subject.show, family.arguments(position), plain)


def _every_option(family: Family, cases: Sequence[Case]) -> Lines:
    head, _, after = _loop(family)
    steps = block(head, [*family.hypothesis(after), f"assert {_claim_at(family, after)}"])
    if any(call.function.name == "longest" for call in family.calls):
        steps += _slowest_move(family, cases)
    return steps


def _claimed_bound(found: Sequence[Family]) -> str | None:
    subject = found[0].subject
    match subject.show, solved_calls(subject.show):
        case Prim(op="le" | "lt" as op, args=(value, bound)), [call] if value is call:
            is_grundy = call.function.name == "grundy"
            return f"{subject.text(bound)} - {int(op == 'lt')}" if is_grundy else None
    return None


def _bounded(family: Family, bound: str) -> Lines:
    """A Grundy value above its bound would have an option on the bound, but theirs are lower."""
    _, move, after = _loop(family)
    chosen = family.picked(move.name, f"{family.name}.grundy({{}}) == {bound}")
    steps = [f"{move.name} = {chosen}", *family.hypothesis(after)]
    return when(f"{family.name}.grundy({family.start}) > {bound}", steps)


def _slowest_move(family: Family, cases: Sequence[Case]) -> Lines:
    def slowest(case: Case) -> list[object]:
        position = family.at(case)
        rest = family.notion("longest", position) - 1
        return [
            m for m, after in family.options(position) if family.notion("longest", after) == rest
        ]

    subject, game, start = family.subject, family.name, family.start
    rows = [(subject.env(case), moves) for case, moves in subject.survey(cases, slowest) if moves]
    if not (rows and (move := family.fit_move(rows))):
        return []
    after = f"{game}.play({start}, {move})"
    longer = f"assert {game}.longest({start}) > {game}.longest({after})"
    return block(f"if {game}.moves({start}) != []", [*family.hypothesis(after), longer])


def claimed_grundy_value(found: Sequence[Family]) -> Expr | None:
    show, calls = found[0].subject.show, [call for f in found for call in f.calls]
    if len(calls) != 1 or calls[0].function.name != "grundy":
        return None
    if not (isinstance(show, Prim) and show.op == "eq" and calls[0] in show.args):
        return None
    return show.args[show.args[0] is calls[0]]


def _by_mex(family: Family, value: Expr, cases: Sequence[Case]) -> Iterator[tuple[Lines, str]]:
    """No option has the claimed value, and each smaller value is that of some option."""
    subject, game, start = family.subject, family.name, family.start
    head, move, after = _loop(family)
    claimed, lower = subject.text(value), Var(INT, subject.names.local("value"))
    differs = block(
        head, [*family.hypothesis(after), f"assert {game}.grundy({after}) != {claimed}"]
    )

    def steps(formula: str) -> Lines:
        other = subject.names.local("m")
        values = (
            f"[{game}.grundy({game}.play({start}, {other})) for {other} in {game}.moves({start})]"
        )
        body = [
            f"{move.name} = {formula}",
            *family.hypothesis(after),
            f"assert {game}.grundy({after}) == {lower.name}",
            f"assert {lower.name} in {values}",
        ]
        return [*differs, *block(f"for {lower.name} in range({claimed})", body)]

    def moves_by_value(case: Case) -> list[list[object]]:
        options = [(m, family.member(q, case)) for m, q in family.options(family.at(case))]
        values = [(m, subject.value(value, member)) for m, member in options if member]
        wanted = range(min(subject.value(value, case), _LARGEST_VALUE))
        return [[m for m, its in values if its == v] for v in wanted]

    rows = [
        ({**subject.env(case), lower: v}, moves)
        for case, found in subject.survey(cases, moves_by_value)
        for v, moves in enumerate(found)
    ]
    if not all(moves for _, moves in rows):
        raise NoProof
    if rows and (formula := family.fit_move(rows)):
        yield steps(formula), f"to reach a smaller {lower.name}, {family.in_words(formula)}"
    reached = f"{subject.text(value, family.arguments(after))} == {lower.name}"
    yield steps(f"{subject.names.builtin('pick')}({move.name} {head} if {reached})"), ""


def _matched(pair: Sequence[Family], cases: Sequence[Case]) -> Lines:
    """If one position were worth more, its best move would have a twin from the other."""
    notions = {call.function.name for family in pair for call in family.calls}
    by_value = notions == {"grundy"}
    if not (by_value or notions in ({"winning"}, {"losing"})) or any(f.game.result for f in pair):
        raise NoProof
    names = pair[0].subject.names
    move, twin, after, m = map(names.local, ("move", "twin", "after_move", "m"))
    steps: Lines = []
    for one, other in (pair[::-1], pair):
        if by_value:
            lower = f"{other.name}.grundy({other.start})"
            greater, good = f"{one.name}.grundy({one.start}) > {lower}", f"grundy({{}}) == {lower}"
        else:
            greater = f"{one.name}.winning({one.start}) and {other.name}.losing({other.start})"
            good = "losing({})"
        there = one.subject.text(other.position, one.arguments(after))
        formula = _twin(one, other, Var(one.game.move, move), cases)
        body = [
            f"{move} = {one.picked(m, f'{one.name}.{good}')}",
            f"{after} = {one.name}.play({one.start}, {move})",
            *one.hypothesis(after),
            f"{twin} = {formula or other.picked(m, f'{{}} == {there}')}",
            *([f"assert {other.name}.play({other.start}, {twin}) == {there}"] if formula else []),
        ]
        if one.game.misere:
            body = when(f"{one.name}.moves({one.start}) != []", body)
        body.append(f"assert not ({greater})")
        steps = [*block(f"if {greater}", body), *(block("else", steps) if steps else [])]
    return steps


def _twin(one: Family, other: Family, move: Var, cases: Sequence[Case]) -> str | None:
    """The move from the other position that leads to the same case of the claim."""
    rows = []
    for case in cases:
        theirs: dict[Case | None, list[Value]] = {}
        for value, position in other.options(other.at(case)):
            theirs.setdefault(other.member(position, case), []).append(value)
        for value, position in one.options(one.at(case)):
            if not (twins := theirs.get(one.member(position, case))):
                raise NoProof
            rows.append(({**one.subject.env(case), move: value}, twins))
    is_ragged = has_lists(one.game.move) or has_lists(other.game.move)
    return other.fit_move(rows) if rows and not is_ragged else None
