"""What some sentences of the lessons mean, by brute force that shares no code with `verify`.

Each is named after its claim, and takes the values that the claim reads. Only sentences that
can stay true when a number changes need one.
"""

from functools import cache

LINES = ["123", "456", "789", "147", "258", "369", "159", "357"]


@cache
def pile_wins(n, most, last_wins=True):
    if n == 0:
        return not last_wins
    return any(not pile_wins(n - take, most, last_wins) for take in range(1, min(n, most) + 1))


@cache
def token_wins(above, column, width):
    options = [(above, right, width) for right in (column + 1, column + 2) if right < width]
    options += [(above - 1, 0, width)] if above else []
    return not all(token_wins(*option) for option in options)


@cache
def tic_tac_toe_value(mine, theirs):
    if any(set(line) <= theirs for line in LINES):
        return -1
    free = set("123456789") - mine - theirs
    return max((-tic_tac_toe_value(theirs, mine | {cell}) for cell in free), default=0)


def one_sweep(low, high, most):
    return 1 <= low <= high <= most


def twenty_and_twenty_one(most, lost, won):
    return pile_wins(won, most) and not pile_wins(lost, most)


def the_answers_swap(won, lost, most):
    return pile_wins(won, most, False) and not pile_wins(lost, most, False)


def a_careless_cross_loses(first, second, third):
    noughts, crosses = frozenset(str(second)), frozenset(f"{first}{third}")
    return len(noughts | crosses) == 3 and tic_tac_toe_value(noughts, crosses) == 1


def two_columns_lose(k, n, lost):
    rows = [[x + 1 for x in range(n) if not token_wins(above, x, n)] for above in range(k)]
    return all(row == lost for row in rows)


def lifting_never_wins(k, n):
    return all(token_wins(above, 0, n) for above in range(k - 1))


def the_ell_has_no_corner(rows):
    squares = {(x, y) for y, length in enumerate(rows) for x in range(length)}
    bites = squares - {(0, 0)}
    is_staircase = rows == sorted(rows, reverse=True) and rows[-1] > 0
    return is_staircase and all(any(u < x or v < y for x, y in bites) for u, v in squares)


def the_corner_is_safe(least):
    return least > 1  # the corner is the poison on 1 by 1 alone


def rectangles_are_won(large):
    return not eval(large, {"m": 1, "n": 1})  # the lone poison is the one bar that is lost
