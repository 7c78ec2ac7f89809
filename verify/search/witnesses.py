"""A claim that something exists: a formula for it, fitted to small cases."""

from collections.abc import Iterator

from verify.language import build
from verify.language.tree import Comprehension, Filter, For, Quantifier, Var
from verify.language.types import INT, ListType
from verify.search import fitting
from verify.search.conjecture import Conjecture
from verify.search.drafts import Draft, tidy
from verify.search.positions import solved_calls
from verify.search.printing import heads, printed

_EVIDENCE = 6  # cases


def by_witness(subject: Conjecture) -> Iterator[Draft]:
    goal = subject.claim.show
    if not isinstance(goal, Quantifier) or goal.universal or solved_calls(subject.show):
        return
    loops = [clause for clause in goal.clauses if isinstance(clause, For)]
    wanted = [loop.pattern for loop in loops if isinstance(loop.pattern, Var)]
    if len(wanted) < len(loops) or any(var.type != INT for var in wanted):
        return
    values = build.tuple_of(wanted)
    solutions = Comprehension(ListType(values.type), (*goal.clauses, Filter(goal.body)), values)
    seen = subject.survey(subject.cases, lambda case: subject.value(solutions, case))
    rows = fitting.spread([(subject.env(case), found) for case, found in seen if found])
    if len(rows) < _EVIDENCE:
        return
    grammar, word = subject.grammar([env for env, _ in rows]), subject.names.builtin
    if formula := fitting.fit(grammar, [found for _, found in rows], values.type):
        names = ", ".join(subject.names.local(var.name) for var in wanted)
        choice = f"{names} = {formula}{'[0]' * (len(wanted) == 1)}"
        yield Draft([choice, f"{word('witness')}({names})"], f"choose {tidy(choice)}")
    # With a formula for one of the values, the solver may find the others.
    for i, var in enumerate(wanted if wanted[1:] else ()):
        if formula := fitting.fit(grammar, [{v[i] for v in found} for _, found in rows], INT):
            clauses, texts = heads(goal.clauses, subject.texts(), subject.names)
            names = ", ".join(texts[each] for each in wanted)
            test = f"{texts[var]} == {formula} and {printed(goal.body, texts, subject.names)}"
            choice = f"{names} = {word('pick')}(({names}) {' '.join(clauses)} if {test})"
            words = f"choose {var.name} = {tidy(formula)}"
            yield Draft([choice, f"{word('witness')}({names})"], words)
