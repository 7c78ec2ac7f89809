import shutil

import pytest
from projects import ROOT, project  # noqa: F401  (a fixture)


@pytest.fixture(autouse=True)
def games(project):  # noqa: F811
    shutil.copytree(ROOT / "tests/corpus/games", project / "games")
