"""The operations that take lists and give lists. Most only change how items are read."""

from collections.abc import Callable, Sequence

from verify.engines.native.code import arithmetic, data
from verify.engines.native.code.data import Datum, Items
from verify.engines.native.code.functions import NativeFunction, Status
from verify.engines.native.code.ir import WORD, Operand
from verify.engines.native.code.vectors import Counting, Shifted, Vectors, overwrite, whole_lines
from verify.engines.native.memory import width
from verify.language.types import INT, Type


def stepped(r: NativeFunction, start: Operand, stop: Operand, step: Operand) -> Items:
    r.require(r.test("ne", step, 0), Status.UNDEFINED)
    if step == 1:
        return _counted(r, start, stop)
    rising = r.test("sgt", step, 0)
    gap = arithmetic.sub(r, r.select(rising, stop, start), r.select(rising, start, stop))
    stride = r.select(rising, step, r.sub(0, step))  # unsigned, so even the least step fits
    steps = r.add(r.word("udiv", r.sub(gap, 1), stride), 1)
    return Items(r.select(r.test("sgt", gap, 0), steps, 0), lambda i: r.add(start, r.mul(i, step)))


def in_range(
    r: NativeFunction, n: Operand, start: Operand, stop: Operand, step: Operand
) -> Operand:
    if step == 1:
        return r.both(r.test("sle", start, n), r.test("slt", n, stop))
    length = stepped(r, start, stop, step).length
    index, rest = arithmetic.divide(r, arithmetic.sub(r, n, start), step)
    return r.both(r.test("eq", rest, 0), r.test("ult", index, length))


def _counted(r: NativeFunction, start: Operand, stop: Operand) -> Items:
    natural = start in r.below or (isinstance(start, int) and start >= 0)
    below = frozenset({stop, *r.below.get(stop, ())} if natural else ())
    short = not r.short.isdisjoint(below)

    def at(i: Operand) -> Operand:
        item = r.op(f"add i64 {start}, {i}")  # always a new register, for the fact below
        if natural:
            r.below[item] = set(below)
        if short:
            r.small.add(item)
        return item

    gap = arithmetic.sub(r, stop, start)
    length = gap if start == 0 and (stop in r.below or stop in r.short) else r.word("smax", gap, 0)
    return Items(length, at, lanes=lambda: Counting(start, below), bounded=short)


def numbered(r: NativeFunction, items: Items, start: Operand) -> Items:
    numbers = _counted(r, start, arithmetic.add(r, start, items.length))
    return _rows(items.length, [numbers, items])


def zipped(r: NativeFunction, columns: Sequence[Items]) -> Items:
    length = columns[0].length
    for column in columns[1:]:
        length = r.word("smin", length, column.length)
    return _rows(length, columns)


def _rows(length: Operand, columns: Sequence[Items]) -> Items:
    readers = [column.lanes for column in columns if column.lanes]
    lanes = (lambda: tuple(read() for read in readers)) if len(readers) == len(columns) else None
    return Items(
        length,
        lambda i: tuple(column.at(i) for column in columns),
        lanes=lanes,
        bounded=any(column.bounded for column in columns),
    )


def backwards(r: NativeFunction, items: Items) -> Items:
    last = r.sub(items.length, 1)
    return Items(items.length, lambda i: items.at(r.sub(last, i)))


def repeated(r: NativeFunction, items: Items, times: Operand) -> Items:
    length = arithmetic.mul(r, items.length, r.word("smax", times, 0))
    if items.length == 1:
        only = items.at(0)
        return Items(length, lambda i: only)
    return Items(length, lambda i: items.at(r.word("urem", i, items.length)))


def single(r: NativeFunction, value: Datum, element: Type) -> Items:
    lanes = (lambda: Vectors(r).splat(value)) if element == INT else None
    return Items(1, lambda i: value, lanes=lanes)


def item_at(r: NativeFunction, items: Items, index: Operand) -> Datum:
    return items.at(place_in(r, items, index))


def place_in(r: NativeFunction, items: Items, index: Operand) -> Operand:
    """An index as one from the start, or undefined."""
    if items.length not in r.below.get(index, ()):
        if index not in r.below:
            index = r.add(index, r.select(r.test("slt", index, 0), items.length, 0))
        fixed = isinstance(index, int) and isinstance(items.length, int) and index >= 0
        r.require(r.test("slt" if fixed else "ult", index, items.length), Status.UNDEFINED)
    return index


def sliced(
    r: NativeFunction, items: Items, bounds: Sequence[Operand | None], element: Type
) -> Items:
    step = 1 if bounds[2] is None else bounds[2]
    falling = r.test("slt", step, 0)
    low = r.select(falling, -1, 0)
    high = r.add(items.length, low)

    def clamped(bound: Operand | None, default: Operand) -> Operand:
        if bound is None:
            return default
        if bound in r.below:
            return r.word("smin", bound, high)
        from_end = r.word("smax", r.add(bound, items.length), low)
        return r.select(r.test("slt", bound, 0), from_end, r.word("smin", bound, high))

    start = clamped(bounds[0], r.select(falling, high, low))
    stop = clamped(bounds[1], r.select(falling, low, high))
    if step == 1 and items.address is not None:
        address = r.offset(items.address, start, width(element) * WORD)
        part = data.stored(r, address, r.word("smax", r.sub(stop, start), 0), element)
    else:
        places = stepped(r, start, stop, step)
        part = Items(places.length, lambda i: items.at(places.at(i)), bounded=items.bounded)
    if step == 1 and items.lanes and element == INT:
        return part._replace(lanes=lambda: Shifted(data.to_lanes(r, items), start))
    return part


def ordered(r: NativeFunction, items: Items, element: Type) -> Items:
    result = data.written(r, [items], element)
    sort(r, result, element)
    return result


def sort(r: NativeFunction, result: Items, element: Type) -> None:
    """In place, by Shellsort, which on a short list is plain insertion."""
    address, gap = data.to_address(result), r.variable(1)
    with r.forever() as wide_enough:
        r.jump_if(r.test("sge", r.mul(gap.get(), 9), result.length), wide_enough)
        gap.set(r.add(r.mul(gap.get(), 3), 1))
    with r.forever() as done:
        step = gap.get()
        with r.count(r.sub(result.length, step)) as i:
            hole = r.variable(r.add(i, step))
            moving = result.at(hole.get())
            with r.forever() as placed:
                r.spend(2)
                before = r.sub(hole.get(), step)
                r.jump_if(r.test("slt", before, 0), placed)
                other = result.at(before)
                r.jump_if(data.compare(r, "le", other, moving, element), placed)
                data.put(r, address, hole.get(), other, element)
                hole.set(before)
            data.put(r, address, hole.get(), moving, element)
        r.jump_if(r.test("eq", step, 1), done)
        gap.set(r.word("udiv", step, 3))


def each_partition(
    r: NativeFunction, height: Operand, widest: Operand, consume: Callable[[Items], None]
) -> None:
    """Each is written over the one before. A word before the first row holds its limit."""
    with r.when(r.both(r.test("sgt", height, 0), r.test("sgt", widest, 0))):
        rows, length = whole_lines(r, height), r.variable(1)
        r.store(r.sub(rows, WORD), widest)
        r.store(rows, 1)
        with r.forever() as done:
            r.spend(2)
            with r.temporaries():
                consume(data.stored(r, rows, length.get(), INT))
            row = r.variable(0)
            length.increase()
            with r.when(r.test("sgt", length.get(), height)), r.forever() as found:
                length.increase(-1)
                r.jump_if(r.test("eq", length.get(), 0), done)
                last = r.offset(rows, r.sub(length.get(), 1))
                row.set(r.load(last))
                r.jump_if(r.test("ne", row.get(), r.load(r.sub(last, WORD))), found)
            overwrite(r, rows, r.sub(length.get(), 1), r.add(row.get(), 1))


def each_list(
    r: NativeFunction,
    length: Operand,
    values: Items,
    element: Type,
    consume: Callable[[Items], None],
) -> None:
    """An odometer over `values`, which rise. Each list is written over the one before."""
    empty = r.both(r.test("sgt", length, 0), r.test("eq", values.length, 0))
    with r.when(r.both(r.test("sge", length, 0), r.negate(empty))):
        digits = r.allocate(length, 1)
        address = whole_lines(r, length) if element == INT else r.allocate(length, width(element))

        def turn(place: Operand, digit: Operand) -> None:
            r.store(r.offset(digits, place), digit)
            if element == INT:
                overwrite(r, address, place, values.at(digit))
            else:
                data.put(r, address, place, values.at(digit), element)

        with r.count(length) as i:
            turn(i, 0)
        with r.forever() as done:
            r.spend(2)
            with r.temporaries():
                consume(data.stored(r, address, length, element))
            place = r.variable(length)
            with r.forever() as advanced:
                r.jump_if(r.test("eq", place.get(), 0), done)
                place.increase(-1)
                digit = r.add(r.load(r.offset(digits, place.get())), 1)
                carries = r.test("eq", digit, values.length)
                turn(place.get(), r.select(carries, 0, digit))
                r.jump_unless(carries, advanced)
