"""A proof that something exists, which does not say what it is."""

from verify import claim, quote, rational, reals, show, sqrt, witness

from irrational.root_two import root_two_is_irrational

LESSON = "../../lessons/chomp.md"


@claim(source=quote(LESSON, "An irrational number raised to an irrational power can be rational"))
def irrational_power_can_be_rational():
    """An irrational number to an irrational power can be rational."""
    show(
        any(
            a > 0 and not rational(a) and not rational(b) and rational(a**b)
            for a in reals
            for b in reals
        )
    )
    root_two_is_irrational()
    r = sqrt(2)
    if rational(r**r):
        assert not rational(r) and rational(r**r), quote(
            LESSON, "Should t be rational, it is itself the example we want"
        )
        witness(r, r)
    else:
        assert (r**r) ** r == r ** (r * r) == r**2 == 2, quote(
            LESSON,
            r"Should it be irrational, raise it once more: t^{\sqrt{2}} = \sqrt{2}^{\sqrt{2} "
            r"\cdot \sqrt{2}} = \sqrt{2}^2 = 2",
        )
        witness(r**r, r)
