"""What a report says of a step that is open."""

from projects import check, write_claims

HEAD = """
def wheel(n: int) -> int:
    given(n >= 0)
    return n if n < 2 else wheel(n - 2)

def tidy(k: int) -> bool:
    return k >= 0 and wheel(k) < 2

@claim
def lemma(k: int, i: int):
    given(k >= 0, wheel(k) < 2, all(j >= 0 for j in range(i)))
    show(k + 1 > 0, all(j < i for j in range(i)))

@claim(budget=0.1)
def c(n: int):
    given(n >= 0)
"""


def goals(*lines):
    ran = check(write_claims("a.py", HEAD + "".join(f"    {line}\n" for line in lines)))
    assert ran.verdicts["c"] == "checked"
    return [goal for step in ran.claims["c"]["steps"] for goal in step["goals"]]


def test_the_conjunct_that_is_open_and_what_is_known_there():
    (goal,) = goals(
        "show(n + 1 > 0)", "m = 2 * n", "if n > 3:", "    assert m > 6 and wheel(m) == 0"
    )
    assert goal["goal"] == "wheel(m) == 0" and goal["part"] == "part 2 of 2"
    assert goal["known"] == ["n >= 0", "m = 2 * n", "n > 3", "m > 6"]
    assert goal["reason"] == "unsupported"


def test_the_given_that_a_call_fails_is_in_the_callers_names():
    first, second = goals("show(wheel(n) >= 0)", "j = n + 1", "lemma(2 * n, j)")
    assert first["goal"] == "wheel(2 * n) < 2"
    assert first["part"] == "the `given` of `lemma`, part 2 of 3"
    assert second["known"][-2:] == ["2 * n + 1 > 0", "all(j_ < j for j_ in range(j))"]


def test_the_branch_that_is_open():
    (goal,) = goals("show(wheel(n) < 2)", "if n < 2:", "    assert wheel(n) == n")
    assert (goal["part"], goal["known"]) == ("where `not n < 2`", ["n >= 0", "not n < 2"])


def test_the_direction_that_is_open():
    (goal,) = goals("show((wheel(n) < 2) == (n > -1))", "assert n > -1")
    assert (goal["goal"], goal["part"]) == ("wheel(n) < 2", "from right to left")


def test_a_definition_and_a_loop_are_entered():
    (goal,) = goals("show(all(tidy(x + 1) for x in range(n)))", "assert n > -1")
    assert (goal["goal"], goal["part"]) == ("wheel(x + 1) < 2", "in `tidy`, part 2 of 2")
    assert "x in range(n)" in goal["known"]


def test_a_value_that_may_be_undefined():
    (goal,) = goals("show(n + 1 > 0)", "m = 1 // (2 - wheel(n))")
    assert (goal["goal"], goal["part"]) == ("1 // (2 - wheel(n))", "that it has a value")


def test_the_measure_of_an_induction():
    steps = "show(n + 1 > 0)", "decreases(n)", "if n > 5:", "    c(abs(wheel(n)))"
    (goal,) = goals(*steps)
    assert (goal["goal"], goal["part"]) == ("abs(wheel(n)) < n", "the measure of the induction")


def test_a_solver_that_gives_up_says_so():
    cubes = "(n + 1) ** 3 + m * m * m != k * k * k"
    loops = "for m in range(1, n) for k in range(n + 2, 2 * n)"
    (goal,) = goals(f"show(all({cubes} {loops}))", "assert n > -1")
    assert goal["reason"] == "gave up"


def test_a_lemma_that_is_offered_closes_the_step():
    text = """
        from verify.library.fibonacci import fib
        {imports}
        @claim
        def c(n: int):
            given(n >= 0)
            show(fib(n) >= n - 1)
            assert n + 1 > 0
            {calls}
    """
    before = check(write_claims("a.py", text.format(imports="", calls=""))).claims["c"]
    (goal,) = before["steps"][1]["goals"]
    (imports,), (call,) = goal["imports"], goal["lemmas"]
    after = check(write_claims("a.py", text.format(imports=imports, calls=call))).claims["c"]
    assert (before["verdict"], after["verdict"]) == ("checked", "proved")


def test_a_false_call_names_the_given_that_fails():
    ran = check(write_claims("a.py", HEAD + "    show(n + 1 > 0)\n    lemma(n - 1, 0)\n"))
    assert "the `given` of lemma does not hold: `k >= 0`" in ran.claims["c"]["message"]
