"""The five headline claims are proved, and each of four ways to break them is caught and placed."""

from pathlib import Path

import verify

TWO_ROWS = "claims/chomp/two_rows.py::two_row_positions"
EQUAL_ARMS = "claims/chomp/equal_arms.py::equal_arms_lose"
SQUARES = "claims/chomp/square_bars.py::square_is_won_at_one_one"
STEALING = "claims/chomp/stealing.py::rectangles_are_won"
POWER = "claims/irrational/irrational_power.py::irrational_power_can_be_rational"


def check(*ids):
    report = verify.check(ids, jobs=1)
    assert not report.errors and not report.faults
    return {result.id: result for result in report.claims}


def broken(id_, right, wrong, file=None):
    path = Path(file or id_.partition("::")[0])
    text = path.read_text(encoding="utf-8")
    assert text.count(right) == 1
    path.write_text(text.replace(right, wrong), encoding="utf-8")
    result = check(id_)[id_]
    assert not result.ok
    return result


def source_line(file, line):
    return Path(file).read_text(encoding="utf-8").splitlines()[line - 1]


def lesson_line(result):
    passage = result.failure.passage
    assert passage.file == "lessons/chomp.md"
    return source_line(passage.file, passage.line)


def test_the_headline_claims_are_proved_by_their_written_proofs(fresh_claims):
    ids = [TWO_ROWS, EQUAL_ARMS, SQUARES, STEALING, POWER]
    results = check(*ids)
    assert {(results[id_].verdict, results[id_].method) for id_ in ids} == {
        ("proved", "written proof")
    }


def test_two_longer_for_one_longer(fresh_claims):
    result = broken(TWO_ROWS, "$b = a + 1$", "$b = a + 2$", "lessons/chomp.md")
    assert (result.verdict, result.counterexample) == ("refuted", {"a": 0, "b": 1})
    assert result.passages[0].values == {"rule": "b == a + 2"}
    assert "exactly when $b = a + 2$" in lesson_line(result)


def test_stealing_on_a_single_square(fresh_claims):
    result = broken(STEALING, r"If $mn \ge 2$", r"If $mn \ge 1$", "lessons/chomp.md")
    assert (result.verdict, result.counterexample) == ("refuted", {"m": 1, "n": 1})
    assert r"If $mn \ge 1$" in lesson_line(result)
    failed = next(step for step in result.steps if step.status == "failed")
    assert "chomp.play(rows, trial)" in source_line(failed.file, failed.line)


def test_a_wrong_mirror(fresh_claims):
    result = broken(EQUAL_ARMS, "return y, x", "return x, y")
    assert (result.verdict, result.counterexample) == ("flawed", {"a": 1})
    assert "mirror((x, y))" in source_line(result.failure.file, result.failure.line)
    assert "answer with $(y, x)$" in lesson_line(result)


def test_without_the_lemma_on_root_two(fresh_claims):
    result = broken(POWER, "    root_two_is_irrational()\n", "")
    assert result.verdict in ("checked", "unknown")
    first = next(step for step in result.steps if step.status != "proved")
    assert "not rational(r)" in source_line(first.file, first.line)
    assert f"{first.file}:{first.line}" in result.message
