"""A real registry and a real podman, each with storage of its own."""

import os
import re
import shlex
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.support.tools import need

ROOT = Path(__file__).parents[2]
ROOTFS = ROOT / ".tools" / "python-rootfs.tar"
BASE = "localhost/base:1"

# These suit a CI job that is itself a container: low limits, no systemd, and no change to the host's firewall.
PODMAN_SETTINGS = """
[containers]
default_ulimits = ["nofile=1024:1024", "nproc=1024:1024"]
netns = "slirp4netns"
log_driver = "k8s-file"
[engine]
runtime = "runc"
cgroup_manager = "cgroupfs"
events_logger = "none"
"""


class Containers:
    def __init__(self, folder, registry):
        self.folder = folder
        # As in an image reference: 127.0.0.1:PORT.
        self.registry = registry
        (folder / "containers.conf").write_text(PODMAN_SETTINGS)
        self._podman = ["env", f"CONTAINERS_CONF={folder}/containers.conf", need("podman")]
        self._podman += ["--root", f"{folder}/root", "--runroot", f"{folder}/run", "--tmpdir", f"{folder}/tmp"]
        # The value for GATEKEEPER_CONTAINER_ENGINE.
        self.engine = shlex.join(self._podman)

    def podman(self, *arguments):
        done = subprocess.run([*self._podman, *map(str, arguments)], capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def build(self, context, name, tag="latest"):
        """Builds a Containerfile that starts `FROM ${BASE}`, pushes it, and returns REPOSITORY@DIGEST."""
        repository, digest = f"{self.registry}/{name}", self.folder / "digest"
        options = ["--pull-never", "--network=none", f"--build-arg=BASE={BASE}", f"--tag={repository}:{tag}"]
        self.podman("build", *options, context)
        self.podman("push", "--tls-verify=false", f"--digestfile={digest}", f"{repository}:{tag}")
        return f"{repository}@{digest.read_text()}"

    def harbor(self, name="harbor", tag="latest"):
        return self.build(ROOT / "demo-agent", name, tag)

    def derive(self, parent, instructions, name, tag="latest"):
        """Builds and pushes `parent` with more Containerfile lines on top."""
        context = self.folder / os.urandom(4).hex()
        context.mkdir()
        if parent != BASE:
            self.podman("pull", "--tls-verify=false", parent)
        (context / "Containerfile").write_text(f"FROM {parent}\n{instructions}\n")
        return self.build(context, name, tag)

    def left_over(self):
        return self.podman("ps", "--all", "--quiet").split()


@contextmanager
def serving_registry(folder):
    """HOST:PORT of an empty registry that speaks plain HTTP."""
    settings, log = folder / "registry.yml", folder / "log"
    settings.write_text(
        f"version: 0.1\nstorage: {{filesystem: {{rootdirectory: {folder}/data}}}}\nhttp: {{addr: '127.0.0.1:0'}}\n"
    )
    with (
        log.open("w") as output,
        subprocess.Popen([need("docker-registry"), "serve", settings], stdout=output, stderr=output) as server,
    ):
        try:
            while not (listening := re.search(r"listening on (127\.0\.0\.1:\d+)", log.read_text())):
                assert server.poll() is None, log.read_text()
                time.sleep(0.05)
            yield listening[1]
        finally:
            server.kill()


@contextmanager
def serving_containers(registry):
    if not ROOTFS.exists():
        need(ROOTFS)
    # podman limits the length of its paths.
    with TemporaryDirectory(prefix="podman", ignore_cleanup_errors=True) as folder:
        host = Containers(Path(folder), registry)
        host.podman("import", ROOTFS, BASE)
        yield host
        host.podman("rm", "--all", "--force", "--time=0")
        host.podman("rmi", "--all", "--force")


@pytest.fixture(scope="session")
def registry(tmp_path_factory):
    with serving_registry(tmp_path_factory.mktemp("registry")) as address:
        yield address


@pytest.fixture(scope="session")
def container_host(registry):
    with serving_containers(registry) as host:
        yield host


@pytest.fixture
def containers(container_host, monkeypatch):
    monkeypatch.setenv("GATEKEEPER_CONTAINER_ENGINE", container_host.engine)
    return container_host
