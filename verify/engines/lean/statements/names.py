"""The Lean name of each definition, game and claim: `nim_py.bouton` for `bouton` in `nim.py`."""

from collections.abc import Iterator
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
        # Inside `a_py.f`, Lean reads `b_py.g` as `a_py.b_py.g` if it can. So no definition is
        # named like a file.
        self._words: set[str] = set()

    def of(self, entity: Function | Game | Claim) -> str:
        if isinstance(entity, Function) and entity.game:
            return f"{self.of(entity.game)}.{word(entity.name)}"
        key = entity.span if isinstance(entity, Claim) else entity  # the same with any proof
        if key not in self._given:
            file, wanted = self.of_file(entity.span.source), word(entity.name)
            choices = _numbered(wanted + "_" * (wanted in _RESERVED))
            name = next(n for n in choices if self._taken.isdisjoint([n, f"{file}.{n}"]))
            self._words.add(name)
            self._give(key, f"{file}.{name}")
        return self._given[key]

    def of_file(self, source: Source) -> str:
        if source not in self._given:
            path = PurePath(source.name)
            ending = "found" if source.generated else word(path.suffix)
            choices = _numbered(f"{word(path.stem)}_{ending}")
            self._give(source, next(n for n in choices if n not in self._taken | self._words))
        return self._given[source]

    def _give(self, key: object, name: str) -> None:
        self._given[key] = name
        self._taken.add(name)


def _numbered(wanted: str) -> Iterator[str]:
    return chain([wanted], (f"{wanted}_{n}" for n in count(2)))
