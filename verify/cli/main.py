"""Choosing the subcommand, and turning whatever goes wrong into an exit status."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module

from verify import __version__
from verify.cli.usage import Parser, UsageError
from verify.run.tuning import tuned

# Each is a module here, with `add_arguments`, `run` and perhaps an `EPILOG` for its help.
COMMANDS = {
    "init": "write a small project to start from",
    "check": "enumerate and prove claims",
    "prove": "find a proof of a claim, and print it as source",
    "coverage": "list the statements of a lesson that no claim covers",
    "draft": "print a claim for each statement of a lesson that has none",
    "solve": "say who wins a position, with an answer to every reply",
    "play": "play a position against the winning strategy",
    "explore": "tabulate a game, guess its rule and try to prove it",
    "library": "list the library's definitions and lemmas",
}

_EXAMPLES = """\
examples:
  verify init course                start a project in the folder course/
  verify check --out reports        check claims/ and write reports/index.html
  verify coverage lessons/nim.md    find what the lesson says without a claim
  verify check --help               the options of one command
"""


def main(arguments: Sequence[str] | None = None) -> int:
    """Without `arguments` this is the whole process, and tunes it."""
    words = list(sys.argv[1:] if arguments is None else arguments)
    # Python leaves a stream that was closed before it started as None.
    sys.stdout, sys.stderr = sys.stdout or io.StringIO(), sys.stderr or io.StringIO()
    if arguments is None:
        gc.set_threshold(0)  # no search for cycles is to follow the run
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status = tuned(lambda: _run(words))
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        print("verify: interrupted", file=sys.stderr)
        return 130
    except BrokenPipeError:
        _drop_output()
        return 141
    except Exception as error:
        return _explain(error, "--json" in words)
    finally:
        if arguments is None:
            gc.freeze()  # or Python would search every solved position for cycles as it exits


def _run(words: list[str]) -> int:
    if not words or words[0] not in COMMANDS:
        return _without_command(words)
    module = import_module(f"verify.cli.{words[0]}")  # the others are never imported
    parser = Parser(f"verify {words[0]}", module.__doc__, getattr(module, "EPILOG", None))
    module.add_arguments(parser)
    return int(module.run(parser.read(words[1:])))


def _without_command(words: list[str]) -> int:
    listing = "".join(f"  {name:<10}{summary}\n" for name, summary in COMMANDS.items())
    description = f"Check the mathematics in lessons.\n\ncommands:\n{listing}"
    parser = Parser("verify", description, _EXAMPLES)
    parser.usage = "verify COMMAND [OPTIONS]"
    parser.add_argument("--version", action="version", version=f"verify {__version__}")
    parser.add_argument("command", nargs="?", help=argparse.SUPPRESS)
    if not words:
        parser.print_help(sys.stderr)
        return 2
    if words[0] == "help":
        return _run([*words[1:2], "--help"])
    if words[0].startswith("-") and (later := [word for word in words if word in COMMANDS]):
        parser.error(f"the command comes first, as in `verify {later[0]} {words[0]}`")
    parser.read(words[:1])
    from verify.language.checking.scope import suggest

    hint = suggest(words[0], COMMANDS) or f"; the commands are {', '.join(COMMANDS)}"
    if os.path.exists(words[0]):
        hint = f"; did you mean `verify check {words[0]}`?"
    parser.error(f"unknown command `{words[0]}`{hint}")


def _explain(error: Exception, as_json: bool) -> int:
    """One line on standard error and, if JSON was asked for, a report that holds it."""
    from verify.language.source import SourceError
    from verify.report.jsonform import dumps
    from verify.report.record import Problem, Report
    from verify.report.words import fault, printable

    if isinstance(error, UsageError):
        report = Report(errors=(Problem("", 0, error.cause),))
        message = f"{error.command}: {error.cause}\nSee `{error.command} --help`."
    elif isinstance(error, SourceError):
        report = Report(errors=(Problem(error.file, error.line, error.cause, error.column),))
        message = f"error: {error}"
    elif isinstance(error, OSError) and error.strerror:  # such as a full disk behind a redirection
        cause = f"{error.filename}: {error.strerror}" if error.filename else error.strerror
        report, message = Report(errors=(Problem("", 0, cause),)), f"verify: {cause}"
    else:
        report = Report(faults=(fault(error),))
        message = f"verify: internal fault, please report it: {report.faults[0]}"
    print(printable(message), file=sys.stderr)
    try:
        print(dumps(report) if as_json else "", end="", flush=True)
    except OSError:
        _drop_output()
    return report.exit_status


def _drop_output() -> None:
    """Or Python would fail once more, aloud, when it flushes the stream at exit."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
