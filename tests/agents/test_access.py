"""Getting in, and keeping credentials where they belong."""

import asyncio
import base64
import itertools
import ssl
from pathlib import Path
from urllib.parse import parse_qs

import pytest
import trustme

from gatekeeper.agents.connect import connect
from gatekeeper.project.settings.model import Agent, OAuth2
from gatekeeper.project.transcript.model import Ask
from tests.support.asking import ask, ask_all
from tests.support.wire import Sent, as_json

YES = as_json({"answer": "Yes."})
STRANGER = Ask(("Hello",), anonymous=True)


def granting(**fields):
    numbers = itertools.count(1)
    return lambda _: as_json({"access_token": f"token-{next(numbers)}", **fields})


def oauth2(issuer):
    return {"token_url": issuer.url, "client_id": "gate", "client_secret": "s:3", "scope": "ask"}


def test_callers_share_one_token(wire):
    issuer, agent = wire(granting(expires_in=3600)), wire(YES)

    ask_all(["Hello"] * 5, at_once=True, url=agent.url, oauth2=oauth2(issuer))

    (request,) = issuer.seen
    assert base64.b64decode(request.headers["Authorization"].split()[1]) == b"gate:s%3A3"
    assert parse_qs(request.body) == {b"grant_type": [b"client_credentials"], b"scope": [b"ask"]}
    assert {seen.headers["Authorization"] for seen in agent.seen} == {"Bearer token-1"}


def test_a_token_is_renewed_when_it_runs_out(wire):
    issuer, agent = wire(granting(expires_in=0)), wire(YES)
    ask_all(["One", "Two"], url=agent.url, oauth2=oauth2(issuer))
    assert len({seen.headers["Authorization"] for seen in agent.seen}) == 2


def test_a_token_that_is_turned_down_is_replaced_and_both_are_known_as_secrets(wire):
    issuer, server = wire(granting()), wire(Sent(status=401), YES)
    agent = Agent("a", oauth2=OAuth2(**oauth2(issuer)))

    async def send():
        async with connect(agent, url=server.url, folder=Path(), files={}) as connection:
            return await connection.send(Ask(("Hello",))), connection.secrets

    reply, secrets = asyncio.run(send())

    assert (reply.text, server.seen[1].headers["Authorization"]) == ("Yes.", "Bearer token-2")
    assert {"token-1", "token-2"} <= secrets


def test_a_provider_that_wants_the_secret_in_the_form_gets_it(wire):
    issuer = wire(as_json({"error": "invalid_client"}, 401), granting())
    assert ask(url=wire(YES).url, oauth2=oauth2(issuer)).text == "Yes."
    assert parse_qs(issuer.seen[1].body)[b"client_secret"] == [b"s:3"]


@pytest.mark.parametrize("grant", [as_json({"error": "invalid_client"}, 401), as_json({"access_token": "a\nb"})])
def test_without_a_token_the_agent_is_not_asked(wire, grant):
    agent = wire(YES)
    reply = ask(url=agent.url, oauth2=oauth2(wire(grant)))
    assert (reply.failure.kind, agent.seen) == ("unreachable", [])


def test_a_stranger_carries_no_credential(wire):
    issuer, agent = wire(granting()), wire(YES)

    ask(
        STRANGER,
        url=agent.url.replace("//", "//me:hidden@") + "/ask?api-version=1&key=hidden",
        headers={"X-Ferry-Pass": "hidden", "Cookie": "sid=hidden", "Anthropic-Version": "1"},
        request={"api_key": "hidden", "max_tokens": 5, "q": "{{ question }}"},
        oauth2=oauth2(issuer),
    )

    (seen,) = agent.seen
    assert (seen.path, seen.json, issuer.seen) == ("/ask?api-version=1", {"max_tokens": 5, "q": "Hello"}, [])
    assert "hidden" not in str(seen.headers)
    assert (seen.headers["Authorization"], seen.headers["Anthropic-Version"]) == (None, "1")


def test_a_token_read_from_a_file_loses_its_line_break(wire):
    agent = wire(YES)
    ask(url=agent.url, headers={"Authorization": "Bearer abc\n"})
    assert agent.seen[0].headers["Authorization"] == "Bearer abc"


@pytest.mark.parametrize("status", [301, 302, 307, 308])
def test_a_redirect_is_followed_within_the_origin_only(wire, status):
    elsewhere = wire(YES)
    near = wire(Sent(b"", status, {"Location": "/ask/"}), YES)
    far = wire(Sent(b"", status, {"Location": elsewhere.url}))

    followed, stopped = (ask("Hello", url=each.url, headers={"X-Key": "k"}) for each in (near, far))

    assert (followed.text, near.seen[1].headers["X-Key"], near.seen[1].json) == ("Yes.", "k", {"question": "Hello"})
    assert "another origin" in stopped.failure.detail
    assert elsewhere.seen == []


@pytest.fixture
def private_tls(tmp_path):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.configure_trust(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    caller = authority.issue_cert("gate.example")
    caller.cert_chain_pems[0].write_to_path(tmp_path / "caller.pem")
    caller.private_key_pem.write_to_path(tmp_path / "caller.key")
    return context


def test_a_private_authority_is_trusted_only_when_named(wire, private_tls, tmp_path):
    agent = wire(YES, tls=private_tls)

    untrusted = ask(url=agent.url, retries=3)

    assert "is not trusted" in untrusted.failure.detail
    assert untrusted.retries == ()
    assert ask(url=agent.url, tls={"ca": "ca.pem"}, folder=tmp_path).text == "Yes."


def test_a_client_certificate_is_shown_but_not_by_a_stranger(wire, private_tls, tmp_path):
    private_tls.verify_mode = ssl.CERT_REQUIRED
    agent = wire(YES, tls=private_tls)
    tls = {"ca": "ca.pem", "certificate": "caller.pem", "key": "caller.key"}

    known, stranger = ask_all(["Hello", STRANGER], url=agent.url, tls=tls, folder=tmp_path)

    assert (known.text, stranger.failure is None, len(agent.seen)) == ("Yes.", False, 1)


def test_a_proxy_from_the_settings_gets_the_request_and_its_own_password(wire):
    agent, proxy = wire(None), wire(YES)

    reply = ask(url=f"{agent.url}/ask", proxy=proxy.url.replace("//", "//me:pw@"))

    assert (reply.text, proxy.seen[0].path, agent.seen) == ("Yes.", f"{agent.url}/ask", [])
    assert proxy.seen[0].headers["Proxy-Authorization"] == "Basic bWU6cHc="


def test_a_proxy_from_the_environment_is_used_but_not_for_this_machine(wire, monkeypatch):
    agent, proxy = wire(YES), wire(YES)
    monkeypatch.setenv("http_proxy", proxy.url)
    monkeypatch.setenv("no_proxy", "other.invalid")

    ask(url="http://ferry.invalid/ask")
    ask(url=agent.url)

    assert ([seen.path for seen in proxy.seen], len(agent.seen)) == (["http://ferry.invalid/ask"], 1)
