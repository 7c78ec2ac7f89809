"""A generated claim, as text."""

import ast
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, lru_cache
from itertools import product

import oracle

_BOXES = {
    "int": [range(-12, 64), range(-4, 14), range(-2, 6)],  # by the number of parameters
    "Real": [[Fraction(n, 2) for n in range(-4, 22)]] * 2
    + [[Fraction(n, 2) for n in range(-2, 4)]],
    "list[int]": [
        [list(xs) for n in range(longest + 1) for xs in product(items, repeat=n)]
        for longest, items in [(3, (-1, 0, 1, 3, 10)), (3, (-1, 0, 4)), (2, (0, 3))]
    ],
}
_BOXES["set[int]"] = [[*map(set, {frozenset(xs) for xs in box})] for box in _BOXES["list[int]"]]


@cache
def _box(types):
    return list(product(*(_BOXES[type_][len(types) - 1] for type_ in types)))


@lru_cache(1000)
def _plain(text):
    return ast.unparse(ast.parse(text))


@dataclass(frozen=True)
class Sample:
    """The proof calls its own claim `main`."""

    params: str
    given: tuple[str, ...]
    show: tuple[str, ...]
    proof: str = ""
    rules: str = ""  # definitions and games, on which the truth of the claim depends
    lemmas: str = ""
    # Where to look for a counterexample, if not in a box around 0.
    cases: tuple = field(default=(), compare=False)

    @property
    def types(self):
        return dict(param.split(": ") for param in self.params.split("; "))

    @property
    def statement(self):
        """Equal for two samples that differ only in their proofs, spaces or brackets."""
        given, show = (tuple(map(_plain, parts)) for parts in (self.given, self.show))
        return _plain(self.rules), self.params, given, show

    def text(self, name):
        given = [f"given({', '.join(self.given)})"] * bool(self.given)
        proof = self.proof.replace("main(", f"{name}(").splitlines()
        head = f"@claim\ndef {name}({self.params.replace(';', ',')}):"
        return "\n    ".join([head, *given, f"show({', '.join(self.show)})", *proof]) + "\n"

    def outcomes(self):
        cases = self.cases or _box(tuple(self.types.values()))
        names = oracle.definitions(self.rules)
        return oracle.outcomes(names, self.types, self.given, self.show, cases)

    def counterexample(self):
        return next((found for found in self.outcomes() if found[1] != "true"), None)
