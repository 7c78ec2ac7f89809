import pytest

from verify.engines import enumeration
from verify.engines import handover as native
from verify.engines.native.positions import hints, tables
from verify.language.limits import FRAMES, recursion_limit


@pytest.fixture(autouse=True, scope="module")
def deep_trees():
    with recursion_limit(FRAMES):
        yield


@pytest.fixture(scope="module")
def eager():
    """Native code from the first step, with hints and vectors however small the game."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(enumeration, "_LONG_LOOP", 0)
        patch.setattr(enumeration, "HEAD_START", 0)
        patch.setattr(native, "HEAD_START", 0)
        patch.setattr(hints, "UNHINTED", 0)
        for name in ("_HINTED_MOVES", "_HINTED_WORK", "_VECTOR_WORK", "_CACHE"):
            patch.setattr(tables, name, 0)
        yield
