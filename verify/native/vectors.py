"""A short list of ints in one vector, with an item in each lane."""

from collections.abc import Iterable
from dataclasses import dataclass

from verify.native.ir import WORD, Operand
from verify.native.routine import Routine, Status

MOST_LANES = 16


@dataclass(frozen=True)
class Counting:
    """The lanes `first`, `first + 1` and so on. Those in use are indexes below all of `below`."""

    first: Operand
    below: frozenset[Operand]


class Vectors:
    def __init__(self, r: Routine) -> None:
        self.r, self.lanes = r, r.lanes
        self.words, self.bits = f"<{r.lanes} x i64>", f"<{r.lanes} x i1>"
        self.suffix = f"v{r.lanes}i64"

    def constant(self, values: Iterable[int], of: str = "i64") -> str:
        return f"<{', '.join(f'{of} {value}' for value in values)}>"

    def splat(self, value: Operand, of: str = "i64") -> str:
        if isinstance(value, int):
            return f"splat ({of} {value})"
        type_ = f"<{self.lanes} x {of}>"
        one = self.r.op(f"insertelement {type_} poison, {of} {value}, i64 0")
        return self.r.op(
            f"shufflevector {type_} {one}, {type_} poison, <{self.lanes} x i32> zeroinitializer"
        )

    def of(self, lanes: str | Counting) -> str:
        if isinstance(lanes, str):
            return lanes
        return self.word("add", self.splat(lanes.first), self.constant(range(self.lanes)))

    def word(self, op: str, a: str, b: str) -> str:
        if op in ("smin", "smax"):
            args = (self.words, a), (self.words, b)
            return self.r.intrinsic(self.words, f"{op}.{self.suffix}", *args)
        return self.r.op(f"{op} {self.words} {a}, {b}")

    def logic(self, op: str, a: str, b: str) -> str:
        return self.r.op(f"{op} {self.bits} {a}, {b}")

    def negate(self, mask: str) -> str:
        return self.logic("xor", mask, self.splat(1, "i1"))

    def test(self, how: str, a: str, b: str) -> str:
        return self.r.op(f"icmp {how} {self.words} {a}, {b}")

    def select(self, mask: str, a: str, b: str, of: str = "i64") -> str:
        type_ = f"<{self.lanes} x {of}>"
        return self.r.op(f"select {self.bits} {mask}, {type_} {a}, {type_} {b}")

    def first(self, count: Operand) -> str:
        """The mask of the lanes that a list of this length fills."""
        self.r.require(self.r.test("sle", count, self.lanes), Status.LANES)
        bits = self.r.sub(self.r.word("shl", 1, count), 1)
        short = self.r.op(f"trunc i64 {bits} to i{self.lanes}")
        return self.r.op(f"bitcast i{self.lanes} {short} to {self.bits}")

    def packed(self, mask: str) -> Operand:
        short = self.r.op(f"bitcast {self.bits} {mask} to i{self.lanes}")
        return self.r.op(f"zext i{self.lanes} {short} to i64")

    def none(self, mask: str, live: str) -> Operand:
        return self.r.test("eq", self.packed(self.logic("and", mask, live)), 0)

    def total(self, vector: str) -> Operand:
        return self.r.intrinsic("i64", f"vector.reduce.add.{self.suffix}", (self.words, vector))

    def following(self, vector: str) -> str:
        """Each lane takes the value of the next, and the last takes 0."""
        order = f"<{self.lanes} x i32> {self.constant(range(1, self.lanes + 1), 'i32')}"
        zeros = f"{self.words} zeroinitializer"
        return self.r.op(f"shufflevector {self.words} {vector}, {zeros}, {order}")

    def unpacked(self, vector: str, count: int, below: int) -> list[Operand]:
        """The first lanes, which are naturals `below` a bound. Memory is the quickest way out."""
        r, size = self.r, 1 if below <= 256 else 4
        narrow, slot = f"<{self.lanes} x i{8 * size}>", r.name()
        r.slots.append(f"{slot} = alloca {narrow}")
        short = r.op(f"trunc {self.words} {vector} to {narrow}")
        r.do(f"store volatile {narrow} {short}, ptr {slot}")
        places = [r.op(f"getelementptr i{8 * size}, ptr {slot}, i64 {i}") for i in range(count)]
        loaded = [r.op(f"load volatile i{8 * size}, ptr {place}") for place in places]
        return [r.op(f"zext i{8 * size} {value} to i64") for value in loaded]

    def load(self, address: Operand) -> str:
        return self.r.op(f"load {self.words}, ptr {self.r.pointer(address)}, align {WORD}")

    def store(self, address: Operand, vector: str) -> None:
        self.r.do(f"store {self.words} {vector}, ptr {self.r.pointer(address)}, align {WORD}")

    def allocate(self, lanes: int) -> Operand:
        """Room that starts on a line of the cache."""
        self.r.top.set(self.r.word("and", self.r.add(self.r.top.get(), 63), -64))
        return self.r.allocate(lanes, 1)
