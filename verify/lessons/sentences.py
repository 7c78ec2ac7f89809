"""Cut a paragraph's wording into sentences."""

import re
from functools import lru_cache

from verify.lessons.traced import Region
from verify.lessons.wording import Run, Wording

_STOP = re.compile(
    r"""\b(?:e\.g|i\.e|cf|vs|fig|eq|resp|mrs?|ms|dr|prof|st|no|pp?|vol|ch|sec|thm|et[ ]al|ca)
    \.(?=[ ]\S)
    | (?P<stop> [.?!][)\]']*+(?=\s|$) | [。？！]['）」]*+ )""",
    re.VERBOSE,
)
_INITIAL = re.compile(r"(?:\b[A-Z][a-z]+|\b[A-Z]\.|\bby) [A-Z]\. [A-Z]\Z")


@lru_cache(maxsize=64)
def _cache(wording: Wording) -> dict[int, list[Region]]:
    return {}


def sentences(wording: Wording, run: Run) -> list[Region]:
    """In the wording. Any run but a paragraph is one."""
    known = _cache(wording)
    if run.start not in known or run.start == run.end:
        stops = _STOP.finditer(wording.text, run.start, run.end)
        is_cut = run.node.kind == "paragraph"
        ends = [stop.end() for stop in stops if is_cut and _ends_one(wording, stop, run.end)]
        starts = [run.start, *(end + wording.text[end].isspace() for end in ends)]
        found = [Region(*pair) for pair in zip(starts, [*ends, run.end], strict=True)]
        return known.setdefault(run.start, found) if run.start < run.end else []
    return known[run.start]


def sentence_at(wording: Wording, at: int) -> Region:
    """A cell counts as a sentence."""
    run = wording.run_at(at)
    cells = (cell for row in run.node.children for cell in row.children)
    found = map(wording.place, cells) if run.node.kind == "table" else sentences(wording, run)
    return next((one for one in found if at < one.end), Region(run.start, run.end))


def _ends_one(wording: Wording, stop: re.Match[str], limit: int) -> bool:
    at, end, spelled = stop.start(), stop.end(), wording.spelled
    if end >= limit:
        return False
    following = end + wording.text[end].isspace()
    if not stop["stop"]:  # "no. 5" is an abbreviation, and "no. Then" is not
        return stop[0] in ("no.", "p.") and spelled.cased[following].isupper()
    for formula in wording.formulas_in(at, at + 1):
        if formula.end > end or stop[0][0] != "." or wording.text[at - 1] == ".":
            return False
    letter = spelled.cased[following]
    goes_on = letter in ",;" or (letter.islower() and not spelled.maths[following])
    around = spelled.cased[max(at - 20, 0) : following + 2]
    is_initial = not spelled.maths[at - 1] and (
        _INITIAL.search(around[:-1]) or re.search(r"\b[A-Z]\. [A-Z]\.\Z", around)
    )
    return not goes_on and not is_initial
