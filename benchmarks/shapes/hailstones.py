"""A `while` loop on plain numbers."""

from verify import claim, show


def steps(n: int) -> int:
    count = 0
    while n > 1:
        n = n // 2 if n % 2 == 0 else 3 * n + 1
        count += 1
    return count


@claim
def value():
    show(sum(steps(n) for n in range(500_000)) == 62134644)
