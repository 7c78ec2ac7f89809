"""Gathering the facts that a solver needs: axioms, unfoldings and instances of quantifiers.

To the solver a `forall` is an opaque truth value. Two kinds of fact tie it down, and both are
true whatever that value is: if it is true then so is any instance, and if it is false then so is
its instance at a new constant. Which facts are gathered decides what gets proved, never whether
a proof is sound.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations

from verify.language.types import BOOL, REAL, ListType
from verify.smt import arithmetic, binders, list_axioms
from verify.smt import terms as t
from verify.smt.candidates import Candidates
from verify.smt.terms import Term
from verify.smt.translation import Translator

_PAIRS = 150  # of one kind, in one round


@dataclass(frozen=True)
class Round:
    """How far one round reaches."""

    depth: int  # terms that took fewer unfoldings than this to appear are unfolded
    goal_only: bool = False  # only the terms of the goal are unfolded
    pairs: bool = True  # lists that are passed to one function may turn out to be equal
    wide: bool = False  # values are tried that merely might be relevant
    passes: int = 2  # each instance can bring new values for the next pass
    instances: int = 600


class Grounder:
    def __init__(self, translator: Translator, premises: Iterable[Term], goal: Term) -> None:
        self.facts: dict[Term, None] = {}
        self.universals: dict[Term, None] = {}  # the quantifiers that may be assumed true
        self._translator = translator
        self._depth: dict[Term, int] = {}
        self._visited: dict[tuple[Term, bool], int] = {}
        self._done: set[object] = set()
        self._candidates = Candidates()
        self._add(t.not_(goal), 0)
        self._of_goal = set(self._depth)
        self._candidates.mark_goal()
        for premise in premises:
            self._add(premise, 0)

    def extend(self, round_: Round) -> bool:
        """Gather more facts; say whether there were any."""
        before = len(self.facts)
        for term, depth in list(self._depth.items()):
            wanted = term in self._of_goal or not round_.goal_only
            if wanted and depth < round_.depth and self._first_time(term):
                for fact in self._unfoldings(term):
                    self._add(fact, depth + 1)
        allowance = round_.instances
        for pass_ in range(round_.passes):
            if pass_ <= 1:
                self._relate(round_)
            allowance = self._instantiate(round_, allowance)
        if round_.pairs:
            self._relate(round_)
        return len(self.facts) > before

    def _first_time(self, key: object) -> bool:
        new = key not in self._done
        self._done.add(key)
        return new

    def _unfoldings(self, term: Term) -> Iterator[Term]:
        if term.op == "call":
            yield from self._translator.unfold(term)
        yield from arithmetic.unfoldings(term)
        yield from list_axioms.unfoldings(term)

    def _instantiate(self, round_: Round, allowance: int) -> int:
        known, done = self._candidates.snapshot(), 0
        # An instance can hold further quantifiers; they join the same pass.
        while done < len(self.universals):
            waiting, done = list(self.universals)[done:], len(self.universals)
            for quantifier in waiting:
                for value in known.values_for(quantifier, round_.wide) if allowance else ():
                    if allowance > 0 and self._first_time((quantifier, value)):
                        allowance -= 1
                        atoms = value.args if value.op == "lin" else (value,)
                        depth = max(self._depth.get(part, 0) for part in (quantifier, *atoms))
                        self._tie(quantifier, True, binders.instance(quantifier, value), depth)
        return allowance

    def _relate(self, round_: Round) -> None:
        kinds: dict[object, list[Term]] = {}
        for term in self._depth:
            if term.op in ("sum", "pow") or (term.op == "floordiv" and term.args[1].op != "num"):
                kinds.setdefault((term.op, term.sort), []).append(term)
            elif term.op in ("call", "sorted") and round_.pairs:
                kinds.setdefault((term.op, term.data, term.sort), []).append(term)
            elif term.op == "rational":
                kinds[term.op] = []
        for terms in kinds.values():
            pairs = sorted(
                combinations(terms, 2), key=lambda p: self._depth[p[0]] + self._depth[p[1]]
            )
            for first, second in pairs[:_PAIRS]:
                if (round_.pairs or first.op != "sum") and self._first_time(
                    ("pair", first, second)
                ):
                    self._relate_pair(first, second, max(self._depth[first], self._depth[second]))
        for term, depth in list(self._depth.items()):
            if term.op == "sum" and round_.pairs and self._first_time(("sign", term)):
                for fact in list_axioms.comparisons(term, None):
                    self._add(fact, depth)
            if "rational" in kinds and term.op == "eq0" and term.args[0].sort == REAL and not depth:
                self._add(t.implies(term, arithmetic.apply("rational", term.args[0])), _DEEP)

    def _relate_pair(self, first: Term, second: Term, depth: int) -> None:
        if first.op in ("call", "sorted"):
            for a, b in zip(first.args, second.args, strict=True):
                if isinstance(a.sort, ListType):
                    self._scan(t.eq(a, b), False, depth)
            return
        relate = list_axioms.comparisons if first.op == "sum" else arithmetic.relations
        for fact in relate(first, second):
            self._add(fact, depth)

    def _add(self, fact: Term, depth: int) -> None:
        self.facts[fact] = None
        self._scan(fact, True, depth)

    def _tie(self, atom: Term, positive: bool, consequence: Term, depth: int) -> None:
        """Add what follows from an atom being true, or false. That is no new use of the atom."""
        self.facts[t.implies(atom if positive else t.not_(atom), consequence)] = None
        self._scan(consequence, True, depth)

    def _scan(self, root: Term, sign: bool, depth: int) -> None:
        """Note the terms of a fact, and add the facts that come with the new ones."""
        pending = [(root, sign)]
        while pending:
            term, positive = pending.pop()
            if self._visited.get((term, positive), _DEEP + 1) <= depth:
                continue
            new, first_use = term not in self._depth, (term, positive) not in self._visited
            self._visited[term, positive] = depth
            self._depth[term] = min(depth, self._depth.get(term, depth))
            if new:
                self._candidates.notice(term)
                for fact in (*arithmetic.axioms(term), *list_axioms.axioms(term)):
                    self._add(fact, depth)
            if first_use and term.op in ("same", "forall"):
                self._explain(term, positive, depth)
            pending += reversed(_operands(term, positive))

    def _explain(self, atom: Term, positive: bool, depth: int) -> None:
        if atom.op == "same":
            alike = list_axioms.extensionality(atom)
            self._tie(atom, positive, alike if positive else t.not_(alike), depth)
        elif positive:
            self.universals[atom] = None
        else:
            exception = self._translator.constant("some", atom.args[0].args[0].sort)
            self._scan(binders.hint(atom.data, exception, *atom.args[1:]), True, depth)
            self._tie(atom, False, t.not_(binders.instance(atom, exception)), depth)


_DEEP = 99  # a depth at which nothing is unfolded


def _operands(term: Term, positive: bool) -> list[tuple[Term, bool]]:
    """The operands, each with whether its being true (or false) can help the whole to be so."""
    if term.op in ("and", "or"):
        return [(arg, positive) for arg in term.args]
    if term.op == "not":
        return [(term.args[0], not positive)]
    if term.op == "ite" and term.sort == BOOL:
        condition, a, b = term.args
        return [(condition, True), (condition, False), (a, positive), (b, positive)]
    args = () if term.op == "lambda" else term.args
    return [
        (arg, sign) for arg in args for sign in ((True, False) if arg.sort == BOOL else (True,))
    ]
