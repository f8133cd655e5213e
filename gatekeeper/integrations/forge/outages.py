"""The one issue for re-checks that give no verdict. It is no incident: nothing shows that the agent got worse."""

from collections.abc import Iterator

from gatekeeper.core.text import Line
from gatekeeper.flows.lookup import Choice
from gatekeeper.integrations.forge.markdown import code, document, fenced, marker
from gatekeeper.integrations.forge.model import Issue, NewIssue
from gatekeeper.integrations.forge.pipeline import job_key, key_of, this_recheck
from gatekeeper.integrations.forge.tracker import Tracker

TITLE = "Gatekeeper's re-check gives no verdict"
ADVICE = (
    "Nothing was renewed and nothing was withdrawn. Unless a re-check passes in time, the certificate lapses; "
    "`gatekeeper status` says when. Check that the agent starts and can be reached, then run the schedule again. "
    "This issue closes itself when a re-check gives a verdict."
)


def report_outage(tracker: Tracker, choice: Choice, cause: str, public_cause: str) -> Iterator[Line]:
    """Opens the issue, or reopens it. While it is open, further runs add nothing. `cause` may quote the agent."""
    forge = tracker.forge

    def account(is_confidential: bool) -> str:
        lead = f"Gatekeeper could not tell, in {this_recheck(forge.pipeline)}, how {_name(choice)} is doing:"
        return document(lead, fenced(cause if is_confidential else public_cause))

    draft = NewIssue(_mark(tracker, choice), TITLE, document(account(forge.has_confidential_issues()), ADVICE))
    if not (issue := tracker.find(draft)):
        yield Line(f"Opened issue {tracker.create(draft)}")
    elif not issue.is_open:
        _set_open(tracker, issue, True, account(issue.is_confidential))
        yield Line(f"Reopened issue {issue}")


def end_outage(tracker: Tracker, choice: Choice) -> Iterator[Line]:
    if (issue := tracker.known(_mark(tracker, choice))) and issue.is_open:
        _set_open(tracker, issue, False, f"There is a verdict again, from {this_recheck(tracker.forge.pipeline)}.")
        yield Line(f"Closed issue {issue}")


def _set_open(tracker: Tracker, issue: Issue, is_open: bool, why: str) -> None:
    tracker.forge.set_open(issue, is_open)
    tracker.thread(issue).keep_current(marker("latest"), why)


def _mark(tracker: Tracker, choice: Choice) -> str:
    about = key_of(choice.certificate.claim.agent, choice.environment)
    return marker("no-verdict", about, job_key(tracker.forge.pipeline))


def _name(choice: Choice) -> str:
    return code(choice.certificate.claim.agent) + (f" in {code(choice.environment)}" if choice.environment else "")
