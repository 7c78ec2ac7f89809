"""A place in the tokens of a formula."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from verify.lessons.formulas.notation import Unreadable
from verify.lessons.formulas.tokens import EDGE, Token

NESTING = 30


class Cursor:
    def __init__(self, tokens: list[Token]) -> None:
        self._tokens, self._at, self._depth = list(tokens), 1, 0
        self.in_bars = False  # the innermost open bracket is a bare `|`

    def peek(self, ahead: int = 0) -> Token:
        return self._tokens[min(self._at + ahead, len(self._tokens) - 1)]

    def sees(self, *kinds: str) -> bool:
        return self.peek().kind in kinds

    def take(self, *kinds: str) -> Token | None:
        """The next token, if it is of one of these kinds."""
        if not self.sees(*kinds):
            return None
        self._at += 1
        return self._tokens[self._at - 1]

    def need(self, kind: str, what: str = "") -> Token:
        token = self.take(kind)
        if token is None:
            raise self.expected(what or f"`{kind}`")
        return token

    def expected(self, what: str) -> Unreadable:
        found = "the end" if self.sees(EDGE) else f"`{self.peek().text}`"
        after = f" after `{self.peek(-1).text}`" if self._at > 1 else ""
        return Unreadable(f"expected {what}{after}, but found {found}")

    def split_digit(self) -> None:
        """Make the first digit of a number a token of its own, as `\\frac12` needs."""
        token = self.peek()
        if token.kind == "number" and len(token.text) > 1 and token.text.isdigit():
            parts = [replace(token, text=token.text[0]), replace(token, text=token.text[1:])]
            self._tokens[self._at : self._at + 1] = parts

    @contextmanager
    def nested(self, in_bars: bool = False) -> Iterator[None]:
        if self._depth >= NESTING:
            raise Unreadable(f"it is nested more than {NESTING} deep")
        outer, self.in_bars = self.in_bars, in_bars
        self._depth += 1
        yield
        self._depth -= 1
        self.in_bars = outer
