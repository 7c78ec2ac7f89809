"""Enumerate and prove claims, and report a verdict for each."""

import argparse
import sys
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", metavar="PATH", nargs="*", help="a folder, a file or file::name")
    parser.add_argument("--json", action="store_true", help="print only the report, as JSON")
    parser.add_argument("--out", metavar="DIR", help="write the reports into this folder")
    parser.add_argument("-k", metavar="WORDS", help="only claims with this in their id or title")
    parser.add_argument("--jobs", metavar="N", type=int, help="processes (default: one a core)")
    parser.add_argument("--audit", action="store_true", help="have cvc5 re-check every query")


def run(args: argparse.Namespace) -> int:
    from verify.pipeline.run import Listener, check_paths
    from verify.report.jsonform import dumps
    from verify.report.terminal import Terminal

    with Terminal(sys.stderr if args.json else sys.stdout) as terminal:
        listener = Listener() if args.json else Listener(terminal.claim, terminal.progress)
        outcome = check_paths(
            args.paths or ["claims"],
            keyword=args.k,
            jobs=args.jobs,
            audit=args.audit,
            listener=listener,
        )
        if args.json:
            sys.stdout.write(dumps(outcome.report))
        else:
            terminal.summary(outcome.report)
    if args.out:
        from verify.report.output import write_reports

        write_reports(outcome.report, outcome.queries, Path(args.out))
    return outcome.report.exit_status
