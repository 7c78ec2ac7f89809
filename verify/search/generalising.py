"""A stronger statement about sums and recursive definitions, for when induction needs more."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import islice, pairwise, product
from math import lcm

from verify.language import walk
from verify.language.tree import Call, Const, Display, Expr, Prim, Var
from verify.language.types import INT, REAL
from verify.language.values import Undefined, Value
from verify.search.conjecture import MISFITS, Conjecture
from verify.search.drafts import Draft, Lines, NoProof, all_of, tidy
from verify.search.fitting import Term
from verify.search.induction import by_induction, recursive_calls
from verify.search.positions import solved_calls
from verify.search.tables import rule

_STATEMENTS = 2  # that are put to the solver
_DEGREE = 6
_VALUES = 24  # cases for one guess
_ACCUMULATED = (0, 1, 2, 3, 5)
_JOINS = ("{0} + {1}", "{1} + {0}", "{0} * {1}", "{0} ^ {1}")


def by_generalising(subject: Conjecture) -> Iterator[Draft]:
    if solved_calls(subject.given, subject.show):
        return
    for lemma, args in islice(_statements(subject), _STATEMENTS):
        with suppress(*MISFITS):
            proved = lemma.settle(islice(lemma.drafts(by_induction), 1), subject)
            words = f"{proved.strategy}, to show more: {tidy(lemma.text(lemma.show))}"
            yield Draft([lemma.call(args)], words, proved.helpers)


def _statements(subject: Conjecture) -> Iterator[tuple[Conjecture, Lines]]:
    """Each stronger statement, with the arguments at which it gives the claim."""
    yield from _without_accumulator(subject)
    given = subject.text(subject.given)
    for guess in (_closed_forms, _remainders, _tighter_bounds, _signs):
        with suppress(*MISFITS):
            if show := list(guess(subject)):
                title = "A stronger statement, which induction can carry."
                lemma = subject.lemma(
                    "stronger", title, subject.params, given, all_of(show), subject.cases
                )
                yield lemma, subject.own


def _without_accumulator(subject: Conjecture) -> Iterator[tuple[Conjecture, Lines]]:
    """The claim for any value of an argument that it fixes but the recursion changes."""
    for call in recursive_calls(subject.show):
        inner = recursive_calls(call.function.body) if call.function.body else []
        for i, arg in enumerate(call.args):
            own = call.function.params[i]
            changes = any(c.function is call.function and c.args[i] is not own for c in inner)
            if changes and isinstance(arg, Const | Display) and not walk.free_variables(arg):
                with suppress(*MISFITS):
                    yield from _for_any(subject, call, arg, own.name)


def _for_any(
    subject: Conjecture, call: Call, fixed: Expr, name: str
) -> Iterator[tuple[Conjecture, Lines]]:
    start = Var(fixed.type, subject.names.top_level(name))
    params, general = (*subject.params, start), subject.text(call, more={fixed: start.name})
    values = _ACCUMULATED if fixed.type == INT else ((), (1,), (2, 3))
    cases = [(*case, value) for case in subject.cases[:_VALUES] for value in values]
    # Either the start can be taken out of the result again, or put into the other side.
    shows = [subject.text(subject.show, more={call: f"{general} - {start.name}"})]
    if isinstance(show := subject.show, Prim) and show.op == "eq" and call in show.args:
        other = subject.text(show.args[show.args[0] is call])
        shows[:0] = [f"{general} == {form.format(start.name, other)}" for form in _JOINS]
    for text in shows:
        with suppress(*MISFITS):
            tree, run = subject.typed(text, start), subject.search.interpreter.evaluate
            if all(run(tree, dict(zip(params, case, strict=True))) for case in cases):
                given, title = subject.text(subject.given), "The same from any start."
                lemma = subject.lemma("from_any_start", title, params, given, text, cases)
                yield lemma, [*subject.own, subject.text(fixed)]
                return


def _repeated(subject: Conjecture) -> list[Expr]:
    """The sums and the calls of recursive definitions that depend on the parameters alone."""
    sums = [n for n in walk.nodes(subject.show) if isinstance(n, Prim) and n.op == "sum"]
    terms = [*sums, *recursive_calls(subject.show)]
    closed = (
        term for term in terms if set() < set(walk.free_variables(term)) <= set(subject.params)
    )
    return list({subject.text(term): term for term in closed}.values())


def _column(subject: Conjecture, term: Expr) -> dict[int, Value]:
    """The values of a term, by those of the claim's one parameter."""
    if [param.type for param in subject.claim.free] != [INT]:
        raise NoProof
    place = subject.params.index(subject.claim.free[0])
    seen = subject.survey(subject.cases[: 3 * _VALUES], partial(subject.value, term))
    return dict(sorted((case[place], value) for case, value in seen))


def _closed_forms(subject: Conjecture) -> Iterator[str]:
    """A polynomial for a term that the claim does not already equate with something."""
    show = subject.show
    terms = _repeated(subject)
    terms += [lower for term in terms for lower in _with_smaller_constants(subject, term)]
    for term in terms:
        is_side = isinstance(show, Prim) and show.op == "eq" and term in show.args
        if term.type == INT and (coefficients := _polynomial(_column(subject, term))):
            if is_side and len(terms) == 1:
                return
            n, scale = subject.claim.free[0].name, lcm(*(c.denominator for c in coefficients))
            powers = (f"{c * scale}" + f" * {n}" * k for k, c in enumerate(coefficients) if c)
            yield f"{scale} * {subject.text(term)} == {' + '.join(powers) or 0}"


def _with_smaller_constants(subject: Conjecture, term: Expr) -> Iterator[Expr]:
    """`f(n, 1)` and `f(n, 0)` for `f(n, 2)`, since its recursion may lead there."""
    for arg in term.args if isinstance(term, Call) else ():
        if isinstance(arg, Const) and arg.type == INT and arg.value < _DEGREE:
            texts = (subject.text(term, more={arg: str(k)}) for k in range(int(arg.value)))
            yield from map(subject.typed, texts)


def _polynomial(column: dict[int, Value]) -> list[Fraction] | None:
    """Its coefficients, lowest first, by Newton's interpolation."""
    coefficients, basis = [Fraction(0)] * (_DEGREE + 2), [Fraction(1)]

    def at(polynomial: Sequence[Fraction], n: int) -> Fraction:
        return sum((c * n**k for k, c in enumerate(polynomial)), Fraction(0))

    for n, value in islice(column.items(), _DEGREE + 1):
        weight = (value - at(coefficients, n)) / at(basis, n)
        coefficients[: len(basis)] = [
            c + weight * b for c, b in zip(coefficients, basis, strict=False)
        ]
        basis = [low - n * high for low, high in pairwise([Fraction(0), *basis, Fraction(0)])]
    fits = len(column) > 2 * _DEGREE and all(at(coefficients, n) == v for n, v in column.items())
    return coefficients if fits else None


def _remainders(subject: Conjecture) -> Iterator[str]:
    """The cycle of remainders of a term that the claim divides."""
    for node in walk.nodes(subject.show):
        match node:
            case Prim(op="mod", args=(top, Const())) if recursive_calls(top) or _has_power(top):
                if set(walk.free_variables(top)) <= set(subject.params):
                    column = _column(subject, node)
                    n = Term(subject.claim.free[0].name, tuple(column))
                    if len(set(column.values())) > 1 and (
                        cycle := rule([n], list(column.values()), subject.search.interpreter.meter)
                    ):
                        yield f"{subject.text(node)} == {cycle}"


def _has_power(term: Expr) -> bool:
    return any(isinstance(node, Prim) and node.op == "pow" for node in walk.nodes(term))


def _tighter_bounds(subject: Conjecture) -> Iterator[str]:
    """For a sum below a constant: a slack that shrinks by at least as much as the sum grows."""
    show = subject.show
    if not (isinstance(show, Prim) and show.op in ("lt", "le", "gt", "ge")):
        return
    low, high = show.args if show.op in ("lt", "le") else show.args[::-1]
    if low.type != REAL or walk.free_variables(high):
        return
    column, limit = _column(subject, low), subject.value(high, subject.cases[0])
    if not all(isinstance(value, int | Fraction) for value in (limit, *column.values())):
        return
    n = subject.claim.free[0].name
    for top, bottom in product(("1", "2", "1 / 2", "3"), (n, f"{n} + 1", f"2 ** {n}", f"3 ** {n}")):
        with suppress(Undefined):
            slack = f"{top} / ({bottom})"
            slacks = _column(subject, subject.typed(slack))
            totals = [limit, *(column[k] + slacks[k] for k in column if k in slacks)]
            if all(before >= after for before, after in pairwise(totals)):
                yield f"{subject.text(low)} <= {subject.text(high)} - {slack}"
                return


def _signs(subject: Conjecture) -> Iterator[str]:
    """The claim, and that its terms are never negative, or always positive."""
    found = []
    for term in (term for term in _repeated(subject) if term.type in (INT, REAL)):
        values = [v for _, v in subject.survey(subject.cases, partial(subject.value, term))]
        if values and all(isinstance(v, int | Fraction) and v >= 0 for v in values):
            found.append(f"{subject.text(term)} {'>' if all(values) else '>='} 0")
    if found:
        yield from (subject.text(subject.show), *found)
