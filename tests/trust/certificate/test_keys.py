import base64
from datetime import UTC, datetime

import pytest

from gatekeeper.trust.certificate.keys import (
    PublicKey,
    Retirement,
    SigningKey,
    format_keyring,
    keyring_of,
    parse_keyring,
)

# RFC 8032, section 7.1: seed, public key, message, signature.
VECTORS = [
    (
        "9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60",
        "d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a",
        "",
        "e5564300c360ac729086e2cc806e828a84877f1eb8e5d974d873e06522490155"
        "5fb8821590a33bacc61e39701cf9b46bd25bf5f0595bbe24655141438e7a100b",
    ),
    (
        "4ccd089b28ff96da9db6c346ec114e0f5b8a319f35aba624da8cf6ed4fb8a6fb",
        "3d4017c3e843895a92b70aa74d1b7ebc9c982ccf2ec4968cc0cd55f12af4660c",
        "72",
        "92a009a9f0d4cab8720e820b5f642540a2b27b5416503f8fb3762223ebdb69da"
        "085ac1e43e15996e458f3613d0f11d8c387b2eaeb4302aeeb00d291612bb0c00",
    ),
    (
        "c5aa8df43f9f837bedb7442f31dcb7b166d38535076f094b85ce3a2e0b4458f7",
        "fc51cd8e6218a1a38da47ed00230f0580816ed13ba3303ac5deb911548908025",
        "af82",
        "6291d657deec24024827e69c3abe01a30ce548a284743a445e3680d7db5ac3ac"
        "18ff9b538d16f290ae67f760984dc6594a7c15e9716ed28dc027beceea1ec40a",
    ),
]
NOON = datetime(2027, 1, 2, 12, tzinfo=UTC)


def pem_of(*keys):
    return format_keyring(keyring_of(keys))


@pytest.mark.parametrize("vector", VECTORS, ids=["empty", "one byte", "two bytes"])
def test_rfc_8032_vectors(vector):
    seed, public, message, signature = map(bytes.fromhex, vector)
    key = SigningKey(seed)

    assert (key.public.raw, key.sign(message)) == (public, signature)
    assert key.public.verifies(message, signature)
    assert not key.public.verifies(message + b"!", signature)
    assert not key.public.verifies(message, signature[:-1])


def test_the_signing_key_is_read_as_a_line_or_as_pem():
    key = SigningKey.generate()
    pem = f"-----BEGIN PRIVATE KEY-----\r\n{key.to_line()}\r\n-----END PRIVATE KEY-----\r\n"

    assert SigningKey.parse(f" {key.to_line()}\n").public == SigningKey.parse(pem).public == key.public


def test_a_bad_signing_key_is_never_quoted():
    cut = SigningKey.generate().to_line()[:-4]
    with pytest.raises(ValueError, match="not an Ed25519 private key") as refusal:
        SigningKey.parse(cut)
    assert cut not in str(refusal.value)


def test_a_keyring_survives_writing_with_keys_in_use_first():
    old = SigningKey.generate().public._replace(retirement=Retirement(NOON, "sha256:" + "a" * 64))
    unused = SigningKey.generate().public._replace(retirement=Retirement(NOON, None))
    new = SigningKey.generate().public
    text = "# Our keys\n" + pem_of(old, unused, new).replace("\n", " \r\n")

    assert list(parse_keyring(text).values()) == [new, old, unused]


def test_listing_a_retired_key_again_does_not_bring_it_back():
    key = SigningKey.generate().public
    retired = key._replace(retirement=Retirement(NOON, None))

    assert parse_keyring(pem_of(retired) + pem_of(key)) == parse_keyring(pem_of(key) + pem_of(retired))
    assert parse_keyring(pem_of(retired) + pem_of(key))[key.id].retirement


@pytest.mark.parametrize("raw", [b"\x01" + bytes(31), bytes(32), b"\xec" + b"\xff" * 30 + b"\x7f"])
def test_a_small_order_key_is_refused(raw):
    with pytest.raises(ValueError, match="weak key"):
        parse_keyring(pem_of(PublicKey(raw)))


@pytest.mark.parametrize(
    "template",
    [
        "Retierd: 2027-01-02T12:00:00Z\n{pem}",
        "Retired: last week\n{pem}",
        "Retired: 2027-01-02T12:00:00\n{pem}",
        "Last-Entry: none\n{pem}",
        "{pem}Retired: 2027-01-02T12:00:00Z\n",
    ],
)
def test_a_retirement_that_is_not_understood_never_leaves_the_key_trusted(template):
    with pytest.raises(ValueError, match="line"):
        parse_keyring(template.format(pem=pem_of(SigningKey.generate().public)))


def test_a_key_of_another_algorithm_is_refused():
    x25519 = base64.b64encode(bytes.fromhex("302a300506032b656e032100") + bytes(range(32))).decode()
    with pytest.raises(ValueError, match="not an Ed25519 public key"):
        parse_keyring(f"-----BEGIN PUBLIC KEY-----\n{x25519}\n-----END PUBLIC KEY-----\n")
