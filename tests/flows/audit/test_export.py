import json
import shutil
import warnings
import zipfile
from datetime import UTC, datetime

import pytest
import time_machine

from gatekeeper.trust.ledger.store import entry_path
from tests.support.certified import certify, history, say_number, succeed
from tests.support.project import gatekeeper
from tests.support.releasing import A, B, promote

ARCHIVE = "gatekeeper-audit.zip"


def on_day(day):
    return time_machine.travel(datetime(2031, 3, day, 6, tzinfo=UTC))


@pytest.fixture
def lived(project):
    """Entries: 1 certifies A; 2 certifies B; 3 and 4 promote B; 5 and 6 renew it; 7 revokes it."""
    with on_day(1):
        certify(project, "--image", A)
    with on_day(2):
        certify(project, "--image", B)
        promote(project, B)
    for day in (3, 4):
        with on_day(day):
            succeed(project, "recheck")
    with on_day(5):
        say_number(project, "555-0100")
        project.run("recheck")
    with on_day(6):
        yield project


@pytest.fixture
def audit(lived, tmp_path_factory, monkeypatch):
    """Runs a command on another machine, which has the archive and the public key."""
    office = tmp_path_factory.mktemp("auditor")

    def run(*arguments):
        shutil.copy(lived.folder / ARCHIVE, office)
        shutil.copy(lived.folder / "gatekeeper.pub", office / "vendor.pub")
        with monkeypatch.context() as elsewhere:
            elsewhere.setenv("XDG_STATE_HOME", str(office / "state"))
            return gatekeeper(*(arguments or ("verify", ARCHIVE, "--key", "vendor.pub")), cwd=office)

    run.folder = office
    return run


def export(project, *options):
    succeed(project, "export", *options)
    with zipfile.ZipFile(project.folder / ARCHIVE) as zipped:
        return {name: zipped.read(name) for name in zipped.namelist()}


def repack(project, files, method=zipfile.ZIP_DEFLATED):
    with warnings.catch_warnings(action="ignore"), zipfile.ZipFile(project.folder / ARCHIVE, "w", method) as zipped:
        for name, content in files:
            zipped.writestr(name, content)


def numbers(files, folder):
    parts = [name.removesuffix(".json").split("/") for name in files if name.startswith(folder)]
    return sorted({int(part[1] if folder == "evidence" else part[-1]) for part in parts})


def test_the_archive_verifies_elsewhere_and_each_result_can_be_recomputed(lived, audit):
    files = export(lived)

    assert (audit().code, numbers(files, "ledger/entries"), numbers(files, "evidence")) == (
        0,
        [*range(1, 8)],
        [1, 2, 5, 6, 7],
    )
    summary = files["summary.txt"].decode()
    assert "2 certificates, 2 passing re-checks, 1 revocation" in summary
    assert "phone: changed (was 555-0177)" in summary
    assert "555-0100" not in summary
    shutil.unpack_archive(audit.folder / ARCHIVE, audit.folder)
    options = ("--key", "vendor.pub", "--evidence", "evidence/7", "--expect", "revocation", "--json")
    assert json.loads(audit("verify", f"ledger/{entry_path(7)}", *options).output)["evidence_checked"]


def test_it_never_holds_the_signing_key(lived):
    key = (lived.folder / ".gatekeeper/signing.key").read_bytes().strip()

    assert not [name for name, content in export(lived, "--evidence", ".").items() if key in content]


def test_a_period_is_a_chain_that_reaches_back_to_its_certificate_and_hides_no_later_revocation(lived, audit):
    files = export(lived, "--since", "2031-03-04", "--until", "2031-03-04")

    assert (audit().code, numbers(files, "ledger/entries"), numbers(files, "evidence")) == (0, [2, 3, 4, 5, 6], [2, 6])
    assert "(after the period)" in files["summary.txt"].decode()
    assert "2 to 6 of the 7" in audit().output


def test_a_period_with_no_entries_is_refused(lived):
    assert (lived.run("export", "--until", "2030-01-01").code, (lived.folder / ARCHIVE).exists()) == (2, False)


def test_missing_or_edited_evidence_is_listed_and_artifacts_can_supply_it(lived):
    for transcript in (lived.folder / ".gatekeeper/evidence").rglob("transcript.jsonl"):
        transcript.write_bytes(transcript.read_bytes().replace(b"555-01", b"555-09"))

    files = export(lived, "--evidence", "gatekeeper-out")

    assert numbers(files, "evidence") == [7]
    assert "not kept for entry 1, 2, 5 and 6" in files["summary.txt"].decode()


def test_a_tampered_or_trimmed_archive_is_refused(lived, audit):
    files, last = export(lived), f"ledger/{entry_path(7)}"

    def without(unwanted):
        return [(name, content) for name, content in files.items() if name != unwanted]

    cheats = {
        "it lacks ledger/entries": without(last),
        "it lacks evidence/7": without("evidence/7/transcript.jsonl"),
        "It has no manifest.json": without("manifest.json"),
        "summary.txt is not what was signed": (files | {"summary.txt": b"All is well."}).items(),
        "what was not signed: ../run.sh": (files | {"../run.sh": b"x"}).items(),
        "two files of one name": [("summary.txt", b"All is well."), *files.items()],
        "another kind of statement": (files | {"manifest.json": files[last]}).items(),
        "unpacks to more than was signed": (files | {"summary.txt": bytes(40_000_000)}).items(),
        "manifest.json is over the limit": (files | {"manifest.json": bytes(40_000_000)}).items(),
    }
    repack(lived, files.items())
    assert audit().code == 0
    for reason, cheat in cheats.items():
        repack(lived, cheat)
        outcome = audit()
        assert (outcome.code, reason in outcome.output) == (1, True), outcome.output

    repack(lived, files.items(), zipfile.ZIP_BZIP2)
    assert "compressed in a way" in audit().output
    (lived.folder / ARCHIVE).write_bytes((lived.folder / ARCHIVE).read_bytes()[:-100])
    assert "It is damaged" in audit().output


def test_a_list_of_names_that_would_fill_the_memory_is_refused(lived, audit, monkeypatch):
    monkeypatch.setattr("gatekeeper.flows.audit.archive.MANIFEST_LIMIT", 100_000)
    repack(lived, ((f"{number:0200}", b"") for number in range(1000)))

    assert "far more files" in audit().output


def test_the_keys_inside_are_not_trusted(lived, audit):
    export(lived)
    audit()
    shutil.unpack_archive(audit.folder / ARCHIVE, audit.folder)
    assert audit("verify", ARCHIVE).code == 2

    audit("keygen")
    assert audit("verify", ARCHIVE).code == 1


def test_after_its_key_is_retired_an_archive_must_be_exported_again(lived, audit):
    export(lived)
    with on_day(7):
        succeed(lived, "keys", "rotate")
        succeed(lived, "keys", "retire", history(lived).head.stamp.signer)
        assert audit().code == 3

        export(lived)
        assert audit().code == 0


def test_an_archive_given_as_a_ledger_is_named_for_what_it_is(lived):
    outcome = lived.run("status", "--ledger", ARCHIVE)

    assert (outcome.code, f"gatekeeper verify {ARCHIVE}" in outcome.output) == (2, True)
