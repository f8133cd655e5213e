import gzip
import itertools
import ssl
import subprocess
import sys
import time

import pytest
import trustme

from gatekeeper.core.fetch import fetch
from gatekeeper.core.http import WebError
from tests.support.wire import Sent


def test_any_status_is_a_response(wire):
    response = fetch(wire(Sent(b"gone", 404, {"X-Why": "moved"})).url)
    assert (response.status, response.ok, response.body, response.headers["x-why"]) == (404, False, b"gone", "moved")


def test_a_download_follows_a_redirect_to_another_origin_without_credentials(wire):
    storage = wire(Sent(b"blob"))
    signed = "/blob?signature=a%2Fb%3D%7E"
    front = wire(Sent(b"", 307, {"Location": storage.url + signed}))

    response = fetch(front.url, headers={"Accept": "text/plain", "Authorization": "a", "PRIVATE-TOKEN": "b"})

    (seen,) = storage.seen
    assert response.redirected
    assert (response.body, seen.path, seen.headers["Accept"]) == (b"blob", signed, "text/plain")
    assert (seen.headers["Authorization"], seen.headers["PRIVATE-TOKEN"]) == (None, None)


def test_an_upload_does_not_leave_its_origin(wire):
    elsewhere = wire(Sent())
    with pytest.raises(WebError, match="another origin"):
        fetch(wire(Sent(b"", 307, {"Location": elsewhere.url})).url, method="POST", body=b"secret")
    assert elsewhere.seen == []


@pytest.mark.parametrize(
    ("sent", "says"),
    [
        (Sent(b"", 302, {"Location": "/again"}), "more than 5 times"),
        (Sent(b"", 302, {"Location": "file:///absent"}), "not an http"),
        (Sent(b"x" * 1001), "over the limit"),
        (Sent(time.sleep(0.05) or b"x" for _ in itertools.count()), "within 0.5 s"),
        (None, "before a whole reply"),
    ],
)
def test_a_fetch_is_bounded_and_its_error_never_shows_the_path(wire, sent, says):
    with pytest.raises(WebError, match=says) as caught:
        fetch(f"{wire(sent).url}/hooks/secret", limit=1000, timeout=0.5)
    assert "secret" not in str(caught.value)


@pytest.mark.parametrize("trusted", [True, False])
def test_the_command_line_still_checks_against_the_systems_certificates(wire, tmp_path, monkeypatch, trusted):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    (authority if trusted else trustme.CA()).cert_pem.write_to_path(tmp_path / "system.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "system.pem"))
    code = f"import gatekeeper.cli.main, gatekeeper.core.fetch as web; web.fetch({wire(Sent(), tls=context).url!r})"

    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)

    assert (done.returncode == 0, "is not trusted" in done.stderr) == (trusted, not trusted)


def test_a_login_in_the_address_is_sent_and_nothing_is_logged(wire, caplog):
    server = wire(Sent())
    with caplog.at_level("INFO"):
        fetch(server.url.replace("://", "://ann:p%40ss@") + "/hooks/secret")
    assert server.seen[0].headers["Authorization"] == "Basic YW5uOnBAc3M="
    assert "secret" not in caplog.text


def test_the_limit_is_for_the_body_after_decompression(wire):
    with pytest.raises(WebError, match="over the limit"):
        fetch(wire(Sent(gzip.compress(b"x" * 5000), headers={"Content-Encoding": "gzip"})).url, limit=1000)
