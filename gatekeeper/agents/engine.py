"""Docker or podman, through the commands that they share."""

import json
import os
import shlex
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple, Self

from gatekeeper.agents.documents import list_at, parse_or_keep
from gatekeeper.agents.failure import quoted
from gatekeeper.core.environment import variable
from gatekeeper.core.errors import NoVerdictError, UsageError
from gatekeeper.core.http import is_loopback

VARIABLE = "GATEKEEPER_CONTAINER_ENGINE"
COMMAND_SECONDS = 60
PULL_SECONDS = 1800


class Engine(NamedTuple):
    command: tuple[str, ...]

    @classmethod
    def find(cls) -> Self:
        if chosen := variable(VARIABLE):
            try:
                return cls(tuple(shlex.split(chosen)))
            except ValueError as problem:
                raise UsageError(f"{VARIABLE} is not a command line: {str(problem).lower()}.") from problem
        troubles = []
        # Docker's client is often installed with no engine behind it.
        for name in filter(shutil.which, ("docker", "podman")):
            try:
                cls((name,)).run("info", timeout=15)
            except NoVerdictError as problem:
                troubles.append(problem.cause)
            else:
                return cls((name,))
        raise NoVerdictError(
            "\n".join(["This needs Docker or podman, and neither works here.", *troubles]),
            f"Install one, or name it in {VARIABLE}. To ask an agent that is already running, "
            "pass --url and the image's digest.",
        )

    @property
    def is_podman(self) -> bool:
        return any(Path(word).name.startswith("podman") for word in self.command)

    def run(self, *arguments: str, timeout: float = COMMAND_SECONDS, variables: Mapping[str, str] | None = None) -> str:
        done = self.attempt(*arguments, timeout=timeout, variables=variables)
        if done.returncode:
            last_line = done.stderr.strip().rpartition("\n")[2]
            raise NoVerdictError(f"`{self._name} {arguments[0]}` failed: {quoted(last_line, 500)}")
        return done.stdout.strip()

    def attempt(
        self, *arguments: str, timeout: float = COMMAND_SECONDS, variables: Mapping[str, str] | None = None
    ) -> subprocess.CompletedProcess[str]:
        try:
            return subprocess.run(
                [*self.command, *arguments],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                errors="replace",
                timeout=timeout,
                env={**os.environ, **(variables or {})},
            )
        except subprocess.TimeoutExpired:
            raise NoVerdictError(f"`{self._name} {arguments[0]}` did not finish within {timeout:g} s.") from None
        except OSError as problem:
            raise NoVerdictError(f"Cannot run {self.command[0]}: {problem.strerror}.") from problem

    def pull(self, reference: str) -> None:
        # Docker takes plain HTTP from a registry on this machine; podman has to be told.
        is_local = is_loopback(reference.partition("/")[0].partition(":")[0])
        options = ["--tls-verify=false"] if self.is_podman and is_local else []
        self.run("pull", "--quiet", *options, reference, timeout=PULL_SECONDS)

    def inspect(self, image: str) -> Any:
        return json.loads(self.run("image", "inspect", image))[0]

    def pull_digest(self, tagged: str, repository: str) -> str:
        """The digest that the registry holds under a tag."""
        self.pull(tagged)
        name = repository.removeprefix("docker.io/").removeprefix("library/")
        known = [each for each in list_at(self.inspect(tagged), "RepoDigests") if f"/{name}@" in f"/{each}"]
        if len(known) > 1:
            # podman also lists the digest of a local build, and that of one platform beside its index's.
            known = sorted(filter(self._is_in_registry, known), key=self._is_index, reverse=True)
        if not known:
            raise NoVerdictError(f"Cannot tell the digest of {tagged}.", "Pass the digest that the push reported.")
        return str(known[0]).rpartition("@")[2]

    @property
    def _name(self) -> str:
        return "podman" if self.is_podman else self.command[0]

    def _is_in_registry(self, reference: str) -> bool:
        try:
            self.pull(reference)
        except NoVerdictError:
            return False
        return True

    def _is_index(self, reference: str) -> bool:
        manifest = self.attempt("manifest", "inspect", reference).stdout
        return bool(list_at(parse_or_keep(manifest), "manifests"))
