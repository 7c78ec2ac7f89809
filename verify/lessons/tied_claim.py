"""A claim together with what it read from its lessons."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from verify.language.claims import Claim, Quote
from verify.language.values import Value
from verify.report.record import Passage

if TYPE_CHECKING:
    from verify.lessons.layout import Region
    from verify.lessons.lesson import Lesson


@dataclass(frozen=True, eq=False)
class Tied:
    claim: Claim  # with the lesson's values fixed
    passages: tuple[Passage, ...] = ()  # one for each of `claim.sources`
    step_passages: dict[Quote, Passage] = field(default_factory=dict)
    rows: dict[str, tuple[Passage, ...]] = field(default_factory=dict)  # by table parameter
    values: tuple[Value, ...] = ()  # of `claim.tied`
    places: "tuple[tuple[Lesson, Region], ...]" = ()  # of every passage, the steps' included
    unfixed: Claim | None = None  # the claim as written, if it reads any value
