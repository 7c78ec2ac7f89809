"""Running Lean on modules, and deciding from its answer whether a theorem is confirmed."""

import hashlib
import json
import os
import re
import shutil
import subprocess
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from graphlib import TopologicalSorter
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from typing import Protocol

from verify.engines.lean.modules import TOOLCHAIN, Module
from verify.frozen import frozen

STANDARD_AXIOMS = {"propext", "Classical.choice", "Quot.sound"}
MEGABYTES = 6144  # most of it is Lean's own library, mapped and shared between processes
PATIENCE_SECONDS = 1200  # work is limited by counts; this is only for a Lean that hangs
HOW_TO_GET = (
    f"install it with `elan toolchain install leanprover/lean4:v{TOOLCHAIN}`, or with "
    f"`micromamba create -n lean -c conda-forge lean4={TOOLCHAIN}`, and put `lean` on PATH"
)
_AXIOMS = re.compile(r"'(\S+)' (?:does not depend on any axioms|depends on axioms: \[([^\]]*)\])")


class Store(Protocol):
    def get(self, key: str) -> bytes | None: ...
    def put(self, key: str, value: bytes) -> None: ...


class NoLean(Exception):
    """The message says what is wrong, and how to get Lean."""


@frozen
class Result:
    accepted: bool  # with no error and, if it has a theorem, no axiom but the standard ones
    module: str = ""  # the one at fault, which may be one that it imports
    line: int = 0
    message: str = ""


class Lean:
    def __init__(self, jobs: int = 1, store: Store | None = None) -> None:
        """Raises NoLean."""
        self._jobs, self._store = jobs, store
        # Of `elan`'s toolchains, ours; not whichever the working folder might name.
        self._environment = {**os.environ, "ELAN_TOOLCHAIN": f"leanprover/lean4:v{TOOLCHAIN}"}
        self._program = os.path.abspath(shutil.which("lean") or "lean")
        self._running: set[subprocess.Popen[bytes]] | None = set()
        self._lock = Lock()
        self._version = self._ask_version()

    def check(
        self,
        modules: Mapping[str, Module],
        wanted: Iterable[str],
        progress: Callable[[Mapping[str, Result], list[str]], None] = lambda done, running: None,
    ) -> dict[str, Result]:
        """The result of each wanted module, and of each that they import."""
        order = TopologicalSorter(
            {name: modules[name].imports for name in closure(modules, wanted)}
        )
        order.prepare()
        results: dict[str, Result] = {}
        keys: dict[str, str] = {}
        ready: list[str] = []
        pending: dict[Future[Result], str] = {}
        self._running = set()
        with TemporaryDirectory(prefix="verify-lean-") as folder, ThreadPoolExecutor() as pool:
            try:
                while order.is_active():
                    ready += order.get_ready()
                    while ready and len(pending) < self._jobs:
                        module = modules[ready.pop(0)]
                        parts = [self._version, module.text, *(keys[n] for n in module.imports)]
                        keys[module.name] = hashlib.sha256(json.dumps(parts).encode()).hexdigest()
                        failed = [results[n] for n in module.imports if not results[n].accepted]
                        job = module, keys[module.name], Path(folder), failed
                        pending[pool.submit(self._result, *job)] = module.name
                    progress(results, list(pending.values()))
                    for future in wait(pending, return_when=FIRST_COMPLETED).done:
                        results[pending[future]] = future.result()
                        order.done(pending.pop(future))
            finally:
                with self._lock:
                    running, self._running = self._running, None
                for process in running:
                    process.kill()
        return results

    def _result(self, module: Module, key: str, folder: Path, failed: list[Result]) -> Result:
        if failed:
            return failed[0]
        source = folder / module.path
        source.parent.mkdir(parents=True, exist_ok=True)
        compiled = source.with_suffix(".olean")
        if self._store and (kept := self._store.get(f"lean {key}")):
            output, _, binary = kept.partition(b"\0")
            compiled.write_bytes(binary)
            return judge(module, 0 if binary else 1, output)
        source.write_text(module.text, encoding="utf-8")
        limits = ["--threads=1", f"--memory={MEGABYTES}", "-DElab.async=false"]
        status, output = self._run([*limits, "--json", "-o", str(compiled), module.path], folder)
        if status == 0 and not compiled.is_file():
            return Result(False, module.name, 0, "it compiled nothing")
        if self._store and status in (0, 1) and output.count(b"memory") == 0:
            binary = compiled.read_bytes() if status == 0 else b""
            self._store.put(f"lean {key}", output + b"\0" + binary)
        return judge(module, status, output)

    def _run(self, arguments: list[str], folder: Path) -> tuple[int, bytes]:
        with self._lock:
            if self._running is None:
                return -1, b""
            process = subprocess.Popen(
                [self._program, *arguments],
                cwd=folder,
                env={**self._environment, "LEAN_PATH": str(folder)},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
            )
            running = self._running
            running.add(process)
        with process:
            try:
                output = process.communicate(timeout=PATIENCE_SECONDS)[0]
            except subprocess.TimeoutExpired:
                process.kill()
                return -1, f"no answer in {PATIENCE_SECONDS} s".encode()
        return process.returncode, output

    def _ask_version(self) -> str:
        if not shutil.which("lean"):
            raise NoLean(f"Lean is not installed; {HOW_TO_GET}")
        version = ""
        with suppress(OSError), TemporaryDirectory() as folder:
            version = self._run(["--version"], Path(folder))[1].decode(errors="replace").strip()
        if f"version {TOOLCHAIN.rpartition('.')[0]}." not in version:
            found = f"says {version[:200]!r}" if version else "does not run"
            raise NoLean(f"Lean {TOOLCHAIN} is needed, and `lean --version` {found}; {HOW_TO_GET}")
        return version


def judge(module: Module, status: int, output: bytes) -> Result:
    """Lean exits with 0 on `sorry`, so only its list of axioms can confirm a theorem."""
    messages, other = [], []
    for line in output.decode(errors="replace").split("\n"):
        try:
            message = json.loads(line)
            messages.append((message["severity"], message["pos"]["line"], message["data"]))
        except (ValueError, LookupError, TypeError):
            other.append(line)
    for severity, number, said in messages:
        if severity == "error":
            return Result(False, module.name, number, said)
    if status != 0:
        return Result(False, module.name, 0, " ".join(other).strip() or f"exit status {status}")
    if module.theorem is None:
        return Result(True)
    last = [said for _, number, said in messages if number == module.text.count("\n")]
    found = _AXIOMS.fullmatch(last[0].strip()) if len(last) == 1 else None
    if not found or found[1] != module.theorem:
        return Result(False, module.name, 0, "it did not list the axioms")
    if extra := set((found[2] or "").replace(",", " ").split()) - STANDARD_AXIOMS:
        return Result(False, module.name, 0, f"it rests on {', '.join(sorted(extra))}")
    return Result(True)


def closure(modules: Mapping[str, Module], wanted: Iterable[str]) -> list[str]:
    found = list(dict.fromkeys(wanted))
    for name in found:
        found += [other for other in modules[name].imports if other not in found]
    return found
