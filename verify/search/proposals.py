"""The patterns of proof, in the order in which they are tried."""

from collections.abc import Iterable, Iterator

from verify.engines.evaluate.cases import Case, fixed_values
from verify.language import walk
from verify.language.claims import Claim
from verify.language.tree import Prim
from verify.search.borrowing import by_library
from verify.search.characterisations import by_characterisation
from verify.search.conjecture import Conjecture, Pattern, Search
from verify.search.drafts import Proof
from verify.search.generalising import by_generalising
from verify.search.halving import by_halving
from verify.search.induction import by_induction
from verify.search.openings import by_opening, by_stealing
from verify.search.options import by_options
from verify.search.outcomes import by_outcomes
from verify.search.periods import by_period
from verify.search.roots import by_roots
from verify.search.witnesses import by_witness
from verify.search.xors import by_xor

_STEPS = 4_000_000  # of the interpreter, for one whole search


def proposals(claim: Claim, seen: Iterable[Case], search: Search) -> Iterator[Proof]:
    """Proofs that pass on small cases. `seen` has values of the free parameters."""
    search.interpreter.meter.restart(_STEPS)
    fixed = fixed_values(claim, search.interpreter)
    envs = ({**fixed, **dict(zip(claim.free, case, strict=True))} for case in seen)
    subject = Conjecture(claim, search, [tuple(env[p] for p in claim.params) for env in envs])
    for draft in subject.drafts(*_patterns(subject)):
        if subject.rehearsed(draft):
            yield subject.proof(draft)


def _patterns(subject: Conjecture) -> Iterator[Pattern]:
    # Where the rule is more than arithmetic, the library is likelier to help than the solver.
    show = subject.claim.show
    nodes = walk.nodes(show, *(f.body for f in walk.functions(show) if not f.game))
    is_deep = any(isinstance(node, Prim) and node.op in ("xor", "isqrt") for node in nodes)
    yield from (by_xor, by_library) if is_deep else ()
    yield from (by_halving, by_outcomes, by_options, by_stealing, by_characterisation, by_opening)
    yield from () if is_deep else (by_library,)
    yield from (by_roots, by_witness, by_period, by_induction, by_generalising)
