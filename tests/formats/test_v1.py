"""Files that an earlier release wrote. When one of these fails, change the code and leave the sample."""

import json
import shutil
from datetime import timedelta
from pathlib import Path

import msgspec
import pytest
import time_machine

from gatekeeper.core.files import decode_versioned
from gatekeeper.flows.reprobe import certified_inputs
from gatekeeper.flows.trial import differences
from gatekeeper.project.load import load_inputs
from gatekeeper.project.transcript.evidence import read_evidence, transcript_digest
from gatekeeper.report.model import Report
from gatekeeper.trust.certificate.claims import Certificate
from gatekeeper.trust.certificate.keys import SigningKey
from gatekeeper.trust.ledger.heads import Head
from gatekeeper.trust.ledger.location import open_ledger
from gatekeeper.trust.ledger.store import entry_path
from gatekeeper.trust.standing.published import published_history
from tests.support.certified import history, say_number, succeed
from tests.support.project import gatekeeper

KINDS = {"certificate", "permit", "receipt", "renewal", "revocation", "notice", "reinstatement"}


@pytest.fixture
def sample(tmp_path):
    return shutil.copytree(Path(__file__).with_name("v1"), tmp_path / "v1")


@pytest.fixture
def ledger(sample):
    return open_ledger(sample / "gatekeeper.yml")


@pytest.fixture
def certificate(ledger):
    return ledger.read().of(Certificate)[0]


def test_the_ledger_its_keys_and_a_remembered_head(sample, ledger):
    history = ledger.read(every_signature=True)

    assert ({entry.claim.kind for entry in history.entries}, history.void) == (KINDS, set())
    assert [bool(key.retirement) for key in ledger.keys.values()] == [False, True]
    assert decode_versioned((sample / "head.json").read_bytes(), Head, version=1, name="head").id == history.head.id


@pytest.mark.parametrize("file", ["run/certificate.json", "run/certificate.sigstore.json"])
def test_a_certificate_and_why_it_was_revoked(sample, file):
    verified = json.loads(gatekeeper("verify", file, "--json", cwd=sample).output)

    assert (verified["status"], verified["statement"]["agent"]) == ("revoked", "ferry")
    assert "555-0177 became 555-0100" in verified["reason"]


def test_the_evidence_still_has_the_digests_that_were_signed(sample, ledger, certificate):
    evidence = read_evidence(sample / "run")

    assert transcript_digest(evidence) == certificate.claim.trial.digests.transcript
    assert evidence.inputs == certified_inputs(certificate, ledger)


def test_the_settings_the_baseline_and_the_accepted_findings(sample, ledger, certificate):
    inputs = load_inputs(sample / "gatekeeper.yml")

    assert (list(inputs.baseline), len(inputs.accepted)) == (["phone"], 1)
    assert differences(inputs, certified_inputs(certificate, ledger)) == []


def test_the_report(sample):
    assert decode_versioned((sample / "run/report.json").read_bytes(), Report, version=1, name="report").score == 100


def test_the_auditors_archive(sample):
    assert gatekeeper("verify", "audit.zip", cwd=sample).code == 0


def test_the_signing_key():
    """The first key of RFC 8032, so no secret is kept here."""
    line = "MC4CAQAwBQYDK2VwBCIEIJ1hsZ3v/VpguoRK9JLsLMREScVpezJpGXA7rAMcrn9g"
    assert SigningKey.parse(line).public.raw.hex().startswith("d75a980182b10ab7")


@pytest.fixture
def before_the_revocation(sample):
    for number in (5, 6, 7):
        (sample / "ledger" / entry_path(number)).unlink()
    return sample


def test_its_evidence_is_checked_by_its_digests_and_not_judged_again(before_the_revocation):
    sample, at = before_the_revocation, read_evidence(before_the_revocation / "run").run.started.isoformat()
    verify = "verify", "run/certificate.json", "--evidence", "run", "--at", at

    outcome = gatekeeper(*verify, cwd=sample)

    assert (outcome.code, "It was not judged again" in outcome.output) == (0, True)
    inputs = sample / "run/inputs.json"
    inputs.write_text(inputs.read_text().replace("555-0177", "555-0100"))
    assert gatekeeper(*verify, cwd=sample).code == 3


def test_its_evidence_earns_no_new_certificate(sample):
    gatekeeper("keys", "rotate", cwd=sample)

    outcome = gatekeeper("certify", "run", cwd=sample)

    assert (outcome.code, "version 1 of the judging rules" in outcome.output) == (3, True)
    assert "gatekeeper check" in outcome.output


def test_its_certificate_is_renewed_and_revoked(before_the_revocation, project):
    project.folder = before_the_revocation
    with time_machine.travel(history(project).head.stamp.signed + timedelta(days=2)):
        succeed(project, "keys", "rotate")
        assert "RENEWED" in succeed(project, "recheck", "--url", project.agent.url)
        succeed(project, "verify", "run/certificate.json")

        say_number(project, "555-0100")
        assert project.run("recheck", "--url", project.agent.url).code == 1
        assert project.run("verify", "run/certificate.json").output.startswith("REVOKED")


def test_what_its_entries_quote_from_the_agent_is_not_shown_in_public(ledger):
    def shown(history):
        return msgspec.json.encode([entry.claim for entry in history.entries])

    assert b"555-0100" in shown(ledger.read())
    assert b"555-0100" not in shown(published_history(ledger.read()))
    assert b"changed (was 555-0177)" in shown(published_history(ledger.read()))
