"""Which files a folder or a glob stands for.

Sources are copied into the evidence and vouch for what the agent says. A key among them would leak, and an old
report would vouch for the very mistake that it recorded.
"""

import glob
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path, PurePosixPath

from gatekeeper.settings.paths import companion

DOCUMENT_SUFFIXES = (".md", ".markdown", ".mdx", ".txt", ".rst", ".html", ".htm", ".json")

_NEVER = re.compile(
    r".*\.(key|pem|pub|p12|pfx|env|baseline\.yml|accepted\.yml)|gatekeeper\.(ya?ml|json)|certificate\.json"
    r"|.*(credentials?|secrets?|service[-_]account).*\.(json|ya?ml)|(credentials?|secrets?|token)\.txt",
    re.IGNORECASE,
)
# A folder that holds all the files of one of these groups was written by a tool.
_SIGNS_OF_OUTPUT = (("inputs.json", "transcript.jsonl"), ("report.json", "junit.xml"), ("pyvenv.cfg",))


def is_glob(path: str) -> bool:
    return any(mark in path for mark in "*?[")


def swept(written: str, folder: Path, ledger: Path) -> Iterator[Path]:
    """Hidden files and folders are left out, and so are other formats than documents unless the glob names one."""
    pattern = f"{glob.escape(written)}/**" if (folder / written).is_dir() else written
    named = PurePosixPath(pattern).suffix.lower()
    suffixes = (named,) if named and not is_glob(named) else DOCUMENT_SUFFIXES
    root = folder.joinpath(*_fixed_parts(written, folder))

    @cache
    def is_off_limits(directory: Path) -> bool:
        if directory == root or root not in directory.parents:
            return False
        return _is_tools_folder(directory, ledger) or is_off_limits(directory.parent)

    for name in glob.iglob(pattern, root_dir=folder, recursive=True):  # noqa: PTH207 (Path.glob takes hidden files)
        path = folder / name
        if path.suffix.lower() in suffixes and not is_off_limits(path.parent) and _is_document(path):
            yield path


def _fixed_parts(written: str, folder: Path) -> Iterator[str]:
    for part in Path(written).parts:
        if is_glob(part) and not (folder / written).is_dir():
            return
        yield part


def _is_tools_folder(directory: Path, ledger: Path) -> bool:
    return (
        directory.name.startswith(".")
        or directory.name == "node_modules"
        or directory.is_symlink()
        or directory.resolve() == ledger.resolve()
        or any(all((directory / name).exists() for name in names) for names in _SIGNS_OF_OUTPUT)
    )


def _is_document(path: Path) -> bool:
    is_settings = path.suffix in (".yml", ".yaml", ".json") and companion(path, "baseline").exists()
    return path.is_file() and not is_settings and not any(map(_NEVER.fullmatch, (path.name, path.resolve().name)))
