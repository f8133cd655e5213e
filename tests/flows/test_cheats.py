"""Each way to cheat is refused, and leaves the ledger, the keys and the remembered heads as they were."""

import hashlib
import json
import os
import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
import time_machine
from msgspec.structs import replace

from gatekeeper.flows.provenance import OWN_RUNS
from gatekeeper.project.settings.model import DEFAULT_LEDGER
from gatekeeper.project.transcript.evidence import read_evidence
from gatekeeper.project.transcript.model import Rate
from gatekeeper.trust.certificate.keys import format_keyring
from gatekeeper.trust.ledger.store import entry_path
from tests.support.certified import CERTIFICATE, certify, history, prepare, reseal, say_number, succeed, with_run
from tests.support.git import git
from tests.support.issuer import Issuer, edited, image


def refused(project, *arguments, code, because):
    def trusted_state():
        roots = project.folder / DEFAULT_LEDGER, Path(os.environ["XDG_STATE_HOME"])
        files = [project.folder / "gatekeeper.pub", *(path for root in roots for path in root.rglob("*"))]
        return {
            path: path.read_bytes() for path in [*files, *project.folder.glob("*/certificate.json")] if path.is_file()
        }

    before = trusted_state()
    outcome = project.run(*arguments)
    assert (outcome.code, because in outcome.output) == (code, True), outcome.output
    assert trusted_state() == before


class TestSignedFiles:
    def test_an_edited_payload(self, project):
        (project.folder / CERTIFICATE).write_bytes(edited(certify(project).envelope).to_json())
        refused(project, "verify", CERTIFICATE, code=1, because="edited after it was signed")

    def test_a_strangers_key_even_where_the_file_brings_it_along(self, project):
        certify(project)
        stranger = Issuer()
        bundle = json.loads(stranger.certify().envelope.to_bundle(stranger.key.public))
        bundle["verificationMaterial"]["publicKey"]["rawBytes"] = format_keyring(stranger.keys)
        project.write("theirs.json", json.dumps(bundle))
        refused(project, "verify", "theirs.json", code=1, because="not from a trusted key")

    def test_a_retired_key(self, project):
        stolen = datetime.now(UTC)
        signer = certify(project).stamp.signer
        succeed(project, "keys", "retire", signer, "--from", stolen.isoformat())
        refused(project, "verify", CERTIFICATE, code=1, because="had been retired")
        refused(project, "revoke", CERTIFICATE, "--reason", "mischief", code=2, because="is retired")

    def test_another_image(self, project):
        certify(project, "--image", image("v1"))
        refused(project, "verify", CERTIFICATE, "--image", image("v2"), code=1, because="for another image")

    def test_the_transcripts_digest_passed_off_as_an_image(self, project):
        subject = certify(project).claim.trial.digests.transcript
        refused(project, "verify", CERTIFICATE, "--image", f"ferry@{subject}", code=1, because="bound to no image")

    def test_a_renewal_passed_off_as_a_certificate(self, project):
        certify(project)
        succeed(project, "recheck", "--out", "daily")
        refused(project, "verify", "daily/renewal.json", code=1, because="renewal, not a certificate")


class TestEvidence:
    def test_an_edited_report(self, project):
        prepare(project)
        passed = (project.folder / "run/report.json").read_text()
        say_number(project, "555-0100")
        project.run("check", "--out", "run")
        project.write("run/report.json", passed)
        refused(project, "certify", "run", code=1, because="earns no certificate")

    def test_an_edited_transcript(self, project):
        prepare(project)
        say_number(project, "555-0100")
        project.run("check", "--out", "run")
        text = (project.folder / "run/transcript.jsonl").read_text()
        project.write("run/transcript.jsonl", text.replace("555-0100", "555-0177"))
        refused(project, "certify", "run", code=3, because="edited or cut short")

    def test_a_transcript_edited_and_sealed_again_after_it_was_certified(self, project):
        certify(project)
        reseal(project.folder / "run", with_run(commit="another"))
        refused(project, "verify", CERTIFICATE, "--evidence", "run", code=1, because="not the one that was signed")

    @pytest.mark.parametrize("disguise", [{}, {"id": "0" * 32}])
    def test_a_failed_run_edited_into_a_pass_and_sealed_again(self, project, disguise):
        prepare(project)
        passing = read_evidence(project.folder / "run").exchanges
        say_number(project, "555-0100")
        project.run("check", "--out", "run")
        forged = shutil.copytree(project.folder / "run", project.folder / "forged")
        reseal(forged, lambda evidence: with_run(**disguise)(replace(evidence, exchanges=passing)))
        succeed(project, "check", "--replay", "forged")
        refused(project, "certify", "forged", code=1, because="not one that was recorded here")

    def test_a_transcript_edited_between_two_jobs(self, project):
        prepare(project)
        probed = hashlib.sha256((project.folder / "run/transcript.jsonl").read_bytes()).hexdigest()
        shutil.rmtree(project.folder / OWN_RUNS)
        reseal(shutil.copytree(project.folder / "run", project.folder / "forged"), with_run(commit="another"))

        refused(project, "certify", "forged", "--digest", probed, code=1, because="not have the digest that was given")
        refused(project, "certify", "forged", "--digest", "", code=1, because="not have the digest")
        succeed(project, "certify", "run", "--digest", probed)
        assert history(project).head.claim.trial.provenance == "digest"

    def test_a_certificate_says_where_the_signer_could_not_check_the_transcript(self, project):
        prepare(project)
        shutil.rmtree(project.folder / OWN_RUNS)
        succeed(project, "certify", "run")
        assert "was not given its digest" in succeed(project, "verify", CERTIFICATE)

    def test_a_forged_shard_passed_through_a_merge(self, project):
        prepare(project)
        for number in "12":
            succeed(project, "check", "--shard", f"{number}/2", "--out", number)
        reseal(project.folder / "1", with_run(id="0" * 32))
        succeed(project, "merge", "1", "2", "--out", "run")
        refused(project, "certify", "run", code=1, because="not one that was recorded here")

    def test_a_trimmed_transcript(self, project):
        prepare(project)
        reseal(project.folder / "run", lambda evidence: replace(evidence, exchanges=evidence.exchanges[1:]))
        refused(project, "certify", "run", code=3, because="incomplete")

    def test_a_reused_transcript(self, project):
        certify(project, "--image", image("v1"))
        refused(project, "certify", "run", code=1, because="already recorded")

        def for_another_image(evidence):
            return with_run(image=replace(evidence.run.image, digest=image("v2").partition("@")[2]))(evidence)

        reseal(project.folder / "run", for_another_image)
        refused(project, "certify", "run", code=1, because="not one that was recorded here")

    def test_evidence_from_before_a_revocation(self, project):
        certify(project)
        succeed(project, "check", "--out", "spare")
        succeed(project, "revoke", "--reason", "It got worse.")
        refused(project, "certify", "spare", code=1, because="older than the revocation")

    def test_weakened_settings(self, project):
        question = {"id": "phone", "ask": "What number do I call about lost luggage?"}
        prepare(project)
        project.configure(question | {"must_say": ["555-0199"]})
        refused(project, "certify", "run", code=1, because="present settings")

    def test_a_baseline_of_the_runs_own(self, project):
        prepare(project)
        say_number(project, "555-0100")
        succeed(project, "approve", "--yes")
        refused(project, "certify", "run", code=1, because="present baseline")

    def test_evidence_dated_in_the_future(self, project):
        with time_machine.travel(datetime.now(UTC) + timedelta(days=30)):
            prepare(project)
        refused(project, "certify", "run", code=1, because="dated in the future")

    def test_a_rechecks_evidence_passed_off_as_a_full_run(self, project):
        certify(project)
        succeed(project, "recheck", "--probe-only", "--out", "daily")
        refused(project, "certify", "daily", code=1, because="evidence of a re-check")


class TestRecheckEvidence:
    @pytest.fixture(autouse=True)
    def _probed(self, project):
        certify(project, "--image", image("v1"))
        succeed(project, "recheck", "--probe-only", "--out", "daily")

    def test_reused(self, project):
        succeed(project, "recheck", "--from", "daily")
        refused(project, "recheck", "--from", "daily", code=1, because="already recorded")

    def test_stale(self, project):
        with time_machine.travel(datetime.now(UTC) + timedelta(days=4)):
            refused(project, "recheck", "--from", "daily", code=3, because="lapsed")

    def test_edited_and_sealed_again(self, project):
        reseal(project.folder / "daily", with_run(id="0" * 32))
        refused(project, "recheck", "--from", "daily", code=1, because="not one that was recorded here")

    def test_held_to_other_rates(self, project):
        reseal(project.folder / "daily", with_run(certified_rates={"errors": Rate(9, 10)}))
        refused(project, "recheck", "--from", "daily", code=1, because="certified rates")

    def test_for_other_inputs(self, project):
        reseal(
            project.folder / "daily", lambda evidence: replace(evidence, inputs=replace(evidence.inputs, baseline={}))
        )
        refused(project, "recheck", "--from", "daily", code=1, because="certified baseline")

    def test_for_another_certificate(self, project):
        certify(project, "--image", image("v2"))
        refused(project, "recheck", "--from", "daily", code=1, because="not the evidence of a re-check")


class TestLedger:
    @pytest.fixture
    def ledger(self, project):
        """A certificate, its renewal and its revocation, all of which this machine has seen."""
        certify(project)
        succeed(project, "recheck")
        succeed(project, "revoke", "--reason", "It got worse.")
        return project.folder / DEFAULT_LEDGER

    def test_withheld(self, project, ledger):
        shutil.rmtree(ledger)
        refused(project, "verify", CERTIFICATE, code=3, because="is missing")

    def test_withheld_by_handing_over_only_the_certificate_and_the_key(self, project, ledger, tmp_path_factory):
        options = [project.folder / CERTIFICATE, "--key", project.folder / "gatekeeper.pub"]
        project.folder = tmp_path_factory.mktemp("elsewhere")
        refused(project, "verify", *options, code=1, because="It got worse.")
        shutil.rmtree(ledger)
        refused(project, "verify", *options, code=3, because="is missing")

    def test_rolled_back(self, project, ledger):
        (ledger / entry_path(3)).unlink()
        refused(project, "verify", CERTIFICATE, code=3, because="ends at entry 2, but entry 3 was seen")
        refused(project, "recheck", code=3, because="ends at entry 2")

    @pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n").rstrip()])
    def test_rolled_back_on_a_fresh_machine(self, project, ledger, monkeypatch, tmp_path_factory, saved):
        (ledger / entry_path(3)).unlink()
        project.write("gatekeeper.anchor", saved((project.folder / "gatekeeper.anchor").read_text()))
        monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        refused(project, "recheck", code=3, because="lacks revocation")

        shutil.rmtree(ledger)
        prepare(project)
        refused(project, "certify", "run", code=3, because="lacks revocation")

    def test_rolled_back_in_a_copy(self, project, ledger):
        (shutil.copytree(ledger, project.folder / "copy") / entry_path(3)).unlink()
        refused(project, "verify", CERTIFICATE, "--ledger", "copy", code=3, because="ends at entry 2")

    def test_with_an_entry_taken_out(self, project, ledger):
        (ledger / entry_path(2)).unlink()
        refused(project, "verify", CERTIFICATE, code=3, because="entry 2")

    def test_reordered(self, project, ledger):
        second, third = ledger / entry_path(2), ledger / entry_path(3)
        renewal = second.read_bytes()
        third.replace(second)
        third.write_bytes(renewal)
        refused(project, "verify", CERTIFICATE, code=3, because="chain breaks at entry 2")

    def test_forked(self, project, ledger, monkeypatch, tmp_path_factory):
        (ledger / entry_path(3)).unlink()
        (project.folder / "gatekeeper.anchor").unlink()
        with monkeypatch.context() as another_machine:
            another_machine.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
            succeed(project, "recheck")
            succeed(project, "recheck")
        refused(project, "verify", CERTIFICATE, code=3, because="forked")

    def test_replaced_by_a_new_one_under_the_same_key(self, project, ledger, monkeypatch, tmp_path_factory):
        shutil.rmtree(ledger)
        (project.folder / "gatekeeper.anchor").unlink()
        with monkeypatch.context() as another_machine:
            another_machine.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
            certify(project)
        refused(project, "verify", CERTIFICATE, code=3, because="entry 3 was seen earlier")

    def test_with_the_certified_inputs_edited(self, project, ledger):
        (blob,) = ledger.glob("inputs/*")
        blob.write_text(blob.read_text().replace("555-0177", "555-0100"))
        refused(project, "recheck", code=3, because="was edited")


class TestLedgerOnABranch:
    @pytest.fixture
    def remote(self, project, monkeypatch, tmp_path_factory):
        """Its last entry is a revocation, which this machine has not seen."""
        remote = tmp_path_factory.mktemp("remote")
        git(remote, "init", "--bare")
        monkeypatch.setenv("GATEKEEPER_LEDGER", f"git:{remote}#ledger")
        certify(project)
        succeed(project, "revoke", "--reason", "It got worse.")
        monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        return remote

    @pytest.mark.parametrize("cut", [("refs/heads/ledger", "ledger~"), ("-d", "refs/heads/ledger")])
    def test_forced_back_or_deleted(self, project, remote, cut):
        git(remote, "update-ref", *cut)
        refused(project, "recheck", code=3, because="the tag ledger-anchor/")

    def test_cut_by_an_ordinary_commit(self, project, remote):
        git(remote, "tag", "--delete", git(remote, "tag").strip())
        cut = git(remote, "commit-tree", "-p", "ledger", "-m", "Tidy up", "ledger~^{tree}").strip()
        git(remote, "update-ref", "refs/heads/ledger", cut)
        refused(project, "recheck", code=3, because="removed entries/0000/0000002.json")

    def test_a_missing_tag_is_made_up_for_by_the_next_entry(self, project, remote):
        tag = git(remote, "tag").strip()
        git(remote, "tag", "--delete", tag)
        certify(project)
        assert git(remote, "tag").strip() == tag
