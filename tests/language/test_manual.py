"""The manual's examples are well-formed, and its limits are those of the code."""

import re
from pathlib import Path

from verify.engines.evaluate import meter
from verify.engines.evaluate.enumeration import Enumerator
from verify.engines.evaluate.interpreter import Interpreter
from verify.language import limits
from verify.language.loader import Loader

DOCS = Path(__file__).parents[2] / "docs"


def test_the_examples():
    cases = 0
    for text in re.findall(r"```python\n(.*?)```", (DOCS / "language.md").read_text("utf-8"), re.S):
        exec(text, {})  # Python can import a claim file
        module = Loader().load(Path("example.py"), text)
        assert module.errors() == []
        for claim in map(module.claim, module.claim_names()):
            tally = Enumerator(claim, {}, Interpreter()).run()
            assert tally.complete and not tally.refutation
            cases += tally.cases
    assert cases > 200


def test_the_limits_are_listed():
    listed = re.findall(r"\| ([\d,]+)[^|]*\|$", (DOCS / "limits.md").read_text("utf-8"), re.M)
    known = [value for name, value in vars(limits).items() if name.isupper() and name != "FRAMES"]
    assert {f"{n:,}" for n in [*known, meter.DEFAULT_STEPS, meter.STORED_VALUES]} <= set(listed)
