"""The append-only log of signed statements, in a folder or on a git branch."""
