"""Write a sample of every stored format by running the real commands: `python -m tests.formats.freeze`.

A released sample is never written again. A new format version gets a new folder beside it.
"""

import os
import shutil
import sys
import tempfile
from datetime import UTC, datetime, timedelta
from pathlib import Path

from msgspec.structs import replace

from gatekeeper.core.files import pretty_json
from gatekeeper.trust.ledger.heads import recall
from tests.support.certified import history, say_number, succeed
from tests.support.issuer import image
from tests.support.project import LiveAgent, Project
from tests.support.wire import Sent, Wire

SAMPLE = Path(__file__).with_name("v1")
IMAGE = image("v1")
QUESTION = {"id": "phone", "ask": "What number do I call about lost luggage?", "must_say": ["555-0177"]}


def play(project, webhook):
    """Every kind of entry, an accepted finding, and a retired key."""
    settings = {"sources": ["notes.md"], "ledger": "ledger", "notify": {"webhook": "${WEBHOOK}"}}
    os.environ["WEBHOOK"] = webhook
    project.write("notes.md", "The harbour office is on 555-0177.\n")
    project.configure(QUESTION, **settings)
    say_number(project, "555-0177")
    succeed(project, "approve", "--yes")
    project.configure(QUESTION | {"must_not_say": ["office"]}, **settings)
    project.run("check")
    (finding,) = (finding for check in project.report()["checks"] for finding in check["findings"])
    until = (datetime.now(UTC) + timedelta(days=30)).date()
    succeed(project, "accept", finding["id"], "--reason", "It is renamed soon.", "--owner", "support", "--until", until)

    succeed(project, "keygen")
    succeed(project, "check", "--out", "run", "--image", IMAGE)
    succeed(project, "certify", "run")
    succeed(project, "promote", "production", "--image", IMAGE, "--", sys.executable, "-c", "pass")
    succeed(project, "keys", "rotate")
    succeed(project, "keys", "retire", history(project).head.stamp.signer)
    succeed(project, "recheck")
    say_number(project, "555-0100")
    assert project.run("recheck").code == 1
    succeed(project, "reinstate", "--reason", "The fault lay in a flag.", "--by", "on-call")
    succeed(project, "export", "--out", "audit.zip")


def freeze():
    with tempfile.TemporaryDirectory() as folder, LiveAgent(None) as agent, Wire(lambda seen: Sent()) as receiver:
        project = Project(Path(folder), agent)
        for name in [name for name in os.environ if name.startswith(("CI_", "GATEKEEPER_"))]:
            del os.environ[name]
        os.environ["XDG_STATE_HOME"] = f"{folder}/.state"
        play(project, receiver.url)
        head = recall(history(project).head.ledger_id).head
        (project.folder / "head.json").write_bytes(pretty_json(replace(head, location="git:origin#ledger")))
        shutil.rmtree(SAMPLE, ignore_errors=True)
        shutil.copytree(folder, SAMPLE, ignore=shutil.ignore_patterns(".*", "gatekeeper-out", "*.html", "*.xml"))


if __name__ == "__main__":
    freeze()
