"""Hand-built result records for the tests of the reports."""

from dataclasses import fields, is_dataclass, replace

from verify.report.record import (
    Board,
    ClaimResult,
    Failure,
    Lesson,
    Mark,
    OutcomeMap,
    Passage,
    Position,
    Problem,
    Report,
    StepResult,
)

FILE = "lessons/chomp.md"
TABLE = """\
| They bite | Left | Your reply |
|---|---|---|
| $(0, 1)$ | $[2]$ | $(1, 0)$ |
| $(1, 0)$ | $[1, 1]$ | $(0, 1)$ |"""
LESSON = rf"""# Chomp on two rows

A *bite* takes a square and all that lies above it or to its right. Two rows are **lost exactly
when** the bottom one is longer by one, that is, $b = a + 1$.

## Why it works

A bite shortens either the top row alone or both rows. From $[2, 1]$ the replies are:

{TABLE}

Every bar with $mn \ge 1$ squares is won. Three rows always have a single winning opening.
A game on an $m \times n$ bar lasts at most $mn$ moves.

$$
\left(\sqrt{{2}}^{{\sqrt{{2}}}}\right)^{{\sqrt{{2}}}} = 2
$$

In fact $\sqrt{{2}}^{{\sqrt{{2}}}}$ is irrational.
"""


def claim(name="a", verdict="proved", **details):
    file = details.pop("file", "claims/chomp.py")
    defaults = {"line": 6, "title": f"Title of {name}", "expected": "proved"}
    defaults["ok"] = verdict == details.get("expected", "proved")
    return ClaimResult(f"{file}::{name}", file, name=name, verdict=verdict, **defaults | details)


def passage(text, **values):
    line = LESSON[: LESSON.index(text)].count("\n") + 1
    return Passage(FILE, line, line + text.count("\n"), text, values)


def mark(text, kind="tied", claims=(), reason=""):
    start = LESSON.index(text)
    return Mark(start, start + len(text), passage(text).line, kind, claims, reason)


def step(line, text, status="proved", engine="z3", **details):
    engine = engine if status == "proved" else None
    return StepResult("claims/chomp.py", line, text, status=status, engine=engine, **details)


PROVED = claim(
    "two_rows",
    title="On two rows the losing positions are exactly (a, a + 1).",
    statement="given(0 <= a <= b, b >= 1)\nshow(chomp.losing(two_rows(a, b)) == (b == a + 1))",
    message="Proved for all values.",
    cases=464,
    range="(a, b) for b in range(30) for a in range(b + 1)",
    enumerated_by="interpreter",
    method="found proof",
    strategy="restore b == a + 1",
    proof="decreases(a + b)\nfor m in chomp.moves(two_rows(a, b)):\n    assert a | b >= 0",
    steps=(
        step(9, "the game ends", queries=("obligations/two_rows/01.smt2",), confirmed_by=("cvc5",)),
        step(
            12, "assert a | b >= 0", depth=1, cases=464, queries=("obligations/two_rows/02.smt2",)
        ),
    ),
    passages=(passage("exactly\nwhen** the bottom one is longer by one, that is, $b = a + 1$"),),
    outcome_map=OutcomeMap(
        "two_rows(a, b)",
        "b",
        1,
        tuple(
            "".join("." if a > b else "L" if b == a + 1 else "W" for b in range(1, 15))
            for a in range(10)
        ),
        "a",
    ),
)
FLAWED = claim(
    "split",
    "flawed",
    line=21,
    title="Biting one row or both keeps the second player ahead",
    statement="given(a >= 0)\nshow(chomp.losing(two_rows(a, a + 1)))",
    message='The claim holds on all 30 cases, but the step "both rows" fails at a = 1, c = 1.',
    cases=30,
    step="both rows",
    method="written proof",
    lemmas=(PROVED.id,),
    steps=(
        step(27, "assert chomp.play(left, (c + 1, 0)) == two_rows(c, c + 1)", depth=2, cases=29),
        step(30, "assert left == two_rows(c, c) and c < a", "failed", label="both rows", depth=2),
        step(31, "split(c - 1)", "open", depth=2, note="the solver ran out of budget", cases=0),
    ),
    failure=Failure(
        "claims/chomp.py", 30, "assert left == two_rows(c, c) and c < a", {"left": "[1, 1]"}
    ),
    passages=(passage("either the top row alone or both rows"),),
    board=Board(
        Position("[4, 3]", (4, 3), "lost"), "rows", "(3, 0)", Position("[3, 3]", (3, 3), "won")
    ),
)
REFUTED = claim(
    "every_bar",
    "refuted",
    line=40,
    title="Every bar is won.",
    statement="given(n >= least)\nshow(chomp.winning([n]))",
    message="The claim is false at n = 1.",
    cases=1,
    counterexample={"n": 1, "rows": [1, [2, True]], "x": "1/2"},
    notes=("It fails only at n = 1.",),
    passages=(passage(r"Every bar with $mn \ge 1$ squares is won", least="1"),),
    outcome_map=OutcomeMap("[n]", "n", 1, ("LWWWWDWWWWLWWWW.WWWW",), failing=((0, 0),)),
    board=Board(Position("(3, 5, 1)", (3, 5, 1)), "heaps", "(1, 3)", Position("x", (3, 2, 1))),
)
CHECKED = claim(
    "opening",
    "checked",
    file="claims/three_rows.py",
    expected="checked",
    title="Three rows have one winning opening.",
    message="No proof was found.",
    cases=176_850,
    enumerated_by="native",
    passages=(passage("Three rows always have a single winning opening"),),
)
CITED = claim(
    "power",
    "cited",
    file="claims/irrational.py",
    expected="cited",
    cited=("Gelfond-Schneider",),
    passages=(passage(r"$\sqrt{2}^{\sqrt{2}}$ is irrational"),),
)
REPLIES = claim("replies", line=50, method="evaluation", cases=1, passages=(passage(TABLE),))
PITFALL = claim("pitfall", "refuted", line=60, expected="refuted", message="False at n = 0.")

CLAIMS = (PROVED, FLAWED, REFUTED, CHECKED, CITED, REPLIES, PITFALL)
MARKS = (
    *(mark(p.text, claims=(c.id,)) for c in CLAIMS for p in c.passages),
    mark("A *bite* takes a square and all that lies above it", "waived", reason="a definition"),
    mark(r"A game on an $m \times n$ bar lasts at most $mn$ moves.", "uncovered"),
)
REPORT = Report(
    CLAIMS,
    errors=(Problem("claims/broken.py", 3, "unknown name 'chmop'; did you mean 'chomp'?", 10),),
    lessons=(Lesson(FILE, "markdown", LESSON, MARKS),),
)
QUERIES = {query: "(check-sat)\n" for step in PROVED.steps for query in step.queries}

HOSTILE = (
    '"\'></pre></details><script>document.title="owned"</script><img src=x.png onerror=alert(1)>'
    " [link](javascript:alert(1)) ![i](x.png) **bold** [red]x[/red] {{ 7 * 7 }} ]]> &amp; a|b\\|c"
    "\x1b[2J\x00\x9b\u202e\udc80\r::stop-commands::x\n::error::owned\n##[error]x\n```\n# heading\n"
    r"$\text{<script>alert(1)</script>}$ $\href{javascript:alert(1)}{x}$ %0A"
)
_FIXED_WORDS = {"verdict", "expected", "status", "kind", "format", "style", "outcome", "rows"}


def with_text(value, text):
    """A record with `text` added to every string that a user can influence."""
    if isinstance(value, str):
        return value + text
    if isinstance(value, tuple):
        return tuple(with_text(item, text) for item in value)
    if isinstance(value, dict):
        return {key + text: with_text(item, text) for key, item in value.items()}
    if is_dataclass(value):
        names = [field.name for field in fields(value) if field.name not in _FIXED_WORDS]
        return replace(value, **{name: with_text(getattr(value, name), text) for name in names})
    return value


def hostile_report():
    others = (Lesson("a.tex", "latex", ""), Lesson("a.txt", "text", ""))
    return with_text(replace(REPORT, faults=("fault",), lessons=REPORT.lessons + others), HOSTILE)
