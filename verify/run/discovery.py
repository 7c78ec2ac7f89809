"""From the paths on the command line to the claims that they name."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING
from unicodedata import normalize

from verify.language.checking.modules import Module
from verify.language.checking.scope import suggest
from verify.language.claims import BadClaim, Claim
from verify.language.files import display_name, is_inside, project_root
from verify.language.limits import FRAMES, recursion_limit
from verify.language.loader import Loader
from verify.language.source import SourceError
from verify.language.walk import lemmas_of
from verify.lessons.suffixes import WITH_CLAIMS
from verify.report.record import Cover

if TYPE_CHECKING:
    from verify.lessons.lesson import Lesson

_CLAIM_FILES = (".py", *WITH_CLAIMS)


@dataclass(eq=False)
class Project:
    loader: Loader = field(default_factory=Loader)
    # The claims asked for and the lemmas that they call, by id.
    claims: dict[str, Claim | BadClaim] = field(default_factory=dict)
    errors: list[SourceError] = field(default_factory=list)
    lessons: "list[Lesson]" = field(default_factory=list)  # that the run is held to
    cover: Cover = "all"  # what in them must be tied or waived
    unjudged: bool = False  # the settings name lessons, but only some claims were asked for

    def root_of(self, claim: Claim) -> Path:
        return self.loader.root_of(claim.span.source)

    def add(self, id_: str) -> list[str]:
        """Add a claim and the lemmas that it rests on; return the ids that are new."""
        added, pending = [], [id_]
        while pending:
            if (current := pending.pop()) not in self.claims:
                claim = self.claims[current] = self.loader.claim(current)
                added.append(current)
                pending += lemmas_of(claim) if isinstance(claim, Claim) else []
        return added


def discover(paths: Sequence[str], keyword: str | None = None) -> Project:
    """`keyword` keeps only the claims that have it in their id or title."""
    project = Project()
    in_definitions: list[SourceError] = []
    with recursion_limit(FRAMES):
        for path in paths:
            file, _, name = ("", "", "") if os.path.exists(path) else path.rpartition("::")
            try:
                only = normalize("NFC", name) if file else None
                in_definitions += _add_path(project, Path(file or path), only, keyword)
            except SourceError as error:
                project.errors.append(error)
    # A definition's fault that stands in a claim's verdict is not listed again. A file that
    # cannot be read always is, since its own claims went unchecked.
    reported = {claim.message for claim in project.claims.values() if isinstance(claim, BadClaim)}
    unreported = [error for error in in_definitions if str(error) not in reported]
    errors = {str(error): error for error in (*project.errors, *unreported)}
    project.errors = sorted(errors.values(), key=lambda e: (e.file, e.line, e.column, e.cause))
    return project


def load(loader: Loader, path: Path) -> Module | None:
    """The module of a claim file or of a lesson's `verify` blocks, if it has any."""
    refuse_links_out(path)
    if path.suffix.lower() not in WITH_CLAIMS:
        return loader.load(path)
    from verify.lessons.blocks import claim_text
    from verify.lessons.readers.files import read_lesson

    text = claim_text(read_lesson(path))
    return None if text is None else loader.load(path, text)


def refuse_links_out(path: Path) -> None:
    """Links above the working folder are the user's own; any other may be a stranger's."""
    whole, here = path.absolute(), Path.cwd()
    for link in (whole, *(folder for folder in whole.parents if here in folder.parents)):
        if os.path.islink(link) and not is_inside(link, project_root(link.parent.resolve())):
            raise SourceError(display_name(link), 1, "this link leads outside the project")


def refuse_missing(path: Path) -> None:
    if not os.path.exists(path):
        siblings = os.listdir(path.parent) if _can_list(path.parent) else []
        cause = f"no such file or folder{suggest(path.name, siblings)}"
        raise SourceError(display_name(path), 1, cause)


def _add_path(
    project: Project, path: Path, name: str | None, keyword: str | None
) -> list[SourceError]:
    """Add the claims of a file or folder; return the faults of its definitions."""
    refuse_missing(path)
    refuse_links_out(path)
    if name is not None and path.is_dir():
        raise SourceError(display_name(path), 1, f"`::{name}` goes after a file, not a folder")
    if not path.is_dir() and path.suffix.lower() not in _CLAIM_FILES:
        cause = "claims are read from .py and .md files, other Markdown and notebooks"
        raise SourceError(display_name(path), 1, cause)
    faults: list[SourceError] = []
    for file in files_under(path, _CLAIM_FILES, project.errors) if path.is_dir() else [path]:
        try:
            faults += _add_file(project, file, name, keyword)
        except SourceError as error:
            project.errors.append(error)
    return faults


def _can_list(folder: Path) -> bool:
    return os.path.isdir(folder) and os.access(folder, os.R_OK)


def _add_file(
    project: Project, path: Path, name: str | None, keyword: str | None
) -> list[SourceError]:
    module = load(project.loader, path)
    names = module.claim_names() if module else []
    if name is not None and name not in names:
        raise SourceError(
            display_name(path), 1, f"no claim is named `{name}`{suggest(name, names)}"
        )
    if module is None:
        return []
    for claim in map(module.claim, names if name is None else [name]):
        if keyword is None or keyword.casefold() in f"{claim.id} {claim.title}".casefold():
            project.add(claim.id)
    faults = module.errors() if name is None else []
    if name is None and keyword is None:
        for lemma in module.imported_claims():
            project.add(lemma.id)
    return faults


def files_under(
    folder: Path, suffixes: tuple[str, ...], errors: list[SourceError]
) -> Iterator[Path]:
    def refuse(path: Path, cause: str) -> None:
        errors.append(SourceError(display_name(path), 1, cause))

    root, seen = project_root(folder.resolve()), set()
    for parent, folders, files in os.walk(
        folder, followlinks=True, onerror=lambda e: refuse(Path(e.filename), str(e.strerror))
    ):
        real, entered = os.path.realpath(parent), sorted(folders)
        folders.clear()
        if not is_inside(Path(parent), root):
            refuse(Path(parent), "this link leads outside the project")
        elif real not in seen and "pyvenv.cfg" not in files:
            seen.add(real)
            folders += [name for name in entered if not name.startswith((".", "__pycache__"))]
            wanted = (name for name in sorted(files) if not name.startswith("."))
            yield from (Path(parent, n) for n in wanted if n.lower().endswith(suffixes))
