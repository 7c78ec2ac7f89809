"""Seeded random cases. They reach the long lists and large numbers that no range does."""

from contextlib import suppress
from fractions import Fraction
from random import Random

from verify.engines.algebra import numbers
from verify.engines.algebra.integers import plain
from verify.engines.evaluate.cases import Case
from verify.engines.evaluate.interpreter import Interpreter
from verify.language import walk
from verify.language.claims import Claim
from verify.language.tree import Const, Expr, Prim, Var
from verify.language.types import BOOL, INT, REAL, ListType
from verify.language.values import OutOfBudget, Undefined, Value
from verify.search.counterexamples.plans import Choice, Plan

_SCALES = (2, 3, 3, 4, 4, 5, 5, 6, 7, 8, 10, 12, 16, 20, 32, 64, 80)  # bits in a number
_LONGEST = 10_000  # items, where `given` asks for so many
_ROUND_NUMBERS = (2, 10)  # whose powers are where patterns tend to break
_CONSTANT_STEPS = 200

_Env = dict[Var, Value]


class Sampler:
    """Drawing raises `Undefined` where the values so far leave none for the next variable."""

    def __init__(self, claim: Claim, plan: Plan, interpreter: Interpreter) -> None:
        self._plan, self._interpreter, self._random = plan, interpreter, Random(0)
        parts = claim.given, claim.show
        nodes = list(walk.nodes(*parts, *(function.body for function in walk.functions(*parts))))
        asks = any(isinstance(node, Prim) and node.op == "rational" for node in nodes)
        self._irrational = 0.6 if asks else 0.05  # the share of them, since they are slow
        self._mentioned = _constants(nodes, interpreter)
        self._scales, self._scale = list(_SCALES), _SCALES[0]
        self._drawn: list[int] = []  # for this case, so that its numbers can be related
        self._reals: list[Value] = []

    def draw(self) -> Case:
        self._scale, self._drawn, self._reals = self._random.choice(self._scales), [], []
        case: Case = self._value(self._plan, {}, self._scale)
        return case

    def retreat(self) -> None:
        """The last case was too costly, so keep to smaller ones."""
        self._scales = [s for s in self._scales if s < self._scale] or self._scales[:1]

    def _value(self, plan: Plan, outer: _Env, scale: int) -> Value:
        env = dict(outer)
        for choice in plan.choices:
            env[choice.var] = self._choose(choice, env, scale)
        return self._interpreter.evaluate(plan.value, env)

    def _choose(self, choice: Choice, env: _Env, scale: int) -> Value:
        self._interpreter.meter.spend(2)
        if choice.among:
            if not (items := self._interpreter.evaluate(choice.among, env)):
                raise Undefined("there is nothing to choose")
            return self._random.choice(items)
        if choice.length and choice.item:
            return self._list(choice.length, choice.item, env, scale)
        bounds = choice.low, choice.high
        low, high = (self._interpreter.evaluate(bound, env) if bound else None for bound in bounds)
        if choice.var.type == REAL:
            number = self._related() or self._real(low, high, scale)
            self._reals.append(plain(number) if isinstance(number, Fraction) else number)
            return self._reals[-1]
        if choice.var.type == BOOL:
            return self._random.random() < 0.5
        residue = [self._interpreter.evaluate(part, env) for part in choice.residue or ()]
        remainder, modulus = (residue[0], max(residue[1], 1)) if residue else (0, 1)
        low = None if low is None else -((remainder - low) // modulus)
        high = None if high is None else (high - remainder) // modulus
        number = remainder + modulus * self._integer(low, high, scale)
        self._drawn.append(number)
        return number

    def _integer(self, low: int | None, high: int | None, scale: int) -> int:
        random = self._random
        if low is not None and high is not None and high < low:
            raise Undefined("there is nothing to choose")
        kind, bits = random.random(), random.choice((scale, scale, random.randint(1, scale)))
        if kind < 0.3:
            base = random.choice(_ROUND_NUMBERS)
            power = base ** random.randint(0, bits * 2 // base.bit_length() // (1 + (base > 2)))
            ends = [end for end in (low, high) if end is not None]
            landmarks = random.choice((self._mentioned, self._drawn, ends, [power])) or [0]
            number: int = random.choice(landmarks) + random.choice((0, 0, 1, -1))
            if (low is None or low <= number) and (high is None or number <= high):
                return number
        width = 1 << bits
        start = -width if high is None else min(-width, high - width)
        start = start if low is None else max(start, low)
        stop = max(start, 0) + width if high is None else min(high, max(start, 0) + width)
        return random.randint(start, stop)

    def _related(self) -> Value:
        """Now and then, a number that has a whole sum, difference, product or quotient with one."""
        if not self._reals or self._random.random() < 0.7:
            return None
        other, whole = self._random.choice(self._reals), self._random.randint(0, 5)
        quotient = numbers.divide(whole, other) if other else 0
        return self._random.choice((whole - other, whole + other, whole * other, quotient))

    def _real(self, low: Value, high: Value, scale: int) -> Value:
        random, scale = self._random, min(scale, 12)
        bottom = random.choice((1, 2, 3, 10, 1 << scale))
        size: Value = Fraction(random.randint(0, 1 << random.randint(1, scale)), bottom)
        if random.random() < self._irrational:
            size = numbers.sqrt(size)
        if low is not None and high is not None:
            part = Fraction(random.randint(0, 1 << scale), 1 << scale) ** random.choice((1, 3))
            return random.choice((low + (high - low) * part, high - (high - low) * part))
        if low is not None or high is not None:
            return low + size if high is None else high - size
        return size * random.choice((1, -1))

    def _list(self, length: Choice, item: Plan, env: _Env, scale: int) -> Value:
        """Often in one of the orders and shapes that a `given` is likely to ask for."""
        random = self._random
        nested = any(isinstance(choice.var.type, ListType) for choice in item.choices)
        size = self._choose(length, env, min(scale // 3 + 1, 3 if nested else 6))
        if not length.among and size > 8 * scale:  # a landmark, which is no length to dwell on
            size = self._choose(length, env, 2)
        if size > _LONGEST:
            raise Undefined("the list is too long")
        inner, scale = {**env, length.var: size}, random.choice((1, 2, scale, scale))
        items = [self._value(item, inner, scale) for _ in range(size)]
        shape = random.randrange(10)
        if shape < 3:
            items.sort(reverse=shape == 0)
        elif shape == 3:
            items = items[:1] * size
        elif shape == 4 and not length.among:
            items = sorted(dict.fromkeys(items), reverse=random.random() < 0.3)
        elif shape == 5 and item.value.type == INT:
            first = random.randrange(2)
            items = random.sample(range(first, first + size), size) if size > 0 else []
        elif shape == 6:
            items = [items[min(i, size - 1 - i)] for i in range(size)]
        return tuple(items)


def _constants(nodes: list[object], interpreter: Interpreter) -> list[int]:
    """The numbers that a claim and its definitions mention, such as `10**6`."""
    found = set()
    for node in nodes:
        if isinstance(node, Const | Prim) and node.type == INT and _is_arithmetic(node):
            with suppress(Undefined, OutOfBudget), interpreter.meter.at_most(_CONSTANT_STEPS):
                found.add(int(interpreter.evaluate(node)))
    return sorted(number for number in found if abs(number) > 2)


def _is_arithmetic(expr: Expr) -> bool:
    if isinstance(expr, Prim):
        return expr.type == INT and all(map(_is_arithmetic, expr.args))
    return isinstance(expr, Const)
