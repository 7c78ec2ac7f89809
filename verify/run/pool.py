"""Running jobs, in this process or in workers that are forked from it."""

import os
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

from verify.explain.findings import Findings
from verify.frozen import frozen
from verify.kernel.evaluation import Enumerated
from verify.report.words import fault
from verify.run.jobs import Job, Workshop

if TYPE_CHECKING:
    from multiprocessing.connection import Connection
    from multiprocessing.process import BaseProcess

_PROGRESS_SECONDS = 0.1


@frozen
class Crash:
    """A job that gave no result. Running out of memory is the machine's fault, the rest is ours."""

    cause: str
    is_fault: bool


Result: TypeAlias = Enumerated | Findings | Crash
Progress: TypeAlias = Callable[[Job, str], None]


@dataclass
class _Worker:
    process: "BaseProcess"
    pipe: "Connection"
    job: Job | None = None
    group: str | None = None


class Pool:
    def __init__(self, workshop: Workshop, size: int, progress: Progress) -> None:
        self._workshop, self._progress = workshop, progress
        self._size = size if size > 1 and _can_fork() else 1
        self._groups: dict[str, deque[Job]] = {}
        self._loose: deque[Job] = deque()
        self._workers: list[_Worker] = []

    def submit(self, job: Job) -> None:
        (self._groups.setdefault(job.group, deque()) if job.group else self._loose).append(job)

    def results(self) -> Iterator[tuple[Job, Result]]:
        """Each job as it ends, including those that are submitted meanwhile."""
        group = None
        while self._size == 1 and (job := self._next(group)):
            group = job.group
            yield job, _attempt(self._workshop, job, self._progress)
        while self._size > 1 and self._hand_out():
            yield from self._collect()

    def close(self) -> None:
        self._workshop.close()
        for worker in self._workers:
            worker.process.terminate()
        for worker in self._workers:
            _reap(worker)

    def _next(self, group: str | None) -> Job | None:
        """A worker finishes its group before it takes anything else."""
        if group not in self._groups:
            taken = {worker.group for worker in self._workers}
            # Alone, a process proves as it goes, so that verdicts appear early.
            if self._loose and self._size == 1:
                return self._loose.popleft()
            group = next((name for name in self._groups if name not in taken), None)
        if group is None:
            return self._loose.popleft() if self._loose else None
        job = self._groups[group].popleft()
        if not self._groups[group]:
            del self._groups[group]
        return job

    def _hand_out(self) -> bool:
        """Give idle workers a job; say whether any is at work."""
        for worker in [w for w in self._workers if not (w.job or w.process.is_alive())]:
            self._workers.remove(worker)  # it died idle, which need cost no claim anything
            _reap(worker)
        busy = sum(worker.job is not None for worker in self._workers)
        while len(self._workers) < min(self._size, busy + len(self._groups) + len(self._loose)):
            self._fork()
        for worker in self._workers:
            if worker.job is None and (job := self._next(worker.group)):
                worker.job, worker.group = job, job.group
                try:
                    worker.pipe.send(job)
                except OSError:
                    worker.process.kill()  # `_collect` then finds it dead
        return any(worker.job for worker in self._workers)

    def _collect(self) -> Iterator[tuple[Job, Result]]:
        import signal
        from multiprocessing.connection import wait

        ready = wait([worker.pipe for worker in self._workers if worker.job])
        for worker in [worker for worker in self._workers if worker.pipe in ready]:
            try:
                message = worker.pipe.recv()
            except (EOFError, OSError):
                self._workers.remove(worker)
                _reap(worker)
                killed = worker.process.exitcode == -signal.SIGKILL
                cause = "was killed, perhaps for want of memory" if killed else "crashed"
                message = Crash(f"the process at work on it {cause}", not killed)
            if isinstance(message, str) and worker.job:
                self._progress(worker.job, message)
            elif worker.job:
                job, worker.job = worker.job, None
                yield job, message

    def _fork(self) -> None:
        import signal
        from multiprocessing import get_context

        context = get_context("fork")
        ours, theirs = context.Pipe()
        arguments = self._workshop, theirs, os.getpid()
        process = context.Process(target=_serve, args=arguments, daemon=True)
        # Ctrl-C must wait until the worker ignores it, and until `close` knows of the worker.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            process.start()
            self._workers.append(_Worker(process, ours))
        finally:
            theirs.close()
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _can_fork() -> bool:
    from multiprocessing import current_process

    return hasattr(os, "fork") and not current_process().daemon


def _reap(worker: _Worker) -> None:
    worker.process.join(1)
    worker.process.kill()
    worker.process.join()
    worker.pipe.close()


def _attempt(workshop: Workshop, job: Job, progress: Progress) -> Result:
    last = 0.0

    def report(activity: str) -> None:
        nonlocal last
        if time.monotonic() - last > _PROGRESS_SECONDS:
            last = time.monotonic()
            progress(job, activity)

    try:
        return workshop.run(job, report)
    except MemoryError:
        return Crash("the machine ran out of memory", is_fault=False)
    except RecursionError:
        return Crash("it is nested too deeply", is_fault=False)
    except Exception as error:  # one claim must not stop the others
        return Crash(fault(error), is_fault=True)


def _serve(workshop: Workshop, pipe: "Connection", parent: int) -> None:
    import signal

    from verify.engines.smt.worker import follow_parent

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides when to stop
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    follow_parent(parent)
    try:
        while True:
            pipe.send(_attempt(workshop, pipe.recv(), lambda job, activity: pipe.send(activity)))
    except (EOFError, OSError):
        return
    finally:
        workshop.close()
