"""Which of the terms at hand to try in a quantifier. Any choice is sound."""

from collections.abc import Iterator
from itertools import islice

from verify.engines.smt import arithmetic
from verify.engines.smt import terms as t
from verify.engines.smt.lists import BELOW_MEX
from verify.engines.smt.sequences import INDEX
from verify.engines.smt.terms import Term
from verify.frozen import frozen
from verify.language.types import INT

# A quantifier that has one of these applied to its variable is tried wherever the same is applied.
_TRIGGERS = {"at", "call", "returns", "mul", *arithmetic.OPERATIONS}
_MOST = 14  # values for one quantifier, at each reach


@frozen
class _Pattern:
    """An application in the body of a quantifier, with its variable in one operand."""

    head: object
    place: int
    operand: Term
    fixed: tuple[tuple[int, Term], ...]  # the operands that have no variable


class Candidates:
    """Terms are noticed at any time, but offered only after the next `publish`."""

    def __init__(self) -> None:
        self._new: list[Term] = []
        self._shelves: dict[object, dict[Term, None]] = {}
        self._patterns: dict[Term, list[_Pattern]] = {}

    def notice(self, term: Term) -> None:
        self._new.append(term)

    def publish(self, of_goal: bool = False) -> None:
        for term in self._new:
            for shelf, value in _shelves_of(term, of_goal):
                self._shelves.setdefault(shelf, {})[value] = None
        self._new.clear()

    def values_for(self, quantifier: Term, reach: int) -> Iterator[Term]:
        """With more `reach` come values that are less likely to matter."""
        sort = quantifier.args[0].args[0].sort
        source = (self._own, self._close, self._distant)[reach]
        fitting = (value for value in islice(source(quantifier), 10 * _MOST) if value.sort == sort)
        return islice(dict.fromkeys(fitting), _MOST * max(reach, 1))

    def _on(self, *shelf: object) -> Iterator[Term]:
        return iter(self._shelves.get(shelf, ()))

    def _own(self, quantifier: Term) -> Iterator[Term]:
        """Values that were met in the very same loop, such as the moves that a proof names."""
        site, span = quantifier.data, quantifier.args[1:3]
        yield from self._on("loop", site, span)
        results = list(self._on("result of goal"))
        if site == BELOW_MEX or (site != INDEX and set(span) & set(results)):
            yield from results

    def _close(self, quantifier: Term) -> Iterator[Term]:
        span = quantifier.args[1:3]
        yield from self._matches(quantifier, exactly=True)
        yield from self._on("span", span) if span else self._on("constant")

    def _distant(self, quantifier: Term) -> Iterator[Term]:
        site, outer = quantifier.data, quantifier.args[3:]
        yield from self._on("site", site, outer)
        if len(quantifier.args) > 1:
            yield from (quantifier.args[1], t.shift(quantifier.args[2], -1))
        yield from self._matches(quantifier, exactly=False)
        if site == BELOW_MEX:
            yield from self._on("result")
        elif site == INDEX or not outer:
            yield from self._on("outermost")
        if site != INDEX:
            yield from (t.shift(value, -1) for value in self._on("named") if value.sort == INT)

    def _matches(self, quantifier: Term, exactly: bool) -> Iterator[Term]:
        """Values that turn an application in the body into one that is at hand."""
        var, body = quantifier.args[0].args
        if quantifier not in self._patterns:
            self._patterns[quantifier] = list(dict.fromkeys(_patterns(body, var)))
        for pattern in self._patterns[quantifier]:
            fixed = pattern.fixed if exactly else ()
            grounds = self._on("applied", pattern.head, *fixed[:1])
            alike = (g for g in grounds if all(g.args[i] is arg for i, arg in fixed))
            for operand in dict.fromkeys(ground.args[pattern.place] for ground in alike):
                if operand.sort == var.sort and (value := t.solve(pattern.operand, var, operand)):
                    yield value


def _shelves_of(term: Term, of_goal: bool) -> Iterator[tuple[tuple[object, ...], Term]]:
    if term.op == "hint":
        value, span, outer = term.args[0], term.args[1:3], term.args[3:]
        for shelf in (("loop", term.data, span), ("span", span), ("site", term.data, outer)):
            yield shelf, value
        if term.data != INDEX:
            yield ("named",), value
        if not outer:
            yield ("outermost",), value
    elif term.op in _TRIGGERS:
        head = term.op, term.data
        yield ("applied", head), term
        yield from ((("applied", head, operand), term) for operand in enumerate(term.args))
    elif term.op in ("const", "numerator", "denominator"):
        yield ("constant",), term
    elif term.op in ("eq0", "le0") and term.args[0].sort == INT:
        # What the value of a call is compared with.
        for atom, _ in t.linear_form(term.args[0])[0]:
            if atom.op in ("call", "the") and (other := t.solve(term.args[0], atom, t.ZERO)):
                for name in ("result", "result of goal")[: 1 + of_goal]:
                    yield from (((name,), other), ((name,), atom))


def _patterns(body: Term, var: Term) -> Iterator[_Pattern]:
    seen, pending = set(), [body]
    while pending:
        term = pending.pop()
        if var in term.free and term not in seen:
            seen.add(term)
            pending += reversed(term.args)
            fixed = tuple((i, arg) for i, arg in enumerate(term.args) if not arg.free)
            for place, arg in enumerate(term.args if term.op in _TRIGGERS else ()):
                for operand in arg.args[1:] if arg.op == "ite" else (arg,):
                    if operand.free == {var} and t.solve(operand, var, operand):
                        yield _Pattern((term.op, term.data), place, operand, fixed)
