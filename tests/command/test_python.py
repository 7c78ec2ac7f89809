from pathlib import Path

import pytest
from projects import FALSE, TRUE, check, write, write_claims

import verify


def test_check_returns_the_report_and_prints_nothing(capfd):
    write_claims("claims/a.py", TRUE, FALSE)
    report = verify.check(out=Path("reports"), jobs=2)
    assert capfd.readouterr() == ("", "")
    assert (report.exit_status, report.errors, report.faults) == (1, (), ())
    assert Path("reports/index.html").is_file()
    keys = "id file line name title verdict expected ok cases counterexample step message"
    for claim, as_json in zip(report.claims, check().json["claims"], strict=True):
        assert [getattr(claim, key) for key in keys.split()] == [as_json[k] for k in keys.split()]


@pytest.mark.parametrize("paths", ["claims/a.py", Path("claims"), ("claims", Path("claims/a.py"))])
def test_one_path_or_several(paths):
    write_claims("claims/a.py", TRUE, FALSE)
    assert [claim.name for claim in verify.check(paths, keyword="true").claims] == ["true"]


def test_bad_files_are_reported_and_bad_arguments_raise():
    write("claims/a.py", "(")
    [error] = verify.check().errors
    assert (error.file, error.line) == ("claims/a.py", 1) and "never closed" in error.message
    with pytest.raises(ValueError, match="jobs must be"):
        verify.check(jobs=0)
    with pytest.raises(ValueError, match="paths is empty"):
        verify.check([])
