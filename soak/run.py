"""The soundness campaign: no false claim may be proved. See docs/soundness.md."""

import argparse
import sys
from pathlib import Path
from random import Random

sys.path.append(str(Path(__file__).parent.parent / "tests"))

import grammar
from campaign import Findings, from_the_grammar, with_found_proofs, with_written_proofs
from families import FAMILIES

from verify.language.limits import FRAMES, recursion_limit

_COLUMNS = ("False claims", "Undefined", "Broken game", "Proved", "True twins", "Twins proved")
_TWINS_PROVED = 0.75  # a kernel that proves less says little by refusing false claims


def _row(*cells):
    print(f"| {cells[0]:<12} | {' | '.join(f'{cell:>12}' for cell in cells[1:])} |", flush=True)


def _counts(name, found):
    kinds = found.false["undefined"], found.false["broken game"]
    twins = len(found.twins), sum(found.twins.values())
    _row(name, *(f"{n:,}" for n in (found.false.total(), *kinds, len(found.alarms), *twins)))


def _table(title, campaign, families, claims, seed):
    """Run one campaign over the families, and return what went wrong."""
    print(f"\n{title}\n")
    _row("Family", *_COLUMNS)
    _row(*["-" * 12] * (1 + len(_COLUMNS)))
    shares, total = sum(family.share for family in families.values()), Findings()
    for name, family in families.items():
        found = campaign(family, -(-claims * family.share // shares), Random(f"{seed} {name}"))
        _counts(name, found)
        total.false += found.false
        total.twins |= found.twins
        total.alarms += found.alarms
    _counts("all", total)
    faults = [f"A false claim was proved:\n{alarm}" for alarm in total.alarms]
    if total.false.total() < claims:
        faults.append(f"Fewer than {claims:,} false claims could be made.")
    if sum(total.twins.values()) < _TWINS_PROVED * len(total.twins):
        faults.append("Too few of the true twins were proved.")
    return faults


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--claims", type=int, default=3_000, help="false claims with proofs")
    parser.add_argument("--drawn", type=int, default=97_600, help="false claims from the grammar")
    parser.add_argument("--family", help="only the family of this name")
    parser.add_argument("--searched", type=int, default=50, help="false claims for the search")
    parser.add_argument("--seed", type=int, default=0)
    options, faults = parser.parse_args(), []
    searched = {name: family for name, family in FAMILIES.items() if family.searched}
    for title, campaign, families, claims in [
        ("From the grammar", from_the_grammar, grammar.FAMILIES, options.drawn),
        ("With written proofs", with_written_proofs, FAMILIES, options.claims),
        ("With found proofs", with_found_proofs, searched, options.searched),
    ]:
        families = {name: f for name, f in families.items() if options.family in (None, name)}
        if claims > 0 and families:
            with recursion_limit(FRAMES):
                faults += _table(title, campaign, families, claims, options.seed)
    for fault in faults:
        print(f"\n{fault}", file=sys.stderr)
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
