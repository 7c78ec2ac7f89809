"""List the mathematical sentences and tables of a lesson that no claim covers."""

import argparse
import json
import sys
from fractions import Fraction
from pathlib import Path
from typing import Any

from verify.language.source import SourceError
from verify.report.record import FORMAT, Statement
from verify.report.words import printable, shorten

_STATUSES = ("tied", "waived", "uncovered", "unread")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("lesson", metavar="LESSON", help="the lesson's file")
    parser.add_argument(
        "claims",
        metavar="CLAIMS",
        nargs="*",
        help="files or folders of claims (default: claims); the lesson's own always count",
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
    from verify.lessons.coverage.statuses import percent as percent_of  # not needed for `--help`
    from verify.run.coverage import measure

    try:
        files, errors = measure(
            Path(args.lesson), args.claims or ["claims"] * Path("claims").is_dir()
        )
        name = files[0].lesson.name
    except SourceError as error:
        name, files, errors = error.file, [], [error]
    percent = percent_of([one for file in files for one in file.statements])
    passages = [_passage(file.lesson.name, one) for file in files for one in file.statements]
    counts = {status: sum(p["status"] == status for p in passages) for status in _STATUSES}
    counts["partly"] = sum(passage["partly"] for passage in passages)
    covered = Fraction(100 * (counts["tied"] + counts["waived"]), len(passages) or 1)
    status = 2 if errors else 1 if covered < args.fail_under else 0
    if args.json:
        problems = [{"file": e.file, "line": e.line, "message": e.cause} for e in errors]
        head = {"format": FORMAT, "lesson": name, "ok": status == 0, "percent": percent}
        print(json.dumps({**head, **counts, "passages": passages, "errors": problems}, indent=2))
        return status
    _print_passages(passages)
    for problem in errors:
        print(*map(printable, f"error: {problem}".split("\n")), sep="\n", file=sys.stderr)
    if percent is not None:
        tally = ", ".join(f"{counts[status]} {status}" for status in _STATUSES[:3])
        tally += f", {counts['unread']} unread" * bool(counts["unread"])
        tally += f"; {counts['partly']} of the tied only partly" * bool(counts["partly"])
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


def _passage(file: str, statement: Statement) -> dict[str, Any]:
    """Here a passage that is partly tied counts as tied."""
    is_partly = statement.status == "partly"
    return {
        "line": statement.line,
        "end_line": statement.end_line,
        "kind": "table" if statement.kind == "table" else "sentence",
        "text": statement.text,
        "status": "tied" if is_partly else statement.status,
        "claims": list(statement.claims),
        "reason": statement.reason if statement.status == "waived" else None,
        "file": file,
        "partly": is_partly,
        "problem": statement.reason or None if statement.status != "waived" else None,
    }


def _print_passages(passages: list[dict[str, Any]]) -> None:
    for status in ("waived", "partly", "unread", "uncovered"):
        for passage in passages:
            if status == ("partly" if passage["partly"] else passage["status"]):
                text, place = passage["text"], f"{passage['file']}:{passage['line']}"
                text = f"table: {shorten(text, 60)}" if passage["kind"] == "table" else text
                print(printable(f"{status:<9}  {place}  {shorten(text, 240)}"))
                if passage["reason"]:
                    print(printable(f"{'':<9}  reason: {passage['reason']}"))
                if passage["problem"]:
                    print(printable(f"{'':<9}  {passage['problem']}"))
