"""What the rules of the kernel yield, and the one way to a `Theorem`."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from verify.kernel.fingerprints import statement_of
from verify.kernel.seal import Sealed, seal
from verify.language.claims import Claim


@dataclass(frozen=True, init=False)
class Example(Sealed):
    """Some case satisfies `given`, so the statement is not vacuous."""

    statement: str


@dataclass(frozen=True, init=False)
class Certificate(Sealed):
    """The statement is true if those that it assumes are."""

    statement: str
    rule: Literal["evaluation", "proof"]
    assumes: frozenset[str]


@dataclass(frozen=True, init=False, eq=False, repr=False)
class Theorem(Sealed):
    """Wherever `given` holds, `show` is defined and true; and `given` holds somewhere."""

    claim: Claim
    certificate: Certificate
    lemmas: tuple["Theorem", ...]


def conclude(
    claim: Claim, certificate: Certificate, example: Example, lemmas: Iterable[Theorem]
) -> Theorem | None:
    known = {lemma.certificate.statement: lemma for lemma in lemmas}
    if not (certificate.statement == example.statement == statement_of(claim)):
        return None
    if not certificate.assumes <= known.keys():
        return None
    if claim.proof and certificate.rule != "proof":
        return None  # a finite claim must not pass whatever its proof says
    used = tuple(known[statement] for statement in sorted(certificate.assumes))
    return seal(Theorem, claim=claim, certificate=certificate, lemmas=used)
