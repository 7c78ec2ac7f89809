"""A folder of bytes by key, which several runs may share. What is damaged is not there."""

import hashlib
import os
import re
import sys
import tempfile
import time
import zlib
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path

_PACKAGE = Path(__file__).parents[2]
_SOLVERS = ("z3", "cvc5", "sympy", "mpmath", "llvmlite")
_OURS = re.compile(r"[0-9a-f]{64}\.entry|\.entry-\w+")
_DAY = 86_400  # seconds
_KEPT_DAYS = 30  # since an entry was last used


class Store:
    """Every key also stands for the versions of `verify` and of its solvers."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.failure: OSError | None = None  # why something could not be stored

    def get(self, key: str) -> bytes | None:
        path = self._path(key)
        with suppress(OSError, zlib.error):
            if path.is_file():
                data = path.read_bytes()
                if data[:32] == _checksum(path, data[32:]):
                    _touch(path)
                    return zlib.decompress(data[32:])
        return None

    def put(self, key: str, value: bytes) -> None:
        path, packed = self._path(key), zlib.compress(value, 1)
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            handle, staged = tempfile.mkstemp(prefix=".entry-", dir=self.folder)
            with os.fdopen(handle, "wb") as file:
                file.write(_checksum(path, packed) + packed)
            os.replace(staged, path)
        except OSError as error:
            self.failure = error

    def prune(self) -> None:
        oldest = time.time() - _KEPT_DAYS * _DAY
        with suppress(OSError), os.scandir(self.folder) as entries:
            for entry in entries:
                with suppress(OSError):
                    if _OURS.fullmatch(entry.name) and entry.stat().st_mtime < oldest:
                        os.unlink(entry)

    def _path(self, key: str) -> Path:
        return self.folder / f"{hashlib.sha256(versions() + key.encode()).hexdigest()}.entry"


def _checksum(path: Path, packed: bytes) -> bytes:
    """With the name in it, so that an entry cannot stand in for another."""
    return hashlib.sha256(path.name.encode() + packed).digest()


def _touch(path: Path) -> None:
    with suppress(OSError):
        if path.stat().st_mtime < time.time() - _DAY:
            os.utime(path)


@cache
def versions() -> bytes:
    """Our own code is read whole, since a checkout changes without a new version number."""
    digest = hashlib.sha256(sys.version.encode())
    for folder, folders, files in os.walk(_PACKAGE):
        folders[:] = sorted(set(folders) - {"__pycache__"})
        for name in sorted(files):
            digest.update(name.encode() + Path(folder, name).read_bytes())
    for name in _SOLVERS:
        # Importing them, or `importlib.metadata`, would take longer than the rest of the run.
        if (spec := find_spec(name)) and spec.origin:
            beside = Path(spec.origin).parents[1].glob(f"{name}*-info")
            digest.update(repr(sorted(path.name for path in beside) or spec.origin).encode())
    return digest.digest()
