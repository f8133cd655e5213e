"""Running the agent's image."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from gatekeeper.agents.addresses import route_of
from gatekeeper.agents.cleanup import afterwards
from gatekeeper.agents.documents import at, list_at
from gatekeeper.agents.engine import Engine
from gatekeeper.agents.environment import granted
from gatekeeper.agents.readiness import failed_start, wait_until_ready
from gatekeeper.core.errors import UsageError
from gatekeeper.project.settings.model import Agent, Container, Start

USUAL_PORT = 8080

# The engine reads these itself. They are no secrets, so they can go on its command line.
_ENGINE_VARIABLES = ("PATH", "HOME", "TMPDIR", "XDG_", "LD_", "DOCKER_HOST", "CONTAINER_HOST")


@contextmanager
def started_container(agent: Agent, image: str, folder: Path, flags: dict[str, str]) -> Iterator[str]:
    if agent.protocol == "command":
        raise UsageError("An image can be started only for an agent that speaks HTTP, and this one is a command.")
    engine = Engine.find()
    if engine.attempt("image", "inspect", image).returncode:
        engine.pull(image)
    settings = agent.container or Container(env=agent.start.env if agent.start else {})
    port = settings.port or _exposed_port(engine.inspect(image))
    variables = granted(agent, settings.env, flags, port)
    # Named beforehand, so that it can be removed even if its start is interrupted.
    name = f"gatekeeper-{os.urandom(6).hex()}"
    # podman would first wait ten seconds for a polite stop.
    removal = [*engine.command, "rm", "--force", "--volumes", *(["--time=0"] if engine.is_podman else []), name]
    with afterwards(removal):
        _start(engine, image, name, port, variables)
        if published := engine.attempt("port", name, f"{port}/tcp").stdout.split():
            url, ready = _urls(agent, settings, f"http://{published[0]}")
            trouble = wait_until_ready(
                agent, folder, url=url, ready=ready, timeout=settings.timeout, ended=lambda: _ending(engine, name)
            )
            if not trouble:
                yield url
                return
        else:
            trouble = _ending(engine, name) or "its port was not published"
        logs = engine.attempt("logs", "--tail", "50", name)
    raise failed_start(trouble, logs.stdout + logs.stderr)


def _urls(agent: Agent, settings: Container, origin: str) -> tuple[str, str | None]:
    """Where to ask, and where to look for readiness."""
    start = agent.start or Start(())
    ready = settings.ready or start.ready
    return origin + route_of(settings.path or start.url or "/"), ready and origin + route_of(ready)


def _start(engine: Engine, image: str, name: str, port: int, variables: dict[str, str]) -> None:
    # Other values travel in the engine's environment, since any user can read a command line.
    hidden = {key: value for key, value in variables.items() if not key.startswith(_ENGINE_VARIABLES)}
    options = [f"--env={key}" if key in hidden else f"--env={key}={value}" for key, value in variables.items()]
    if engine.is_podman:
        # It would hand on the proxy variables, which may hold a password.
        options.append("--http-proxy=false")
    engine.run("run", "--detach", "--name", name, "--publish", f"127.0.0.1::{port}", *options, image, variables=hidden)


def _exposed_port(description: Any) -> int:
    exposed = [
        int(port.partition("/")[0]) for port in at(description, "Config", "ExposedPorts") or () if "udp" not in port
    ]
    named = [port for port in exposed if f"PORT={port}" in list_at(description, "Config", "Env")]
    if len(exposed) > 1 and not named:
        ports = ", ".join(map(str, sorted(exposed)))
        raise UsageError(f"The image exposes several ports: {ports}.", "Name the agent's in agent.container.port.")
    return (named or exposed or [USUAL_PORT])[0]


def _ending(engine: Engine, name: str) -> str | None:
    running, _, code = engine.run("inspect", "--format", "{{.State.Running}} {{.State.ExitCode}}", name).partition(" ")
    return None if running == "true" else f"its container exited with code {code}"
