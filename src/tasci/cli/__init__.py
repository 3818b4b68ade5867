"""The `tasci` command."""

from tasci.cli.app import main

__all__ = ["main"]
