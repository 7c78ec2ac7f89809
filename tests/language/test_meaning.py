"""What the type checker accepts means what CPython says; what would not is refused."""

import pytest
import support
from generators import INTS, PAIR

from verify.engines.evaluate.interpreter import Interpreter
from verify.language import walk
from verify.language.source import SourceError
from verify.language.types import BOOL, INT, REAL
from verify.language.values import Undefined, brief_value, show_value, to_json

VARIABLES = {"n": INT, "xs": INTS, "ys": INTS, "p": PAIR}
CASES = [(0, (), (), (0, 1)), (2, (1, 2), (2, 1), (3, -4)), (-3, (1, 5, 0), (1, 2), (1, 1))]


@pytest.mark.parametrize(
    ("returns", "lines"),
    [
        (INT, "sum(x * y for x, y in zip(xs, ys, strict=True))"),
        (BOOL, "any(x == y for x, y in zip(xs, ys, strict=True))"),
        (BOOL, "all(x == y == z for x, y, z in zip(ys, xs, range(1, 4), strict=True))"),
        (BOOL, "(1, 1) in zip(xs, ys, strict=True)"),
        (INT, "len(list(zip(xs, reversed(ys), strict=True)))"),
        (INT, "len(list(zip(xs, ys, strict=False)))"),
        (BOOL, "n % 7 in {0, 2} and p not in {(0, 1), (1, 1)}"),
        (INTS, "[n, *xs, *range(2), *p, *(y + 1 for y in ys), 4, 5]"),
        (INTS, "[*xs]"),
        (INT, "sum(int(x > 1) for x in xs) + int(n)"),
        (BOOL, "bool(xs) == bool(n)"),
        (INT, "sum(1 for _ in xs for _ in ys)"),
        (INTS, "[n for n in range(n)] + [n]"),
        (BOOL, "1 in (5 // x for x in xs)"),
        (BOOL, "any([5 // x == 1 for x in xs])"),
        (BOOL, "any(y == 1 for y in (5 // x for x in xs))"),
        (BOOL, "(n == 0) | (1 // n == 0)"),
        (BOOL, "1 < n < 1 // (n * (n + 3))"),
        (INT, "max(xs, default=1 // n)"),
        (INT, "0 ** (n + 3) + (-1) ** (10**30 + n) + (0 << 10**5) + (n >> 10**5)"),
        (INT, ["a, b = (x + n for x in xs)", "return a - b"]),
        (INT, ["n, p = p[0], (n, n)", "return n + p[1]"]),
        (INT, ["unused = 1 // n", "return 0"]),
        (INT, ["if n > 0:", "    k = 1", "else:", "    k = 2", "    n = 7", "return k + n"]),
    ],
)
def test_it_means_what_cpython_says(returns, lines):
    text = support.definition(lines, VARIABLES, returns)
    function, python = support.entity(text, "f"), support.cpython(text)["f"]
    for case in CASES:
        expected = support.executed(python, function, case)
        assert repr(support.interpreted(function, case)) == repr(expected)


def value_of(text):
    expr = support.entity(text, "X")
    return show_value(Interpreter().evaluate(expr), expr.type)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("X = 0.1 + 0.2 == 0.3", "True"),
        ("X = 1 / 3 + 1_0.5e-1", "83/60"),
        ("X = 0.10000000000000000001 > 0.1", "True"),
        ("X = 1e400 == 10**400", "True"),
        ("X = (4 / 2) ** -1", "1/2"),
        ("X = [(1, 2), (0.5, 3)]", "[(1, 2), (1/2, 3)]"),
        ("X = sum([0.5, sqrt(2), -sqrt(2)], 1)", "3/2"),
        ("é = 1; X = 0.25 + é", "5/4"),
        ("X = (3,)", "(3,)"),
        ("A, B = 1, True\nX = (B, A)[A]", "1"),
        ("X = (len(range(10**30)), 10**20 in range(0, 10**30, 2))", f"({10**30}, True)"),
        ("BIG = range(10**15)\nX = any(n > 3 for n in BIG)", "True"),
        ("X = lists(2, [1, 0, 1])", "[[0, 0], [0, 1], [1, 0], [1, 1]]"),
        ("X = (lists(0, [1]), lists(-1, [1]), partitions(0, 3))", "([[]], [], [])"),
        ("X = partitions(2, 2)", "[[1], [1, 1], [2], [2, 1], [2, 2]]"),
        ("from typing import TypeAlias\nRow: TypeAlias = list[int]\nX: list[Row] = [[]]", "[[]]"),
        ("import math\nX = math.gcd(12, 18, 8)", "2"),
        ("def f(a: int, b: int) -> int:\n    return a - b\nX = f(b=1, a=3)", "2"),
        ("def abs(n: int) -> int:\n    return 7\nX = abs(1)", "7"),
    ],
)
def test_values(text, expected):
    assert value_of(text) == expected


@pytest.mark.parametrize(
    "text", ["2**-1", "1**-1", "0.0**-1", "(-8) ** (1 / 3)", "sqrt(-1)", "1 / 0"]
)
def test_undefined_powers_and_quotients(text):
    with pytest.raises(Undefined):
        value_of(f"X = {text}")


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        # CPython would raise on these, or read them in another way.
        ("len([x for x in xs for y in ys if x == 1 for x in [5]])", "two `for`s"),
        ("len([_ for _ in xs for _ in ys])", "may not have a value"),
        ("len([y for x in xs if y for y in ys])", "may not have a value"),
        ("len(zip(xs, ys))", "wrap it in `list(...)`"),
        ("sum(reversed(reversed(xs)))", "wrap it in `list(...)`"),
        ("int(range(1) == [0])", "wrap it in `list(...)`"),
        ("int(range(0) == range(1, 1))", "cannot be compared"),
        ("int((1, 2) == [1, 2])", "must have one type"),
        ("int(xs in {ys})", "Python cannot hash"),
        ("int(n or True)", "must be bool"),
        (["g = (x for x in xs)", "return sum(g) + sum(g)"], "read only once"),
        (["k = len(xs)", "len = 3", "return k"], "may not have a value"),
        (["if n:", "    k = 1", "return k"], "may not have a value"),
        (["return 1", "yield 2"], "returns no value"),
        (["if n:", "    return 1", "else:", "    return 2", "import xs"], "never reached"),
        (["if n:", "    return 1"], "ends without `return`"),
        # The departures.
        ("True + 1", "a bool is not a number"),
        ("n / 1", "`//` an int"),
        ("0.5 ^ 2", "a power is written `**`"),
        # Outside the subset.
        ("(k := 1)", "no `:=`"),
        ("len(f'{n}')", "no f-strings"),
        ("round(n)", "Python's `round` is not part"),
        ("n.real", "only games and modules"),
        ("len(xs, key=abs)", "no option `key`"),
        ("p[2]", "has no item 2"),
        ("int(n is 1)", "write `==`"),
        ("sum(k for k in integers)", "only `any`, `all` and `pick`"),
        (["xs[0] = 1", "return 0"], "may have another name"),
        (["for x in xs:", "    return x"], "ends without `return`"),
    ],
)
def test_refusals(lines, cause):
    with pytest.raises(SourceError) as raised:
        support.function(lines, VARIABLES, INT)
    assert cause in raised.value.cause


def test_a_built_in_cannot_change_its_meaning_part_way_down_a_file():
    with pytest.raises(SourceError, match="line 2 uses"):
        value_of("X = abs(-1)\ndef abs(n: int) -> int:\n    return 7")


def test_an_error_has_its_place_in_characters_and_a_suggestion():
    with pytest.raises(SourceError) as raised:
        value_of("height = 1\nété = 2\nX = été + hieght")
    assert str(raised.value) == "sample.py:4:11: unknown name `hieght`; did you mean `height`?"


def test_huge_values_can_be_written():
    assert to_json((2**20000, 3), PAIR) == [hex(2**20000), 3]
    assert to_json(2, REAL) == "2"
    assert brief_value((7,) * 10**6, INTS) == ("[" + "7, " * 400)[:1000] + "..."


def test_cycles_of_definitions():
    calls = {"a": "b(n)", "b": "c(n) + e(n)", "c": "d(n) + b(n)", "d": "c(n)", "e": "e(n) + z(n)"}
    text = "".join(f"def {f}(n: int) -> int:\n    return {body}\n" for f, body in calls.items())
    root = support.entity(text + "def z(n: int) -> int:\n    return n", "a")
    functions = [root, *walk.functions(root.body)]
    cycles = {f.name: "".join(sorted(g.name for g in walk.cycle_of(f))) for f in functions}
    assert cycles == {"a": "", "b": "bcd", "c": "bcd", "d": "bcd", "e": "e", "z": ""}


def test_all_and_any_of_an_empty_list():
    assert support.interpreted(support.function("all([]) and not any([])", {}, BOOL), ()) is True
