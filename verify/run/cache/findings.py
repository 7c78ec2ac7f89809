"""The findings of claims, kept from one run to the next. Their theorems are concluded afresh."""

import io
import pickle
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from verify.explain.findings import Findings
from verify.language.claims import Claim
from verify.language.loader import Loader
from verify.lessons.tied_claim import Tied
from verify.run.cache.keys import Keys, Places
from verify.run.cache.moving import Lost, moved
from verify.run.cache.store import Store

_PLAIN = {("fractions", "Fraction"), ("collections", "Counter")}
_ROOMS = ("verify.engines.", "verify.explain.", "verify.kernel.", "verify.report.record")


class Cache:
    def __init__(self, store: Store, loader: Loader, audit: bool) -> None:
        self._store, self._loader, self._audit, self._keys = store, loader, audit, Keys()
        self._missing: dict[str, tuple[str, Places]] = {}

    def recall(self, tied: Tied, lemmas: Iterable[Claim]) -> Findings | None:
        key, places = self._keys.of(tied, lemmas)
        key = f"findings {self._audit} {key}"
        if data := self._store.get(key):
            with suppress(Lost, pickle.UnpicklingError):
                findings, lines, passages, names = _Records(io.BytesIO(data)).load()
                if names == self._names(tied.claim, findings):
                    return moved(findings, Places(lines, passages), places)
        self._missing[tied.claim.id] = key, places
        return None

    def keep(self, claim: Claim, findings: Findings) -> None:
        """What a crash, the clock or a lack of memory had a hand in may differ next time."""
        if claim.id not in self._missing:  # it was recalled, and has been hunted since
            return
        key, places = self._missing[claim.id]
        if findings.faults or findings.disturbed or "memory" in (findings.tally.stopped or ""):
            return
        # Only the search and the explanations read the cases, and they have run.
        slim = replace(findings, tally=replace(findings.tally, outcomes={}), exhausted=None)
        entry = slim, places.lines, places.passages, self._names(claim, findings)
        self._store.put(key, pickle.dumps(entry))

    def _names(self, claim: Claim, findings: Findings) -> list[str]:
        """A found proof is printed in the names of its file: those that it might clash with."""
        if findings.proof is None:
            return []
        home = next(m for m in self._loader.modules() if m.source is claim.span.source)
        return sorted(name for name in home.names() if name in findings.proof)


class _Records(pickle.Unpickler):
    """Reads our own records and nothing else."""

    def find_class(self, module: str, name: str) -> Any:
        if (module, name) in _PLAIN or (module.startswith(_ROOMS) and name.isidentifier()):
            found = super().find_class(module, name)
            if isinstance(found, type) and found.__module__ == module:
                return found
        raise pickle.UnpicklingError(f"{module}.{name}")
