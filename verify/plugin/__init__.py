"""The pytest plugin. Every run of pytest imports this file, so it holds only the flag."""

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("verify").addoption(
        "--verify",
        action="store_true",
        help="read the paths as `verify check` does, and make each claim a test",
    )


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("--verify"):
        from verify.plugin.claims import ClaimCollection

        config.pluginmanager.register(ClaimCollection(config), "verify-claims")
