"""Enumerate and prove claims, and report a verdict for each."""

import argparse
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from verify.language.files import relative
from verify.report.record import Report
from verify.run.request import fulfil
from verify.run.schedule import Listener
from verify.run.settings import COVERS, JOBS_WANTED, is_job_count

if TYPE_CHECKING:
    from verify.run.cache.store import Store

EPILOG = """\
examples:
  verify check                          every claim under claims/
  verify check lessons/nim.md           the claims written inside a lesson
  verify check claims/nim.py::equal     one claim, and the lemmas that it uses
  verify check --lessons lessons        also require every statement there to be checked
  verify check --out reports            also write reports/index.html and more

exit status:
  0  every verdict is as expected
  1  some verdict is not, or a passage of the lessons is neither tied nor waived
  2  an error, bad usage, or no claim found
  3  a fault in verify itself

[tool.verify] in pyproject.toml can set the defaults `paths`, `lessons`, `cover`, `jobs`,
`audit` and `lean`.
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", metavar="PATH", nargs="*", help="a folder, a file or file::name (default: claims)")
    add("--lessons", metavar="PATH", action="append", help="hold the run to this file or folder")
    add("--cover", choices=COVERS, help="which passages must be tied or waived (default: all)")
    add("--json", action="store_true", help="print only the report, as JSON")
    add("--out", metavar="DIR", type=_folder, help="write the reports into this folder")
    add("-k", metavar="TEXT", help="only the claims with this in their id or title")
    add("--jobs", metavar="N", type=_job_count, help="processes to use (default: one a core)")
    add("--audit", action=argparse.BooleanOptionalAction, help="have cvc5 re-check every proof")
    add("--lean", action=argparse.BooleanOptionalAction, help="have Lean confirm each proved claim")
    add("--cache", metavar="DIR", type=_folder, help="reuse the results that nothing has changed")
    add("--watch", action="store_true", help="check again whenever a file is saved")


def run(args: argparse.Namespace) -> int:
    if args.watch:
        from verify.cli.watch import keep_checking

        words = [word for word in args.words if word != "--watch"]
        return keep_checking(words, args.paths, args.out, cached=bool(args.cache))
    if not args.cache:
        return _check(args, None)
    from verify.run.cache.store import Store

    store = Store(Path(os.path.expanduser(args.cache)))
    status = _check(args, store)
    store.prune()
    if store.failure:
        print(f"verify: the cache was not written: {store.failure.strerror}", file=sys.stderr)
    return status


def _check(args: argparse.Namespace, store: "Store | None") -> int:
    options = {"keyword": args.k, "jobs": args.jobs, "audit": args.audit, "out": args.out}
    options |= {"lessons": args.lessons or (), "cover": args.cover, "lean": args.lean}
    if args.json:
        from verify.report.jsonform import dumps

        report = fulfil(args.paths, store=store, **options)
        sys.stdout.write(dumps(report))
    else:
        from verify.report.terminal import Terminal

        with Terminal(sys.stdout) as terminal:
            listener = Listener(terminal.claim, terminal.progress)
            report = fulfil(args.paths, store=store, listener=listener, **options)
            terminal.summary(report)
    if os.environ.get("GITHUB_ACTIONS") == "true":
        _tell_github(report, args.json)
    return report.exit_status


def _job_count(text: str) -> int:
    if not (text.isdecimal() and len(text) < 10 and is_job_count(int(text))):
        raise argparse.ArgumentTypeError(f"expected {JOBS_WANTED}, not {text!r}")
    return int(text)


def _folder(text: str) -> str:
    """Refuse now what would otherwise fail only after all the checking."""
    if not text:
        raise argparse.ArgumentTypeError("expected the name of a folder")
    nearest = next(filter(os.path.lexists, (Path(text), *Path(text).parents)), Path())
    if not os.path.isdir(nearest):
        raise argparse.ArgumentTypeError(f"{nearest} is not a folder")
    return text


def _tell_github(report: Report, json_only: bool) -> None:
    from verify.report import github

    stream = sys.stderr if json_only else sys.stdout
    # GitHub finds a file from the top of the repository, wherever the step runs.
    folder = relative(Path(), os.path.realpath(os.environ.get("GITHUB_WORKSPACE", ".")))
    outside = folder.is_absolute() or ".." in folder.parts
    for line in github.annotations(report, "" if outside else folder.as_posix()):
        print(line, file=stream)
    if summary := os.environ.get("GITHUB_STEP_SUMMARY"):
        try:
            with open(summary, "a", encoding="utf-8") as file:
                file.write(github.job_summary(report))
        except OSError as error:
            print(f"verify: the job summary was not written: {error.strerror}", file=sys.stderr)
