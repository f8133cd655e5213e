"""A project with certified images, and deploy commands that leave a trace."""

import json
import subprocess
import sys
import time

from gatekeeper.trust.standing.deployments import deployments, generation
from tests.support.certified import history
from tests.support.issuer import image

A, B, C = image("a"), image("b"), image("c")
QUESTION = {"id": "phone", "ask": "What number do I call about lost luggage?"}
DEPLOY = ("sh", "-c", 'echo "$GATEKEEPER_IMAGE" >> deployed')
GATEKEEPER = (sys.executable, "-m", "gatekeeper")


def promote(project, image, *command, to="production", options=()):
    return project.run("promote", to, "--image", image, *options, "--", *(command or DEPLOY))


def deployed(project):
    """The images that DEPLOY was run with."""
    trace = project.folder / "deployed"
    return trace.read_text().split() if trace.exists() else []


def receipt(project):
    """The newest receipt, once its file has verified where there is nothing but the public key."""
    stranger = project.folder / "stranger"
    stranger.mkdir(exist_ok=True)
    file, key = project.folder / "gatekeeper-out/release/receipt.json", project.folder / "gatekeeper.pub"
    verified = project.run("verify", file, "--key", key, "--expect", "receipt", "--json", "--config", stranger / "none")
    assert verified.code == 0, verified.output
    assert json.loads(verified.output)["statement"]["id"] == history(project).head.id
    return history(project).head.claim


def trusted_state(project, environment="production"):
    """The image that the ledger names, and the generation."""
    current = deployments(history(project), "ferry").get(environment)
    return current and current.receipt.claim.image, generation(history(project), "ferry", environment)


def start(project, *arguments):
    """The real program in a process of its own, for signals and races."""
    return subprocess.Popen(
        [*GATEKEEPER, *arguments],
        cwd=project.folder,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def script(project, name, body):
    project.write(name, f"#!/bin/sh\n{body}\n")
    (project.folder / name).chmod(0o755)
    return name
