"""Where the model is, and which one it is."""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from gatekeeper.core.errors import NoVerdictError
from gatekeeper.core.text import listed, one_line

DEFAULT_MODEL = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
DEFAULT_REVISION = "6f5cf0a2b59cabb106aca4c287eed12e357e90eb"
_DEFAULT_DIGEST = "sha256:06d6fd89edd4f97816831626daafbdb0b029cf63bae8edc0bccab1d64e2e7707"

# These hold only data. Weights in PyTorch's own format can run code as they are loaded.
_WEIGHTS = "model.safetensors"
_NEEDED = (_WEIGHTS, "config.json", "tokenizer.json")
_OPTIONAL = ("tokenizer_config.json", "special_tokens_map.json", "added_tokens.json")


class ModelFiles(NamedTuple):
    name: str
    folder: Path
    # Of the weights.
    digest: str

    def __str__(self) -> str:
        return f"{self.name}@{self.digest}"


def model_files(named: str | None, project: Path) -> ModelFiles:
    """A folder is known by its spelling, or a missing one would be fetched from whoever has that name on the hub."""
    if named and (named.startswith(".") or Path(named).is_absolute()):
        name, folder = named, project / named
    else:
        name, _, revision = named.partition("@") if named else (DEFAULT_MODEL, "", DEFAULT_REVISION)
        folder = _from_the_hub(name, revision or None)
    if missing := _missing_from(folder):
        raise NoVerdictError(f"Cannot load the entailment model {name}: {folder} lacks {listed(missing)}.")
    with (folder / _WEIGHTS).open("rb") as weights:
        digest = f"sha256:{hashlib.file_digest(weights, 'sha256').hexdigest()}"
    if not named and digest != _DEFAULT_DIGEST:
        raise NoVerdictError(
            f"The weights in {folder} are not those of {name}.", "Delete the model from that cache, and run again."
        )
    return ModelFiles(name, folder, digest)


def _from_the_hub(name: str, revision: str | None) -> Path:
    """Once the files are here, the hub is not asked again."""
    from huggingface_hub import snapshot_download

    def snapshot(*, offline: bool) -> Path:
        files = [*_NEEDED, *_OPTIONAL]
        return Path(snapshot_download(name, revision=revision, allow_patterns=files, local_files_only=offline))

    with suppress(OSError, ValueError):
        if not _missing_from(cached := snapshot(offline=True)):
            return cached
    try:
        return snapshot(offline=False)
    except Exception as problem:  # The hub's errors and those of its HTTP client share no other base.
        raise NoVerdictError(
            f"Cannot download the entailment model {name}: {one_line(str(problem), 200)}",
            "With no way to the hub, name a folder that holds the model, as in `reader_model: ./models/nli`.",
        ) from problem


def _missing_from(folder: Path) -> list[str]:
    return [name for name in _NEEDED if not (folder / name).is_file()]
