"""Options that several commands share."""

from pathlib import Path

import click

from gatekeeper.core.text import is_unicode
from gatekeeper.project.settings.paths import DEFAULT_CONFIG, DEFAULT_OUT

PATH = click.Path(path_type=Path)
FOLDER = click.Path(path_type=Path, file_okay=False)


def _config(context: click.Context, _: click.Parameter, given: Path | None) -> Path:
    """`--config` works before the command's name and after it."""
    return given or context.find_root().params.get("config") or DEFAULT_CONFIG


def _flags(_: click.Context, __: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    if wrong := [pair for pair in given if "=" not in pair]:
        raise click.BadParameter(f"write NAME=STATE, such as {wrong[0]}=on")
    if not all(map(is_unicode, given)):
        raise click.BadParameter("it is not UTF-8 text")
    return dict(pair.split("=", 1) for pair in given)


config_option = click.option(
    "--config", type=PATH, callback=_config, help=f"The settings file.  [default: {DEFAULT_CONFIG}]"
)
out_option = click.option(
    "--out", type=FOLDER, default=DEFAULT_OUT, show_default=True, metavar="DIR", help="Where evidence and reports go."
)
url_option = click.option("--url", metavar="URL", help="Ask the agent here, and start nothing.")
flag_option = click.option(
    "--flag",
    "flags",
    multiple=True,
    envvar="GATEKEEPER_FLAGS",
    callback=_flags,
    metavar="NAME=STATE",
    help="The state of a feature flag. May be repeated.",
)
ledger_option = click.option(
    "--ledger",
    "location",
    metavar="LOCATION",
    help="A folder, a file, git:BRANCH or git:REMOTE#BRANCH.  [default: GATEKEEPER_LEDGER, else the settings]",
)
digest_option = click.option(
    "--digest",
    envvar="GATEKEEPER_EVIDENCE_DIGEST",
    metavar="SHA256",
    help="The digest of the transcript, from the job that probed. Other evidence is refused.",
)
agent_option = click.option(
    "--agent", metavar="NAME", help="Which of the ledger's agents.  [default: the one in the settings]"
)
only_option = click.option("--only", multiple=True, metavar="ID", help="Just this question. May be repeated.")
verbose_option = click.option("--verbose", "-v", is_flag=True, help="List every check with its reason.")
key_option = click.option(
    "--key",
    "pems",
    type=PATH,
    multiple=True,
    metavar="PEM",
    help="Keys to trust. May be repeated.  [default: gatekeeper.pub]",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for scripts.")
