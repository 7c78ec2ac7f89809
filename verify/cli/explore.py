"""Tabulate a game, guess the rule behind the table, and try to prove it."""

import argparse
from collections.abc import Sequence

from verify.cli import exploration
from verify.cli.exploration import Guess, Tabulation
from verify.cli.questions import find_game
from verify.cli.solve import add_question, status_of, working
from verify.engines.evaluate.cases import Case
from verify.explain.outcome_maps import LETTERS
from verify.explain.text_pictures import aligned
from verify.report.words import assignments, count, printable

EPILOG = """\
examples:
  verify explore claims/games/stones.py::stones
  verify explore claims/games/stones.py::stones --grundy
  verify explore claims/games/chomp.py::chomp "two_rows(a, b)"

exit status:
  0  a rule was found and proved
  1  there is no good guess, or it is not proved
  2  an error, or bad usage
  3  a fault in verify itself
"""
_COLUMNS, _STRIPS, _SIDE = 20, 3, 16  # of the part of the table that is shown


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_question(parser, "an expression in one or two free names; an int or a pair needs none")
    parser.add_argument("--grundy", action="store_true", help="Grundy values in place of outcomes")


def run(args: argparse.Namespace) -> int:
    def answer() -> int:
        family = exploration.family_of(find_game(args.game), " ".join(args.position))
        with working() as progress:
            table = exploration.tabulate(family, args.grundy, args.budget, progress)
        print(*_shown(table), "", sep="\n")
        found = exploration.guess(table)
        print(_finding(table, found))
        if found is None or found.miss is not None:
            return 1
        source = exploration.claim_source(table, found, args.budget)
        print(f"\n{source}\n", flush=True)
        with working() as progress:
            report, id_ = exploration.check(table, source, progress)
        result = next(claim for claim in report.claims if claim.id == id_)
        lines = [f"{result.verdict}: {result.message}"]
        lines += [f"Strategy: {result.strategy}"] if result.strategy else []
        lines += [*result.notes, *(f"fault: {fault}" for fault in report.faults)]
        print(printable("\n".join(lines)))
        return report.exit_status

    return status_of(answer)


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
    lows = [min(axis) for axis in zip(*table.values, strict=True)]
    if len(lows) == 1:
        numbers = range(lows[0], table.side)[: _COLUMNS * _STRIPS]
        for strip in (numbers[i : i + _COLUMNS] for i in range(0, len(numbers), _COLUMNS)):
            rows = [[family.names[0], *(f"{n:>2}" for n in strip)], ["", *map(cell, strip)]]
            lines += ["", *_indented(rows)]
        return lines
    (x, y), (xs, ys) = family.names, (range(low, table.side)[:_SIDE] for low in lows)
    rows = [[f"{y} = {j:>2}", *(cell(i, j) for i in xs)] for j in reversed(ys)]
    return [*lines, "", *_indented([*rows, [f"{x} =", *map(str, xs)]])]


def _indented(rows: Sequence[Sequence[str]]) -> list[str]:
    return [f"  {line}" for line in aligned(rows)]


def _finding(table: Tabulation, found: Guess | None) -> str:
    names = table.family.names
    whole = (
        f"{count(len(table.values), 'position')} with {' and '.join(names)} below {table.side:,}"
    )
    if found and found.miss is None:
        return f"A rule guessed from the first {found.fitted:,} holds on all {whole}:"
    kinds = "period" if len(names) == 1 else "linear or modular rule"
    lines = [f"No good guess: no {kinds} was found for the {whole}."]
    if found and found.miss is not None:
        lines.append(f"The first {found.fitted:,} suggest {' and '.join(found.statements)},")
        lines.append(f"but that fails at {_at(names, found.miss)}.")
    if table.cut_short:
        lines.append(
            "The table stops at a limit on work or memory; `--budget` multiplies the first."
        )
    return "\n".join(lines)


def _at(names: Sequence[str], case: Case) -> str:
    return assignments(dict(zip(names, map(str, case), strict=True)))
