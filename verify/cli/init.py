"""Write a small project to start from: a lesson, a game, claims and a workflow.

A file that already exists is never changed.
"""

import argparse
import json
import shlex
from importlib import metadata
from pathlib import Path
from urllib.parse import urlsplit

from verify.report.words import printable

_WORKFLOW = ".github/workflows/verify.yml"
_TEMPLATES = {
    "pyproject.toml": "pyproject.toml.in",
    "lessons/stones.md": "lesson.md.in",
    "games/stones.py": "game.py.in",
    "claims/stones.py": "claims.py.in",
    _WORKFLOW: "workflow.yml.in",
    ".gitignore": "gitignore.in",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="made if it does not exist")


def run(args: argparse.Namespace) -> int:
    source, written = _git_source(), []
    for name in _TEMPLATES:  # so that a file in the way stops it before anything is written
        _make_folder((args.folder / name).parent)
    for name, template in _TEMPLATES.items():
        text = Path(__file__).with_name("starter").joinpath(template).read_text(encoding="utf-8")
        if _create(args.folder / name, text.replace("@SOURCE@", json.dumps(source or ""))):
            written.append(name)
        action = "wrote" if name in written else "kept "
        print(printable(f"{action}  {args.folder / name}"))
    if _WORKFLOW in written and not source:
        print(f"\nBefore you use the workflow, set VERIFY_SOURCE in {_WORKFLOW}.")
    go_there = "" if args.folder == Path() else f"cd {shlex.quote(str(args.folder))} && "
    print(printable(f"\nNext: {go_there}verify check --out reports"))
    return 0


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except (FileExistsError, NotADirectoryError) as error:
        raise OSError(error.errno, "a file is in the way of this folder", str(folder)) from None


def _create(path: Path, text: str) -> bool:
    try:
        file = path.open("x", encoding="utf-8", newline="\n")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(text)
    except OSError:
        path.unlink()  # or a second try would keep half a file
        raise
    return True


def _git_source() -> str | None:
    """The git URL that pip installed this copy from, if another machine could use it."""
    try:
        origin = json.loads(metadata.distribution("lessonproof").read_text("direct_url.json") or "")
        url, vcs = urlsplit(origin["url"]), origin["vcs_info"]
        if vcs["vcs"] != "git" or url.scheme not in ("https", "http", "ssh", "git"):
            return None
        # The workflow gets committed, so a token in the URL must stay behind.
        user = "git@" if url.scheme == "ssh" and url.username == "git" else ""
        host = url.netloc.rpartition("@")[2]
        inside = f"#subdirectory={origin['subdirectory']}" if "subdirectory" in origin else ""
        return f"git+{url.scheme}://{user}{host}{url.path}@{vcs['commit_id']}{inside}"
    except (metadata.PackageNotFoundError, ValueError, KeyError):
        return None
