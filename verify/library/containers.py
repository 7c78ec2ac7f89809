"""What Python's lists, sets and dicts do, written for plain lists.

A set is an ascending list, and a dict is a list of pairs. A change makes a new value.
"""

from typing import TypeVar

from verify import decreases, given
from verify.language.values import distinct

T = TypeVar("T")
K = TypeVar("K")
V = TypeVar("V")


def asserted(condition: bool) -> bool:
    """`assert condition`."""
    given(condition)
    return True


def stored(xs: list[T], i: int, item: T) -> list[T]:
    """The list after `xs[i] = item`."""
    given(-len(xs) <= i < len(xs))
    place = i + len(xs) if i < 0 else i
    return [item if j == place else xs[j] for j in range(len(xs))]


def appended(xs: list[T], item: T) -> list[T]:
    """The list after `xs.append(item)`."""
    return xs + [item]


def extended(xs: list[T], more: list[T]) -> list[T]:
    """The list after `xs.extend(more)`."""
    return xs + more


def inserted(xs: list[T], i: int, item: T) -> list[T]:
    """The list after `xs.insert(i, item)`."""
    return xs[:i] + [item] + xs[i:]


def deleted(xs: list[T], i: int) -> list[T]:
    """The list after `del xs[i]`."""
    given(-len(xs) <= i < len(xs))
    place = i + len(xs) if i < 0 else i
    return xs[:place] + xs[place + 1 :]


def count(xs: list[T], item: T) -> int:
    """`xs.count(item)`."""
    return sum(1 for x in xs if x == item)


def index(xs: list[T], item: T) -> int:
    """`xs.index(item)`."""
    given(item in xs)
    return min(i for i in range(len(xs)) if xs[i] == item)


def removed(xs: list[T], item: T) -> list[T]:
    """The list after `xs.remove(item)`; a set too."""
    return deleted(xs, index(xs, item))


def sorted_by(xs: list[T], keys: list[K], reverse: bool) -> list[T]:
    """`sorted(xs, key=..., reverse=...)`. Items with equal keys keep their order."""
    if reverse:
        return [xs[-i] for _, i in sorted([(key, -i) for i, key in enumerate(keys)])[::-1]]
    return [xs[i] for _, i in sorted([(key, i) for i, key in enumerate(keys)])]


def with_item(items: list[T], item: T) -> list[T]:
    """The set after `items.add(item)`."""
    return list(distinct(items + [item]))


def without_item(items: list[T], item: T) -> list[T]:
    """The set after `items.discard(item)`."""
    return [x for x in items if x != item]


def has_key(pairs: list[tuple[K, V]], key: K) -> bool:
    """`key in pairs`, for a dict."""
    return any(k == key for k, _ in pairs)


def lookup(pairs: list[tuple[K, V]], key: K) -> V:
    """`pairs[key]`, for a dict."""
    given(has_key(pairs, key))
    return pairs[min(i for i in range(len(pairs)) if pairs[i][0] == key)][1]


def with_entry(pairs: list[tuple[K, V]], key: K, value: V) -> list[tuple[K, V]]:
    """The dict after `pairs[key] = value`."""
    if has_key(pairs, key):
        return [(k, value if k == key else v) for k, v in pairs]
    return pairs + [(key, value)]


def without_key(pairs: list[tuple[K, V]], key: K) -> list[tuple[K, V]]:
    """The dict without a key, which it need not have."""
    return [(k, v) for k, v in pairs if k != key]


def updated(pairs: list[tuple[K, V]], more: list[tuple[K, V]]) -> list[tuple[K, V]]:
    """The dict after `pairs.update(more)`."""
    decreases(len(more))
    return with_entry(updated(pairs, more[:-1]), more[-1][0], more[-1][1]) if more else pairs


def counted(xs: list[T]) -> list[tuple[T, int]]:
    """`Counter(xs)`."""
    return [(x, count(xs, x)) for i, x in enumerate(xs) if x not in xs[:i]]


def tally(counts: list[tuple[K, int]], key: K) -> int:
    """`counts[key]`, for a Counter."""
    return lookup(counts, key) if has_key(counts, key) else 0


def counts_added(
    counts: list[tuple[K, int]], more: list[tuple[K, int]], sign: int
) -> list[tuple[K, int]]:
    """The Counter after `update`, or with a sign of -1 after `subtract`."""
    new = [(k, sign * n) for k, n in more if not has_key(counts, k)]
    return [(k, n + sign * tally(more, k)) for k, n in counts] + new
