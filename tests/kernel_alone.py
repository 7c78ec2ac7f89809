"""Verdicts from the kernel and its engines, with no enumeration to hide a hole in them."""

import atexit
import re
from functools import cache

import support

from verify.engines.evaluate.enumeration import Tally
from verify.engines.smt.attempts import Effort
from verify.engines.smt.solvers import Solver
from verify.explain.findings import Findings
from verify.kernel import seal, theorems
from verify.kernel.fingerprints import statement_of
from verify.language.limits import FRAMES, recursion_limit
from verify.language.walk import lemmas_of
from verify.lessons.tied_claim import Tied
from verify.run.proving.attempt import Attempt
from verify.search.termination import Termination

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
    """`lookup` finds a claim by its id. Termination facts and lemmas are settled once."""

    def __init__(self, lookup, effort=MODEST):
        self._lookup, self._effort = lookup, effort
        self._termination = Termination(solver())
        self._theorems = {}

    def attempt(self, claim, tally=None):
        solver().failures.clear()
        findings = Findings(tally or Tally(satisfied=True), tuple(lemmas_of(claim)))
        return BlindAttempt(Tied(claim), findings, self._lookup, solver(), self._termination)

    def derivation(self, claim):
        attempt = self.attempt(claim)
        with recursion_limit(FRAMES):
            return attempt.derive(claim, attempt.lemmas_of(claim), self._effort, thorough=False)[1]

    def theorem(self, claim):
        if claim not in self._theorems:
            self._theorems[claim] = None  # while its lemmas are looked at
            if certificate := self.derivation(claim).certificate:
                lemmas = filter(None, (self.theorem(self._lookup(id_)) for id_ in lemmas_of(claim)))
                met = seal.seal(theorems.Example, statement=statement_of(claim))
                self._theorems[claim] = theorems.conclude(claim, certificate, met, lemmas)
        return self._theorems[claim]

    def proves(self, claim):
        return self.theorem(claim) is not None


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
