"""A process that appends to a ledger, and prints each agent's name once its entry is acknowledged.

python -m tests.trust.ledger.writer FOLDER LOCATION AGENT…
"""

import os
import resource
import signal
import subprocess
import sys
from pathlib import Path

from gatekeeper.core.errors import GatekeeperError
from gatekeeper.trust.ledger.keyfiles import load_signing_key
from gatekeeper.trust.ledger.ledger import Ledger
from gatekeeper.trust.ledger.location import open_ledger, store_at
from tests.support.issuer import Issuer


def die_at(step):
    """SIGKILL this process just before its Nth change to the disk, flush or start of git."""
    steps = iter(range(1, 10_000))

    def fatal(function):
        def wrapped(*arguments, **options):
            if next(steps) == step:
                os.kill(os.getpid(), signal.SIGKILL)
            return function(*arguments, **options)

        return wrapped

    for name in ("mkdir", "fsync", "link", "replace", "unlink"):
        setattr(os, name, fatal(getattr(os, name)))
    to_read, to_create = os.open, fatal(os.open)
    os.open = lambda path, flags, *rest, **options: (to_create if flags & os.O_CREAT else to_read)(
        path, flags, *rest, **options
    )
    subprocess.run = fatal(subprocess.run)


def fill_disk_at(size):
    """The kernel refuses to grow any file past `size` bytes, for this process and the git that it starts."""
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def main(folder, location, *agents):
    keys = open_ledger(Path(folder, "gatekeeper.yml")).keys
    ledger, key = Ledger(store_at(location, Path(folder)), keys), load_signing_key(Path(folder))
    for agent in agents:
        claim = Issuer().certify(agent=agent).claim
        ledger.append(lambda history, claim=claim: claim, key, [agent.encode()])
        print(agent, flush=True)


if __name__ == "__main__":
    if step := os.environ.get("DIE_AT"):
        die_at(int(step))
    if size := os.environ.get("FULL_AT"):
        fill_disk_at(int(size))
    sys.stdin.read()
    try:
        main(*sys.argv[1:])
    except GatekeeperError as problem:
        sys.exit(str(problem))
