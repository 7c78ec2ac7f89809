"""No edit of one word, number or symbol makes a tied passage false and leaves the run green.

A whole run for each of some thousands of edits would take hours. So only the edited block is read
again, and it goes through the stages of a run until one objects: the ties, the gate, the cases.
"""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from projects import ROOT, command

from verify.kernel.evaluation import Evaluator
from verify.language.claims import Table
from verify.language.source import SourceError
from verify.lessons import ties
from verify.lessons.coverage.statuses import cover, ties_by_file
from verify.lessons.coverage.units import units
from verify.lessons.readers.files import parse_lesson, read_lesson
from verify.lessons.traced import Region
from verify.run.discovery import discover

TOKEN = re.compile(r"\\[a-z]+|[A-Za-z]+|\d+|[+=<>/^]|(?<= )-(?= )")
NUMBERS = ["one", "two", "three", "four", "five", "six", "seven"]
OPPOSITES = {"W": "L", "winning": "losing", "+": "-", "and": "or", r"\ge": r"\le"}
OPPOSITES |= {other: word for word, other in OPPOSITES.items()} | {"=": ">", "none": "1"}

# The edits that stay green, each after its neighbours. All leave the lesson true (model-labelled).
# "And" and "or" before the last item of a list give the same list.
STILL_TRUE = {
    "lessons/chomp.md": {
        r"If $mn \ge [2 -> 3]",
        r"When $mn \ge [2 -> 3]",
        "corner: in $[ [4 -> 5]",
        "corner: in $[4, [1 -> 2]",
        "mouthfuls of 6 [and -> or]",
        "openings, $(11, 3)$ [and -> or]",
        "two, $(8, 3)$ [and -> or]",
        "which swallow 10 [and -> or]",
    },
    "lessons/winning-positions.md": {
        "Facing anything from [1 -> 2]",
        "a limit of [3 -> 4]",
        "are losing and [21 -> 22]",
        "2, nought on [5 -> 6]",
        "bluff. On the [5 -> 6]",
        "that on the [5 -> 6]",
        "the 5 by [5 -> 6]",
        "4, 3, 2 [or -> and]",
        "fill columns 2 [and -> or]",
    },
    "lessons/stones.md": {"take 1, 2 [or -> and]"},
}


def edited(token):
    if token.isdigit():
        return str(int(token) + 1)
    if token in NUMBERS[:-1]:
        return NUMBERS[NUMBERS.index(token) + 1]
    if len(token) == 1 and token not in OPPOSITES:
        return "k" if token != "k" else "n"
    return OPPOSITES.get(token, f"not {token}")


class Edits:
    def __init__(self, name, monkeypatch):
        project = discover(["claims", "lessons"])
        self.name, self.lesson, self.evaluator = name, read_lesson(Path(name)), Evaluator()
        self.tied = [ties.tie(claim, Path.cwd()) for claim in project.claims.values()]
        self.count = 0
        # A tie to the block that is being edited is looked for there, and any other as usual.
        self.block, self.sources, lesson_of = None, set(), ties._lesson
        monkeypatch.setattr(
            ties, "_lesson", lambda s, root: self.block if s in self.sources else lesson_of(s, root)
        )

    def green(self):
        found = cover(self.lesson, ties_by_file(self.tied)[self.name]).statements
        tied = {statement.start for statement in found if statement.status == "tied"}
        for unit in (unit for unit in units(self.lesson) if unit.region.start in tied):
            claims, block = self._claims_at(unit)
            text = self.lesson.text[slice(*block)].replace("\n> ", "\n  ")
            start, end = (at - block.start for at in self.lesson.wording.origin(*unit.words))
            assert self._passes(text, start, claims), text
            for token in TOKEN.finditer(text, start, end):
                self.count += 1
                new = edited(token[0])
                if self._passes(text[: token.start()] + new + text[token.end() :], start, claims):
                    before = text[: token.start()].split()[-3:]
                    yield f"{' '.join(before)} [{token[0]} -> {new}]"

    def _claims_at(self, unit):
        """With only their ties to this passage marked, and a stretch that holds all of those."""
        claims, self.sources = [], set()
        start, end = unit.node.start, unit.node.end
        for one in self.tied:
            pairs = [*zip(one.original.sources, one.passages, strict=True)]
            for source, passage in (*pairs, *one.step_passages.items()):
                touches = passage.start < unit.region.end and unit.region.start < passage.end
                if passage.file == self.name and touches:
                    start, end = min(start, passage.start), max(end, passage.end)
                    claim = one.original
                    if isinstance(source, Table):  # in its own block, it is the only table
                        alone = replace(source, nth=None)
                        sources = tuple(alone if s is source else s for s in claim.sources)
                        claim, source = replace(claim, sources=sources), alone
                    self.sources.add(source)
                    claims.append((claim, one))
        return claims, Region(start, end)

    def _passes(self, text, start, claims):
        self.block = parse_lesson("edited.md", "markdown", text)
        try:
            again = [(ties.tie(claim, Path.cwd()), before) for claim, before in claims]
        except SourceError:
            return False
        quoted = ties_by_file(now for now, _ in again)["edited.md"]
        statements = cover(self.block, quoted).statements
        if next(one for one in statements if one.end > start).status != "tied":
            return False
        return all(self._holds(now) for now, before in again if values(now) != values(before))

    def _holds(self, tied):
        tally = self.evaluator.run(replace(tied.claim, proof=()), {}, lambda _: None).tally
        return tally.satisfied and not tally.refutation


def values(tied):
    return [passage.values for passage in tied.passages]


@pytest.mark.parametrize("name", STILL_TRUE)
def test_only_edits_that_are_true_stay_green(name, tmp_path, monkeypatch):
    is_starter = name == "lessons/stones.md"
    monkeypatch.chdir(tmp_path if is_starter else ROOT)
    if is_starter:
        command("init", ".")
    edits = Edits(name, monkeypatch)
    assert set(edits.green()) == STILL_TRUE[name]
    assert edits.count > 40
