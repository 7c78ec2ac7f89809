"""The Lean name of each definition, game and claim: `nim_py.bouton` for `bouton` in `nim.py`."""

from itertools import chain, count
from pathlib import PurePath

from verify.engines.lean.statements.syntax import word
from verify.language.claims import Claim
from verify.language.source import Source
from verify.language.tree import Function, Game

# The only words that a statement uses with neither a capital nor a dot. No definition may hide one.
_RESERVED = ("decide", "default", "true", "false", "none", "some", "min", "max")


class Names:
    def __init__(self) -> None:
        self._given: dict[object, str] = {}
        self._taken: set[str] = set()

    def of(self, entity: Function | Game | Claim) -> str:
        if isinstance(entity, Function) and entity.game:
            return f"{self.of(entity.game)}.{word(entity.name)}"
        name = word(entity.name) + "_" * (word(entity.name) in _RESERVED)
        key = entity.span if isinstance(entity, Claim) else entity  # the same with any proof
        return self._unique(key, f"{self.of_file(entity.span.source)}.{name}")

    def of_file(self, source: Source) -> str:
        path = PurePath(source.name)
        ending = "found" if source.generated else word(path.suffix)
        return self._unique(source, f"{word(path.stem)}_{ending}")

    def _unique(self, key: object, wanted: str) -> str:
        if key not in self._given:
            choices = chain([wanted], (f"{wanted}_{n}" for n in count(2)))
            self._given[key] = next(name for name in choices if name not in self._taken)
            self._taken.add(self._given[key])
        return self._given[key]
