"""What `solve`, `play` and `explore` share: the game named, typed-in values, and an engine."""

import ast
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from unicodedata import normalize

from verify.engines.evaluate.interpreter import Interpreter
from verify.engines.evaluate.meter import DEFAULT_STEPS
from verify.engines.evaluate.strategy import Strategy
from verify.engines.handover import HEAD_START, Assistant
from verify.frozen import frozen
from verify.language import build, catalogue
from verify.language.checking import expressions
from verify.language.checking.modules import Module
from verify.language.checking.scope import Entity, Scope, Shared, suggest
from verify.language.checking.syntax import parse
from verify.language.claims import Claim
from verify.language.files import display_name
from verify.language.limits import FRAMES, recursion_limit
from verify.language.loader import Loader
from verify.language.source import Source, SourceError, Span
from verify.language.tree import TRUE, Expr, Game, Var
from verify.language.types import Type
from verify.language.values import (
    BrokenGame,
    OutOfBudget,
    Undecided,
    Undefined,
    Value,
    brief_value,
)
from verify.report.words import printable, shorten
from verify.run.discovery import load

_READING_STEPS = 2_000_000  # for the value of what was typed in
_SPARE_BYTES = 4 << 20


class Unanswerable(Exception):
    """Why a question has no answer, as a clause."""


@contextmanager
def answering() -> Iterator[None]:
    """Turn each way in which evaluation can fail into `Unanswerable`."""
    # Once memory has run out, even saying so needs some.
    spare = bytearray(_SPARE_BYTES)
    try:
        with recursion_limit(FRAMES):
            try:
                yield
            finally:
                spare.clear()
    except OutOfBudget as error:
        advice = "; `--budget` multiplies it" if "work" in str(error) else ""
        raise Unanswerable(f"no answer: {error}{advice}") from None
    except BrokenGame as error:
        raise Unanswerable(f"the game is broken: {error}") from None
    except (Undefined, Undecided) as error:
        raise Unanswerable(f"the rules of the game cannot be evaluated: {error}") from None
    except RecursionError:
        raise Unanswerable("no answer: definitions call each other too deeply") from None
    except MemoryError:
        raise Unanswerable("no answer: the machine ran out of memory") from None


@frozen
class NamedGame:
    module: Module
    name: str  # in that file, which may have imported it under a new one
    game: Game
    loader: Loader

    def syntax(self, text: str, what: str) -> tuple[ast.expr, Scope]:
        """Text that was typed in, parsed, and the names of the file for it."""
        line = printable(" ".join(text.split()))
        source = replace(self.module.source, name=f"<{what}>", lines=(line,), generated=True)
        with _reading(source, what):
            match parse(source).body:
                case [ast.Expr(value=node)]:
                    return node, Scope(_Names(source, self.module))
            raise SourceError(source.name, 1, "write one expression")

    def expression(self, text: str, type_: Type, what: str, names: Sequence[Var] = ()) -> Expr:
        node, scope = self.syntax(text, what)
        with _reading(scope.home.source, what):
            inner = scope.plus({var.name: var for var in names})
            expr = expressions.typed(node, type_, inner, f"a {what} of {self.name}")
        self.module.complete(expr)
        return expr

    def value(self, text: str, type_: Type, what: str) -> Value:
        expr, interpreter = self.expression(text, type_, what), Interpreter()
        interpreter.meter.restart(_READING_STEPS)
        try:
            return interpreter.evaluate(expr)
        except (Undefined, Undecided, OutOfBudget) as error:
            raise Unanswerable(f"the {what} `{_quoted(text)}` has no value: {error}") from None

    def position(self, text: str) -> Value:
        game = self.game
        position = self.value(text, game.position, "position")
        try:
            if Interpreter().function(game.valid)(position):
                return position
            cause = "false"
        except Undefined as error:
            cause = f"undefined ({error})"
        shown = shorten(brief_value(position, game.position), 200)
        where = f"`{game.valid.name}` ({game.valid.span})"
        raise Unanswerable(f"{shown} is not a position of {self.name}: {where} is {cause} there")


@dataclass
class _Names:
    """Those of a file, for text that is not in it."""

    source: Source
    module: Module

    @property
    def shared(self) -> Shared:
        return self.module.shared

    def lookup(self, name: str) -> Entity | None:
        return self.module.lookup(name)

    def names(self) -> Iterable[str]:
        return self.module.names()

    def member(self, path: tuple[str, ...], name: str, span: Span) -> Entity:
        return self.module.member(path, name, span)


@contextmanager
def _reading(source: Source, what: str) -> Iterator[None]:
    try:
        yield
    except SourceError as error:
        if error.file != source.name:
            raise
        cause = f"cannot read the {what} `{_quoted(source.lines[0])}`: {error.cause}"
        raise Unanswerable(cause) from None


def _quoted(text: str) -> str:
    return shorten(text.strip(), 80)


def find_game(target: str) -> NamedGame:
    """The game of `FILE::GAME`, or of a module of the library. A lone game needs no name."""
    file, _, name = target.rpartition("::")
    if not file or os.path.exists(target):
        file, name = target, ""
    path, shown = Path(file), display_name(Path(file))
    if file.startswith("verify.library.") and not os.path.exists(file):
        if file not in catalogue.modules():
            hint = catalogue.module_hint(file.rpartition(".")[2])
            raise Unanswerable(f"there is no module `{file}`{hint}")
        path, shown = catalogue.modules()[file], file
    loader = Loader()
    module, name = load(loader, path), normalize("NFC", name)
    if module is None:
        raise Unanswerable(f"{shown} has no `verify` block, and so no game")
    game = module.lookup(name)
    if not isinstance(game, Game):
        games, errors = _games(module)
        if name or len(games) != 1:
            if errors and not games:
                raise errors[0]
            lacks = f"no game named `{name}`" if name else "several games" if games else "no game"
            choices = f"; write {' or '.join(f'`{shown}::{each}`' for each in games)}"
            hint = suggest(name, games) or (choices if games else "")
            raise Unanswerable(f"{shown} has {lacks}{hint}")
        ((name, game),) = games.items()
    module.complete(*(build.call(notion) for notion in game.notions.values()))
    return NamedGame(module, name, game, loader)


def _games(module: Module) -> tuple[dict[str, Game], list[SourceError]]:
    games, errors = {}, []
    for name in module.names():
        try:
            if isinstance(entity := module.lookup(name), Game):
                games[name] = entity
        except SourceError as error:
            errors.append(error)
    return games, errors


def engine_for(
    question: Expr,
    budget: float,
    progress: Callable[[str], None],
    params: tuple[Var, ...] = (),
    cases: Expr | None = None,
) -> Interpreter:
    """An interpreter that turns to native code, with tables sized for `question` on `cases`."""
    claim = Claim("", "", "", question.span, "", params, TRUE, build.defined(question), check=cases)
    assistant = Assistant()
    assistant.begin(claim, progress)
    assistant.allow(HEAD_START)
    assistant.interpreter.meter.restart(int(DEFAULT_STEPS * budget))
    return assistant.interpreter


def strategy_from(
    game: Game, position: Value, budget: float, progress: Callable[[str], None]
) -> Strategy:
    question = build.call(game.notions["winning"], build.literal(position, game.position))
    return Strategy(game, engine_for(question, budget, progress))
