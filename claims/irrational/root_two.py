"""The square root of 2 is irrational, by descent."""

from verify import claim, decreases, given, integers, pick, quote, rational, show, sqrt

LESSON = "../../lessons/chomp.md"


@claim(source=quote(LESSON, r"We need one ingredient: \sqrt{2} is irrational"))
def root_two_is_irrational():
    """The square root of 2 is irrational."""
    show(not rational(sqrt(2)))
    if rational(sqrt(2)):
        p, q = pick((p, q) for p in integers for q in integers if q >= 1 and sqrt(2) == p / q)
        assert p * p == 2 * q * q, quote(
            LESSON,
            "Otherwise, squaring a fraction for it would give positive integers with p^2 = 2q^2",
        )
        no_square_doubles_a_square(p, q)


@claim(
    check=((p, q) for p in range(60) for q in range(60)),
    source=quote(LESSON, "But no positive square is twice another"),
)
def no_square_doubles_a_square(p: int, q: int):
    """No square is twice another."""
    given(p >= 0, q >= 1)
    show(p * p != 2 * q * q)
    decreases(q)
    if p * p == 2 * q * q:
        assert q < p < 2 * q, quote(
            LESSON,
            "from one such pair, 2q - p and p - q would make a smaller one, and so on down "
            "for ever",
        )
        no_square_doubles_a_square(2 * q - p, p - q)
