"""Reading the command line, with hints for what was mistyped."""

import argparse
import os
from typing import NoReturn


class UsageError(Exception):
    def __init__(self, command: str, cause: str) -> None:
        super().__init__(command, cause)
        self.command, self.cause = command, cause


class Parser(argparse.ArgumentParser):
    def __init__(self, prog: str, description: str | None, epilog: str | None) -> None:
        # No abbreviations: one that works today would break when an option is added.
        super().__init__(prog, None, description, epilog, [], _Formatter, allow_abbrev=False)

    def error(self, message: str) -> NoReturn:
        raise UsageError(self.prog, message.removeprefix("argument "))

    def read(self, words: list[str]) -> argparse.Namespace:
        # Options may stand between paths, but argparse loses a `--` when it allows that.
        parse = self.parse_known_args if "--" in words else self.parse_known_intermixed_args
        args, extra = parse(words)
        if options := [word.partition("=")[0] for word in extra if word.startswith("-")]:
            from verify.language.checking.scope import suggest

            # Every option begins with dashes, so they would make all of them look alike.
            names = {option.lstrip("-"): option for option in self._option_string_actions}
            hint = suggest(options[0].lstrip("-"), names)
            for name, option in names.items():
                hint = hint.replace(f"`{name}`", f"`{option}`")
            self.error(f"unknown option `{options[0]}`{hint}")
        if extra:
            self.error(f"unexpected argument `{extra[0]}`")
        args.words = words
        return args


class _Formatter(argparse.RawDescriptionHelpFormatter):
    def __init__(self, prog: str) -> None:
        # Left to find the width, argparse would import `shutil` on every run.
        columns = os.get_terminal_size(1).columns if os.isatty(1) else 0
        super().__init__(prog, width=max(columns or 80, 40) - 2)
