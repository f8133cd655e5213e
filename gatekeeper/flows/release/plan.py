"""What a promotion is asked to do. A mistake in it is found before anything is signed or run."""

import re
import shutil
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

from gatekeeper.core.errors import UsageError
from gatekeeper.core.text import one_line
from gatekeeper.flows.programs import Program
from gatekeeper.project.settings.load import load_settings
from gatekeeper.project.settings.model import Breaker, Environment
from gatekeeper.project.settings.variables import expanded
from gatekeeper.trust.certificate.claims import digest_in
from gatekeeper.trust.standing.deployments import deployments
from gatekeeper.trust.standing.history import History

_NAME = re.compile(r"\w[\w./-]{0,99}")
_PLACEHOLDER = re.compile(r"\{\{ *(\w+) *\}\}|(?<!\$)\{(\w+)\}|\$\{GATEKEEPER_(\w+)\}")


class PromotionPlan(NamedTuple):
    config: Path
    agent: str
    # The environment's name and settings.
    name: str
    environment: Environment
    breaker: Breaker
    # As typed on the command line.
    command: Sequence[str]
    rollback: bool

    def facts(self, image: str) -> dict[str, str]:
        """What the command and the hooks are told, through placeholders and variables."""
        return {"image": image, "digest": digest_in(image), "environment": self.name, "agent": self.agent}

    def deployer(self, image: str) -> Program | None:
        """None for a rollback that is only recorded."""
        if self.command:
            program = Program(_filled(self.command, self.facts(image)), Path())
        elif self.environment.command:
            program = self._from_settings(self.environment.command, image)
        else:
            return None
        if not shutil.which(program.arguments[0]):
            raise UsageError(
                f"Cannot run `{one_line(program.arguments[0])}`: there is no such program, or it is not executable.",
                "No shell is involved. For one, write: -- sh -c 'deploy \"$GATEKEEPER_IMAGE\"'",
            )
        return program

    def hooks(self, image: str) -> list[Program]:
        return [self._from_settings(hook, image) for hook in self.environment.hooks]

    def _from_settings(self, written: Sequence[str], image: str) -> Program:
        folder = self.config.parent.resolve()
        name, *arguments = map(expanded, _filled(written, self.facts(image)))
        return Program([str(folder / name) if (folder / name).is_file() else name, *arguments], folder)


def make_plan(
    config: Path, name: str, command: Sequence[str], history: History, *, agent: str | None, rollback: bool
) -> PromotionPlan:
    """The rules are today's, not those that were certified: a new hook holds for an old image too."""
    if not _NAME.fullmatch(name):
        raise UsageError(f"`{one_line(name)}` cannot name an environment.", "Use letters, digits and _ . / -")
    settings = load_settings(config)
    agent = agent or settings.agent.name
    if name not in (known := [*settings.environments, *deployments(history, agent)]):
        _require_no_slip(name, known)
    environment = settings.environments.get(name, Environment())
    if not (command or environment.command or rollback):
        raise UsageError("Nothing says how to deploy.", f"Add `-- COMMAND`, or set `environments.{name}.command`.")
    if environment.canary and not environment.url:
        raise UsageError(f"`environments.{name}.canary` needs a `url` beside it, where the deployed agent answers.")
    if environment.after == name:
        raise UsageError(f"`environments.{name}.after` names {name} itself, so nothing could ever enter it.")
    if not all(environment.hooks):
        raise UsageError(f"One of `environments.{name}.hooks` is empty.")
    return PromotionPlan(config, agent, name, environment, settings.breaker, command, rollback)


def _require_no_slip(name: str, names: Iterable[str]) -> None:
    """An environment needs no settings, so `prodution` would get past the hooks of `production`, and stay."""
    for known in names:
        typed, meant = name.casefold(), known.casefold()
        # Names such as staging2 and production-eu differ by little on purpose.
        comparable = typed.isalpha() and abs(len(typed) - len(meant)) < 2
        if typed == meant or (comparable and SequenceMatcher(None, typed, meant).ratio() > 0.85):
            raise UsageError(
                f"There is no environment `{name}` yet. Did you mean `{known}`?",
                f"If that is another environment, list it as `{name}: {{}}` under `environments`.",
            )


def _filled(arguments: Sequence[str], facts: dict[str, str]) -> list[str]:
    """Any other braces stay: they belong to JSON, or to the program's own templates."""

    def value(found: re.Match[str]) -> str:
        return facts.get(found[1] or found[2] or found[3].lower(), found[0])

    return [_PLACEHOLDER.sub(value, argument) for argument in arguments]
