"""The trusted translation against the interpreter: Lean's kernel evaluates generated programs."""

from dataclasses import replace
from random import Random

import generators
import support
from generators import TYPES, VARIABLES, Expressions

from verify.engines.evaluate.interpreter import Interpreter
from verify.engines.lean import modules
from verify.engines.lean.export import Export, Subject
from verify.engines.lean.proofs.tables import Evaluation
from verify.engines.lean.statements.catalogue import Catalogue
from verify.engines.lean.statements.definedness import Necessary
from verify.engines.lean.statements.syntax import Scope, all_of, text
from verify.language import build
from verify.language.types import BOOL, INT

# Each operation at its edges, which generated programs meet too seldom.
EDGES = [
    "[x // y for x in range(-4, 5) for y in (-3, -1, 2)]",
    "[x % y for x in range(-4, 5) for y in (-3, -1, 2)] + [isqrt(n) for n in (0, 8, 9, 10**12)]",
    "[f for x in (-6, -1, 0, 5) for y in (-3, 0, 12) for f in (x ^ y, x & y, x | y, gcd(x, y))]",
    "[f for x in (-7, 0, 9) for y in range(3) for f in (x << y, x >> y, x**y, x >> 1, x << 2)]",
    "[v for i in (-9, -2, 1, 9) for j in (-9, -1, 3, 9) for v in [1, 2, 3, 4][i:j] + [0]]",
    "[v for i in (-9, -2, 1, 9) for j in (-9, -1, 9) for k in (-2, 2) for v in [1, 2, 3][i:j:k]]",
    "[v for i in (-9, -2, 9) for k in (-1, 2) for v in [1, 2, 3][i::k] + [1, 2, 3][:i:k]]",
    "[v for i in (-3, 4) for j in (-4, 5) for k in (-3, 1, 2) for v in range(i, j, k)]",
    "[v for xs in lists(2, [3, 1, 3]) + partitions(3, 2) + lists(-1, [1]) for v in [*xs, 0]]",
    "[len(xs) for xs in lists(0, [1])] + [x * y + z for x, y, z in zip([1, 2], [3, 4], [5, 6, 7])]",
    "[int(x < y) + 2 * int(x <= y) for x in [[1], [1, 0], [2]] for y in [[1], [1, 0], [2]]]",
    "[n for _, n in sorted([(1, 1), (0, 2), (1, 0)])] + [min([2, 1]), max([2, 3])]",
    "[int(any(x > 0 for y in range(n - 1) for x in [n, y][:-1])) for n in (1, 2)]",
]
RECURSIONS = """
def even(n: int) -> bool:
    decreases(n)
    return n == 0 or odd(n - 1, 0)[0] == 1

def odd(n: int, seen: int) -> list[int]:
    decreases(n)
    return [int(n != 0 and even(n - 1)), seen]

def collatz(n: int) -> int:
    return 0 if n == 1 else 1 + collatz(n // 2 if n % 2 == 0 else 3 * n + 1)

def stuck(n: int) -> int:
    decreases(n)
    return stuck(n) if n == 2 else 0 if n <= 0 else 1 + stuck(n - 1)

def f(n: int) -> int:
    return int(even(n)) + 2 * collatz(n) + 100 * stuck(n % 4)
"""


def facts_on(function, arguments, catalogue):
    """What Lean must find of a call."""
    written, scope = catalogue.written, Scope()
    args = [build.literal(a, p.type) for a, p in zip(arguments, function.params, strict=True)]
    call, expected = build.call(function, *args), support.interpreted(function, arguments)
    enough = all_of(written.sufficient.of(call, scope))
    if expected is support.UNDEFINED:
        return [f"¬{enough}"]
    value = text(written.values.value(build.literal(expected, function.returns), scope))
    needed = Necessary(written.sufficient).of(build.at(function.params, args, function.body), scope)
    found = [f"{text(written.values.value(call, scope))} = {value}", *needed]
    return found + [enough] * Evaluation().holds(build.defined(call))


def confirm_calls(lean, calls):
    catalogue = Catalogue(lambda group: {f: f.measure for f in group} if group[0].measure else None)
    catalogue.define(function for function, _ in calls)
    body = [
        line for shelf in dict.fromkeys(catalogue.homes.values()) for line in shelf.declarations
    ]
    body += [
        f"example : {all_of(facts_on(*call, catalogue))} := by decide +kernel" for call in calls
    ]
    module = modules.written("Calls", ["Verify.Prelude"], "", body)
    result = lean.check(modules.built_in() | {"Calls": module}, ["Calls"])["Calls"]
    assert result.accepted, (result.message, module.text.split("\n")[result.line - 1])


def test_generated_expressions(lean):
    calls = []
    for seed in range(120):
        random = Random(seed)
        type_ = random.choice([INT, BOOL, *TYPES])
        source = Expressions(random, without=("**", "<<"))
        lines = source.body(type_, 1) if seed % 4 == 0 else source.of(type_, 2)
        function = support.function(lines, VARIABLES, type_)
        calls += [(function, tuple(generators.values(random, VARIABLES).values())) for _ in "ab"]
    undefined = sum(support.interpreted(*call) is support.UNDEFINED for call in calls)
    assert 20 < undefined < len(calls) / 2
    confirm_calls(lean, calls)


def test_operations_at_their_edges(lean):
    confirm_calls(lean, [(support.function(e, {}, generators.INTS), ()) for e in EDGES])


def test_recursion(lean):
    function = support.entity(RECURSIONS, "f")
    confirm_calls(lean, [(function, (n,)) for n in (1, 2, 4, 5, 7, 9)])


def test_the_notions_of_generated_games(lean):
    export, proofs = Export(lambda function: {}), []
    for seed, (shape, ending) in enumerate(
        [("int", "normal"), ("tuple", "result"), ("list", "misere")]
    ):
        game = generators.game(Random(seed), shape, ending)
        notions = ["winning", "losing", "drawn", "longest", "reachable", "winning_moves"]
        asked = ", ".join(f"game.{name}(p)" for name in notions + ["grundy"] * (ending == "normal"))
        listed = f"[({asked}) for p in {game.positions}[:8]]"
        claim = support.claim(f"{game.text}\n@claim\ndef c():\n    show({listed} == {listed})\n")
        table = claim.show.args[0]
        expected = build.literal(Interpreter().evaluate(table), table.type)
        claim = replace(claim, show=build.test("eq", table, expected))
        proofs.append(export.add(Subject(claim, evaluated=True)))
    results = lean.check(export.modules(), proofs)
    assert [results[name] for name in proofs if not results[name].accepted] == []
