"""Writing the body of one function as LLVM text. Numbers and addresses are all 64-bit words."""

import operator
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple, TypeAlias

from verify.engines.native.outcomes import Unsupported

Operand: TypeAlias = int | str  # a constant, or the name of a register
Label: TypeAlias = str

WORD = 8
SMALLEST, LARGEST = -(1 << 63), (1 << 63) - 1
_LINES = 30_000  # LLVM takes seconds over this many, and cannot be interrupted

_FOLDS = {"add": operator.add, "sub": operator.sub, "mul": operator.mul}
_TESTS = {
    "eq": operator.eq,
    "ne": operator.ne,
    "slt": operator.lt,
    "sle": operator.le,
    "sgt": operator.gt,
    "sge": operator.ge,
}


def folded(op: str, a: Operand, b: Operand) -> Operand | None:
    """A sum, difference or product that needs no instruction, and so cannot overflow."""
    if op not in _FOLDS:
        return None
    if isinstance(a, int) and isinstance(b, int):
        result: int = _FOLDS[op](a, b)
        return result if SMALLEST <= result <= LARGEST else None
    neutral = int(op == "mul")
    return a if b == neutral else b if a == neutral and op != "sub" else None


def limit_length(lines: int) -> None:
    if lines > _LINES:
        raise Unsupported("it is too long to compile")


class Body:
    def __init__(self, declarations: dict[str, str]) -> None:
        self.declarations = declarations  # of the intrinsics that the module uses
        self.slots: list[str] = []
        self.lines: list[str] = []
        self._count = 0
        self._ended = False

    def name(self) -> str:
        self._count += 1
        limit_length(self._count)
        return f"%v{self._count}"

    def do(self, instruction: str) -> None:
        if self._ended:
            self.place(self.label())
        self.lines.append(instruction)

    def op(self, instruction: str) -> str:
        name = self.name()
        self.do(f"{name} = {instruction}")
        return name

    def intrinsic(self, returns: str, name: str, *args: tuple[str, Operand]) -> str:
        types = ", ".join(type_ for type_, _ in args)
        self.declarations[name] = f"declare {returns} @llvm.{name}({types})"
        call = f"call {returns} @llvm.{name}({', '.join(f'{t} {a}' for t, a in args)})"
        if returns != "void":
            return self.op(call)
        self.do(call)
        return ""

    def word(self, op: str, a: Operand, b: Operand) -> Operand:
        """An instruction on two words. Arithmetic wraps."""
        if op in ("smin", "smax", "umin"):
            if isinstance(a, int) and isinstance(b, int) and op != "umin":
                return min(a, b) if op == "smin" else max(a, b)
            return self.intrinsic("i64", f"{op}.i64", ("i64", a), ("i64", b))
        known = folded(op, a, b)
        return self.op(f"{op} i64 {a}, {b}") if known is None else known

    def add(self, a: Operand, b: Operand) -> Operand:
        return self.word("add", a, b)

    def sub(self, a: Operand, b: Operand) -> Operand:
        return self.word("sub", a, b)

    def mul(self, a: Operand, b: Operand) -> Operand:
        return self.word("mul", a, b)

    def test(self, how: str, a: Operand, b: Operand) -> Operand:
        if isinstance(a, int) and isinstance(b, int) and how in _TESTS:
            return int(_TESTS[how](a, b))
        return self.op(f"icmp {how} i64 {a}, {b}")

    def both(self, a: Operand, b: Operand) -> Operand:
        return b if a == 1 else a if b == 1 else self.op(f"and i1 {a}, {b}")

    def negate(self, bit: Operand) -> Operand:
        return 1 - bit if isinstance(bit, int) else self.op(f"xor i1 {bit}, 1")

    def widen(self, bit: Operand) -> Operand:
        return bit if isinstance(bit, int) else self.op(f"zext i1 {bit} to i64")

    def select(self, bit: Operand, a: Operand, b: Operand) -> Operand:
        if isinstance(bit, int):
            return a if bit else b
        return self.op(f"select i1 {bit}, i64 {a}, i64 {b}")

    def pointer(self, address: Operand) -> str:
        if isinstance(address, int):
            return f"inttoptr (i64 {address} to ptr)"
        return self.op(f"inttoptr i64 {address} to ptr")

    def offset(self, address: Operand, index: Operand, size: int = WORD) -> Operand:
        return self.add(address, self.mul(index, size))

    def load(self, address: Operand, size: int = WORD) -> Operand:
        value = self.op(f"load i{8 * size}, ptr {self.pointer(address)}, align 1")
        return value if size == WORD else self.op(f"zext i{8 * size} {value} to i64")

    def store(self, address: Operand, value: Operand, size: int = WORD) -> None:
        if size != WORD:
            value = self.op(f"trunc i64 {value} to i{8 * size}")
        self.do(f"store i{8 * size} {value}, ptr {self.pointer(address)}, align 1")

    def variable(self, start: Operand | None = None, type_: str = "i64") -> "Variable":
        variable = Variable(self, self.name(), type_)
        self.slots.append(f"{variable.slot} = alloca {type_}")
        if start is not None:
            variable.set(start)
        return variable

    def label(self) -> Label:
        return self.name()

    def place(self, label: Label) -> None:
        """Start a block. The one before it falls through, unless it has ended."""
        if not self._ended:
            self.lines.append(f"br label {label}")
        self.lines.append(f"{label[1:]}:")
        self._ended = False

    def end(self, instruction: str) -> None:
        self.do(instruction)
        self._ended = True

    def jump(self, label: Label) -> None:
        self.end(f"br label {label}")

    def jump_if(self, bit: Operand, label: Label) -> None:
        self._branch(f"br i1 {bit}, label {label}, label {{}}")

    def jump_unless(self, bit: Operand, label: Label, rarely: bool = False) -> None:
        self._branch(f"br i1 {bit}, label {{}}, label {label}{', !prof !0' if rarely else ''}")

    def _branch(self, template: str) -> None:
        onward = self.label()
        self.end(template.format(onward))
        self.place(onward)

    @contextmanager
    def block(self) -> Iterator[Label]:
        """Gives the label of what follows the `with`."""
        after = self.label()
        yield after
        self.place(after)

    @contextmanager
    def when(self, bit: Operand) -> Iterator[None]:
        with self.block() as after:
            self.jump_unless(bit, after)
            yield

    @contextmanager
    def forever(self) -> Iterator[Label]:
        """Gives the label of the way out."""
        again = self.label()
        with self.block() as after:
            self.place(again)
            yield after
            self.jump(again)

    @contextmanager
    def count(self, times: Operand) -> Iterator[Operand]:
        again = self.label()
        with self.block() as after:
            counter = self.variable(0)
            self.jump_unless(self.test("sgt", times, 0), after)
            self.place(again)
            index = counter.get()
            yield index
            following = self.op(f"add nuw nsw i64 {index}, 1")
            counter.set(following)
            self.jump_if(self.test("ne", following, times), again)

    @contextmanager
    def trial(self) -> Iterator[None]:
        """What is written inside is thrown away."""
        lines, slots, ended = len(self.lines), len(self.slots), self._ended
        yield
        del self.lines[lines:], self.slots[slots:]
        self._ended = ended


class Variable(NamedTuple):
    body: Body
    slot: str
    type: str

    def get(self) -> str:
        return self.body.op(f"load {self.type}, ptr {self.slot}")

    def set(self, value: Operand) -> None:
        self.body.do(f"store {self.type} {value}, ptr {self.slot}")

    def increase(self, amount: Operand = 1) -> None:
        self.set(self.body.add(self.get(), amount))
