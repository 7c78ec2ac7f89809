import pytest
from projects import ROOT, command, project, write  # noqa: F401  (a fixture)


def test_the_page_is_current():
    """Write it again with `verify library --markdown > docs/library.md`."""
    page = (ROOT / "docs/library.md").read_text(encoding="utf-8")
    assert "bezout(" in page and command("library", "--markdown").out == page


def test_a_word_finds_statements_with_their_module():
    listed = command("library", "BEZOUT")
    assert listed.status == 0
    assert "verify.library.gcds:" in listed.out
    assert "show(any(a * x + b * y == gcd(a, b) for x in integers for y in integers))" in listed.out
    assert "witness" not in listed.out and "pigeonhole" not in listed.out


def test_games_and_definitions_are_listed_but_no_private_name():
    listed = command("library").out
    assert "\n  misere_nim\n" in listed and "is_prime(n: int) -> bool" in listed
    assert "\n  _" not in listed and "verify.library.arithmetic" not in listed


def test_every_word_must_match():
    assert "euclids_lemma" in command("library", "prime", "product").out
    missed = command("library", "prime", "wythoff")
    assert (missed.status, missed.out) == (1, "")
    assert "import bezout`?" in command("library", "bezuot").err


@pytest.mark.parametrize(
    ("top", "step", "hint"),
    [
        ("", "bezout(1, 2)", "`from verify.library.gcds import bezout`?"),
        ("", "euclid_lemma(2, 2, 2)", "`from verify.library.primes import euclids_lemma`?"),
        ("from verify.library.primes import bezout", "pass", "verify.library.gcds import bezout"),
        ("from verify.library import bezout", "pass", "verify.library.gcds import bezout"),
        ("from verify.library.prime import is_prime", "pass", "`verify.library.primes`?"),
        ("from verify.library.geometry import area", "pass", "`verify library` lists"),
    ],
)
def test_a_wrong_name_is_pointed_to_its_module(top, step, hint):
    text = f"from verify import claim, show\n{top}\n@claim\ndef c():\n    show(True)\n    {step}\n"
    ran = command("check", str(write("c.py", text)), "--jobs", "1")
    assert ran.status == 2 and hint in ran.out + ran.err


def test_a_stock_game_is_named_by_its_module():
    assert "is lost" in command("solve", "verify.library.games::nim", "[1, 2, 3]").out
    assert "did you mean `nim`?" in command("solve", "verify.library.games::nym", "[1]").err
    assert "`verify.library.games`?" in command("solve", "verify.library.game::nim", "[1]").err
