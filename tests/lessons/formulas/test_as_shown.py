"""A formula is read from a lesson as its page shows it, or is refused."""

import pytest

from verify.language.source import SourceError

CLAIM = """
def F(n: int) -> int:
    return n

@claim(source=quote("../{name}", "The answer is <<f>> in all."))
def it(n: int, a: int, b: int, rows: int, f: Real):
    given(n >= 0, a >= 0, b >= 0, rows >= 0)
    show(True)
"""


def understood(course, suffix, formula):
    course.write(f"a.{suffix}", f"The answer is {formula} in all.\n")
    return course.tie(CLAIM.format(name=f"a.{suffix}")).passages[0].values["f"]


@pytest.mark.parametrize(
    ("suffix", "formula", "meaning"),
    [
        ("md", "2ᵃ − 1", "2 ** a - 1"),
        ("md", "$2ᵃ$", "2 ** a"),
        ("tex", "aᵇ~+~2ⁿᵃ", "a ** b + 2 ** (n * a)"),
        ("html", "2<sup>a + 1</sup> + <i>n</i>", "2 ** (a + 1) + n"),
        ("md", "$n$<sup>2</sup> + $a$", "n ** 2 + a"),
        ("md", "`2**-n`", "1 / 2 ** n"),
        ("md", "`n!**a`", "factorial(n) ** a"),
        ("txt", "2**rows + n", "2 ** rows + n"),
        ("md", "rows**2", "rows ** 2"),
        ("md", "**n** + *a*\n+1", "n + a + 1"),
        ("md", "2^n+3^n", "2 ** n + 3 ** n"),
        ("qmd", "b^2^-a^2^-1", "b ** 2 - a ** 2 - 1"),
        ("qmd", "2^n^ + 3", "2 ** n + 3"),
        ("md", "$n$ + 1,000", "n + 1000"),
        ("md", "$n$ + 2^{a}", "n + 2 ** a"),
        ("md", r"$\sum_{k=1}^{n}{k(k+1)} + n$", "sum(k * (k + 1) for k in range(1, n + 1)) + n"),
        ("tex", r"\newcommand{\m}{2n}$\frac1\m + 2^\m$", "1 / (2 * n) + 2 ** 2 * n"),
        ("md", "𝑛 + ¾", "n + 3 / 4"),
        ("md", r"$\max\lbrace 1,100,n \rbrace$", "max(1, 100, n)"),
        ("md", r"$2^{\mathrm{n+1}}$", "2 ** (n + 1)"),
        ("md", r"$$n~+\;1 \tag{2.3a}$$", "n + 1"),
    ],
)
def test_what_is_understood(course, suffix, formula, meaning):
    assert understood(course, suffix, formula) == meaning


@pytest.mark.parametrize(
    ("suffix", "formula", "cause"),
    [
        *[("md", text, "where a power") for text in ("2^2n", "n^1/2", "√4n", "F_2n", "$n$^1/2")],
        *[("md", text, "no meaning") for text in ("`a & b`", "`~n`", "a ~ b", "$a$ & $b$")],
        *[
            ("md", text, "braces are not printed")
            for text in (r"$\frac{n}{2}{n+1}$", "${n+1}(n-1)$", "$(a){n-1}$", "${2}{3n}$")
        ],
        *[
            ("md", text, "takes the whole")
            for text in (r"$2^\mathrm{n+1}$", r"$\sqrt\mathit{rows+n}$", r"$\frac1\text{2n}$")
        ],
        ("md", r"$\sum_{k=1}^{n}{k+n}$", "braces are not printed"),
        ("md", r"$\sum_{k=1}^{n}{2k}^2$", "braces are not printed"),
        ("md", "2^n+4^⌊n/2⌋", "found `⌊`"),
        ("md", "`2**min(a, b)`", "found `min`"),
        ("md", "`a--b`", "found `-`"),
        ("md", "n·¾²", "applies to"),
        ("md", "aⱼ + n", "subscript"),
        ("md", "a_(n+1)", "subscript"),
        ("md", "$n$ ^ $a$", "nim-sum"),
        ("md", "$a$<br>$b$", "new line"),
        ("md", r"$n \;\;\;\; (2)$", "wide space"),
        ("md", "$a$ ![](plus.png) $b$", "picture"),
        ("tex", r"$n$\footnote{2}", "footnote"),
        ("html", '<math><mfrac linethickness="0"><mi>n</mi><mn>2</mn></mfrac></math>', "not read"),
        ("md", "$F_1(n)$", "argument or a factor"),
        ("md", "$n^{(2)}$", "falling factorial"),
        ("md", "2³√n", "degree of the root"),
        ("md", "50% (a+b)", "percentage"),
        ("md", r"$\sum_{p \mid n} p$", "prime"),
        ("md", r"$b \equiv 4 \ne 1 \pmod 3$", "residues"),
        ("md", r"$n + 3 \ne n \bmod 3$", "congruence or a remainder"),
        ("md", r"$$b \ne 1 \tag{mod 3}$$", "tag"),
    ],
)
def test_what_is_refused(course, suffix, formula, cause):
    with pytest.raises(SourceError) as raised:
        understood(course, suffix, formula)
    assert raised.value.file == f"a.{suffix}" and cause in raised.value.cause


@pytest.mark.parametrize(
    ("lesson", "words"),
    [("2ᵖ − 1", "2p − 1"), ("aⱼ", "aj"), ("`2**-n`", "2-n"), ("2**rows", "2rows")],
)
def test_a_quote_does_not_flatten_a_power_or_a_subscript(course, lesson, words):
    assert course.quote("a.md", f"It is {lesson} here.", f"It is {lesson} here.").passages
    with pytest.raises(SourceError, match="does not have"):
        course.quote("a.md", f"It is {lesson} here.", f"It is {words} here.")


def test_the_ending_of_an_ordinal_is_no_power(course):
    assert course.quote("a.md", "Take the 1ˢᵗ or nᵗʰ row.", "Take the 1st or nth row.").passages


def test_a_factorial_before_a_full_stop_is_not_its_number(course):
    with pytest.raises(SourceError):
        course.quote("a.md", "The count is 6!.", "The count is <<n>>", "n: int")
