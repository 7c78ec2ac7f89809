"""A claim that is proved stays proved when it is said in other words.

`benchmarks/rewordings.py` tries every rewording of every claim in the corpus. This tries each kind
on some that are cheap to prove.
"""

from pathlib import Path

import pytest
from rewording import reworded

import verify

CORPUS = Path(__file__).parent / "corpus"
CHEAP = {
    "heaps.py": ("remainder_is_the_value_", "lost_piles_are_even_", "late_period_"),
    "sums.py": ("fibonacci_sum_", "accumulated_", "even_items_"),
}


@pytest.mark.parametrize("file", CHEAP)
def test_rewordings_keep_their_proof(file, tmp_path):
    definitions, claims = reworded((CORPUS / file).read_text())
    chosen = [source for name, source in claims.items() if name.startswith(CHEAP[file])]
    (tmp_path / file).write_text("\n\n".join([definitions, *chosen]))
    report = verify.check([str(tmp_path / file)], jobs=1)
    assert not report.errors
    assert len(report.claims) >= len(chosen) >= 15
    assert [claim.name for claim in report.claims if claim.verdict != "proved"] == []
