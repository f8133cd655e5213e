"""Tools that know nothing of Gatekeeper accept what it signs, and refuse an edited copy."""

import json
import subprocess

import pytest
from cryptography.hazmat.primitives.serialization import load_pem_public_key
from google.protobuf import json_format
from in_toto_attestation.v1.statement import Statement
from in_toto_attestation.v1.statement_pb2 import Statement as StatementMessage
from securesystemslib.dsse import Envelope
from securesystemslib.exceptions import VerificationError
from securesystemslib.signer import SSlibKey

from gatekeeper.trust.certificate.claims import Certificate
from gatekeeper.trust.certificate.entry import predicate_type
from gatekeeper.trust.certificate.keys import Retirement, format_keyring
from tests.support.issuer import Issuer, edited, image
from tests.support.tools import need


def cosign_accepts(folder, issuer, option, content, digest):
    (folder / "keys.pub").write_text(format_keyring(issuer.keys))
    (folder / "signed.json").write_bytes(content)
    command = [need("cosign"), "verify-blob-attestation", "--key", "keys.pub", "--insecure-ignore-tlog"]
    command += ["--type", predicate_type(Certificate), option, "signed.json"]
    command += ["--digest", digest.rpartition(":")[2], "--digestAlg", "sha256"]
    return subprocess.run(command, cwd=folder, capture_output=True, check=False).returncode == 0


@pytest.mark.parametrize("option", ["--signature", "--bundle"])
def test_cosign(tmp_path, option):
    issuer = Issuer()
    envelope = issuer.certify(image("v1")).envelope

    def accepts(envelope, image):
        content = envelope.to_bundle(issuer.key.public) if option == "--bundle" else envelope.to_json()
        return cosign_accepts(tmp_path, issuer, option, content, image)

    assert accepts(envelope, image("v1"))
    assert not accepts(envelope, image("v2"))
    assert not accepts(edited(envelope), image("v1"))


def test_cosign_reads_the_key_in_use_from_a_file_of_several(tmp_path):
    issuer = Issuer()
    old = issuer.key.public
    issuer.rotate()
    issuer.keys[old.id] = old._replace(retirement=Retirement(issuer.now, None))

    assert cosign_accepts(tmp_path, issuer, "--signature", issuer.certify(image("v1")).envelope.to_json(), image("v1"))


def test_securesystemslib():
    issuer = Issuer()
    envelope = issuer.certify(image("v1")).envelope
    key = SSlibKey.from_crypto(load_pem_public_key(format_keyring(issuer.keys).encode()), keyid=issuer.key.public.id)

    assert Envelope.from_dict(json.loads(envelope.to_json())).verify([key], 1) == {key.keyid: key}
    with pytest.raises(VerificationError):
        Envelope.from_dict(edited(envelope).document()).verify([key], 1)


def test_every_entry_is_an_in_toto_statement_about_a_real_digest():
    issuer = Issuer()
    bound, unbound = issuer.certify(image("v1")), issuer.certify()
    issuer.deploy(bound), issuer.reinstate(issuer.revoke(bound)), issuer.renew(unbound), issuer.revoke(unbound)
    subjects = set()
    for entry in issuer.entries:
        message = json_format.Parse(entry.envelope.payload, StatementMessage())
        Statement.copy_from_pb(message).validate()
        subjects.add(f"sha256:{message.subject[0].digest['sha256']}")

    assert subjects == {bound.claim.digest, unbound.claim.trial.digests.transcript, unbound.id}
