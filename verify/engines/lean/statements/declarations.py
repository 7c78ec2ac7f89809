"""Definitions, games and claims as Lean declarations."""

from collections.abc import Mapping, Sequence

from verify.engines.lean.statements.definedness import Necessary, Sufficient, known_body, recurses
from verify.engines.lean.statements.names import Names
from verify.engines.lean.statements.recursion import Recursion
from verify.engines.lean.statements.syntax import (
    Scope,
    Unsupported,
    all_of,
    implies,
    text,
    type_of,
)
from verify.engines.lean.statements.values import Values
from verify.frozen import frozen
from verify.language import build
from verify.language.claims import Claim
from verify.language.tree import Bind, Expr, For, Function, Game, Prim, Var
from verify.language.types import BOOL

# Where an instance is not found in time, `Classical` still gives a statement its meaning.
HEADER = """\
set_option autoImplicit false
set_option linter.all false
set_option linter.unusedVariables false
set_option maxRecDepth 100000
set_option maxHeartbeats 4000000
set_option synthInstance.maxSize 4000
set_option synthInstance.maxHeartbeats 200000
open Classical
"""


@frozen
class Statement:
    premises: list[str]
    conclusions: list[str]

    def __str__(self) -> str:
        return " → ".join([*self.premises, all_of(self.conclusions)])


class _Values(Values):
    def truth(self, node: Expr, scope: Scope) -> str:
        """`holds` is "defined and true", so it needs conditions that are exact."""
        if not (isinstance(node, Prim) and node.op == "holds"):
            return super().truth(node, scope)
        sufficient, fact = Sufficient(self), node.args[0]
        conditions = sufficient.of(fact, scope)
        if recurses(fact) or conditions != Necessary(sufficient).of(fact, scope):
            raise Unsupported("its `given` depends on where a recursion or a loop is undefined")
        return all_of([*conditions, self.truth(fact, scope)])


class Declarations:
    def __init__(self) -> None:
        self.names = Names()
        self.values: Values = _Values(self.names)
        self.sufficient = Sufficient(self.values)
        self._necessary = Necessary(self.sufficient)

    def claim(self, claim: Claim) -> str:
        _, binders, scope = Scope().declare_all(claim.free)
        statement = self.statement(claim, scope)
        lines = [f"∀{binders},"] * bool(binders) + [f"{fact} →" for fact in statement.premises]
        lines.append(" ∧\n  ".join(statement.conclusions))
        return "\n  ".join([f"def {self.names.of(claim)} : Prop :=", *lines])

    def statement(self, claim: Claim, scope: Scope) -> Statement:
        """Wherever `given` is defined and true, so is `show`. `scope` has the free parameters."""
        conclusions = []
        for param, value in zip(claim.tied, claim.fixed, strict=True):
            conclusions += self.sufficient.of(value, scope)
            scope = self.values.let(Bind(param, value), scope)
        premises = []
        for fact in build.conjuncts(claim.given):
            if not _only_ties(fact, claim):
                premises += self._assumed(fact, scope)
        for fact in build.conjuncts(claim.show):
            conclusions += [*self.sufficient.of(fact, scope), self.values.truth(fact, scope)]
        premises = list(dict.fromkeys(premises))
        return Statement(premises, list(dict.fromkeys(conclusions)) or ["True"])

    def _assumed(self, fact: Expr, scope: Scope) -> list[str]:
        """What follows from its being defined and true in Python."""
        while isinstance(fact, Prim) and fact.op == "holds":
            fact = fact.args[0]
        known, truth = self._necessary.where_true(fact, scope), self.values.truth(fact, scope)
        doubts = [c for c in self.sufficient.of(fact, scope) if c not in known]
        return known + (implies(all_of(doubts), [truth]) if doubts and recurses(fact) else [truth])

    def body(self, function: Function, scope: Scope) -> str:
        if (body := known_body(function)) is None:
            raise Unsupported(f"`{function.name}` has no definition")
        if function.returns == BOOL:
            return f"decide {self.values.truth(body, scope)}"
        return text(self.values.value(body, scope))

    def definition(self, function: Function) -> list[str]:
        """Of one that does not call itself."""
        name, (_, binders, scope) = self.names.of(function), Scope().declare_all(function.params)
        kind = "abbrev" if function.game else "def"
        if known_body(function):
            found = [_declare(name, binders, function, self.body(function, scope), kind)]
        else:  # Lean never unfolds it, so a proof holds whatever it is
            found = [f"opaque {name}{binders} : {type_of(function.returns)}"]
        if conditions := self.sufficient.of_body(function, scope):
            found.append(_declare(f"{name}.defined", binders, None, f"decide {all_of(conditions)}"))
        return found

    def recursion(
        self, group: Sequence[Function], measures: Mapping[Function, Expr] | None
    ) -> list[str]:
        """Any measures will do: with bad ones, `f.defined` is false."""
        joint, found = Recursion(group, measures, self.values), []
        for of_values in (True, False):
            steps, wholes = [], []
            for function in group:
                name, result = self.names.of(function), function if of_values else None
                args, binders, scope = Scope().declare_all(function.params)
                _, calls, scope = joint.with_own_calls(scope, of_values)
                if of_values:
                    step, whole, body = f"{name}.step", name, self.body(function, scope)
                else:
                    step, whole = f"{name}.definedStep", f"{name}.defined"
                    body = f"decide {all_of(self.sufficient.of_body(function, scope))}"
                call = joint.call(function, args, of_values)
                steps.append(_declare(step, calls + binders, result, body))
                wholes.append(_declare(whole, binders, result, call))
            found += steps + wholes
        return found

    def game(self, game: Game) -> str:
        p, m = Var(game.position, "p"), Var(game.move, "m")
        scope = Scope().declare_all([p, m])[2]
        score = build.call(game.result, p) if game.result else build.integer(game.misere * 2 - 1)
        fields = {
            "isPosition p": text(self.values.value(build.call(game.valid, p), scope)),
            "movesOf p": text(self.values.value(build.call(game.moves, p), scope)),
            "after p m": text(self.values.value(build.call(game.play, p, m), scope)),
            "score p": text(self.values.value(score, scope)),
            "rulesDefined p": f"decide {self.rules_defined(game, p, Scope().declare_all([p])[2])}",
        }
        type_ = f"Py.Game {type_of(game.position)} {type_of(game.move)}"
        head = f"noncomputable def {self.names.of(game)} : {type_} where"
        return "\n  ".join([head, *(f"{field} := {term}" for field, term in fields.items())])

    def rules_defined(self, game: Game, p: Var, scope: Scope) -> str:
        m, moves, defined = Var(game.move, "m"), build.call(game.moves, p), self.sufficient.of
        found = defined(build.call(game.valid, p), scope)
        after = build.call(game.play, p, m)
        found += self.sufficient.clauses([For(m, moves)], lambda at: defined(after, at), scope)
        if game.result:
            result = build.call(game.result, p)
            score = text(self.values.value(result, scope))
            bounded = [*defined(result, scope), f"(-1 ≤ {score})", f"({score} ≤ 1)"]
            found += implies(f"Py.same {text(self.values.value(moves, scope))} []", bounded)
        return all_of(found)


def _only_ties(fact: Expr, claim: Claim) -> bool:
    """Whether it says that a parameter has the value that is already written in its place."""
    ties = zip(claim.tied, claim.fixed, strict=True)
    return isinstance(fact, Prim) and fact.op == "eq" and any(fact.args == tie for tie in ties)


def _declare(name: str, binders: str, like: Function | None, body: str, kind: str = "def") -> str:
    type_ = type_of(like.returns) if like else "Bool"
    return f"noncomputable {kind} {name}{binders} : {type_} :=\n  {body}"
