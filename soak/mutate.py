"""Mutation testing of the kernel and the trusted part of the encoding. See docs/soundness.md.

The tests run once, on a copy of the project, to learn which lines each reaches. Each mutant then
lives in a fork of that process, and meets only the tests that reach its line.
"""

import argparse
import ast
import gc
import inspect
import os
import shutil
import signal
import sys
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path
from random import Random
from types import CodeType, FunctionType

import pytest
from _pytest.runner import runtestprotocol
from mutants import mutants

# fmt: off
KERNEL = [f"kernel/{name}" for name in (
    "steps", "termination", "proofs", "evaluation", "theorems", "fingerprints", "verdicts",
)] + ["engines/evaluate/obligations"]
ENCODING = [f"engines/smt/{name}" for name in (
    "terms", "binders", "sequences", "lists", "primitives", "translation", "arithmetic",
    "list_axioms", "splitting", "printing", "grounding", "attempts", "idioms",
)]
# fmt: on
# The rest of these two modules only chooses which true facts the solver is given.
_TRUSTED = {
    "engines/smt/grounding": ("__init__", "_instances", "_relate_pair", "_add", "_tie", "_explain"),
    "engines/smt/attempts": ("decide", "answer", "_close"),
}
_TESTS = ["tests/kernel", "tests/engines/smt"]
_HANG_SECONDS = 6  # of CPU, as are all times here


class Session:
    """A pytest plugin that takes over the loop of tests."""

    def __init__(self, root, options):
        self._options = options
        self._files = {str(root / "verify" / f"{name}.py"): name for name in options.modules}
        self._reaching = defaultdict(list)  # tests, by file and line
        self._seconds, self._kills = {}, Counter()

    def pytest_runtestloop(self, session):
        from kernel_alone import solver

        from verify.engines.smt import terms

        for item in session.items:
            self._learn(item)
        solver().close()  # each fork starts its own
        for term in terms._table.values():
            term.limits = None  # remembered limits would hide a fault in working them out
        gc.freeze()
        for file, name in self._files.items():
            self._mutate(file, name)
        return True

    def _learn(self, item):
        lines = set()

        def trace(frame, event, _):
            if frame.f_code.co_filename not in self._files:
                return None
            lines.add((frame.f_code.co_filename, frame.f_lineno))
            return trace

        start = time.process_time()
        sys.settrace(trace)
        passed = _passes(item)
        sys.settrace(None)
        if not passed:
            pytest.exit(f"{item.nodeid} fails without any mutant")
        self._seconds[item] = time.process_time() - start
        for line in lines:
            self._reaching[line].append(item)

    def _mutate(self, file, name):
        tree = ast.parse(Path(file).read_text())
        trusted = [n for n in ast.walk(tree) if getattr(n, "name", "") in _TRUSTED.get(name, ())]
        found, options = [m for part in trusted or [tree] for m in mutants(part)], self._options
        share = 1 if name in KERNEL else options.share
        chosen = Random(f"{options.seed} {name}").sample(found, round(share * len(found)))
        if options.again:
            survivors = options.again.read_text()
            chosen = [m for m in found if f"{name}.py:{m.node.lineno}  {m}\n" in survivors]
        functions, killed = _functions(tree, file), 0
        for mutant in sorted(chosen, key=lambda m: (m.node.lineno, m.node.col_offset)):
            if self._is_killed(mutant, tree, file, functions):
                killed += 1
            else:
                print(f"  {name}.py:{mutant.node.lineno}  {mutant}", flush=True)
        print(f"{name}: {len(found)} mutants, {len(chosen)} tried, {killed} killed", flush=True)

    def _is_killed(self, mutant, tree, file, functions):
        lines = range(mutant.node.lineno, mutant.node.end_lineno + 1)
        tests = list(dict.fromkeys(t for line in lines for t in self._reaching[file, line]))
        tests.sort(key=lambda test: self._seconds[test] / (1 + 20 * self._kills[file, test]))
        reading, writing = os.pipe()
        if not (child := os.fork()):
            try:
                signal.setitimer(signal.ITIMER_PROF, self._options.seconds + _HANG_SECONDS)
                codes = _outermost(compile(mutant.planted(tree), file, "exec"))
                for function, place in functions:
                    function.__code__ = codes[place]
                failing = self._first_failing(tests)
                os.write(writing, str(failing).encode())
            finally:
                os._exit(0)
        os.close(writing)
        os.waitpid(child, 0)
        with os.fdopen(reading) as pipe:
            report = pipe.read()
        if report.isdigit():
            self._kills[file, tests[int(report)]] += 1
        return report != "None"  # nothing at all, if it hung or crashed

    def _first_failing(self, tests):
        end = time.process_time() + self._options.seconds
        for i, test in enumerate(tests):
            if not _passes(test):
                return i
            if time.process_time() > end:
                break
        return None


def _passes(item):
    return not any(report.failed for report in runtestprotocol(item, log=False))


def _outermost(code):
    """The code of the functions, methods and lambdas that a module makes when it is imported."""
    found = []
    for inner in (each for each in code.co_consts if isinstance(each, CodeType)):
        found += [inner] if inner.co_flags & inspect.CO_NEWLOCALS else _outermost(inner)
    return found


def _functions(tree, file):
    """The live functions of a module, each with its place in `_outermost`."""
    codes = _outermost(compile(tree, file, "exec"))
    gc.unfreeze()
    live = [each for each in gc.get_objects() if type(each) is FunctionType]
    gc.freeze()
    own = [each for each in live if each.__code__.co_filename == file]
    return [(each, codes.index(each.__code__)) for each in own if each.__code__ in codes]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("modules", nargs="*", default=KERNEL + ENCODING, help="as in smt/terms")
    parser.add_argument("--share", type=float, default=1, help="of the encoding's mutants")
    parser.add_argument("--seconds", type=float, default=1.5, help="of tests, for each mutant")
    parser.add_argument(
        "--again", type=lambda name: Path(name).resolve(), help="the survivors in this output"
    )
    parser.add_argument("--seed", type=int, default=0)
    options, project = parser.parse_args(), Path(__file__).parent.parent
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder).resolve()
        for name in ("verify", "tests"):
            shutil.copytree(project / name, root / name, ignore=shutil.ignore_patterns("*.pyc"))
        shutil.copy(project / "pyproject.toml", root)
        os.chdir(root)
        sys.path.insert(0, str(root))
        plain = ["-qs", "--tb=no", "--assert=plain", "-p", "no:cacheprovider"]
        return pytest.main([*_TESTS, *plain], plugins=[Session(root, options)])


if __name__ == "__main__":
    sys.exit(main())
