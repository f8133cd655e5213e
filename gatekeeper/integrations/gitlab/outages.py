"""The one issue for re-checks that give no verdict. It is no incident: nothing shows that the agent got worse."""

from collections.abc import Iterator

from gatekeeper.core.text import Line
from gatekeeper.flows.lookup import Choice
from gatekeeper.integrations.gitlab.markdown import code, document, fenced, marker
from gatekeeper.integrations.gitlab.pipeline import job_key, key_of, this_recheck
from gatekeeper.integrations.gitlab.tracker import Issue, NewIssue, Thread, Tracker

TITLE = "Gatekeeper's re-check gives no verdict"


def report_outage(tracker: Tracker, choice: Choice, cause: str) -> Iterator[Line]:
    """Opens the issue, or reopens it. While it is open, further runs add nothing."""
    what = document(f"Gatekeeper could not tell, in {this_recheck()}, how {_name(choice)} is doing:", fenced(cause))
    advice = (
        "Nothing was renewed and nothing was withdrawn. Unless a re-check passes in time, the certificate lapses; "
        "`gatekeeper status` says when. Check that the agent starts and can be reached, then run the schedule again. "
        "This issue closes itself when a re-check gives a verdict."
    )
    draft = NewIssue(_mark(choice), TITLE, document(what, advice))
    if not (issue := tracker.find(draft)):
        yield Line(f"Opened issue {tracker.create(draft)}")
    elif not issue.is_open:
        _turn(tracker, issue, "reopen", what)
        yield Line(f"Reopened issue {issue}")


def end_outage(tracker: Tracker, choice: Choice) -> Iterator[Line]:
    if (issue := tracker.labelled(_mark(choice))) and issue.is_open:
        _turn(tracker, issue, "close", f"There is a verdict again, from {this_recheck()}.")
        yield Line(f"Closed issue {issue}")


def _turn(tracker: Tracker, issue: Issue, event: str, why: str) -> None:
    tracker.api.put(issue.path, Issue, state_event=event)
    Thread(tracker.api, issue.path).keep_current(marker("latest"), why)


def _mark(choice: Choice) -> str:
    return marker("no-verdict", key_of(choice.certificate.claim.agent, choice.environment), job_key())


def _name(choice: Choice) -> str:
    return code(choice.certificate.claim.agent) + (f" in {code(choice.environment)}" if choice.environment else "")
