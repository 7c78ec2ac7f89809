"""The files of `tests/corpus` against the model-labelled verdicts in their first lines."""

import re

import pytest
from projects import ROOT, check

CORPUS = ROOT / "tests/corpus"
FILES = [*sorted(CORPUS.glob("proofs/*.py")), *sorted(CORPUS.glob("traps/*.py"))]


def header(path, key):
    return "".join(re.findall(rf"^# {key}: (.*)$", path.read_text(encoding="utf-8"), re.MULTILINE))


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_verdicts_are_those_allowed(path, project):
    ran = check(path)
    own = [claim for claim in ran.json["claims"] if (project / claim["file"]).samefile(path)]
    verdicts = {claim["verdict"] for claim in own} or {"error" if ran.json["errors"] else "none"}
    assert ran.status != 3, ran.json["faults"]
    assert verdicts <= set(header(path, "allowed").split())
    assert all(
        claim["counterexample"] is not None for claim in own if claim["verdict"] == "refuted"
    )
    if step := header(path, "step"):
        assert {claim["step"] for claim in own} == {step}
