"""The data that ships with the program: `checks/`, `demo-agent/`, `site/` and `templates/`."""

from functools import cache
from pathlib import Path
from typing import TypeVar

import msgspec

T = TypeVar("T")

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the folders inside the package; a checkout has them beside it.
BUNDLED = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent


def load_bundled(path: str, shape: type[T]) -> T:
    """Read a bundled YAML file. Scalars stay text unless `shape` says otherwise, so `no` is a word."""
    return msgspec.convert(_parse(path), shape, strict=False)


@cache
def _parse(path: str) -> object:
    import yaml

    return yaml.load((BUNDLED / path).read_bytes(), yaml.CBaseLoader)
