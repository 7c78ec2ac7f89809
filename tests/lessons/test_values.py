from fractions import Fraction

import pytest

from verify.language.source import SourceError
from verify.lessons.numbers import DIGITS_LIMIT

PAIR = "tuple[int, int]"


@pytest.mark.parametrize(
    ("typed", "type_", "value"),
    [
        ("0", "int", 0),
        ("-5", "int", -5),
        ("$−5$", "int", -5),
        ("–5", "int", -5),
        ("\\-5", "int", -5),
        ("+5", "int", 5),
        ("3.0", "int", 3),
        ("twenty-\none", "int", 21),
        ("11,356", "int", 11356),
        ("$11{,}356$", "int", 11356),
        ("$1\\,000\\,000$", "int", 10**6),
        ("11\u202f356", "int", 11356),
        ("２１", "int", 21),
        ("2.7 million", "int", 2_700_000),
        ("Zero", "int", 0),
        ("seventeen", "int", 17),
        ("twenty-one", "int", 21),
        ("sixty\nsix", "int", 66),
        ("minus five", "int", -5),
        ("a hundred and five", "int", 105),
        ("eleven thousand three hundred fifty-six", "int", 11356),
        ("two million five hundred thousand and one", "int", 2_500_001),
        ("1.618", "Real", Fraction(1618, 1000)),
        ("-.5", "Real", Fraction(-1, 2)),
        ("3/4", "Real", Fraction(3, 4)),
        ("½", "Real", Fraction(1, 2)),
        ("$-\\dfrac{3}{4}$", "Real", Fraction(-3, 4)),
        ("winning", "bool", True),
        ("lost", "bool", False),
        ("$(3, -1)$", PAIR, (3, -1)),
        ("(1,200)", PAIR, (1, 200)),
        ("(1,000, 2,000)", PAIR, (1000, 2000)),
        ("$\\left( 3,\\, 1 \\right)$", PAIR, (3, 1)),
        ("(two, W)", "tuple[int, bool]", (2, True)),
        ("(no, [1, 2])", "tuple[bool, list[int]]", (False, (1, 2))),
        ("(0, 1/2)", "tuple[int, Real]", (0, Fraction(1, 2))),
        ("((1, 2), [3])", f"tuple[{PAIR}, list[int]]", ((1, 2), (3,))),
        ("[]", "list[int]", ()),
        ("$\\{3, 1, 3\\}$", "set[int]", (1, 3)),
        ("$\\emptyset$", "list[int]", ()),
        ("[4]", "list[int]", (4,)),
        ("\\[4, 3\\]", "list[int]", (4, 3)),
        ("[100,200,300]", "list[int]", (100, 200, 300)),
        ("[1,2, 3]", "list[int]", (1, 2, 3)),
        ("$\\{1, 3, 4\\}$", "list[int]", (1, 3, 4)),
        ("$6,7,8,$ or $9$", "list[int]", (6, 7, 8, 9)),
        ("one, two or three", "list[int]", (1, 2, 3)),
        ("ninety and a hundred and five", "list[int]", (90, 105)),
        ("W L W", "list[bool]", (True, False, True)),
        ("(1, 2) and (3, 4)", f"list[{PAIR}]", ((1, 2), (3, 4))),
        ("[(1, 2)]", f"list[{PAIR}]", ((1, 2),)),
        ("[[1], [2, 3], []]", "list[list[int]]", ((1,), (2, 3), ())),
    ],
)
@pytest.mark.parametrize("words", ["see <<x>> here", "see <<x>>", "<<x>> here"])
def test_values_are_read_by_type(course, typed, type_, value, words):
    assert course.quote("a.md", f"We see {typed} here.", words, f"x: {type_}").values == (value,)


@pytest.mark.parametrize(
    "typed",
    [
        *["2.5", "1.000", "1,5", "1,00,000", "1'000", "1/2", "2^5", "2½", "1e5", "5k5", "3-5"],
        *["2 + 5", "someone", "twenty-first", "one third", "two and a half", "one point five"],
        *["hundred and five", "$\\frac{1}{2}$", "$\\sqrt{2}$", "$2^{5}$", "2*3", "many", "1.2.3"],
    ],
)
@pytest.mark.parametrize("words", ["see <<x>> here", "see <<x>>", "<<x>> here"])
def test_no_int_is_read_from_part_of_something_longer(course, typed, words):
    try:
        tied = course.quote("a.md", f"We see {typed} here.", words, "x: int")
    except SourceError:
        return
    assert (tied.values, [formula.says for formula in tied.formulas]) == ((), [typed.strip("$")])


@pytest.mark.parametrize(
    ("lesson", "words", "values"),
    [
        ("so $n = 5k+1$ wins", "n = <<a>>k + <<b>>", (5, 1)),
        ("so $2^5 - 1$ wins", "2^<<a>> - <<b>>", (5, 1)),
        ("so n -1 or 3/4", "n - <<a>> or 3/<<b>>", (1, 4)),
        ("so five minus three", "so <<a>> minus <<b>>", (5, 3)),
        ("a $5 \\times 4$ grid", "<<a>> × <<b>> grid", (5, 4)),
        ("take 1–3 stones", "take <<a>>-<<b>> stones", (1, 3)),
        ("see two three-stone heaps", "<<a>> <<b>>-stone heaps", (2, 3)),
        ("the $3^\\text{rd}$ or 4th", "the <<a>>^rd or <<b>>th", (3, 4)),
        ("at (1,2).", "(<<a>>, <<b>>)", (1, 2)),
        ("- 5 is lost—4 is not.", "<<a>> is lost—<<b>>", (5, 4)),
    ],
)
def test_a_quote_may_spell_out_what_surrounds_a_number(course, lesson, words, values):
    assert course.quote("a.md", lesson, words, "a: int, b: int").values == values


@pytest.mark.parametrize(
    ("typed", "type_", "cause"),
    [
        ("many", "int", "expected a number"),
        ("2.5", "int", "expected a whole number"),
        ("[76]", "str", "only from a cell"),
        ("[(1, 2)]", "dict[int, int]", "from no lesson"),
        ("1/0", "Real", "expected a number"),
        ("drawn", "bool", "expected true or false"),
        ("(1, 2, 3)", PAIR, "expected 2 items, found 3"),
        ("(1, 2]", PAIR, "expected 2 items"),
        ("[1,, 2]", "list[int]", "expected a number"),
        ("[1,000]", "list[int]", "part items or group digits"),
        ("[1, 2, ...]", "list[int]", "expected a number"),
        pytest.param("9" * (DIGITS_LIMIT + 1), "int", "over the limit", id="long"),
    ],
)
def test_an_unreadable_value_is_reported_at_its_line(course, typed, type_, cause):
    with pytest.raises(SourceError, match=cause) as raised:
        course.quote("a.md", f"# Title\n\nWe see\n{typed} here.", "see <<x>> here", f"x: {type_}")
    assert (raised.value.file, raised.value.line) == ("a.md", 4)
