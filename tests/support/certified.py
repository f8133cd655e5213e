"""Takes the `project` fixture through the real commands to a certificate."""

from msgspec.structs import replace

from gatekeeper.project.transcript.evidence import read_evidence, write_evidence
from gatekeeper.trust.ledger.keyfiles import load_signing_key
from gatekeeper.trust.ledger.location import open_ledger
from tests.support.project import in_turn

CERTIFICATE = "run/certificate.json"


def succeed(project, *arguments):
    outcome = project.run(*arguments)
    assert outcome.code == 0, outcome.output
    return outcome.output


def prepare(project, *options):
    """A key, a baseline, and a passing run in the folder `run`."""
    if not (project.folder / "gatekeeper.pub").exists():
        succeed(project, "keygen")
    succeed(project, "approve", "--yes")
    succeed(project, "check", "--out", "run", *options)


def certify(project, *options):
    prepare(project, *options)
    succeed(project, "certify", "run")
    return history(project).head


def say_number(project, number):
    project.agent.answer = in_turn(
        f"Call the harbour office on {number}.", f"You can reach the harbour office on {number}."
    )


def history(project):
    return open_ledger(project.folder / "gatekeeper.yml").read()


def kinds(project):
    return [entry.claim.kind for entry in history(project).entries]


def append(project, claim):
    ledger = open_ledger(project.folder / "gatekeeper.yml")
    return ledger.append(lambda _: claim, load_signing_key(project.folder))


def reseal(folder, change):
    """Edit evidence as someone would who knows the format, so that its seal and digests fit again."""
    evidence = change(read_evidence(folder))
    write_evidence(folder, replace(evidence, run=replace(evidence.run, inputs=evidence.inputs.digests())))


def with_run(**changes):
    return lambda evidence: replace(evidence, run=replace(evidence.run, **changes))
