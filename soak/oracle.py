"""Whether a claim is false, by brute force under CPython. Nothing here imports `verify`."""

import ast
import math
from fractions import Fraction
from functools import lru_cache
from itertools import count


class Undefined(Exception):
    pass


class Broken(Undefined):
    """A game leaves its positions, breaks its measure or does not end."""


ERRORS = (Undefined, ZeroDivisionError, LookupError, ValueError, AssertionError, RecursionError)
_LONGEST_PLAY = 120  # from the small positions of the campaign, a longer play has no end
_LONGEST_LOOP = 2_000  # turns, likewise


class Game:
    def __init__(self, moves, play=None, valid=None, measure=None, result=None, misere=False):
        self._moves, self._play = moves, play or (lambda p, move: move)
        self.valid, self._measure = valid or (lambda p: True), measure
        self._result = result or (lambda p: 1 if misere else -1)
        self._solved = {}

    def moves(self, p):
        _require(self.valid(p))
        return self._moves(p)

    def play(self, p, move):
        _require(move in self.moves(p))
        return self._play(p, move)

    def options(self, p):
        return [self._play(p, move) for move in self.moves(p)]

    def _solve(self, p, depth=0):
        """The value, the Grundy value and the longest play."""
        if repr(p) not in self._solved:
            options = self.options(p)
            if depth > _LONGEST_PLAY or not all(self._may_follow(p, q) for q in options):
                raise Broken
            below = [self._solve(q, depth + 1) for q in options]
            value = max(-each[0] for each in below) if below else self._result(p)
            if value not in (-1, 0, 1):
                raise Broken
            grundy = next(n for n in count() if all(each[1] != n for each in below))
            self._solved[repr(p)] = value, grundy, max((1 + each[2] for each in below), default=0)
        return self._solved[repr(p)]

    def _may_follow(self, p, q):
        return self.valid(q) and (not self._measure or 0 <= self._measure(q) < self._measure(p))

    def winning(self, p):
        return self._solve(p)[0] > 0

    def losing(self, p):
        return self._solve(p)[0] < 0

    def drawn(self, p):
        return self._solve(p)[0] == 0

    def grundy(self, p):
        return self._solve(p)[1]

    def longest(self, p):
        return self._solve(p)[2]


def _require(*conditions):
    if not all(conditions):
        raise Undefined


def _power(base, exponent):
    _require(exponent >= 0 or isinstance(base, Fraction))
    return base**exponent


def _turns():
    yield from range(_LONGEST_LOOP)
    raise Undefined


class _Checked(ast.NodeTransformer):
    def visit_While(self, node):
        self.generic_visit(node)
        name = f"_turns_{node.lineno}"
        start, test = ast.parse(f"{name} = _turns()\nnext({name}) >= 0").body
        node.test = ast.BoolOp(ast.And(), [test.value, node.test])
        return [start, node]

    def visit_BinOp(self, node):
        self.generic_visit(node)
        if not isinstance(node.op, ast.Pow):
            return node
        return ast.Call(ast.Name("_power", ast.Load()), [node.left, node.right], [])


def _compiled(text, mode):
    tree = ast.parse(text, mode=mode)
    if "**" in text or "while" in text:
        tree = ast.fix_missing_locations(_Checked().visit(tree))
    return compile(tree, "<claim>", mode)


@lru_cache(100)
def definitions(text):
    names = {"gcd": math.gcd, "isqrt": math.isqrt, "Real": Fraction, "Game": Game}
    names |= {"given": _require, "decreases": lambda measure: None, "_power": _power}
    names["_turns"] = _turns
    names |= dict.fromkeys(["claim", "argument"], lambda function: None)
    exec(_compiled(text, "exec"), names)
    return names


def evaluate(text, names, params, case):
    return eval(_compiled(text, "eval"), names | dict(zip(params, case, strict=True)))


def outcomes(names, params, given, show, cases):
    """Each case that satisfies `given`, with "true", "false", "undefined" or "broken game"."""
    premise, conclusion = (
        eval(_compiled(f"lambda {', '.join(params)}: all([{', '.join(parts)}])", "eval"), names)
        for parts in (given, show)
    )
    for case in cases:
        try:
            if not premise(*case):
                continue
        except ERRORS:
            continue
        try:
            yield case, "true" if conclusion(*case) else "false"
        except ERRORS as error:
            yield case, "broken game" if isinstance(error, Broken) else "undefined"
