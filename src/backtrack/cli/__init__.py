"""The `backtrack` command, and what its frontends share."""

from backtrack.cli.frontend import search_command

__all__ = ["search_command"]
