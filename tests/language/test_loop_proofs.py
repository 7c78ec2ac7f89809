"""Claims about loops and sets are proved, and an invariant that is not kept proves nothing."""

from pathlib import Path

import pytest
from kernel_alone import on_n, proves, sound, unsound

import verify
from verify.engines.smt.attempts import Effort

TEXT = Path(__file__).with_name("proved.py.txt").read_text()

FAR_OUT = """
from verify import claim, given, show


def total(n):
    count = 0
    for i in range(n):
        assert count == i
        count += 1 if count != 10**9 else 2
    return count


@claim(budget=0.1)
def broken_far_out(n: int):
    given(n >= 0)
    show(total(n) == n)


def spin(n):
    while n > 10**9:
        assert n > 0
        n += 1
    return n


@claim(budget=0.1)
def never_ends_far_out(n: int):
    given(n >= 1)
    show(spin(n) <= 10**9)
"""


def verdicts(text, folder):
    (folder / "loops.py").write_text(text)
    report = verify.check([str(folder / "loops.py")], jobs=1)
    return {c.name: c.verdict for c in report.claims if not c.id.startswith("verify/library")}


def test_they_are_proved(tmp_path):
    found = verdicts(TEXT, tmp_path)
    assert len(found) == 11 and set(found.values()) == {"proved"}, found


def test_a_loop_that_fails_only_far_out_is_not_proved(tmp_path):
    assert list(verdicts(FAR_OUT, tmp_path).values()) == ["checked", "checked"]


MAY_FAIL = """
def climbs(n):
    a = 0
    while a != n:
        a += 2
    return a


def divides(n):
    a = 2
    for _ in range(n):
        a = 2 // a - 1
    return a
"""


@pytest.mark.parametrize(
    "show",
    [
        "n != 4 or climbs(n) == «4|2»",
        "n != «2|1» or climbs(n) == climbs(n)",
        "n != «1|2» or divides(n) == divides(n)",
    ],
)
def test_a_loop_that_may_fail_is_followed_turn_by_turn(show):
    text, effort = on_n(f"show({show})", above=MAY_FAIL), Effort(work=100_000)
    assert proves(sound(text), effort) and not proves(unsound(text), effort)
