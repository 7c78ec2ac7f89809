"""Xor on the natural numbers. Each law goes by induction on halves."""

from verify import claim, decreases, given, pick, show, witness

ROUTINE = True


@claim
def xor_is_zero(a: int, b: int) -> None:
    """The xor of two numbers is 0 exactly when they are equal."""
    given(a >= 0, b >= 0)
    show((a ^ b == 0) == (a == b))
    decreases(a + b)
    if a + b > 0:
        xor_is_zero(a // 2, b // 2)


@claim
def xor_halves(a: int, b: int) -> None:
    """Xor works on the last bit and on the rest separately."""
    given(a >= 0, b >= 0)
    show((a ^ b) // 2 == a // 2 ^ b // 2, (a ^ b) % 2 == (a + b) % 2)
    assert a ^ b == 2 * (a // 2 ^ b // 2) + (a + b) % 2


@claim
def xor_associates(a: int, b: int, c: int) -> None:
    """Brackets do not matter to xor."""
    given(a >= 0, b >= 0, c >= 0)
    show((a ^ b) ^ c == a ^ (b ^ c))
    decreases(a + b + c)
    if a + b + c > 0:
        xor_associates(a // 2, b // 2, c // 2)


@claim
def xor_cancels(a: int, b: int) -> None:
    """Xor with one number, twice, changes nothing."""
    given(a >= 0, b >= 0)
    show(a ^ b ^ b == a)
    xor_associates(a, b, b)
    xor_is_zero(b, b)


@claim
def xor_swaps(a: int, b: int, c: int) -> None:
    """The order of a chain of xors does not matter."""
    given(a >= 0, b >= 0, c >= 0)
    show(a ^ b ^ c == a ^ c ^ b)
    xor_associates(a, b, c)
    xor_associates(a, c, b)


@claim
def xor_is_one_to_one(a: int, b: int, c: int) -> None:
    """Changing one side of a xor changes the result."""
    given(a >= 0, b >= 0, c >= 0)
    show((a ^ c == b ^ c) == (a == b))
    xor_cancels(a, c)
    xor_cancels(b, c)


@claim
def xor_lowers_one(a: int, b: int, s: int) -> None:
    """If xor with s lowers a ^ b, then it lowers a or it lowers b."""
    given(a >= 0, b >= 0, s >= 0, a ^ b ^ s < a ^ b)
    show(a ^ s < a or b ^ s < b)
    decreases(s)
    if a // 2 ^ b // 2 ^ s // 2 < a // 2 ^ b // 2:
        xor_lowers_one(a // 2, b // 2, s // 2)
    else:
        xor_is_one_to_one(s // 2, 0, a // 2 ^ b // 2)
        assert s == 1


def xor_all(xs: list[int]) -> int:
    """The xor of a whole list: the nim-sum."""
    return 0 if len(xs) == 0 else xs[0] ^ xor_all(xs[1:])


def naturals(xs: list[int]) -> bool:
    """Whether no item is negative."""
    return all(x >= 0 for x in xs)


def replaced(xs: list[int], i: int, x: int) -> list[int]:
    """The list with x at place i."""
    return xs[:i] + [x] + xs[i + 1 :]


@claim
def xor_all_is_natural(xs: list[int]) -> None:
    """The xor of natural numbers is a natural number."""
    given(naturals(xs))
    show(xor_all(xs) >= 0)
    decreases(len(xs))
    if len(xs) > 0:
        xor_all_is_natural(xs[1:])


@claim
def xor_all_replaced(xs: list[int], i: int, x: int) -> None:
    """Replacing one item takes it out of the xor, and puts the new one in."""
    given(naturals(xs), 0 <= i < len(xs), x >= 0)
    show(xor_all(replaced(xs, i, x)) == xor_all(xs) ^ (xs[i] ^ x))
    decreases(i)
    rest = xs[1:]
    xor_all_is_natural(rest)
    if i == 0:
        assert replaced(xs, i, x)[1:] == rest
        xor_associates(xor_all(rest) ^ xs[0], xs[0], x)
        xor_cancels(xor_all(rest), xs[0])
    else:
        assert replaced(xs, i, x)[1:] == replaced(rest, i - 1, x)
        xor_all_replaced(rest, i - 1, x)
        xor_associates(xs[0], xor_all(rest), xs[i] ^ x)


@claim
def xor_lowers_some(xs: list[int], s: int) -> None:
    """If xor with s lowers the xor of a list, then it lowers one of its items."""
    given(naturals(xs), s >= 0, xor_all(xs) ^ s < xor_all(xs))
    show(any(xs[i] ^ s < xs[i] for i in range(len(xs))))
    decreases(len(xs))
    rest = xs[1:]
    xor_all_is_natural(rest)
    if xs[0] ^ s < xs[0]:
        witness(0)
    else:
        xor_lowers_one(xs[0], xor_all(rest), s)
        xor_lowers_some(rest, s)
        i = pick(i for i in range(len(rest)) if rest[i] ^ s < rest[i])
        witness(i + 1)


@claim
def any_change_changes_xor_all(xs: list[int], i: int, x: int) -> None:
    """Changing one item changes the xor of a list."""
    given(naturals(xs), 0 <= i < len(xs), x >= 0, x != xs[i])
    show(xor_all(replaced(xs, i, x)) != xor_all(xs))
    xor_all_is_natural(xs)
    xor_all_replaced(xs, i, x)
    xor_is_zero(xs[i], x)
    xor_is_one_to_one(xs[i] ^ x, 0, xor_all(xs))


@claim
def every_smaller_xor_is_reached(xs: list[int], target: int) -> None:
    """Lowering one item can bring the xor of a list to any smaller value."""
    given(naturals(xs), 0 <= target < xor_all(xs))
    show(any(xor_all(replaced(xs, i, x)) == target for i in range(len(xs)) for x in range(xs[i])))
    s = target ^ xor_all(xs)
    xor_cancels(target, xor_all(xs))
    xor_lowers_some(xs, s)
    i = pick(i for i in range(len(xs)) if xs[i] ^ s < xs[i])
    xor_all_replaced(xs, i, xs[i] ^ s)
    xor_cancels(s, xs[i])
    witness(i, xs[i] ^ s)


@claim
def xor_all_joins(xs: list[int], ys: list[int]) -> None:
    """The xor of two lists together is the xor of their xors."""
    given(naturals(xs), naturals(ys))
    show(xor_all(xs + ys) == xor_all(xs) ^ xor_all(ys))
    decreases(len(xs))
    if len(xs) == 0:
        assert xs + ys == ys
    else:
        assert (xs + ys)[1:] == xs[1:] + ys
        xor_all_is_natural(xs[1:])
        xor_all_is_natural(ys)
        xor_associates(xs[0], xor_all(xs[1:]), xor_all(ys))
        xor_all_joins(xs[1:], ys)


@claim
def xor_all_of_few(a: int, b: int, c: int) -> None:
    """The xor of a short list, written out."""
    show(xor_all([a]) == a, xor_all([a, b]) == a ^ b, xor_all([a, b, c]) == a ^ (b ^ c))


@claim
def xor_all_of_copies(x: int, n: int) -> None:
    """Equal items cancel in pairs."""
    given(x >= 0, n >= 0)
    show(xor_all([x] * n) == (x if n % 2 == 1 else 0))
    decreases(n)
    if n > 0:
        assert ([x] * n)[1:] == [x] * (n - 1)
        xor_all_of_copies(x, n - 1)


@claim
def xor_with_total_balances(xs: list[int], i: int) -> None:
    """Xor of one item with the xor of the whole list brings that to 0."""
    given(naturals(xs), 0 <= i < len(xs))
    show(xs[i] ^ xor_all(xs) >= 0, xor_all(replaced(xs, i, xs[i] ^ xor_all(xs))) == 0)
    xor_all_is_natural(xs)
    xor_all_replaced(xs, i, xs[i] ^ xor_all(xs))
    xor_cancels(xor_all(xs), xs[i])


@claim
def xor_lowers_just_one(a: int, b: int, s: int) -> None:
    """Xor with s lowers a ^ b exactly when it lowers just one of a and b."""
    given(a >= 0, b >= 0, s >= 0)
    show((a ^ b ^ s < a ^ b) == ((a ^ s < a) != (b ^ s < b)))
    decreases(s)
    if s >= 1:
        _lowering_halves(a, s)
        _lowering_halves(b, s)
        _lowering_halves(a ^ b, s)
        xor_halves(a, b)
        xor_lowers_just_one(a // 2, b // 2, s // 2)


@claim
def _lowering_halves(a: int, s: int) -> None:
    """The last bit decides only when s has no other."""
    given(a >= 0, s >= 1)
    show((a ^ s < a) == (a % 2 == 1 if s == 1 else a // 2 ^ s // 2 < a // 2))
    xor_halves(a, s)
    xor_is_one_to_one(s // 2, 0, a // 2)


@claim
def xor_lowers_an_odd_number(xs: list[int], s: int) -> None:
    """Xor with s lowers the xor of a list exactly when it lowers an odd number of its items."""
    given(naturals(xs), s >= 0)
    show((xor_all(xs) ^ s < xor_all(xs)) == (sum(1 for x in xs if x ^ s < x) % 2 == 1))
    decreases(len(xs))
    if len(xs) > 0:
        rest = xs[1:]
        assert xor_all(xs) == xs[0] ^ xor_all(rest)
        assert sum(1 for x in xs if x ^ s < x) == (
            int(xs[0] ^ s < xs[0]) + sum(1 for x in rest if x ^ s < x)
        )
        xor_all_is_natural(rest)
        xor_lowers_just_one(xs[0], xor_all(rest), s)
        xor_lowers_an_odd_number(rest, s)


@claim
def xor_regroups(a: int, b: int, c: int, d: int) -> None:
    """A xor of four numbers may be paired off either way."""
    given(a >= 0, b >= 0, c >= 0, d >= 0)
    show((a ^ b) ^ (c ^ d) == (a ^ c) ^ (b ^ d))
    xor_associates(a ^ b, c, d)
    xor_associates(a ^ c, b, d)
    xor_swaps(a, b, c)


@claim
def xor_all_by_items(xs: list[int], ys: list[int], zs: list[int]) -> None:
    """Two lists of one length can be xored item by item."""
    given(naturals(xs), naturals(ys), len(xs) == len(ys) == len(zs))
    given(all(zs[i] == xs[i] ^ ys[i] for i in range(len(zs))))
    show(xor_all(zs) == xor_all(xs) ^ xor_all(ys))
    decreases(len(xs))
    if len(xs) > 0:
        assert zs[0] == xs[0] ^ ys[0]
        xor_all_by_items(xs[1:], ys[1:], zs[1:])
        xor_all_is_natural(xs[1:])
        xor_all_is_natural(ys[1:])
        xor_regroups(xs[0], ys[0], xor_all(xs[1:]), xor_all(ys[1:]))
