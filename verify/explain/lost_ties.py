"""What a claim still quotes when one of its ties has failed."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from verify.language.checking.statements import placeholders
from verify.language.claims import Claim, Quote
from verify.language.source import SourceError
from verify.language.walk import all_steps
from verify.lessons.ties import tie
from verify.report.record import Passage


def still_quoted(claim: Claim, root: Path) -> tuple[Passage, ...]:
    """Each quote and table is tried alone, so that one lost sentence does not orphan the rest."""
    steps = (step.quote for step in all_steps(claim.proof) if step.quote)
    passages: list[Passage] = []
    for source in dict.fromkeys([*claim.sources, *steps]):
        names = placeholders(source.words) if isinstance(source, Quote) else [source.into]
        params = tuple(param for param in claim.tied if param.name in names)
        with suppress(SourceError):
            passages += tie(replace(claim, sources=(source,), proof=(), tied=params), root).passages
    return tuple(passages)
