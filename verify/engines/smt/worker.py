"""A solver in a process of its own: one request and one reply to a line, in JSON.

It is run by path, with the name of the solver and a cap on memory, and imports nothing of `verify`.
"""

import ctypes
import json
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress

# z3's default strategies switch on wall-clock time, so their answers would depend on the load.
_Z3_CHECK = "(check-sat-using (then simplify propagate-values solve-eqs {}))"
# On products z3 does work that it hardly counts: its complete procedure slows down as it goes, and
# so does its optimising of bounds. So all of z3 gets only a short count, and less of it the rest.
_WHOLE, _SHORT = "smt", 300_000
_SHARES = {  # by how much the limit is divided
    "(using-params smt :arith.nl.optimize_bounds false)": 3,
    "(using-params smt :arith.nl.optimize_bounds false :arith.nl.nra false)": 1,
}
_NONLINEAR = "; nonlinear\n"  # the line by which a script says that it has products

_PR_SET_PDEATHSIG = 1
_SYNCHRONIZE, _FOREVER = 0x00100000, -1

Solve = Callable[[str, int, str], tuple[str, str]]


def z3_solver() -> Solve:
    from z3 import z3core as core

    def run(script: str, limit: int, values: str, engine: str) -> tuple[str, str]:
        # A resource limit falls at the same place only in a fresh context.
        config = core.Z3_mk_config()
        context = core.Z3_mk_context(config)
        core.Z3_del_config(config)
        handler = core.Z3_set_error_handler(context, lambda *_: None)  # noqa: F841  (kept alive)
        try:
            query = f"(set-option :rlimit {limit})\n{script}{_Z3_CHECK.format(engine)}"
            answer = core.Z3_eval_smtlib2_string(context, query).strip()
            wanted = values and answer == "sat"
            return answer, core.Z3_eval_smtlib2_string(context, values) if wanted else ""
        finally:
            core.Z3_del_context(context)

    def solve(script: str, limit: int, values: str) -> tuple[str, str]:
        if _NONLINEAR not in script or limit <= _SHORT:
            return run(script, limit, values, _WHOLE)
        reply = run(script, _SHORT, values, _WHOLE)
        for engine, share in _SHARES.items():
            if reply[0] not in ("sat", "unsat") and limit // share > _SHORT:
                reply = run(script, limit // share, values, engine)
        return reply

    return solve


def cvc5_solver() -> Solve:
    import cvc5

    def solve(script: str, limit: int, values: str) -> tuple[str, str]:
        terms = cvc5.TermManager()
        solver, symbols = cvc5.Solver(terms), cvc5.SymbolManager(terms)
        for option, value in {"check-proofs": "true", "rlimit": str(limit)}.items():
            solver.setOption(option, value)
        parser = cvc5.InputParser(solver, symbols)
        parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script + "(check-sat)", "query")
        output = ""
        while not (command := parser.nextCommand()).isNull():
            output += command.invoke(solver, symbols)
        return output.strip(), ""

    return solve


def follow_parent(parent: int) -> None:
    """End this process when its parent ends, however that happens."""
    launcher = os.getppid()  # in a virtual environment, one may stand between the two

    def watch() -> None:
        if os.name == "nt":
            _wait_on_windows(parent)
        else:
            while os.getppid() == launcher and _is_alive(parent):
                time.sleep(0.2)
        os._exit(1)

    # A thread cannot run while a solver holds Python's lock, so Linux is asked to do it too.
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    threading.Thread(target=watch, daemon=True).start()


def _is_alive(process: int) -> bool:
    try:
        os.kill(process, 0)
    except OSError:
        return False
    return True


def _wait_on_windows(process: int) -> None:
    """There `os.kill` would end the process, and `os.getppid` never changes."""
    kernel = vars(ctypes)["windll"].kernel32
    kernel.OpenProcess.restype = ctypes.c_void_p
    handle = kernel.OpenProcess(_SYNCHRONIZE, False, process)
    kernel.WaitForSingleObject(ctypes.c_void_p(handle), _FOREVER)


def main() -> None:
    name, memory, parent = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    follow_parent(parent)
    with suppress(ImportError, ValueError, OSError):  # not every system has this limit
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    solve = z3_solver() if name == "z3" else cvc5_solver()
    for line in sys.stdin:
        try:
            reply = solve(*json.loads(line))
        except Exception as error:  # whatever went wrong, it is no proof
            reply = f"error: {str(error) or type(error).__name__}", ""
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main()
