"""Play a position against the winning strategy."""

import argparse
import io
import re
import sys
from textwrap import fill

from verify.cli.questions import NamedGame, Unanswerable, find_game
from verify.cli.solve import add_question, status_of, working
from verify.cli.theorems import best_strategy
from verify.engines.evaluate.strategy import DRAWN, LOST, WON, Option, Strategy
from verify.explain.boards import OUTCOMES
from verify.explain.text_pictures import sketch
from verify.language.source import SourceError
from verify.language.values import Value, brief_value
from verify.report.words import one_line, printable

EPILOG = """\
verify takes the winning side: it starts only if the position is won for the player to move.
Type a move as the game writes it, such as `(1, 0)` or just `1 0`; `quit` leaves the game.

example:
  verify play claims/games/chomp.py::chomp "bar(3, 4)"
"""
_QUITTING = ("quit", "q", "exit")
_LISTED = 60
_ENDINGS = {WON: "You win.", DRAWN: "It is a draw.", LOST: "You lose."}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_question(parser)
    parser.add_argument("--first", action="store_true", help="move first, whoever that favours")


def run(args: argparse.Namespace) -> int:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")

    def answer() -> int:
        named = find_game(args.game)
        position = named.position(" ".join(args.position))
        with working() as progress:
            strategy = best_strategy(named, position, args.budget, progress)
            value = strategy.value(position)
        yours = args.first or value != WON
        outcome = (
            "drawn with best play"
            if value == DRAWN
            else f"{OUTCOMES[value]} for the player to move"
        )
        print(f"This position is {outcome}. {'You start' if yours else 'verify starts'}.")
        _play(named, strategy, position, yours)
        return 0

    return status_of(answer)


def _play(named: NamedGame, strategy: Strategy, position: Value, yours: bool) -> None:
    game = named.game
    while True:
        print(f"\nPosition: {brief_value(position, game.position)}")
        for line in sketch(game, position):
            print(f"  {line}")
        options = strategy.options(position)
        if not options:
            result = strategy.value(position) * (1 if yours else -1)
            print(f"{'You have' if yours else 'verify has'} no move. {_ENDINGS[result]}")
            return
        option = _ask(named, options) if yours else strategy.best(position)
        if option is None:
            print("The game is left unfinished.")
            return
        if not yours:
            print(f"verify plays {brief_value(option.move, game.move)}.")
        position, yours = option.leaves, not yours


def _ask(named: NamedGame, options: list[Option]) -> Option | None:
    """The reader's move, or None to stop."""
    type_, legal = named.game.move, {option.move: option for option in options}
    # A move is not to be split between lines.
    moves = [brief_value(option.move, type_).replace(" ", "\0") for option in options[:_LISTED]]
    more = [f"and {len(options) - _LISTED:,} more"] if options[_LISTED:] else []
    listing = fill(f"Legal moves: {'  '.join(moves + more)}", 80, subsequent_indent="  ")
    print(listing.replace("\0", " "))
    while (line := _read_line()) is not None:
        if not line:
            continue
        try:
            move = named.value(_with_commas(line), type_, "move")
        except (Unanswerable, SourceError) as error:
            cause = str(error)
        else:
            if move in legal:
                return legal[move]
            cause = f"{brief_value(move, type_)} is not a legal move here"
        stop = "" if cause.endswith("?") else "."
        print(printable(f"{cause[0].upper()}{cause[1:]}{stop} Try again, or type `quit`."))
    return None


def _read_line() -> str | None:
    try:
        print("Your move: ", end="", flush=True)
        line = sys.stdin.readline() if sys.stdin else ""
    except KeyboardInterrupt:
        line = ""
    if not (line and sys.stdin.isatty()):  # a terminal has shown the line already
        print(one_line(line))
    return None if not line or line.strip().lower() in _QUITTING else line.strip()


def _with_commas(line: str) -> str:
    """`1 0` means `1, 0`."""
    words = line.split()
    return ", ".join(words) if all(re.fullmatch(r"-?\d+", word) for word in words) else line
