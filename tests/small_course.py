"""A small course, sound and damaged, for tests of what an editor is told."""

from contextlib import chdir

from projects import command, write, write_claims

FILLER = "\n\n".join(["Sit back, and take your time over this."] * 40)
LESSON = f"""# Stones

<!-- waive: the rules of the game -->
The player who takes the last stone wins.

A turn takes at most 2 stones.

A pile is lost exactly when it is a multiple of 3.

{FILLER}

| Pile | Outcome | Good takes |
|---|---|---|
| 1 | W | 1 |
| 2 | W | 2 |
| 3 | L | none |
| 4 | W | 1 |

Taking the remainder leaves a lost pile.

The pile of 7 is won by taking 1.

{FILLER}
"""
CLAIMS = '''
from verify import Game

LESSON = "../lessons/stones.md"
MOST = quote(LESSON, "A turn takes at most <<most>> stones")
REMAINDER = "Taking the remainder leaves a lost pile"

def takes(p: tuple[int, int]) -> list[int]:
    return list(range(1, min(p[0], p[1]) + 1))

def take(p: tuple[int, int], n: int) -> tuple[int, int]:
    return p[0] - n, p[1]

def valid(p: tuple[int, int]) -> bool:
    return p[0] >= 0

def left(p: tuple[int, int]) -> int:
    return p[0]

def heap(p: tuple[int, int]) -> list[int]:
    return [p[0]]

stones = Game(takes, take, valid=valid, measure=left, picture="heaps", view=heap)

@argument
def remainder(n: int):
    assert stones.losing((n - n % 3, 2)), quote(LESSON, REMAINDER)

@claim(source=[MOST, quote(LESSON, "A pile is lost exactly when it is a multiple of <<beat>>")])
def rule(most: int, beat: int):
    """The lost piles are the multiples of 3."""
    show(all(stones.losing((n, most)) == (n % beat == 0) for n in range(30)))

@claim(source=[MOST, table(LESSON, "Pile | Outcome | Good takes", into="rows")])
def small_piles(rows: list[tuple[int, bool, list[int]]], most: int):
    show(all(stones.winning((n, most)) == won and stones.winning_moves((n, most)) == good
             for n, won, good in rows))

@claim(source=quote(LESSON, "The pile of 7 is won by taking <<n>>"))
def seven(n: int):
    show(stones.winning_moves((7, 2)) == [n])
    remainder(7)

@claim(expect="refuted")
def mistake():
    """Every pile is won."""
    show(stones.winning((6, 2)))
    remainder(6)
'''
DAMAGE = {
    "multiple of 3": "multiple of 4",
    "| 4 | W | 1 |": "| 4 | L | 1 |",
    "pile of 7": "pile of 10",
    "Taking the remainder": "The pile of 12 is lost for you. Taking the remainder",
}


def run(folder, damage, *options):
    """Write the course with these edits, and check it into `folder / "out"`."""
    text = LESSON
    for old, new in damage.items():
        text = text.replace(old, new)
    with chdir(folder):
        write("pyproject.toml", "")
        write("lessons/stones.md", text)
        write_claims("claims/stones.py", CLAIMS)
        if damage is DAMAGE:
            write("lessons/new.md", "# New\n\nEvery pile of 100 stones is won.\n")
        return command("check", "--jobs", 1, "--lessons", "lessons", "--out", "out", *options)
