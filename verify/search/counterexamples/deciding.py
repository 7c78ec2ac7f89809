"""An interpreter that asks the kernel about `any` and `all` over `integers` and `reals`.

It serves only to refute, and to count cases. No theorem rests on what it says.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from verify.engines.evaluate.cases import Case
from verify.engines.evaluate.interpreter import Env, Interpreter
from verify.engines.evaluate.unbounded import always_defined, is_witnessed, sample
from verify.engines.portfolio import Portfolio
from verify.engines.smt.attempts import Effort
from verify.kernel import evaluation, proofs
from verify.kernel.termination import Totals
from verify.kernel.theorems import conclude
from verify.language import build, walk
from verify.language.claims import Assert, Cases, Claim, Step, Use
from verify.language.obligations import Answer
from verify.language.tree import TRUE, Expr, For, Prim, Quantifier, Var
from verify.language.types import BOOL, INT, ListType
from verify.language.values import OutOfBudget, Undecided, Value
from verify.search.counterexamples.lifting import opened
from verify.search.literals import expression_of

_EFFORT = Effort(rounds=3, work=100_000)
_FOR_INDUCTION = Effort(rounds=4, work=600_000)
_MISSES = 3  # at one quantifier, after which the solver is not asked about it again
_REACHES = (2, 8)  # how many earlier values an induction looks back on
_INDUCTION_QUESTIONS = 10  # what one counts as

Question = tuple[Quantifier, tuple[tuple[Var, Value], ...]]


class DecidingInterpreter(Interpreter):
    """It raises `OutOfBudget` once it has no `questions` left."""

    def __init__(self, totals: Totals, engines: Portfolio) -> None:
        super().__init__()
        self._totals, self._engines, self.questions = totals, engines, 0
        self._known: dict[Question, bool | None] = {}
        self._by_theorem: set[Question] = set()
        self.relied_on: dict[Question, bool] = {}  # theorems, since the caller last cleared it
        self._misses: Counter[Quantifier] = Counter()
        self._inductions: set[Question] = set()
        self._sampling = False

    def unbounded(self, node: Quantifier, env: Env, tried: Iterable[bool | None]) -> bool:
        if self._sampling:  # the solver is asked about the outermost quantifier, once
            return super().unbounded(node, env, tried)
        question = node, tuple(env.items())
        if question not in self._known:
            self._known[question] = self._decide(question, self._is_decided_by(node, tried))
        if (value := self._known[question]) is None:
            raise Undecided("an unbounded domain cannot be enumerated")
        if question in self._by_theorem:
            self.relied_on[question] = value
        return value

    def nothing_decides(self, node: Quantifier, env: Env) -> bool:
        """A refutation hangs on this, so it is worth an induction."""
        question = node, tuple((var, env[var]) for var in walk.free_variables(node))
        claim = _no_value_decides(question)
        if question in self._inductions or [var.type for var in claim.params] != [INT]:
            return False
        self._inductions.add(question)
        nearby = sample(INT, 1)
        if any(self.failing_part(claim.show, {claim.params[0]: n}) for n in nearby):
            return False
        for reach in _REACHES:
            self.questions -= _INDUCTION_QUESTIONS
            if self._is_theorem(_by_induction(claim, reach), _FOR_INDUCTION):
                self._by_theorem.add(question)
                self._known[question] = self.relied_on[question] = node.universal
                return True
        return False

    def _is_decided_by(self, node: Quantifier, values: Iterable[bool | None]) -> bool:
        self._sampling = True
        try:
            return is_witnessed(node, values)
        finally:
            self._sampling = False

    def _decide(self, question: Question, witnessed: bool) -> bool | None:
        node, deciding = question[0], not question[0].universal
        if witnessed and always_defined(node):
            return deciding
        if self._misses[node] >= _MISSES:
            return None
        if not witnessed:
            claim, models = _no_value_decides(question), list[Case]()
            if self._is_theorem(claim, _EFFORT, models):
                self._by_theorem.add(question)
                return not deciding
            witnessed = any(self._is_witness(question, model) for model in models)
        if witnessed and always_defined(node):
            return deciding
        # A witness leaves only to show that no other value makes it undefined.
        rest = build.defined(node) if witnessed else node if deciding else build.test("not", node)
        if self._is_theorem(_claim(question, (), rest), _EFFORT):
            self._by_theorem.update([] if witnessed else [question])
            return deciding
        self._misses[node] += 1
        return None

    def _is_witness(self, question: Question, model: Case) -> bool:
        variables, rest = opened(question[0])
        env = dict(question[1]) | dict(zip(variables, model, strict=True))
        try:
            return self._is_decided_by(rest, (self.evaluate(rest, env) for _ in [model]))
        except Undecided:
            return False

    def _is_theorem(self, claim: Claim, effort: Effort, models: list[Case] | None = None) -> bool:
        self.questions -= 1
        if self.questions < 0:
            raise OutOfBudget("the limit on questions to the solver was reached")

        def observe(answer: Answer) -> None:
            stuck.extend([] if answer.valid else [answer])

        stuck: list[Answer] = []
        derivation = proofs.derive(
            claim, {}, self._totals, self._engines, lambda: None if stuck else effort, observe
        )
        if models is not None:
            models += [model for answer in stuck for model in answer.candidates]
        example = evaluation.example(claim, (0,) * len(claim.params), Interpreter())
        certificate = derivation.certificate
        return bool(certificate and example and conclude(claim, certificate, example, ()))


def _claim(question: Question, params: Sequence[Var], fact: Expr) -> Claim:
    node, env = question
    values = [expression_of(value, var.type) for var, value in env]
    show = build.at([var for var, _ in env], values, fact) if env else fact
    return Claim("::quantifier", "quantifier", "", node.span, "", tuple(params), TRUE, show)


def _no_value_decides(question: Question) -> Claim:
    variables, rest = opened(question[0])
    return _claim(question, variables, rest if rest.universal else build.test("not", rest))


def _by_induction(claim: Claim, reach: int) -> Claim:
    """Outwards from 0, once the values around it have been evaluated."""
    (n,), span, near = claim.params, claim.span, Var(INT, "near")

    def towards_zero(sign: int) -> tuple[Step, ...]:
        earlier = (Prim(INT, "sub", (n, build.integer(sign * k))) for k in range(1, reach + 1))
        return tuple(Use(claim.id, (value,), span=span) for value in earlier)

    around = Prim(ListType(INT), "range", tuple(map(build.integer, (1 - reach, reach, 1))))
    base = Quantifier(BOOL, True, (For(near, around),), build.at([n], [near], claim.show))
    below = build.test("le", n, build.integer(-reach))
    inner = Cases(below, towards_zero(-1), (Assert((base,), span=span),), span=span)
    step = Cases(build.test("ge", n, build.integer(reach)), towards_zero(1), (inner,), span=span)
    return replace(claim, measure=Prim(INT, "abs", (n,)), proof=(step,))
