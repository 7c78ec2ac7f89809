"""Quotes inside formulas, and blanks that take one."""

import pytest

from verify.language.source import SourceError


@pytest.mark.parametrize(
    ("typed", "quoted"),
    [
        ("$x^{2}_{1}$", "$x_1^2$"),
        ("$\\dfrac12$", "$\\frac{1}{2}$"),
        ("$f^{\\prime\\prime}(x)$", "f''(x)"),
        ("$2^{n-1}$", "2ⁿ⁻¹"),
        ("$2^{10}$", "2^10"),
        ("$a^2b$", "a^2b"),
        ("${a}+{b}$", "$a + b$"),
        ("$\\sqrt 2 \\in \\mathbb R$", "√2 ∈ ℝ"),
        ("$\\left\\lfloor \\pi \\right\\rfloor \\not= 4$", "⌊π⌋ ≠ 4"),
        ("$*2$", "*2"),
        ("\\*2", "*2"),
        ("$a = b \\le c$", "a = b"),
        ("$a = 1, b = 2$", "a = 1"),
        ("$a = 1 \\text{ if } b > 2$", "a = 1"),
        ("$$\\begin{aligned} a &= b \\\\ &= c \\end{aligned}$$", "a = b"),
        ("$x = 4.$", "x = 4"),
    ],
)
def test_spelling_does_not_matter(course, typed, quoted):
    assert course.quote("a.md", f"So {typed} holds.", f"So {quoted}").passages


@pytest.mark.parametrize(
    ("typed", "quoted"),
    [
        ("$R$", "r"),
        ("*r*", "$R$"),
        ("$\\mathbb{R}$", "$R$"),
        ("$\\Delta$", "$\\delta$"),
        ("$f''(x)$", "f'(x)"),
        ("$2^n - 1$", "$2^n$"),
        ("$2^n - 1$", "$2^{n - 1}$"),
        ("$2^10$", "$2^{10}$"),
        ("$\\frac{1}{23}$", "$\\frac{12}{3}$"),
        ("$\\sqrt{2}x$", "$\\sqrt{2x}$"),
        ("$\\{1\\}$", "$1$"),
        ("$a = b$", "$a$"),
        ("$a = b$", "a ="),
        ("$x = 1, 2$", "x = 1"),
        ("$n \\text{ mod } 4$", "$n$"),
        ("$a = f(b = c)$", "a = f(b"),
        ("$n \\equiv 0 \\pmod 5$", "n ≡ 0"),
        ("$$\\begin{aligned} a &= b \\\\ &+ 1 = c \\end{aligned}$$", "a = b"),
        ("a = b + 1", "a = b"),
        ("n^3", "n"),
    ],
)
def test_case_primes_and_grouping_do_and_a_fragment_is_no_match(course, typed, quoted):
    with pytest.raises(SourceError, match="does not have the words"):
        course.quote("a.md", f"So {typed} holds.", f"So {quoted}")


@pytest.mark.parametrize(
    ("typed", "quoted", "type_", "understood"),
    [
        ("$b = a + 1$", "<<x>>", "bool", "b == a + 1"),
        ("b = a + 1", "<<x>>", "bool", "b == a + 1"),
        ("$a = 1$ or $b = 2$", "<<x>>", "bool", "a == 1 or b == 2"),
        ("$b = {a}^{2}$", "$b = <<x>>$", "int", "a ** 2"),
        ("$\\left(a + 1\\right)b = 2$", "$<<x>> = 2$", "int", "(a + 1) * b"),
        ("a<sup>2</sup>", "<<x>>", "int", "a ** 2"),
        ("$a$", "<<x>>", "int", "a"),
        ("$-\\,20$", "<<x>>", "int", "-20"),
    ],
)
def test_a_blank_takes_a_whole_formula_or_side(course, typed, quoted, type_, understood):
    parameters = f"a: int, b: int, x: {type_}"
    tied = course.quote("a.md", f"So {typed} holds.", f"So {quoted} holds", parameters)
    assert tied.passages[0].values["x"].replace(" ", "") == understood.replace(" ", "")


@pytest.mark.parametrize("typed", ["$2a + b$", "$2 \\cdot 3 + b$"])
def test_it_never_takes_a_smaller_part(course, typed):
    with pytest.raises(SourceError):
        course.quote("a.md", f"So {typed} holds.", "So $2 <<x>>$ holds", "a: int, b: int, x: int")


def test_a_value_alone_is_taken_only_from_an_equation(course):
    assert course.quote("a.md", "$n = 20$ is lost", "<<x>> is lost", "x: int").values == (20,)
    with pytest.raises(SourceError):
        course.quote("a.md", "$n \\ne 20$ is lost", "<<x>> is lost", "x: int")


@pytest.mark.parametrize(
    ("typed", "type_", "both"),
    [
        ("1.500", "int", "3/2 or 1500"),
        ("1,500 and 2", "list[int]", r"\[1, 500, 2\] or \[1500, 2\]"),
    ],
)
def test_a_value_with_two_readings_names_both(course, typed, type_, both):
    with pytest.raises(SourceError, match=both):
        course.quote("a.md", f"So {typed} holds.", "So <<x>> holds", f"x: {type_}")
