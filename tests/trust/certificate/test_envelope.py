import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gatekeeper.trust.certificate.envelope import Envelope, signed_bytes
from gatekeeper.trust.standing.decision import NotAuthenticError, authenticate
from tests.support.issuer import Issuer, image

ISSUER = Issuer()
CERTIFICATE = ISSUER.certify(image("v1"), agent="ferry ???>>>~~~")


def test_dsse_vector():
    expected = b"DSSEv1 29 http://example.com/HelloWorld 11 hello world"
    assert signed_bytes("http://example.com/HelloWorld", b"hello world") == expected


def test_lengths_count_bytes():
    assert signed_bytes("é", "é".encode()) == "DSSEv1 2 é 2 é".encode()


def url_safe(document):
    assert {"+", "/"} & set(document["payload"])
    return json.dumps(document | {"payload": document["payload"].replace("+", "-").replace("/", "_")}).encode()


@pytest.mark.parametrize(
    "save",
    [
        url_safe,
        lambda document: json.dumps(document | {"note": "unknown keys are ignored"}, sort_keys=True).encode(),
        lambda document: json.dumps(document, indent=4).replace("\n", "\r\n").encode("utf-8-sig"),
        lambda document: json.dumps(document).encode("utf-16"),
        lambda document: json.dumps(document | {"signatures": [{"sig": document["signatures"][0]["sig"]}]}).encode(),
        lambda _: CERTIFICATE.envelope.to_bundle(ISSUER.key.public),
    ],
    ids=["url-safe", "reordered", "notepad", "powershell", "no keyid", "bundle"],
)
def test_it_is_the_same_certificate_however_it_was_saved(save):
    entry = authenticate(save(CERTIFICATE.envelope.document()), ISSUER.keys)
    assert (entry.id, entry.claim) == (CERTIFICATE.id, CERTIFICATE.claim)


@pytest.mark.parametrize(
    "change", [{"payloadType": "text/plain"}, {"signatures": []}, {"payload": "not base64!"}, {"payload": None}]
)
def test_a_malformed_envelope_is_refused(change):
    with pytest.raises(ValueError, match=r"\w"):
        Envelope.parse(json.dumps(CERTIFICATE.envelope.document() | change).encode())


@pytest.mark.parametrize("content", [b"", b"\xff\xfe\x00", b"[]", b'{"a":' * 100_000], ids=range(4))
def test_what_is_no_envelope_is_not_authentic(content):
    with pytest.raises(NotAuthenticError):
        authenticate(content, ISSUER.keys)


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.data())
def test_no_damage_makes_another_statement_authentic(data):
    content = CERTIFICATE.envelope.to_json()
    start = data.draw(st.integers(0, len(content)))
    damaged = content[:start] + data.draw(st.binary(max_size=3)) + content[start + data.draw(st.integers(0, 3)) :]
    try:
        assert authenticate(damaged, ISSUER.keys).id == CERTIFICATE.id
    except NotAuthenticError:
        assert damaged != content
