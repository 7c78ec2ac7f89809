"""The patterns of proof, in the order in which they are tried."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from verify.evaluate.cases import Case, fixed_values
from verify.language.claims import Claim
from verify.language.loader import Loader
from verify.search.drafts import Draft, Proof
from verify.search.induction import by_induction
from verify.search.names import Names
from verify.search.openings import by_opening, by_stealing
from verify.search.options import by_options
from verify.search.outcomes import by_outcomes
from verify.search.roots import by_roots
from verify.search.subject import MISFITS, Derives, Search, Subject

_STEPS = 3_000_000  # of the interpreter, for one whole search
_PATTERNS: tuple[Callable[[Subject], Iterator[Draft]], ...] = (
    by_outcomes,
    by_options,
    by_stealing,
    by_opening,
    by_roots,
    by_induction,
)


def proposals(
    claim: Claim, loader: Loader, seen: Iterable[Case], derives: Derives
) -> Iterator[Proof]:
    """Proofs that pass on small cases. `seen` has values of the free parameters."""
    search = Search(loader, Names(claim, loader), derives)
    search.interpreter.meter.restart(_STEPS)
    fixed = fixed_values(claim, search.interpreter)
    envs = ({**fixed, **dict(zip(claim.free, case, strict=True))} for case in seen)
    subject = Subject(claim, search, [tuple(env[p] for p in claim.params) for env in envs])
    for pattern in _PATTERNS:
        with suppress(*MISFITS):
            for draft in pattern(subject):
                if subject.rehearsed(draft):
                    yield subject.proof(draft)
