import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path = tmp_path_factory.mktemp("project")
    shutil.copytree(ROOT / "claims", path / "claims")
    (path / "pyproject.toml").touch()
    return path


@pytest.fixture
def copy(folder, monkeypatch):
    """A working folder with fresh lessons to damage."""
    shutil.copytree(ROOT / "lessons", folder / "lessons", dirs_exist_ok=True)
    monkeypatch.chdir(folder)


@pytest.fixture
def fresh_claims(copy, folder):
    shutil.copytree(ROOT / "claims", folder / "claims", dirs_exist_ok=True)
