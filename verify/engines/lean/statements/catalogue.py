"""Which definitions a statement needs, in what order, and in which module each is declared."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from verify.engines.lean.statements.declarations import Declarations
from verify.engines.lean.statements.definedness import is_solved, known_body
from verify.language import walk
from verify.language.claims import Claim
from verify.language.source import Source
from verify.language.tree import Expr, Function, Game

Entity: TypeAlias = Function | Game | Claim
Measures: TypeAlias = Callable[[Sequence[Function]], Mapping[Function, Expr] | None]


@dataclass(eq=False)
class Shelf:
    """One module of statements. A file of the author's has one, unless imports would go round."""

    name: str
    imports: dict["Shelf", None] = field(default_factory=dict)
    entities: list[Entity] = field(default_factory=list)
    declarations: list[str] = field(default_factory=list)

    def rests_on(self, other: "Shelf") -> bool:
        below = list(self.imports)
        for shelf in below:
            below += [lower for lower in shelf.imports if lower not in below]
        return other in below


class Catalogue:
    def __init__(self, measures: Measures) -> None:
        self.written, self._measures = Declarations(), measures
        self.homes: dict[Entity, Shelf] = {}
        self._shelves: dict[Source, list[Shelf]] = {}

    def state(self, claim: Claim) -> None:
        """Declare a claim, and all that it mentions. Raises Unsupported."""
        needed = self.define(walk.callees(claim.given, claim.show, claim.fixed))
        self._shelve([claim], needed, [self.written.claim(claim)])

    def define(self, functions: Iterable[Function]) -> list[Shelf]:
        return [self._home(function) for function in functions]

    def _home(self, function: Function) -> Shelf:
        if function not in self.homes:
            if function.game and is_solved(function):
                self.homes[function] = self._game(function.game)
            elif walk.is_recursive(function):
                self._recursion(walk.cycle_of(function))
            else:
                needed = [self._game(function.game)] if function.game else []
                needed += self.define(walk.callees(function.given, known_body(function)))
                self._shelve([function], needed, self.written.definition(function))
        return self.homes[function]

    def _recursion(self, cycle: Sequence[Function]) -> None:
        group = sorted(cycle, key=lambda f: (f.span.line, f.span.offset, f.name))
        measures = self._measures(group)
        parts = [(f.given, f.body, measures[f] if measures else None) for f in group]
        needed = self.define(f for f in walk.callees(*parts) if f not in group)
        self._shelve(group, needed, self.written.recursion(group, measures))

    def _game(self, game: Game) -> Shelf:
        if game not in self.homes:
            rules = game.valid, game.moves, game.play, game.result, game.measure
            needed = self.define(rule for rule in rules if rule)
            self._shelve([game], needed, [self.written.game(game)])
        return self.homes[game]

    def _shelve(self, entities: Sequence[Entity], needed: list[Shelf], lines: list[str]) -> None:
        source = entities[0].span.source
        shelves = self._shelves.setdefault(source, [])
        if not shelves or any(shelf.rests_on(shelves[-1]) for shelf in needed):
            suffix = f"_part{len(shelves) + 1}" * bool(shelves)
            shelves.append(Shelf(self.written.names.of_file(source) + suffix))
        shelf = shelves[-1]
        shelf.imports.update(dict.fromkeys(other for other in needed if other is not shelf))
        shelf.entities += entities
        shelf.declarations += lines
        self.homes.update(dict.fromkeys(entities, shelf))
