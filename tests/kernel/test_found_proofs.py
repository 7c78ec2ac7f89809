"""The search is not trusted: whatever it proposes, a false claim stays unproved."""

from contextlib import suppress
from pathlib import Path
from unittest.mock import patch

import pytest
import support
from kernel_alone import Kernel, on_n

from verify.language.loader import Loader
from verify.language.source import SourceError
from verify.run.proving.unaided import prove_unaided
from verify.search.drafts import Proof

OTHER = "@claim\ndef other(n: int):\n    show(n > 0)\n"
UP_TO = "def up_to(n: int) -> int:\n    return 0 if n <= 0 else n + up_to(n - 1)\n"


def lemma(*lines, name="helper", options=""):
    return "\n    ".join([f"@claim{options}\ndef {name}(n: int):", *lines]) + "\n"


def is_accepted(show, preamble, steps):
    loader = Loader()
    module = loader.load(
        Path("sample.py"), support.IMPORTS + on_n(f"show({show})", above=UP_TO + OTHER)
    )
    attempt = Kernel(loader.claim).attempt(module.claim("main"))
    proposed = patch(
        "verify.run.proving.found.proposals", return_value=[Proof(preamble, steps, "")]
    )
    with proposed as search, suppress(SourceError):
        prove_unaided(attempt, loader)
    assert search.called
    return attempt.findings.derived


def test_a_sound_proposal_is_accepted():
    proved = lemma("show(up_to(n) >= 0)", "decreases(n)", "if n > 0:", "    helper(n - 1)")
    assert is_accepted("up_to(n) >= 0", proved, "helper(n)")


@pytest.mark.parametrize(
    ("preamble", "steps"),
    [
        (lemma("show(n > 0)"), "helper(n)"),
        (lemma("show(n > 0)", options='(cited="anyone")'), "helper(n)"),
        (lemma("show(n > 0)", "main(n)"), "helper(n)"),
        (
            lemma("show(n > 0)", "twin(n)") + lemma("show(n > 0)", "helper(n)", name="twin"),
            "twin(n)",
        ),
        (lemma("show(True)", name="main"), "pass"),
        (lemma("show(True)", name="other"), "other(n)"),
        ("", "other(n)"),
        ("", "n = 1"),
        ("", "given(n > 0)"),
        ("", "decreases(n)\nmain(n)"),
        ("def f(n: int) -> int:\n    return f(n) + 1\n", "assert f(n) == f(n) + 1"),
    ],
)
def test_a_cheating_proposal_is_not(preamble, steps):
    assert not is_accepted("n > 0", preamble, steps)
