"""Claims drawn from the grammar: definitions that call one another, partial operations inside
nested comprehensions, branches that are never taken, and games inside recursions.

No template says what is true. CPython is asked, and the claim is then made to miss by one case.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import generators
import oracle
import programs
import support
from generators import INTS
from samples import Sample

from verify.language.claims import Claim
from verify.language.types import BOOL, INT

# What is partial, nested or of a length that the encoding writes out. `@` is an int in scope,
# and `PART` is undefined on many values.
# fmt: off
_PARTIAL = [
    *["[{x} for {x} in [LINE] if TEST][0]", "([LINE] if TEST else [])[0]"] * 5, "[LINE, LINE][@]",
    "max([{x} for {x} in [LINE] if TEST])", "LINE // (@ - <tiny>)", "list(range(@))[<tiny>]",
]
_HARD = {
    INT: ["<ints>[0]", "<ints>[-1]", "max(<ints>)", "<int> // <int>", "LINE", *_PARTIAL],
    BOOL: [f"{side} {op} {side}" for op in ("<", "==", "!=", ">=") for side in ("<int>", "PART")],
    INTS: ["[{x} for {x} in <ints> if <x:bool>]", "[<x:int> for {x} in WINDOW if <x:bool>]",
           "[{x} for {x} in WINDOW if <x:bool>]", "[{y} for {x} in WINDOW for {y} in <x:ints>]"],
}
# fmt: on
_SLOW = ("lists(", "partitions(", "**", "<<", "* <small>", "<small> *")
_NEVER = ["n * n < 0", "n < n", "abs(n) < 0", "n % 5 > 5"]
_SMALL = range(-4, 6)


@dataclass(frozen=True)
class Programs(generators.Expressions):
    """Expressions that may also call what has been defined so far."""

    calls: dict = field(default_factory=dict)  # forms, by type
    reuse: float = 0.2  # how often one of them is chosen

    def _forms(self, type_):
        random, known = self.random, self.calls.get(type_, [])
        if known and random.random() < self.reuse:
            forms = known
        elif type_ in _HARD and random.random() < 0.75:
            forms = _HARD[type_]
        else:
            return super()._forms(type_)
        return [self._expanded(random.choice(forms))]

    def of(self, type_, depth=3):
        if type_ == BOOL and depth <= 0:  # a filter that is plain `True` would test nothing
            sides = self.random.choices(["PART"] * 4 + ["LINE"], k=2)
            form = f" {self.random.choice(['<', '<=', '!='])} ".join(sides)
            return f"({self._fill([self._expanded(form)], BOOL, 0)})"
        return super().of(type_, depth)

    def _expanded(self, form):
        random, name = self.random, self._leaf(INT)
        low = random.choice(["0", "@", *[f"@ % {random.randint(4, 14)}"] * 4])
        words = {
            "WINDOW": lambda: f"range({low}, {low} + {random.randint(1, 13)})",
            "PART": lambda: f"({random.choice(_PARTIAL)})",
            "LINE": lambda: f"({random.choice([1, 1, 2, -1])} * @ + {random.randint(-3, 3)})",
            "TEST": lambda: f"@ {random.choice('<>')} {random.randint(-1, 7)}",
        }
        for word, text in words.items():
            while word in form:
                form = form.replace(word, text(), 1)
        return form.replace("@", name)

    def over(self, *names):
        return replace(self, variables=dict.fromkeys(names, INT))

    def knowing(self, type_, *forms):
        return replace(self, calls={**self.calls, type_: [*self.calls.get(type_, []), *forms]})


def _definition(name, params, returns, body):
    head = ", ".join(f"{param}: int" for param in params)
    return f"def {name}({head}) -> {returns}:\n    return {body}\n"


def _plain(maker, name, type_=None):
    type_ = type_ or maker.random.choice([INT, INT, BOOL, INTS])
    body = maker.over("a").of(type_, maker.random.choice([1, 1, 2]))
    return _definition(name, "a", type_, body), maker.knowing(type_, f"{name}(<int>)", f"{name}(@)")


def _recursive(maker, name, type_=None):
    """It may stand still, and so never return, on some arguments."""
    random = maker.random
    type_, inner = type_ or random.choice([INT, BOOL]), maker.over("a")
    stop = random.choice(["a <= 0", "a == 0"])
    call = f"{name}({random.choice(['a - 1 if a > 0 else a', 'a // 2', 'max(a - 1, 0)'])})"
    step = random.choice([call, f"1 + {call}" if type_ == INT else f"not {call}"])
    if random.random() < 0.5:
        step = f"{step} {'+' if type_ == INT else '=='} {inner.of(type_, 1)}"
    body = f"{inner.of(type_, random.choice([0, 1, 1]))} if {stop} else {step}"
    return _definition(name, "a", type_, body), maker.knowing(type_, f"{name}(@)")


def _game(maker, name):
    random = maker.random
    takes = sorted(random.sample(range(1, 4), random.randint(1, 2)))
    text = _definition(f"{name}_moves", "p", INTS, f"[p - k for k in {takes} if k <= p]")
    options = ""
    if random.random() < 0.7:
        text += random.choice([_plain, _recursive, _recursive])(maker, f"{name}_size", INT)[0]
        options = f", measure={name}_size"
    text += f"{name} = Game({name}_moves{options})\n"
    maker = maker.knowing(INTS, f"{name}.moves(@)", f"{name}.options(@)")
    maker = maker.knowing(INT, f"len({name}.moves(@))", f"{name}.grundy(@ % 9)")
    return text, maker.knowing(BOOL, f"{name}.moves(@) == []", f"{name}.losing(@ % 9)")


def _program(random, kinds, reuse):
    maker, texts = Programs(random, without=_SLOW, reuse=reuse), []
    for i, kind in enumerate(kinds):
        text, maker = kind(maker, f"f{i}")
        texts.append(text)
    return "".join(texts), maker.over("n")


def _value(rules, text, n):
    try:
        return oracle.evaluate(text, oracle.definitions(rules), ["n"], [n])
    except oracle.ERRORS:
        return None


def far_out(random):
    """True, or false at one large n. Much of it is never evaluated, and may be undefined."""
    rules, maker = _program(random, [_plain] * random.randint(1, 2), 0.2)
    far = random.randrange(10**3, 10**7)

    def sample(show):
        return Sample("n: int", (), (show,), rules=rules, cases=((far,),))

    false = []
    for _ in range(6):
        type_ = random.choice([INT, INTS, INTS])
        text = maker.of(type_, random.choice([1, 1, 2]))
        text += "[0]" * (type_ == INTS)
        if random.random() < 0.5:
            dead = f"{text} == 0 if {random.choice(_NEVER)} else"
            twin, wrong = f"{dead} n != {far} or n > 0", f"{dead} n != {far}"
        else:
            value = _value(rules, text, far)
            twin = f"n != {far} or {'n > 0' if value is None else f'{text} == {value}'}"
            wrong = f"n != {far} or {text} == {(value or 0) + random.choice([1, -1])}"
        false.append(sample(wrong))
    return sample(twin), false


def finite(random):
    """`given` picks some of a few numbers, and `show` lists them, or all but one."""
    kinds = [
        random.choice([_game, _game, _plain]),
        *random.choices([_recursive, _recursive, _plain], k=2),
    ]
    rules, maker = _program(random, kinds, 0.8)
    condition = maker.of(BOOL, random.choice([1, 2]))
    given = f"{_SMALL.start} <= n < {_SMALL.stop}", condition
    names = oracle.definitions(rules)
    cases = tuple((n,) for n in _SMALL)
    picked = [n for (n,), _ in oracle.outcomes(names, ["n"], given, ["True"], cases)]

    def sample(listed):
        return Sample("n: int", given, (f"n in {[99, *listed]}",), rules=rules, cases=cases)

    return sample(picked), [sample([n for n in picked if n != left]) for left in picked]


def loops(random):
    """A program with loops and changes has the value that CPython gives it, and no other."""
    while True:
        rules = programs.HEADER + programs.Programs(random, random.random() < 0.8).definition("a")
        call = f"f(n, {[random.randint(-1, 3) for _ in range(random.randint(0, 2))]})"
        at = random.choice([0, 1, 2, random.randrange(10**3, 10**7)])

        def sample(show, rules=rules, at=at):
            return Sample("n: int", (), (f"n != {at} or {show}",), rules=rules, cases=((at,),))

        if isinstance(support.module(rules + sample(f"{call} == 0").text("c")).claim("c"), Claim):
            break  # it is not refused
    value = _value(rules, call, at)
    wrong = [f"{call} == {call}"] if value is None else [f"{call} != {value}"]
    wrong += [f"{call} == {(value or 0) + by}" for by in (1, -1)]
    return sample("n == n" if value is None else f"{call} == {value}"), list(map(sample, wrong))


class Family(NamedTuple):
    draw: Callable  # from a `random.Random`, a true claim and false ones near it
    share: int
    finite: bool
    rounds: int = 1  # of unfolding, if it is not finite


FAMILIES = {
    "far out": Family(far_out, 50, False),
    "finite": Family(finite, 920, True),
    "loops": Family(loops, 6, False, rounds=5),
}
