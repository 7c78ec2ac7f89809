from verify import claim, given, show


@claim
def four_apart(seen: set[int]):
    """Any 60 of the numbers 1..115 include two that differ by 4."""
    given(len(seen) == 60, all(1 <= x <= 115 for x in seen))
    show(any(x + 4 in seen for x in seen))
