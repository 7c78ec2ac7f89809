"""`verify check --watch`: the same command, again after each save."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from watchfiles import Change, watch

from verify.language.files import display_name, is_inside, project_root
from verify.lessons.suffixes import FORMATS, PLAIN

_READ = {".py", ".toml", ".xml", ".sty", ".cls", ".csv", ".tsv", *FORMATS, *PLAIN}
_REPORTS = ("verification.md", "index.html", "junit.xml")
_SETTLE_MILLISECONDS = 200


def keep_checking(words: Sequence[str], paths: Sequence[str], out: str | None, cached: bool) -> int:
    """Each run is a process of its own, so none can see what an earlier one read."""
    files = [Path(path.partition("::")[0]).resolve() for path in paths]
    homes = [Path.cwd()] * (not files) + [
        f if f.is_dir() else f.parent for f in files if f.exists()
    ]
    roots = sorted({project_root(home) for home in homes} or {project_root(Path.cwd())})
    written = {Path(out, name).resolve() for name in _REPORTS} if out else set()

    def matters(change: Change, name: str) -> bool:
        path = Path(name)
        parts = [p for root in roots if is_inside(path, root) for p in _below(path, root)]
        hidden = any(part.startswith(".") or part == "__pycache__" for part in parts)
        return path.suffix.lower() in _READ and not hidden and path not in written

    with TemporaryDirectory(prefix="verify-") as scratch:
        command = [sys.executable, "-P", "-m", "verify", "check"]
        command += [] if cached else ["--cache", scratch]
        # The first, empty set of changes comes once the files are watched, so no save is missed.
        saves = watch(
            *roots,
            watch_filter=matters,
            rust_timeout=_SETTLE_MILLISECONDS,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        )
        for turn, changes in enumerate(saves):
            if changes:
                names = sorted({display_name(Path(name)) for _, name in changes})
                _say(f"\nChanged: {', '.join(names[:3])}{' and more' * (len(names) > 3)}")
            if changes or not turn:
                subprocess.run([*command, *words], check=False)
                _say("Watching for changes. Press Ctrl-C to stop.")
    return 0


def _below(path: Path, root: Path) -> tuple[str, ...]:
    return Path(os.path.realpath(path)).relative_to(root).parts


def _say(text: str) -> None:
    from verify.report.words import printable

    print(printable(text), file=sys.stderr, flush=True)
