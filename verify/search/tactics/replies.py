"""A rule in linear arithmetic, by a finite list of moves of which one is always good.

With the moves listed, each step of the induction is free of quantifiers, and so is decided. The
list is fitted to some positions, and grows by those at which the solver finds it wanting.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial, reduce
from itertools import cycle, islice, product
from random import Random

from verify.engines.evaluate.cases import Case
from verify.frozen import frozen
from verify.language import build, walk
from verify.language.claims import Step
from verify.language.tree import TRUE, Const, Display, Expr, Filter, For, Prim, Var
from verify.language.types import INT, ListType, TupleType
from verify.language.values import Value
from verify.search.drafts import Draft, NoProof
from verify.search.goals import Goal
from verify.search.positions import Family, only_family
from verify.search.steps import Steps, assert_, each, pick, when
from verify.search.synthesis.choices import Offsets, cover
from verify.search.synthesis.samples import spread
from verify.search.tactics.options import values_after
from verify.search.tactics.outcomes import Aim, Plan
from verify.search.terms import and_, is_op, not_, op, or_, range_, size, variables

_LONG = 20  # nodes in `show`, from which no short formula for the move is likely
_VARIABLES = 4
_ROUNDS = 24
_SIZES = (12, 100)  # within which a counterexample is sought, since large ones have many moves
_MOVES = 160
_ROWS = 300
_MARGIN = 12  # how far the positions reach beyond two periods of the rule
_STEPS = 500_000  # of the interpreter, for one batch of positions
_LARGEST = 300  # of a number in a position whose moves are listed
_VALUES = 24
_NAMED = 4


def has_long_rule(goal: Goal) -> bool:
    return size(goal.show) >= _LONG


def by_replies(goal: Goal) -> Iterator[Draft]:
    family, tried = only_family(goal), goal.search.tried
    move = family.game.move
    types = {*(param.type for param in goal.params), *getattr(move, "items", [move])}
    fits = types == {INT} and len(goal.params) <= _VARIABLES and _is_linear(goal.show)
    if family.game.result or not fits or (by_replies, goal) in tried:
        return
    tried.add((by_replies, goal))
    later = family.survey(goal.cases, family.members_after)
    if any(None in members for members in later.values()):
        return
    measure = family.measure([(case, new) for case, its in later.items() for new in its])
    value = family.claimed_value
    steps, moves = _for_values(family, value) if value else _for_outcomes(family)
    listed = ", ".join(map(goal.search.words, moves[:_NAMED]))
    more = f" and {len(moves) - _NAMED} more" if moves[_NAMED:] else ""
    words = f"; one of the moves {listed}{more} reaches each smaller value" if moves else ""
    if moves and not value:
        words = f"; from any other, one of the moves {listed}{more} reaches one"
    lead = "no move keeps the value of the rule" if value else "no move joins two lost positions"
    yield Draft(steps, lead + words, measure)


@frozen
class _Aim:
    """Wherever `needed` holds, some legal move must be `good`."""

    family: Family
    needed: Expr
    good: Callable[[Expr], Expr]
    # The good moves at a case of the goal, for each value of the further variables.
    rows: Callable[[Case], dict[Case, list[Value]]]
    further: tuple[Var, ...] = ()

    @property
    def params(self) -> tuple[Var, ...]:
        return (*self.family.goal.params, *self.further)

    def is_met(self, move: Expr) -> Expr:
        return and_(op("in", move, self.family.of("moves")), self.good(move))

    def chosen(self, move: Var, moves: tuple[Expr, ...]) -> Step:
        if not moves:
            return self.family.picked(move, self.good(move))
        return pick(For(move, Display(ListType(move.type), moves)), Filter(self.is_met(move)))


def _for_outcomes(family: Family) -> tuple[Steps, tuple[Expr, ...]]:
    goal, plan, move, best = family.goal, Plan(family), family.move(), family.move("best")
    if any(len(values) != 1 for _, values in goal.survey(goal.cases, plan.claimed)):
        raise NoProof
    lost, going = plan.demands(Aim(-1, 1)), family.can_move() if family.game.misere else TRUE
    is_lost = cache(lambda case: case is not None and goal.value(lost, case))

    def wins(move: Expr) -> Expr:
        return family.there(lost, _after(family, move))

    def winning_moves(case: Case) -> dict[Case, list[Value]]:
        options = [] if is_lost(case) else family.options(family.at(case))
        return {case: [m for m, q in options if is_lost(family.member(q, case))]}

    def any_moves(case: Case) -> dict[Case, list[Value]]:
        return {case: [m for m, _ in family.options(family.at(case))] if is_lost(case) else []}

    aim = _Aim(family, and_(not_(lost), going), wins, winning_moves)
    moves, after, reply = _enough_moves(aim), _after(family, move), _after(family, best)
    every = [assert_(not_(wins(move))), *family.hypothesis(after)]
    held = [each(move, family.of("moves"), [*every, assert_(family.of("winning", after))])]
    if family.game.misere:  # where a position without moves is won
        moving = _Aim(family, lost, lambda _: TRUE, any_moves)
        held.append(moving.chosen(family.move("forced"), _enough_moves(moving)))
    some = [aim.chosen(best, moves), *family.hypothesis(reply), assert_(family.of("losing", reply))]
    won = [*when(going, some), assert_(family.of("winning"))]
    return when(lost, [*held, assert_(family.of("losing"))], won), moves


def _for_values(family: Family, value: Expr) -> tuple[Steps, tuple[Expr, ...]]:
    goal, target, move, best = family.goal, Var(INT, "target"), family.move(), family.move("best")
    worth = cache(lambda case: -1 if case is None else goal.value(value, case))

    def reaches(move: Expr) -> Expr:
        return op("eq", family.there(value, _after(family, move)), target)

    def moves_by_value(case: Case) -> dict[Case, list[Value]]:
        values = [(m, worth(family.member(q, case))) for m, q in family.options(family.at(case))]
        wanted = range(min(worth(case), _VALUES))
        return {(*case, v): [m for m, its in values if its == v] for v in wanted}

    below = and_(op("ge", target, 0), op("lt", target, value))
    aim = _Aim(family, below, reaches, moves_by_value, (target,))
    moves, after, reply = _enough_moves(aim), _after(family, move), _after(family, best)
    every = [assert_(op("ne", family.there(value, after), value)), *family.hypothesis(after)]
    every += [assert_(op("ne", family.of("grundy", after), value))]
    some = [aim.chosen(best, moves), *family.hypothesis(reply)]
    some += [assert_(op("eq", family.of("grundy", reply), target))]
    some += [assert_(op("in", target, values_after(family)))]
    return [each(move, family.of("moves"), every), each(target, range_(0, value), some)], moves


def _after(family: Family, move: Expr) -> Expr:
    play = family.game.play
    return move if play.body is play.params[1] else family.after(move)


def _enough_moves(aim: _Aim) -> tuple[Expr, ...]:
    goal, rows = aim.family.goal, dict[Case, list[Value]]()
    unseen = _positions(goal)
    for _ in range(_ROUNDS):
        for _, its in goal.survey(unseen, aim.rows, _STEPS):
            rows |= its
        known = [(case, [m if isinstance(m, tuple) else (m,) for m in rows[case]]) for case in rows]
        moves = tuple(_written(way, aim) for way in cover(known))
        if len(moves) > _MOVES:
            break
        case = _counterexample(aim, or_(*map(aim.is_met, moves)))
        # Where a move is known to serve, the solver only lacked the facts to see that.
        if case is None or rows.get(case):
            return moves
        if case in rows or max(map(abs, case)) > _LARGEST:
            break
        unseen = list(filter(goal.allows, _around(case[: len(goal.params)])))
    raise NoProof


def _counterexample(aim: _Aim, fact: Expr) -> Case | None:
    """A small one if possible. None also where the solver cannot tell: the draft will show that."""
    goal, judge = aim.family.goal, aim.family.goal.search.judge

    def within(*bounds: Expr) -> Case | None:
        if not judge.may_go_on():
            raise NoProof
        given = and_(goal.claim.given, aim.needed, *bounds)
        claim = replace(goal.claim, params=aim.params, given=given, show=fact, proof=())
        answers = judge.derive(claim, {}).answers
        return next((case for _, answer in answers for case in answer.candidates), None)

    found = within()
    for size_ in (n for n in _SIZES if found and max(found) > n):
        if small := within(*(op("le", param, size_) for param in aim.params)):
            return small
    return found


def _around(case: Case) -> Iterator[Case]:
    """Its neighbours show which moves serve more than one position."""
    for k, direction in product((1, 6), product((0, 1), repeat=len(case))):
        yield tuple(n + k * d for n, d in zip(case, direction, strict=True))


def _positions(goal: Goal) -> list[Case]:
    """The small cases, and a scatter that reaches beyond the start and the periods of the rule."""
    numbers = [
        abs(int(n.value)) for n in walk.nodes(goal.show) if isinstance(n, Const) and n.type == INT
    ]
    side = min(2 * max(numbers, default=0) + _MARGIN, _LARGEST // 2)
    found, chance = dict.fromkeys(goal.cases), Random(0)
    for case in islice(cycle(goal.cases), _ROWS):
        for i in range(len(case)):
            far = (*case[:i], case[i] + chance.randrange(side), *case[i + 1 :])
            case = far if goal.allows(far) else case
        found[case] = None
    return spread(list(found), _ROWS)


def _written(way: Offsets, aim: _Aim) -> Expr:
    def item(form: Case, offset: int) -> Expr:
        parts = list(zip(form, aim.params, strict=True))
        added = [x if k == 1 else op("mul", k, x) for k, x in parts if k > 0]
        total = reduce(partial(op, "add"), added) if added else build.integer(offset)
        total = reduce(partial(op, "sub"), (x for k, x in parts if k < 0), total)
        return op("add", total, offset) if added else total

    items = [item(*its) for its in way]
    return build.tuple_of(items) if isinstance(aim.family.game.move, TupleType) else items[0]


def _is_linear(fact: Expr) -> bool:
    for node in walk.nodes(fact):
        if is_op(node, "xor", "bitand", "bitor", "pow", "shl", "shr", "gcd", "isqrt"):
            return False
        if isinstance(node, Prim) and node.op in ("mod", "floordiv") and variables(node.args[1]):
            return False
    return True
