from verify import claim, integers, show, table
from verify.library.games import subtraction


def repeats(takes: list[int], p: int) -> bool:
    return all(
        n < 0 or subtraction.grundy((n + p, takes)) == subtraction.grundy((n, takes))
        for n in integers
    )


@claim(source=table("period_table_fixed.md", "Least period", into="rows"))
def periods(rows: list[tuple[list[int], int]]):
    """Each row gives the least period of the nim values."""
    show(
        all(
            repeats(takes, p) and not any(repeats(takes, q) for q in range(1, p))
            for takes, p in rows
        )
    )
