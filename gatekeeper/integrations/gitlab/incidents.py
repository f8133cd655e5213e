"""Bringing GitLab up to date with the ledger.

Nothing records that GitLab was told. Each run compares the two, so any run finishes what an earlier one could not.
"""

import time
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from gatekeeper.core.errors import GatekeeperError
from gatekeeper.core.text import Line
from gatekeeper.flows.recheck import Recheck
from gatekeeper.flows.reprobe import certified_inputs
from gatekeeper.integrations.gitlab.api import GitLabError
from gatekeeper.integrations.gitlab.incident_text import incident, incident_mark, severity
from gatekeeper.integrations.gitlab.markdown import code, is_marked, marker
from gatekeeper.integrations.gitlab.pipeline import job_key, this_recheck
from gatekeeper.integrations.gitlab.server import TOKEN_VARIABLE
from gatekeeper.integrations.gitlab.tracker import LABEL, Comment, Issue, Thread, Tracker
from gatekeeper.project.settings.model import Settings
from gatekeeper.trust.certificate.claims import Certificate, Revocation
from gatekeeper.trust.certificate.entry import Entry
from gatekeeper.trust.ledger.ledger import Ledger
from gatekeeper.trust.standing.history import History
from gatekeeper.trust.standing.overview import watched

# A project that connects GitLab late wants no incidents for what it mended long ago.
STILL_NEWS = timedelta(days=30)
RIVAL_SECONDS = 5


def open_incidents(tracker: Tracker, ledger: Ledger, agent: str, result: Recheck | None) -> Iterator[Line]:
    history = ledger.read()
    if result and _lost_a_race(result):
        time.sleep(RIVAL_SECONDS)
        tracker.refresh()
    for revocation in _that_matter(history, agent):
        certificate = history.find(Certificate, revocation.claim.certificate)
        report = (
            result.report if result and result.revocation == revocation and result.report.verdict == "fail" else None
        )
        draft = incident(revocation, certificate, report)
        level = severity(revocation.claim, _certified_settings(certificate, ledger))
        if not (issue := tracker.find(draft)):
            issue = tracker.create(draft, issue_type="incident", severity=level)
            yield Line(f"Opened {issue.issue_type or 'incident'} {issue}")
            _insist_on_severity(tracker, issue, level)
        elif issue.is_open:
            issue = _as_incident(tracker, issue, level)
            yield Line(f"GitLab has the revocation in {issue}", "faint")
        if issue.is_open and issue.issue_type == "issue":
            yield Line(
                f"GitLab made #{issue.iid} a plain issue, not an incident: the token's role is too low.", "unsure"
            )
            yield Line(f"Give {TOKEN_VARIABLE} the Reporter role or higher, and the next run converts it.")


def note_recovery(tracker: Tracker, history: History, result: Recheck) -> Iterator[Line]:
    """One note each time the agent goes from failing to passing, or back."""
    passes = result.report.verdict == "pass"
    for revocation in history.of(Revocation, result.certificate.claim.agent):
        issue = tracker.labelled(incident_mark(revocation))
        if not (issue and issue.is_open and _bears_on(result, revocation)):
            continue
        thread = Thread(tracker.api, issue.path)
        recoveries, relapses = (marker(turn, job_key()) for turn in ("recovery", "relapse"))
        turns = [
            note for note in thread.marked("") if is_marked(note.body, recoveries) or is_marked(note.body, relapses)
        ]
        if passes != bool(turns and is_marked(turns[0].body, recoveries)):
            thread.add(f"{recoveries if passes else relapses}{marker('run', result.report.run.id)}", _turn(result))
            yield Line(f"Noted the {'recovery' if passes else 'relapse'} on {issue}")


def _that_matter(history: History, agent: str) -> list[Entry[Revocation]]:
    in_force = [history.revocation_of(item.certificate) for item in watched(history, agent) if item.certificate]
    since = datetime.now(UTC) - STILL_NEWS
    return [each for each in history.of(Revocation, agent) if each.stamp.signed > since or each in in_force]


def _lost_a_race(result: Recheck) -> bool:
    """Another run revoked a moment ago, while this one probed, and is opening the incident right now."""
    if result.entry or not result.revocation:
        return False
    return result.revocation.stamp.signed > max(result.report.run.started, datetime.now(UTC) - timedelta(minutes=1))


def _certified_settings(certificate: Entry[Certificate] | None, ledger: Ledger) -> Settings | None:
    """They only set the severity, so a damaged copy must not hold back the incident."""
    try:
        return certified_inputs(certificate, ledger).settings if certificate else None
    except GatekeeperError:
        return None


def _insist_on_severity(tracker: Tracker, issue: Issue, level: str) -> None:
    """An older server ignores the field, and knows only the quick action."""
    if issue.issue_type == "incident" and issue.severity == "UNKNOWN":
        tracker.api.post(f"{issue.path}/notes", Comment, body=f"/severity {level}")


def _as_incident(tracker: Tracker, issue: Issue, level: str) -> Issue:
    if issue.issue_type != "issue":
        return issue
    try:
        return tracker.api.put(issue.path, Issue, issue_type="incident", severity=level, add_labels=LABEL)
    except GitLabError as problem:
        if problem.status not in (400, 403):
            raise
    return issue


def _bears_on(result: Recheck, revocation: Entry[Revocation]) -> bool:
    if result.revocation == revocation:
        # Good answers say nothing about the reason for which a person revoked it.
        return revocation.claim.trial is not None
    return result.outcome == "renewed" and revocation.claim.environment in (None, result.environment)


def _turn(result: Recheck) -> str:
    if result.report.verdict != "pass":
        return f"**The agent fails again** in {this_recheck()}: {result.report.summary}."
    standing = (
        f"Certificate {code(result.certificate.short_id)} has taken the revoked one's place."
        if result.outcome == "renewed"
        else "The certificate stays revoked; a new run can earn a new one."
    )
    return (
        f"**Recovered: the agent passes again** in {this_recheck()}: {result.report.summary}. {standing}\n\n"
        "Close this incident once you know the cause."
    )
