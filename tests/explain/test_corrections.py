"""What a lesson should say instead: found, confirmed, and spelt as the lesson spells."""

from pathlib import Path

import pytest
from projects import check, write, write_claims


def result(lesson, source, params, *body, name="a.md", options="", above=""):
    write(name, lesson)
    head = f"L = {'../' + name!r}\n{above}\n@claim(source={source}, {options})\ndef c({params}):\n"
    write_claims("claims/a.py", head + "".join(f"    {line}\n" for line in body))
    ran = check()
    assert not ran.json["faults"] and not ran.json["errors"]
    return ran.claims["c"]


def pairs(claim):
    return [(one["says"], one["should_say"]) for one in claim["corrections"]]


@pytest.mark.parametrize(
    ("says", "type_", "show", "should_say"),
    [
        ("142", "int", "x == 12 * 12 - 1", "143"),
        ("Five", "int", "x * x == 441 and x > 0", "Twenty-one"),
        ("1,000,000", "int", "3 * x + 7 == 3703708", "1,234,567"),
        ("$1{,}024$", "int", "x == 2**12", "4{,}096"),
        ("−3", "int", "x + 40 == 0", "−40"),
        ("1243", "int", "x % 617 == 0", "1234"),
        ("721", "int", "x % 127 == 0 and x < 200 and x > 0", "127"),
        ("92", "Real", "20 * x == 1863", "93.15"),
        ("0.3", "Real", "8 * x == 3", "0.375"),
        (r"$\frac{1}{2}$", "Real", "3 * x == 2", r"\frac{2}{3}"),
        ("winning", "bool", "not x", "losing"),
        ("$(4,1)$", "tuple[int, int]", "[x] == [(30, 17)]", "(30,17)"),
        ("2, 3 and 7", "list[int]", "x == [2, 3, 5, 7]", "2, 3, 5 and 7"),
        (r"$\{1, 4\}$", "list[int]", "sum(x) == 4 and len(x) == 1", r"\{4\}"),
    ],
)
def test_a_value_is_corrected_in_its_own_spelling(says, type_, show, should_say):
    lesson = f"Hello.\n\nIt is {says} today.\n"
    claim = result(lesson, "quote(L, 'It is <<x>> today')", f"x: {type_}", f"show({show})")
    correction = {"file": "a.md", "line": 3, "says": says.strip("$"), "should_say": should_say}
    assert claim["corrections"] == [correction]
    write("a.md", lesson.replace(correction["says"], should_say))
    assert check().claims["c"]["verdict"] == "proved"


@pytest.mark.parametrize(
    ("name", "lesson", "options", "line"),
    [
        ("a.md", "|n|Even|\n|-|-|\n|1|no|\n|2|no|\n|3|no|\n", "", 4),
        ("a.md", "|n|1|2|3|\n|-|-|-|-|\n|Even|no|no|no|\n", "sideways=True", 3),
        ("a.tex", "\\begin{tabular}{cc} n & Even \\\\\n1 & no \\\\\n2 & no\n\\end{tabular}", "", 3),
        ("a.html", "<table><tr><th>n<th>Even\n<tr><td>1<td>no\n<tr><td>2<td>no</table>", "", 3),
    ],
)
def test_the_one_wrong_cell_is_corrected(name, lesson, options, line):
    source, params = f"table(L, 'Even', into='rows', {options})", "rows: list[tuple[int, bool]]"
    show = "show(all(n == i + 1 and even == (n % 2 == 0) for i, (n, even) in enumerate(rows)))"
    claim = result(lesson, source, params, show, name=name)
    assert claim["corrections"] == [{"file": name, "line": line, "says": "no", "should_say": "yes"}]
    [edit] = claim["blamed"]
    write(name, lesson[: edit["start"]] + "yes" + lesson[edit["end"] :])
    assert check().status == 0


@pytest.mark.parametrize(
    ("says", "show", "should_say"),
    [
        ("b = a + 2", "(b - a == 1) == rule", "b = a + 1"),
        ("b = a - 1", "(b - a == 1) == rule", "b = a + 1"),
        ("a < b", "(b - a >= 0) == rule", r"a \le b"),
    ],
)
def test_a_number_or_a_sign_in_a_formula_is_corrected(says, show, should_say):
    source, params = "quote(L, 'Just when <<rule>>.')", "a: int, b: int, rule: bool"
    claim = result(f"Just when ${says}$.", source, params, f"show({show})")
    assert pairs(claim) == [(says, should_say)]


def test_a_formula_in_a_macro_is_corrected_as_it_is_typed_and_without_its_full_stop():
    macro = r"\newcommand{\half}[1]{\frac{#1}{2}}"
    parts = "quote(L, 'It is <<x>>')", "n: int, x: Real", "show(2 * x == n + 3)"
    claim = result(rf"{macro} It is \[ \half{{n + 4}}. \]", *parts, name="a.tex")
    assert pairs(claim) == [(r"\half{n + 4}", r"\half{n + 3}")]


def test_a_number_that_is_far_out_is_looked_for_near_the_other_values():
    source, params = "quote(L, 'After <<a>> comes <<b>>')", "a: int, b: int"
    claim = result("After 113 comes 500.", source, params, "show(a < b < a + 20, b % 127 == 0)")
    assert pairs(claim) == [("500", "127")]


def test_the_smallest_slip_is_the_likeliest():
    source, params = "quote(L, '<<n>> cubed is <<cube>>')", "n: int, cube: int"
    claim = result("So 13 cubed is 1728.", source, params, "show(n**3 == cube)")
    assert pairs(claim) == [("13", "12"), ("1728", "2197")]


def test_a_bound_moves_past_the_cases_that_fail():
    body = "given(n >= least)", "show(n * n > 40 * n + 3)"
    claim = result("From 3 on.", "quote(L, 'From <<least>> on')", "n: int, least: int", *body)
    assert pairs(claim) == [("3", "41")]


def test_a_value_that_passes_the_cases_tried_but_is_false_further_out_is_no_correction():
    body = "given(n >= least)", "show(n != 1 and n % 100003 != 77777)"
    claim = result("From 0 on.", "quote(L, 'From <<least>> on')", "n: int, least: int", *body)
    assert (claim["verdict"], claim["corrections"]) == ("refuted", [])


def test_a_value_that_leaves_nothing_to_claim_is_no_correction():
    body = "given(least <= n <= 3)", "show(n > 3)"
    claim = result("From 3 on.", "quote(L, 'From <<least>> on')", "n: int, least: int", *body)
    assert (claim["verdict"], claim["corrections"]) == ("refuted", [])


@pytest.mark.parametrize(
    ("show", "options"), [("a == 1, b == 2", ""), ("a == 1", "expect='refuted'")]
)
def test_two_mistakes_or_a_deliberate_one_get_none(show, options):
    source, params = "quote(L, 'Take <<a>> or <<b>>')", "a: int, b: int"
    claim = result("Take 5 or 6.", source, params, f"show({show})", options=options)
    assert (claim["verdict"], claim["corrections"]) == ("refuted", [])


def test_a_value_that_is_read_twice_is_corrected_in_both_places():
    source = "[quote(L, 'Take <<a>>'), quote(L, 'Again <<a>>')]"
    claim = result("Take 5.\n\nAgain five.", source, "a: int", "show(a == 4)")
    assert pairs(claim) == [("5", "4"), ("five", "four")]


def test_a_lemma_that_reads_the_same_value_is_changed_with_it():
    lemma = "Q = quote(L, 'Add <<k>>')\n@claim(source=Q)\n"
    lemma += "def lemma(n: int, k: int):\n    show(n + k > n)\n"
    claim = result("Add 2.", "Q", "n: int, k: int", "show(n + k == n + 3)", "lemma(n)", above=lemma)
    assert pairs(claim) == [("2", "3")]


def test_other_claims_decide_which_value_is_to_blame():
    source = "[quote(L, 'Take <<a>>'), quote(L, 'Leave <<b>>')]"
    parts = "Take 4.\n\nLeave 7.", source, "a: int, b: int", "show(a + b == 10)"
    alone = result(*parts)
    assert pairs(alone) == [("4", "3"), ("7", "6")]
    assert "says 4, should be 3; or else a.md:3 says 7" in alone["message"]
    witness = "@claim(source=quote(L, 'Take <<a>>'))\ndef even(a: int):\n    show(a % 2 == 0)\n"
    claim = result(*parts, above=witness)
    assert pairs(claim) == [("7", "6"), ("4", "3")]
    assert [edit["says"] for edit in claim["blamed"]] == ["7"]
    assert claim["failure"]["passage"]["line"] == 3 and "says 4" not in claim["message"]


def test_a_cached_correction_moves_with_its_sentence():
    result("It is 5.", "quote(L, 'It is <<x>>')", "x: int", "show(x == 4)")
    check("--cache", "cache")
    Path("a.md").write_text("Hello.\n\nIt is 5.")
    recalled = check("--cache", "cache")
    assert recalled.claims["c"]["corrections"][0]["line"] == 3
    assert recalled.out == check().out
