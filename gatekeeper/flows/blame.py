"""Which certificate a failed re-check revokes, where a failed promotion may have left either of two images live."""

from datetime import UTC, datetime

from msgspec.structs import replace

from gatekeeper.core.errors import NoVerdictError
from gatekeeper.flows.lookup import Choice
from gatekeeper.flows.reprobe import certified_inputs
from gatekeeper.project.transcript.model import Evidence
from gatekeeper.run.verdict import judge
from gatekeeper.trust.certificate.claims import Certificate
from gatekeeper.trust.certificate.entry import Entry
from gatekeeper.trust.ledger.ledger import Ledger
from gatekeeper.trust.standing.deployments import doubts, open_permits, unsettled
from gatekeeper.trust.standing.history import History


def at_fault(evidence: Evidence, choice: Choice, history: History, ledger: Ledger) -> Entry[Certificate]:
    """Raises NoVerdictError where the answers may be the right ones for what is running."""
    tested, environment, image = choice.certificate, choice.environment, evidence.run.image
    agent = tested.claim.agent
    # An image that Gatekeeper started is known, whatever the environment runs.
    if not (environment and image) or image.started or environment not in (reasons := unsettled(history, agent)):
        return tested
    cannot_tell = NoVerdictError(
        f"The agent failed, but {environment} may not be running the image under test. {reasons[environment]}",
        f"Nothing was revoked. Settle what it runs: gatekeeper rollback {environment} -- COMMAND",
    )
    if permit := open_permits(history, agent).get(environment):
        if datetime.now(UTC) < permit.claim.expires:
            raise cannot_tell
        other_digest, other_is_live = permit.claim.digest, False
    else:
        receipt = doubts(history, agent)[environment].claim
        # A rollback that ran no command deployed nothing, so the fault is not that of the image it names.
        if not receipt.command_ran:
            raise cannot_tell
        other_digest, other_is_live = receipt.digest, receipt.command_exit == 0
    if not (other := history.newest_certificate(agent, other_digest)):
        return tested
    if not _also_fails(evidence, other, ledger):
        raise cannot_tell
    return other if other_is_live else tested


def _also_fails(evidence: Evidence, other: Entry[Certificate], ledger: Ledger) -> bool:
    inputs = certified_inputs(other, ledger)
    # Today's text of a live source is the only one that today's answers can be held to.
    sources = (
        *(each for each in inputs.sources if not each.live),
        *(each for each in evidence.inputs.sources if each.live),
    )
    return judge(replace(evidence, inputs=replace(inputs, sources=sources))).verdict == "fail"
