"""What is known of one claim before the verdicts of its lemmas are. It is plain data."""

from dataclasses import dataclass, field

from verify.engines.evaluate.cases import Case, size
from verify.engines.evaluate.enumeration import Tally
from verify.engines.evaluate.replay import FalseStep
from verify.frozen import frozen
from verify.kernel.evaluation import Exhausted
from verify.kernel.theorems import Certificate, Example
from verify.language.values import Value
from verify.report.record import Board, Failure, OutcomeMap, StepResult


@frozen
class Change:
    """Another value for one that a lesson gives."""

    param: str
    path: tuple[int, ...]  # into the parameter's value; in a formula, the number of a token
    value: Value


@dataclass
class Findings:
    tally: Tally
    lemmas: tuple[str, ...] = ()
    vacuous: bool = False  # nothing satisfies `given`
    example: Example | None = None
    exhausted: Exhausted | None = None
    certificate: Certificate | None = None
    derived_steps: set[int] = field(default_factory=set)  # by place in `walk.all_steps`
    method: str | None = None
    strategy: str | None = None
    proof: str | None = None
    steps: list[StepResult] = field(default_factory=list)
    queries: dict[str, str] = field(default_factory=dict)  # by the names that `steps` use
    open_part: str | None = None  # what stands in the way of a proof, as a clause
    failure: Failure | None = None  # where `show` is false
    blame: str = ""  # a sentence on the words of the lesson that are at fault
    changes: tuple[Change, ...] = ()  # each, alone, makes the claim hold
    outcome_map: OutcomeMap | None = None
    board: Board | None = None
    step_boards: tuple[Board, ...] = ()
    notes: list[str] = field(default_factory=list)
    hunted: bool = False  # for a counterexample beyond its range
    disturbed: bool = False  # by what the cache cannot see, such as a crash or the clock
    faults: list[str] = field(default_factory=list)  # of `verify` itself

    @property
    def derived(self) -> bool:
        """Whether the kernel has every obligation of a proof."""
        return self.certificate is not None and self.certificate.rule == "proof"


def first_flaw(findings: Findings) -> tuple[Case, FalseStep] | None:
    """A step that is false only where the kernel shows that no case can reach it is no flaw."""
    found = findings.tally.false_steps.values()
    flaws = [(case, s) for case, s in found if s.certain or s.step not in findings.derived_steps]
    return min(flaws, key=lambda f: (not f[1].certain, size(f[0]), f[1].step), default=None)
