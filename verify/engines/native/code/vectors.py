"""A short list of small ints in one register, with an item in each 16-bit lane.

A list that is too long, or a number that is too large, ends the run with `Status.LANES`.
"""

from collections.abc import Iterable
from typing import NamedTuple

from verify.engines.native.code.functions import NativeFunction, Status
from verify.engines.native.code.ir import Operand

MOST_LANES = 64
NUMERAL_BASE, _GROUP = 14, 8  # the largest base of which so many digits fit 31 bits
LANE_BOUND = 1 << 14  # on the size of what is put in a lane, which leaves room for counting on


class Counting(NamedTuple):
    """The lanes `first`, `first + 1` and so on. Those in use are indexes below all of `below`."""

    first: Operand
    below: frozenset[Operand]


class Shifted(NamedTuple):
    """Lane i has the value of lane i + `by` of a vector, if there is one."""

    vector: str
    by: Operand


def overwrite(r: NativeFunction, start: Operand, index: Operand, word: Operand) -> None:
    """Set a word of a list that starts on a line of the cache, by storing its whole line.

    A processor stalls when it reads a vector of which one part has just been written.
    """
    line, type_ = r.pointer(r.offset(start, r.word("and", index, -8))), "<8 x i64>"

    def spread(value: Operand) -> str:
        one = r.op(f"insertelement {type_} poison, i64 {value}, i64 0")
        return r.op(f"shufflevector {type_} {one}, {type_} poison, <8 x i32> zeroinitializer")

    places = ", ".join(f"i64 {i}" for i in range(8))
    here = r.op(f"icmp eq {type_} {spread(r.word('and', index, 7))}, <{places}>")
    old = r.op(f"load volatile {type_}, ptr {line}, align 64")
    new = r.op(f"select <8 x i1> {here}, {type_} {spread(word)}, {type_} {old}")
    r.do(f"store volatile {type_} {new}, ptr {line}, align 64")


def whole_lines(r: NativeFunction, words: Operand) -> Operand:
    """Room for `overwrite`, with a spare word before it."""
    return r.word("and", r.add(r.allocate(r.add(r.word("smin", words, 1 << 40), 16), 1), 64), -64)


class Vectors:
    def __init__(self, r: NativeFunction) -> None:
        self.r, self.lanes = r, r.lanes
        self.ints, self.bits, self.suffix = self.type(16), self.type(1), f"v{r.lanes}i16"

    def type(self, bits: int) -> str:
        return f"<{self.lanes} x i{bits}>"

    def constant(self, values: Iterable[int], bits: int = 16) -> str:
        return f"<{', '.join(f'i{bits} {value}' for value in values)}>"

    def splat(self, value: Operand, bits: int = 16) -> str:
        r = self.r
        fits = value in r.small or (isinstance(value, int) and abs(value) <= LANE_BOUND)
        if bits == 16 and not fits:
            r.require(r.test("ule", r.add(value, LANE_BOUND), 2 * LANE_BOUND), Status.LANES)
            value = value if isinstance(value, str) else 0  # the run has ended
        return self._spread(value, bits)

    def _spread(self, value: Operand, bits: int) -> str:
        r, type_ = self.r, self.type(bits)
        if isinstance(value, int):
            return f"splat (i{bits} {min(value, LANE_BOUND)})"
        item = r.op(f"trunc i64 {value} to i16") if bits == 16 else value
        one = r.op(f"insertelement {type_} poison, i{bits} {item}, i64 0")
        return r.op(f"shufflevector {type_} {one}, {type_} poison, {self.type(32)} zeroinitializer")

    def of(self, lanes: str | Counting | Shifted) -> str:
        if isinstance(lanes, str):
            return lanes
        if isinstance(lanes, Shifted):
            return self.shifted(lanes.vector, lanes.by)
        return self.word("add", self.splat(lanes.first), self.constant(range(self.lanes)))

    def word(self, op: str, a: str, b: str) -> str:
        if op in ("smin", "smax"):
            args = (self.ints, a), (self.ints, b)
            return self.r.intrinsic(self.ints, f"{op}.{self.suffix}", *args)
        return self.r.op(f"{op} {self.ints} {a}, {b}")

    def logic(self, op: str, a: str, b: str) -> str:
        return self.r.op(f"{op} {self.bits} {a}, {b}")

    def negate(self, mask: str) -> str:
        return self.logic("xor", mask, self.splat(1, bits=1))

    def test(self, how: str, a: str, b: str) -> str:
        return self.r.op(f"icmp {how} {self.ints} {a}, {b}")

    def select(self, mask: str, a: str, b: str, bits: int = 16) -> str:
        type_ = self.type(bits)
        return self.r.op(f"select {self.bits} {mask}, {type_} {a}, {type_} {b}")

    def fit(self, length: Operand) -> None:
        r = self.r
        if length not in r.short and r.short.isdisjoint(r.below.get(length, ())):
            r.require(r.test("sle", length, self.lanes), Status.LANES)

    def first(self, length: Operand) -> str:
        """The mask of the lanes that a list of this length fills."""
        self.fit(length)
        return self.test("slt", self.constant(range(self.lanes)), self._spread(length, 16))

    def packed(self, mask: str) -> Operand:
        short = self.r.op(f"bitcast {self.bits} {mask} to i{self.lanes}")
        return short if self.lanes == 64 else self.r.op(f"zext i{self.lanes} {short} to i64")

    def none(self, mask: str, live: str) -> Operand:
        return self.r.test("eq", self.packed(self.logic("and", mask, live)), 0)

    def total(self, vector: str, weights: Iterable[int] | None = None) -> Operand:
        """Of the lanes, each times its weight. It must fit in 32 bits, as any plain sum does."""
        r, wide = self.r, self.type(32)
        terms = r.op(f"sext {self.ints} {vector} to {wide}")
        if weights:
            terms = r.op(f"mul {wide} {terms}, {self.constant(weights, 32)}")
        total = r.intrinsic("i32", f"vector.reduce.add.v{self.lanes}i32", (wide, terms))
        return r.op(f"sext i32 {total} to i64")

    def numeral(self, digits: str, base: int, length: int) -> Operand:
        """The number that the first lanes spell, highest digit first."""
        r = self.r
        number: Operand = 0
        for start in range(0, length, _GROUP):
            count, wide = min(_GROUP, length - start), f"<{_GROUP} x i32>"
            places = self.constant(range(start, start + _GROUP), 32)
            some = r.op(f"shufflevector {self.ints} {digits}, {self.ints} poison, {wide} {places}")
            weights = (base ** (count - 1 - i) if i < count else 0 for i in range(_GROUP))
            terms = r.op(f"zext <{_GROUP} x i16> {some} to {wide}")
            terms = r.op(f"mul {wide} {terms}, {self.constant(weights, 32)}")
            total = r.intrinsic("i32", f"vector.reduce.add.v{_GROUP}i32", (wide, terms))
            number = r.offset(r.op(f"zext i32 {total} to i64"), number, base**count)
        return number

    def item(self, vector: str, index: Operand) -> Operand:
        lane = self.r.op(f"extractelement {self.ints} {vector}, i64 {index}")
        return self.r.op(f"sext i16 {lane} to i64")

    def shifted(self, vector: str, by: Operand) -> str:
        """Lane i takes the value of lane i + `by`. Where there is none, and `by` is known, 0."""
        r, lanes = self.r, self.lanes
        if isinstance(by, int):
            return self._shuffled(
                vector, (i + by if 0 <= i + by < lanes else lanes for i in range(lanes))
            )
        result = r.variable(vector, self.ints)
        with r.when(r.test("ne", by, 0)):  # often so: xs[:i] + [x] + xs[i + 1 :] moves nothing
            for step in (1, 2, 4, 8, 16, 32)[: lanes.bit_length() - 1]:
                turned = self._shuffled(vector, ((i + step) % lanes for i in range(lanes)))
                turns = r.test("ne", r.word("and", by, step), 0)
                vector = r.op(f"select i1 {turns}, {self.ints} {turned}, {self.ints} {vector}")
            result.set(vector)
        return result.get()

    def _shuffled(self, vector: str, order: Iterable[int]) -> str:
        both = f"{self.ints} {vector}, {self.ints} zeroinitializer"
        return self.r.op(f"shufflevector {both}, {self.type(32)} {self.constant(order, 32)}")

    def pieces(self, vector: str, count: int, paired: bool) -> list[Operand]:
        """The first lanes, which are not negative; if `paired`, they are bytes, two to a piece."""
        r, type_ = self.r, self.ints
        if paired:
            narrow, type_ = (
                r.op(f"trunc {type_} {vector} to {self.type(8)}"),
                f"<{self.lanes // 2} x i16>",
            )
            vector = r.op(f"bitcast {self.type(8)} {narrow} to {type_}")
        found = [r.op(f"extractelement {type_} {vector}, i64 {i}") for i in range(count)]
        return [r.op(f"zext i16 {piece} to i64") for piece in found]

    def load(self, address: Operand, length: Operand) -> str:
        r, words = self.r, self.type(64)
        live = self.first(length)
        wide = r.op(f"load {words}, ptr {r.pointer(address)}, align 1")
        raised = r.op(f"add {words} {wide}, splat (i64 {LANE_BOUND})")
        large = r.op(f"icmp ugt {words} {raised}, splat (i64 {2 * LANE_BOUND})")
        r.require(self.none(large, live), Status.LANES)
        return r.op(f"trunc {words} {wide} to {self.ints}")

    def store(self, vector: str) -> Operand:
        """As words, in new room."""
        r, words = self.r, self.type(64)
        address, wide = r.allocate(self.lanes, 1), r.op(f"sext {self.ints} {vector} to {words}")
        r.do(f"store {words} {wide}, ptr {r.pointer(address)}, align 1")
        return address
