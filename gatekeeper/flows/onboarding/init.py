"""`gatekeeper init`: first settings, from a running agent or from a promptfoo configuration."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from gatekeeper.flows.onboarding.from_agent import propose, reach
from gatekeeper.flows.onboarding.from_promptfoo import propose_from_promptfoo
from gatekeeper.flows.onboarding.proposal import ProposedSettings, refuse_to_overwrite, write_proposal
from gatekeeper.flows.onboarding.secrets import Secrets
from gatekeeper.project.settings.model import Agent
from gatekeeper.project.settings.questions import slug


class Initialized(NamedTuple):
    proposal: ProposedSettings
    # The variables that the user has yet to set, each with where its value was given.
    to_set: dict[str, str]


def default_name(config: Path) -> str:
    return slug(config.resolve().parent.name) or "agent"


def init(
    config: Path,
    given: Agent,
    *,
    asks: Sequence[str] = (),
    sources: Sequence[str] = (),
    prompt: Path | None = None,
    promptfoo: Path | None = None,
) -> Initialized:
    """`given` holds what the user knows of the agent. With `promptfoo`, it needs no URL."""
    refuse_to_overwrite(config)
    secrets = Secrets()
    if promptfoo:
        proposal = propose_from_promptfoo(promptfoo, reach(given, secrets)[1] if given.url else given, secrets)
    else:
        proposal = propose(given, secrets, asks, sources, prompt, config.parent)
    write_proposal(config, proposal)
    return Initialized(proposal, secrets.to_set)
