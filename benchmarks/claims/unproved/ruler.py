from verify import Game, claim, given, show


def moves(row: list[bool]) -> list[tuple[int, int]]:
    return [(t, s) for s in range(len(row)) if row[s] for t in range(s + 1)]


def flip(row: list[bool], m: tuple[int, int]) -> list[bool]:
    return [c != (m[0] <= i <= m[1]) for i, c in enumerate(row)]


ruler = Game(moves, flip)


@claim(check=range(1, 11))
def rule(n: int):
    """Turning a run that ends in a head, a lone head at n is worth the lowest bit of n."""
    given(n >= 1)
    show(ruler.grundy([False] * (n - 1) + [True]) == n & -n)
