"""Which words of a lesson are at fault when a claim is refuted."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from verify.explain import wrong_rows
from verify.language import build
from verify.language.claims import Claim
from verify.language.tree import Expr, Var
from verify.language.values import Value
from verify.language.walk import free_variables, nodes
from verify.lessons.lesson import clip
from verify.lessons.tied_claim import Tied
from verify.report.record import Passage
from verify.report.words import assignments

Holds = Callable[[Claim], bool | None]

# Leaving out each row in turn costs the square of a table's length.
_ROWS_TRIED_ONE_BY_ONE = 100


def blame(tied: Tied, holds: Holds) -> tuple[Passage | None, str]:
    """The passage that makes a refuted claim false, and a sentence about it.

    `holds` evaluates a variant of the claim, and answers None where it cannot tell.
    """
    if not tied.passages:
        return None, ""
    suspects = _suspects(tied, holds)
    quoted = [p for p in suspects if p.values and not p.values.keys() & tied.rows.keys()]
    said = " and ".join(f"{assignments(p.values)} at {_place(p)}" for p in quoted)
    gives = f"The lesson gives {said}." if said else ""
    # A row is only wrong for the values that it is compared with, so those are named too.
    if in_table := _blame_table(tied, suspects, holds):
        return in_table[0], f"{in_table[1]} {gives}".rstrip()
    return suspects[0], gives or f"The lesson says so at {_place(suspects[0])}."


def _blame_table(
    tied: Tied, suspects: Sequence[Passage], holds: Holds
) -> tuple[Passage, str] | None:
    read_whole = [param for param in tied.claim.tied if param.name in tied.rows]
    tables = [(p, param) for p in suspects for param in read_whole if param.name in p.values]
    answers: list[bool | None] = []

    def ask(variant: Claim) -> bool | None:
        answers.append(holds(variant))
        return answers[-1]

    for _, table in tables:
        wrong, alone = _wrong_row(tied, table, ask)
        if wrong is not None:
            row = tied.rows[table.name][wrong]
            sentence = f"Row {wrong + 1} of the table at {_place(row)} is wrong: {clip(row.text)}."
            return row, sentence if alone else f"{sentence} So is a later row."
    if tables:
        passage = tables[0][0]
        if None in answers or not answers:
            return passage, f"The wrong row of the table at {_place(passage)} was not found."
        return passage, (
            f"No single row of the table at {_place(passage)} is at fault; "
            "one may be missing, repeated or out of order."
        )
    return None


def _place(passage: Passage) -> str:
    return f"{passage.file}:{passage.line}"


def _showing(claim: Claim, show: Expr) -> Claim:
    return replace(claim, show=show, proof=(), measure=None)


def _suspects(tied: Tied, holds: Holds) -> list[Passage]:
    """The passages whose values the first false part of `show` uses."""
    valued = [passage for passage in tied.passages if passage.values]
    if len(valued) > 1:
        for part in build.conjuncts(tied.claim.show):
            if holds(_showing(tied.claim, part)) is False:
                used = {var.name for var in free_variables(part)}
                inside = set(nodes(part))
                used |= {one.param.name for one in tied.claim.formulas if one.value in inside}
                return [passage for passage in valued if used & passage.values.keys()] or valued
    return valued or list(tied.passages)


def _wrong_row(tied: Tied, table: Var, holds: Holds) -> tuple[int | None, bool]:
    """The index of the first wrong row, if one is to blame, and whether it is the only one."""
    claim, position = tied.claim, tied.claim.tied.index(table)
    rows = tied.values[position]

    def holds_with(some: Sequence[Value]) -> bool | None:
        values = (*tied.values[:position], tuple(some), *tied.values[position + 1 :])
        return holds(_showing(build.fix(tied.unfixed or claim, values), claim.show))

    if check := wrong_rows.row_check(claim.show, table):

        def rows_hold(start: int, stop: int) -> bool | None:
            return holds(_showing(claim, check(start, stop)))

        if rows_hold(0, len(rows)) is False:
            wrong = wrong_rows.first_failure(rows_hold, len(rows))
            if wrong is not None:
                return wrong, rows_hold(wrong + 1, len(rows)) is not False
    if len(rows) > _ROWS_TRIED_ONE_BY_ONE:
        return None, True
    spare = [n for n in range(len(rows)) if holds_with(rows[:n] + rows[n + 1 :])]
    if len({rows[n] for n in spare}) == 1:  # one row, or the copies of one
        return spare[-1], True
    failing = [n for n in range(len(rows)) if holds_with([rows[n]]) is False]
    others = [row for n, row in enumerate(rows) if n not in failing]
    if failing and len(others) >= len(failing) and holds_with(others):
        return failing[0], len(failing) == 1
    return None, True
