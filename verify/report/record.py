"""The result of a run, as plain data. Its JSON form is what every other format is made from."""

from dataclasses import dataclass, field
from typing import Any

FORMAT = 1
VERDICTS = ("error", "refuted", "flawed", "proved", "cited", "checked", "unknown")


@dataclass(frozen=True)
class Passage:
    """Words or a table of a lesson that a claim or a step is tied to."""

    file: str
    line: int
    end_line: int
    text: str
    values: dict[str, str] = field(default_factory=dict)  # parameters read from it


@dataclass(frozen=True)
class StepResult:
    """One thing that a proof had to establish."""

    file: str
    line: int
    text: str
    label: str | None = None
    depth: int = 0  # how far it is nested in `if`, `for` and arguments
    status: str = "open"  # "proved", "open" or "failed"
    engine: str | None = None  # what closed it
    note: str = ""
    cases: int | None = None  # how many cases reached it; None for a step that is not replayed
    queries: tuple[str, ...] = ()  # its `.smt2` files, relative to the output folder
    confirmed_by: tuple[str, ...] = ()  # other solvers that agreed
    passage: Passage | None = None


@dataclass(frozen=True)
class Failure:
    """The place where a claim or a step is false, and the values there."""

    file: str
    line: int
    text: str
    values: dict[str, str] = field(default_factory=dict)
    passage: Passage | None = None  # the sentence or table row at fault


@dataclass(frozen=True)
class ClaimResult:
    id: str
    file: str
    line: int
    name: str
    title: str
    verdict: str
    expected: str
    ok: bool
    cases: int = 0
    counterexample: dict[str, Any] | None = None
    step: str | None = None
    message: str = ""
    statement: str = ""
    range: str = ""  # the cases enumerated, in words and source
    enumerated_by: str | None = None  # "interpreter" or "native"
    method: str | None = None  # "written proof", "found proof", "solver" or "evaluation"
    strategy: str | None = None  # of a found proof, in words
    proof: str | None = None  # source of a found proof
    steps: tuple[StepResult, ...] = ()
    lemmas: tuple[str, ...] = ()  # ids of the claims that it calls
    cited: tuple[str, ...] = ()  # outside theorems that it rests on, its lemmas' included
    failure: Failure | None = None
    passages: tuple[Passage, ...] = ()
    notes: tuple[str, ...] = ()  # hints, the shape of a failure, fallbacks


@dataclass(frozen=True)
class Problem:
    """A fault that belongs to no single claim."""

    file: str
    line: int
    message: str
    column: int = 1


@dataclass(frozen=True)
class Report:
    claims: tuple[ClaimResult, ...] = ()
    errors: tuple[Problem, ...] = ()
    faults: tuple[str, ...] = ()  # faults of `verify` itself

    @property
    def exit_status(self) -> int:
        if self.faults:
            return 3
        if self.errors or not self.claims or any(c.verdict == "error" for c in self.claims):
            return 2
        return 0 if all(claim.ok for claim in self.claims) else 1
