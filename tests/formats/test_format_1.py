"""What the first release read and wrote must open in every later one. Never edit `format_1`."""

import json
from pathlib import Path

import jsonschema
from projects import ROOT, command

from verify.report import jsonform
from verify.report.output import write_reports

PROJECT = Path(__file__).with_name("format_1")
STORED = json.loads((PROJECT / "verification.json").read_text(encoding="utf-8"))


def keys(data, above=""):
    if isinstance(data, list):
        return set().union(*(keys(item, above) for item in data))
    if not isinstance(data, dict) or above.endswith(("counterexample", "values")):
        return {above}
    return {above}.union(*(keys(value, f"{above}.{key}") for key, value in data.items()))


def test_the_stored_project_gives_the_stored_verdicts_and_keys(monkeypatch):
    monkeypatch.chdir(PROJECT)
    ran = command("check", "--json")
    assert ran.status == 0
    for old, new in zip(STORED["claims"], ran.json["claims"], strict=True):
        for key in "id", "file", "line", "name", "title", "verdict", "expected", "ok", "step":
            assert new[key] == old[key], (old["id"], key)
    assert keys(STORED) <= keys(ran.json)
    assert command("coverage", "lessons/stones.md", "--fail-under", 100).status == 0


def test_the_stored_report_fits_the_schema_and_can_be_rendered():
    jsonschema.validate(STORED, json.loads((ROOT / "docs/report.schema.json").read_text()))
    report = jsonform.from_json(STORED)
    assert [claim.verdict for claim in report.claims] == [c["verdict"] for c in STORED["claims"]]
    write_reports(report, {}, Path("reports"))
    assert "Euler" in Path("reports/index.html").read_text(encoding="utf-8")
