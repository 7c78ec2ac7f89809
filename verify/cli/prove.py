"""Find a proof of a claim, and print it as source to paste in below the claim's `show`."""

import argparse
import sys

from verify.cli.usage import UsageError
from verify.report.record import ClaimResult
from verify.report.words import printable
from verify.run.request import fulfil

EPILOG = """\
example:
  verify prove claims/nim.py::equal_heaps

exit status:
  0  the claim is proved
  1  it is not, and standard error says why
  2  an error or bad usage
  3  a fault in verify itself
"""

_NOTHING_TO_PASTE = {
    "written proof": "has a written proof already",
    "solver": "needs no steps: `show` follows from `given`",
    "evaluation": "needs no steps: every case can be evaluated",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("claim", metavar="FILE::NAME", help="the claim to prove")


def run(args: argparse.Namespace) -> int:
    file, _, name = args.claim.rpartition("::")
    if not (file and name):
        raise UsageError("verify prove", f"expected FILE::NAME, not {args.claim!r}")
    report = fulfil([args.claim], keyword=None, jobs=1, audit=None, out=None)
    for error in report.errors:
        _tell(f"error: {error.file}:{error.line}: {error.message}")
    for fault in report.faults:
        _tell(f"verify: internal fault, please report it: {fault}")
    if report.errors or report.faults:
        return report.exit_status
    result = _asked_for(report.claims)
    if result.verdict != "proved":
        _tell(f"{result.verdict}: {result.name}: {result.message}")
        return 2 if result.verdict == "error" else 1
    if result.proof:
        print(result.proof)
    else:
        _tell(f"{result.name} {_NOTHING_TO_PASTE[result.method or 'solver']}.")
    return 0


def _asked_for(results: tuple[ClaimResult, ...]) -> ClaimResult:
    """The others in the report are its lemmas, and one of them may have the same name."""
    lemmas = {lemma for result in results for lemma in result.lemmas}
    return next((result for result in results if result.id not in lemmas), results[0])


def _tell(message: str) -> None:
    print(printable(message), file=sys.stderr)
