"""A claim as it would be if its lesson gave one other value."""

import re
from collections.abc import Callable
from dataclasses import replace

from verify.explain.corrections.candidates import replaced
from verify.explain.findings import Change
from verify.language import build
from verify.language.calls import with_calls_completed
from verify.language.walk import lemmas_of
from verify.lessons.tied_claim import Reading, Tied

# The parts of a formula that may be corrected: numbers, signs and inequalities.
TOKEN = re.compile(r"\d{1,18}|[-+]|\\[lg]eq?(?![a-zA-Z])|[<>]=?|[≤≥]")


def places(tied: Tied, change: Change) -> list[Reading]:
    """Where the lesson gives the value that is changed."""
    literals = [reading for reading in tied.readings if reading.path == change.path]
    return [reading for reading in (*literals, *tied.formulas) if reading.param == change.param]


def with_token(formula: str, index: int, new: str) -> str:
    token = list(TOKEN.finditer(formula))[index]
    gap = " " * (new[-1].isalpha() and formula[token.end() : token.end() + 1].isalpha())
    return formula[: token.start()] + new + gap + formula[token.end() :]


def variant(tied: Tied, change: Change) -> Tied:
    """Its calls of lemmas are as they were written. Raises SourceError."""
    claim = tied.original or tied.claim
    values = {param.name: value for param, value in zip(tied.claim.tied, tied.values, strict=True)}
    if change.param in values:
        values[change.param] = replaced(values[change.param], change.path, change.value)
    if tied.formulas:
        from verify.lessons.formulas import Written, substitute  # its parser is slow to import

        written: dict[str, list[Written]] = {}
        for reading in tied.formulas:
            formula = reading.value
            if reading.param == change.param:
                formula = replace(
                    formula, text=with_token(formula.text, change.path[0], change.value)
                )
            written.setdefault(reading.param, []).append(formula)
        claim = substitute(claim, written, values).claim
    fixed = tuple(values[param.name] for param in claim.tied)
    return replace(tied, claim=build.fix(claim, fixed), values=fixed, unfixed=claim)


def variants(tied: Tied, change: Change, lookup: Callable[[str], Tied]) -> dict[str, Tied]:
    """The claim, and each of its lemmas that reads the same words, by id. Raises SourceError."""
    spots = {(reading.file, reading.start, reading.type) for reading in places(tied, change)}
    found = {}
    for lemma in map(lookup, lemmas_of(tied.claim)):
        for reading in (*lemma.readings, *lemma.formulas):
            if (reading.file, reading.start, reading.type) in spots:
                path = change.path if reading in lemma.formulas else reading.path
                found[lemma.claim.id] = variant(lemma, Change(reading.param, path, change.value))
    found[tied.claim.id] = variant(tied, change)

    def completed(one: Tied) -> Tied:
        lemmas = {id_: (found.get(id_) or lookup(id_)).claim for id_ in lemmas_of(one.claim)}
        return replace(one, claim=with_calls_completed(one.claim, lemmas))

    return {id_: completed(one) for id_, one in found.items()}
