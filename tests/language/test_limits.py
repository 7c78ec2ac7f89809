"""Below each limit things work; past it the refusal is clear, under a cap on memory and CPU."""

import subprocess
import sys

import pytest
import support

from verify.language.limits import FILE_BYTES, IMPORTS, STATEMENTS

RUNNER = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
from verify.engines.evaluate.enumeration import Enumerator
from verify.engines.evaluate.interpreter import Interpreter
from verify.language.claims import BadClaim
from verify.language.limits import FRAMES
from verify.run.discovery import discover
sys.setrecursionlimit(FRAMES)
project = discover(["a.py"])
print(*project.errors)
for claim in project.claims.values():
    if isinstance(claim, BadClaim):
        print(claim.message)
    else:
        tally = Enumerator(claim, project.claims, Interpreter()).run()
        print(tally.stopped or ("false" if tally.refutation or tally.false_steps else "holds"))
"""
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the cap on memory needs Linux")


def outcome(folder, text):
    (folder / "a.py").write_text(support.IMPORTS + text)
    done = subprocess.run(
        [sys.executable, "-c", RUNNER], cwd=folder, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.strip()


def shows(fact, steps="", name="c"):
    return f"@claim(budget=0.02)\ndef {name}():\n    show({fact})\n{steps}"


def lines(template, count):
    """The template for i from 1 to `count`; `h` is the number before."""
    return "".join(template.format(i=i, h=i - 1) + "\n" for i in range(1, count + 1))


def calls(count, body="f{h}(n) + 1"):
    rest = lines("def f{i}(n: int) -> int:\n    return " + body, count)
    return "def f0(n: int) -> int:\n    return n\n" + rest


def defines(body, last):
    return f"def f(x0: int) -> int:\n{body}    return {last}\n"


WITHIN = {
    "brackets": shows("-(" * 190 + "1" + ")" * 190 + " == 1"),
    "sum": shows(" + ".join(["1"] * 190) + " == 190"),
    "assignments": defines(lines("    x{i} = x{h} + 1", 1990), "x1990") + shows("f(0) == 1990"),
    "returns": defines(lines("    if x0 == {i}:\n        return 0", 990), "1") + shows("f(0) == 1"),
    "branches": defines(lines("    if x0:\n        x0 = x0 + 1", 990), "x0") + shows("f(1) == 991"),
    "proof": shows("True", "    x0 = 0\n" + lines("    x{i} = {i}\n    assert x{h} < x{i}", 990)),
    "claims": "".join(shows("1 < 2", name=f"c{i}") for i in range(1000)),
    "calls": calls(500) + shows("f500(0) == 500"),
    "constants": "K0 = 0\n" + lines("K{i} = K{h} + 1", 500) + shows("K500 == 500"),
    "table": f"T = {[i / 2 for i in range(20_000)]}\n" + shows("T[-1] == 9999.5"),
    "integer": shows("(1 << 999_999) > 0"),
    "list": shows("len([0] * 3 * 10**6) > 0"),
}


def test_within_the_limits(tmp_path):
    for name, text in WITHIN.items():
        assert set(outcome(tmp_path, text).split()) == {"holds"}, name


SHARED = "A = [[[0] * 10**4] * 10**4] * 10**4\nB = [[[0] * 10**4] * 10**4] * 10**4\n"
DOUBLED = lines("    x{i} = (x{h}, x{h})", 60)
WORK = "the limit on work"
PAST = {
    "file": ("#" * FILE_BYTES, "4,000,000 bytes"),
    "brackets": (shows("(" * 300 + "True" + ")" * 300), "nested more than 200"),
    "sum": (shows("1 + " * 300 + "1 > 0"), "nested more than 200"),
    "long sum": (shows("1 + " * 50_000 + "1 > 0"), "nested more than 200"),
    "nots": (shows("not " * 10_000 + "True"), "nested more than 200"),
    "statements": (shows("True", "    pass\n" * STATEMENTS), "2,000 statements"),
    "digits": (shows("9" * 5000 + " > 0"), "4,300 digits"),
    "exponent": (shows("1e999999999 > 0"), "limit on size"),
    "calls": (calls(3000) + shows("f3000(0) > 0"), "too deeply"),
    "constants": ("K0 = 0\n" + lines("K{i} = K{h} + 1", 3000) + shows("K3000 > 0"), "too long"),
    "doubling types": (defines(DOUBLED, "0"), "200,000 parts"),
    "doubling aliases": ("T0 = int\n" + lines("T{i} = tuple[T{h}, T{h}]", 60), "200,000 parts"),
    "doubling paths": (
        defines("    if x0:\n        if x0:\n            return 1\n" * 40, 0),
        "parts",
    ),
    "doubling arguments": (
        "@argument\ndef a0():\n    pass\n"
        + lines("@argument\ndef a{i}():\n    a{h}(); a{h}()", 40),
        "200,000 parts",
    ),
    "doubling calls": (calls(60, "f{h}(n) + f{h}(n)") + shows("f60(1) > 0"), WORK),
    "tower": (shows("10**10**10 > 0"), "1,000,000 bits"),
    "shift": (shows("1 << 10**12 > 0"), "1,000,000 bits"),
    "repeat": (shows("len([0] * 10**12) > 0"), "10,000,000 items"),
    "range": (shows("list(range(10**30)) != []"), WORK),
    "shared lists": (SHARED + shows("A == B"), WORK),
    "shared lists searched": (SHARED + shows("A[0] in B"), WORK),
    "shared lists sorted": (SHARED + shows("len(sorted(A + B)) > 0"), WORK),
    "shared lists folded": (SHARED + shows("len(max(a for a in A + B)) > 0"), WORK),
    "shared lists picked": (SHARED + shows("True", "    a = pick(A)"), WORK),
    "shared lists shown": (SHARED + shows("True", "    a = A\n    assert len(a) == 0"), "false"),
    "long lists": (shows("len(lists(10**5, [0, 1])) > 0"), WORK),
    "long partitions": (shows("len(partitions(10**9, 1)) > 0"), WORK),
    "big items": ("N = 1 << 900_000\n" + shows("len([N + i for i in range(10**5)]) > 0"), WORK),
    "big range": ("N = 1 << 900_000\n" + shows("list(range(N, N + 10**5)) != []"), WORK),
    "big sum": ("N = 1 << 900_000\n" + shows("sum([N] * 10**6) > 0"), WORK),
    "big items compared": (shows("[1 << 900_000] * 10**6 == [1 << 900_000] * 10**6"), WORK),
    "harmonic sum": (shows("sum(1 / k for k in range(1, 10**9)) > 0"), WORK),
    "picks": (shows("True", lines("    x{i} = pick(range(100))", 9)), WORK),
    "long body": (shows(f"all(len([{'n, ' * 20_000}]) > 0 for n in range(10**9))"), WORK),
}


@pytest.mark.parametrize("name", PAST)
def test_past_a_limit(tmp_path, name):
    text, cause = PAST[name]
    assert cause in outcome(tmp_path, text)


@pytest.mark.parametrize(("files", "expected"), [(IMPORTS, "holds"), (IMPORTS + 1, "100 files")])
def test_a_chain_of_imports(tmp_path, files, expected):
    (tmp_path / "m1.py").write_text("K = " + "1 + " * 150 + "1")
    for i in range(2, files + 1):
        (tmp_path / f"m{i}.py").write_text(f"from m{i - 1} import K")
    assert expected in outcome(tmp_path, f"from m{files} import K\n" + shows("K == 151"))
