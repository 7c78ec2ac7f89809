"""What a claim and the lemmas made up for it share: one kernel, one budget and one set of names."""

from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import Protocol

from verify.engines.evaluate.interpreter import Env, Interpreter
from verify.kernel.proofs import Derivation
from verify.kernel.steps import Demand
from verify.language import walk
from verify.language.claims import Claim, Step, Use
from verify.language.loader import Loader
from verify.language.source import SourceError
from verify.language.tree import Expr, Function, Game, Var
from verify.language.types import INT, erased
from verify.language.values import BrokenGame, OutOfBudget, Undecided, Undefined
from verify.search.drafts import NoProof, identifiers
from verify.search.lemmas.closing import OpenGoal
from verify.search.lemmas.heads import Lemma
from verify.search.lemmas.index import Index
from verify.search.names import Names
from verify.search.printing import block, lines, printed, tidy
from verify.search.steps import scope_at, written

# What ends a tactic, and nothing else.
MISFITS = (NoProof, SourceError, Undefined, Undecided, OutOfBudget, BrokenGame, RecursionError)


class Judge(Protocol):
    """The kernel and its engines. Every question is charged to the search's budget."""

    @property
    def left(self) -> float: ...

    def may_go_on(self) -> bool: ...

    def refund(self, left: float) -> None:
        """Most of what was spent since this much was left, for it has proved a lemma."""

    def charge(self, terms: int) -> None:
        """For comparing so many terms."""

    def derive(
        self, claim: Claim, lemmas: Mapping[str, Claim], is_long: bool = False
    ) -> Derivation:
        """It stops at the first step that is open. A long proof is not charged."""

    def follows(self, demand: Demand, rounds: int) -> bool:
        """Whether the solver closes one step in so many rounds of gathering facts."""

    def is_hard_to_end(self, game: Game) -> bool:
        """Whether the solver needed help to see that its moves lower its measure."""

    def domain(self, function: Function) -> Expr | None:
        """Where a recursive definition is proved to return."""


@dataclass
class Search:
    claim: Claim
    loader: Loader
    names: Names
    judge: Judge
    notes: list[str]  # for the report
    interpreter: Interpreter = field(default_factory=Interpreter)
    lemmas: dict[str, Claim] = field(default_factory=dict)  # that were made up, by id
    # Of all that was made up, by name. That of a lemma has its proof once there is one.
    texts: dict[str, str] = field(default_factory=dict)
    known: list[Lemma] = field(default_factory=list)  # those that any later goal may use
    postponed: set[str] = field(default_factory=set)  # ids; see `Goal.postponed`
    tried: set[object] = field(default_factory=set)  # for what must be attempted only once
    _special: dict[tuple[Lemma, Game], Lemma | None] = field(default_factory=dict)

    @contextmanager
    def trying(self) -> Iterator[None]:
        try:
            yield
        except MISFITS:
            pass
        except Exception as error:  # no verdict rests on a tactic, so the others may go on
            self.notes.append(f"The search for a proof left out a tactic that failed: {error!r}.")

    def called_by(self, claim: Claim) -> dict[str, Claim]:
        found = {
            id_: self.lemmas.get(id_) or self.loader.claim(id_) for id_ in walk.lemmas_of(claim)
        }
        return {id_: lemma for id_, lemma in found.items() if isinstance(lemma, Claim)}

    def words(self, expr: Expr) -> str:
        texts: dict[Expr, str] = {var: var.name for var in walk.free_variables(expr)}
        return tidy(printed(expr, texts, self.names))

    def source(self, scope: Sequence[Var], steps: Sequence[Step], measure: Expr | None) -> str:
        texts: dict[Expr, str] = {var: var.name for var in scope}
        head = [f"{self.names.builtin('decreases')}({self.words(measure)})"] if measure else []
        return tidy("\n".join([*head, *lines(steps, texts, self.names)]))

    def call(self, lemma: str, *args: Expr | Game | str) -> Step:
        """Of `module.name` in the library. A string is the source of an argument."""
        texts = ("{}" if isinstance(x, Expr) else self._named(x) for x in args)
        text = f"{self.names.in_library(lemma)}({', '.join(texts)})"
        return written(text, *(x for x in args if isinstance(x, Expr)))

    def define(self, word: str, params: Sequence[Var], body: Expr) -> str:
        """The name of a made-up definition, for lemmas that take a function."""
        name, (signature, texts) = self.made_up(word), self.signature(params)
        head = f"def {name}({signature}) -> {erased(body.type)}"
        self.texts[name] = tidy(
            "\n".join(block(head, [f"return {printed(body, texts, self.names)}"]))
        )
        return name

    def made_up(self, word: str) -> str:
        return self.names.top_level(f"{self.claim.name}_{word}")

    def signature(self, params: Sequence[Var]) -> tuple[str, dict[Expr, str]]:
        texts: dict[Expr, str] = {}
        for param in params:
            texts[param] = self.names.parameter(param.name, set(texts.values()))
        return ", ".join(f"{texts[param]}: {erased(param.type)}" for param in params), texts

    def _named(self, thing: Game | str) -> str:
        return thing if isinstance(thing, str) else self.names.of(thing)

    def preamble(self, source: str) -> str:
        """The imports and the made-up lemmas that some text needs, directly or not."""
        texts = [source]
        for text in texts:
            used = identifiers(text)
            called = (its for name, its in self.texts.items() if name in used)
            texts += [its for its in called if its not in texts]
        imports = "\n".join(self.names.imports_for("\n".join(texts)))
        return "\n\n\n".join(filter(None, [imports, *texts[1:]]))

    def read(self, claim: Claim, source: str, scope: Sequence[Var] | None = None) -> Claim:
        """The claim with this proof, as the type checker reads it. Nothing else is derived."""
        wider = claim if scope is None else replace(claim, params=tuple(scope))
        proposal = self.loader.propose(wider, self.preamble(source), source)
        self.lemmas.update({x.id: x for x in proposal.lemmas if x.id in self.postponed})
        return proposal.claim

    def open_goal(self, claim: Claim, demand: Demand, cases: Sequence[Env]) -> OpenGoal:
        scope, is_inductive = scope_at(claim, demand.step), claim.measure is not None
        return OpenGoal(
            demand,
            scope,
            cases,
            self.judge.follows,
            self.judge.charge,
            self.interpreter,
            is_inductive,
        )

    def lemmas_on(self, heads: Collection[Hashable], routine_only: bool = False) -> list[Lemma]:
        found = self.library.lemmas_on(heads, routine_only) if self.judge.may_go_on() else []
        games = {head.game: None for head in heads if isinstance(head, Function) and head.game}
        general = [lemma for lemma in found if lemma.is_on_any_game]
        special = (self._specialised(lemma, game) for game in games for lemma in general)
        return [*self.known, *(x for x in found if x not in general), *filter(None, special)]

    def _specialised(self, lemma: Lemma, game: Game) -> Lemma | None:
        """Only the language can say what such a lemma says of one game, so it reads a call."""
        if (lemma, game) not in self._special:
            self._special[lemma, game] = None
            position, move = lemma.signature[0].removeprefix("Game[").rstrip("]").split(", ")
            types = {position: game.position, move: game.move, "int": INT}
            with suppress(KeyError, SourceError):
                scope = [Var(types[name], f"v{i}") for i, name in enumerate(lemma.signature[1:-1])]
                args = ", ".join([self.names.of(game), *(var.name for var in scope)])
                source = f"{self.names.of_claim(lemma.claim.id)}({args})"
                (step,) = self.read(self.claim, source, scope).proof
                if isinstance(step, Use) and (said := step.instance):
                    claim = replace(
                        lemma.claim, params=said.params, given=said.given, show=said.show
                    )
                    self._special[lemma, game] = Lemma(claim, instance=said)
        return self._special[lemma, game]

    @property
    def library(self) -> Index:
        return Index.of(self.loader)
