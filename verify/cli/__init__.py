"""The `verify` command."""

from verify.cli.main import main

__all__ = ["main"]
