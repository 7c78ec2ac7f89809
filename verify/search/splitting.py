"""A goal in normal form: parts that each say one thing, with every assumption in `given`."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import TypeGuard

from verify.frozen import frozen
from verify.kernel.steps import Demand, hypotheses
from verify.language import build, walk
from verify.language.tree import (
    Call,
    Clause,
    Comprehension,
    Const,
    Display,
    Expr,
    Filter,
    For,
    IfElse,
    Prim,
    Quantifier,
    Var,
)
from verify.language.types import BOOL, element_of
from verify.language.values import Undecided, Undefined
from verify.search.drafts import Draft, NoProof
from verify.search.goals import Goal
from verify.search.keys import key
from verify.search.positions import OUTCOMES, solved_calls, solves_a_game
from verify.search.steps import Path, Steps, along, assert_
from verify.search.terms import (
    all_,
    and_,
    as_value,
    at,
    bind,
    is_op,
    is_plain,
    listing,
    not_,
    op,
    operations,
    or_,
    substitute,
    variables,
)

_PARTS = 60
_WRITTEN_OUT = 12  # items of a list that each get a part of their own
_PLAIN, _ARITHMETIC, _REPEATED, _GAME = range(4)


@frozen
class Part:
    """Wherever `path` leads from the goal, `given` holds, and `show` is what is left to prove."""

    given: tuple[Expr, ...]
    show: Expr
    path: Path = ()
    is_changed: bool = False

    def but(self, *more: Clause, **changes: object) -> "Part":
        return replace(self, path=self.path + more, is_changed=True, **changes)  # type: ignore[arg-type]

    def assuming(self, fact: Expr, show: Expr) -> "Part":
        return self.but(Filter(fact), given=(*self.given, *build.conjuncts(fact)), show=show)


def parts_of(goal: Goal) -> list[Part]:
    """Empty if the goal is in normal form as it stands."""
    given, show = (substitute(part, {}) for part in (goal.claim.given, goal.claim.show))
    found = list(islice(_parts(Part(tuple(build.conjuncts(given)), show)), _PARTS + 1))
    if len(found) > _PARTS:
        return []
    found = [_relevant(part) for part in found]
    return found if any(part.is_changed for part in found) else []


def by_parts(goal: Goal, parts: Sequence[Part]) -> Iterator[Draft]:
    steps: Steps = []
    strategies = []
    for part in parts:
        given, fact = and_(*part.given), all_(part.path, or_(*map(not_, part.given), part.show))
        known = hypotheses(goal.claim)
        if goal.search.judge.follows(Demand(None, known, fact), 1):
            steps += [] if variables(fact) else [assert_(fact)]
            continue
        loops = walk.variables_of(tuple(c.pattern for c in part.path if isinstance(c, For)))
        params = [var for var in (*goal.params, *loops) if var in variables(given, part.show)]
        reached = listing(build.tuple_of(params), *part.path, Filter(given))
        cases = [case for its in _sampled(goal, reached) for case in its]
        title = "A part of the claim." if parts[1:] else "The claim, in other words."
        lemma = goal.lemma(
            "part" if parts[1:] else "restated", title, params, given, part.show, cases
        )
        strategies.append(lemma.proved().strategy)
        steps += along(part.path, [lemma.use(params)], part.show)
    yield Draft(steps, "; ".join(dict.fromkeys(filter(None, strategies))) or "part by part")


def _sampled(goal: Goal, reached: Comprehension) -> Iterator[list[tuple[object, ...]]]:
    def some(case: tuple[object, ...]) -> list[tuple[object, ...]]:
        return list(islice(goal.search.interpreter.stream(reached, goal.env(case)), 40))

    try:
        yield from (its for _, its in goal.survey(goal.cases, some))
    except (Undecided, Undefined):
        return


def depth(fact: Expr) -> int:
    """How hard a fact is likely to be for the solver."""
    if solves_a_game(fact):
        return _GAME
    reached = walk.functions(fact)
    inside = fact, *(f.body for f in reached if not f.game or f.name != "valid")
    if any(map(walk.is_recursive, reached)) or operations(inside) & {"sum", "every", "rational"}:
        return _REPEATED
    exists = any(isinstance(n, Quantifier) and not n.universal for n in walk.nodes(fact))
    return _ARITHMETIC if exists or operations(inside) & {"pow", "rpow", "xor", "mul"} else _PLAIN


def _exposed(fact: Expr) -> Expr:
    """With what it says at the top: no `not` before a connective, and no name for a hard fact."""
    match fact:
        case Prim(op="not", args=(inner,)):
            return not_(_exposed(inner))
        case Call(function=f) if f.body and is_plain(f) and depth(fact) >= _REPEATED:
            body = _exposed(at(f.params, fact.args, f.body))
            return body if is_op(body, "and", "or") or isinstance(body, Quantifier) else fact
        case Prim(op="eq" | "ne", args=(a, b)) if a.type == BOOL:
            return op(fact.op, a, b)
    return fact


def _parts(part: Part) -> Iterator[Part]:
    for rule in (_opened_given, _split_show, _pinned, _each_place):
        if (simpler := rule(part)) is not None:
            yield from (found for each in simpler for found in _parts(each))
            return
    yield from _game_last(part)


def _split_show(part: Part) -> list[Part] | None:
    match show := _exposed(part.show):
        case Prim(op="and"):
            groups: dict[Hashable, list[Expr]] = {}
            for conjunct in show.args:
                groups.setdefault(_outcome_in(conjunct) or conjunct, []).append(conjunct)
            if len(groups) > 1:
                return [part.but(show=and_(*group)) for group in groups.values()]
        case IfElse(condition=test):
            return [part.assuming(test, show.then), part.assuming(not_(test), show.otherwise)]
        case Prim(op="or"):
            # The hardest alternative is the one to prove; the others are assumed to be false.
            hardest = max(reversed(show.args), key=depth)
            kept = [x for x in show.args if x is hardest or depth(x) == _GAME]
            if others := [x for x in show.args if x not in kept]:
                return [part.assuming(not_(or_(*others)), or_(*kept))]
        case Quantifier(universal=True, clauses=()):
            return [part.but(show=show.body)]
        case Quantifier(universal=True, clauses=(first, *rest)):
            inner = all_(rest, show.body)
            if not isinstance(first, For):
                return [part.assuming(build.subject(first), inner)]
            if (items := _written_out(first.items)) is not None:
                return [part.but(show=substitute(inner, bind(first.pattern, x))) for x in items]
            return [part.but(first, given=(*part.given, *_membership(first)), show=inner)]
    return None


def _outcome_in(fact: Expr) -> Hashable:
    """The position whose outcome it speaks of. One induction must carry all such facts."""
    calls = solved_calls(fact)
    if all(call.function.name in OUTCOMES for call in calls):
        return frozenset((call.function.game, key(call.args[0])) for call in calls)
    return None


def _opened_given(part: Part) -> list[Part] | None:
    """Something that is assumed to exist gets a name."""
    for i, fact in enumerate(part.given):
        before, after = part.given[:i], part.given[i + 1 :]
        match exposed := _exposed(fact):
            case Prim(op="and"):
                return [replace(part, given=(*before, *exposed.args, *after))]
            case Prim(op="in", args=(sought, Prim(op="concat", args=halves))):
                tests = [op("in", sought, half) for half in halves]
                return [part.but(Filter(x), given=(*before, x, *after)) for x in tests]
            case Prim(op="in", args=(sought, Comprehension() as items)):
                pairs = _pairs(sought, items.element)
                clauses, body = items.clauses, and_(*(op("eq", a, b) for a, b in pairs))
            case Quantifier(universal=False) if build.has_unbounded(exposed.clauses):
                clauses, body = exposed.clauses, exposed.body
            case _:
                continue
        facts = [known for clause in clauses for known in _membership(clause)]
        return [part.but(*clauses, Filter(body), given=(*before, *facts, body, *after))]
    return None


def _pinned(part: Part) -> list[Part] | None:
    """A variable that `given` equates with a term is that term."""
    for fact in part.given:
        for var, value in (fact.args, fact.args[::-1]) if _is_equation(fact) else ():
            if isinstance(var, Var) and var not in variables(value) and depth(value) < _GAME:
                others = (substitute(x, {var: value}) for x in part.given if x is not fact)
                given = tuple(build.conjuncts(and_(*others)))
                return [part.but(given=given, show=substitute(part.show, {var: value}))]
    return None


def _each_place(part: Part) -> list[Part] | None:
    """A variable that picks an item of a list that is written out has each of its few values."""
    for node in walk.nodes(part.show, part.given):
        match node:
            case Prim(op="index", args=(Display(items=items), Var() as i)) if i in variables(
                part.show
            ):
                facts = {key(fact) for fact in part.given}
                if {key(op("ge", i, 0)), key(op("lt", i, len(items)))} <= facts:
                    return [part.assuming(op("eq", i, k), part.show) for k in range(len(items))]
    return None


def _game_last(part: Part) -> Iterator[Part]:
    """What is assumed of a game is part of what an induction over its moves must prove."""
    solved = [fact for fact in part.given if depth(fact) == _GAME]
    if len(solved) != 1 or depth(part.show) == _GAME or part.given[-1] is not solved[0]:
        yield part
    else:
        denied = not_(part.show)
        yield part.but(Filter(denied), given=(*part.given[:-1], denied), show=not_(solved[0]))


def _relevant(part: Part) -> Part:
    """Without the assumptions that share no variable with `show`, directly or not."""
    used = variables(part.show)
    for fact in part.given * len(part.given):
        used |= variables(fact) if variables(fact) & used else set()
    kept = tuple(fact for fact in part.given if variables(fact) & used)
    return part if kept == part.given else part.but(given=kept)


def _is_equation(fact: Expr) -> TypeGuard[Prim]:
    return is_op(fact, "eq")


def _pairs(a: Expr, b: Expr) -> list[tuple[Expr, Expr]]:
    if isinstance(a, Display) and isinstance(b, Display) and len(a.items) == len(b.items):
        return [pair for x, y in zip(a.items, b.items, strict=True) for pair in _pairs(x, y)]
    return [(a, b)]


def _written_out(items: Expr) -> list[Expr] | None:
    match items:
        case Display(items=listed) if len(listed) <= _WRITTEN_OUT:
            return list(listed)
        case Prim(op="range", args=(Const(value=a), Const(value=b), Const(value=1))):
            return [*map(build.integer, range(int(a), int(b)))] if b - a <= _WRITTEN_OUT else None
    return None


def _membership(clause: Clause) -> list[Expr]:
    match clause:
        case For(items=items) if build.is_unbounded(items):
            return []
        case For(Var() as var, Prim(op="range", args=(low, high, Const(value=1)))):
            return [op("ge", var, low), op("lt", var, high)]
        case For(pattern, items):
            if as_value(pattern).type != element_of(items.type):
                raise NoProof
            return [op("in", as_value(pattern), items)]
    return build.conjuncts(build.subject(clause))
