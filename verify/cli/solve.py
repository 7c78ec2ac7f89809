"""Say who wins a position, with the winning moves and an answer to every reply."""

import argparse
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from verify.cli.questions import Unanswerable, answering, find_game
from verify.cli.solution import solution
from verify.cli.theorems import best_strategy
from verify.report.terminal import Terminal
from verify.report.words import printable

EPILOG = """\
examples:
  verify solve claims/games/chomp.py::chomp "[3, 2]"
  verify solve claims/games/chomp.py::chomp "bar(3, 4)" --markdown
"""
_LARGEST_BUDGET = 10**6


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_question(parser)
    parser.add_argument("--markdown", action="store_true", help="print it ready for a lesson")


def add_question(parser: argparse.ArgumentParser, position: str | None = None) -> None:
    """The arguments of every command about a game. `position` is the help for an optional one."""
    add = parser.add_argument
    add("game", metavar="FILE::GAME", help="a claim file, and the name of a Game in it")
    add(
        "position",
        metavar="POSITION",
        nargs="*" if position else "+",  # so that the shell may split `3, 2`
        help=position or "an expression of the claim language, which may use the file's names",
    )
    add("--budget", metavar="N", type=_budget, default=1, help="multiply the limit on work by N")


def run(args: argparse.Namespace) -> int:
    def answer() -> int:
        named = find_game(args.game)
        position = named.position(" ".join(args.position))
        with working() as progress:
            strategy = best_strategy(named, position, args.budget, progress)
            text = solution(strategy, position, args.markdown)
        print(text)
        return 0

    return status_of(answer)


def status_of(answer: Callable[[], int]) -> int:
    try:
        with answering():
            return answer()
    except Unanswerable as error:
        sys.stdout.flush()
        print(printable(f"error: {error}"), file=sys.stderr)
        return 2


@contextmanager
def working() -> Iterator[Callable[[str], None]]:
    """Show progress on a terminal, but only until the block ends."""
    with Terminal(sys.stderr) as terminal:
        shown = True
        yield lambda activity: terminal.progress(0, 1, activity) if shown else None
        shown = False


def _budget(text: str) -> float:
    try:
        if 0 < (budget := float(text)) <= _LARGEST_BUDGET:
            return budget
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(
        f"expected a number above 0, up to {_LARGEST_BUDGET:,}, not {text!r}"
    )
