"""The result of a run, as plain data. Its JSON form is what every other format is made from."""

from dataclasses import field
from typing import Any, Literal

from verify.frozen import frozen

FORMAT = 1


@frozen
class Passage:
    """Words or a table of a lesson that a claim or a step is tied to."""

    file: str
    line: int
    end_line: int
    text: str
    values: dict[str, str] = field(default_factory=dict)  # parameters read from it
    start: int | None = None  # offsets into the text of the lesson
    end: int | None = None

    def overlaps(self, other: "Passage | Statement") -> bool:
        """For two stretches of one file."""
        if self.start is None or self.end is None or other.start is None or other.end is None:
            return self.line <= other.end_line and other.line <= self.end_line
        return self.start < other.end and other.start < self.end


@frozen
class OpenGoal:
    """The part of an open step that the solver could not prove, in the author's names."""

    goal: str  # source of what is wanted
    part: str = ""  # which part of the step that is, in words; empty for the whole of it
    known: tuple[str, ...] = ()  # source of the facts at hand, in the order of the proof
    # "unsupported": the solver has a model of those facts, as far as it unfolded them, in which
    # the goal fails, so a fact is missing. "gave up": it reached a limit, or cannot express it.
    reason: Literal["unsupported", "gave up"] = "gave up"
    lemmas: tuple[str, ...] = ()  # calls that were tried, and together close the step
    imports: tuple[str, ...] = ()  # the lines that those calls need
    advice: str = ""  # a sentence on what to write


@frozen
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
    goals: tuple[OpenGoal, ...] = ()  # what is open in it


@frozen
class Failure:
    """The place where a claim or a step is false, and the values there."""

    file: str
    line: int
    text: str
    values: dict[str, str] = field(default_factory=dict)
    passage: Passage | None = None  # the sentence or table row at fault


@frozen
class OutcomeMap:
    """Who wins at each value of a claim's one or two integer parameters.

    `rows[j][i]` is the cell at `x = x_start + i`, `y = y_start + j`. It is "W", "L" or "D" (won,
    lost or drawn for the player to move), or "." where there is no case. With one parameter, `y`
    is None and there is one row. Only the first 200 cells, or 40 by 40, are drawn.
    """

    subject: str  # source of the position that a cell stands for, such as "two_rows(a, b)"
    x: str  # the parameter that runs left to right
    x_start: int
    rows: tuple[str, ...]
    y: str | None = None  # the parameter that runs bottom to top
    y_start: int = 0
    failing: tuple[tuple[int, int], ...] = ()  # the cells (i, j) at which the claim is false


@frozen
class Symbol:
    """A mark that a game puts on a square, counted from 0 at the bottom left."""

    column: int
    row: int
    text: str


@frozen
class Position:
    """A position of a game, in words and as the numbers to draw."""

    text: str  # as the claim language writes it, such as "[3, 1]"
    numbers: tuple[int, ...] = ()  # its integers in order, flattened; empty for words only
    outcome: Literal["won", "lost", "drawn"] | None = None  # for the player to move in it
    symbols: tuple[Symbol, ...] = ()


@frozen
class Reply:
    """The best answer to the move of a board."""

    move: str
    after: Position
    square: tuple[int, ...] = ()


@frozen
class Board:
    """A counterexample as a position, with the move that breaks the claim if there is one.

    The style says what a position's numbers mean:

    - "rows": the lengths of rows of squares, bottom row first;
    - "heaps": the sizes of heaps, left to right;
    - "grid": two numbers are the column and row of a token, counted from 0 at the bottom left.
      More are the contents of cells (0 is empty), top row first, `columns` to a row; with
      `columns` left out, a square number of cells makes a square;
    - None: nothing; the position is shown in words, as is one that is too big to draw.
    """

    position: Position
    style: Literal["rows", "heaps", "grid"] | None = None
    move: str | None = None  # as the claim language writes it, such as "(1, 1)"
    after: Position | None = None  # the position that `move` leads to; None if it is not legal
    columns: int | None = None
    square: tuple[int, ...] = ()  # the column and row that `move` names, if it names a square
    reply: Reply | None = None
    caption: str = ""  # the same in a sentence


@frozen
class Correction:
    """A value in a lesson that, changed alone, makes a claim hold."""

    file: str
    line: int
    says: str
    should_say: str


@frozen
class Edit:
    """A correction with its exact place. The edits of one name are made together."""

    name: str  # the parameter; for a cell, with its indices, as in "rows[3][1]"
    file: str
    line: int
    start: int
    end: int
    says: str
    should_say: str


@frozen
class Definition:
    """A function, a constant or a game, as its author wrote it."""

    name: str
    file: str
    line: int
    source: str


@frozen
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
    outcome_map: OutcomeMap | None = None
    board: Board | None = None
    step_boards: tuple[Board, ...] = ()  # where the failing step is false
    definitions: tuple[Definition, ...] = ()  # that the statement rests on
    corrections: tuple[Correction, ...] = ()  # the likeliest first
    blamed: tuple[Edit, ...] = ()  # those of them that the other claims do not speak against
    lean: str | None = None  # "confirmed", "open" or "unsupported"; None if Lean was not asked


@frozen
class Mark:
    """The stretch `text[start:end]` of a lesson, and what covers it. Marks may overlap."""

    start: int
    end: int
    line: int
    kind: Literal["tied", "uncovered", "waived"]
    claims: tuple[str, ...] = ()  # ids of the claims tied to it
    reason: str = ""  # why it is waived


# fmt: off
Kind = Literal[
    "heading", "paragraph", "list", "item", "quote", "box", "theorem", "title", "listing", "rule",
    "table", "row", "cell", "include",
    "text", "formula", "code", "emphasis", "strong", "link", "raised", "lowered", "break", "image",
    "struck", "unread",
]
# fmt: on


@frozen
class Node:
    """A part of a lesson, read from `text[start:end]`. What readers do not see has no node.

    | Kind | Children | Label |
    |---|---|---|
    | heading, paragraph | inlines | a heading's level, from "1" |
    | list | items | "ordered" or "" |
    | item, quote | blocks | |
    | box, theorem | perhaps a title (of inlines), then blocks | its name: "note", "lemma" |
    | table | rows of cells of inlines | a cell: "header", "merged" or ""; see below |
    | listing, code | none: a block of code, and code in a line | the language |
    | include | none | the file, which is a lesson of its own in the report |
    | formula | none: `text` is TeX, with macros expanded | "display" or "" |
    | emphasis, strong, link, raised, lowered | inlines | |
    | image | none: `text` describes it | |
    | struck | blocks among blocks, inlines among inlines | |
    | unread | the same, as far as they could be guessed; if none, see `text` | why |

    A table's label is "headed" if its format marks the header, and "unclosed" if it has no end.
    Where a text node's `text` is as long as its stretch, the two agree character by character.
    Otherwise, as for an entity or a macro, all of the text stands for all of the stretch.
    """

    kind: Kind
    start: int
    end: int
    text: str = ""
    label: str = ""
    children: tuple["Node", ...] = ()

    @property
    def plain(self) -> str:
        return "".join(child.plain for child in self.children) or self.text


Status = Literal["tied", "partly", "waived", "uncovered", "unread"]
Cover = Literal["all", "theorems", "nothing"]


@frozen
class Statement:
    """A sentence, a table or some unread text of a lesson, and how far claims answer for it."""

    start: int
    end: int
    line: int
    end_line: int
    kind: Literal["sentence", "table", "text"]
    text: str  # as typed, on one line
    status: Status
    claims: tuple[str, ...] = ()  # ids of the claims that touch it
    reason: str = ""  # why it is waived or unread, or what is left over if it is partly tied
    fails: bool = False  # whether the run fails for it


@frozen
class Lesson:
    file: str
    format: Literal["markdown", "latex", "text", "notebook", "html", "pretext"]
    text: str
    marks: tuple[Mark, ...] = ()
    blocks: tuple[Node, ...] = ()
    statements: tuple[Statement, ...] = ()  # in order; they do not overlap
    cover: Cover | None = None  # what must be tied or waived; None if the run is not held to it


@frozen
class Problem:
    """A fault that belongs to no single claim."""

    file: str
    line: int
    message: str
    column: int = 1


@frozen
class Report:
    claims: tuple[ClaimResult, ...] = ()
    errors: tuple[Problem, ...] = ()
    faults: tuple[str, ...] = ()  # faults of `verify` itself
    lessons: tuple[Lesson, ...] = ()
    unjudged: bool = False  # the settings name lessons, but only some claims were checked

    @property
    def exit_status(self) -> int:
        if self.faults:
            return 3
        if self.errors or not self.claims or any(c.verdict == "error" for c in self.claims):
            return 2
        gaps = any(one.fails for lesson in self.lessons for one in lesson.statements)
        return 0 if all(claim.ok for claim in self.claims) and not gaps else 1
