"""What is known of one claim before the verdicts of its lemmas are. It is plain data."""

from dataclasses import dataclass, field

from verify.evaluate.enumeration import Tally
from verify.report.record import Board, Failure, OutcomeMap, StepResult


@dataclass
class Findings:
    tally: Tally
    lemmas: tuple[str, ...] = ()
    vacuous: bool = False  # nothing satisfies `given`
    covered: bool = False  # `given` allows only the enumerated cases
    derived: bool = False  # the kernel has every obligation of a proof
    derived_steps: set[int] = field(default_factory=set)  # by place in `walk.all_steps`
    method: str | None = None
    strategy: str | None = None
    proof: str | None = None
    steps: list[StepResult] = field(default_factory=list)
    queries: dict[str, str] = field(default_factory=dict)  # by the names that `steps` use
    open_part: str | None = None  # what stands in the way of a proof, as a clause
    failure: Failure | None = None  # where `show` is false
    blame: str = ""  # a sentence on the words of the lesson that are at fault
    outcome_map: OutcomeMap | None = None
    board: Board | None = None
    notes: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)  # of `verify` itself
