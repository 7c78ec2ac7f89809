"""How many proved claims Lean confirms: those of the first release, and the library's lemmas.

usage: python benchmarks/confirmed.py [--jobs N] [--cache DIR] [release | library | PATH]...

It needs `lean` on PATH and, for `release`, this repository's history.
"""

import argparse
import json
import subprocess
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
RELEASE = "cccbcc0"


def proved(folder: Path, words: list[str]) -> list[dict[str, Any]]:
    command = [str(Path(sys.executable).with_name("verify")), "check", "--lean", "--json", *words]
    report = json.loads(subprocess.run(command, cwd=folder, stdout=subprocess.PIPE).stdout)
    if not report["claims"]:
        sys.exit("\n".join(error["message"] for error in report["errors"]) or "There is no claim.")
    return [claim for claim in report["claims"] if claim["verdict"] == "proved"]


def measure(name: str, options: list[str]) -> list[dict[str, Any]]:
    if name == "library":
        return proved(ROOT, [*options, "verify/library"])
    if name == "release":
        with TemporaryDirectory() as folder:
            wanted = ["git", "archive", RELEASE, "claims", "lessons", "pyproject.toml"]
            archive = subprocess.run(wanted, cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout
            subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
            claims = proved(Path(folder), [*options, "claims", "lessons"])
    else:
        claims = proved(Path.cwd(), [*options, name])
    return [claim for claim in claims if not claim["id"].startswith("verify/library/")]


def answer(claim: dict[str, Any]) -> str:
    on_reals = claim["lean"] == "unsupported" and "real numbers" in claim["notes"][-1]
    return "with reals" if on_reals else str(claim["lean"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("sets", nargs="*", default=["release", "library"])
    parser.add_argument("--jobs")
    parser.add_argument("--cache", type=lambda folder: str(Path(folder).resolve()))
    args = parser.parse_args()
    options = [f"--{key}={value}" for key in ("jobs", "cache") if (value := getattr(args, key))]
    for name in args.sets:
        claims = measure(name, options)
        for claim in claims:
            if claim["lean"] != "confirmed":
                print(f"  {claim['id']}: {claim['notes'][-1]}")
        counts = Counter(map(answer, claims)).most_common()
        print(f"{name}: {len(claims)} proved; {', '.join(f'{n} {kind}' for kind, n in counts)}")


if __name__ == "__main__":
    main()
