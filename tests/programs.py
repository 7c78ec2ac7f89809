"""Random definitions with loops, changes and aliases, of which CPython says what they return."""

from dataclasses import dataclass
from random import Random

HEADER = """
from collections import Counter
from functools import cache, reduce
from itertools import accumulate, combinations, pairwise
from math import comb, prod


def same(items):
    return items


def row_of(size):
    return [0] * size


@cache
def shared_row(size):
    return [0] * size
"""
_START = [
    "a, b = n, 1",
    "ys, zs = [1, n, 2], [0, 3]",
    "g = [[0, n] for _ in range(2)]",
    "h = [[1], [2, 3]]",
    "s, t, d, w = {0, n}, set(), {1: n}, 'ab'",
]
_NAMES = ["a", "b", "ys", "zs", "g", "h", "s", "t", "d", "w"]
# Each capital letter stands for an expression, and each digit for a name: see `_PARTS`.
# fmt: off
_PARTS = {
    "1": ["a", "b"], "2": ["ys", "zs"], "3": ["g", "h"], "4": ["s", "t"],
    "I": [
        *["<1>"] * 6, "n", "0", "1", "2", "-1", "<I> + <I>", "<I> - 1", "<I> % 3", "<I> * 2",
        "6 // <I>",
        "<L>[<P>]", "len(<L>)", "sum(<L>)", "max(<L>, default=0)", "len(<S>)", "d.get(<I>, 0)",
        "d[<I>]", "w.count('a')", "<3>[<P>][<P>]", "next((v for v in <L> if v > <I>), 7)",
        "reduce(lambda p, q: p - q + <1>, <L>, 0)", "comb(4, <I>)", "prod(<L>) % 5", "(<1> or 2)",
        "Counter(<L>)[<I>]", "sum(v > <1> for v in <S>)", "max(<L>, key=lambda v: v % 2)",
    ],
    "P": ["0", "0", "-1", "1", "<1> % 2"],
    "B": [
        "<I> < <I>", "<I> == <I>", "<I> % 2", "<I> in <L>", "<I> in <S>", "<I> in d", "not <2>",
        "<S> <= <S>", "<S> == <S>", "<L> == <L>", "'ba' in w", "<B> and <B>", "<B> or <B>",
    ],
    "L": [
        *["<2>"] * 5, "xs", "[<I>, <I>]", "<2>[:]", "<2>[1:]", "list(<2>)", "<2>.copy()",
        "<2> + [<I>]",
        "<3>[<P>]", "same(<2>)", "row_of(2)", "shared_row(2)", "sorted(<S>)", "list(d)",
        "(<2> if <B> else <2>)", "(<2> or <2>)", "max(<2>, <2>)", "min(<3>)",
        "list(accumulate(<2>))",
        "[p + q for p, q in pairwise(<2>)]", "[q for _, q in combinations(<2>[:3], 2)]",
    ],
    "G": [
        "<3>", "<3>[:]", "[<L>, <L>]", "[<L>] * 2", "[r[:] for r in <3>]", "[r for r in <3>]",
        "[<L> for _ in range(2)]", "<3> + [<L>]", "same(<3>)", "sorted(<3>)", "[*<3>]",
    ],
    "S": [*["<4>"] * 4, "set(<L>)", "{<I>}", "(<4> | <4>)", "(<4> - <4>)", "(<4> & <4>)",
    "<4>.copy()"],
}
_STATEMENTS = [
    *["<1> = <I>", "<1> += <I>", "<2>.append(<I>)", "<2>[<P>] = <I>", "<2> = <L>"] * 3,
    *["<3>[<P>][<P>] = <I>", "<3> = <G>", "<3>[<P>].append(<I>)"] * 2,
    "a, b = b, <I>", "ys, zs = zs, ys", "g, h = h, g", "ys, zs = <L>, <L>", "ys = zs = <L>",
    "<1> ^= <I>", "<1> -= <I>", "a = max(a, <I>)", "<1> = <2>.pop()", "<2> += [<I>]", "<2>.sort()",
    "ys[0], ys[-1] = ys[-1], ys[0]", "del <2>[<P>]", "<2>.insert(<P>, <I>)", "a, *ys = <L>",
    "ys, zs = <3>[:2]", "<3>.append(<L>)", "<3>[<P>] = <L>", "<3>[<P>] += [<I>]",
    "<3>.extend(<G>[:1])", "<2>.extend(v + len(<2>) for v in xs)", "<3>[<P>].clear()",
    "<2>.sort(key=lambda v: <2>.count(v))", "<4>.update(len(<4>) + v for v in xs)",
    "<2> = <3>.pop()", "<4>.add(<I>)", "<4>.discard(<I>)", "<4> = <S>", "<4> |= <S>",
    "d[<I>] = <I>",
    "d[1] += 1", "<1> = d.pop(<I>, 0)", "w = w[1:] + 'ab'[<P>]", "assert <1> != 5",
]
_LOOPS = [
    "for <1> in range(<I> % 4):", "for <1> in range(3, <I> % 3, -1):", "for <1> in <L>[:3]:",
    "for i in range(3):", "for i in <2>[:3]:", "for <1> in <2>:", "for <2> in <3>:",
    "for <1> in d:",
    "for a, b in enumerate(<L>[:3]):", "for <1> in sorted(<S>):",
    "for <1> in (v + b for v in <2>[:3]):",
]
# fmt: on


@dataclass
class Programs:
    """`f(n, xs)`. Some are refused. One that is not refused never loops for ever."""

    random: Random
    plain: bool = False  # only ints and lists of them, which a solver can follow

    def definition(self, returned: str | None = None) -> str:
        kept = self.random.sample(_NAMES, self.random.randint(1, 4))
        body = [*_START, *self._block(self.random.randint(2, 4), 2, in_loop=False)]
        result = returned or ", ".join(kept) + ","
        lines = [line.replace("RESULT", result) for line in [*body, "return RESULT"]]
        return "\n    ".join(["def f(n, xs):", *lines]) + "\n"

    def _block(self, size, depth, in_loop):
        return [line for _ in range(size) for line in self._statement(depth, in_loop)]

    def _statement(self, depth, in_loop):
        random, kind = self.random, self.random.random()
        if depth == 0 or kind < 0.5:
            return [self._filled(self._choice(_STATEMENTS), 2)]

        def nested(head, inside, *more):
            body = self._block(random.randint(not more, 2), depth - 1, inside)
            return [self._filled(head, 1), *(f"    {line}" for line in [*body, *more])]

        if kind < 0.72:
            jumps = ["return RESULT", *["break", "continue"] * (2 * in_loop)]
            lines = nested("if <B>:", in_loop, *random.sample(jumps, int(random.random() < 0.6)))
        elif kind < 0.92:
            lines = nested(self._choice(_LOOPS), True)
        else:
            fuel, test = f"fuel{depth}", random.choice(["", " and <B>"])
            head, *body = nested(f"while {fuel} < 3{test}:", True)
            lines = [f"{fuel} = 0", head, f"    {fuel} += 1", *body]
        return lines + (nested("else:", in_loop) if random.random() < 0.25 else [])

    def _choice(self, forms):
        others = ("<3>", "<4>", "<S>", "d", "w", "g,", "(<L>)", "accumulate", "reduce", "key=")
        usable = [f for f in forms if not (self.plain and any(word in f for word in others))]
        return self.random.choice(usable)

    def _filled(self, form, depth):
        while (start := self._hole(form)) >= 0:
            forms = _PARTS[form[start + 1]]
            simple = [f for f in forms if not any(f"<{letter}>" in f for letter in "IBLGS")]
            part = self._filled(self._choice(forms if depth > 0 else simple), depth - 1)
            wrapped = f"({part})" if " " in part and form[start + 1] in "IBLG" else part
            form = form[:start] + wrapped + form[start + 3 :]
        return form

    @staticmethod
    def _hole(form):
        return min((at for key in _PARTS if (at := form.find(f"<{key}>")) >= 0), default=-1)
