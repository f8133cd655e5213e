"""Adding to a user's YAML file, and leaving every line that is there as it is."""

import re
from pathlib import Path

import yaml

from gatekeeper.core.files import MEGABYTE, read_limited


def text_of(path: Path) -> str:
    return read_limited(path, MEGABYTE).decode(errors="surrogateescape") if path.is_file() else ""


def top_level(text: str) -> dict[str, yaml.Node] | None:
    """None unless it is one mapping, written a key to a line, so that more can follow it."""
    try:
        root = yaml.compose(text)
    except yaml.YAMLError:
        return None
    if root is None:
        return {}
    is_block = isinstance(root, yaml.MappingNode) and not root.flow_style
    return {str(key.value): value for key, value in root.value} if is_block else None


def appended(text: str, block: str) -> str:
    return with_line_ends_of(text, f"{text.rstrip()}\n\n{block}" if text.strip() else block)


def with_line_ends_of(old: str, new: str) -> str:
    return re.sub("\r?\n", "\r\n", new) if "\r\n" in old else new
