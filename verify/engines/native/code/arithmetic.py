"""CPython's arithmetic on 64-bit words. A result that does not fit is left to the interpreter."""

from collections.abc import Callable
from functools import partial

from verify.engines.native.code.functions import NativeFunction, Status
from verify.engines.native.code.ir import Operand, folded


def checked(op: str, r: NativeFunction, a: Operand, b: Operand) -> Operand:
    if (known := folded(op, a, b)) is not None:
        return known
    pair = r.intrinsic("{i64, i1}", f"s{op}.with.overflow.i64", ("i64", a), ("i64", b))
    r.require(r.negate(r.op(f"extractvalue {{i64, i1}} {pair}, 1")), Status.OVERFLOW)
    return r.op(f"extractvalue {{i64, i1}} {pair}, 0")


add, sub, mul = (partial(checked, op) for op in ("add", "sub", "mul"))


def absolute(r: NativeFunction, a: Operand) -> Operand:
    return r.word("smax", a, sub(r, 0, a))


def divide(r: NativeFunction, a: Operand, b: Operand) -> tuple[Operand, Operand]:
    if isinstance(b, int) and b > 0 and b & (b - 1) == 0:
        return r.word("ashr", a, b.bit_length() - 1), r.word("and", a, b - 1)
    r.require(r.test("ne", b, 0), Status.UNDEFINED)
    if not isinstance(b, int) or b == -1:
        sub(r, 0, r.select(r.test("eq", b, -1), a, 0))  # the one quotient that overflows
    quotient, rest = r.word("sdiv", a, b), r.word("srem", a, b)
    # The machine rounds towards zero, and Python downwards.
    high = r.both(r.test("ne", rest, 0), r.test("slt", r.word("xor", rest, b), 0))
    return r.sub(quotient, r.widen(high)), r.add(rest, r.select(high, b, 0))


def _natural(r: NativeFunction, n: Operand) -> None:
    r.require(r.test("sge", n, 0), Status.UNDEFINED)


def _power(r: NativeFunction, base: Operand, exponent: Operand) -> Operand:
    if exponent == 2:
        return mul(r, base, base)
    _natural(r, exponent)
    result, square, left = r.variable(1), r.variable(base), r.variable(exponent)
    with r.forever() as done:
        odd = r.test("ne", r.word("and", left.get(), 1), 0)
        result.set(mul(r, result.get(), r.select(odd, square.get(), 1)))
        left.set(r.word("lshr", left.get(), 1))
        r.jump_if(r.test("eq", left.get(), 0), done)
        square.set(mul(r, square.get(), square.get()))
    return result.get()


def _shift_left(r: NativeFunction, a: Operand, count: Operand) -> Operand:
    _natural(r, count)
    r.require(r.test("slt", count, 64), Status.OVERFLOW)
    result = r.word("shl", a, count)
    r.require(r.test("eq", r.word("ashr", result, count), a), Status.OVERFLOW)
    return result


def _shift_right(r: NativeFunction, a: Operand, count: Operand) -> Operand:
    _natural(r, count)
    return r.word("ashr", a, r.word("smin", count, 63))


def _isqrt(r: NativeFunction, n: Operand) -> Operand:
    _natural(r, n)
    rough = r.intrinsic("double", "sqrt.f64", ("double", r.op(f"sitofp i64 {n} to double")))
    # A double is within 1 of the root, and these squares fit an unsigned word.
    root: Operand = r.op(f"fptosi double {rough} to i64")
    root = r.sub(root, r.widen(r.test("ugt", r.mul(root, root), n)))
    above = r.add(root, 1)
    return r.select(r.test("ule", r.mul(above, above), n), above, root)


def _gcd(r: NativeFunction, a: Operand, b: Operand) -> Operand:
    larger, smaller = r.variable(absolute(r, a)), r.variable(absolute(r, b))
    with r.forever() as done:
        divisor = smaller.get()
        r.jump_if(r.test("eq", divisor, 0), done)
        r.spend(2)
        smaller.set(r.word("urem", larger.get(), divisor))
        larger.set(divisor)
    return larger.get()


OPERATIONS: dict[str, Callable[..., Operand]] = {
    "add": add,
    "sub": sub,
    "mul": mul,
    "neg": lambda r, a: sub(r, 0, a),
    "abs": absolute,
    "floordiv": lambda r, a, b: divide(r, a, b)[0],
    "mod": lambda r, a, b: divide(r, a, b)[1],
    "pow": _power,
    "bitand": lambda r, a, b: r.word("and", a, b),
    "bitor": lambda r, a, b: r.word("or", a, b),
    "xor": lambda r, a, b: r.word("xor", a, b),
    "shl": _shift_left,
    "shr": _shift_right,
    "isqrt": _isqrt,
    "gcd": _gcd,
    "not": lambda r, a: r.negate(a),
}
