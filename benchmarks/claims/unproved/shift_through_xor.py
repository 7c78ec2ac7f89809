from verify import claim, given, show


@claim
def shifts(a: int, b: int, d: int):
    """Shifting goes through xor."""
    given(a >= 0, b >= 0, d >= 0)
    show((a ^ b) >> d == (a >> d) ^ (b >> d))
