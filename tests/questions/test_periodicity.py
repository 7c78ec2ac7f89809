import pytest
from projects import check, command, write

from verify.cli import periodicity
from verify.cli.families import family_of
from verify.cli.questions import find_game

HEAPS = """
from verify import claim, given, show
from verify.library.bits import xor_all
from verify.library.heap_values import heap_value
from verify.library.heaps import heap_game, heap_game_value
from verify.library.octal import octal_splits

def splits(n: int) -> list[tuple[int, int]]:
    return {}

g = heap_game(splits)

@claim
def heaps_add(heaps: list[int]):
    given(g.valid(heaps))
    show(g.grundy(heaps) == xor_all([heap_value(splits, n) for n in heaps]))
    heap_game_value(splits, heaps)
"""


def explored(target):
    named = find_game(str(target))
    parts = periodicity.decomposition_of(named)
    return parts, *periodicity.tabulate(parts, family_of(named, "[n]"), 1, lambda _: None)


@pytest.mark.parametrize(
    ("splits", "period"),
    [
        ("octal_splits([1, 3, 7], n)", periodicity.Period([1, 3, 7], 52, 34)),
        ("[(a, n - 2 - a) for a in range(n - 1)]", periodicity.Period([0, 7], 53, 34)),
        ("[(a, n - a) for a in range(1, n) if 2 * a != n]", None),
    ],
)
def test_the_code_and_the_period_are_read_off_the_splits(splits, period):
    write("heaps.py", HEAPS.format(splits))
    assert explored("heaps.py")[2] == period


def test_the_period_of_kayles_is_proved_for_all_rows():
    parts, table, period = explored("verify.library.games::kayles")
    assert period == periodicity.Period([7, 7], 71, 12)
    write("rule.py", periodicity.claim_source(parts, table, period)[0])
    # The last claim rests on the whole theory of heaps, which the library's own tests prove.
    assert check("rule.py::kayles_heap").verdicts["kayles_heap"] == "proved"


def test_a_row_of_a_thousand_pins():
    ran = command("solve", "verify.library.games::kayles", "[1000]")
    assert "- (0, 1, 2), which leaves [1, 997]\n" in ran.out
    assert "This rests on the library's theorem `kayles_value`." in ran.out
