"""The ledger in a pipeline: on a branch, where it outlives artifacts and the forge can guard its history."""

import os
from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from gatekeeper.core.environment import variable
from gatekeeper.core.files import write_atomically
from gatekeeper.flows.fix.checkout import Checkout
from gatekeeper.integrations.forge.model import Forge
from gatekeeper.integrations.forge.needs import Need, need
from gatekeeper.integrations.forge.yaml_text import appended, text_of, top_level
from gatekeeper.project.settings.model import DEFAULT_LEDGER
from gatekeeper.trust.ledger.location import LEDGER_VARIABLE, peek

ON_ORIGIN = "git:origin#"
LOCATION = f"{ON_ORIGIN}gatekeeper-ledger"
README = b"Gatekeeper's ledger of signed entries. Only Gatekeeper writes here: see `gatekeeper log`.\n"


def job_ledger(config: Path) -> str | None:
    """The `ledger` argument for a flow. None leaves the choice to the environment and the settings."""
    return None if _named(config) else LOCATION


def log_in_to_git(url: str, user: str, token: str) -> None:
    """The token goes to addresses under `url` alone, and into no URL, file or command line."""
    login = b64encode(f"{user}:{token}".encode()).decode()
    # An empty header drops any that the checkout stored, since a server refuses two logins.
    for index, header in enumerate(("", f"Authorization: Basic {login}"), int(variable("GIT_CONFIG_COUNT") or 0)):
        os.environ[f"GIT_CONFIG_KEY_{index}"] = f"http.{url}.extraHeader"
        os.environ[f"GIT_CONFIG_VALUE_{index}"] = header
        os.environ["GIT_CONFIG_COUNT"] = str(index + 1)


def ledger_needs(
    forge: Forge, config: Path, default_branch: str, protection: Callable[[str], Iterable[Need]]
) -> Iterator[Need]:
    """`protection` gives the forge's own rules for the ledger's branch."""
    if not (location := _named(config)):
        yield _ledger_setting(config)
    if (location := location or LOCATION).startswith(ON_ORIGIN):
        branch = location.removeprefix(ON_ORIGIN)
        yield _branch(forge, Checkout(config.parent), branch, default_branch)
        yield from protection(branch)
    elif location.startswith("git:") and "#" in location:
        yield Need("The ledger is in another repository, whose protection was not checked")
    else:
        yield Need("The ledger", "it is not on a pushed branch, so nothing guards it", f"set `ledger: {LOCATION}`")


def _named(config: Path) -> str | None:
    """The default folder does not count, since it ends with the job."""
    named = variable(LEDGER_VARIABLE) or peek(config, "ledger")
    return None if named == DEFAULT_LEDGER else named


def _ledger_setting(config: Path) -> Need:
    text, line = text_of(config), f"ledger: {LOCATION}"
    longer = appended(text, f"{line}\n")
    can_append = top_level(longer) is not None and "ledger" not in (top_level(text) or {})
    fault = "it names no ledger, so commands on this machine would not see the pipeline's"
    make = (lambda: write_atomically(config, longer.encode())) if can_append else None
    return Need(f"The settings, {config}", fault, f"add `{line}`", make)


def _branch(forge: Forge, checkout: Checkout, branch: str, default_branch: str) -> Need:
    name, faults = f"The ledger's branch, {branch}", {"it does not exist": not forge.has_branch(branch)}
    # The first branch that is pushed to an empty project becomes its default branch.
    if not forge.has_branch(default_branch):
        return need(name, faults, f"push {default_branch} first, then run setup again")
    return need(name, faults, "push it to origin", lambda: _push_first_commit(checkout, branch))


def _push_first_commit(checkout: Checkout, branch: str) -> None:
    """By git, because GitLab's API cannot make a branch that has no parent."""
    readme = checkout.text("hash-object", "-w", "--stdin", feed=README)
    tree = checkout.text("mktree", feed=f"100644 blob {readme}\tREADME.md\n".encode())
    commit = checkout.text("commit-tree", "--no-gpg-sign", "-m", "Start the ledger [skip ci]", tree)
    checkout.run("push", "--quiet", "--no-verify", "origin", f"{commit}:refs/heads/{branch}")
