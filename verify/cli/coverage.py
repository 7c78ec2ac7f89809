"""List the mathematical sentences and tables of a lesson that no claim covers."""

import argparse
import json
import sys
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Any

from verify.language.source import SourceError
from verify.report.record import FORMAT
from verify.report.words import printable, shorten

if TYPE_CHECKING:
    from verify.lessons.coverage import Entry
    from verify.lessons.lesson import Lesson

_STATUSES = ("tied", "waived", "uncovered")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("lesson", metavar="LESSON", help="a Markdown, LaTeX or plain text file")
    parser.add_argument(
        "claims",
        metavar="CLAIMS",
        nargs="*",
        help="files or folders of claims (default: claims); the lesson's own blocks always count",
    )
    parser.add_argument(
        "--fail-under",
        metavar="N",
        type=_percentage,
        default=Fraction(0),
        help="exit with status 1 if less than N percent is tied or waived",
    )
    parser.add_argument("--json", action="store_true", help="print only JSON on standard output")


def run(args: argparse.Namespace) -> int:
    from verify.run.coverage import measure  # not needed for `--help` or other commands

    try:
        lesson, coverage = measure(Path(args.lesson), args.claims)
        name, percent, errors = lesson.name, coverage.percent, coverage.errors
        passages = [_passage(lesson, entry) for entry in coverage.entries]
    except SourceError as error:
        name, percent, errors, passages = error.file, None, (error,), []
    counts = {status: sum(p["status"] == status for p in passages) for status in _STATUSES}
    covered = Fraction(100 * (counts["tied"] + counts["waived"]), len(passages) or 1)
    status = 2 if errors else 1 if covered < args.fail_under else 0
    if args.json:
        problems = [{"file": e.file, "line": e.line, "message": e.cause} for e in errors]
        head = {"format": FORMAT, "lesson": name, "ok": status == 0, "percent": percent}
        print(json.dumps({**head, **counts, "passages": passages, "errors": problems}, indent=2))
        return status
    _print_passages(name, passages)
    for problem in errors:
        print(*map(printable, f"error: {problem}".split("\n")), sep="\n", file=sys.stderr)
    if percent is not None:
        tally = ", ".join(f"{count} {status}" for status, count in counts.items())
        print(printable(f"{name}: {percent:g}% covered ({tally})"))
    elif not errors:
        print(printable(f"{name}: no mathematical sentence or table found, so none is covered"))
    if status == 1:
        print(f"That is under the {float(args.fail_under):g}% required.")
    return status


def _percentage(text: str) -> Fraction:
    try:
        if 0 <= (number := float(text.removesuffix("%"))) <= 100:
            return Fraction(str(number))
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"expected a number from 0 to 100, not {text!r}")


def _passage(lesson: "Lesson", entry: "Entry") -> dict[str, Any]:
    return {
        "line": lesson.line(entry.region.start),
        "end_line": lesson.line(entry.region.end - 1),
        "kind": "table" if entry.is_table else "sentence",
        "text": lesson.words(entry.region),
        "status": entry.status,
        "claims": list(entry.claims),
        "reason": entry.reason or None,
    }


def _print_passages(name: str, passages: list[dict[str, Any]]) -> None:
    for status in ("waived", "uncovered"):
        for passage in passages:
            if passage["status"] == status:
                text = passage["text"]
                text = f"table: {shorten(text, 60)}" if passage["kind"] == "table" else text
                print(printable(f"{status:<9}  {name}:{passage['line']}  {shorten(text, 240)}"))
                if passage["reason"]:
                    print(printable(f"{'':<9}  reason: {passage['reason']}"))
