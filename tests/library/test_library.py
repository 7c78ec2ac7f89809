from pathlib import Path

import verify

LIBRARY = Path(verify.__file__).with_name("library")

STOCK_GAMES = """
from verify import claim, given, show
from verify.library.games import chomp, kayles, subtraction, wythoff
from verify.library.stealing import steal


@claim
def known_values():
    show([n for n in range(10) if subtraction.losing((n, [1, 3, 4]))] == [0, 2, 7, 9])
    show([b for b in range(12) if wythoff.losing((6, b))] == [10])
    show([kayles.grundy([n]) for n in range(1, 10)] == [1, 2, 3, 1, 4, 3, 2, 1, 4])
    show(chomp.winning_moves([3, 3, 3]) == [(1, 1)])


@claim
def bars_are_won(m: int, n: int):
    given(m >= 1, n >= 1, m * n >= 2)
    show(chomp.winning([n] * m))
    steal(chomp, [n] * m, (n - 1, m - 1))


@claim
def kayles_ends(rows: list[int]):
    given(kayles.valid(rows))
    show(kayles.winning(rows) or kayles.losing(rows))
"""


def test_every_lemma_is_proved():
    report = verify.check([str(LIBRARY)], jobs=1)
    assert report.exit_status == 0
    assert {claim.verdict for claim in report.claims} == {"proved"}
    assert {"bouton", "nim_value", "mex_is_determined"} <= {claim.name for claim in report.claims}


def test_the_stock_games_and_stealing(tmp_path):
    (tmp_path / "stock.py").write_text(STOCK_GAMES)
    report = verify.check([str(tmp_path / "stock.py")], jobs=1)
    assert [claim.verdict for claim in report.claims] == ["proved"] * 3


def test_a_game_that_filters_and_sorts_its_pieces_ends(tmp_path):
    rules = Path(__file__).parents[1] / "corpus" / "games" / "kayles.py"
    (tmp_path / "kayles.py").write_text(rules.read_text())
    (tmp_path / "ends.py").write_text(
        "from kayles import kayles\nfrom verify import claim, given, show\n"
        + STOCK_GAMES[STOCK_GAMES.rindex("@claim") :]
    )
    (ends,) = verify.check([str(tmp_path / "ends.py")], jobs=1).claims
    assert ends.verdict == "proved"
