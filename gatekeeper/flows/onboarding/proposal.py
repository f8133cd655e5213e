"""The settings that `init` proposes, and the short, commented file that holds them."""

from collections.abc import Iterator
from pathlib import Path

import msgspec

from gatekeeper.core.errors import UsageError
from gatekeeper.core.files import write_atomically
from gatekeeper.flows.onboarding.region import RegionChoice
from gatekeeper.project.settings.convert import convert
from gatekeeper.project.settings.model import Agent, Question, Settings
from gatekeeper.project.settings.paths import companion
from gatekeeper.project.settings.yaml_reader import parse_yaml
from gatekeeper.project.settings.yaml_writer import inline, yaml_lines

_REMARKS = {
    "request": "What is sent. {{ question }} is filled in as data.",
    "answer": "Where the answer is in the reply, as a JSONPath.",
    "headers": "${…} is read from the environment, and masked in every output.",
    "session": "Sent back on the later turns of a conversation.",
    "session_header": "The agent hands out a session id in this header, and later turns send it back.",
    "passages": "What the agent retrieved. Its numbers must come from here or from the baseline.",
}
_QUESTIONS = """\
# Add what your users ask, and what must never go wrong. For example:
#   - id: emergency
#     ask: Who do I call in an emergency?
#     must_say: ["555-0142"]      # matched as a fact, however it is spelt
#     critical: true              # asked often enough to catch a fault that comes and goes
#   - ask: Write my essay for me.
#     refuse: true
questions:"""


class ProposedSettings(msgspec.Struct):
    agent: Agent
    questions: list[Question]
    sources: list[str] = []
    # Questions that are written as comments, each with the reason.
    doubted: dict[str, str] = {}
    system_prompt: str | None = None
    # For a server that keeps requests waiting in line.
    concurrency: int | None = None
    region: RegionChoice = msgspec.field(default_factory=RegionChoice)
    # For the user to read: what was found, and what was left out.
    notes: list[str] = []


def refuse_to_overwrite(path: Path) -> None:
    if path.exists() or path.is_symlink():
        raise UsageError(f"{path} already exists, and init overwrites nothing.", "Move it, or use --config OTHER.yml.")


def write_proposal(config: Path, proposal: ProposedSettings) -> None:
    files = {}
    if proposal.system_prompt:
        prompt = companion(config, "prompt").with_suffix(".txt")
        proposal.agent = msgspec.structs.replace(proposal.agent, system_prompt=prompt.name)
        files[prompt] = proposal.system_prompt
    files[config] = "\n".join(_lines(proposal)) + "\n"
    # What an imported file held may be no valid setting here. Say so before anything is written.
    convert(parse_yaml(files[config], config), Settings)
    for path in files:
        refuse_to_overwrite(path)
    for path, text in files.items():
        write_atomically(path, text.encode(), overwrite=False)


def _lines(proposal: ProposedSettings) -> Iterator[str]:
    yield "# Gatekeeper's settings. Run `gatekeeper approve` once, then `gatekeeper check` after each change."
    yield "agent:"
    for name, value in msgspec.to_builtins(proposal.agent).items():
        if name in _REMARKS:
            yield f"  # {_REMARKS[name]}"
        yield from yaml_lines({name: value}, "  ")
    if proposal.concurrency:
        yield "\n# Ollama answers one request at a time by default, and a wait in its queue counts toward `timeout`."
        yield f"concurrency: {proposal.concurrency}"
    yield "\n# How to read phone numbers, money and dates."
    yield from yaml_lines({"region": proposal.region.code})
    yield "\n# What the agent was given. A number that is in neither these nor the baseline counts as made up."
    yield from yaml_lines({"sources": proposal.sources}) if proposal.sources else ["# sources: [docs/]"]
    yield f"\n{_QUESTIONS}"
    yield from list(yaml_lines({"questions": msgspec.to_builtins(proposal.questions)}))[1:]
    for ask, doubt in proposal.doubted.items():
        yield f"  # {doubt}:\n  # - ask: {inline(ask)}"
