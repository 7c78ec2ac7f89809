"""A goal that something exists: a formula for it, perhaps from the witness for a smaller case."""

from collections.abc import Iterator
from itertools import islice

from verify.engines.evaluate.cases import Case
from verify.language import build, walk
from verify.language.tree import Comprehension, Expr, Filter, For, Quantifier, Var
from verify.language.types import INT, TupleType
from verify.language.values import Value
from verify.search import guessing
from verify.search.drafts import Draft, NoProof
from verify.search.goals import Goal
from verify.search.positions import solved_calls
from verify.search.steps import Steps, pick, when, witness
from verify.search.tactics.induction import Appeal, measure_for, schemes
from verify.search.terms import and_, as_value, item, listing, op, substitute, variables

_EVIDENCE = 6  # cases
_SOLUTIONS = 12  # that are kept of one case
_SCHEMES = 3


def by_witness(goal: Goal) -> Iterator[Draft]:
    show = goal.show
    if not isinstance(show, Quantifier) or show.universal:
        return
    if not _has_the_loops_of(goal.claim.show, show):
        # `witness` needs to see the `any`.
        stated = goal.params, goal.claim.given, show, goal.cases
        lemma = goal.lemma("exists", "The claim, written out.", *stated).proved(by_witness)
        yield Draft([lemma.use(goal.params)], lemma.strategy)
        return
    wanted, words = _chosen(show), goal.search.words
    seen = _solutions(goal, show)
    rows = goal.rows({case: found for case, found in seen.items() if found})
    if rows and not variables(show):
        values = build.literal(rows[0][1][0], wanted.type)
        yield Draft(_witness(show, values), f"choose {_equations(goal, wanted, values)}")
    if len(rows) < _EVIDENCE or solved_calls(show):
        return
    if formula := guessing.formula(goal, rows, wanted.type):
        yield Draft(_witness(show, formula), f"choose {_equations(goal, wanted, formula)}")
    # With a formula for one of the values, the solver may find the others.
    for i, part in enumerate(parts if (parts := walk.children(wanted))[1:] else ()):
        its = [(env, {values[i] for values in found}) for env, found in rows]
        if formula := guessing.formula(goal, its, part.type):
            chosen = pick(*show.clauses, Filter(and_(op("eq", part, formula), show.body)))
            yield Draft(
                [chosen, *_witness(show, wanted)], f"choose {words(part)} = {words(formula)}"
            )
    for appeal in islice(_appeals(goal), _SCHEMES):
        if draft := _from_smaller(goal, show, appeal, seen):
            yield draft


def _has_the_loops_of(written: Expr, show: Quantifier) -> bool:
    return isinstance(written, Quantifier) and _chosen(written).type == _chosen(show).type


def _chosen(show: Quantifier) -> Expr:
    """A tuple with an item for each `for`."""
    return build.tuple_of([as_value(c.pattern) for c in show.clauses if isinstance(c, For)])


def _witness(show: Quantifier, values: Expr) -> Steps:
    count = len(values.type.items) if isinstance(values.type, TupleType) else 0
    return [witness(show, [item(values, i) for i in range(count)])]


def _equations(goal: Goal, wanted: Expr, values: Expr) -> str:
    parts, words = walk.children(wanted), goal.search.words
    return ", ".join(f"{words(part)} = {words(item(values, i))}" for i, part in enumerate(parts))


def _solutions(goal: Goal, show: Quantifier) -> dict[Case, list[Value]]:
    found: Comprehension = listing(_chosen(show), *show.clauses, Filter(show.body))
    stream = goal.search.interpreter.stream
    most = _SOLUTIONS * 20 if variables(show) else 1
    return dict(goal.survey(goal.cases, lambda c: list(islice(stream(found, goal.env(c)), most))))


def _appeals(goal: Goal) -> Iterator[Appeal]:
    """A number that is compared with the result of a recursion may fall with it, or stay."""
    for scheme in islice(schemes(goal), 2):
        if len(scheme) == 1 and not any(isinstance(clause, For) for clause in scheme[0].path):
            (appeal,) = scheme
            yield appeal
            last = goal.params[-1]
            for other in (op("sub", last, 1), last) if goal.params[1:] and last.type == INT else ():
                yield Appeal(appeal.path, (*appeal.args[:-1], other))


def _from_smaller(
    goal: Goal, show: Quantifier, appeal: Appeal, seen: dict[Case, list[Value]]
) -> Draft | None:
    """Fit the witness to that of the smaller case, and fit another where there is none."""
    applies = and_(*map(build.subject, appeal.path), appeal.guard(goal))
    smaller, args = goal.at(show, appeal.args), build.tuple_of(appeal.args)
    if not isinstance(smaller, Quantifier):
        raise NoProof
    earlier = _chosen(smaller)
    named = Var(earlier.type, "earlier")
    below = {c: goal.value(args, c) for c, own in seen.items() if own and goal.value(applies, c)}
    stepped = [
        ({**goal.env(case), named: values}, seen[case])
        for case, lower in below.items()
        for values in seen.get(lower, [])[:_SOLUTIONS]
    ]
    based = goal.rows({case: own for case, own in seen.items() if own and case not in below})
    step = guessing.formula(goal, stepped, earlier.type, 3)
    base = step and guessing.formula(goal, based, earlier.type, 3)
    if not step or (based and not base):
        return None
    chosen = pick(*smaller.clauses, Filter(smaller.body))
    then = [goal.use(appeal.args), chosen, *_witness(show, substitute(step, {named: earlier}))]
    measure = measure_for(goal, list(below.items()))
    words = f"induction on {goal.search.words(measure)}, each witness from the one before"
    return Draft(when(applies, then, _witness(show, base) if base else []), words, measure)
