"""Print a claim for each passage of a lesson that is not tied.

Each quotes the whole sentence, with its numbers and formulas as parameters. Its `show` is an
error until you fill it in.
"""

import argparse
import json
import os
import re
import sys
import textwrap
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from verify.language.claims import Quote, Table
from verify.language.files import relative
from verify.report.words import printable

if TYPE_CHECKING:
    from verify.lessons.draft.parts import Draft
    from verify.report.record import Statement

EPILOG = """\
example:
  verify draft lessons/nim.md > claims/nim.py
"""
_DULL = {"the", "and", "for", "that", "this", "with", "then", "are", "from", "has", "have", "you"}
_WIDTH = 84  # of a quote's line


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("lesson", metavar="LESSON", help="the lesson's file")
    add("claims", metavar="CLAIMS", nargs="*", help="the claims so far (default: as for `check`)")
    add("--folder", metavar="DIR", help="where the new file will be (default: the claims' folder)")


def run(args: argparse.Namespace) -> int:
    from verify.lessons.coverage.units import units  # not needed for `--help` or other commands
    from verify.lessons.draft.sentences import draft_sentence
    from verify.lessons.draft.tables import draft_table
    from verify.run.coverage import claim_paths, measure

    files, errors = measure(Path(args.lesson), args.claims)
    for error in errors:
        print(*map(printable, f"warning: {error}".split("\n")), sep="\n", file=sys.stderr)
    lesson, taken, pieces = files[0].lesson, set[str](), []
    for file in files:
        by_start = {unit.region.start: unit for unit in units(file.lesson)}
        for statement in file.statements:
            place = f"{file.lesson.name}:{statement.line}"
            if statement.status == "unread":
                pieces.append(_comment(f"{place} is unread. {statement.reason}"))
            elif statement.status in ("partly", "uncovered"):
                unit = by_start[statement.start]
                draft = draft_table if unit.kind == "table" else draft_sentence
                name = _name(file.lesson.wording.text[slice(*unit.words)], taken)
                pieces.append(_source(draft(lesson, file.lesson, unit), name, statement, place))
    if not pieces:
        print(printable(f"{lesson.name}: every passage is tied or waived"), file=sys.stderr)
        return 0
    folders = (path for path in claim_paths(args.claims) if os.path.isdir(path))
    folder = args.folder or next(folders, "claims")
    path = relative(Path(lesson.name), folder).as_posix()
    body = "\n\n\n".join(pieces)
    used = [name for name in ("quote", "table") if f"{name}(\n" in body]
    names = ["Real"] * ("Real" in body) + sorted(["claim", "show", *used])
    print('"""Fill in each `show`, or waive the passage and delete its claim."""\n')
    print(f"from verify import {', '.join(names)}\n\nLESSON = {_string(path)}\n\n\n{body}")
    return 0


def _name(words: str, taken: set[str]) -> str:
    """From the first words of the passage. It has an underscore, so it is no keyword."""
    telling = [word for word in re.findall(r"(?<![\\a-z])[a-z]{3,}", words) if word not in _DULL]
    stem = "_".join(telling[:3] if len(telling) > 1 else ["about", *(telling or ["this"])])
    name = next(n for k in count(1) if (n := f"{stem}_{k}" if k > 1 else stem) not in taken)
    taken.add(name)
    return name


def _source(draft: "Draft", name: str, statement: "Statement", place: str) -> str:
    note = _comment(f"{place}: {draft.obstacle}" if draft.obstacle else place)
    if not draft.sources:
        return f"{note}\n{_comment(statement.text[:300])}"
    params = ", ".join(f"{param}: {type_}" for param, type_ in draft.params.items())
    arguments = "".join(f"        {line}\n" for line in _arguments(draft.sources[0]))
    function = "quote" if isinstance(draft.sources[0], Quote) else "table"
    return (
        f"{note}\n@claim(\n    source={function}(\n        LESSON,\n{arguments}    )\n)\n"
        f"def {name}({params}):\n    show(...)"
    )


def _arguments(source: Quote | Table) -> list[str]:
    if isinstance(source, Quote):
        lines = textwrap.wrap(
            source.words,
            _WIDTH,
            drop_whitespace=False,
            break_long_words=False,
            break_on_hyphens=False,
        )
        return [*map(_string, lines[:-1]), f"{_string(lines[-1])},"]
    options = [
        _string(source.header),
        'into="rows"',
        source.nth and f"nth={source.nth}",
        source.columns and f"columns=[{', '.join(map(_string, source.columns))}]",
        source.sideways and "sideways=True",
        source.has_header is False and "header=False",
    ]
    return [f"{option}," for option in options if option]


def _string(text: str) -> str:
    """A Python literal. A raw one keeps TeX as it is typed."""
    if not text.isprintable():
        return ascii(text)
    is_raw = "\\" in text and '"' not in text and not text.endswith("\\")
    return f'r"{text}"' if is_raw else json.dumps(text, ensure_ascii=False)


def _comment(text: str) -> str:
    return "\n".join(f"# {line}" for line in textwrap.wrap(printable(text), 96))
