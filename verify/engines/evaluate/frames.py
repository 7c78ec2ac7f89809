"""Frames of variables, and the small closures over them that compiled code is made of."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

from verify.engines.evaluate.meter import Meter
from verify.language.values import Undecided, Undefined, Value

Frame: TypeAlias = list[Value]
Code: TypeAlias = Callable[[Frame], Value]
# One slot, the slots of a flat tuple, or a pattern that needs a closer look.
Place: TypeAlias = int | slice | list["Place"]


def unpack(place: Place, value: Value, frame: Frame) -> None:
    if not isinstance(place, list):
        frame[place] = value
    elif len(place) != len(value):
        raise Undefined(f"a list of {len(value)} items is unpacked into {len(place)} names")
    else:
        for part, item in zip(place, value, strict=True):
            unpack(part, item, frame)


def constantly(value: Value) -> Code:
    return lambda frame: value


def apply(function: Callable[..., Value], args: Sequence[Code]) -> Code:
    if len(args) == 1:
        only = args[0]
        return lambda frame: function(only(frame))
    if len(args) == 2:
        first, second = args
        return lambda frame: function(first(frame), second(frame))
    return lambda frame: function(*[arg(frame) for arg in args])


def loop(
    outer: Code | None,
    items: Code,
    place: Place,
    test: Code | None,
    element: Code | None,
    cost: int,
    meter: Meter,
) -> Code:
    """For each turn of `outer`, put each item in its place; where `test` holds, yield `element`."""

    def run(frame: Frame) -> Iterator[Value]:
        for _ in outer(frame) if outer else (None,):
            for item in items(frame):
                meter.spend(cost)
                unpack(place, item, frame)
                if test is None or test(frame):
                    yield element and element(frame)

    def run_flat(frame: Frame) -> Iterator[Value]:
        for _ in outer(frame) if outer else (None,):
            for frame[place] in items(frame):  # type: ignore[index]  # noqa: B020
                meter.left -= cost
                if meter.left < 0:
                    meter.refill()
                if test is None or test(frame):
                    yield element and element(frame)

    return run if isinstance(place, list) else run_flat


def or_none(code: Code) -> Code:
    def run(frame: Frame) -> Value:
        try:
            return code(frame)
        except Undecided:
            return None

    return run


def connective(op: str, parts: Sequence[Code]) -> Code:
    if len(parts) == 1:
        return parts[0]
    middle = len(parts) // 2
    first, second = connective(op, parts[:middle]), connective(op, parts[middle:])
    if op == "and":
        return lambda frame: first(frame) and second(frame)
    return lambda frame: first(frame) or second(frame)


def holds(code: Code) -> Code:
    def run(frame: Frame) -> Value:
        try:
            return code(frame)
        except Undefined:
            return False

    return run


def required(test: Code, cause: str) -> Code:
    def run(frame: Frame) -> Value:
        if not test(frame):
            raise Undefined(cause)
        return True

    return run


def index(whole: Code, position: Code, cause: str) -> Code:
    def run(frame: Frame) -> Value:
        items, i = whole(frame), position(frame)
        try:
            return items[i]
        except IndexError:
            raise Undefined(cause or f"an index is outside a list of {len(items)} items") from None

    return run
