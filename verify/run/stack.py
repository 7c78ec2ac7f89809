"""Room for Python's frames.

CPython keeps frames in chunks of 16 KB, and maps and unmaps one whenever a call crosses the end
of the last. The engines recurse across it thousands of times a second. A very large frame gets a
chunk twice its size, and all that it calls fits in the rest.
"""

from collections.abc import Callable
from typing import TypeVar

Result = TypeVar("Result")


def with_room(work: Callable[[], Result]) -> Result:
    return work()


with_room.__code__ = with_room.__code__.replace(co_stacksize=1 << 16)
