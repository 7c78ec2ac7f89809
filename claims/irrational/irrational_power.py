"""A proof that something exists, which does not say what it is."""

from verify import claim, rational, reals, show, sqrt, witness

from irrational.root_two import root_two_is_irrational


@claim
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
        witness(r, r)
    else:
        assert (r**r) ** r == r ** (r * r) == r**2 == 2, "chain of powers"
        witness(r**r, r)
