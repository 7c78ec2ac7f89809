"""Writing the reports into a folder, so that a failure at any moment loses nothing."""

import errno
import hashlib
import json
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from verify.report import jsonform, junit, markdown, page
from verify.report.origin import origin_of
from verify.report.record import Report

# The digest of each query and Lean file of the last run: the proof that a stale file is ours.
MANIFEST = ".verify-queries.json"

# People and other tools write files with these names too. Ours begin in these ways.
_SIGNATURES = {
    "index.html": re.compile(re.escape(page.SIGNATURE)),
    "junit.xml": re.compile(re.escape(junit.SIGNATURE)),
    "verification.md": markdown.SIGNATURE,
    "verification.json": jsonform.SIGNATURE,
}
_QUERY_SIGNATURE = re.compile(r"\A; The premises of one step")


def write_reports(report: Report, queries: Mapping[str, str], folder: Path) -> None:
    """Write every report, and each query or Lean file under its relative path. Raises OSError."""
    for name in queries:
        if not _is_query(name):
            raise OSError(errno.EINVAL, "not a .smt2 or Lean file inside the output folder", name)
    files = {name: text.encode(errors="backslashreplace") for name, text in queries.items()}
    pages = {
        MANIFEST: json.dumps({name: _digest(files[name]) for name in sorted(files)}, indent=0),
        "junit.xml": junit.render(report),
        "index.html": page.render(report, origin_of(report)),
        "verification.md": markdown.render(report),
        "verification.json": jsonform.dumps(report),
    }
    files |= {name: text.encode() for name, text in pages.items()}

    folder.mkdir(parents=True, exist_ok=True)
    listed = _manifest(folder)
    changed = {
        name: data for name, data in files.items() if _must_write(folder, name, data, listed)
    }
    stale = {name: digest for name, digest in listed.items() if name not in queries}
    _replace(folder, changed)
    for name, digest in stale.items():
        _remove_if_ours(folder, name, digest)


def _is_query(name: str) -> bool:
    path = PurePosixPath(name)
    inside = not (path.is_absolute() or ".." in path.parts or set(name) & set("\\:\0"))
    of_lean = path.suffix == ".lean" or path.name in ("lakefile.toml", "lean-toolchain")
    return inside and (path.suffix == ".smt2" or (path.parts[:1] == ("lean",) and of_lean))


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _read(folder: Path, name: str) -> bytes | None:
    """What the file holds now, if it exists. Refuses links, folders and devices."""
    path = folder
    for part in PurePosixPath(name).parts:
        path /= part
        if path.is_symlink():
            raise OSError(errno.ELOOP, "a link is in the way; remove it", str(path))
    if not path.exists():
        return None
    if not path.is_file():
        raise OSError(errno.EEXIST, "something that is not a file is in the way", str(path))
    return path.read_bytes()


def _must_write(folder: Path, name: str, data: bytes, listed: Mapping[str, object]) -> bool:
    """Whether the file differs from `data`. Refuses to lose a file that is someone else's."""
    old = _read(folder, name)
    if old and old != data and name != MANIFEST and listed.get(name) != _digest(old):
        start = old[:1000].decode("utf-8-sig", errors="replace").replace("\r\n", "\n")
        if not _SIGNATURES.get(name, _QUERY_SIGNATURE).search(start):
            reason = "verify did not write this file; move it or choose another folder"
            raise OSError(errno.EEXIST, reason, str(folder / name))
    return old != data


def _manifest(folder: Path) -> dict[str, object]:
    with suppress(ValueError, RecursionError):
        entries = json.loads(_read(folder, MANIFEST) or b"{}")
        if isinstance(entries, dict):
            return {name: digest for name, digest in entries.items() if _is_query(name)}
    return {}


def _replace(folder: Path, files: Mapping[str, bytes]) -> None:
    """Do all that needs space on the disk first; only then rename the files into place."""
    with TemporaryDirectory(prefix=".verify-staging-", dir=folder) as staging:
        staged = {name: Path(staging, str(number)) for number, name in enumerate(files)}
        for name, path in staged.items():
            with path.open("wb") as file:
                file.write(files[name])
                if not _is_query(name):  # there may be thousands, and a sync is slow
                    file.flush()
                    os.fsync(file.fileno())
        for name in staged:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
        for name, path in staged.items():
            path.replace(folder / name)


def _remove_if_ours(folder: Path, name: str, digest: object) -> None:
    # The new report is whole by now, so a file that will not go is simply left.
    with suppress(OSError, UnicodeError):
        data = _read(folder, name)
        if data is not None and _digest(data) == digest:
            (folder / name).unlink()
            for parent in PurePosixPath(name).parents[:-1]:
                (folder / parent).rmdir()  # fails unless it is empty
