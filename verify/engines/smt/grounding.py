"""Gathering the facts that a solver needs: axioms, unfoldings and instances of quantifiers.

To the solver a `forall` is an opaque truth value. Two kinds of fact tie it down, and both are
true whatever that value is: if it is true then so is any instance, and if it is false then so is
its instance at a new constant. Which facts are gathered decides what gets proved, never whether
a proof is sound.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, combinations, permutations, product

from verify.engines.smt import arithmetic, binders, list_axioms
from verify.engines.smt import terms as t
from verify.engines.smt.candidates import Candidates
from verify.engines.smt.terms import Term
from verify.engines.smt.translation import Translator
from verify.frozen import frozen
from verify.language.types import BOOL, INT, REAL, ListType

_MODULUS = 12  # the largest whose remainders are spelt out
_RELATED = 16  # terms of one kind that are compared in pairs


@frozen
class Round:
    """How far one round reaches."""

    depth: int  # terms that took fewer unfoldings than this to appear are unfolded
    goal_only: bool = False  # only the terms of the goal are unfolded
    pairs: bool = True  # lists that are passed to one function may turn out to be equal
    reach: int = 1  # see `Candidates.values_for`
    passes: int = 2  # each instance can bring new values for the next pass
    work: int = 60_000  # in terms built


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
        self._candidates.publish(of_goal=True)
        for premise in premises:
            self._add(premise, 0)
        # A quantified goal that the premises state in so many words may need no instance at all.
        atom = goal.args[0] if goal.op == "not" else goal
        self.goal_is_mentioned = all((atom, sign) in self._visited for sign in (True, False))

    def extend(self, round_: Round) -> None:
        """Gather more facts. Each stage stops at its share of the work, latest terms last."""
        share = round_.work // (2 + 2 * round_.passes)
        self._within(share, chain.from_iterable(self._unfold(round_) for _ in range(round_.depth)))
        for _ in range(round_.passes):
            self._within(share // 2, self._relate(round_))
            self._candidates.publish()
            for reach in range(round_.reach + 1):
                self._within(share if reach else round_.work, self._instantiate(reach))
        self._within(share, self._relate(round_))

    def _within(self, work: int, steps: Iterator[None]) -> None:
        end = t.work() + work
        for _ in steps:
            if t.work() > end:
                return

    def _first_time(self, key: object) -> bool:
        new = key not in self._done
        self._done.add(key)
        return new

    def _unfold(self, round_: Round) -> Iterator[None]:
        for term, depth in sorted(self._depth.items(), key=lambda entry: entry[1]):
            wanted = term in self._of_goal or not round_.goal_only
            if not wanted or depth >= round_.depth:
                continue
            facts = []
            if self._first_time(term):
                facts += [*arithmetic.unfoldings(term), *list_axioms.unfoldings(term)]
            if term.op in ("call", "returns"):
                # That the body is defined is seldom needed, and brings many quantifiers.
                for i, fact in enumerate(self._translator.unfold(term)[: max(round_.reach, 1)]):
                    facts += [fact] if self._first_time((i, term)) else []
            for fact in facts:
                self._add(fact, depth + 1)
                yield

    def _instantiate(self, reach: int) -> Iterator[None]:
        done = 0
        # An instance can hold further quantifiers; they join the same pass.
        while done < len(self.universals):
            waiting, done = list(self.universals)[done:], len(self.universals)
            for quantifier in sorted(waiting, key=lambda q: (q.height, self._depth[q])):
                yield from self._instances(quantifier, reach)

    def _instances(self, quantifier: Term, reach: int) -> Iterator[None]:
        for nearer in range(reach + 1):
            for value in self._candidates.values_for(quantifier, nearer):
                if self._first_time((quantifier, value)):
                    atoms = value.args if value.op == "lin" else (value,)
                    depth = max(self._depth.get(part, 0) for part in (quantifier, *atoms))
                    self._tie(quantifier, True, binders.instance(quantifier, value), depth)
                    yield

    def _relate(self, round_: Round) -> Iterator[None]:
        kinds: dict[tuple[object, ...], list[Term]] = {}
        for term in self._depth:
            of_lists = term.op in ("sum", "sorted") or (term.op == "call" and _takes_lists(term))
            by_variable = term.op == "floordiv" and term.args[1].op != "num"
            if by_variable or term.op in ("pow", "rational") or (of_lists and round_.pairs):
                kinds.setdefault((term.op, term.data, term.sort), []).append(term)
        rationals = kinds.pop(("rational", None, BOOL), None)
        for term, depth in list(self._depth.items()):
            if term.op == "sum" and round_.pairs and self._first_time(("sign", term)):
                for fact in list_axioms.comparisons(term, None):
                    self._add(fact, depth)
                    yield
            if rationals and term.op == "eq0" and term.args[0].sort == REAL and not depth:
                self._add(t.implies(term, arithmetic.apply("rational", term.args[0])), _DEEP)
        sums = [terms for (op, *_), terms in kinds.items() if op == "sum" and round_.reach > 1]
        for whole, piece in (p for terms in sums for p in permutations(terms[:_RELATED], 2)):
            yield from self._relate_piece(whole, piece)
        yield from self._residues() if round_.pairs else ()
        pairs = [pair for terms in kinds.values() for pair in combinations(terms[:_RELATED], 2)]
        for first, second in sorted(pairs, key=lambda p: self._depth[p[0]] + self._depth[p[1]]):
            if self._first_time(("pair", first, second)):
                self._relate_pair(first, second, max(self._depth[first], self._depth[second]))
                yield

    def _relate_piece(self, whole: Term, piece: Term) -> Iterator[None]:
        """Compare a sum over a slice with the same slice of a sum over the whole list."""
        differs = whole.args[0] is not piece.args[0] and whole.args[1:] != piece.args[1:]
        if differs and whole.args[2].op == "len" and self._first_time(("piece", whole, piece)):
            part = t.node("sum", (whole.args[0], *piece.args[1:]), whole.sort)
            if self._first_time(("pair", piece, part)):
                self._relate_pair(piece, part, max(self._depth[whole], self._depth[piece]))
                yield

    def _residues(self) -> Iterator[None]:
        divisors = (term.args[1] for term in self._depth if term.op in ("mod", "floordiv"))
        moduli = {d.data: None for d in divisors if d.op == "num" and 2 <= d.data <= _MODULUS}
        products = [term for term in self._depth if term.op in ("mul", "pow") and term.sort == INT]
        for term, m in product(products[:_RELATED], moduli):
            if self._first_time(("residues", term, m)):
                for fact in arithmetic.residues(term, m):
                    self._add(fact, self._depth[term])
                yield

    def _relate_pair(self, first: Term, second: Term, depth: int) -> None:
        if first.op in ("call", "sorted"):
            for a, b in zip(first.args, second.args, strict=True):
                if isinstance(a.sort, ListType):
                    self._scan(t.eq(a, b), False, depth)
            return
        relate = list_axioms.comparisons if first.op == "sum" else arithmetic.relations
        for fact in relate(first, second):
            self._add(fact, depth)
        if first.op == "sum" and any(_equates(term, first, second) for term in self._depth):
            self._add(list_axioms.one_difference(first, second), depth)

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


def _equates(term: Term, first: Term, second: Term) -> bool:
    return term.op == "eq0" and first in term.args[0].args and second in term.args[0].args


def _takes_lists(call: Term) -> bool:
    return any(isinstance(arg.sort, ListType) for arg in call.args)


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
