"""Reading users' files: one place that knows encodings, sizes and the edge of a project."""

import codecs
import os
import re
from pathlib import Path

from verify.language.limits import FILE_BYTES
from verify.language.source import SourceError

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def display_name(path: Path) -> str:
    return relative(path, os.curdir).as_posix()


def relative(path: Path, start: str) -> Path:
    try:
        return Path(os.path.relpath(path, start))
    except ValueError:  # on Windows, no relative path leads to another drive
        return path.absolute()


def project_root(folder: Path) -> Path:
    """The nearest folder with `pyproject.toml` or `.git`; with neither, `folder` itself."""
    for candidate in (folder, *folder.parents):
        if os.path.isfile(candidate / "pyproject.toml") or os.path.exists(candidate / ".git"):
            return candidate
    return folder


def is_inside(path: Path, root: Path) -> bool:
    """Whether `path` stays under `root` once links are followed."""
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(root))


def read_text(path: Path) -> str:
    """The text of a file, with plain line ends. A `coding:` line is never obeyed."""
    name = display_name(path)
    try:
        if not path.is_file():
            raise SourceError(name, 1, "not a regular file" if path.exists() else "no such file")
        with path.open("rb") as file:
            data = file.read(FILE_BYTES + 1)
    except OSError as error:
        raise SourceError(name, 1, f"cannot be read: {error.strerror}") from None
    if len(data) > FILE_BYTES:
        raise SourceError(name, 1, f"the file is over the limit of {FILE_BYTES:,} bytes")
    encoding = _encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        raise SourceError(
            name,
            data.count(b"\n", 0, error.start) + 1,
            f"byte 0x{data[error.start]:02x} is not {encoding.removesuffix('-sig').upper()}, and "
            "a legacy encoding cannot be told from the bytes; save the file as UTF-8",
        ) from None
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise SourceError(name, line, "the file holds a NUL character, so it is not text")
    return re.sub(r"\r\n?", "\n", text)


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # UTF-16 without a mark: every other byte of Latin text is zero.
    even, odd = data[:400:2], data[1:400:2]
    if odd.count(0) > len(odd) / 2 > even.count(0):
        return "utf-16-le"
    if even.count(0) > len(even) / 2 > odd.count(0):
        return "utf-16-be"
    return "utf-8"
