"""A rule for a column of a table in any number of variables, some of which may be truths."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import islice
from operator import add, xor

from verify.engines.evaluate.meter import Meter
from verify.language.values import Value
from verify.search.fitting import Grammar, Term, mask, separating
from verify.search.rules import guesses

_FEW = 6  # values of a variable that may each have a rule of their own
_EVIDENCE = 15  # rows for each of those


def rule(atoms: Sequence[Term], column: Sequence[Value], meter: Meter) -> str | None:
    """An expression in `atoms` that has the values of `column`."""
    if len(set(column)) == 1:
        return str(column[0])
    varying = [atom for atom in atoms if atom.varies]
    found = next(filter(None, _candidates(varying, column, meter)), None) if varying else None
    return found and f"({found})"


def _candidates(
    atoms: Sequence[Term], column: Sequence[Value], meter: Meter
) -> Iterator[str | None]:
    numbers = [atom for atom in atoms if not isinstance(atom.values[0], bool)]
    for sign, join in (("+", add), ("^", xor)) if len(numbers) > 2 else ():
        rows = zip(*(term.values for term in numbers), strict=True)
        text = f"({f' {sign} '.join(term.text for term in numbers)})"
        yield _in_one_or_two([Term(text, tuple(reduce(join, row) for row in rows))], column)
    most = max(len(set(atom.values)) for atom in atoms)
    few = [atom for atom in atoms if len(set(atom.values)) <= min(_FEW, most // 3)]
    yield from (_by_cases(atom, atoms, column, meter) for atom in few)
    if 0 < len(numbers) <= 2:
        yield _in_one_or_two(numbers, column)
    grammar = Grammar(atoms, meter)
    if not isinstance(column[0], bool):
        yield from (term.text for term in grammar.large if term.values == tuple(column))
        return
    true = mask(column)
    for inside, sign in ((true, ""), (grammar.everything ^ true, "not ")):
        test = separating(grammar.conditions, inside, grammar.everything ^ inside)
        yield sign + test.text if test and test.rows == inside else None


def _in_one_or_two(numbers: Sequence[Term], column: Sequence[Value]) -> str | None:
    table: dict[tuple[int, ...], Value] = {}
    points = zip(*(term.values for term in numbers), strict=True)
    if any(table.setdefault(p, value) != value for p, value in zip(points, column, strict=True)):
        return None
    found = [guess.source for guess in islice(guesses([t.text for t in numbers], table), _FEW)]
    # On a short table, a list of the exceptions fits as well as the remainder that explains them.
    return min(found, key=len, default=None)


def _by_cases(
    split: Term, atoms: Sequence[Term], column: Sequence[Value], meter: Meter
) -> str | None:
    branches = []
    for value in sorted(set(split.values)):
        rows = [i for i, its in enumerate(split.values) if its == value]
        others = [Term(atom.text, tuple(atom.values[i] for i in rows)) for atom in atoms]
        if len(rows) < _EVIDENCE or not (found := rule(others, [column[i] for i in rows], meter)):
            return None
        branches.append((f"{split.text} == {value}", found))
    return "".join(f"{text} if {test} else " for test, text in branches[:-1]) + branches[-1][1]
