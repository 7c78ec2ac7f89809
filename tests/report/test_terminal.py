import io
import re

import pytest
from report_samples import CHECKED, FLAWED, PITFALL, PROVED, REPORT, claim, hostile_report, step

from verify.report.record import OpenGoal, Problem, Report
from verify.report.terminal import Terminal

COLOUR = re.compile(r"\x1b\[(?:\d+;)*3\dm")


class Screen(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture(autouse=True)
def colour_terminal(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    for name in ("NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE", "TTY_INTERACTIVE"):
        monkeypatch.delenv(name, raising=False)


def show(report, stream):
    with Terminal(stream) as terminal:
        for done, result in enumerate(report.claims):
            terminal.progress(done, len(report.claims), f"working on {result.name}")
            terminal.claim(result)
        terminal.summary(report)
    return stream


def piped(*claims, **rest):
    return show(Report(claims, **rest), io.StringIO()).getvalue()


def test_a_failure_is_shown_in_full():
    assert piped(FLAWED).splitlines() == [
        "flawed  Biting one row or both keeps the second player ahead"
        + " " * 16
        + FLAWED.file
        + ":21",
        '  lessons/chomp.md:8   "either the top row alone or both rows"',
        '  The claim holds on all 30 cases, but the step "both rows" fails at a = 1, c = 1.',
        "      assert left == two_rows(c, c) and c < a      left = [1, 1]",
        "      at claims/chomp.py:30",
        "",
        "1 claim: 1 flawed. 1 claim needs attention.",
    ]


def test_an_expected_failure_is_one_line():
    first, blank, last = piped(PITFALL).splitlines()
    assert first.startswith("refuted Title of pitfall (as expected)")
    assert (blank, last) == ("", "1 claim: 1 example of a mistake. Every verdict is as expected.")


def test_a_found_proof_shows_its_strategy():
    assert "\n  Strategy: restore b == a + 1\n" in piped(PROVED)


def test_checked_does_not_read_as_proved():
    text = piped(CHECKED)
    assert "176,850 cases only, not proved" in text
    assert "proved" not in text.replace("not proved", "")


def test_what_lean_confirmed_is_counted_and_what_it_did_not_is_named():
    text = piped(claim("a", lean="confirmed"), claim("b", lean="open", notes=("It timed out.",)))
    assert "lean    b (claims/chomp.py:6): not confirmed by Lean. It timed out.\n" in text
    assert "2 proved. Lean confirmed 1 of 2." in text


def test_an_open_goal_shows_what_is_known_and_what_is_wanted():
    goal = OpenGoal("n > 0", known=("n >= 0", "n != 0"), lemmas=("pos(n)",), imports=("import a",))
    text = piped(claim("a", "checked", steps=(step(9, "show", "open", goals=(goal,)),)))
    assert "known:  n >= 0\n              n != 0\n      wanted: n > 0\n" in text
    assert "It is closed by `pos(n)`, with `import a`." in text


def test_an_unexpected_proof_says_what_was_expected():
    assert "(expected refuted)" in piped(claim(expected="refuted"))


def test_no_good_news_unless_the_run_passes():
    assert piped() == "Nothing was checked: no claim found.\n"
    assert piped(PROVED).endswith("Every claim is proved.\n")
    broken = piped(PROVED, errors=(Problem("a.py", 3, "bad\n  x", 7),), faults=("crash",))
    assert "error   a.py:3:7: bad\n    x\nfault   crash\n" in broken
    assert "Every" not in broken


def test_only_a_terminal_gets_progress_and_colour():
    on_screen, in_pipe = show(REPORT, Screen()).getvalue(), piped(*REPORT.claims)
    assert "3/7  working on opening" in on_screen and COLOUR.search(on_screen)
    assert "working" not in in_pipe and "\x1b" not in in_pipe


def test_no_color_is_respected(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    assert not COLOUR.search(show(REPORT, Screen()).getvalue())


def test_an_interruption_gives_the_cursor_back():
    screen = Screen()
    with pytest.raises(KeyboardInterrupt), Terminal(screen) as terminal:
        terminal.progress(0, 0, "work")
        raise KeyboardInterrupt
    assert screen.getvalue().rindex("\x1b[?25h") > screen.getvalue().rindex("\x1b[?25l")


@pytest.mark.parametrize("stream", [io.StringIO, Screen])
def test_text_is_never_obeyed(stream):
    text = show(hostile_report(), stream()).getvalue()
    assert "[red]x[/red]" in text and r"\x1b[2J\x00\x9b\u202e" in text
    assert "\x1b[2J" not in text and "##[" not in text
    assert not any(line.lstrip().startswith("::") for line in text.splitlines())


def test_a_stream_that_is_not_utf8_gets_escapes():
    stream = io.TextIOWrapper(io.BytesIO(), encoding="latin-1")
    show(Report((claim(title="é ≤ 2"),)), stream)
    assert b"\xe9 \\u2264 2" in stream.buffer.getvalue()
