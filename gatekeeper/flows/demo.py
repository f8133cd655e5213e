"""The demo: a copy of the sample agent in a folder of its own, and the commands that tell its story."""

import base64
import contextlib
import itertools
import json
import os
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path

from gatekeeper.core.errors import NoVerdictError
from gatekeeper.core.resources import BUNDLED

DEFAULT_FOLDER = "gatekeeper-demo"
_CERTIFICATE = "certified/certificate.json"


def run_demo(out: Path | None, narrate: Callable[[str], None], run_command: Callable[[str], int]) -> Path:
    """`run_command` takes what a user would type after `gatekeeper`, and gives its exit code. Returns the folder."""
    play = player(run_command)
    folder = _unused_folder(out)
    shutil.copytree(BUNDLED / "demo-agent", folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns(".*", "__*"))
    with contextlib.chdir(folder), apart_from_any_real_project():
        narrate("1. Harbor, a made-up helpline assistant, words each answer differently. It passes.")
        play("check --out certified", expecting=0)
        narrate("2. The run earns a signed certificate.")
        play("keygen", expecting=0)
        play("certify certified", expecting=0)
        narrate("3. Anyone can verify it offline.")
        play(f"verify {_CERTIFICATE}", expecting=0)
        narrate("4. A copy with an edited score does not verify.")
        Path("edited.json").write_text(_with_another_score(Path(_CERTIFICATE).read_text()))
        play("verify edited.json", expecting=1)
        narrate("5. A feature flag swaps in a vendor's model. No code changes. The daily re-check runs.")
        play("recheck --flag harbor-vendor-model=on --out recheck", expecting=1)
        narrate("6. The certificate that was valid a moment ago now says why it is not.")
        play(f"verify {_CERTIFICATE}", expecting=1)
        narrate("7. The ledger becomes pages for people who use no terminal.")
        play("site --out site", expecting=0)
        narrate("8. Harbor also refunds a donation, once the donor agrees. A drill plants faults in both turns.")
        play("drill certified --only refund --verbose", expecting=0)
    return folder


def player(run_command: Callable[[str], int]) -> Callable[..., None]:
    def play(command_line: str, *, expecting: int) -> None:
        if (code := run_command(command_line)) != expecting:
            raise NoVerdictError(f"The demo went wrong: that should have exited with {expecting}, not {code}.")

    return play


def _with_another_score(certificate: str) -> str:
    envelope = json.loads(certificate)
    statement = json.loads(base64.b64decode(envelope["payload"]))
    statement["predicate"]["trial"]["score"] -= 1
    return json.dumps(envelope | {"payload": base64.b64encode(json.dumps(statement).encode()).decode()})


def _unused_folder(out: Path | None) -> Path:
    """The demo overwrites nothing, not even an earlier demo that someone went on to play with."""
    parent = out or Path()
    numbered = (parent / f"{DEFAULT_FOLDER}-{number}" for number in itertools.count(2))
    choices = itertools.chain([out] if out else [], [parent / DEFAULT_FOLDER], numbered)
    return next(folder for folder in choices if not folder.exists() or not any(folder.iterdir()))


@contextlib.contextmanager
def apart_from_any_real_project() -> Iterator[None]:
    """In a pipeline, the demo must not sign with the real key, write the real ledger or open an incident."""
    before = dict(os.environ)
    for name in before:
        if name.startswith(("GATEKEEPER_", "CI_", "GITHUB_", "HARBOR_")) and name != "GATEKEEPER_DEBUG":
            del os.environ[name]
    os.environ["XDG_STATE_HOME"] = str(Path(".gatekeeper/state").resolve())
    try:
        yield
    finally:
        os.environ.clear()
        os.environ.update(before)
