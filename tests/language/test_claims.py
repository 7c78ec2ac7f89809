"""Claims, their options, games and the steps of proofs, as they are read."""

import pytest
import support

from verify.language.claims import Assert, BadClaim, Inline, Use
from verify.language.loader import Loader
from verify.language.source import SourceError
from verify.language.types import BOOL, INT

GAME = """
def moves(n: int) -> list[int]:
    return [n - k for k in (1, 2) if k <= n]
def zero(n: int) -> int:
    return 0
game = Game(moves)
"""


def text_of(options="", steps="", show="n == n"):
    body = "".join(f"    {line}\n" for line in steps.splitlines())
    return f"@claim({options})\ndef c(n: int):\n    show({show})\n{body}"


def fault(text):
    found = support.module(text).claim("c")
    assert isinstance(found, BadClaim)
    return found.message


def test_the_parts_of_a_claim():
    claim = support.claim('''
@claim(check=range(3), cited="Euclid", budget=2.5, source=quote("a.md", "<<k>> stones"))
def c(n: int, k: int):
    """A title
    on two lines.

    Not the title."""
    given(n >= 0, k > 0)
    show(n + k > 0)
    assert 0 <= n < n + k, "both"
''')
    assert (claim.id, claim.title, claim.span.line) == ("sample.py::c", "A title on two lines.", 4)
    assert (claim.expect, claim.cited, claim.budget) == ("cited", "Euclid", 2.5)
    assert [[p.name for p in group] for group in (claim.free, claim.tied)] == [["n"], ["k"]]
    assert (
        claim.statement == "def c(n: int, k: int):\n    given(n >= 0, k > 0)\n    show(n + k > 0)"
    )
    assert [link.span.text for link in claim.proof[0].links] == ["0 <= n", "n < n + k"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("chekc=range(3)", "did you mean `check`?"),
        ("expect='proven'", "did you mean `proved`?"),
        ("expect='flawed', at='stpe'", "did you mean `step`?"),
        ("at='step'", "goes with"),
        ("range(3)", "given by name"),
        ("check=[(1, 2)]", "must be list[int]"),
        ("check=[n]", "unknown name `n`"),
        ("budget=0", "above 0"),
        ("budget=True", "plain number"),
        ("cited=''", "not empty"),
        ("source=quote('a.md', '<<m>>')", "no parameter `m`"),
        ("source=table('a.md', 'x', into='n', nth=0)", "counted from 1"),
        ("source='a.md'", "a source is"),
    ],
)
def test_bad_options(options, cause):
    assert cause in fault(text_of(options, "assert True, 'step'"))


@pytest.mark.parametrize(
    ("steps", "cause"),
    [
        ("n = 1", "never rebinds"),
        ("x = 1\nfor x in [1]:\n    pass", "never rebinds"),
        ("for x in [1]:\n    y = x\nassert y == 1", "unknown name `y`"),
        ("if n:\n    y = 1\nassert y == 1", "unknown name `y`"),
        ("assert (n > 0, True)", "must be bool"),
        ("assert True\ngiven(n > 0)", "then its steps"),
        ("c(n - 1)", "needs `decreases"),
        ("witness(1)", "one `any(...)`"),
        ("pick([1])", "name what is picked"),
        ("abs(n)", "not a step"),
        ("assert c(n)", "has no value"),
        ("return", "a step is"),
    ],
)
def test_bad_steps(steps, cause):
    assert cause in fault(text_of(steps=steps))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("Game(moves, measur=zero)", "did you mean `measure`?"),
        ("Game(moves, valid=zero)", "(int) -> bool"),
        ("Game(zero)", "from a position to a list"),
        ("Game(moves, result=zero, misere=True)", "drop `misere`"),
        ("Game(moves, picture='heap')", "did you mean `heaps`?"),
        ("Game(moves, misere=True)", "needs normal play"),
        (f"Game({hex(2**20000)})", "from a position to a list"),
    ],
    ids=range(7),
)
def test_bad_games(call, cause):
    assert cause in fault(f"{GAME}g = {call}\n" + text_of(show="g.grundy(n) == 0"))


def test_a_misspelt_notion():
    assert "did you mean `losing`?" in fault(GAME + text_of(show="game.loosing(n)"))


def test_a_bad_claim_leaves_the_others():
    loaded = support.module(
        "@cliam\ndef a():\n    show(True)\n@claim\ndef b():\n    pass\n" + text_of()
    )
    kinds = [isinstance(loaded.claim(name), BadClaim) for name in loaded.claim_names()]
    assert kinds == [True, True, False]


def test_a_claim_without_its_mark_is_an_error():
    (error,) = support.module("def c(n: int):\n    show(n == n)").errors()
    assert "put `@claim` above it" in error.cause


def test_a_name_is_defined_once():
    with pytest.raises(SourceError, match="already defined on line 3"):
        support.module(text_of() + text_of())


def test_an_argument_serves_any_game_and_any_type():
    generic = """
from typing import TypeVar
T = TypeVar("T")
@argument
def member(g: Game, x: T, xs: list[T]):
    given(x in xs)
    assert g.valid(0) and len(xs) > 0
"""
    calls = "member(game, n, [n])\nmember(game, True, [True])"
    first, second = support.claim(GAME + generic + text_of(steps=calls)).proof
    assert isinstance(first, Inline)
    assert (first.params[0].type, second.params[0].type) == (INT, BOOL)


def test_an_argument_cannot_call_itself():
    assert "calls itself" in fault("@argument\ndef a():\n    a()\n" + text_of(steps="a()"))


@pytest.fixture
def propose(tmp_path):
    loader = Loader()
    claim = loader.load(tmp_path / "a.py", support.IMPORTS + "K = 2\n" + text_of()).claim("c")
    return lambda preamble, steps: (claim, loader.propose(claim, preamble, steps))


def test_a_proposal_adds_a_proof_and_lemmas_and_keeps_the_statement(propose):
    lemma = "@claim\ndef helper(m: int):\n    show(m + K > m)\n"
    claim, proposal = propose(lemma, "    decreases(n)\n    helper(n)\n    assert n + K > n\n")
    use, fact = proposal.claim.proof
    assert (proposal.claim.show, proposal.claim.given) == (claim.show, claim.given)
    assert proposal.claim.measure is claim.params[0]
    assert isinstance(use, Use) and use.claim == proposal.lemmas[0].id
    assert isinstance(fact, Assert) and fact.span.text == "assert n + K > n"
    assert claim.proof == ()


@pytest.mark.parametrize(
    ("preamble", "steps", "cause"),
    [
        ("K = 3", "pass", "already defined"),
        ("@claim\ndef c():\n    show(True)", "pass", "already defined"),
        ("@claim\ndef h():\n    show(1)", "h()", "must be bool"),
        ("", "given(False)", "then its steps"),
        ("", "n = 0", "never rebinds"),
        ("def f() -> int:\n    return True", "assert f() == 1", "must be int"),
    ],
)
def test_a_proposal_cannot_change_the_claim(propose, preamble, steps, cause):
    with pytest.raises(SourceError, match=cause):
        propose(preamble, steps)
