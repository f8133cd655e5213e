"""Reading the `guard` section. The rest of the file need not be there."""

from contextlib import suppress
from pathlib import Path

import msgspec

from gatekeeper.core.errors import UsageError
from gatekeeper.core.files import MEGABYTE, digest_of, write_atomically
from gatekeeper.core.text import did_you_mean, one_line
from gatekeeper.guard.state import GuardState
from gatekeeper.project.settings.guard import Guard
from gatekeeper.project.settings.nodes import read_text

_FILE_LIMIT = 20 * MEGABYTE


def load_guard(config: Path) -> Guard:
    """The result is kept until the text or Gatekeeper changes, since importing YAML takes a tenth of a turn."""
    if not config.exists():
        raise UsageError(
            f"There is no settings file {config}, whose folder would be the workspace.",
            f"Run this in the project's folder. To start with the defaults: echo 'guard:' > {config}",
        )
    text, kept = read_text(config, _FILE_LIMIT), GuardState(config.parent).settings
    source = digest_of((text, Path(__file__).stat().st_ctime_ns))
    with suppress(OSError, ValueError, KeyError):
        return msgspec.json.decode(kept.read_bytes(), type=dict[str, Guard])[source]
    settings = _parse(text, config)
    if kept.parent.exists():
        write_atomically(kept, msgspec.json.encode({source: settings}), durable=False)
    return settings


def _parse(text: str, config: Path) -> Guard:
    from gatekeeper.project.settings.convert import convert
    from gatekeeper.project.settings.model import Settings
    from gatekeeper.project.settings.yaml_reader import parse_yaml

    document = parse_yaml(text, config)
    if not isinstance(document.value, dict):
        raise document.error("this file must be a mapping of `name: value` lines.", "Start it with `guard:`.")
    # A misspelt or unindented section must not pass for no rules at all.
    for key, entry in document.entries.items():
        if key not in Settings.__struct_fields__:
            under_guard = "Indent it under `guard:`." if key in Guard.__struct_fields__ else ""
            advice = under_guard or did_you_mean(key.lower(), Settings.__struct_fields__)
            raise entry.error(f"`{one_line(key, 60)}` is not a setting.", advice)
    if not (section := document.entries.get("guard")):
        return Guard()
    section.refuse_nul()
    return convert(section, Guard, "guard")
