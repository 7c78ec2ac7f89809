import os
import shutil
from pathlib import Path

import pytest
from projects import project

from verify.engines.lean.runner import Lean
from verify.run.cache.store import Store
from verify.run.schedule import cores

__all__ = ["project"]


@pytest.fixture(scope="session")
def cache(tmp_path_factory):
    """One for all tests, so that Lean compiles the prelude once. `make lean` shares its own."""
    if not shutil.which("lean"):
        pytest.skip("Lean is not on PATH; `make lean` runs this test")
    return Path(os.environ.get("VERIFY_LEAN_CACHE") or tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def lean(cache):
    return Lean(cores(), Store(cache))
