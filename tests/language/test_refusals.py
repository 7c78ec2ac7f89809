"""What cannot be given CPython's meaning is refused, with its line and a way out."""

import pytest
from support import claim, module

import verify
from verify.engines.evaluate.interpreter import Interpreter
from verify.language.claims import BadClaim
from verify.language.limits import FRAMES, recursion_limit

CALL = "\n@claim\ndef c(n: int, xs: list[int]):\n    _ = f(n, xs)\n    show(True)"


@pytest.mark.parametrize(
    ("lines", "line", "cause"),
    [
        ("xs.append(1); return 0", 1, "another name"),
        ("if n in MEMO:;  return MEMO[n]; MEMO[n] = True; return True", 3, "write `@cache`"),
        ("xs += [1]; return 0", 1, "another name"),
        ("TABLE[0] = 1; return 0", 1, "another name"),
        ("ys = [1]; zs = ys; zs[0] = 2; return ys", 3, "another name"),
        ("ys = [1]; g = [ys]; ys[0] = 2; return g", 3, "another name"),
        ("ys = cached(n); ys[0] = 2; return ys", 2, "another name"),
        ("ys = [1]; get = lambda: ys; zs = get(); ys[0] = 2; return zs", 4, "another name"),
        ("g = [[0]] * 2; g[0][0] = 1; return g", 2, "may be one list"),
        ("g = [[0]]; h = g[:]; g[0][0] = 1; return h", 3, "may be one list"),
        ("ys = [1]; d = {}; d.update([(0, ys)]); d[0][0] = 2; return ys", 4, "may be one list"),
        ("g = []; ys = [0]; for _ in xs:;  g.append(ys);  ys[0] += 1; return g", 5, "another name"),
        ("ys = [1]; for y in ys:;  ys.append(y); return ys", 2, "while a loop goes"),
        ("for y in (x + n for x in xs):;  n += y; return n", 1, "changes as this is read"),
        ("def g():;  yield n;  yield n; for k in g():;  n += k; return n", 4, "changes as"),
        ("g = lambda: n; n += 1; return g()", 3, "has changed since"),
        ("g = lambda: 1; h = lambda: g(); g = 0; g = lambda: 2; return h()", 5, "changed since"),
        ("return [lambda: k for k in xs][0]()", 1, "cannot be called"),
        ("it = map(abs, xs); return sum(it) + sum(it)", 1, "read only once"),
        ("return any(accumulate(xs, lambda a, b: a // b))", 1, "read whole"),
        ("ys = []; ys.append(map(abs, xs)); return [sum(y) + sum(y) for y in ys]", 2, "only once"),
        ("d = {}; d.setdefault(0, reversed(xs)); return sum(d[0])", 2, "read only once"),
        ("g = lambda *ys: sum(ys[0]) + sum(ys[0]); return g(map(abs, xs))", 2, "read only once"),
        ("return sum(max(map(abs, xs), reversed(xs), key=sum))", 1, "read only once"),
        ("return any({}.get(0, (1 // x for x in xs)))", 1, "read only once"),
        ("def g(ys):;  zs = list(ys);  yield 1; return list(g(map(abs, xs)))", 4, "only once"),
        ("ys = []; ys.extend(x for x in xs if x not in ys); return ys", 2, "being changed"),
        ("ys = [1]; ys += accumulate(ys); return ys", 2, "being changed"),
        ("g = [{0}]; g[0].update(len(g[0]) for x in xs); return g", 2, "being changed"),
        ("ys = xs[:]; ys.sort(key=ys.count); return ys", 2, "being changed"),
        ("c = Counter(xs); for x in c.elements():;  c[2] = 5; return c", 3, "while a loop goes"),
        ("d = {}; d.setdefault(n, []).append(len(d)); return d", 2, "uses `d` twice"),
        ("return any(accumulate([1, None], initial=3))", 1, "read whole"),
        ("g = n; g = lambda: g + 1; return g()", 2, "which it replaces"),
        ("return next({1: 2}.keys())", 1, "needs a generator"),
        ("return max(*xs, *xs, *xs)", 1, "these arguments together"),
        ("return sorted(xs, key=[xs][n].count)", 1, "a name first"),
        ("return {2}.intersection(2 // x for x in xs)", 1, "needs a list"),
        ("return any(accumulate([1, None]))", 1, "read whole"),
        ("return any(chain([1], xs if n else None))", 1, "cannot be None"),
        ("return list(product((1 // x for x in xs), repeat=n))", 1, "needs a list"),
        ("return list(set(xs))", 1, "no first item"),
        ("s = set(xs); return s.pop()", 2, "no first item"),
        ("return next(x for x in set(xs))", 1, "no first item"),
        ("a, b = set(xs); return a", 1, "no first item"),
        ("return sorted([set(xs)])", 1, "has no order"),
        ("return {xs: 1}", 1, "cannot hash"),
        ("return str(None if n else 1)", 1, "cannot be None"),
        ("return 'a' == (97,)", 1, "one type"),
        ("ys = [1]; return n and ys.pop()", 2, "line of its own"),
        ("if n:;  k = 1; for k in xs:;  pass; return k", 3, "may not have a value"),
        ("t = (); for x in xs:;  t = [t]; return 0", 2, "one type"),
        ("def g():;  nonlocal n;  n += 1; g(); return n", 2, "only its own names"),
        ("return f(n, [xs])", 1, "ever more types"),
    ],
)
def test_in_a_definition(lines, line, cause):
    top = "from collections import Counter; from functools import cache\n"
    top += "from itertools import accumulate, chain, product\nTABLE, MEMO = [0], {}\n"
    top += "@cache\ndef cached(n):\n    return [n]\n"
    body = lines.replace(";  ", "\n        ").replace("; ", "\n    ")
    with recursion_limit(FRAMES):
        found = module(f"{top}def f(n, xs):\n    {body}{CALL}").claim("c")
    assert isinstance(found, BadClaim)
    assert cause in found.message and found.message.startswith(f"sample.py:{8 + line}:")


def test_another_standard_module_is_named_as_such():
    (error,) = module("import random").errors()
    assert "Python's module `random` is not supported" in error.cause


def test_a_missing_container_has_a_way_out():
    (error,) = module("from collections import deque").errors()
    assert error.cause.endswith("use a list, with `append` and `pop(0)`")


def test_a_project_keeps_a_claim_file_with_a_standard_name(tmp_path):
    (tmp_path / "fractions.py").write_text("HALF = 1 / 2\n")
    text = "from fractions import HALF\nfrom verify import claim, show\n"
    (tmp_path / "c.py").write_text(text + "@claim\ndef c():\n    show(2 * HALF == 1)\n")
    assert verify.check(tmp_path / "c.py", jobs=1).exit_status == 0


@pytest.mark.parametrize(
    ("lines", "note"),
    [
        ("given(n > 0, 2**-1 < n); show(n > 0)", "`2**-1 < n` is undefined on every case"),
        ("show(n * (1 // 2) == n / 2)", "`1 // 2` is 0 here"),
        ("show([x for x in {n, 8}] != [])", "a set is taken in ascending order"),
        ("show(max(x for x in {n, 8}) >= 8)", None),
    ],
)
def test_notes(lines, note, tmp_path):
    head = "from verify import claim, given, show\n@claim(budget=0.1)\ndef c(n: int):\n    "
    (tmp_path / "c.py").write_text(head + lines.replace("; ", "\n    "))
    notes = " ".join(verify.check(tmp_path / "c.py", jobs=1).claims[0].notes)
    assert note in notes if note else "ascending" not in notes


def test_a_fraction_is_rational():
    stated = claim("from fractions import Fraction\n@claim\ndef c(x: Fraction):\n    show(x == x)")
    assert stated.given.op == "rational"


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("return 'b'.index('ab')", "'ab' is not in 'b'"),
        ("return int('1x')", "'1x' is not a number in base 10"),
        ("return ord('ab')", "`ord` takes one letter, not 'ab'"),
        ("return {1: 2}.get(n) + 1", "`{1: 2}.get(n)` is None"),
        ("return next(x for x in xs)", "`next(x for x in xs)` gets no value"),
        ("for x in xs:;  pass; return x", "`x` gets no value"),
        ("return xs[n]", "an index is outside a list of 0 items"),
        ("assert n; return n", "the `assert` at sample.py:3 fails"),
    ],
)
def test_what_is_undefined_is_told_in_the_authors_terms(lines, cause):
    body = lines.replace(";  ", "\n        ").replace("; ", "\n    ")
    stated = claim(f"def f(n, xs):\n    {body}{CALL}")
    case = dict(zip(stated.params, (0, ()), strict=True))
    assert Interpreter().failing_part(stated.show, case)[1] == cause
