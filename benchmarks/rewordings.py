"""Reword every claim of the search's corpus in six ways, and count those that keep their proof.

usage: rewordings.py [STRIDE]

With a stride, only one rewording in so many is tried. It fails below 95%.
"""

import sys
import tempfile
from pathlib import Path

from timing import HERE

import verify

TESTS = HERE.parent / "tests"
sys.path.append(str(TESTS))

from rewording import reworded  # noqa: E402


def main() -> int:
    stride, tried, lost = int(sys.argv[1]) if sys.argv[1:] else 1, 0, []
    for file in sorted((TESTS / "search" / "corpus").glob("*.py")):
        definitions, claims = reworded(file.read_text())
        chosen = dict(list(claims.items())[::stride])
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, file.name)
            path.write_text("\n\n".join([definitions, *chosen.values()]))
            verdicts = {claim.name: claim.verdict for claim in verify.check([str(path)]).claims}
        tried += len(chosen)
        lost += [name for name in chosen if verdicts.get(name) != "proved"]
    print(f"{tried - len(lost)} of {tried} rewordings keep their proof", *lost, sep="\n")
    return int(len(lost) > tried / 20)


if __name__ == "__main__":
    sys.exit(main())
