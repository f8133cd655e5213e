from pathlib import Path

import click

from gatekeeper.cli.console import say
from gatekeeper.cli.options import PATH, config_option
from gatekeeper.core.text import counted
from gatekeeper.flows.onboarding.init import Initialized, default_name, init
from gatekeeper.project.settings import forms
from gatekeeper.project.settings.model import Agent
from gatekeeper.project.settings.paths import DEFAULT_CONFIG


def _url(_: click.Context, __: click.Parameter, given: str | None) -> str | None:
    try:
        return given and forms.url(given)
    except ValueError:
        raise click.BadParameter("write it like http://localhost:8080/ask") from None


def _headers(_: click.Context, __: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    pairs = [header.partition(":") for header in given]
    if not all(colon and len(name.split()) == 1 and value.strip() for name, colon, value in pairs):
        raise click.BadParameter("write it like 'Authorization: Bearer ${AGENT_TOKEN}'")
    return {name.strip(): value.strip() for name, _, value in pairs}


@click.command(
    epilog="""\b
Examples:
  gatekeeper init http://localhost:8080/ask
  gatekeeper init http://localhost:11434 --model llama3.2 --system-prompt prompt.md --ask "When are you open?"
  gatekeeper init https://bot.example/chat --header 'Authorization: Bearer ${AGENT_TOKEN}' --sources docs/
  gatekeeper init --from promptfooconfig.yaml"""
)
@click.argument("url", required=False, callback=_url)
@click.option(
    "--header",
    "-H",
    "headers",
    multiple=True,
    callback=_headers,
    metavar="'NAME: VALUE'",
    help="Send this header. May be repeated.",
)
@click.option(
    "--model", metavar="NAME", help="The model, or LangGraph graph, to ask.  [default: the first that the server lists]"
)
@click.option("--system-prompt", "prompt", type=PATH, metavar="FILE", help="The prompt to give a bare model.")
@click.option("--tool", metavar="NAME", help="The MCP tool that answers questions.")
@click.option("--name", metavar="NAME", help="What to call the agent.  [default: the folder's name]")
@click.option(
    "--ask", "asks", multiple=True, metavar="QUESTION", help="A question that your users ask. May be repeated."
)
@click.option("--sources", multiple=True, metavar="PATH", help="Documents to draft questions from. May be repeated.")
@click.option("--from", "promptfoo", type=PATH, metavar="FILE", help="A promptfoo configuration to import.")
@config_option
def command(
    url: str | None,
    headers: dict[str, str],
    model: str | None,
    prompt: Path | None,
    tool: str | None,
    name: str | None,
    asks: tuple[str, ...],
    sources: tuple[str, ...],
    promptfoo: Path | None,
    config: Path,
) -> None:
    """Write settings for the agent at URL.

    A few trial questions show how to talk to it. A secret is written as a variable, and no file is overwritten.
    """
    if not (url or promptfoo):
        raise click.UsageError("Give the agent's URL, or --from promptfooconfig.yaml.")
    if promptfoo and (asks or sources or prompt or (not url and (headers or model or tool))):
        raise click.UsageError("With --from, questions and prompt come from that file, and other options need a URL.")
    if url:
        say("Trying the agent with a few questions…", "faint")
    given = Agent(name or default_name(config), url, model=model, tool=tool, headers=headers)
    initialized = init(config, given, asks=asks, sources=sources, prompt=prompt, promptfoo=promptfoo)
    _report(initialized, config, is_named=bool(name))


def _report(initialized: Initialized, config: Path, *, is_named: bool) -> None:
    proposal = initialized.proposal
    agent = proposal.agent
    say(f"Wrote {config} with {counted(len(proposal.questions), 'question')}.", "good")
    for label, value in {
        "name": agent.name,
        "protocol": agent.protocol,
        "model": agent.model,
        "tool": agent.tool,
        "answer": agent.answer,
        "region": str(proposal.region),
    }.items():
        if value:
            say(f"  {label}: {value}")
    if not is_named:
        say(
            f"The agent is named {agent.name} after this folder, and reports and certificates will call it that. "
            f"For another name, edit `agent.name` in {config} before you certify.",
            "unsure",
        )
    for note in proposal.notes:
        say(note, "unsure")
    say("\nNext:", "heading")
    for variable, origin in initialized.to_set.items():
        say(f"  export {variable}=…    # the secret from {origin}")
    option = "" if config == DEFAULT_CONFIG else f" --config {config}"
    say(f"  gatekeeper approve{option}\n  gatekeeper check{option}")
