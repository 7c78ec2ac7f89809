from verify import Game, claim, given, show


def free(row: list[int]) -> list[int]:
    return [
        i
        for i in range(len(row))
        if row[i] == 0 and (i == 0 or row[i - 1] == 0) and (i == len(row) - 1 or row[i + 1] == 0)
    ]


def mark(row: list[int], i: int) -> list[int]:
    return row[:i] + [1] + row[i + 1 :]


crosses = Game(free, mark)


@claim(check=[(n, i) for n in range(14) for i in range(n)])
def split(n: int, i: int):
    """An inner cross leaves two independent strips."""
    given(1 < i < n)
    show(
        crosses.grundy(mark([0] * n, i - 1))
        == crosses.grundy([0] * (i - 2)) ^ crosses.grundy([0] * (n - i - 1))
    )
