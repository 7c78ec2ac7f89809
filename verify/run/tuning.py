"""Settings of CPython that suit a run, for as long as it lasts."""

import gc
from collections.abc import Callable
from typing import TypeVar

Result = TypeVar("Result")

_OBJECTS = 2_000_000  # between searches for cycles: terms and tables are many, and no garbage


def tuned(work: Callable[[], Result]) -> Result:
    usual = gc.get_threshold()
    gc.set_threshold(_OBJECTS)
    try:
        return work()
    finally:
        gc.set_threshold(*usual)


# CPython keeps frames in chunks of 16 KB, and maps and unmaps one whenever a call crosses the end
# of the last, as the engines' recursions do all the time. A very large frame gets a chunk twice
# its size, and all that it calls fits in the rest.
tuned.__code__ = tuned.__code__.replace(co_stacksize=1 << 16)
