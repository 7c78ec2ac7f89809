"""A statement that a proof is sought for, and the one contract of a tactic.

A tactic takes a `Goal` and yields `Draft`s, the likeliest first. It raises `NoProof` where it does
not fit. It may state lemmas with `Goal.lemma` and have them proved. Each draft is replayed on small
cases, and then put to the kernel; a step that stays open is offered the library's lemmas. So a
tactic need not be right, and it spends nothing but the budget of the `Search`.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice, product, takewhile
from typing import TypeAlias, TypeVar

from verify.engines.evaluate.cases import Case, fixed_values, size
from verify.engines.evaluate.interpreter import Env
from verify.engines.evaluate.replay import Replayer
from verify.kernel.proofs import Derivation
from verify.language.claims import Claim, Name, Step
from verify.language.tree import TRUE, Expr, Var
from verify.language.types import BOOL, INT, ListType, TupleType, Type
from verify.language.values import OutOfBudget, Undecided, Value
from verify.search import terms
from verify.search.context import Search
from verify.search.drafts import Draft, NoProof
from verify.search.printing import block, printed, tidy
from verify.search.steps import Steps, inserted, use
from verify.search.synthesis.samples import spread

Item = TypeVar("Item")
Tactic: TypeAlias = Callable[["Goal"], Iterator[Draft]]

CASES = 150
_GRID = 600  # candidates, before `given` is applied
_REPLAYED = 24
_STEPS = 150_000  # of the interpreter, for one pass over the cases
_REPAIRED = 2  # drafts
_DEEPEST = 4  # lemmas within lemmas


class Goal:
    def __init__(
        self, claim: Claim, search: Search, seen: Iterable[Case], pour: Tactic, depth: int = 0
    ) -> None:
        """`seen` has values for all parameters. `pour` is the whole waterfall, for lemmas."""
        self.claim, self.search, self.params = claim, search, claim.params
        self._seen, self._pour, self.depth = list(seen), pour, depth
        self.source = self.strategy = ""  # of its proof, once there is one
        self._drafted: set[str] = set()
        self._stuck: list[tuple[Claim, Derivation, str]] = []

    @cached_property
    def show(self) -> Expr:
        """Without names and abbreviations, so that these make no difference to a tactic."""
        return _plain(self.claim.show)

    @cached_property
    def given(self) -> Expr:
        return _plain(self.claim.given)

    @cached_property
    def cases(self) -> list[Case]:
        """Values of all the parameters that satisfy `given`, smallest first."""
        fixed = fixed_values(self.claim, self.search.interpreter)
        most = int(_GRID ** (1 / max(sum(_width(p.type) for p in self.claim.free), 1)))
        columns = [[fixed[p]] if p in fixed else _values(p.type, most) for p in self.params]
        for i, param in enumerate(self.params):
            if param.type == INT and param not in fixed:
                least = max(min((case[i] for case in self._seen), default=0), 0)
                columns[i] = [least + value for value in columns[i]]
        pool = sorted({*self._seen, *islice(product(*columns), 4 * _GRID)}, key=size)
        return list(islice((case for case, ok in self.survey(pool, self.allows) if ok), CASES))

    @cached_property
    def some_cases(self) -> list[Env]:
        return [self.env(case) for case in spread(self.cases, 2 * _REPLAYED)]

    def survey(
        self, items: Iterable[Item], look: Callable[[Item], Value], steps: int = _STEPS
    ) -> Iterator[tuple[Item, Value]]:
        """Look at one item after another, until the steps are used up."""
        meter = self.search.interpreter.meter
        for item in items:
            before = meter.used
            try:
                with meter.at_most(steps):
                    found = look(item)
            except OutOfBudget:
                return
            steps -= meter.used - before
            yield item, found

    def column(self, expr: Expr) -> dict[Case, Value]:
        return dict(self.survey(self.cases, lambda case: self.value(expr, case)))

    def env(self, case: Case) -> dict[Var, Value]:
        return dict(zip(self.params, case, strict=True))

    def value(self, expr: Expr, case: Case) -> Value:
        return self.search.interpreter.evaluate(expr, self.env(case))

    def allows(self, case: Case) -> bool:
        with suppress(Undecided):
            return not self.search.interpreter.failing_part(self.claim.given, self.env(case))
        return False

    def at(self, expr: Expr, args: Sequence[Expr]) -> Expr:
        """`expr` with `args` for the parameters."""
        return terms.at(self.params, args, expr)

    def use(self, args: Sequence[Expr]) -> Step:
        """As a lemma; in its own proof, as the hypothesis of an induction."""
        return use(self.claim, args)

    def parsed(self, text: str, meanings: Mapping[str, Expr]) -> Expr:
        """A guessed formula, in which each of some names stands for an expression."""
        scope = [Var(meaning.type, name) for name, meaning in meanings.items()]
        (step,) = self.search.read(self.claim, f"_ = {text}", scope).proof
        if not isinstance(step, Name):
            raise NoProof
        return terms.at(scope, list(meanings.values()), step.value)

    def lemma(
        self,
        name: str,
        title: str,
        params: Sequence[Var],
        given: Expr,
        show: Expr | str,
        cases: Iterable[Case] = (),
    ) -> "Goal":
        """A made-up claim, not yet proved. It has parameters of its own, in this order.

        Source text for `show` has a `{}` for each of them.
        """
        search, names = self.search, self.search.names
        if self.depth >= _DEEPEST:
            raise NoProof
        signature, texts = search.signature(params)
        shown = (
            show.format(*texts.values()) if isinstance(show, str) else printed(show, texts, names)
        )
        stated = [("given", printed(given, texts, names))] * (given is not TRUE) + [("show", shown)]
        body = [f"{names.builtin(word)}({part})" for word, part in stated]
        head = f"def {names.top_level(f'{self.claim.name}_{name}')}({signature})"
        text = tidy("\n".join([f"@{names.builtin('claim')}", *block(head, [repr(title), *body])]))
        claim = search.loader.propose(self.claim, f"{search.preamble(text)}\n{text}", "").lemmas[-1]
        search.lemmas[claim.id], search.texts[claim.name] = claim, text
        return Goal(claim, search, cases, self._pour, self.depth + 1)

    def proved(self, *tactics: Tactic) -> "Goal":
        """Itself, once one of the tactics has proved it; with none named, the whole waterfall."""
        left = self.search.judge.left
        for draft in self.drafts(*tactics or [self._pour], Goal.repaired):
            with self.search.trying():
                if self._check(draft):
                    self.search.judge.refund(left)
                    return self
        raise NoProof

    def proved_by(self, steps: Steps) -> "Goal":
        return self.proved(lambda _: iter([Draft(steps, "")]))

    def postponed(self, steps: Steps) -> "Goal":
        """Itself, with a long proof that the kernel sees only if the whole proof needs it.

        It may speak of made-up definitions, which are new objects each time that they are read.
        """
        self._append(self.search.source(self.params, steps, None))
        self.search.postponed.add(self.claim.id)
        return self

    def _append(self, proof: str) -> None:
        self.search.texts[self.claim.name] += "\n".join(["", *block("", proof.split("\n"))[1:]])

    def drafts(self, *tactics: Tactic) -> Iterator[Draft]:
        going = self.search.judge.may_go_on
        for tactic in takewhile(lambda _: going(), tactics):
            with self.search.trying():
                yield from takewhile(lambda _: going(), tactic(self))

    def repaired(self) -> Iterator[Draft]:
        """The drafts that had an open step, with lemmas. It comes last, as it costs the most."""
        stuck, self._stuck = self._stuck[:_REPAIRED], []
        for claim, derivation, strategy in stuck:
            if added := self._closing(claim, derivation):
                yield Draft(inserted(claim.proof, added, {}), strategy, claim.measure)

    def _closing(self, claim: Claim, derivation: Derivation) -> dict[Step | None, Steps] | None:
        """The calls of lemmas that close the open steps of a proof, by the step that needs them."""
        search, added = self.search, dict[Step | None, Steps]()
        for demand in (demand for demand, answer in derivation.answers if not answer.valid):
            # The kernel did not try those after the first.
            if not (added and search.judge.follows(demand, 4)):
                goal = search.open_goal(claim, demand, self.some_cases)
                if not (found := goal.closing(search.lemmas_on)):
                    return None
                added.setdefault(demand.step, []).extend(goal.steps(found))
        return added

    def _check(self, draft: Draft, is_retry: bool = False) -> bool:
        search = self.search
        source = search.source(self.params, draft.steps, draft.measure)
        if source in self._drafted:
            return False
        self._drafted.add(source)
        claim = search.read(self.claim, source)
        if self._is_flawed(claim):
            return False
        derivation = search.judge.derive(claim, search.called_by(claim), draft.is_long)
        if derivation.certificate:
            self.source, self.strategy = source, draft.strategy
            if self.depth and source:
                self._append(source)
        else:
            self._stuck += [] if is_retry else [(claim, derivation, draft.strategy)]
            # The few lemmas that the search has proved by the way are cheap to try at once.
            demand = next((x for x, answer in derivation.answers if not answer.valid), None)
            if demand and search.known and not is_retry:
                found = search.open_goal(claim, demand, self.some_cases).likeliest(search.known)
                added = {demand.step: [step for instance in found for step in instance.steps()]}
                again = Draft(inserted(claim.proof, added, {}), draft.strategy, claim.measure)
                return bool(found) and self._check(again, is_retry=True)
        return bool(derivation.certificate)

    def _is_flawed(self, claim: Claim) -> bool:
        replayer = Replayer(claim, self.search.called_by(claim), self.search.interpreter)
        cases = spread(self.cases, _REPLAYED) if claim.proof else []
        traces = self.survey(cases, lambda case: replayer.replay(self.env(case)))
        return any(false.certain for _, trace in traces for false in trace.false_steps)

    def seems_true(self) -> bool:
        def holds(case: Case) -> bool:
            with suppress(Undecided):
                return not self.search.interpreter.failing_part(self.claim.show, self.env(case))
            return True

        return all(ok for _, ok in self.survey(self.cases, holds))

    def rows(self, values: Mapping[Case, Item]) -> list[tuple[Env, Item]]:
        return [(self.env(case), value) for case, value in values.items()]


def _plain(expr: Expr) -> Expr:
    with suppress(NoProof):
        return terms.opened(expr)
    return terms.substitute(expr, {})


def _width(type_: Type) -> int:
    if isinstance(type_, TupleType):
        return sum(map(_width, type_.items))
    return int(type_ != BOOL)


def _values(type_: Type, most: int) -> list[Value]:
    if isinstance(type_, TupleType):
        return list(islice(product(*(_values(item, most) for item in type_.items)), 4 * _GRID))
    if isinstance(type_, ListType):
        items = _values(type_.element, 4)[:4]
        return [row for length in range(5) for row in product(items, repeat=length)][:most]
    return [False, True] if type_ == BOOL else list(range(most))
