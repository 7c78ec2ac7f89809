"""With the kernel broken on purpose, so that it accepts false claims, Lean confirms none."""

import pytest
from projects import ROOT

from verify.engines.lean.proofs.tables import Evaluation
from verify.engines.portfolio import Portfolio
from verify.engines.smt.attempts import Effort
from verify.engines.smt.solvers import Solver
from verify.kernel import proofs
from verify.kernel.fingerprints import statement_of
from verify.kernel.seal import seal
from verify.kernel.theorems import Example, conclude
from verify.language import walk
from verify.language.claims import Claim
from verify.language.obligations import Answer
from verify.report.record import ClaimResult, Report
from verify.run.discovery import discover
from verify.run.lean import confirm
from verify.search.termination import Termination

# These are traps for other reasons: Lean is right to confirm them.
TRUE = {"vacuous", "no_moves"}


@pytest.fixture
def credulous(monkeypatch):
    """Every obligation is met, and whatever is evaluated is true."""
    for method in ("solve", "answer"):
        monkeypatch.setattr(Portfolio, method, lambda *args, **options: Answer(True, "z3"))
    evaluate = Evaluation.holds
    monkeypatch.setattr(Evaluation, "holds", lambda self, fact: evaluate(self, fact) or True)


def accepted(claims):
    termination, theorems = Termination(Solver()), {}
    for claim in claims.values():
        if set(called := walk.lemmas_of(claim)) <= set(theorems):
            termination.facts_for(*walk.parts_of(claim))
            lemmas, engines = {id_: claims[id_] for id_ in called}, Portfolio(Solver())
            derived = proofs.derive(claim, lemmas, termination.totals, engines, Effort, id)
            example = seal(Example, statement=statement_of(claim))
            theorems[claim.id] = conclude(claim, derived.certificate, example, theorems.values())
    return theorems


def test_lean_confirms_no_trap(lean, credulous):
    project = discover([str(ROOT / "tests/corpus/traps")])
    claims = {id_: claim for id_, claim in project.claims.items() if isinstance(claim, Claim)}
    theorems = accepted(claims)
    assert all(theorems.values())
    names = {id_: claims[id_].name for id_ in theorems}
    entries = [
        ClaimResult(i, "", 1, name, "", "proved", "proved", True) for i, name in names.items()
    ]
    report = confirm(Report(tuple(entries)), theorems, project.loader, lean, lambda *_: None).report
    by_answer = {
        answer: {entry.name for entry in report.claims if entry.lean == answer}
        for answer in ("confirmed", "open", "unsupported")
    }
    assert by_answer["confirmed"] == TRUE
    assert len(by_answer["open"]) >= 25, by_answer["unsupported"]
    stopped = [entry.notes[-1] for entry in report.claims if entry.lean == "open"]
    assert not [note for note in stopped if "it said" in note]  # not for a fault in the export
