"""Verdicts from the kernel and its engines, with no enumeration to hide a hole in them."""

import atexit
import re
from functools import cache

import support

from verify.evaluate.enumeration import Tally
from verify.kernel import verdicts
from verify.language.limits import FRAMES, recursion_limit
from verify.pipeline.discovery import lemmas_of
from verify.pipeline.findings import Findings
from verify.pipeline.proving import Attempt
from verify.pipeline.routine import Routine
from verify.pipeline.tied import Tied
from verify.smt.attempts import Effort
from verify.smt.solvers import Solver

MODEST = Effort(rounds=3, work=300_000)
_EITHER = r"«(.*?)\|(.*?)»"


@cache
def solver():
    started = Solver()
    atexit.register(started.close)
    return started


class BlindAttempt(Attempt):
    def try_cases(self, cases):
        """A solver's models are not replayed, so no counterexample ever comes to light."""


class Kernel:
    """`lookup` finds a claim by its id. Routine facts and lemmas are settled once."""

    def __init__(self, lookup, effort=MODEST):
        self._lookup, self._effort = lookup, effort
        self._routine = Routine(solver())
        self._verdicts = {}

    def attempt(self, claim, tally=None):
        solver().failures.clear()
        findings = Findings(tally or Tally(satisfied=True), tuple(lemmas_of(claim)))
        return BlindAttempt(Tied(claim), findings, self._lookup, solver(), self._routine)

    def derivation(self, claim):
        attempt = self.attempt(claim)
        with recursion_limit(FRAMES):
            return attempt.derive(claim, attempt.lemmas_of(claim), self._effort, thorough=False)[1]

    def proves(self, claim):
        if claim not in self._verdicts:
            self._verdicts[claim] = "unknown"  # while its lemmas are looked at
            evidence = verdicts.Evidence(satisfied=True, derived=self.derivation(claim).complete)
            lemmas = [self._lookup(id_) for id_ in lemmas_of(claim)] if evidence.derived else []
            standing = ["proved" if self.proves(lemma) else "unknown" for lemma in lemmas]
            self._verdicts[claim] = verdicts.verdict(claim, evidence, standing)
        return self._verdicts[claim] == "proved"


def proves(text, effort=MODEST):
    """Whether the last claim of `text` is proved."""
    claims = support.claims(text)
    return Kernel(claims.__getitem__, effort).proves(list(claims.values())[-1])


def claim(params, *lines, above=""):
    return "\n    ".join([f"{above}\n@claim\ndef main({params}):", *lines]) + "\n"


def on_n(*lines, above=""):
    return claim("n: int", *lines, above=above)


def on_xs(*lines, above=""):
    return claim("xs: list[int]", *lines, above=above)


def sound(text):
    """`text` with the first of each `«one|other»`."""
    return re.sub(_EITHER, r"\1", text)


def unsound(text):
    return re.sub(_EITHER, r"\2", text)
