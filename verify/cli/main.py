"""Choosing the subcommand, and turning whatever goes wrong into an exit status."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from verify import __version__

COMMANDS = {
    "check": "enumerate and prove claims",
    "coverage": "list the statements of a lesson that no claim covers",
}


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    parser = argparse.ArgumentParser(prog="verify", description="Check the mathematics in lessons.")
    parser.add_argument("--version", action="version", version=f"verify {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary)
        if words[:1] == [name]:  # the others are never imported
            module = import_module(f"verify.cli.{name}")
            command.description = module.__doc__
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    args = parser.parse_args(words)
    try:
        return int(args.run(args))
    except KeyboardInterrupt:
        print("verify: interrupted", file=sys.stderr)
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
