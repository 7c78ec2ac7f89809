"""Claims as pytest's items. Their files are read by `verify`, and never imported."""

from collections.abc import Callable, Generator, Iterator
from contextlib import chdir
from functools import cached_property, partial
from pathlib import Path
from typing import Any, TypeAlias

import pytest

from verify.lessons.lesson import Lesson
from verify.report import review, words
from verify.report.record import Problem, Report
from verify.run.coverage import gaps
from verify.run.discovery import Project
from verify.run.request import prepare
from verify.run.schedule import Listener, Run
from verify.run.settings import Settings

Complaints: TypeAlias = Callable[[], list[str]]  # none if the test passes
Test: TypeAlias = tuple[str, int, Complaints]  # with its name and line


class ClaimItem(pytest.Item):
    def __init__(self, *, line: int, complaints: Complaints, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._line, self._complaints = line, complaints

    def runtest(self) -> None:
        if lines := self._complaints():
            pytest.fail(words.printable("\n".join(lines)), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, max(self._line - 1, 0), self.name


class ClaimFile(pytest.File):
    def __init__(self, *, tests: list[Test], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._tests = tests

    def collect(self) -> Iterator[ClaimItem]:
        for name, line, complaints in self._tests:
            yield ClaimItem.from_parent(self, name=name, line=line, complaints=complaints)


class ClaimCollection:
    """With paths, pytest collects their claims alone. Without, its usual tests run as well."""

    def __init__(self, config: pytest.Config) -> None:
        self._folder, self._root = config.invocation_params.dir, config.rootpath
        named = config.args_source == pytest.Config.ArgsSource.ARGS
        self._paths = list(config.args) if named else []
        self._run: Run | None = None

    @cached_property
    def _prepared(self) -> tuple[Project, Settings]:
        with chdir(self._folder):
            return prepare(self._paths)

    @cached_property
    def _claim_paths(self) -> set[Path]:
        project, settings = self._prepared
        read = {module.source.path for module in project.loader.modules()}
        return read | {(self._folder / path).resolve() for path in settings.paths}

    @pytest.hookimpl(tryfirst=True)
    def pytest_ignore_collect(self, collection_path: Path) -> bool | None:
        path = collection_path.resolve()
        return None if self._claim_paths.isdisjoint([path, *path.parents]) else True

    @pytest.hookimpl(tryfirst=True, specname="pytest_make_collect_report")
    def pytest_skip_usual_tests(self, collector: pytest.Collector) -> pytest.CollectReport | None:
        # A file that `testpaths` names is collected without asking `pytest_ignore_collect`.
        is_ours = isinstance(collector, pytest.Module) and self.pytest_ignore_collect(
            collector.path
        )
        if is_ours or (isinstance(collector, pytest.Session) and self._paths):
            return pytest.CollectReport(collector.nodeid, "passed", None, [])
        return None

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(
        self, collector: pytest.Collector
    ) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
        report = yield
        if isinstance(collector, pytest.Session):
            report.result[:0] = self._files(collector)
        return report

    def pytest_unconfigure(self) -> None:
        if self._run:
            self._run.close()

    def _files(self, session: pytest.Session) -> Iterator[ClaimFile]:
        project = self._prepared[0]
        tests: dict[str, list[Test]] = {}
        for id_, claim in project.claims.items():
            test: Test = claim.name, claim.span.line, partial(self._check, id_)
            tests.setdefault(claim.span.source.name, []).append(test)
        # Errors are failing tests: as errors of collection they would stop the other claims.
        for error in project.errors:
            place = words.place(Problem(error.file, error.line, error.cause, error.column))
            message = f"{place}: {error.cause}" if place else error.cause
            test = f"error-{error.line}-{error.column}", error.line, [message].copy
            tests.setdefault(error.file or "verify", []).append(test)
        for lesson in project.lessons:
            test = "coverage", 0, partial(self._cover, lesson)
            tests.setdefault(lesson.name, []).append(test)
        if not tests:
            tests["verify"] = [("no-claim-found", 0, [review.headline(Report(), ())].copy)]
        for name, found in sorted(tests.items()):
            path = self._folder / name
            inside = ".." not in Path(name).parts and path.is_relative_to(self._root)
            nodeid = path.relative_to(self._root).as_posix() if inside else name
            found.sort(key=lambda test: test[1])
            yield ClaimFile.from_parent(session, path=path, nodeid=nodeid, tests=found)

    def _cover(self, lesson: Lesson) -> list[str]:
        with chdir(self._folder):
            return gaps(self._prepared[0], lesson)

    def _check(self, id_: str) -> list[str]:
        project, settings = self._prepared
        # One run serves all the tests of this process, so that a lemma is proved once.
        self._run = self._run or Run(project, 1, settings.audit, Listener())
        with chdir(self._folder):
            self._run.check([id_])
        claim, faults = self._run.result(id_)
        complaints = [f"A fault in verify itself: {fault}" for fault in faults]
        if not claim.ok:
            caveat = f" ({words.caveat(claim)})" if words.caveat(claim) else ""
            complaints += [f"{claim.verdict}{caveat}: {words.title(claim)}  {words.place(claim)}"]
            complaints += [f"  {line}" for line in words.explanation(claim)]
        return complaints
