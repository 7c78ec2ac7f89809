"""Confirmed changes as edits to a lesson, and which of several is to blame."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from typing import TypeAlias

from verify.explain.findings import Change, Findings
from verify.lessons.tied_claim import Tied
from verify.report.advice import alternatives, blame, without_blame
from verify.report.record import ClaimResult, Correction, Edit, Passage
from verify.report.words import place

_Key: TypeAlias = tuple[str, int, str]
_Certainty: TypeAlias = tuple[int, bool]

_LONGEST_COMPARED = 200  # characters


def corrected(entry: ClaimResult, tied: Tied, findings: Findings) -> ClaimResult:
    """The entry of a refuted claim, with each change placed and spelt, the smallest first."""
    ways = filter(None, (_edits(tied, change) for change in findings.changes))
    edits = [edit for way in sorted(ways, key=lambda way: _slip(way[0])) for edit in way]
    if not edits or not findings.failure:
        return entry
    rows = [tied.rows[c.param][c.path[0]] for c in findings.changes if c.param in tied.rows]
    # The corrections say more than the sentence of blame.
    message = entry.message.replace(f" {findings.blame}", "") if findings.blame else entry.message
    table = findings.failure.passage
    if table and table.values.keys() & tied.rows.keys() and not rows:
        # "From 3 to 8" can be made to fit a table that has lost its last row.
        message += f" A row of the table at {place(table)} may be missing."
    entry = replace(entry, message=message)
    return _blaming(entry, edits, edits, [*rows, *tied.passages])


def weighed(claims: Sequence[ClaimResult]) -> list[ClaimResult]:
    """Let the other claims decide between the values that could each repair one.

    The likeliest is the edit that repairs most claims, and then the value that is read by the
    fewest claims that hold with it.
    """
    repairs = Counter(_key(edit) for claim in claims for edit in claim.blamed)
    if not repairs:
        return list(claims)
    sound = [claim for claim in claims if claim.blamed or (claim.ok and claim.verdict != "refuted")]

    @cache
    def doubt(edit: Edit) -> tuple[int, int]:
        return -repairs[_key(edit)], sum(_vouches(claim, edit) for claim in sound)

    def weigh(claim: ClaimResult) -> ClaimResult:
        ways = sorted(alternatives(claim.blamed), key=lambda way: doubt(way[0]))
        best = [edit for way in ways if doubt(way[0]) == doubt(ways[0][0]) for edit in way]
        row = [claim.failure.passage] if claim.failure and claim.failure.passage else []
        return _blaming(claim, [e for way in ways for e in way], best, [*row, *claim.passages])

    judged = [weigh(claim) if claim.blamed else claim for claim in claims]
    culprits = _culprits(judged, repairs)
    return [_following(claim, culprits, _certainty(claim, repairs)) for claim in judged]


def _edits(tied: Tied, change: Change) -> list[Edit]:
    """One for each place where the value is read, or none if it cannot be spelt at each."""
    # Reading lessons is slow to import.
    from verify.explain.corrections.spelling import spell, spell_formula
    from verify.explain.corrections.variants import places

    cells = (r for r in tied.readings if r.param == change.param and r.path)
    column = [cell for cell in cells if cell.path[1:] == change.path[1:]]
    edits = []
    for r in places(tied, change):
        if r in tied.formulas:
            words = spell_formula(change.path[0], change.value, r)
        else:
            words = spell(change.value, r, column)
        if words is None:
            return []
        name = r.param + "".join(f"[{i}]" for i in r.path)
        # A displayed formula often holds the full stop of its sentence.
        stop = r.says[len(r.says.rstrip(" .,;")) :] if r in tied.formulas else ""
        says, words = r.says.removesuffix(stop), words.removesuffix(stop)
        edits.append(Edit(name, r.file, r.line, r.start, r.end - len(stop), says, words))
    return list(dict.fromkeys(edits))


def _slip(edit: Edit) -> int:
    """How many characters were mistyped, if this is the mistake."""
    from difflib import SequenceMatcher

    pair = edit.says[:_LONGEST_COMPARED], edit.should_say[:_LONGEST_COMPARED]
    kept = sum(block.size for block in SequenceMatcher(None, *pair).get_matching_blocks())
    return max(map(len, pair)) - kept


def _blaming(
    entry: ClaimResult, edits: Sequence[Edit], blamed: Sequence[Edit], passages: Iterable[Passage]
) -> ClaimResult:
    passage = next((p for p in passages if _holds(p, blamed[0])), None)
    return replace(
        entry,
        message=f"{without_blame(entry)} {blame(blamed)}",
        failure=entry.failure and replace(entry.failure, passage=passage),
        corrections=tuple(Correction(e.file, e.line, e.says, e.should_say) for e in edits),
        blamed=tuple(blamed),
    )


def _certainty(claim: ClaimResult, repairs: Counter[_Key]) -> _Certainty:
    """How many claims its likeliest edit repairs, and whether it has no other."""
    if not claim.blamed:
        return 0, False
    return repairs[_key(claim.blamed[0])], len(claim.corrections) == 1


def _culprits(claims: Iterable[ClaimResult], repairs: Counter[_Key]) -> dict[Edit, _Certainty]:
    """The quoted values that are blamed. One wrong cell says nothing about the others."""
    quoted = (claim for claim in claims if claim.blamed and "[" not in claim.blamed[0].name)
    surest_last = sorted(quoted, key=lambda claim: _certainty(claim, repairs))
    return {claim.blamed[0]: _certainty(claim, repairs) for claim in surest_last}


def _following(
    claim: ClaimResult, culprits: dict[Edit, _Certainty], own: _Certainty
) -> ClaimResult:
    """A false claim that reads a value which is surely wrong is no evidence against other words."""
    if claim.ok or claim.verdict != "refuted" or not claim.failure:
        return claim
    surer = [edit for edit, certainty in culprits.items() if certainty > own]
    passage = next((p for p in _valued(claim) if any(_holds(p, edit) for edit in surer)), None)
    if not passage or {*map(_key, claim.blamed)} & {*map(_key, surer)}:
        return claim
    failure = replace(claim.failure, passage=passage)
    return replace(claim, message=without_blame(claim), blamed=(), failure=failure)


def _vouches(claim: ClaimResult, edit: Edit) -> bool:
    """Whether a claim that holds, or that can be repaired, reads this value and lets it stand."""
    accuses = any((own.file, own.start) == (edit.file, edit.start) for own in claim.blamed)
    return not accuses and any(_holds(passage, edit) for passage in _valued(claim))


def _key(edit: Edit) -> _Key:
    return edit.file, edit.start, edit.should_say


def _valued(claim: ClaimResult) -> list[Passage]:
    return [passage for passage in claim.passages if passage.values]


def _holds(passage: Passage, edit: Edit) -> bool:
    if passage.file != edit.file or passage.start is None or passage.end is None:
        return False
    return passage.start < edit.end and edit.start < passage.end
