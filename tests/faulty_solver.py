"""The real solver worker, except that it misbehaves on a query that holds MARK.

usage: faulty_solver.py FAULT, then the worker's own arguments
"""

import ctypes
import os
import sys
from pathlib import Path

from verify.engines.smt import solvers, worker

MARK = "98765"  # the first digits of a number, whose last ones the encoding may shift
CLAIM = f"""
    @claim
    def marked(n: int):
        given(n < {MARK}500)
        show(n - 3 < {MARK}500)
        assert n - 1 < {MARK}500
        assert n - 2 < {MARK}500
        assert n - 3 < {MARK}500
        assert n - 4 < {MARK}500
"""


def hang():
    Path(f"hanging-{os.getpid()}").touch()
    ctypes.PyDLL(None).sleep(600)  # with Python's lock held, as a solver may


FAULTS = {
    "hang": hang,
    "crash": lambda: os._exit(1),
    "memory": lambda: bytes(solvers.MEMORY_BYTES + 1),
    "noise": lambda: '(error "line 1")\nunsat',
    "deny": lambda: "sat",
}


def faulty(fault, name="z3"):
    """A stand-in for `Solver.__init__`."""
    real = solvers.Solver.__init__

    def initialise(self, *arguments):
        real(self, *arguments)
        if self.name == name:
            self.command = [sys.executable, __file__, fault, name]

    return initialise


if __name__ == "__main__":
    fault, factory = FAULTS[sys.argv.pop(1)], f"{sys.argv[1]}_solver"
    solve = getattr(worker, factory)()

    def answer(script, *rest):
        return (fault(), "") if MARK in script else solve(script, *rest)

    setattr(worker, factory, lambda: answer)
    worker.main()
