"""The values of one heap, where a claim says that heaps add; for an octal game, their period."""

import ast
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import product
from textwrap import dedent, fill

from verify.cli.families import Family, unused
from verify.cli.questions import NamedGame
from verify.cli.tabulation import Tabulation
from verify.cli.theorems import ByFormula, Formula, formulas_for, is_in_the_library
from verify.frozen import frozen
from verify.language import catalogue
from verify.language.types import INT, ListType, TupleType
from verify.language.values import OutOfBudget
from verify.search.synthesis.rules import guesses

_LIMITS = (256, 1024)  # of the heaps that are tabulated, at the first try and the second
_DIGITS = 16  # the most that a code is taken to have
_COMPARED = 40  # heaps on which the splits must be those of the code
_CHECKED = 12  # heaps that the claim plays out


@frozen
class Decomposition:
    """A claim that the Grundy value is the xor of `octal_value` or `heap_value` of each heap."""

    named: NamedGame
    formula: Formula
    function: str
    argument: str  # the source of the code, or of the splits


@frozen
class Period:
    code: list[int]
    start: int
    length: int

    def __str__(self) -> str:
        game = f"This is the octal game 0.{''.join(map(str, self.code))}"
        return f"{game}. From a heap of {self.start} on, its values repeat every {self.length}:"


def decomposition_of(named: NamedGame) -> Decomposition | None:
    for formula in formulas_for(named) if named.game.position == ListType(INT) else ():
        with suppress(SyntaxError):
            match ast.parse(f"({formula.value.span.text})", mode="eval").body:
                case ast.Call(
                    func=ast.Name("xor_all"),
                    args=[ast.ListComp(ast.Call(ast.Name(function), [argument, _]))],
                ) if function in ("octal_value", "heap_value"):
                    return Decomposition(named, formula, function, ast.unparse(argument))
    return None


def tabulate(
    parts: Decomposition, family: Family, budget: float, progress: Callable[[str], None]
) -> tuple[Tabulation, Period | None]:
    strategy = ByFormula(parts.named.game, parts.formula, budget, progress)
    code, values, period, cut_short = _code_of(parts), [0], None, False
    try:
        for n in range(1, _LIMITS[-1]):
            values.append(strategy.evaluated((n,)))
            if code and n + 1 in _LIMITS and (period := _period_of(code, values)):
                break
    except OutOfBudget:
        period, cut_short = _period_of(code, values) if code else None, True
    cells = {(n,): value for n, value in enumerate(values)}
    return Tabulation(family, True, cells, len(values), {}, cut_short), period


def _code_of(parts: Decomposition) -> list[int] | None:
    named, pairs = parts.named, ListType(TupleType((INT, INT)))
    if parts.function == "octal_value":
        return list(named.value(parts.argument, ListType(INT), "code"))
    source = f"[({parts.argument})(n) for n in range({_COMPARED})]"
    splits = [
        {(min(a, b), max(a, b)) for a, b in its if 0 <= a < n > b >= 0 and a + b <= n}
        for n, its in enumerate(named.value(source, ListType(pairs), "list of splits"))
    ]
    # Digit k has a bit each for taking k counters and leaving no heap, one heap and two.
    kinds = {(0, 0): 1, (0, 1): 2, (1, 1): 4}
    code = [
        sum(bit for (a, b), bit in kinds.items() if (a, b) in splits[k + a + b])
        for k in range(1, _DIGITS + 1)
    ]
    while code and not code[-1]:
        code.pop()
    for n, its in enumerate(splits):
        moves = product(range(n), range(n), enumerate(code, 1))
        allowed = ((a, b, digit) for a, b, (k, digit) in moves if a <= b and a + b + k == n)
        if its != {(a, b) for a, b, digit in allowed if digit & kinds[min(a, 1), min(b, 1)]}:
            return None
    return code


def _period_of(code: list[int], values: Sequence[int]) -> Period | None:
    """The least that has gone on for as long as the theorem of Guy and Smith asks."""
    for length in range(1, len(values) // 2):
        breaks = (n + 1 for n in range(len(values) - length) if values[n] != values[n + length])
        start = max(breaks, default=0)
        if 2 * (max(start, 1) + length) + len(code) <= len(values):
            return Period(code, start, length)
    return None


def _rule(table: Tabulation, period: Period) -> str:
    """The values written out, unless there is a shorter way to say them."""
    (n,), start, length = table.family.names, period.start, period.length
    values = list(table.values.values())
    text = f"{[values[start + (r - start) % length] for r in range(length)]}[{n} % {length}]"
    if start:
        text = f"{values[:start]}[{n}] if {n} < {start} else {text}"
    return min([text, *(rule.source for rule in guesses([n], table.values, linear=True))], key=len)


def claim_source(parts: Decomposition, table: Tabulation, period: Period) -> tuple[str, str]:
    """A rule with its proof, to paste at the end of the game's file; and the claim's name."""
    named, claim, (n,) = parts.named, parts.formula.claim, table.family.names
    rule, lemma, name = (unused(f"{named.name}_{x}", named) for x in ("rule", "heap", "grundy"))
    m, code = unused("m" if n != "m" else "k", named), period.code
    end = period.start + period.length
    imports = [
        "from verify import claim, decreases, given, pick, show",
        "from verify.library.bits import xor_all_of_few",
        "from verify.library.octal import guy_smith, has_period, octal_value",
    ]
    if is_in_the_library(claim):
        imports.append(f"from {catalogue.homes()[claim.name]} import {claim.name}")
    if named.module.source.path.parent == catalogue.FOLDER:
        imports.append(f"from {catalogue.homes()[named.name]} import {named.name}")
    steps, value = [], f"{parts.function}({parts.argument}, {n})"
    if parts.function == "heap_value":
        imports.append("from verify.library.octal_heaps import has_code, heap_value_is_octal")
        steps = [
            f"for {m} in range({n} + 1):",
            f"    assert has_code({parts.argument}, {code}, {m})",
            f"heap_value_is_octal({parts.argument}, {code}, {n})",
        ]
    steps += [f"{claim.name}([{n}])", f"xor_all_of_few({value}, 0, 0)", f"{lemma}({n})"]
    window = f"{code}, {period.start}, {period.length}"
    claims = dedent(f'''
        @claim(check=range({end + period.length}))
        def {lemma}({n}: int):
            """By the theorem of Guy and Smith, the period goes on for ever."""
            given({n} >= 0)
            show(octal_value({code}, {n}) == {rule}({n}))
            decreases({n})
            if {n} < {end}:
                {m} = pick({m} for {m} in range({end}) if {m} == {n})
                assert octal_value({code}, {m}) == {rule}({m})
            else:
                assert has_period({window})
                guy_smith({window}, {n} - {period.length})
                {lemma}({n} - {period.length})


        @claim(check=range(1, {_CHECKED}))
        def {name}({n}: int):
            """The Grundy value of [{n}] in {named.name}."""
            given({n} >= 1)
            show({named.name}.grundy([{n}]) == {rule}({n}))
        ''').strip()
    text = _rule(table, period)
    body = fill(f"return ({text})", 96, initial_indent=" " * 4, subsequent_indent=" " * 8)
    definition = f"def {rule}({n}: int) -> int:\n    given({n} >= 0)\n{body}"
    proof = "\n    ".join([claims, *steps])
    return "\n\n\n".join(["\n".join(imports), definition, proof]), name
