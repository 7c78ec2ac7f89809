"""Seeded generators of source text: well-typed expressions, definitions and small games.

Everything is drawn from a `random.Random`, so a seed names a case. The text is also plain
Python, which lets CPython say what it means (`support.cpython`).
"""

import re
from dataclasses import dataclass, field, replace
from itertools import count
from random import Random

from verify.language.types import BOOL, INT, ListType, TupleType

INTS = ListType(INT)
PAIR = TupleType((INT, INT))
TYPES = (INT, BOOL, INTS, PAIR, TupleType((INT, BOOL)), ListType(PAIR), ListType(INTS))
VARIABLES = {
    **{"a": INT, "b": INT, "c": BOOL, "xs": INTS, "ys": INTS},
    **{"p": PAIR, "ps": ListType(PAIR), "grid": ListType(INTS)},
}
_WORD_EDGES = (2**31, 2**32, 3037000500, 2**62, 2**63, 2**64)


def value(random, type_, big=False):
    """A value as the interpreter holds it: lists are tuples. `big` adds the edges of a word."""
    if isinstance(type_, TupleType):
        return tuple(value(random, item, big) for item in type_.items)
    if isinstance(type_, ListType):
        length = random.choice([0, 1, 2, 2, 3, 3, 4])
        return tuple(value(random, type_.element, big) for _ in range(length))
    if type_ == BOOL:
        return random.random() < 0.5
    if big and random.random() < 0.3:
        return random.choice([1, -1]) * random.choice(_WORD_EDGES) + random.randint(-2, 1)
    return random.choice([0, 1, 1, 2, 2, 3, 4, 5, 7, -1, -2, -3])


def values(random, variables, big=False):
    return {name: value(random, type_, big) for name, type_ in variables.items()}


# In a form, `<type>` is an expression of that type and `<x:type>` one that may use a new int `x`.
# T is the type asked for, E its element, D any type and O any ordered type. `small` is an int
# that is safe as a size, and `iter` anything that yields ints.
# fmt: off
_ANY_TYPE = [
    "<T> if <bool> else <T>", "<T> if <test> else <T>", "<list[T]>[<small>]", "(<T>, <D>)[0]",
    "(<D>, <T>)[-1]",
]
_ORDERED_TYPE = [
    "min(<T>, <T>)", "max(<T>, <T>, <T>)", "min(<list[T]>)", "max(<list[T]>, default=<T>)",
]
_INT = [
    *(f"<int> {op} <int>" for op in ("+", "-", "*", "//", "%", "&", "|", "^", "+", "-")),
    "<int> // 2", "<int> % 3", "<int> % -3", "<int> ** <small>", "<int> ** 2", "<int> << <small>",
    "<int> >> <small>", "-<int>", "+<int>", "~<int>", "abs(<int>)", "isqrt(<int>)",
    "gcd(<int>, <int>)", "len(<list[D]>)", "len(<range>)", "len(<pair>)", "<pair>[1]",
    "<pair>[<int> % 6 - 3]",
    "<range>[<small>]", "sum(<iter>)", "sum(<ints>, <int>)", "min(<iter>)", "max(<iter>)",
    "min(<iter>, default=<int>)", "sum(1 for {x} in <iter> if <x:bool>)",
]
_BOOL = [
    *(f"<int> {op} <int>" for op in ("==", "!=", "<", "<=", ">", ">=")),
    *(f"<bool> {op} <bool>" for op in ("and", "or", "and", "or", "&", "|", "^", "==")),
    "<int> <= <int> < <int>", "<int> == <int> != <int>", "<D> == <D>", "<D> != <D>", "<O> < <O>",
    "<O> >= <O>", "not <bool>", "not <test>", "<bool> and <bool> and <bool>", "<int> in <iter>",
    "<int> not in <iter>", "<D> in <list[D]>", "all(<x:bool> for {x} in <iter>)",
    "any(<x:bool> for {x} in <iter> if <x:bool>)", "all(<list[bool]>)", "any(<list[bool]>)",
    "any(<xy:bool> for {x} in <iter> for {y} in <x:iter>)",
    "all(<xy:bool> for {x}, {y} in <pairs>)",
]
_LIST = [
    "[<E>]", "[<E>, <E>]", "[<E>, <E>, <E>]", "<T> + <T>", "<T> + []", "<T> * <small>",
    "<small> * [<E>]", "<T>[<int>:]", "<T>[:<int>]", "<T>[<small>:<small>]", "<T>[::-1]",
    "<T>[<small>:<small>:<small>]", "list(<T>)", "list(reversed(<T>))", "<T> if <bool> else []",
    "[<x:E> for {x} in <iter>]", "[<x:E> for {x} in <iter> if <x:test>]",
    "[<xy:E> for {x} in <iter> for {y} in <x:iter> if <xy:bool>]",
    "[<xy:E> for {x}, {y} in <pairs>]", "[<xy:E> for {x}, {y} in <list[ints]>]",
    "list(<x:E> for {x} in <iter>)",
]
_SPECIAL = {
    INTS: ["list(<iter>)", "sorted(<iter>)"],
    PAIR: ["(<int>,) + (<int>,)", "<pair>[::-1]", "(<int>, <int>, <D>)[:2]"],
    ListType(PAIR): ["list(<pairs>)"],
    ListType(INTS): ["lists(<tiny>, [<int>, <int>])", "partitions(<tiny>, <tiny>)"],
}
_PSEUDO_TYPES = {
    "test": ["<int>", "<ints>", "<bool>", "(<int> and <bool>)", "(<ints> or <int>)"],
    "small": ["0", "1", "2", "3", "-1", "(<int> % 4)", "(<int> % 6 - 2)"],
    "tiny": ["2", "(<int> % 4 - 1)"],
    "range": ["range(<small>)", "range(<small>, 4)", "range(<small>, <small>, <small>)"],
    "iter": [
        "<ints>", "<ints>", "<ints>", "<range>", "<range>", "<pair>", "reversed(<ints>)",
        "reversed(<range>)", "(<x:int> for {x} in <ints> if <x:bool>)",
    ],
    "pairs": [
        "<list[pair]>", "enumerate(<ints>)", "enumerate(<range>, <int>)", "zip(<ints>, <ints>)",
        "zip(<range>, reversed(<ints>))",
    ],
}
# fmt: on


@dataclass(frozen=True)
class Expressions:
    """`Expressions(Random(1)).of(BOOL, 3)` is a bool over `variables`, about 3 operators deep.

    It is undefined on some values. No form is used that has a piece of text listed in `without`,
    such as `"**"` or `"sorted"`. `big` adds literals near 2**63.
    """

    random: Random
    variables: dict = field(default_factory=lambda: VARIABLES)
    big: bool = False
    without: tuple = ()
    _serial: count = field(default_factory=count)

    def of(self, type_, depth=3):
        if depth <= 0 or self.random.random() < 0.1:
            return self._leaf(type_)
        return f"({self._fill(self._forms(type_), type_, depth - 1)})"

    def body(self, returns, depth=2):
        """The lines of a definition: assignments, unpacking, `if` and `return`."""
        lines, inner = self._statements(returns, depth, 2)
        return [*lines, f"return {inner.of(returns, depth)}"]

    def _statements(self, returns, depth, nesting):
        lines, inner = [], self
        for _ in range(self.random.randint(1, 3)):
            kind = self.random.choice(["new", "old", "unpack", "if", "if"][: 5 if nesting else 3])
            if kind == "if":
                for head in ["if", "elif", "else"][: self.random.randint(1, 3)]:
                    lines.append("else:" if head == "else" else f"{head} {inner.of(BOOL, depth)}:")
                    block, after = inner._statements(returns, depth, nesting - 1)
                    if self.random.random() < 0.3 and head != "else":  # the rest is reached
                        block.append(f"return {after.of(returns, depth)}")
                    lines += [f"    {line}" for line in block]
            elif kind == "unpack":
                x, y = self._name(), self._name()
                lines.append(f"{x}, {y} = {inner.of(self.random.choice([PAIR, PAIR, INTS]), 1)}")
                inner = inner._plus({x: INT, y: INT})
            else:
                name = self._name() if kind == "new" else self.random.choice([*inner.variables])
                type_ = inner.variables.get(name) or self.random.choice(TYPES)
                lines.append(f"{name} = {inner.of(type_, depth)}")
                inner = inner._plus({name: type_})
        return lines, inner

    def _name(self):
        return f"v{next(self._serial)}"

    def _plus(self, variables):
        return replace(self, variables={**self.variables, **variables})

    def _leaf(self, type_):
        names = [name for name, known in self.variables.items() if known == type_]
        if names and self.random.random() < 0.8:
            return self.random.choice(names + names[-1:] * 2)  # the innermost name most often
        if isinstance(type_, TupleType):
            return f"({', '.join(map(self._leaf, type_.items))})"
        if isinstance(type_, ListType):
            items = [self._leaf(type_.element) for _ in range(self.random.randint(1, 3))]
            return f"[{', '.join(items)}]"
        literal = value(self.random, type_, self.big)
        return f"({literal})" if literal < 0 else str(literal)

    def _forms(self, type_):
        if isinstance(type_, TupleType):
            own = [f"({', '.join(f'<{i}>' for i in range(len(type_.items)))})"] * 8
        elif isinstance(type_, ListType):
            sorts = ["sorted(<T>)", "sorted(<T>, reverse=<bool>)"]
            own = _LIST + sorts * _is_ordered(type_)
        else:
            own = _INT if type_ == INT else _BOOL
        return own + _SPECIAL.get(type_, []) * 2 + _ANY_TYPE + _ORDERED_TYPE * _is_ordered(type_)

    def _fill(self, forms, type_, depth):
        form = self.random.choice([f for f in forms if not any(w in f for w in self.without)])
        bound = {"x": self._name(), "y": self._name()}
        types = {
            **{"int": INT, "bool": BOOL, "ints": INTS, "pair": PAIR, "T": type_},
            **{str(i): item for i, item in enumerate(getattr(type_, "items", ()))},
            "E": getattr(type_, "element", None),
            "D": self.random.choice(TYPES),
            "O": self.random.choice([t for t in TYPES if _is_ordered(t)]),
        }

        def hole(match):
            inner, name = self._plus({bound[v]: INT for v in match[1] or ""}), match[2]
            if name in _PSEUDO_TYPES:
                return inner._fill(_PSEUDO_TYPES[name], None, depth - (name != "test"))
            listed = name.startswith("list[")
            return inner.of(ListType(types[name[5:-1]]) if listed else types[name], depth)

        return re.sub(r"<(?:(\w+):)?([\w\[\]]+)>", hole, form.format(**bound))


def _is_ordered(type_):
    return "bool" not in str(type_)


@dataclass(frozen=True)
class GameText:
    text: str  # defines `Position`, `moves`, `valid`, `measure`, maybe `play` and `result`; `game`
    position: object  # its type
    positions: str  # an expression: a list of small valid positions
    ending: str  # "normal", "misere" or "result"


def game(random, shape=None, ending=None):
    """A game that keeps to its `valid` and `measure`. `shape` is "int", "tuple" or "list"."""
    shape = shape or random.choice(list(_SHAPES))
    ending = ending or random.choice(["normal", "misere", "result"])
    position, positions, rules = _SHAPES[shape](random)
    options = ["moves", *["play"] * ("play" in rules), "valid=valid"]
    options += ["measure=measure"] * (random.random() < 0.7)
    options += {"normal": [], "misere": ["misere=True"], "result": ["result=result"]}[ending]
    move = rules.pop("move")
    heads = {
        "moves": f"(p: Position) -> list[{move}]",
        "play": f"(p: Position, m: {move}) -> Position",
        "valid": "(p: Position) -> bool",
        "measure": "(p: Position) -> int",
        "result": "(p: Position) -> int",
    }
    if ending != "result":
        del rules["result"]
    definitions = [f"def {name}{heads[name]}:\n    {body}\n" for name, body in rules.items()]
    parts = [f"Position = {position}\n", *definitions, f"game = Game({', '.join(options)})\n"]
    return GameText("\n".join(parts), position, positions, ending)


def _takes(random):
    return random.sample(range(1, 6), random.randint(1, 3))


def _restriction(random, *names):
    """Nothing, or a condition that forbids some moves."""
    x, y, modulus = random.choice(names), random.choice(names), random.randint(2, 5)
    return random.choice(["", "", f" and ({x} + {y}) % {modulus} != 1", f" and {x} != {modulus}"])


def _heap(random):
    takes = random.choice(
        [_takes(random), _takes(random), "range(1, p // 2 + 1)", "[k * k for k in range(1, p + 1)]"]
    )
    legal = f"for m in {takes} if m <= p{_restriction(random, 'p', 'm')}"
    rules = random.choice(
        [
            {"moves": f"return [m {legal}]", "play": "return p - m"},
            {"moves": f"return [p - m {legal}]"},
        ]
    )
    rules |= {"move": INT, "valid": "return p >= 0", "measure": "return p"}
    return INT, "list(range(14))", rules | {"result": f"return (p + {random.randrange(3)}) % 3 - 1"}


def _two_heaps(random):
    steps = [(i, j) for i in range(3) for j in range(-1, 3) if 2 * i + j > 0]
    first, second = (random.sample(steps, random.randint(1, 4)) for _ in range(2))
    partisan = random.random() < 0.4
    offered = f"({first} if p[2] else {second})" if partisan else first
    turn = ", not p[2]" * partisan
    rules = {
        "move": PAIR,
        "moves": f"a, b = p[:2]\n    return [(i, j) for i, j in {offered}"
        f" if i <= a and j <= b{_restriction(random, 'a', 'b', 'i')}]",
        "play": f"return (p[0] - m[0], p[1] - m[1]{turn})",
        "valid": "return p[0] >= 0 and p[1] >= 0",
        "measure": "return 2 * p[0] + p[1]",
        "result": f"return (p[0] + 2 * p[1] + {random.randrange(3)}) % 3 - 1",
    }
    if partisan:
        positions = "[(a, b, t) for a in range(4) for b in range(4) for t in [False, True]]"
        return TupleType((INT, INT, BOOL)), positions, rules
    return PAIR, "[(a, b) for a in range(5) for b in range(5)]", rules


def _row_of_heaps(random):
    lowered = "p[:i] + [p[i] - k] + p[i + 1 :]"
    after = random.choice(
        [
            lowered,
            f"sorted({lowered})",
            f"[x for x in {lowered} if x > 0]",
            "[min(x, p[i] - k) if j >= i else x for j, x in enumerate(p)]",
            "p[:i] + [(p[i] - k) // 2, (p[i] - k + 1) // 2] + p[i + 1 :]",
        ]
    )
    takes = random.choice([_takes(random), "range(1, x + 1)"])
    rules = {
        "move": PAIR,
        "moves": f"return [(i, k) for i, x in enumerate(p) for k in {takes}"
        f" if k <= x{_restriction(random, 'i', 'k', 'x')}]",
        "play": f"i, k = m\n    return {after}",
        "valid": "return all(x >= 0 for x in p)",
        "measure": "return sum(p)",
        "result": f"return (len(p) + sum(p) + {random.randrange(3)}) % 3 - 1",
    }
    return (
        INTS,
        random.choice(["lists(2, range(4))", "lists(3, range(3))", "partitions(2, 3)"]),
        rules,
    )


_SHAPES = {"int": _heap, "tuple": _two_heaps, "list": _row_of_heaps}
