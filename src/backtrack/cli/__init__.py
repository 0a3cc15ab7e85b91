"""The `backtrack` command, and what its frontends share."""
