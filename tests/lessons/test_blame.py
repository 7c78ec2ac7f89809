import pytest

from verify.engines.evaluate.interpreter import Interpreter
from verify.explain.blame import blame
from verify.language.values import Undefined

SQUARES = [(1, 1), (2, 4), (3, 9), (4, 16), (5, 25)]
DEFINITIONS = """
Rows = list[tuple[int, int]]

def right(rows: Rows) -> bool:
    return all(n * n == s for n, s in rows)

def complete(count: int, listed: Rows) -> bool:
    roots = sorted([n for n, _ in listed])
    return roots == list(range(1, count + 1)) and right(listed)

def errors(rows: Rows) -> int:
    return 0 if len(rows) == 0 else abs(rows[0][0] ** 2 - rows[0][1]) + errors(rows[1:])
"""
COMPLETE = [
    "complete(5, rows)",
    "len(rows) == 5, not any(n * n != s for n, s in rows)",
    "len(rows) == 5, all(rows[i][0] ** 2 == rows[i][1] for i in range(len(rows)))",
    "len(rows) == 5, all(n * n == s and i >= 0 for i, (n, s) in enumerate(rows))",
    "len(rows) == 5, all(k * n * n == k * s for k in [1, 2] for n, s in rows)",
    "len(rows) == 5, [s for _, s in rows] == [n * n for n, _ in rows]",
    "len(rows) == 5, all(n * n == s for n, s in sorted(rows))",
    "len(rows) == 5, all([n * n == s for n, s in rows])",
    "right(rows) if len(rows) == 5 else False",
    "rows == [(n, n * n) for n in range(1, 6)]",
    "[(n, n * n) for n in range(1, 6)] == sorted(rows)",
]


def holds(claim):
    interpreter = Interpreter()
    values = dict(zip(claim.tied, map(interpreter.evaluate, claim.fixed), strict=True))
    try:
        return interpreter.evaluate(claim.show, values)
    except Undefined:
        return False


def blame_table(course, rows, show, ask=holds):
    course.write("a.md", "|Root|Square|\n|-|-|\n" + "".join(f"|{n}|{s}|\n" for n, s in rows))
    claim = "@claim(source=table('../a.md', 'Root', into='rows'))\ndef it(rows: Rows):\n"
    tied = course.tie(f"{DEFINITIONS}\n{claim}    show({show})\n")
    assert holds(tied.claim) is False
    return blame(tied, ask)


@pytest.mark.parametrize("show", [*COMPLETE, "errors(rows) == 0"])
@pytest.mark.parametrize("wrong", [0, 2, 4])
def test_the_wrong_row_is_named(course, show, wrong):
    rows = [*SQUARES[:wrong], (wrong + 1, 7), *SQUARES[wrong + 1 :]]
    passage, sentence = blame_table(course, rows, show)
    assert (passage.line, passage.text) == (wrong + 3, f"{wrong + 1} | 7")
    assert (
        sentence == f'Row {wrong + 1} of the table at a.md:{wrong + 3} is wrong: "{passage.text}".'
    )


@pytest.mark.parametrize("show", COMPLETE)
def test_a_missing_row_is_not_blamed_on_another(course, show):
    passage, sentence = blame_table(course, SQUARES[:2] + SQUARES[3:], show)
    assert (passage.line, passage.end_line) == (1, 6)
    assert sentence.startswith("No single row")


@pytest.mark.parametrize("show", ["complete(5, rows)", "errors(rows) == 0"])
def test_the_first_of_several_wrong_rows_is_named(course, show):
    passage, sentence = blame_table(course, [(1, 1), (2, 5), (3, 9), (4, 7), (5, 25)], show)
    assert passage.line == 4
    assert sentence.endswith("So is a later row.")


def test_the_second_copy_of_a_row_is_named(course):
    passage, _ = blame_table(course, [*SQUARES[:4], (2, 4), (5, 25)], "complete(5, rows)")
    assert passage.line == 7


def test_no_row_is_named_when_nothing_can_be_decided(course):
    passage, sentence = blame_table(course, [(1, 2), (2, 4)], "right(rows)", lambda claim: None)
    assert (passage.line, sentence) == (1, "The wrong row of the table at a.md:1 was not found.")


def test_a_long_table_is_searched_by_halving(course):
    asked = []
    rows = [(n, n * n + (n == 700)) for n in range(1, 1025)]
    ask = lambda claim: asked.append(claim) or holds(claim)  # noqa: E731
    passage, _ = blame_table(course, rows, "complete(1024, rows)", ask)
    assert passage.line == 702
    assert len(asked) <= 14


def test_the_quote_whose_value_is_wrong_is_named(course):
    course.write("a.md", "Even is 20.\n\nOdd is 22.")
    tied = course.tie("""
        @claim(source=[quote("../a.md", "even is <<a>>"), quote("../a.md", "odd is <<b>>")])
        def it(a: int, b: int):
            show(a % 2 == 0, b % 2 == 1)
    """)
    assert blame(tied, holds) == (tied.passages[1], "The lesson gives b = 22 at a.md:3.")


def test_a_wrong_row_comes_with_the_values_that_it_was_compared_with(course):
    course.write("a.md", "The power is 3.\n\n|Root|Power|\n|-|-|\n|1|1|\n|2|4|\n")
    tied = course.tie("""
        @claim(source=[table("../a.md", "Root", into="rows"), quote("../a.md", "power is <<k>>")])
        def it(rows: list[tuple[int, int]], k: int):
            show(all(n**k == power for n, power in rows))
    """)
    assert blame(tied, holds)[1] == (
        'Row 2 of the table at a.md:6 is wrong: "2 | 4". The lesson gives k = 3 at a.md:1.'
    )


def test_a_claim_without_a_source_blames_no_passage(course):
    assert blame(course.tie("@claim\ndef it():\n    show(False)\n"), holds) == (None, "")
