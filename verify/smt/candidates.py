"""Which of the terms at hand to try in a quantifier. Any choice is sound."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain

from verify.language.types import INT
from verify.smt import arithmetic
from verify.smt import terms as t
from verify.smt.lists import BELOW_MEX
from verify.smt.sequences import INDEX
from verify.smt.terms import Term

# A quantifier that has one of these applied to its variable is tried wherever the same is applied.
_TRIGGERS = {"at", "call", "returns", "mul", *arithmetic.OPERATIONS}
_MOST = 16  # values for one quantifier in one pass


@dataclass
class Candidates:
    hints: list[Term] = field(default_factory=list)
    applications: dict[object, list[Term]] = field(default_factory=dict)
    constants: list[Term] = field(default_factory=list)
    results: list[Term] = field(default_factory=list)  # what the value of a call is compared with
    results_of_goal: int = 0
    patterns: dict[Term, list[tuple[Term, int, Term]]] = field(default_factory=dict)

    def notice(self, term: Term) -> None:
        if term.op == "hint":
            self.hints.append(term)
        elif term.op in _TRIGGERS:
            self.applications.setdefault((term.op, term.data), []).append(term)
        elif term.op in ("const", "numerator", "denominator"):
            self.constants.append(term)
        elif term.op in ("eq0", "le0") and term.args[0].sort == INT:
            for atom, _ in t.linear_form(term.args[0])[0]:
                if atom.op == "call" and (other := t.solve(term.args[0], atom, t.ZERO)):
                    self.results += [other, atom]

    def mark_goal(self) -> None:
        self.results_of_goal = len(self.results)

    def snapshot(self) -> "Candidates":
        applications = {head: list(terms) for head, terms in self.applications.items()}
        copies = list(self.hints), applications, list(self.constants), list(self.results)
        return Candidates(*copies, self.results_of_goal, self.patterns)

    def values_for(self, quantifier: Term, wide: bool) -> list[Term]:
        sort = quantifier.args[0].args[0].sort
        found: dict[Term, None] = {}
        for value in chain(self._close(quantifier), self._distant(quantifier) if wide else ()):
            if value.sort == sort:
                found[value] = None
            if len(found) == _MOST * (1 + wide):
                break
        return list(found)

    def _close(self, quantifier: Term) -> Iterator[Term]:
        span = quantifier.args[1:3]
        yield from (hint.args[0] for hint in self.hints if hint.args[1:3] == span)
        if quantifier.data == BELOW_MEX:
            yield from self.results[: self.results_of_goal]
        yield from self._matches(quantifier, exactly=True)
        if not span:
            yield from self.constants

    def _distant(self, quantifier: Term) -> Iterator[Term]:
        site, outer = quantifier.data, quantifier.args[3:]
        yield from (h.args[0] for h in self.hints if h.data == site and h.args[3:] == outer)
        if len(quantifier.args) > 1:
            yield from (quantifier.args[1], t.shift(quantifier.args[2], -1))
        yield from self._matches(quantifier, exactly=False)
        if site == BELOW_MEX:
            yield from self.results
        elif site == INDEX or not outer:
            yield from (h.args[0] for h in self.hints if h.data == INDEX or not h.args[3:])

    def _matches(self, quantifier: Term, exactly: bool) -> Iterator[Term]:
        """Values that turn an application in the body into one that is at hand."""
        var, body = quantifier.args[0].args
        if quantifier not in self.patterns:
            self.patterns[quantifier] = list(_patterns(body, var))
        for pattern, place, index in self.patterns[quantifier]:
            for ground in self.applications.get((pattern.op, pattern.data), ()):
                pairs = zip(pattern.args, ground.args, strict=True)
                if ground.args[place].sort != var.sort:
                    continue
                if not exactly or all(a is b for a, b in pairs if not a.free):
                    value = t.solve(index, var, ground.args[place])
                    yield from [value] if value else []


def _patterns(body: Term, var: Term) -> Iterator[tuple[Term, int, Term]]:
    """Each application to `var` plus something fixed, with that operand's place and term."""
    seen, pending = set(), [body]
    while pending:
        term = pending.pop()
        if var in term.free and term not in seen:
            seen.add(term)
            pending += reversed(term.args)
            for place, arg in enumerate(term.args if term.op in _TRIGGERS else ()):
                for index in arg.args[1:] if arg.op == "ite" else (arg,):
                    if index.free == {var}:
                        yield term, place, index
