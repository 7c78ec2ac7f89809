"""What each spelling is understood as, and what is refused."""

from contextlib import suppress
from functools import cache

import pytest
import support
from formula_claims import reading, stating, value_of
from hypothesis import given, settings
from hypothesis import strategies as st

from verify.language.source import SourceError
from verify.lessons.formulas import Written, substitute

DEFINITIONS = """
phi = (1 + sqrt(5)) / 2
def f(n: int) -> int: return n + 1
def F(n: int) -> int: return 2 * n
def T(n: int, k: int) -> int: return n - k
def mex(xs: list[int]) -> int: return len(xs)
def log(n: int) -> int: return n
def comb(n: int) -> int: return 0
"""
PARAMS = "a: int, b: int, n: int, m: int, x: Real, a_1: int, mn: int, xs: list[int], n_prime: int"


@cache
def claim_for(type_):
    lines = "given(n >= 0, 1 <= m <= n)", "show(True)"
    return support.claim(stating(f"{PARAMS}, rule: {type_}", *lines, above=DEFINITIONS))


def understood(text, type_="Real", tex=True):
    return reading(claim_for(type_), tex, rule=text).understood["rule"]


def rows(table):
    return [line.strip().split("  ~  ") for line in table.strip().splitlines()]


TERMS = r"""
    2ab + 1  ~  2 * a * b + 1
    n(n+1)/2  ~  n * (n + 1) / 2
    a - (b - n)  ~  a - (b - n)
    -n^2  ~  -n ** 2
    (-1)^n  ~  (-1) ** n
    2^n - 1  ~  2 ** n - 1
    2^{n-m}  ~  2 ** (n - m)
    n 2^{n-1}  ~  n * 2 ** (n - 1)
    2^a  ~  2.0 ** a
    b^{-n} + b^a  ~  1 / b ** n + (b / 1) ** a
    a^2b  ~  a ** 2 * b
    2^3 3^2  ~  2 ** 3 * 3 ** 2
    \frac12 n  ~  1 / 2 * n
    \dfrac{a}{2b}  ~  a / (2 * b)
    {a + 1 \over b}  ~  (a + 1) / b
    {n \choose 2}  ~  comb(n, 2)
    \binom nm  ~  comb(n, m)
    \binom{n}{a}  ~  binomial(n, a)
    \binom n2 + \operatorname{comb}(n)  ~  comb_(n, 2) + comb(n)
    2n!  ~  2 * factorial(n)
    n!^2  ~  factorial(n) ** 2
    \sqrt2^{\sqrt2}  ~  sqrt(2) ** sqrt(2)
    \sqrt[3]{x}  ~  root(x, 3)
    \left\lfloor \frac{n}{2} \right\rfloor  ~  n // 2
    \lceil n/3 \rceil  ~  -(-n // 3)
    \lfloor n\varphi \rfloor  ~  floor(n * phi)
    2|a - b|  ~  2 * abs(a - b)
    ||a| - |b||  ~  abs(abs(a) - abs(b))
    \left| a - 2\left| b \right| \right|  ~  abs(a - 2 * abs(b))
    \sum_{k=1}^{n} k^2  ~  sum(k ** 2 for k in range(1, n + 1))
    \sum\limits_{k=0}^{n-1} 2^k + n  ~  sum(2 ** k for k in range(n)) + n
    \sum_{0 < k < n} k  ~  sum(k for k in range(0 + 1, n))
    \sum_{d|n} d  ~  sum(d for d in divisors(n))
    \prod_{k=1}^n (2k)  ~  prod(2 * k for k in range(1, n + 1))
    \gcd(a, b) \operatorname{lcm}(a, b)  ~  gcd(a, b) * lcm(a, b)
    \max\{a, b, 0\} - \min(a, x)  ~  max(a, b, 0) - min(a, x)
    ab \bmod 2n  ~  a * b % (2 * n)
    a \oplus 2b \oplus n  ~  a ^ 2 * b ^ n
    f(n)^2 + F_{n+1} + F_n + T_{n,m}  ~  f(n) ** 2 + F(n + 1) + F(n) + T(n, m)
    f(n/2)  ~  f(whole_quotient(n, 2))
    \mex\{0, a\}  ~  mex([0, a])
    a_1 + a_{1} + n'  ~  a_1 + a_1 + n_prime
    \mathit{mn}  ~  mn
    [n(n+1)]^2  ~  (n * (n + 1)) ** 2
    1{,}000 + 1\,000 + 1.5  ~  1000 + 1000 + 1.5
    12,000n.  ~  12000 * n
"""
STATEMENTS = r"""
    b = a + 1,  ~  b == a + 1
    0 \le a < b \neq n  ~  0 <= a and a < b and b != n
    n!=6  ~  factorial(n) == 6
    n \equiv 0 \pmod{4}  ~  n % 4 == 0
    n \equiv 5 \pmod 4  ~  n % 4 == 5 % 4
    a \not\equiv b + 1 \mod m  ~  a % m != (b + 1) % m
    n \equiv 1 \quad (\text{mod } 4)  ~  n % 4 == 1
    n \equiv 0 \text{ or } 2 \text{ (mod 7)}  ~  n % 7 in [0, 2]
    n \not\equiv 0, 2 \pmod 7  ~  n % 7 not in [0, 2]
    a = b \equiv 1 \pmod 3  ~  a == b and b % 3 == 1
    a = n \bmod 3  ~  a == n % 3
    3 \mid n  ~  n % 3 == 0
    m | n  ~  n % m == 0
    a \nmid b  ~  not (b == 0 if a == 0 else b % a == 0)
    n \bmod 7 \in \{0, 2\}  ~  n % 7 in [0, 2]
    (a, b) = (0, 1) \lor (a > 0 \land b > 0)  ~  (a, b) == (0, 1) or a > 0 and b > 0
    a > 0 \implies b > 0  ~  not (a > 0) or b > 0
    a > 0 \iff b > 0  ~  (a > 0) == (b > 0)
    \begin{aligned} a &= b \\ &\le n \end{aligned} \label{eq:one}  ~  a == b and b <= n
"""
PLAIN = r"""
    b = a + 1  ~  b == a + 1
    n² ≥ 2ⁿ⁺¹ − 10  ~  n ** 2 >= 2 ** (n + 1) - 10
    2^10 = 2^(n+1) * 2^{m}  ~  2 ** 10 == 2 ** (n + 1) * 2 ** m
    n != 2^-1  ~  n != 1 / 2 ** 1
    n ≡ 1 (mod 12)  ~  n % 12 == 1
    n mod 4 = 0 or n % 4 == 1  ~  n % 4 == 0 or n % 4 == 1
    ⌊n/2⌋ + √(a + 1) < sqrt(b) × ½  ~  n // 2 + sqrt(a + 1) < sqrt(b) * (1 / 2)
    a xor b = a₁ + Fₙ₊₁  ~  a ^ b == a_1 + F(n + 1)
    n ∈ {1, 2}  ~  n in [1, 2]
"""
REFUSED = r"""
    1/2n  ~  how much `/` divides by
    a/b/n  ~  how much `/` divides by
    a/b(n+1)  ~  how much `/` divides by
    2\frac{1}{2}  ~  mixed number
    2^10  ~  only one digit
    F_10  ~  only one digit
    2^(n+1)  ~  expected braces
    2^3^4  ~  what `^` applies to
    {2^3}^4  ~  what `^` applies to
    n!!  ~  what `!` applies to
    2^n!  ~  what `!` applies to
    \frac{a}{b}^2  ~  what `^` applies to
    n2  ~  with no sign
    2 3  ~  with no sign
    2{3}^n  ~  with no sign
    {a+b}n  ~  braces are not printed
    {-1}^n  ~  braces are not printed
    a + b \bmod n  ~  what `mod` or `⊕` applies to
    a \bmod n + 1  ~  what `mod` or `⊕` applies to
    -a \bmod n  ~  what `mod` or `⊕` applies to
    a \oplus b + 1  ~  what `mod` or `⊕` applies to
    \sum_{k=1}^n 2k - 1  ~  where the ∑ ends
    \sum_{k=1}^n k \bmod 2  ~  where the ∑ ends
    \prod_{k=1}^n k \cdot a  ~  where the ∏ ends
    \sum_{k=1}^n k + k  ~  `k` is neither
    \sum_{n=1}^n n  ~  also used outside
    \sum_{k=1}^n \sum_{k=1}^n k  ~  index of two
    \sum_{k} k  ~  a range is
    \sum_{k=1}^\infty k  ~  `\infty` is not known
    |a - 2|b| + 1|  ~  pair up in two ways
    a|b|n  ~  pair up in two ways
    [n/2]  ~  may be a floor
    1 + 2 + \dots + n  ~  dots
    c + 1  ~  `c` is neither
    N  ~  `N` is neither
    mn  ~  one name, or the product
    \pi  ~  `π` is neither
    \sin x  ~  `\sin` is not known
    \log_2(n)  ~  with a subscript
    \mathbf{a}  ~  `\mathbf` is not known
    f^2(n)  ~  the arguments of `f`
    f(a, b)  ~  takes 1 argument
    2 \mathit{xs}  ~  where a number is needed
    \mathit{xs}_1  ~  with a subscript
    (a < b) + 1  ~  where a number is needed
    a = b  ~  where a number is needed
    \mathit{rule} + 1  ~  in terms of itself
    1.000  ~  thousands
    011  ~  may be binary
    50\%  ~  no meaning
    (a + b  ~  expected `)`
    a +  ~  but found the end
"""
REFUSED_STATEMENTS = r"""
    a + b  ~  not true or false
    a \ne b \ne n  ~  may or may not
    n \equiv 1  ~  a congruence is written
    n = 1 \pmod 4  ~  a congruence is written
    n \equiv 1 \pmod 10  ~  only one digit
    n = 1 \bmod 4  ~  congruence or a remainder
    a = b \mod m  ~  congruence or a remainder
    n != 6  ~  may be `≠`
    a = b \quad n = m  ~  a wide space
    a = b \\ -n = m  ~  a wide space
    a = b \text{ } n = m  ~  a wide space
    a = b, n = m  ~  expected the end
    a = 1 \lor b = 1 \land n = 1  ~  mixes
    a = 1 \text{ or } 2  ~  not true or false
    a = 1 \text{ unless } b = 0  ~  the word `unless`
    (a, b) < (1, 2)  ~  where a number is needed
    (a, b) = 1  ~  one type
"""
REFUSED_PLAIN = r"""
    a = 2^2n  ~  where a power
    a = x^1/2  ~  where a power
    a = √2n  ~  where a power
    a ^ b = 0  ~  nim-sum
    n!=6  ~  may be `≠`
    b = an  ~  the word `an`
    b = a + 1 squares  ~  `squares` is neither
"""


@pytest.mark.parametrize(
    ("table", "type_", "tex"),
    [(TERMS, "Real", True), (STATEMENTS, "bool", True), (PLAIN, "bool", False)],
    ids=["terms", "statements", "plain"],
)
def test_what_is_understood(table, type_, tex):
    assert [[text, understood(text, type_, tex)] for text, _ in rows(table)] == rows(table)


@pytest.mark.parametrize(
    ("text", "cause", "type_", "tex"),
    [(*row, "Real", True) for row in rows(REFUSED)]
    + [(*row, "bool", True) for row in rows(REFUSED_STATEMENTS)]
    + [(*row, "bool", False) for row in rows(REFUSED_PLAIN)]
    + [("(" * 99 + "1" + ")" * 99, "nested", "int", True), ("1+" * 600, "limit", "int", True)]
    + [("1+" * 400 + "1", "deep", "int", True), ("", "expected a number", "int", True)],
    ids=lambda value: str(value)[:20],
)
def test_what_is_refused(text, cause, type_, tex):
    with pytest.raises(SourceError) as raised:
        understood(text, type_, tex)
    assert (raised.value.file, raised.value.line) == ("lesson.md", 7)
    assert "<<rule>>" in raised.value.cause and cause in raised.value.cause


def test_an_int_must_be_whole():
    assert understood(r"\frac{1}{2}n(n+1)", "int") == "whole_quotient(n * (n + 1), 2)"
    assert understood(r"\sqrt{n}", "int") == "whole(sqrt(n))"
    assert understood("(n - 1, n/2)", "tuple[int, int]") == "(n - 1, whole_quotient(n, 2))"


@pytest.mark.parametrize(
    ("text", "values"),
    [
        (r"\sqrt[3]{n}", {-8: -2, 0: 0, 27: 3, 2: support.UNDEFINED}),
        (r"\sqrt[4]{n}", {16: 2, -16: support.UNDEFINED}),
        (r"\sum_{d \mid n} d", {6: 12, 1: 1, 0: support.UNDEFINED}),
        (r"n 2^{n-1}", {0: 0, 3: 12, -1: support.UNDEFINED}),
        (r"\lfloor n \sqrt{2} \rfloor", {5: 7, -5: -8}),
    ],
)
def test_values_at_the_edges(text, values):
    claim = reading(support.claim(stating("n: int, rule: int", "show(True)")), rule=text).claim
    assert {n: value_of(claim, [n]) for n in values} == values


def test_two_quotes_of_one_name_must_agree():
    def read(*texts, **values):
        places = [Written(text, True, "lesson.md", line) for line, text in enumerate(texts, 1)]
        return substitute(claim_for("int"), {"rule": places}, values)

    assert read("2n", r"2 \cdot n").understood == {"rule": "2 * n"}
    with pytest.raises(SourceError, match=r"lesson.md:2.*`2 \* n` at lesson.md:1"):
        read("2n", "3n")
    with pytest.raises(SourceError, match="plain value"):
        read("2n", rule=4)


PIECES = sorted({piece for table in (TERMS, STATEMENTS, PLAIN) for piece in table.split()})
PIECES += [*"(){}[]|^_!\\ ,'2nkF²½αϕ", r"\sum_{", r"\text{", r"\not", r"\left", r"\var"]


@settings(max_examples=400, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(PIECES), max_size=6), st.booleans())
def test_no_text_ends_in_a_traceback(pieces, tex):
    with suppress(SourceError):
        assert understood("".join(pieces), "int", tex)
