"""Proved claims as Lean modules: their statements, the facts that help, and a proof of each."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import field

from verify.engines.lean import modules
from verify.engines.lean.modules import Module
from verify.engines.lean.proofs.definitions import Descents, plain_facts, recursive_facts
from verify.engines.lean.proofs.finite import by_evaluation
from verify.engines.lean.proofs.games import GameFacts
from verify.engines.lean.proofs.steps import by_steps
from verify.engines.lean.statements.catalogue import Catalogue, Entity, Shelf
from verify.engines.lean.statements.definedness import is_solved
from verify.engines.lean.statements.syntax import Unsupported
from verify.frozen import unique
from verify.language import build, walk
from verify.language.claims import Claim
from verify.language.tree import Expr, Function, Game


@unique
class Subject:
    """A claim with its proof, written or found; or with none, if it was evaluated."""

    claim: Claim
    evaluated: bool = False
    lemmas: Mapping[str, "Subject"] = field(default_factory=dict)


class Export:
    """`descents` says why a recursion, or a game, ends. It is empty where that is not known."""

    def __init__(self, descents: Callable[[Function], Descents]) -> None:
        self._descents, self._catalogue = descents, Catalogue(self._measures)
        self._written = self._catalogue.written
        self._proofs: dict[Subject, Module | Unsupported] = {}
        self._reasoned_about: dict[Entity, None] = {}

    def add(self, subject: Subject) -> str:
        """The name of the module that proves it. Raises Unsupported."""
        if subject not in self._proofs:
            try:
                self._proofs[subject] = self._proof(subject)
            except Unsupported as error:
                self._proofs[subject] = error
        proof = self._proofs[subject]
        if isinstance(proof, Unsupported):
            raise proof
        return proof.name

    def modules(self) -> dict[str, Module]:
        found = [proof for proof in self._proofs.values() if isinstance(proof, Module)]
        for shelf in dict.fromkeys(self._catalogue.homes.values()):
            imports = ["Verify.Prelude", *(f"Statements.{other.name}" for other in shelf.imports)]
            about = "Definitions and claims, as verify read them. To trust a proof, read these."
            name = f"Statements.{shelf.name}"
            found.append(modules.written(name, imports, about, shelf.declarations))
            if facts := self._facts_on(shelf):
                imports = ["Verify.Tactics", name, *self._facts_below(list(shelf.imports))]
                about = "Facts that help the proofs. They need no trust."
                found.append(modules.written(f"Facts.{shelf.name}", imports, about, facts))
        return modules.built_in() | {module.name: self._pruned(module, found) for module in found}

    def _pruned(self, module: Module, present: Sequence[Module]) -> Module:
        """Without the imports of facts that turned out to be none."""
        names = {other.name for other in present}
        absent = [
            name for name in module.imports if name.startswith("Facts.") and name not in names
        ]
        text = module.text
        for name in absent:
            text = text.replace(f"import {name}\n", "", 1)
        imports = tuple(name for name in module.imports if name not in absent)
        return Module(module.name, imports, text, module.theorem)

    def _proof(self, subject: Subject) -> Module:
        claim, catalogue = subject.claim, self._catalogue
        catalogue.state(claim)
        imports, lines = self._by_evaluation(subject) or self._by_steps(subject)
        name = self._written.names.of(claim)
        imports += ["Verify.Tactics", f"Statements.{catalogue.homes[claim].name}"]
        imports += ["Verify.Tables"] * any("Py.Table" in line for line in lines)
        about = f"A proof of `{name}`. It needs no trust."
        return modules.confirming(modules.written(f"Proofs.{name}", imports, about, lines), name)

    def _by_evaluation(self, subject: Subject) -> tuple[list[str], list[str]] | None:
        """Also for a claim on one case that has a proof, which is then not needed."""
        claim = subject.claim
        bodies = [function.body for function in walk.functions(claim.given, claim.show)]
        unbounded = any(map(build.is_unbounded, walk.nodes(claim.given, claim.show, *bodies)))
        if unbounded or (claim.free and not subject.evaluated):
            return None
        try:
            lines = by_evaluation(claim, self._written)
        except Unsupported:
            if subject.evaluated:
                raise
            return None
        return self._reason_about(claim.given) if claim.free else [], lines

    def _by_steps(self, subject: Subject) -> tuple[list[str], list[str]]:
        claim, imports = subject.claim, []
        for lemma in subject.lemmas.values():
            try:
                imports.append(self.add(lemma))
            except Unsupported as error:
                raise Unsupported(f"its lemma {lemma.claim.name}: {error}") from None
        lemmas = {id_: lemma.claim for id_, lemma in subject.lemmas.items()}
        stated = [(lemma.given, lemma.show) for lemma in lemmas.values()]
        imports += self._reason_about(*walk.parts_of(claim), claim.fixed, *stated)
        return imports, by_steps(claim, lemmas, self._written)

    def _reason_about(self, *roots: object) -> list[str]:
        """Have the facts on all that these mention, and name the modules to import."""
        functions = walk.functions(*roots)
        for game in walk.games(*roots):
            rules = game.valid, game.moves, game.play, game.result, game.measure
            functions += walk.functions(*(build.call(f, *f.params) for f in rules if f))
        shelves = self._catalogue.define(functions)
        self._reasoned_about.update(dict.fromkeys([*functions, *walk.games(*roots)]))
        return [f"{kind}.{shelf.name}" for shelf in shelves for kind in ("Statements", "Facts")]

    def _facts_below(self, shelves: list[Shelf]) -> list[str]:
        for shelf in shelves:
            shelves += [lower for lower in shelf.imports if lower not in shelves]
        return [f"Facts.{shelf.name}" for shelf in shelves]

    def _facts_on(self, shelf: Shelf) -> list[str]:
        found: list[str] = []
        for entity in shelf.entities:
            with suppress(Unsupported):  # a proof that needs these facts then stays open
                found += list(self._facts(entity))
        return found

    def _facts(self, entity: Entity) -> Iterator[str]:
        if entity not in self._reasoned_about or isinstance(entity, Claim):
            return
        if isinstance(entity, Game):
            yield from self._game_facts(entity)
        elif not walk.is_recursive(entity):
            is_moves = any(isinstance(g, Game) and g.moves is entity for g in self._reasoned_about)
            yield from plain_facts(entity, self._written, is_moves)
        elif descents := self._descents(entity):
            group = [f for f in self._catalogue.homes[entity].entities if f in descents]
            if entity is group[0]:
                members = [f for f in group if isinstance(f, Function)]
                yield from recursive_facts(members, descents, self._written)

    def _game_facts(self, game: Game) -> Iterator[str]:
        facts = GameFacts(game, self._written)
        yield from facts.validity()
        used = [f for f in self._reasoned_about if isinstance(f, Function) and f.game is game]
        solved = sorted(filter(is_solved, used), key=lambda notion: notion.name)
        if ending := next(filter(self._descents, solved), None):
            yield from facts.soundness(ending.params[0], self._descents(ending)[ending][0])
            for notion in solved:
                yield from facts.notion(notion)

    def _measures(self, group: Sequence[Function]) -> dict[Function, Expr] | None:
        descents = self._descents(group[0])
        return {function: descents[function][0] for function in group} if descents else None
