"""A claim together with what it read from its lessons."""

from dataclasses import field
from typing import TYPE_CHECKING

from verify.frozen import frozen, unique
from verify.language.claims import Claim, Quote
from verify.language.source import SourceError
from verify.language.types import Type
from verify.language.values import Value
from verify.report.record import Passage

if TYPE_CHECKING:
    from verify.lessons.lesson import Lesson
    from verify.lessons.traced import Region


@frozen
class Reading:
    """One value in a sentence, or one cell of a table, and where the lesson has it."""

    param: str
    path: tuple[int, ...]  # indices into the parameter's value: (), (row,) or (row, column)
    type: Type
    value: Value
    file: str
    line: int
    start: int  # offsets into the text of `file`; maths delimiters and emphasis lie outside
    end: int
    says: str  # the text between them


class StaleQuote(SourceError):
    """The quoted words are no longer in the lesson."""

    quote: str = ""  # as the claim writes them
    lesson: "Lesson | None" = None  # the file that has the nearest sentence
    nearest: Passage | None = None  # the sentence most like them


@unique
class Tied:
    claim: Claim  # with the lesson's values fixed
    passages: tuple[Passage, ...] = ()  # one for each of `claim.sources`
    step_passages: dict[Quote, Passage] = field(default_factory=dict)
    rows: dict[str, tuple[Passage, ...]] = field(default_factory=dict)  # by table parameter
    values: tuple[Value, ...] = ()  # of `claim.tied`
    places: "tuple[tuple[Lesson, Region], ...]" = ()  # of every passage, the steps' included
    unfixed: Claim | None = None  # the claim as written, if it reads any value
    readings: tuple[Reading, ...] = ()  # of the literal values; a formula has none
    formulas: tuple[Reading, ...] = ()  # one for each place; its value is a `Written`
    original: Claim | None = None  # the claim before any formula or value was put in
    # The wording that it answers for: its quotes, and the cells that it reads or names whole.
    quoted: "tuple[tuple[Lesson, Region], ...]" = ()
