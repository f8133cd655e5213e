"""The evidence for a re-check: asking the agent again by what was certified. None of it needs the key."""

from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path

from gatekeeper.core.errors import NoVerdictError, RefusedError
from gatekeeper.core.files import decode_versioned
from gatekeeper.core.text import listed
from gatekeeper.flows.check import Checked, Target, check
from gatekeeper.flows.lookup import Choice
from gatekeeper.flows.trial import differences, require_fresh, require_present_rules
from gatekeeper.project.inputs import INPUTS_VERSION, Inputs
from gatekeeper.project.settings.variables import expanded
from gatekeeper.project.sources.live import with_live_sources
from gatekeeper.project.transcript.model import Evidence, Selection
from gatekeeper.run.runner import Progress
from gatekeeper.run.verdict import judge
from gatekeeper.trust.certificate.claims import Certificate
from gatekeeper.trust.certificate.entry import Entry
from gatekeeper.trust.ledger.ledger import Ledger
from gatekeeper.trust.ledger.location import peek

PROBE_AGAIN = "Probe again with: gatekeeper recheck"


def certified_inputs(certificate: Entry[Certificate], ledger: Ledger) -> Inputs:
    name = f"the inputs of certificate {certificate.short_id}"
    return decode_versioned(ledger.blob(certificate.claim.inputs), Inputs, version=INPUTS_VERSION, name=name)


def deployed_url(choice: Choice, config: Path) -> str | None:
    """Today's, as for a canary: an address says where the agent is, not what it should say."""
    written = choice.environment and peek(config, "environments", choice.environment, "url")
    return expanded(written) if written else None


def probe_again(
    certificate: Entry[Certificate],
    ledger: Ledger,
    config: Path,
    *,
    url: str | None = None,
    flags: Mapping[str, str] | None = None,
    progress: Progress | None = None,
) -> Checked:
    """A later edit of the project's files can neither revoke the certificate nor excuse it."""
    inputs = with_live_sources(certified_inputs(certificate, ledger), config)
    # An agent that is started here starts as it was certified, unless told otherwise.
    certified_flags = {} if url or inputs.settings.agent.url else certificate.claim.trial.flags
    target = Target(url, certificate.claim.image, {**certified_flags, **(flags or {})}, live=True)
    return check(
        inputs,
        config,
        target,
        selection=_selection(inputs),
        certificate=certificate.id,
        certified_rates=certificate.claim.trial.rates,
        progress=progress,
    )


def judge_again(evidence: Evidence, choice: Choice, ledger: Ledger) -> Checked:
    """For evidence from another job. It is judged only once it is known to be a whole re-check of this certificate."""
    run, certificate = evidence.run, choice.certificate
    if run.certificate != certificate.id or (run.image and run.image.digest) != certificate.claim.digest:
        raise RefusedError(
            f"This is not the evidence of a re-check of certificate {certificate.short_id}.", PROBE_AGAIN
        )
    inputs = certified_inputs(certificate, ledger)
    if parts := differences(evidence.inputs, inputs):
        raise RefusedError(f"The run did not use the certified {listed(parts)}.", PROBE_AGAIN)
    if run.certified_rates != certificate.claim.trial.rates:
        raise RefusedError("The run did not compare with the certified rates.", PROBE_AGAIN)
    require_present_rules(run, PROBE_AGAIN)
    if run.shard or run.selection != _selection(inputs):
        raise NoVerdictError("The run asked only some of the questions.", PROBE_AGAIN)
    require_fresh(evidence, datetime.now(UTC), PROBE_AGAIN)
    return Checked(evidence, judge(evidence))


def _selection(inputs: Inputs) -> Selection:
    return Selection(rotating=inputs.settings.recheck.share < 1)
