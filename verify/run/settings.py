"""The table `[tool.verify]` of a project's `pyproject.toml`."""

import json
import os
import re
from pathlib import Path
from typing import Any, get_args

from verify.frozen import frozen
from verify.language.checking.scope import suggest
from verify.language.files import display_name, is_inside, project_root, read_text
from verify.language.source import SourceError
from verify.report.record import FORMAT, Cover

MOST_JOBS = 1024
JOBS_WANTED = f"a whole number from 1 to {MOST_JOBS}"
_KEYS = ("format", "paths", "jobs", "audit", "lessons", "cover", "lean")
COVERS = get_args(Cover)


@frozen
class Settings:
    paths: tuple[str, ...] = ("claims",)  # from the working folder
    jobs: int | None = None
    audit: bool = False
    lessons: tuple[str, ...] = ()  # that a run on all of the claims is held to
    cover: Cover = "all"
    lean: bool = False


def is_job_count(value: object) -> bool:
    return type(value) is int and 1 <= value <= MOST_JOBS


def read_settings(folder: Path) -> Settings:
    """The settings of the project that `folder` is in. Raises SourceError."""
    root = project_root(folder)
    file = root / "pyproject.toml"
    if not os.path.isfile(file):
        return Settings()
    name = display_name(file)
    if not is_inside(file, root):
        raise SourceError(name, 1, "this link leads outside the project")
    text = read_text(file)
    table = _table(name, text) if "verify" in text else {}
    # The format comes first: a later release may have keys that this one does not know.
    for key in sorted(table, key=lambda key: key != "format"):
        if cause := _fault(key, table[key], root):
            raise SourceError(name, _line_of(key, text), f"[tool.verify]: {cause}")
    paths = tuple(display_name(root / path) for path in table.get("paths", ()))
    lessons = tuple(display_name(root / path) for path in table.get("lessons", ()))
    cover = table.get("cover", Settings.cover)
    audit, lean = table.get("audit", False), table.get("lean", False)
    return Settings(paths or Settings.paths, table.get("jobs"), audit, lessons, cover, lean)


def _table(name: str, text: str) -> dict[str, Any]:
    import tomllib

    try:
        tools = tomllib.loads(text).get("tool")
    except RecursionError:
        raise SourceError(name, 1, "this TOML is nested too deeply") from None
    except ValueError as error:
        cause, _, place = str(error).partition(" (at ")
        line, column = map(int, re.findall(r"\d+", place) or (text.count("\n") + 1, 1))
        found = "".join(text.split("\n")[line - 1 : line])[column - 1 : column]
        odd = f"; retype {found!r} (U+{ord(found):04X}) in ASCII" if not found.isascii() else ""
        raise SourceError(name, line, f"this is not valid TOML: {cause}{odd}", column) from None
    table = tools.get("verify", {}) if isinstance(tools, dict) else {}
    if not isinstance(table, dict):
        raise SourceError(name, _line_of("verify", text), "`tool.verify` must be a table")
    return table


def _fault(key: str, value: object, root: Path) -> str | None:
    if key == "format":
        if type(value) is int and value > FORMAT:
            return (
                f"the project has format {value}, and this release reads {FORMAT}; upgrade verify"
            )
        wanted, good = str(FORMAT), type(value) is int and value == FORMAT
    elif key in ("paths", "lessons"):
        paths = value if isinstance(value, list) else []
        good = bool(paths) and all(isinstance(p, str) and p and "\0" not in p for p in paths)
        if good and (outside := [p for p in paths if not is_inside(root / p, root)]):
            return f"the path {outside[0]!r} leads outside the project"
        example = "claims" if key == "paths" else key
        wanted = f'a list of one or more paths, such as ["{example}"]'
    elif key == "cover":
        wanted, good = '"all", "theorems" or "nothing"', value in COVERS
    elif key == "jobs":
        wanted, good = JOBS_WANTED, is_job_count(value)
    elif key in ("audit", "lean"):
        wanted, good = "true or false", isinstance(value, bool)
    else:
        hint = suggest(key.lower(), _KEYS) or f"; the keys are {', '.join(_KEYS)}"
        return f"unknown key `{key[:60]}`{hint}"
    return None if good else f"`{key}` must be {wanted}, not {json.dumps(value, default=str):.60}"


def _line_of(key: str, text: str) -> int:
    """Where the key is set, or failing that the table. `tomllib` keeps no places."""
    header = re.search(r"^[ \t]*\[[ \t]*tool\.verify\b", text, re.MULTILINE)
    start = header.start() if header else 0
    setting = re.compile(rf"(?<![\w-]){re.escape(key)}[\"']?[ \t]*=").search(text, start)
    return text.count("\n", 0, setting.start() if setting else start) + 1
