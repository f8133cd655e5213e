"""The list of commands, and the one place where an error becomes an exit code."""

from importlib import import_module
from keyword import iskeyword
from pathlib import Path

import click

from gatekeeper.cli.console import complain
from gatekeeper.core.environment import variable
from gatekeeper.core.errors import GatekeeperError, NoVerdictError, UsageError
from gatekeeper.core.interrupts import INTERRUPTED, uninterrupted
from gatekeeper.core.text import is_unicode

# Each command is `command` in the module of its name, imported only when it runs.
COMMANDS = {
    "Getting started": {
        "demo": "See the whole story on a sample agent, offline.",
        "init": "Write settings for the agent at a URL.",
        "import": "Turn logs into the questions that users ask most.",
    },
    "Working on an agent": {
        "approve": "Record what the agent says now as the baseline.",
        "check": "Ask the agent and judge its answers.",
        "merge": "Join the shards of a split check into one run.",
        "accept": "Live with one known finding until a date.",
        "drill": "See which planted faults the settings would miss.",
        "fix": "Explain a failure, and propose a fix where it is plain.",
    },
    "Working with a coding agent": {
        "guard": "Let its changes land only when they pass the checks.",
    },
    "Releasing and operating": {
        "keygen": "Make the signing key.",
        "keys": "List, add, rotate and retire trusted keys.",
        "certify": "Sign a certificate for a run that passed.",
        "attach": "Store a certificate beside its image in the registry.",
        "promote": "Deploy an image, if it is certified.",
        "rollback": "Deploy the last image whose certificate still stands.",
        "recheck": "Test what is deployed; renew or revoke its certificate.",
        "revoke": "Revoke a certificate by hand.",
        "reinstate": "Let a revoked image be certified again.",
        "retire": "Stop watching an environment that is gone.",
        "gitlab": "Set up a GitLab project, and report to it.",
        "github": "Set up a GitHub repository, and report to it.",
    },
    "Auditing": {
        "verify": "Verify a certificate, offline.",
        "status": "Show where each agent stands.",
        "log": "Show the ledger's history and verify its chain.",
        "site": "Build the public check and status pages.",
        "export": "Write an archive that an auditor can verify.",
        "mcp": "Serve read-only tools to an AI assistant.",
    },
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for group in COMMANDS.values() for name in group]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        module = f"{cmd_name}_" if iskeyword(cmd_name) else cmd_name
        # Within an import, Python may swallow an interrupt or turn it into another error.
        with uninterrupted():
            command: click.Command = import_module(f"gatekeeper.cli.{module}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, commands in COMMANDS.items():
            with formatter.section(title):
                formatter.write_dl([(name.ljust(9), line) for name, line in commands.items()])


@click.group(
    cls=Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="""\b
Examples:
  gatekeeper init http://localhost:8080/ask
  gatekeeper approve
  gatekeeper check

Exit codes: 0 passed or valid; 1 failed, revoked or forged; 2 wrong usage or settings; 3 no verdict.""",
)
@click.option("--config", type=click.Path(path_type=Path), help="The settings file.  [default: gatekeeper.yml]")
@click.version_option(package_name="gatekeeper")
def gatekeeper(config: Path | None) -> None:
    """Catch an AI agent that got worse, and certify the one that did not."""


def run(arguments: list[str]) -> int:
    """Run one command. A command returns its exit code, or None for 0."""
    try:
        for argument in arguments:
            if not is_unicode(argument):
                raise UsageError(f"The argument `{argument}` is not UTF-8 text.")
        return int(gatekeeper.main(arguments, "gatekeeper", standalone_mode=False) or 0)
    except click.ClickException as problem:
        problem.show()
        return problem.exit_code
    except GatekeeperError as problem:
        complain(str(problem))
        return problem.exit_code
    except click.Abort:
        complain("Interrupted.")
        return INTERRUPTED
    except OSError as problem:
        complain(f"Cannot use {problem.filename}: {problem.strerror}." if problem.filename else str(problem))
    except MemoryError:
        complain("The memory ran out.\nLower `concurrency`, or split the run with --shard.")
    except Exception as problem:
        if variable("GATEKEEPER_DEBUG"):
            raise
        # Python's own exit code for a crash is 1, which would read as "the agent got worse".
        complain(f"Gatekeeper itself failed ({type(problem).__name__}).\nSet GATEKEEPER_DEBUG=1 to see where.")
    return NoVerdictError.exit_code
