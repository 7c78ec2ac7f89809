"""The memory that native code works in, and values as they are laid out there.

An int or a bool is one word, a tuple is its items in a row, and a list is an address and a length.
"""

import ctypes
import mmap
from array import array
from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import IntEnum, auto

from verify.engines.native.code.ir import LARGEST, SMALLEST, WORD
from verify.engines.native.outcomes import Unsupported
from verify.language.types import BOOL, INT, ListType, TupleType, Type
from verify.language.values import OutOfBudget, Value

ARENA_BYTES = 1 << 30  # lists in use
HEAP_BYTES = 2 << 30  # hashed positions, remembered calls and constants
STACK_BYTES = 1 << 30  # the line of play being followed
MEMORY_MESSAGE = "the native engine's memory limit was reached"

# Every region has this much to spare at both ends, so that a vector or a key may overhang.
_MARGIN = 2 << 20
_ALL_BYTES, _LEAST_SHARE = 6 << 30, 1 / 64  # with the tables of ranked positions
_WIDEST = 256  # words in one value


class Register(IntEnum):
    """The words that native code shares with Python."""

    USED = 0  # steps
    LIMIT = auto()
    STACK_FLOOR = auto()
    HEAP_TOP = auto()
    INDEX = auto()  # of the hash table
    INDEX_MASK = auto()
    INDEX_COUNT = auto()
    VISIT = auto()  # numbers the searches of `reachable`
    CULPRIT = auto()  # the table of the position at which a solver gave up


class Region:
    """Zeroed memory, which the system supplies only as it is touched."""

    def __init__(self, size: int, large_pages: bool = False) -> None:
        private = {"flags": mmap.MAP_PRIVATE} if hasattr(mmap, "MAP_PRIVATE") else {}
        try:
            self._map = mmap.mmap(-1, size + 2 * _MARGIN, **private)
        except OSError:
            raise Unsupported("the system would not reserve memory for it") from None
        if large_pages and hasattr(mmap, "MADV_HUGEPAGE"):
            with suppress(OSError):
                self._map.madvise(mmap.MADV_HUGEPAGE)
        self.start = ctypes.addressof(ctypes.c_char.from_buffer(self._map)) + _MARGIN
        self.size, self.end = size, self.start + size


def width(type_: Type) -> int:
    if isinstance(type_, ListType):
        return 2
    if isinstance(type_, TupleType):
        words = sum(map(width, type_.items))
        if words > _WIDEST:
            raise Unsupported("it has a very long tuple")
        return words
    if type_ not in (INT, BOOL):
        raise Unsupported("it uses real numbers")
    return 1


def has_lists(type_: Type) -> bool:
    if isinstance(type_, TupleType):
        return any(map(has_lists, type_.items))
    return isinstance(type_, ListType)


def read_words(address: int, count: int) -> list[int]:
    return array("q", ctypes.string_at(address, count * WORD)).tolist()


def write_words(address: int, words: Sequence[int]) -> None:
    ctypes.memmove(address, array("q", words).tobytes(), len(words) * WORD)


def read(address: int, type_: Type) -> Value:
    return _decode(iter(read_words(address, width(type_))), type_)


def _decode(words: Iterator[int], type_: Type) -> Value:
    if isinstance(type_, TupleType):
        return tuple([_decode(words, item) for item in type_.items])
    if not isinstance(type_, ListType):
        return bool(next(words)) if type_ == BOOL else next(words)
    return read_list(next(words), next(words), type_.element)


def read_list(address: int, length: int, element: Type) -> tuple[Value, ...]:
    words = iter(read_words(address, length * width(element)))
    if element == INT:
        return tuple(words)
    return tuple([_decode(words, element) for _ in range(length)])


def encode(value: Value, type_: Type, start: int, contents: list[int]) -> list[int]:
    """The words of a value. The items of its lists join `contents`, which is to go at `start`."""
    if isinstance(type_, TupleType):
        parts = zip(value, type_.items, strict=True)
        return [word for item, t in parts for word in encode(item, t, start, contents)]
    if isinstance(type_, ListType):
        items = [word for item in value for word in encode(item, type_.element, start, contents)]
        address = start + len(contents) * WORD
        contents += items
        return [address, len(value)]
    if not SMALLEST <= value <= LARGEST:
        raise OverflowError
    return [int(value)]


def _share() -> float:
    """How much of its usual sizes native code may reserve under a limit such as `ulimit -v`."""
    with suppress(ImportError):
        import resource

        limit, share = resource.getrlimit(resource.RLIMIT_AS)[0], 1.0
        while limit != resource.RLIM_INFINITY and share * _ALL_BYTES > limit / 2:
            share /= 2
        return max(share, _LEAST_SHARE)
    return 1.0


class Memory:
    def __init__(self) -> None:
        self.share = _share()
        while True:
            try:
                self.arena = Region(int(ARENA_BYTES * self.share))
                self.heap = Region(int(HEAP_BYTES * self.share), large_pages=True)
                break
            except Unsupported:
                self.share /= 2
                if self.share < _LEAST_SHARE:
                    raise
        self._registers = (ctypes.c_uint64 * len(Register))()
        self[Register.HEAP_TOP] = self.heap.start
        self[Register.INDEX_MASK] = 1023
        self[Register.INDEX] = self.reserve(self[Register.INDEX_MASK] + 1)

    def __getitem__(self, register: Register) -> int:
        value: int = self._registers[register]
        return value

    def __setitem__(self, register: Register, value: int) -> None:
        self._registers[register] = value

    def address(self, register: Register) -> int:
        return ctypes.addressof(self._registers) + register * WORD

    def reserve(self, words: int) -> int:
        """The address of so many zeroed words, which last as long as the memory does."""
        address = self[Register.HEAP_TOP]
        if address + words * WORD > self.heap.end:
            raise OutOfBudget(MEMORY_MESSAGE)
        self[Register.HEAP_TOP] += words * WORD
        return address

    def keep(self, words: Sequence[int]) -> int:
        address = self.reserve(len(words))
        write_words(address, words)
        return address

    def keep_value(self, value: Value, type_: Type) -> int:
        contents: list[int] = []
        words = encode(value, type_, self[Register.HEAP_TOP], contents)
        self.keep(contents)
        return self.keep(words)
