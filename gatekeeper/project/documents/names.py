"""What a file's name says."""

from pathlib import Path


def is_glob(path: str) -> bool:
    return any(mark in path for mark in "*?[")


def is_hidden(path: Path) -> bool:
    """Office keeps a file such as ~$fees.xlsx beside one that is open."""
    return path.name.startswith((".", "~$"))
