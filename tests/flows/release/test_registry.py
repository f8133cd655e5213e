"""What docker-registry cannot play: the referrers API, token services and redirects."""

import base64
import json
import os
from urllib.parse import parse_qs, urlsplit

import pytest

from gatekeeper.core.files import digest
from gatekeeper.flows.release.logins import Login, login_for
from gatekeeper.flows.release.referrers import add_bundle
from gatekeeper.flows.release.registry import Repository
from tests.support.issuer import Issuer
from tests.support.releasing import script
from tests.support.wire import Sent, Wire, as_json

MANIFEST = b'{"schemaVersion": 2}'
BASIC = "Basic " + base64.b64encode(b"ci:s3cret:word").decode()


class Server(Wire):
    def __init__(self, respond):
        super().__init__(respond)
        plain = self.RequestHandlerClass
        self.RequestHandlerClass = type("Handler", (plain,), {"do_PUT": plain.do_POST})


class Registry:
    """Has the referrers API, one referrer to a page, and keeps its blobs at another origin."""

    def __init__(self):
        self.server, self.storage, self.tokens = Server(self._serve), Server(self._store), Server(self._grant)
        self.host = self.server.url.removeprefix("http://")
        self.image = f"{self.host}/team/ferry@{digest(MANIFEST)}"
        self.challenge = f'Bearer realm="{self.tokens.url}/token?tenant=1",service="registry, inc"'
        self.accepted = "Bearer granted"
        self.content = {digest(MANIFEST): MANIFEST}
        self.referrers = []

    def _grant(self, seen):
        known = seen.headers["Authorization"] == BASIC or b"refresh_token=refresh" in seen.body
        return as_json({"access_token": "granted"}) if known else Sent(status=401)

    def _store(self, seen):
        if seen.method == "GET":
            return Sent(self.content[seen.path[1:]])
        assert seen.path == f"/upload?signature=a%2Fb%3D&digest={digest(seen.body)}"
        self.content[digest(seen.body)] = seen.body
        return Sent(status=201)

    def _serve(self, seen):
        if seen.headers["Authorization"] != self.accepted:
            return Sent(status=401, headers={"WWW-Authenticate": self.challenge})
        address = urlsplit(seen.path)
        kind, _, name = address.path.removeprefix("/v2/team/ferry/").partition("/")
        match seen.method, kind:
            case "POST", "blobs":
                return Sent(status=202, headers={"Location": f"{self.storage.url}/upload?signature=a%2Fb%3D"})
            case "GET", "blobs":
                return Sent(status=307, headers={"Location": f"{self.storage.url}/{name}"})
            case "PUT", "manifests":
                assert name == digest(seen.body)
                self.content[name] = seen.body
                listed = {key: seen.json[key] for key in ("mediaType", "artifactType")}
                self.referrers.append(listed | {"digest": name, "size": len(seen.body)})
                return Sent(status=201, headers={"OCI-Subject": seen.json["subject"]["digest"]})
            case "GET", "referrers":
                page = int(address.query or 0)
                more = {"Link": f'<{address.path}?{page + 1}>; rel="next"'} if self.referrers[page + 1 :] else {}
                return as_json({"manifests": self.referrers[page : page + 1]}, **more)
        return Sent(self.content[name]) if name in self.content else Sent(status=404)


@pytest.fixture(autouse=True)
def _no_logins_of_this_machine(monkeypatch, tmp_path):
    for name in ("DOCKER_AUTH_CONFIG", "DOCKER_CONFIG", "REGISTRY_AUTH_FILE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))


@pytest.fixture
def remote(project, monkeypatch):
    registry = Registry()
    for name, value in {"": registry.host, "_USER": "ci", "_PASSWORD": "s3cret:word"}.items():
        monkeypatch.setenv(f"CI_REGISTRY{name}", value)
    with registry.server, registry.storage, registry.tokens:
        yield registry


@pytest.fixture
def issuer(project, remote):
    issuer = Issuer()
    issuer.certify(remote.image)
    issuer.install(project.folder)
    return issuer


def attach(project, entry, *options):
    project.write("certificate.json", entry.envelope.to_json().decode())
    return project.run("attach", "certificate.json", *options)


def docker_config(project, document):
    (project.folder / ".docker").mkdir()
    project.write(".docker/config.json", json.dumps(document))


def test_the_login_goes_to_the_token_service_alone_and_the_token_to_the_registry_alone(project, remote, issuer):
    assert attach(project, issuer.entries[0]).code == 0
    assert project.run("verify", "--image", remote.image).code == 0

    assert {seen.headers["Authorization"] for seen in remote.server.seen} == {None, "Bearer granted"}
    assert {(seen.method, seen.headers["Authorization"]) for seen in remote.storage.seen} == {
        ("PUT", None),
        ("GET", None),
    }
    asked = [parse_qs(urlsplit(seen.path).query) for seen in remote.tokens.seen]
    wanted = {"tenant": ["1"], "service": ["registry, inc"]}
    assert asked == [wanted | {"scope": [f"repository:team/ferry:{rights}"]} for rights in ("pull,push", "pull")]


def test_a_challenge_from_where_a_redirect_led_is_not_met(project, remote, issuer):
    attach(project, issuer.entries[0])
    with Server(lambda seen: as_json({"token": "x"})) as other:
        remote.storage.respond = lambda seen: Sent(
            status=401, headers={"WWW-Authenticate": f'Bearer realm="{other.url}"'}
        )

        assert project.run("verify", "--image", remote.image).code == 3
        assert other.seen == []


def test_basic_authentication_from_the_docker_config(project, remote, issuer, monkeypatch):
    monkeypatch.delenv("CI_REGISTRY")
    remote.challenge, remote.accepted = 'Basic realm="registry"', BASIC
    docker_config(project, {"auths": {f"https://{remote.host}/v1/": {"auth": BASIC.split()[1]}}})

    assert attach(project, issuer.entries[0]).code == 0


def test_an_identity_token_is_exchanged(project, remote, issuer, monkeypatch):
    monkeypatch.delenv("CI_REGISTRY")
    monkeypatch.setenv("DOCKER_AUTH_CONFIG", json.dumps({"auths": {remote.host: {"identitytoken": "refresh"}}}))

    assert attach(project, issuer.entries[0]).code == 0


def test_a_credential_helper_is_asked(project, monkeypatch):
    answer = """read server; [ "$server" = registry.example ] && echo '{"Username": "u", "Secret": "p"}'"""
    script(project, "docker-credential-vault", answer)
    monkeypatch.setenv("PATH", f"{project.folder}{os.pathsep}{os.environ['PATH']}")
    docker_config(project, {"credsStore": "vault"})

    assert (login_for("registry.example"), login_for("other.example")) == (Login("u", "p"), None)


def test_a_login_for_another_registry_is_not_sent(project, remote, issuer, monkeypatch):
    monkeypatch.setenv("CI_REGISTRY", "registry.example")

    outcome = attach(project, issuer.entries[0])

    assert (outcome.code, [seen.headers["Authorization"] for seen in remote.tokens.seen]) == (3, [None])
    assert "Log in with" in outcome.output


def test_of_several_certificates_the_newest_trusted_one_is_verified(project, remote, issuer):
    issuer.wait(seconds=1)
    newest = issuer.certify(remote.image)
    issuer.install(project.folder)
    stranger = Issuer(now=issuer.now)
    stranger.wait(seconds=1)
    stranger.certify(remote.image)
    stranger.install(project.folder / "stranger")
    attach(project, stranger.entries[0], "--config", "stranger/gatekeeper.yml")
    assert project.run("verify", "--image", remote.image).code == 1

    for entry in reversed(issuer.entries):
        attach(project, entry)
    verified = json.loads(project.run("verify", "--image", remote.image, "--json").output)

    assert (len(remote.referrers), verified["status"], verified["statement"]["id"]) == (3, "valid", newest.id)


def test_another_tools_large_attachment_is_passed_over(project, remote, issuer):
    attach(project, issuer.entries[0])
    add_bundle(Repository(remote.image.partition("@")[0]), digest(MANIFEST), bytes(5_000_000), {})

    assert project.run("verify", "--image", remote.image).code == 0


def test_a_revoked_certificate_is_not_attached_and_one_attached_before_does_not_verify(project, remote, issuer):
    attach(project, issuer.entries[0])
    issuer.revoke(issuer.entries[0])
    issuer.install(project.folder)

    assert [attach(project, issuer.entries[0]).code, project.run("verify", "--image", remote.image).code] == [1, 1]
    assert len(remote.referrers) == 1


def test_with_nothing_attached_the_standing_is_unknown(project, remote, issuer):
    assert [project.run("verify", "--image", remote.image).code, project.run("verify").code] == [3, 2]


def test_an_image_that_was_never_pushed_is_named_as_the_cause(project, remote, issuer):
    remote.content.clear()

    assert "Push the image first" in attach(project, issuer.entries[0]).output


@pytest.mark.parametrize(
    ("name", "url"),
    [
        ("python", "https://registry-1.docker.io/v2/library/python/"),
        ("docker.io/team/ferry", "https://registry-1.docker.io/v2/team/ferry/"),
        ("registry.example:5050/a/b/c", "https://registry.example:5050/v2/a/b/c/"),
        ("localhost:5000/ferry", "http://localhost:5000/v2/ferry/"),
    ],
)
def test_where_a_repository_is(name, url):
    assert str(Repository(name).url) == url
