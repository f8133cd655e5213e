"""Paths in the settings, which are relative to the settings file."""

from pathlib import Path

from gatekeeper.core.errors import UsageError
from gatekeeper.core.text import did_you_mean, one_line
from gatekeeper.project.settings.nodes import Place

DEFAULT_CONFIG = Path("gatekeeper.yml")
DEFAULT_OUT = Path("gatekeeper-out")


def portable(written: str) -> str:
    """A path typed on Windows names the same file in a Linux pipeline."""
    return written.replace("\\", "/")


def existing_file(written: str, folder: Path, place: Place | None) -> Path:
    if not (path := folder / portable(written)).is_file():
        raise missing_file(written, folder, place)
    return path


def missing_file(written: str, folder: Path, place: Place | None) -> UsageError:
    parent = (folder / portable(written)).parent
    neighbours = [str(Path(portable(written)).parent / path.name) for path in parent.glob("*")]
    advice = did_you_mean(written, set(neighbours) - {written}) or f"Paths are relative to {folder.resolve()}."
    return UsageError(f"{place or 'Settings'}: there is no file `{one_line(written)}`.", advice)


def companion(config: Path, role: str) -> Path:
    """A file kept beside the settings and named after them, such as gatekeeper.baseline.yml."""
    return config.with_name(f"{config.stem}.{role}.yml")
