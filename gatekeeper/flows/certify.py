"""Signing a certificate for a run that passed. Nothing that the run says of itself is taken on trust."""

from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

import msgspec

from gatekeeper.core import files
from gatekeeper.core.errors import NoVerdictError, RefusedError
from gatekeeper.core.interrupts import uninterrupted
from gatekeeper.core.text import listed, moment
from gatekeeper.flows.lookup import Choice
from gatekeeper.flows.news import Listener, News, tell
from gatekeeper.flows.outputs import require_replaceable
from gatekeeper.flows.provenance import provenance_of
from gatekeeper.flows.retention import keep_evidence, prune_evidence
from gatekeeper.flows.trial import (
    differences,
    expiry_of,
    require_fresh,
    require_present_rules,
    require_unrecorded,
    trial_from,
)
from gatekeeper.project.load import load_inputs
from gatekeeper.project.run_files import BUNDLE, CERTIFICATE
from gatekeeper.project.transcript.evidence import RUN_AGAIN, read_evidence
from gatekeeper.project.transcript.model import Evidence, Run, Selection
from gatekeeper.report.model import Report
from gatekeeper.run.verdict import judge
from gatekeeper.trust.certificate.claims import Certificate, digest_in
from gatekeeper.trust.certificate.entry import Entry
from gatekeeper.trust.certificate.keys import SigningKey
from gatekeeper.trust.ledger.keyfiles import load_signing_key
from gatekeeper.trust.ledger.location import open_ledger
from gatekeeper.trust.standing.history import History


def certify(
    folder: Path,
    config: Path,
    *,
    ledger: str | None = None,
    digest: str | None = None,
    image: str | None = None,
    listeners: Sequence[Listener] = (),
) -> Entry[Certificate]:
    """Add a certificate for the evidence in `folder` to the ledger, then write it there.

    `digest` is that of the transcript, as the job that probed gave it. `image` is what the evidence must be about.
    """
    key, opened = load_signing_key(config.parent), open_ledger(config, ledger)
    evidence = read_evidence(folder)
    _require_image(evidence.run, image)
    require_present_rules(evidence.run, RUN_AGAIN)
    # Before judging: settings can name plug-ins, and only the project's own may run beside the key.
    _require_present_inputs(evidence, config)
    report = judge(evidence)
    _require_pass(report)
    _require_whole(evidence.run)
    _require_baseline(report)
    require_fresh(evidence, datetime.now(UTC), RUN_AGAIN)

    require_replaceable(folder, (CERTIFICATE, BUNDLE))
    inputs = msgspec.json.encode(evidence.inputs)
    claim = Certificate(
        agent=report.agent,
        image=str(evidence.run.image) if evidence.run.image else None,
        trial=trial_from(evidence, report, provenance_of(evidence, config, digest)),
        expires=expiry_of(evidence),
        inputs=files.digest(inputs),
    )

    def decide(history: History) -> Certificate:
        require_unrecorded(evidence.run, history)
        _require_unrevoked(claim, history)
        _require_newest(claim, history)
        return claim

    # The same run cannot be certified twice, so an entry must not be left without its files.
    with uninterrupted():
        entry = opened.append(decide, key, [inputs])
        keep_evidence(config, evidence)
        _write(entry, folder, key)
    tell(listeners, News(config, opened, Choice(entry, None), key))
    prune_evidence(config, opened, claim.agent)
    return entry


def _write(entry: Entry[Certificate], folder: Path, key: SigningKey) -> None:
    try:
        files.write_atomically(folder / CERTIFICATE, entry.envelope.to_json())
        files.write_atomically(folder / BUNDLE, entry.envelope.to_bundle(key.public))
    except OSError as problem:
        raise NoVerdictError(
            f"The certificate is in the ledger, but cannot be written to {folder}: {problem.strerror}.",
            f"Get it with: gatekeeper log --entry {entry.stamp.sequence}",
        ) from problem


def _require_image(run: Run, image: str | None) -> None:
    if image and (run.image and run.image.digest) != digest_in(image):
        raise RefusedError(f"The evidence is not about this pipeline's image, {image}.")


def _require_present_inputs(evidence: Evidence, config: Path) -> None:
    if parts := differences(evidence.inputs, load_inputs(config)):
        raise RefusedError(f"The run did not use the project's present {listed(parts)}.", RUN_AGAIN)


def _require_pass(report: Report) -> None:
    if report.verdict == "fail":
        failed = [check.id for check in report.checks if check.status == "fail"]
        raise RefusedError(f"The run failed {listed(failed)}, so it earns no certificate.", "Its report says why.")
    if report.verdict == "no_verdict":
        raise NoVerdictError(f"The evidence is incomplete: {'; '.join(report.obstacles)}.", RUN_AGAIN)


def _require_whole(run: Run) -> None:
    if run.certificate:
        raise RefusedError("This is the evidence of a re-check.", "Record it with: gatekeeper recheck --from DIR")
    if run.shard:
        raise NoVerdictError(f"This is only shard {run.shard.number} of {run.shard.of}.", "Merge the shards first.")
    if run.selection != Selection():
        raise NoVerdictError("The run asked only some of the questions.", "Run `gatekeeper check` on all of them.")


def _require_baseline(report: Report) -> None:
    if missing := [question.id for question in report.questions if not question.approved]:
        raise NoVerdictError(
            f"There is no approved baseline for {listed(missing)}, so a re-check could not tell what changed.",
            "Run `gatekeeper approve`, then `gatekeeper check` again.",
        )


def _require_unrevoked(claim: Certificate, history: History) -> None:
    for revocation in history.revocations_for(claim.agent, claim.digest):
        if claim.trial.probed <= revocation.stamp.signed:
            when = moment(revocation.stamp.signed)
            raise RefusedError(f"The evidence is older than the revocation of {when}.", RUN_AGAIN)
    if bar := next((each for each in history.bars() if each.claim.digest == claim.digest), None):
        other_name = f", as {bar.claim.agent}," if bar.claim.agent != claim.agent else ""
        raise RefusedError(
            f"This image was revoked{other_name} at {moment(bar.stamp.signed)}: {bar.claim.reason}",
            "Ship a fixed image. If the fault lay elsewhere, a person can let this one back:\n"
            f"  gatekeeper reinstate --image {claim.image} --reason TEXT --by NAME",
        )


def _require_newest(claim: Certificate, history: History) -> None:
    """A slow, older pipeline must not put its baseline back in force over a newer one's."""
    newest = history.newest_certificate(claim.agent, claim.digest)
    if newest and newest.claim.trial.probed > claim.trial.probed and newest.claim.inputs != claim.inputs:
        raise RefusedError(f"A later run with other settings is certified in entry {newest.stamp.sequence}.", RUN_AGAIN)
