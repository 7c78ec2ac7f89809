"""Where the library is and which names it has, for messages that point to them."""

import os
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

FOLDER = Path(os.path.realpath(__file__)).parent.parent / "library"

_PUBLIC_NAME = re.compile(r"^(?:def ([a-z]\w*)\(|([a-z]\w*) = )", re.MULTILINE)
# A module with none of these only gives Python's own functions their meaning.
_THEORY = re.compile(r"^@claim|^@argument|\bGame\(", re.MULTILINE)
_ALIKE = 0.8  # among so many names, a looser match is only chance


@cache
def modules() -> dict[str, Path]:
    """The modules that an author may import, by their dotted names."""
    files = (path for path in sorted(FOLDER.glob("*.py")) if _THEORY.search(_text(path)))
    return {f"verify.library.{path.stem}": path for path in files}


@cache
def homes() -> dict[str, str]:
    """The module of each public name."""
    return {
        definition or game: module
        for module, path in modules().items()
        for definition, game in _PUBLIC_NAME.findall(_text(path))
    }


def import_hint(name: str) -> str:
    """The end of a message: how to import this name from the library, or one much like it."""
    close = _closest(name, homes())
    return f"; did you mean `from {homes()[close]} import {close}`?" if close else ""


def module_hint(name: str) -> str:
    """The end of a message about a module that the library does not have."""
    close = _closest(name, (path.stem for path in modules().values()))
    if close:
        return f"; did you mean `verify.library.{close}`?"
    return import_hint(name) or "; `verify library` lists what there is"


def _closest(word: str, known: Iterable[str]) -> str | None:
    from difflib import get_close_matches

    return next(iter(get_close_matches(word[:100], list(known), n=1, cutoff=_ALIKE)), None)


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8")
