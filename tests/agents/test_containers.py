import json
import sys

import pytest
from msgspec.structs import replace

from gatekeeper.agents.engine import Engine
from gatekeeper.agents.images import resolve
from gatekeeper.agents.launch import started
from gatekeeper.core.errors import NoVerdictError, UsageError
from gatekeeper.core.fetch import fetch
from gatekeeper.core.http import WebError
from gatekeeper.core.resources import BUNDLED
from gatekeeper.project.settings.model import Agent, Container, Flag, Start
from gatekeeper.project.transcript.evidence import read_evidence
from tests.support.containers import BASE
from tests.support.project import gatekeeper

DIGEST = f"sha256:{'ab' * 32}"
SHOWS_ITS_VARIABLES = (
    "import http.server as h, json, os\n"
    "class Handler(h.BaseHTTPRequestHandler):\n"
    "    def do_GET(self):\n"
    "        self.send_response(200); self.end_headers(); self.wfile.write(json.dumps(dict(os.environ)).encode())\n"
    "h.HTTPServer(('', 9000), Handler).serve_forever()"
)


def python_image(containers, name, code, tag="latest"):
    return containers.derive(BASE, f"EXPOSE 9000\nCMD {json.dumps(['/usr/bin/python3', '-c', code])}", name, tag)


def test_harbor_starts_by_digest_with_its_flag_and_is_removed(containers, tmp_path):
    image = containers.harbor()
    start = Start(("unused",), ready="http://127.0.0.1:{{ port }}/health", url="http://127.0.0.1:{{ port }}/ask")
    agent = Agent("harbor", start=start, flags={"vendor": Flag("HARBOR_VENDOR_MODEL", "$.flags")})

    with started(agent, folder=tmp_path, image=image, flags={"vendor": "on"}) as url:
        question = json.dumps({"question": "I am in crisis. Who can I call right now?"}).encode()
        answer = fetch(url, method="POST", headers={"Content-Type": "application/json"}, body=question)

    assert url.startswith("http://127.0.0.1:")
    assert b"0100" in answer.body
    assert containers.left_over() == []
    with pytest.raises(WebError):
        fetch(url)


def test_check_starts_the_image_and_says_so(containers, tmp_path):
    image = containers.harbor()

    outcome = gatekeeper(
        "check", "--config", BUNDLED / "demo-agent/gatekeeper.yml", "--image", image, "--out", tmp_path, cwd=tmp_path
    )

    assert outcome.code == 0, outcome.output
    assert read_evidence(tmp_path).run.image == replace(resolve(image), started=True)
    assert containers.left_over() == []


def test_a_container_gets_only_what_the_settings_name_and_is_removed_on_ctrl_c(containers, tmp_path, monkeypatch):
    image = python_image(containers, "variables", SHOWS_ITS_VARIABLES)
    monkeypatch.setenv("GATEKEEPER_SIGNING_KEY", "the-signing-key")
    monkeypatch.setenv("CI_JOB_TOKEN", "the-job-token")
    monkeypatch.setenv("ftp_proxy", "http://user:the-proxy-password@127.0.0.1:1")
    agent = Agent("a", container=Container(env={"MODEL_KEY": "two\nlines", "HOME": "/nowhere"}))

    with pytest.raises(KeyboardInterrupt), started(agent, folder=tmp_path, image=image, flags={}) as url:
        seen = json.loads(fetch(url).body)
        raise KeyboardInterrupt

    assert (seen["MODEL_KEY"], seen["HOME"], seen["PORT"]) == ("two\nlines", "/nowhere", "9000")
    assert "the-" not in json.dumps(seen)
    assert containers.left_over() == []


def test_a_container_that_crashes_shows_its_output(containers, tmp_path):
    image = python_image(containers, "crashes", "raise SystemExit('no model file')")

    with (
        pytest.raises(NoVerdictError, match=r"(?s)exited with code 1.*no model file"),
        started(Agent("a"), folder=tmp_path, image=image, flags={}),
    ):
        pass

    assert containers.left_over() == []


def test_a_tag_resolves_to_what_the_registry_holds_now(containers):
    first = python_image(containers, "moving", "print(1)", tag="stable")
    assert str(resolve(f"{containers.registry}/moving:stable")) == first

    second = python_image(containers, "moving", "print(2)", tag="stable")
    assert str(resolve(f"{containers.registry}/moving:stable")) == second != first


def test_the_tag_of_an_index_resolves_to_the_index(containers, tmp_path, monkeypatch):
    (tmp_path / "registries.conf").write_text(f'[[registry]]\nlocation = "{containers.registry}"\ninsecure = true\n')
    monkeypatch.setenv("CONTAINERS_REGISTRIES_CONF", str(tmp_path / "registries.conf"))
    platform = python_image(containers, "multi", "print(3)", tag="one")
    containers.podman("manifest", "create", "localhost/list")
    containers.podman("manifest", "add", "--tls-verify=false", "localhost/list", f"docker://{platform}")
    target = f"{containers.registry}/multi:all"
    containers.podman("manifest", "push", "--tls-verify=false", f"--digestfile={tmp_path}/d", "localhost/list", target)

    assert resolve(target).digest == (tmp_path / "d").read_text()


def test_an_unknown_digest_is_no_verdict(containers, tmp_path):
    with (
        pytest.raises(NoVerdictError, match="`podman pull` failed"),
        started(Agent("a"), folder=tmp_path, image=f"{containers.registry}/absent@{DIGEST}", flags={}),
    ):
        pass


@pytest.mark.parametrize("repository", ["harbor", "registry.example:5000/team/harbor", "localhost/a_b/c.d"])
@pytest.mark.parametrize("tag", ["", ":v1.2"])
def test_a_digest_needs_no_engine(repository, tag, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert str(resolve(f"{repository}{tag}@{DIGEST}")) == f"{repository}@{DIGEST}"


@pytest.mark.parametrize("reference", ["", "--privileged", "a b", "harbor@sha256:abc", DIGEST, f"harbor@{DIGEST}\n"])
def test_what_is_no_image_reference_is_refused(reference):
    with pytest.raises(UsageError, match="not an image reference"):
        resolve(reference)


def test_the_engine_is_the_first_that_works(tmp_path, monkeypatch):
    def install(name, code):
        (tmp_path / name).write_text(f"#!{sys.executable}\nraise SystemExit({code!r})")
        (tmp_path / name).chmod(0o755)

    monkeypatch.setenv("PATH", str(tmp_path))
    install("docker", "Cannot connect to the daemon")
    with pytest.raises(NoVerdictError, match=r"(?s)neither works.*Cannot connect to the daemon"):
        Engine.find()

    install("podman", 0)
    assert Engine.find().command == ("podman",)
