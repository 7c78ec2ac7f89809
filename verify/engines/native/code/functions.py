"""A native function: how it fails, pays for its work, and finds room for its lists.

Every routine takes the top of the arena and some words. It returns a status, the new top and
some words. Lists are allocated by moving the top, and freed by moving it back.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import IntEnum, auto

from verify.engines.native.code.ir import WORD, Body, Label, Operand, Variable, limit_length
from verify.engines.native.memory import Memory, Register


class Status(IntEnum):
    DONE = 0
    UNDEFINED = auto()
    BROKEN = auto()  # a game breaks its own rules, or a definition never returns
    OVERFLOW = auto()
    # The last two again, met by a solver, which has recorded the position.
    BROKEN_AT = auto()
    OVERFLOW_AT = auto()
    # The rest end the run.
    WORK = auto()
    MEMORY = auto()
    STACK = auto()
    OUTSIDE = auto()  # a position has no rank, and this code has no hash table
    LANES = auto()  # a vector instruction did not fit its data


@dataclass
class _Handler:
    landing: Label
    exits: dict[Status, Label] = field(default_factory=dict)


class Module:
    """The routines that are compiled together."""

    def __init__(self, memory: Memory) -> None:
        self.memory = memory
        self.declarations: dict[str, str] = {}
        self.definitions: list[str] = []
        self._names: dict[Hashable, str] = {}
        self._pending: list[Callable[[], None]] = []

    def routine(self, key: Hashable, write: Callable[[str], None]) -> str:
        """The name of a routine, which `write` will define if it is new."""
        if key not in self._names:
            name = self._names[key] = f"@f{len(self._names)}"
            self._pending.append(lambda: write(name))
        return self._names[key]

    def text(self) -> str:
        while self._pending:
            self._pending.pop()()
            limit_length(len(self.definitions))
        unlikely = '!0 = !{!"branch_weights", i32 2000, i32 1}'
        return "\n".join([*self.declarations.values(), *self.definitions, unlikely])


class NativeFunction(Body):
    def __init__(self, module: Module, name: str, takes: int, gives: int) -> None:
        super().__init__(module.declarations)
        self.module, self.memory = module, module.memory
        self._name, self._gives = name, gives
        self.params = [self.name() for _ in range(takes)]
        self.top = self.variable("%top")
        self.status = self.variable(0)
        self._used = self.variable(self.get(Register.USED))  # a copy, which need not be read back
        self.lanes = 0  # if not 0, lists are taken to fit a vector of so many lanes
        self.risks = 0  # how many places so far may be undefined
        # Registers that are not negative, each with the registers that it is known to be below.
        self.below: dict[Operand, set[Operand]] = {}
        self.small: set[Operand] = set()  # registers whose values are known to fit a lane
        self.short: set[Operand] = set()  # lengths that are known to fit the lanes
        self._kept: Variable | None = None
        self._handlers = [_Handler(self.label())]

    def finish(self) -> None:
        self._land(self._handlers.pop())
        failure = self.op(f"insertvalue {_row(self._gives)} undef, i64 {self.status.get()}, 0")
        self.end(f"ret {_row(self._gives)} {failure}")
        params = "".join(f", i64 {param}" for param in self.params)
        head = f"define {_row(self._gives)} {self._name}(i64 %top{params}) nounwind {{"
        self.module.definitions += [head, "entry:", *self.slots, *self.lines, "}"]

    def give(self, words: Sequence[Operand]) -> None:
        row, result = _row(self._gives), "undef"
        for i, word in enumerate([0, self.top.get(), *words]):
            result = self.op(f"insertvalue {row} {result}, i64 {word}, {i}")
        self.end(f"ret {row} {result}")

    def call(
        self, name: str, words: Sequence[Operand], gives: int, allocates: bool = False
    ) -> list[Operand]:
        self.risks += 1
        args = ", ".join(f"i64 {word}" for word in [self.top.get(), *words])
        row = self.op(f"call {_row(gives)} {name}({args})")
        status, top, *results = (
            self.op(f"extractvalue {_row(gives)} {row}, {i}") for i in range(gives + 2)
        )
        self.status.set(status)
        self._used.set(self.get(Register.USED))
        self.jump_unless(self.test("eq", status, 0), self._handlers[-1].landing, rarely=True)
        if allocates:
            self.top.set(top)
        return list(results)

    def require(self, bit: Operand, otherwise: Status) -> None:
        if bit != 1:
            self.risks += otherwise == Status.UNDEFINED
            exits = self._handlers[-1].exits
            self.jump_unless(bit, exits.setdefault(otherwise, self.label()), rarely=True)

    def fail(self, status: Operand) -> None:
        self.status.set(status if isinstance(status, str) else int(status))
        self.jump(self._handlers[-1].landing)

    @contextmanager
    def catch(self, handle: Callable[[Operand], None]) -> Iterator[None]:
        """On a failure that need not end the run, do `handle(status)` and leave the `with`."""
        with self.block() as after:
            self._handlers.append(_Handler(self.label()))
            yield
            self.jump(after)
            self._land(self._handlers.pop())
            status = self.status.get()
            fatal = self.test("sge", status, int(Status.WORK))
            self.jump_if(fatal, self._handlers[-1].landing)
            handle(status)

    @contextmanager
    def undo_on_failure(self, undo: Callable[[], None]) -> Iterator[None]:
        with self.block() as after:
            self._handlers.append(_Handler(self.label()))
            yield
            self.jump(after)
            self._land(self._handlers.pop())
            undo()
            self.jump(self._handlers[-1].landing)

    def _land(self, handler: _Handler) -> None:
        for status, label in handler.exits.items():
            self.place(label)
            self.status.set(int(status))
            self.jump(handler.landing)
        self.place(handler.landing)

    def get(self, register: Register) -> Operand:
        return self.load(self.memory.address(register))

    def set(self, register: Register, value: Operand) -> None:
        self.store(self.memory.address(register), value)

    def spend(self, steps: Operand) -> None:
        """Python stops a run by lowering the limit, so that is read afresh every time."""
        used = self.add(self._used.get(), steps)
        self._used.set(used)
        self.set(Register.USED, used)
        where = self.pointer(self.memory.address(Register.LIMIT))
        limit = self.op(f"load volatile i64, ptr {where}")
        self.require(self.test("ule", used, limit), Status.WORK)

    def stack_pointer(self) -> Operand:
        return self.op(f"ptrtoint ptr {self.intrinsic('ptr', 'stacksave.p0')} to i64")

    def guard_stack(self) -> None:
        floor = self.get(Register.STACK_FLOOR)
        self.require(self.test("ugt", self.stack_pointer(), floor), Status.STACK)

    def allocate(self, count: Operand, words: int) -> Operand:
        """Room in the arena for `count` items of so many words."""
        address = self.top.get()
        self.top.set(self._beyond(address, count, words, self.memory.arena.end))
        return address

    def reserve(self, count: Operand, words: int) -> Operand:
        """The same, zeroed and for good."""
        address = self.get(Register.HEAP_TOP)
        self.set(Register.HEAP_TOP, self._beyond(address, count, words, self.memory.heap.end))
        return address

    def _beyond(self, address: Operand, count: Operand, words: int, end: int) -> Operand:
        capped = self.word("smin", count, 1 << 40)  # too many for any region, yet cannot wrap
        beyond = self.offset(address, capped, words * WORD)
        self.require(self.test("ule", beyond, end), Status.MEMORY)
        return beyond

    def copy_words(self, target: Operand, source: Operand, words: Operand) -> None:
        ends = ("ptr", self.pointer(target)), ("ptr", self.pointer(source))
        size = self.mul(words, WORD)
        self.intrinsic("void", "memmove.p0.p0.i64", *ends, ("i64", size), ("i1", 0))

    @contextmanager
    def temporaries(self) -> Iterator[None]:
        """Free what is allocated inside, but for what is kept."""
        before, kept = self.top.get(), self._kept
        yield
        self.top.set(self.word("smax", before, kept.get()) if kept else before)

    @contextmanager
    def keeping(self) -> Iterator[Callable[[], None]]:
        """Gives a function that saves all allocations so far from the loops inside the `with`."""
        outer, kept = self._kept, self.variable(0)
        self._kept = kept
        yield lambda: kept.set(self.top.get())
        self._kept = outer


def _row(words: int) -> str:
    return f"{{{', '.join(['i64'] * (words + 2))}}}"
