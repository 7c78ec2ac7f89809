"""Enumerating the claims about one game, one after another, without solving it twice."""

from collections.abc import Callable, Mapping

from verify.evaluate.enumeration import Enumerator, Tally
from verify.evaluate.interpreter import Interpreter
from verify.language.claims import Claim


class Lane:
    def __init__(self) -> None:
        self._interpreter = Interpreter()

    def enumerate(
        self, claim: Claim, lemmas: Mapping[str, Claim], progress: Callable[[str], None]
    ) -> Tally:
        self._interpreter.meter.on_progress = lambda steps: progress(f"{steps:,} steps")
        return Enumerator(claim, lemmas, self._interpreter).run()
