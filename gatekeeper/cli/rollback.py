from typing import Any

import click

from gatekeeper.cli.releasing import EXIT_CODES, release, release_parameters

EXAMPLES = f"""\b
Example:
  gatekeeper rollback production -- kubectl set image deploy/agent agent={{image}}

{EXIT_CODES}"""


@click.command(epilog=EXAMPLES)
@release_parameters
def command(**parameters: Any) -> int:
    """Promote the last earlier image of ENV whose certificate still stands.

    With no COMMAND here or in the settings, it is recorded in the ledger and nothing is deployed.
    """
    return release(None, **parameters)
