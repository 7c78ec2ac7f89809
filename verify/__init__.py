"""A proof checker for the mathematics in lessons.

A claim file imports its vocabulary from here, so that editors and linters understand it.
A program calls `check`.
"""

TYPE_CHECKING = False  # importing `typing` from here could find a file in the working folder

__version__ = "0.1.0"
__all__ = [  # the vocabulary
    "Game",
    "NormalGame",
    "Real",
    "argument",
    "claim",
    "decreases",
    "given",
    "integers",
    "lists",
    "partitions",
    "pick",
    "quote",
    "rational",
    "reals",
    "show",
    "sqrt",
    "table",
    "witness",
]

if TYPE_CHECKING:
    from collections.abc import Iterable
    from os import PathLike
    from typing import Any, Literal

    from verify.report.record import Report
    from verify.vocabulary import (
        Game,
        NormalGame,
        Real,
        argument,
        claim,
        decreases,
        given,
        integers,
        lists,
        partitions,
        pick,
        quote,
        rational,
        reals,
        show,
        sqrt,
        table,
        witness,
    )


def check(
    paths: "str | PathLike[str] | Iterable[str | PathLike[str]] | None" = None,
    *,
    keyword: str | None = None,
    jobs: int | None = None,
    audit: bool | None = None,
    out: "str | PathLike[str] | None" = None,
    lessons: "str | PathLike[str] | Iterable[str | PathLike[str]]" = (),
    cover: 'Literal["all", "theorems", "nothing"] | None' = None,
) -> "Report":
    """Do what `verify check` does, without printing, and return the report.

    `paths` is one folder, file or `file::name`, or several. `keyword` is the command's `-k`.
    Whatever is left as None has the command's default, which `[tool.verify]` may set.

    The report has `exit_status`, `claims`, `errors` and `faults`; the attributes of a claim or an
    error are the keys of its JSON form. A fault in a file is among the errors, and never raised.
    """
    import os

    from verify.run.request import fulfil
    from verify.run.settings import COVERS, JOBS_WANTED, is_job_count

    several = [paths] if isinstance(paths, str | os.PathLike) else list(paths or ())
    if paths is not None and not several:
        raise ValueError("paths is empty; pass None for the default")
    if jobs is not None and not is_job_count(jobs):
        raise ValueError(f"jobs must be {JOBS_WANTED}, not {jobs!r}")
    if cover is not None and cover not in COVERS:
        raise ValueError(f"cover must be one of {COVERS}, not {cover!r}")
    held = [lessons] if isinstance(lessons, str | os.PathLike) else lessons
    names = [os.fsdecode(path) for path in several]
    folder = None if out is None else os.fsdecode(out)
    return fulfil(
        names,
        keyword=keyword,
        jobs=jobs,
        audit=audit,
        out=folder,
        lessons=list(map(os.fsdecode, held)),
        cover=cover,
    )


def __getattr__(name: str) -> "Any":
    # Loaded on demand: the command never needs the vocabulary, and its start-up is timed.
    if name not in __all__:
        raise AttributeError(f"module 'verify' has no attribute {name!r}")
    from verify import vocabulary

    return getattr(vocabulary, name)
