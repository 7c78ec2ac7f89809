"""The lines of a tactic proof, and proving one fact in it with the hints that it needs."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count

from verify.engines.lean.proofs.tables import Evaluation
from verify.engines.lean.statements.declarations import Declarations
from verify.engines.lean.statements.definedness import is_solved, recurses
from verify.engines.lean.statements.syntax import (
    Scope,
    Unsupported,
    all_of,
    text,
)
from verify.frozen import frozen
from verify.language import build, walk
from verify.language.tree import (
    Bind,
    Call,
    Clause,
    Comprehension,
    Expr,
    Filter,
    Game,
    IfElse,
    Let,
    Prim,
    Quantifier,
)
from verify.language.types import BOOL

_MOST_LINES = 3000


@frozen
class Context:
    """Where a step stands."""

    scope: Scope
    known: Mapping[str, str]  # each fact, and the name of its hypothesis
    closed: tuple[Clause, ...] = ()  # what binds the variables that take finitely many known values
    depth: int = 1

    def is_closed(self, node: Expr) -> bool:
        patterns = tuple(c.pattern for c in self.closed if not isinstance(c, Filter))
        return set(walk.free_variables(node)) <= set(walk.variables_of(patterns))

    def narrowed(self, clause: Clause) -> "Context":
        """Keep the clause for evaluation if it depends only on what is already known."""
        subject = build.subject(clause)
        if build.is_unbounded(subject) or not self.is_closed(subject):
            return self
        return replace(self, closed=(*self.closed, clause))


class Script:
    def __init__(self, name: str, written: Declarations) -> None:
        self._name, self._written, self._values = name, written, written.values
        self.lines: list[str] = []
        self.evaluated: list[str] = []  # declarations that go before the proof
        self._serial = count(1)

    def prove(self, fact: Expr, at: Context) -> Context:
        if isinstance(fact, Let):
            inner = self.bind(Bind(fact.pattern, fact.value), self.ready(fact.value, at))
            return replace(at, known=self.prove(fact.body, inner).known)
        for conjunct in build.conjuncts(fact):
            at = self.ready(conjunct, at)
            hints = self._by_evaluation(conjunct, at) or self.hints(conjunct, at)
            at = self.have(self._values.truth(conjunct, at.scope), at, hints)
        return at

    def have(self, fact: str, at: Context, hints: Sequence[str] = ()) -> Context:
        if fact in at.known:
            return at
        name = self.fresh()
        self.say(at, f"have {name} : {fact} := by {''.join(f'have := {h}; ' for h in hints)}auto")
        return replace(at, known={**at.known, fact: name})

    def ready(self, node: Expr, at: Context) -> Context:
        """That the positions which it names are valid, and the moves legal."""
        for call, scope, certain in self._game_calls(node, at.scope):
            function, game = call.function, call.function.game
            if not (certain and game) or function.name == "valid":
                continue
            names, args = (
                self._written.names,
                [text(self._values.value(a, scope)) for a in call.args],
            )
            valid = self._valid(game, args[0])
            at = self.have(valid, at)
            if function.name == "play":
                legal = f"({args[1]} ∈ ({names.of(game.moves)} {args[0]}))"
                at = self.have(legal, at)
                keeps = (
                    f"{names.of(game)}.keeps {' '.join(args)} {at.known[valid]} {at.known[legal]}"
                )
                after = self._valid(game, text(self._values.value(call, scope)))
                if after not in at.known:
                    at = replace(at, known={**at.known, after: self.fresh()})
                    self.say(
                        at, f"have {at.known[after]} : {after} := by first | exact {keeps} | auto"
                    )
        return at

    def _valid(self, game: Game | None, position: str) -> str:
        return f"(({self._written.names.of(game.valid)} {position}) = true)" if game else "True"

    def hints(self, node: Expr, at: Context) -> list[str]:
        """What the notions that it names come to."""
        found = []
        for call, inner, _ in self._game_calls(node, at.scope):
            function, position = call.function, text(self._values.value(call.args[0], inner))
            notions = [function] if is_solved(function) else walk.functions(function.body)
            for notion in filter(is_solved, notions if function.name != "winning_moves" else ()):
                valid = at.known.get(self._valid(notion.game, position), "")
                found.append(f"{self._written.names.of(notion)}_spec {position} {valid}".strip())
        return list(dict.fromkeys(found))

    def _game_calls(
        self, node: Expr, scope: Scope, certain: bool = True
    ) -> Iterator[tuple[Call, Scope, bool]]:
        """Those under no quantifier, and whether each is sure to be evaluated."""
        if isinstance(node, Let):
            yield from self._game_calls(node.value, scope, certain)
            yield from self._game_calls(node.body, self._values.let(node, scope), certain)
        elif isinstance(node, Quantifier | Comprehension):
            yield from self._game_calls(build.subject(node.clauses[0]), scope, certain)
        else:
            lazy = isinstance(node, IfElse) or (isinstance(node, Prim) and node.op in ("and", "or"))
            for place, child in enumerate(walk.children(node)):
                yield from self._game_calls(child, scope, certain and not (lazy and place))
            if isinstance(node, Call) and node.function.game:
                yield node, scope, certain

    def _by_evaluation(self, fact: Expr, at: Context) -> list[str]:
        """A step on finitely many known values, as a theorem of its own."""
        loops = any(isinstance(n, Quantifier | Comprehension) for n in walk.nodes(fact))
        if not at.is_closed(fact) or not (loops or walk.callees(fact)):
            return []
        whole, evaluation = Quantifier(BOOL, True, _needed(at.closed, fact), fact), Evaluation()
        inside = walk.nodes(whole, *(f.body for f in walk.functions(whole)))
        with suppress(Unsupported):
            if not any(map(build.is_unbounded, inside)) and evaluation.holds(whole):
                name = f"{self._name}.value_{next(self._serial)}"
                tables, tactic = evaluation.proof(name, whole, self._written)
                statement = self._values.truth(whole, Scope())
                defined = self._written.sufficient.of(whole, Scope()) if recurses(whole) else []
                theorem = f"theorem {name} : {all_of([statement, *defined])} := by\n  {tactic}"
                self.evaluated += [*tables, theorem]
                return [name]
        return []

    def bind(self, binding: Bind, at: Context) -> Context:
        return replace(at, scope=self._values.let(binding, at.scope)).narrowed(binding)

    def fresh(self) -> str:
        return f"h_{next(self._serial)}"

    def say(self, at: Context, line: str) -> None:
        if len(self.lines) >= _MOST_LINES:
            raise Unsupported("its proof has too many branches")
        self.lines.append("  " * at.depth + line)


def _needed(clauses: Sequence[Clause], fact: Expr) -> tuple[Clause, ...]:
    wanted, kept = set(walk.free_variables(fact)), list[Clause]()
    for clause in reversed(clauses):
        used = set(walk.free_variables(build.subject(clause)))
        if wanted & (
            used if isinstance(clause, Filter) else set(walk.variables_of(clause.pattern))
        ):
            wanted, kept = wanted | used, [clause, *kept]
    return tuple(kept)
