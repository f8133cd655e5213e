"""Files, and the standing that `gatekeeper verify` and the check page must both give them.

A case shapes the issuer's keys, ledger and clock, and returns the file to check.
"""

import base64
import json

from gatekeeper.trust.certificate.entry import Entry, sign_entry
from gatekeeper.trust.certificate.envelope import Envelope
from gatekeeper.trust.certificate.keys import PublicKey, SigningKey
from tests.support.issuer import VALID_FOR, Issuer, edited, image

CASES = {}
V1, V2 = image("v1"), image("v2")
# The neutral point. With it as the key, this signature fits every message.
WEAK_KEY = PublicKey(b"\1" + bytes(31))
FITS_ANYTHING = b"\1" + bytes(63)


def case(state):
    def register(arrange):
        CASES[arrange.__name__] = (arrange, state)
        return arrange

    return register


def file(entry):
    return entry.envelope.to_json()


def resigned(issuer, change):
    statement = json.loads(issuer.certify(V1).envelope.payload)
    change(statement)
    return Envelope.sign(json.dumps(statement).encode(), issuer.key).to_json()


def signed_for_anyone(entry):
    payload = entry.envelope.payload.replace(entry.stamp.signer.encode(), WEAK_KEY.id.encode())
    return Envelope(payload, FITS_ANYTHING, WEAK_KEY.id).to_json()


@case("valid")
def fresh(issuer):
    return file(issuer.certify(V1))


@case("valid")
def bound_to_no_image_and_named_in_another_script(issuer):
    return file(issuer.certify(agent="港の案内"))


@case("valid")
def in_a_bundle(issuer):
    return issuer.certify(V1).envelope.to_bundle(issuer.key.public)


@case("valid")
def saved_with_a_byte_order_mark_and_the_other_base64(issuer):
    document = issuer.certify(agent="???>>>~~~").envelope.document()
    document["payload"] = base64.urlsafe_b64encode(base64.b64decode(document["payload"])).decode()
    return f"\ufeff{json.dumps(document)}\r\n".encode()


@case("valid")
def renewed(issuer):
    certificate = issuer.certify(V1)
    issuer.wait(days=2)
    issuer.renew(certificate)
    issuer.wait(days=2)
    return file(certificate)


@case("valid")
def with_no_ledger(issuer):
    return file(Issuer(issuer.now, issuer.key).certify(V1))


@case("valid")
def another_image_and_another_agent_were_revoked(issuer):
    certificate = issuer.certify(V1)
    issuer.revoke(issuer.certify(V2))
    issuer.revoke(issuer.certify(V1, agent="bus"))
    return file(certificate)


@case("valid")
def certified_again_after_a_reinstatement(issuer):
    issuer.reinstate(issuer.revoke(issuer.certify(V1)))
    return file(issuer.certify(V1))


@case("valid")
def signed_before_its_key_was_retired(issuer):
    certificate, old = issuer.certify(V1), issuer.key
    issuer.wait(minutes=1)
    issuer.rotate()
    issuer.retire(old)
    issuer.renew(certificate)
    return file(certificate)


@case("lapsed")
def never_renewed(issuer):
    certificate = issuer.certify(V1)
    issuer.now += VALID_FOR
    return file(certificate)


@case("lapsed")
def renewed_only_by_a_retired_key(issuer):
    certificate, old = issuer.certify(V1), issuer.key
    issuer.wait(days=2)
    issuer.retire(old)
    issuer.renew(certificate)
    issuer.wait(days=2)
    return file(certificate)


@case("lapsed")
def renewed_only_in_the_future(issuer):
    certificate = issuer.certify(V1)
    issuer.wait(days=5)
    issuer.renew(certificate)
    issuer.wait(days=-1)
    return file(certificate)


@case("revoked")
def revoked_then_renewed_and_reinstated(issuer):
    certificate = issuer.certify(V1)
    issuer.reinstate(issuer.revoke(certificate))
    issuer.renew(certificate)
    return file(certificate)


@case("revoked")
def a_later_certificate_for_its_digest_was_revoked(issuer):
    certificate = issuer.certify(V1)
    issuer.revoke(issuer.certify(V1.replace("registry.example", "mirror.example")), failed=())
    return file(certificate)


@case("revoked")
def revoked_by_a_retired_key(issuer):
    certificate = issuer.certify(V1)
    issuer.wait(minutes=1)
    issuer.retire(issuer.key)
    issuer.revoke(certificate)
    return file(certificate)


@case("revoked")
def revoked_and_read_with_the_clock_set_back(issuer):
    certificate = issuer.certify(V1)
    issuer.revoke(certificate)
    issuer.wait(days=-9)
    return file(certificate)


@case("revoked")
def a_revocation_that_is_newer_than_the_ledger(issuer):
    issuer.revoke(issuer.certify(V1))
    return file(issuer.entries.pop())


@case("not_valid")
def forged(issuer):
    return edited(issuer.certify(V1).envelope).to_json()


@case("not_valid")
def wrong_key(issuer):
    issuer.certify(V1)
    return file(Issuer(issuer.now).certify(V1))


@case("not_valid")
def wrong_key_under_a_trusted_name(issuer):
    certificate = issuer.certify(V1)
    forgery = sign_entry(certificate.claim, certificate.stamp, SigningKey.generate())
    return forgery.envelope._replace(keyid=issuer.key.public.id).to_json()


@case("not_valid")
def one_trusted_key_in_the_name_of_another(issuer):
    certificate = issuer.certify(V1)
    issuer.rotate()
    return file(sign_entry(certificate.claim, certificate.stamp, issuer.key))


@case("not_valid")
def retired_key(issuer):
    issuer.retire(issuer.key)
    return file(issuer.certify(V1))


@case("not_valid")
def retired_key_with_an_early_date(issuer):
    issuer.certify(V2)
    issuer.retire(issuer.key)
    issuer.wait(minutes=-30)
    return file(issuer.certify(V1))


@case("not_valid")
def small_order_key(issuer):
    return signed_for_anyone(issuer.certify(V1))


@case("not_valid")
def a_signature_reshaped_by_the_order_of_the_group(issuer):
    envelope = issuer.certify(V1).envelope
    scalar = int.from_bytes(envelope.signature[32:], "little") + 2**252 + 27742317777372353535851937790883648493
    return envelope._replace(signature=envelope.signature[:32] + scalar.to_bytes(32, "little")).to_json()


@case("not_valid")
def two_signatures(issuer):
    document = issuer.certify(V1).envelope.document()
    return json.dumps(document | {"signatures": document["signatures"] * 2}).encode()


@case("not_valid")
def another_payload_type(issuer):
    return file(issuer.certify(V1)).replace(b"in-toto", b"other")


@case("not_valid")
def cut_short(issuer):
    return file(issuer.certify(V1))[:-30]


@case("not_valid")
def a_receipt(issuer):
    return file(issuer.deploy(issuer.certify(V1)))


@case("not_valid")
def another_tools_statement(issuer):
    return resigned(issuer, lambda statement: statement.update(predicateType="https://slsa.dev/provenance/v1"))


@case("not_valid")
def an_expiry_that_is_no_time(issuer):
    return resigned(issuer, lambda statement: statement["predicate"].update(expires="never"))


@case("unknown")
def dated_in_the_future(issuer):
    certificate = issuer.certify(V1)
    issuer.wait(minutes=-6)
    return file(certificate)


@case("unknown")
def newer_than_the_ledger(issuer):
    issuer.certify(V1)
    issuer.certify(V2)
    return file(issuer.entries.pop())


@case("unknown")
def retired_key_with_no_ledger(issuer):
    issuer.certify(V1)
    issuer.wait(minutes=1)
    issuer.retire(issuer.key)
    return file(issuer.entries.pop())


@case("unknown")
def broken_chain_without_its_revocation(issuer):
    certificate = issuer.certify(V1)
    revocation = issuer.revoke(certificate)
    issuer.certify(V2)
    issuer.entries.remove(revocation)
    return file(certificate)


@case("unknown")
def broken_chain_with_an_edited_entry(issuer):
    certificate = issuer.certify(V1)
    renewal, _ = issuer.renew(certificate), issuer.renew(certificate)
    issuer.entries[1] = Entry(renewal.id, renewal.stamp, renewal.claim, edited(renewal.envelope))
    return file(certificate)


@case("unknown")
def broken_chain_with_an_edited_end(issuer):
    certificate = issuer.certify(V1)
    renewal = issuer.renew(certificate)
    issuer.entries[1] = Entry(renewal.id, renewal.stamp, renewal.claim, edited(renewal.envelope))
    return file(certificate)


@case("unknown")
def broken_chain_with_a_strangers_entry(issuer):
    certificate = issuer.certify(V1)
    issuer.key = SigningKey.generate()
    issuer.renew(certificate)
    return file(certificate)
