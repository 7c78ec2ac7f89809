"""Induction over all the options of a position: Grundy values, periods, and two games compared."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from verify.engines.evaluate.cases import Case
from verify.language.tree import Expr, For, Var
from verify.language.types import INT, has_lists
from verify.language.values import Value
from verify.search.drafts import Draft, NoProof
from verify.search.forms import solved_for
from verify.search.goals import Goal
from verify.search.positions import Family, families, solved_calls
from verify.search.steps import Steps, assert_, each, name, when
from verify.search.tactics.induction import beyond, with_base_cases
from verify.search.terms import and_, listing, not_, op, range_, substitute

_LARGEST_VALUE = 40  # the values below a larger one make too many rows


def by_options(goal: Goal) -> Iterator[Draft]:
    found = families(goal)
    if not found or len(found) > 3 or solved_calls(goal.given):
        return
    seen = [family.survey(goal.cases, family.members_after) for family in found]
    cases = [case for case in goal.cases if all(case in its for its in seen)]
    exceptions = [case for case in cases if any(None in its[case] for its in seen)]
    cases = beyond(goal, exceptions, cases)
    descents = {(c, new): None for its in seen for c in cases for new in its[c] if new}
    measure = found[0].measure(descents)
    strategy = f"induction on {goal.search.words(measure)}"
    if len(found) > 1:
        strategy = "each move from one position has a twin from the other"
    if len(found) > 1 and len({family.game for family in found}) == 1 and exceptions:
        strategy = "one window repeats, so by induction every later one does"

    def draft(steps: Steps, words: str = "") -> Draft:
        return Draft(with_base_cases(goal, exceptions, steps), words or strategy, measure)

    if len(found) == 1 and (value := found[0].claimed_value):
        yield from (draft(*each) for each in _by_mex(found[0], value, cases))
    elif len(found) == 1 and not found[0].has_few_moves and (steps := _bounded(found[0])):
        yield draft(steps)
    elif len(found) == 2:
        with suppress(NoProof):
            yield draft(_matched(found, cases))
    if len(found) > 1 or found[0].has_few_moves or not found[0].is_about_outcomes:
        yield draft([step for family in found for step in _every_option(family, cases)])


def values_after(family: Family) -> Expr:
    move = family.move("m")
    return listing(family.of("grundy", family.after(move)), For(move, family.of("moves")))


def _every_option(family: Family, cases: Sequence[Case]) -> Steps:
    move, goal = family.move(), family.goal
    after = family.after(move)
    # The later position is written as it is, where the solver will look for it.
    values: dict[Expr, Expr] = {call.args[0]: after for call in family.calls}
    values.update(zip(goal.params, family.arguments(after), strict=True))
    body = [*family.next_case(after), assert_(substitute(goal.show, values))]
    steps = [each(move, family.of("moves"), body)]
    if any(call.function.name == "longest" for call in family.calls):
        steps += _slowest_move(family, cases)
    return steps


def _bounded(family: Family) -> Steps:
    """A Grundy value above its bound would have an option on the bound, but theirs are lower."""
    call, move = family.calls[0], family.move()
    relation, bound = solved_for(family.goal.show, call) or ("", call)
    if call.function.name != "grundy" or relation not in ("le", "lt"):
        return []
    bound, after = op("sub", bound, int(relation == "lt")), family.after(move)
    chosen = family.picked(move, op("eq", family.of("grundy", after), bound))
    return when(op("gt", call, bound), [chosen, *family.next_case(after)])


def _slowest_move(family: Family, cases: Sequence[Case]) -> Steps:
    def slowest(case: Case) -> list[Value]:
        position = family.at(case)
        rest = family.solve("longest", position) - 1
        return [m for m, q in family.options(position) if family.solve("longest", q) == rest]

    rows = family.goal.rows({c: its for c, its in family.goal.survey(cases, slowest) if its})
    if not (move := family.fit_move(rows)):
        return []
    after = family.after(move)
    longer = assert_(op("gt", family.of("longest"), family.of("longest", after)))
    return when(family.can_move(), [*family.next_case(after), longer])


def _by_mex(family: Family, value: Expr, cases: Sequence[Case]) -> Iterator[tuple[Steps, str]]:
    """No option has the claimed value, and each smaller value is that of some option."""
    goal, move, lower = family.goal, family.move(), Var(INT, "value")
    after = family.after(move)
    worth, hypothesis = family.of("grundy", after), family.next_case(after)
    differs = each(move, family.of("moves"), [*hypothesis, assert_(op("ne", worth, value))])
    reached = assert_(op("eq", worth, lower)), assert_(op("in", lower, values_after(family)))

    def moves_by_value(case: Case) -> list[list[Value]]:
        options = [(m, family.member(q, case)) for m, q in family.options(family.at(case))]
        values = [(m, goal.value(value, member)) for m, member in options if member]
        wanted = range(min(goal.value(value, case), _LARGEST_VALUE))
        return [[m for m, its in values if its == v] for v in wanted]

    seen = goal.survey(cases, moves_by_value)
    rows = [({**goal.env(c), lower: v}, moves) for c, its in seen for v, moves in enumerate(its)]
    if not all(moves for _, moves in rows):
        raise NoProof
    choices = [(family.picked(move, op("eq", family.there(value, after), lower)), "")]
    if formula := family.fit_move(rows):
        words = f"to reach a smaller value, {family.in_words(formula)}"
        choices.insert(0, (name(move, formula), words))
    for chosen, words in choices:
        yield [differs, each(lower, range_(0, value), [chosen, *hypothesis, *reached])], words


def _matched(pair: Sequence[Family], cases: Sequence[Case]) -> Steps:
    """If one position were worth more, its best move would have a twin from the other."""
    notions = {call.function.name for family in pair for call in family.calls}
    by_value = notions == {"grundy"}
    if not (by_value or notions <= {"winning", "losing"}) or any(f.game.result for f in pair):
        raise NoProof
    steps: Steps = []
    for one, other in (pair[::-1], pair):
        move, twin, after = one.move(), other.move("twin"), Var(one.game.position, "after_move")
        if by_value:
            greater = op("gt", one.of("grundy"), other.of("grundy"))
            good = op("eq", one.of("grundy", one.after(move)), other.of("grundy"))
        else:
            greater = and_(one.of("winning"), other.of("losing"))
            good = one.of("losing", one.after(move))
        agrees = op("eq", other.after(twin), one.there(other.start, after))
        formula = _twin(one, other, move, cases)
        body = [one.picked(move, good), name(after, one.after(move)), *one.shortened(after)]
        # The hypothesis comes as early as it can, while the solver has few facts to go through.
        both_fall = other.shortened(one.there(other.start, after))
        body += [] if both_fall else one.hypothesis(after)
        body += [name(twin, formula), assert_(agrees)] if formula else [other.picked(twin, agrees)]
        body += [*both_fall, *one.hypothesis(after)] if both_fall else []
        body = when(one.can_move(), body) if one.game.misere else body
        steps = when(greater, [*body, assert_(not_(greater))], steps)
    return steps


def _twin(one: Family, other: Family, move: Var, cases: Sequence[Case]) -> Expr | None:
    """The move from the other position that leads to the same case of the goal."""
    rows = []
    for case in cases:
        theirs: dict[Case | None, list[Value]] = {}
        for value, position in other.options(other.at(case)):
            theirs.setdefault(other.member(position, case), []).append(value)
        for value, position in one.options(one.at(case)):
            if not (twins := theirs.get(one.member(position, case))):
                raise NoProof
            rows.append(({**one.goal.env(case), move: value}, twins))
    return None if has_lists(one.game.move) or has_lists(other.game.move) else other.fit_move(rows)
