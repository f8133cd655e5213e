import sys
from pathlib import Path

import click

from gatekeeper.cli.options import config_option, ledger_option
from gatekeeper.integrations.mcp.server import serve
from gatekeeper.integrations.mcp.tools import Project

EXAMPLES = """\b
Example, in an assistant's list of MCP servers:
  {"command": "gatekeeper", "args": ["mcp", "--config", "/path/to/gatekeeper.yml"]}"""


@click.command(epilog=EXAMPLES)
@ledger_option
@config_option
def command(location: str | None, config: Path) -> None:
    """Serve verify_certificate and other read-only tools to an AI assistant, on standard input and output."""
    for reply in serve(sys.stdin.buffer, Project(config, location).tools()):
        sys.stdout.buffer.write(reply)
        sys.stdout.buffer.flush()
