"""That a game ends, and what its notions then come to, in the words of its own rules."""

from verify.engines.lean.proofs.definitions import trigger
from verify.engines.lean.proofs.portfolio import portfolio
from verify.engines.lean.statements.declarations import Declarations
from verify.engines.lean.statements.definedness import RULES
from verify.engines.lean.statements.syntax import Scope, text, type_of
from verify.language import build, walk
from verify.language.tree import Expr, Function, Game, Var


class GameFacts:
    def __init__(self, game: Game, written: Declarations) -> None:
        self._game, self._written, names = game, written, written.names
        self._name = names.of(game)
        self._valid, self._moves = f"{names.of(game.valid)} p = true", f"{names.of(game.moves)} p"
        self._after = f"({names.of(game.play)} p m)"
        self._p = f"(p : {type_of(game.position)})"
        self._pm = f"{self._p} (m : {type_of(game.move)})"
        self._legal = f"{self._pm} (v_ : {self._valid}) (h_ : m ∈ {self._moves})"

        rules = [f for f in (game.valid, game.moves, game.play, game.result) if f]
        self._rules = tuple(build.call(f, *f.params) for f in rules)

    def validity(self) -> list[str]:
        name, valid = self._name, self._written.names.of(self._game.valid)
        return [
            f"perhaps theorem {name}.keeps {self._legal} : {valid} {self._after} = true := by\n"
            f"  strictly {portfolio(self._rules)}",
            trigger("Positions", f"{name}.keeps", self._after),
            trigger("Predicates", f"{name}.keeps", f"{valid} {self._after}"),
        ]

    def soundness(self, position: Var, measure: Expr) -> list[str]:
        game, name, written = self._game, self._name, self._written
        tactic = portfolio(measure, self._rules)
        unfolded = ", ".join(f"{written.names.of(f)}.equation" for f in walk.callees(measure))
        taken = frozenset("pm")
        at, then = (Scope({position: term}, taken) for term in ("p", self._after))
        old, new = (text(written.values.value(measure, scope)) for scope in (at, then))
        return [
            f"perhaps theorem {name}.falls {self._legal} : 0 ≤ {new} ∧ {new} < {old} := by\n"
            f"  strictly have := {name}.keeps p m v_ h_; (try simp only [{unfolded}]); {tactic}",
            trigger("Definitions", f"{name}.falls", f"{self._after} where gen < 1"),
            f"perhaps theorem {name}.defined {self._p} (v_ : {self._valid}) :\n"
            f"    {written.rules_defined(game, position, at)} := by strictly {tactic}",
            f"perhaps theorem {name}.sound : {name}.Sound :=\n"
            f"  Py.Game.sound_of_measure (fun p => {old})\n"
            f"    (fun p v_ => @decide_eq_true _ (_) ({name}.defined p v_))\n"
            f"    {name}.keeps {name}.falls",
        ]

    def notion(self, notion: Function) -> list[str]:
        """`spec` is all that there is to know at one position; `move` is its part on one move."""
        game, moves, after = self._name, self._moves, self._after
        name, here, there = (f"{game}.{notion.name}{end}" for end in ("_", " p", f" {after}"))
        spec, proof, move = self._spec(notion.name, here, there)
        solved = f"{game}.solved {game}.{RULES[notion.name]} p"
        valid_after = f"{self._written.names.of(self._game.valid)} {after} = true"
        found = [
            f"perhaps theorem {name}solved {self._p} (v_ : {self._valid}) : {solved} = true :=\n"
            f"  {game}.sound.solved p v_",
            trigger("Definitions", f"{name}solved", solved),
            f"perhaps theorem {name}spec {self._p} (v_ : {self._valid}) : {spec} :=\n"
            f"  {game}.sound.{proof}",
            trigger("Positions", f"{name}spec", f"{here} where gen < 2"),
            f"perhaps theorem {name}move {self._pm} (v_ : {self._valid}) (h_ : m ∈ {moves}) :\n"
            f"    {valid_after} ∧ ({move}) :=\n"
            f"  ⟨{game}.keeps p m v_ h_, by have := {name}spec p v_; grind only⟩",
            trigger("Definitions", f"{name}move", f"{here}, {after}"),
            trigger("Positions", f"{name}move", f"{here}, m ∈ {moves} where gen < 3"),
        ]
        if self._game.play.body is self._game.play.params[1]:  # a move is the next position
            both = f"{here}, {game}.{notion.name} m where gen < 2"
            found.append(trigger("Positions", f"{name}move", both))
        return found

    def _spec(self, notion: str, here: str, there: str) -> tuple[str, str, str]:
        game, stuck = self._game, f"Py.same ({self._moves}) []"
        every, some = f"∀ m ∈ {self._moves},", f"∃ m ∈ {self._moves},"
        if notion == "winning":
            spec = f"{here} = true ↔ ({some} ¬{there} = true)" + f" ∨ {stuck}" * game.misere
            proof = f"{'misere' if game.misere else 'normal'}_spec p v_ fun _ => rfl"
            return spec, proof, f"{there} = true ∨ {here} = true"
        if notion == "grundy":
            reached = f"∀ k ∈ Py.range 0 ({here}), {some} {there} = k"
            spec = f"0 ≤ {here} ∧ ({every} {there} ≠ {here}) ∧ {reached}"
            return spec, "grundy_spec p v_", f"{there} ≠ {here}"
        if notion == "longest":
            last = f"{stuck} ∧ {here} = 0 ∨ {some} {here} = {there} + 1"
            spec = f"0 ≤ {here} ∧ ({every} {there} < {here}) ∧ ({last})"
            return spec, "longest_spec p v_", f"{there} < {here}"
        if notion == "reachable":
            spec = f"p ∈ {here} ∧ ∀ q, q ∈ {here} ↔ q = p ∨ {some} q ∈ {there}"
            return spec, "reachable_spec p v_", f"∀ q ∈ {there}, q ∈ {here}"
        score = f"{self._written.names.of(game.result)} p" if game.result else "0"
        spec = f"(-1 ≤ {here} ∧ {here} ≤ 1) ∧ ({every} -{there} ≤ {here}) ∧ "
        spec += f"({stuck} → {here} = {score}) ∧ ({stuck} ∨ {some} {here} = -{there})"
        bounded = f"fun p v_ (s_ : {stuck}) => show -1 ≤ {score} ∧ {score} ≤ 1 by"
        proof = f"value_spec p v_ {bounded} have := {self._name}.defined p v_; grind only"
        return spec, proof, f"-{there} ≤ {here}"
