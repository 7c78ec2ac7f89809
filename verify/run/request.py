"""What the command, the pytest plugin and `verify.check` share: a request and its defaults."""

import os
from collections.abc import Sequence
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from verify.language.files import project_root
from verify.language.source import SourceError
from verify.report.record import Cover, Problem, Report
from verify.run.discovery import Project, discover
from verify.run.schedule import Listener, Outcome, check_project, cores
from verify.run.settings import Settings, read_settings

if TYPE_CHECKING:
    from verify.run.cache.store import Store

_NO_LESSONS = "there is no lesson to cover; name one with --lessons, or with the setting `lessons`"
_NO_AUDITOR = (
    "an audit needs cvc5, which is not installed; it comes with the extra `audit`: "
    "run `pip install '.[audit]'` in a checkout of verify, or `pip install cvc5`"
)


def prepare(
    paths: Sequence[str],
    keyword: str | None = None,
    audit: bool | None = None,
    lessons: Sequence[str] = (),
    cover: Cover | None = None,
) -> tuple[Project, Settings]:
    """The claims to check, and how. What stands in the way is among the project's errors."""
    try:
        settings = _settings_for(paths)
    except SourceError as error:
        return Project(errors=[error]), Settings()
    audit = settings.audit if audit is None else audit
    settings = replace(settings, paths=tuple(paths) or settings.paths, audit=audit)
    if audit and find_spec("cvc5") is None:
        return Project(errors=[SourceError("", 0, _NO_AUDITOR)]), settings
    if cover and not (lessons or settings.lessons):
        return Project(errors=[SourceError("", 0, _NO_LESSONS)]), settings
    if held := lessons or (() if paths or keyword is not None else settings.lessons):
        from verify.run.gate import held_project  # the readers are slow to import

        project = held_project(settings.paths, keyword, held, cover or settings.cover)
    else:
        project = discover(settings.paths, keyword)
        project.unjudged = bool(settings.lessons)
    if keyword is not None and not project.claims:
        project.errors.append(SourceError("", 0, f"no claim has {keyword!r} in its id or title"))
    return project, settings


def fulfil(
    paths: Sequence[str],
    *,
    keyword: str | None,
    jobs: int | None,
    audit: bool | None,
    out: str | None,
    listener: Listener | None = None,
    store: "Store | None" = None,
    lessons: Sequence[str] = (),
    cover: Cover | None = None,
    lean: bool | None = False,
) -> Report:
    """Check the claims and, given `out`, write the reports. None stands for the default."""
    project, settings = prepare(paths, keyword, audit, lessons, cover)
    jobs = jobs or settings.jobs
    cache, checker = None, None
    if settings.lean if lean is None else lean:
        from verify.engines.lean.runner import Lean, NoLean

        try:
            checker = Lean(jobs or cores(), store)
        except NoLean as error:
            return Report(errors=(Problem("", 0, str(error)),))
    if store:
        from verify.run.cache.findings import Cache

        cache = Cache(store, project.loader, settings.audit)
    outcome = check_project(
        project, jobs=jobs, audit=settings.audit, listener=listener, cache=cache
    )
    files = dict(outcome.queries)
    if checker:
        from verify.run.lean import confirm

        progress = (listener or Listener()).progress
        answer = confirm(outcome.report, outcome.theorems, project.loader, checker, progress)
        outcome = replace(outcome, report=answer.report)
        files |= {f"lean/{name}": text for name, text in answer.files.items()}
    return outcome.report if out is None else _written(outcome, files, out)


def _settings_for(paths: Sequence[str]) -> Settings:
    """The working folder's project gives the defaults, but each one checked must be readable."""
    here = project_root(Path.cwd())
    files = [path.partition("::")[0] for path in paths]
    roots = {project_root(Path(file).resolve()) for file in files if os.path.exists(file)}
    for root in sorted(roots - {here}):
        read_settings(root)
    return read_settings(here)


def _written(outcome: Outcome, files: dict[str, str], out: str) -> Report:
    from verify.report.output import write_reports

    try:
        write_reports(outcome.report, files, Path(out))
    except OSError as error:
        # The name of a staged file would mean nothing to the user.
        culprit = str(error.filename2 or error.filename or out)
        where = "" if culprit == str(Path(out)) or ".verify-staging" in culprit else f"{culprit}: "
        cause = f"the reports were not written here: {where}{error.strerror or error}"
        return replace(outcome.report, errors=(*outcome.report.errors, Problem(out, 0, cause)))
    return outcome.report
