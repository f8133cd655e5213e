"""Which files a folder or a glob stands for.

Sources are copied into the evidence and vouch for what the agent says. A key among them would leak, and an old
report would vouch for the very mistake that it recorded.
"""

import re
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from gatekeeper.project.documents.formats import DOCUMENT_SUFFIXES
from gatekeeper.project.documents.names import is_glob, is_hidden
from gatekeeper.project.run_files import EVIDENCE_AND_REPORTS, INPUTS, JUNIT, REPORT, TRANSCRIPT
from gatekeeper.project.settings.paths import companion

_SECRET = re.compile(
    r".*\.(key|pem|p12|pfx|env)|(credentials?|secrets?|token)\.txt"
    r"|.*(credentials?|secrets?|service[-_]account|access_?keys).*\.(json|ya?ml|[ct]sv|xlsx)|.*passwords.*\.(csv|xlsx)",
    re.IGNORECASE,
)
_OURS = re.compile(r".*\.(pub|baseline\.yml|accepted\.yml)|gatekeeper\.(ya?ml|json)|certificate\.json", re.IGNORECASE)
_SITE_FILES = ("index.html", "ledger.jsonl", "status.json", "wiki.md")
# A folder that holds all the files of one of these groups was written by a tool.
_SIGNS_OF_OUTPUT = (
    (INPUTS, TRANSCRIPT),
    (REPORT, JUNIT),
    ("status.json", "feed.xml", "badge.svg"),
    ("pyvenv.cfg",),
)


def files_in(written: str, folder: Path, ledger: Path) -> Iterator[tuple[Path, str]]:
    """Each with the reason to leave it out, if there is one. Hidden files and Gatekeeper's own are passed over."""
    is_folder = (folder / written).is_dir()
    named = "" if is_folder else Path(written).suffix.lower()
    suffixes = (named,) if named and not is_glob(named) else DOCUMENT_SUFFIXES
    start, parts = (folder / written, ("**",)) if is_folder else (folder, Path(written).parts)
    for path in _matches(start, parts, ledger.resolve()):
        if not path.is_file() or _is_ours(path):
            continue
        if _SECRET.fullmatch(path.name) or _SECRET.fullmatch(path.resolve().name):
            yield path, "the name suggests a secret"
        else:
            yield path, "" if path.suffix.lower() in suffixes else "not a format that Gatekeeper reads"


def _matches(path: Path, parts: Sequence[str], ledger: Path) -> Iterator[Path]:
    """The glob module cannot be kept out of a folder, and follows links round in circles."""
    if not parts:
        yield path
    elif not is_glob(parts[0]):
        yield from _matches(path / parts[0], parts[1:], ledger)
    elif parts[0] == "**":
        yield from _matches(path, parts[1:] or ["*"], ledger)
        for child in filter(Path.is_dir, _children(path, ledger)):
            yield from _matches(child, parts, ledger)
    else:
        for child in _children(path, ledger):
            if fnmatchcase(child.name, parts[0]):
                yield from _matches(child, parts[1:], ledger)


def _children(folder: Path, ledger: Path) -> Iterator[Path]:
    for child in folder.iterdir() if folder.is_dir() else ():
        if not is_hidden(child) and not (child.is_dir() and _is_off_limits(child, ledger)):
            yield child


def _is_off_limits(folder: Path, ledger: Path) -> bool:
    return folder.name == "node_modules" or folder.is_symlink() or folder.resolve() == ledger or _is_output(folder)


def _is_output(folder: Path) -> bool:
    return any(all((folder / name).exists() for name in names) for names in _SIGNS_OF_OUTPUT)


def _is_ours(path: Path) -> bool:
    if {".git", ".gatekeeper"}.intersection(path.resolve().parts[-3:]):
        return True
    is_settings = path.suffix in (".yml", ".yaml", ".json") and companion(path, "baseline").exists()
    is_output = path.name in EVIDENCE_AND_REPORTS and _is_output(path.parent)
    # A site may be built among a project's own documents, so it is its files that are left out, not their folder.
    is_site = path.name in _SITE_FILES and (_is_output(path.parent) or _is_output(path.parent / "status"))
    return is_settings or is_output or is_site or any(_OURS.fullmatch(each.name) for each in (path, path.resolve()))
