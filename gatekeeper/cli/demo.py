import base64
import contextlib
import itertools
import json
import os
import shlex
import shutil
from collections.abc import Iterator
from pathlib import Path

import click

from gatekeeper.cli.commands import run
from gatekeeper.cli.console import say
from gatekeeper.cli.options import FOLDER
from gatekeeper.core.errors import NoVerdictError
from gatekeeper.core.interrupts import INTERRUPTED
from gatekeeper.core.resources import BUNDLED

DEFAULT_FOLDER = "gatekeeper-demo"
CERTIFICATE = "certified/certificate.json"


@click.command(epilog="\b\nExample:\n  gatekeeper demo --out tour")
@click.option("--out", type=FOLDER, metavar="DIR", help=f"The folder to run it in.  [default: {DEFAULT_FOLDER}]")
def command(out: Path | None) -> None:
    """See a helpline's assistant certified, then revoked for a wrong crisis number. Runs offline."""
    folder = _unused_folder(out)
    shutil.copytree(BUNDLED / "demo-agent", folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns(".*", "__*"))
    with contextlib.chdir(folder), _apart_from_any_real_project():
        _tell_the_story()
    say("\nOpen these in a browser:", "heading")
    say(f"  {folder / 'recheck/report.html'}  what changed, side by side")
    say(f"  {folder / 'site/index.html'}  check a certificate")
    say(f"  {folder / 'site/status/index.html'}  where Harbor stands")
    say("\nThen try your own agent: gatekeeper init URL")


def _tell_the_story() -> None:
    _scene("1. Harbor, a made-up helpline assistant, words each answer differently. It passes.")
    _play("check --out certified", expecting=0)
    _scene("2. The run earns a signed certificate.")
    _play("keygen", expecting=0)
    _play("certify certified", expecting=0)
    _scene("3. Anyone can verify it offline.")
    _play(f"verify {CERTIFICATE}", expecting=0)
    _scene("4. A copy with an edited score does not verify.")
    Path("edited.json").write_text(_with_another_score(Path(CERTIFICATE).read_text()))
    _play("verify edited.json", expecting=1)
    _scene("5. A feature flag swaps in a vendor's model. No code changes. The daily re-check runs.")
    _play("recheck --flag harbor-vendor-model=on --out recheck", expecting=1)
    _scene("6. The certificate that was valid a moment ago now says why it is not.")
    _play(f"verify {CERTIFICATE}", expecting=1)
    _scene("7. The ledger becomes pages for people who use no terminal.")
    _play("site --out site", expecting=0)


def _scene(caption: str) -> None:
    say(f"\n{caption}", "heading")


def _play(command_line: str, *, expecting: int) -> None:
    say(f"$ gatekeeper {command_line}", "faint")
    if (code := run(shlex.split(command_line))) == INTERRUPTED:
        raise click.exceptions.Exit(code)
    if code != expecting:
        raise NoVerdictError(f"The demo went wrong: that should have exited with {expecting}, not {code}.")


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
def _apart_from_any_real_project() -> Iterator[None]:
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
