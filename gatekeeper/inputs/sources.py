"""Reading the documents that the agent was given."""

from collections.abc import Iterable
from pathlib import Path

from gatekeeper.files import MEGABYTE
from gatekeeper.inputs.model import Inputs, Source
from gatekeeper.settings.model import SourceLocation
from gatekeeper.settings.nodes import Place, read_text
from gatekeeper.settings.paths import existing_file


def read_sources(locations: Iterable[tuple[SourceLocation, Place]], folder: Path) -> tuple[Source, ...]:
    return tuple(
        Source(location.path, read_text(existing_file(location.path, folder, place), 20 * MEGABYTE), location.live)
        for location, place in locations
    )


def refresh_live_sources(inputs: Inputs, folder: Path) -> Inputs:
    return inputs
