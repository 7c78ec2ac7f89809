"""Compiling LLVM text, and running the result on a deep stack where Ctrl-C can stop it."""

import ctypes
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

from verify.engines.native.code.functions import Status
from verify.engines.native.memory import STACK_BYTES, Memory, Register
from verify.engines.native.outcomes import Unsupported

_SHALLOW_BYTES = 100_000  # of the caller's own stack
_QUICK_STEPS = 1_000_000  # about a millisecond
_STACK_MARGIN = 8 << 20
_PROGRESS_SECONDS = 0.2


def entry_point(routine: str) -> str:
    """`@main(top, stack)` runs a routine that takes the bytes of stack it may use."""
    return f"""
define i64 @main(i64 %top, i64 %stack) nounwind {{
  %row = call {{i64, i64}} {routine}(i64 %top, i64 %stack)
  %status = extractvalue {{i64, i64}} %row, 0
  ret i64 %status
}}"""


@cache
def _llvm() -> Any:
    try:
        import llvmlite.binding as llvm
    except (ImportError, OSError):
        raise Unsupported("llvmlite cannot be loaded") from None
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    return llvm


class Code:
    def __init__(self, text: str, memory: Memory) -> None:
        llvm = _llvm()
        machine = llvm.Target.from_default_triple().create_target_machine(
            cpu=llvm.get_host_cpu_name(), features=llvm.get_host_cpu_features().flatten(), opt=1
        )
        module = llvm.parse_assembly(text)
        module.triple, module.data_layout = machine.triple, str(machine.target_data)
        module.verify()
        # The text is close to what a person would write, so a few passes do nearly all the good.
        passes = llvm.create_new_module_pass_manager()
        passes.add_sroa_pass()
        passes.add_simplify_cfg_pass()
        passes.add_instruction_combine_pass()
        passes.add_simplify_cfg_pass()
        passes.run(module, llvm.create_pass_builder(machine, llvm.PipelineTuningOptions()))
        self._engine = llvm.create_mcjit_compiler(module, machine)
        self._engine.finalize_object()
        signature = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_int64, ctypes.c_int64)
        self._main = signature(self._engine.get_function_address("main"))
        self._memory = memory

    def run_briefly(self, top: int, limit: int) -> Status | None:
        """In this thread, which is quicker to start. None if it needs more time or stack."""
        memory = self._memory
        memory[Register.LIMIT] = min(limit, memory[Register.USED] + _QUICK_STEPS)
        status = Status(self._main(top, _SHALLOW_BYTES))
        return None if status in (Status.WORK, Status.STACK) else status

    def run(self, top: int, limit: int, progress: Callable[[int], None]) -> Status:
        memory, finished, outcome = self._memory, threading.Event(), []
        memory[Register.LIMIT] = limit

        def work(stack: int) -> None:
            outcome.append(self._main(top, stack - _STACK_MARGIN))
            finished.set()

        thread = None
        try:
            thread = _on_deep_stack(work, int(STACK_BYTES * memory.share))
            while not finished.wait(_PROGRESS_SECONDS):
                progress(memory[Register.USED])
        finally:
            memory[Register.LIMIT] = 0
            while thread and thread.is_alive():
                thread.join(0.01)
        return Status(outcome[0])


def _on_deep_stack(work: Callable[[int], None], wanted: int) -> threading.Thread:
    """Start `work` on the largest stack that the system gives; Windows stops short of 256 MB."""
    usual = threading.stack_size()
    try:
        for size in (min(most, wanted) for most in (wanted, 255 << 20, 64 << 20)):
            with suppress(RuntimeError, ValueError):
                threading.stack_size(size)
                thread = threading.Thread(target=work, args=[size], daemon=True)
                thread.start()
                return thread
    finally:
        threading.stack_size(usual)
    raise Unsupported("the system would not reserve a stack for it")
