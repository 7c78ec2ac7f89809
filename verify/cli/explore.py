"""Tabulate a game, guess the rule behind the table, and try to prove it."""

import argparse
from collections.abc import Sequence
from itertools import product

from verify.cli import exploration, periodicity
from verify.cli.exploration import Guess
from verify.cli.families import Family, family_of, unused
from verify.cli.periodicity import Decomposition
from verify.cli.questions import NamedGame, find_game
from verify.cli.solve import add_question, status_of, working
from verify.cli.tabulation import Tabulation, tables
from verify.cli.theorems import is_proved
from verify.engines.evaluate.cases import Case
from verify.explain.outcome_maps import LETTERS
from verify.explain.text_pictures import aligned
from verify.report.words import assignments, count, printable

EPILOG = """\
examples:
  verify explore claims/games/stones.py::stones
  verify explore claims/games/stones.py::stones --grundy
  verify explore claims/games/chomp.py::chomp "two_rows(a, b)"
  verify explore verify.library.games::kayles

exit status:
  0  a rule was found and proved
  1  there is no good guess, or it is not proved
  2  an error, or bad usage
  3  a fault in verify itself
"""
_COLUMNS, _STRIPS, _SIDE, _LAYERS = 20, 3, 16, 4  # of the part of the table that is shown
_QUOTED = 200  # characters, of a guess that failed


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_question(parser, "an expression in up to three free names; up to three ints need none")
    parser.add_argument("--grundy", action="store_true", help="Grundy values in place of outcomes")


def run(args: argparse.Namespace) -> int:
    def answer() -> int:
        named, text = find_game(args.game), " ".join(args.position)
        parts = periodicity.decomposition_of(named)
        family = family_of(named, text or (f"[{unused('n', named)}]" if parts else ""))
        if parts and family.source == f"[{family.names[0]}]":
            status = _explore_one_heap(parts, family, args.budget)
            if status is not None:
                return status
        return _explore(family, args.grundy, args.budget)

    return status_of(answer)


def _explore(family: Family, grundy: bool, budget: float) -> int:
    with working() as progress:
        for table in tables(family, grundy, budget, progress):
            if (found := exploration.guess(table)) and found.miss is None:
                break
    print(*_shown(table), "", _finding(table, found), sep="\n")
    if found is None or found.miss is not None:
        return 1
    name = exploration.claim_name(table)
    status = _checked(family.named, exploration.claim_source(table, found, budget), name)
    longer = exploration.guess(table, linear=True) if status == 1 and not found.is_linear else None
    if longer is None or longer.miss is not None:
        return status
    print("\nA longer rule, in linear arithmetic, holds on the same positions:")
    return _checked(family.named, exploration.claim_source(table, longer, budget), name)


def _explore_one_heap(parts: Decomposition, family: Family, budget: float) -> int | None:
    """None if the claim that heaps add is not proved, so that the game must be played out."""
    claim = parts.formula.claim
    with working() as progress:
        table, period = periodicity.tabulate(parts, family, budget, progress)
        # A period's proof calls the claim, and so checks it.
        if not (period or is_proved(family.named, claim, progress)):
            return None
    print(*_shown(table), f"\nThese values come from `{claim.name}`.", sep="\n")
    if period is None:
        print(f"No good guess: the heaps below {table.side:,} prove no period of an octal game.")
        return 1
    print(period)
    return _checked(family.named, *periodicity.claim_source(parts, table, period))


def _checked(named: NamedGame, source: str, name: str) -> int:
    print(f"\n{source}\n", flush=True)
    with working() as progress:
        report = exploration.check(named, source, name, progress)
    result = next(claim for claim in report.claims if claim.id.endswith(f"::{name}"))
    lines = [f"{result.verdict}: {result.message}"]
    lines += [f"Strategy: {result.strategy}"] if result.strategy else []
    lines += [*result.notes, *(f"fault: {fault}" for fault in report.faults)]
    print(printable("\n".join(lines)))
    return report.exit_status


def _shown(table: Tabulation) -> list[str]:
    family = table.family

    def cell(*case: int) -> str:
        value = table.values.get(case)
        return "." if value is None else str(value) if table.grundy else LETTERS[value]

    subject = f"{family.source} in {family.named.name}"
    if table.grundy:
        lines = [f"The Grundy value of {subject}:"]
    else:
        lines = [f"Who wins {subject} (W won, L lost, D drawn, for the player to move):"]
    axes = dict(zip(family.names, table.ranges(table.side), strict=True))
    if len(axes) == 1:
        numbers = axes[family.names[0]][: _COLUMNS * _STRIPS]
        for strip in (numbers[i : i + _COLUMNS] for i in range(0, len(numbers), _COLUMNS)):
            rows = [[family.names[0], *(f"{n:>2}" for n in strip)], ["", *map(cell, strip)]]
            lines += ["", *_indented(rows)]
        return lines
    # Of three names, the one with the fewest values gets a square for each.
    layered = [min(reversed(axes), key=lambda name: len(axes[name]))] * (len(axes) == 3)
    x, y = (name for name in axes if name not in layered)
    xs, ys = (axes[name][: _SIDE // 2 + 2 if layered else _SIDE] for name in (x, y))
    for layer in product(*(axes[name][:_LAYERS] for name in layered)):
        fixed = dict(zip(layered, layer, strict=True))
        rows = [
            [f"{y} = {j:>2}", *(cell(*map({**fixed, x: i, y: j}.__getitem__, axes)) for i in xs)]
            for j in reversed(ys)
        ]
        lines += ["", *(f"  {name} = {value}" for name, value in fixed.items())]
        lines += _indented([*rows, [f"{x} =", *map(str, xs)]])
    return lines


def _indented(rows: Sequence[Sequence[str]]) -> list[str]:
    return [f"  {line}" for line in aligned(rows)]


def _finding(table: Tabulation, found: Guess | None) -> str:
    names = table.family.names
    whole = count(len(table.values), "position")
    if not table.open_names and found:
        return f"A rule for the {whole} that the game seems to have:"
    if table.open_names:
        whole += f" with {' and '.join(table.open_names)} below {table.side:,}"
    if found and found.miss is None:
        return f"A rule guessed from the first {found.fitted:,} holds on all {whole}:"
    kinds = "period" if len(names) == 1 else "linear or modular rule"
    lines = [f"No good guess: no {kinds} was found for the {whole}."]
    if found and found.miss is not None and sum(map(len, found.statements)) <= _QUOTED:
        lines.append(f"The first {found.fitted:,} suggest {' and '.join(found.statements)},")
        lines.append(f"but that fails at {_at(names, found.miss)}.")
    if table.cut_short:
        lines.append(
            "The table stops at a limit on work or memory; `--budget` multiplies the first."
        )
    return "\n".join(lines)


def _at(names: Sequence[str], case: Case) -> str:
    return assignments(dict(zip(names, map(str, case), strict=True)))
