"""The tables of `docs/formulas.md` say what happens."""

import re
from pathlib import Path

import pytest
import support
from formula_claims import reading, stating

from verify.language.source import SourceError

PAGE = (Path(__file__).parents[3] / "docs/formulas.md").read_text(encoding="utf-8")


def rows(header):
    table = PAGE[PAGE.index(header) :].partition("\n\n")[0]
    return [line[2:-1].split(" | ") for line in table.splitlines()[2:]]


def understood(text):
    type_ = (
        "bool" if re.search(r"\\(le|ne|equiv|in|mid) |=", re.sub(r"_\{.*?\}", "", text)) else "Real"
    )
    claim = stating(f"a: int, b: int, n: int, rule: {type_}", "given(n >= 1)", "show(True)")
    return reading(support.claim(claim), rule=text).understood["rule"]


def test_the_notation():
    table = [[cell.strip("` ") for cell in row[:2]] for row in rows("| Written |")]
    assert table and [[text, understood(text)] for text, _ in table] == table


@pytest.mark.parametrize(("refused", "instead"), rows("| Refused |"))
def test_what_is_refused_and_what_to_write(refused, instead):
    with pytest.raises(SourceError):
        understood(refused.strip("`"))
    assert all(map(understood, re.findall("`(.*?)`", instead)))
