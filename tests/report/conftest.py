import os

import browser
import pytest


@pytest.fixture(scope="session")
def tab(tmp_path_factory):
    if not browser.find():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH")
    with browser.launch(tmp_path_factory.mktemp("profile")) as tab:
        yield tab
