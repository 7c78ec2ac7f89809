"""`verify prove`."""

from projects import (  # noqa: F401
    FALSE,
    SCRIPT,
    STONES,
    TRUE,
    check,
    command,
    process,
    project,
    write,
    write_claims,
)

THIRDS = """
    @claim
    def thirds(n: int):
        given(n >= 0)
        show(stones.losing(n) == (n % 3 == 0))
"""


def passes_when_pasted(path, name):
    ran = command("prove", f"{path}::{name}")
    assert (ran.status, ran.err) == (0, "")
    path.write_text(path.read_text() + ran.out)
    result = check(f"{path}::{name}").claims[name]
    return (result["verdict"], result["method"]) == ("proved", "written proof")


def test_the_output_is_pasted_below_the_claim():
    assert passes_when_pasted(write_claims("a.py", STONES, THIRDS), "thirds")


def test_names_that_the_file_uses_are_avoided():
    write_claims("rules.py", STONES)
    text = """
        import rules as r
        from verify import claim, given, show

        decreases = 1
        move = 2
        stones = 3

        @claim
        def thirds(best: int):
          given(best >= 0, r.stones.losing(best))
          show(
            best % 3 != 1
          )
    """
    assert passes_when_pasted(write("a.py", text), "thirds")


def test_a_claim_in_a_lesson_keeps_its_tied_number():
    write("lesson.md", "You may take up to four stones.\n")
    text = """
        from verify.library.games import subtraction

        @claim(source=quote("lesson.md", "up to <<k>> stones"))
        def tied(n: int, k: int):
            given(n >= 0)
            show(subtraction.losing((n, [1, k])) == (n % (k + 1) in [0, 2]))
    """
    assert passes_when_pasted(write_claims("a.py", text), "tied")


def test_the_proof_is_the_same_for_any_hash_seed():
    path = write_claims("a.py", STONES, THIRDS.replace("== (n % 3 == 0)", "!= (n % 3 > 0)"))
    outputs = {process(SCRIPT, "prove", f"{path}::thirds", PYTHONHASHSEED=s).out for s in "12"}
    assert len(outputs) == 1
    assert "decreases(n)" in outputs.pop()


def test_a_claim_that_needs_no_steps_prints_none():
    ran = command("prove", f"{write_claims('a.py', TRUE)}::true")
    assert (ran.status, ran.out) == (0, "")
    assert "needs no steps" in ran.err


def test_a_false_claim_says_where():
    ran = command("prove", f"{write_claims('a.py', FALSE)}::false")
    assert (ran.status, ran.out) == (1, "")
    assert "n = 2" in ran.err


def test_bad_usage():
    path = write_claims("a.py", TRUE)
    assert command("prove", path).status == 2
    ran = command("prove", f"{path}::treu")
    assert ran.status == 2
    assert "did you mean `true`" in ran.err
