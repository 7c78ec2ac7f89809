"""Naming the claims that wait for themselves, and so could never become theorems."""

from collections.abc import Mapping, Sequence


def on_cycles(calls: Mapping[str, Sequence[str]]) -> set[str]:
    """The claims that rest, through their lemmas, on themselves."""
    # Whatever can be put in order is on no cycle; as a rule that leaves nothing to look at.
    waiting = {claim: set(lemmas) & calls.keys() for claim, lemmas in calls.items()}
    callers: dict[str, list[str]] = {claim: [] for claim in calls}
    for claim, lemmas in waiting.items():
        for lemma in lemmas:
            callers[lemma].append(claim)
    founded = [claim for claim, lemmas in waiting.items() if not lemmas]
    for lemma in founded:
        for claim in callers[lemma]:
            waiting[claim].remove(lemma)
            founded += [] if waiting[claim] else [claim]

    def reaches_itself(start: str) -> bool:
        seen, pending = set(), list(waiting[start])
        while pending:
            if (current := pending.pop()) not in seen:
                seen.add(current)
                pending += waiting[current]
        return start in seen

    return set(filter(reaches_itself, calls))
