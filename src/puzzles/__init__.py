"""The puzzle frontends. Each imports the `backtrack` core, and none imports another."""
