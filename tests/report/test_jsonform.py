import json
import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import jsonschema
import pytest
from report_samples import REPORT, claim, hostile_report

from verify.report import record
from verify.report.jsonform import dumps, from_json, to_json
from verify.report.record import Board, Position, Report

SCHEMA = json.loads((Path(__file__).parents[2] / "docs/report.schema.json").read_text())


@pytest.mark.parametrize("report", [REPORT, hostile_report(), Report()])
def test_a_record_fits_the_schema_and_survives_a_round_trip(report):
    data = json.loads(dumps(report))
    jsonschema.validate(data, SCHEMA)
    assert data == to_json(report)
    assert from_json(data) == report


def test_the_schema_names_every_field():
    assert list(SCHEMA["properties"]) == ["format", *(field.name for field in fields(Report))]
    for name, definition in SCHEMA["$defs"].items():
        assert list(definition["properties"]) == [f.name for f in fields(getattr(record, name))]


def test_the_keys_of_the_contract_come_first():
    data = to_json(Report((claim("a", "refuted", cases=3, counterexample={"p": (0, [1])}),)))
    assert list(data)[:3] == ["format", "claims", "errors"]
    assert list(data["claims"][0].items())[:12] == [
        ("id", "claims/chomp.py::a"),
        ("file", "claims/chomp.py"),
        ("line", 6),
        ("name", "a"),
        ("title", "Title of a"),
        ("verdict", "refuted"),
        ("expected", "proved"),
        ("ok", False),
        ("cases", 3),
        ("counterexample", {"p": [0, [1]]}),
        ("step", None),
        ("message", ""),
    ]


def test_integers_too_long_for_a_json_reader_become_strings():
    board = Board(Position("big", (-(10**5000),)))
    values = {"n": 10**4300, "m": 10**4300 - 1}
    data = json.loads(dumps(Report((claim(counterexample=values, board=board),))))
    assert data["claims"][0]["counterexample"] == {"n": "1" + "0" * 4300, "m": 10**4300 - 1}
    assert from_json(data).claims[0].board == board


def test_keys_of_a_later_release_are_ignored():
    data = to_json(REPORT)
    data["later"] = data["claims"][0]["later"] = data["claims"][0]["steps"][0]["later"] = 1
    assert from_json(data) == REPORT


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ([], "not a verification report"),
        ({"format": 2}, "has format 2; this release reads 1"),
        ({"format": 1, "claims": 3}, "report.claims cannot be 3"),
        ({"format": 1, "errors": [{"file": "a"}]}, r"errors\[0\] is incomplete.*'line'"),
        ({"format": 1, "lessons": [{"format": "pdf"}]}, "format cannot be 'pdf'"),
    ],
)
def test_other_data_is_refused_with_its_cause(data, message):
    with pytest.raises(ValueError, match=message):
        from_json(data)


def test_json_in_a_ci_log_is_no_command():
    text = dumps(hostile_report())
    assert text.isascii()
    assert "##[" not in text


def test_piped_output_imports_no_heavy_library():
    script = """
import sys
from verify.report import github, jsonform, record, terminal
with terminal.Terminal(sys.stderr) as shown:
    shown.progress(0, 1, "work")
    shown.summary(record.Report())
print(sorted({"rich", "jinja2", "markdown_it"} & set(sys.modules)))
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert run.stdout == "[]\n"
