"""Claims about loops and sets are proved, and an invariant that is not kept proves nothing."""

from pathlib import Path

import verify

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
    assert len(found) == 8 and set(found.values()) == {"proved"}, found


def test_a_loop_that_fails_only_far_out_is_not_proved(tmp_path):
    assert list(verdicts(FAR_OUT, tmp_path).values()) == ["checked", "checked"]
