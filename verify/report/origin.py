"""Which project, and which commit of it, a report is about. Only the page says so."""

import os
import subprocess
from pathlib import Path

from verify.frozen import frozen
from verify.report.record import Report

_PATIENCE = 10  # seconds


@frozen
class Origin:
    project: str = ""
    commit: str = ""  # empty outside a git repository
    changed: bool = False  # whether a lesson, a claim or a game may differ from that commit


def origin_of(report: Report) -> Origin:
    """For a run in the working folder."""
    here = Path.cwd()
    root = next((f for f in (here, *here.parents) if (f / "pyproject.toml").is_file()), here)
    commit = _git("rev-parse", "--short=12", "HEAD")
    if not commit:
        return Origin(root.name)
    files = {lesson.file for lesson in report.lessons}
    files |= {claim.file for claim in report.claims}
    files |= {one.file for claim in report.claims for one in claim.definitions}
    present = sorted(file for file in files if os.path.isfile(file))
    return Origin(root.name, commit, _git("status", "--porcelain", "--", *present) != "")


def _git(*arguments: str) -> str | None:
    """What git prints; None if it fails or is not installed."""
    command = ["git", "--no-optional-locks", "--literal-pathspecs", "-c", "core.fsmonitor=false"]
    try:
        done = subprocess.run(
            [*command, *arguments], capture_output=True, timeout=_PATIENCE, check=True
        )
    except (OSError, ValueError, subprocess.SubprocessError):
        return None
    return done.stdout.decode(errors="replace").strip()
