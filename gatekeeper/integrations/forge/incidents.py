"""Bringing a forge's incidents up to date with the ledger.

Nothing records that the forge was told. Each run compares the two, so any run finishes what an earlier one could not.
"""

import time
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from gatekeeper.core.errors import GatekeeperError
from gatekeeper.core.text import Line
from gatekeeper.flows.recording import Recheck
from gatekeeper.flows.reprobe import certified_inputs
from gatekeeper.integrations.forge.incident_text import incident, incident_mark, severity
from gatekeeper.integrations.forge.markdown import code, is_marked, marker
from gatekeeper.integrations.forge.pipeline import job_key, this_recheck
from gatekeeper.integrations.forge.tracker import Tracker
from gatekeeper.project.settings.model import Settings
from gatekeeper.trust.certificate.claims import Certificate, Revocation
from gatekeeper.trust.certificate.entry import Entry
from gatekeeper.trust.ledger.ledger import Ledger
from gatekeeper.trust.standing.history import History
from gatekeeper.trust.standing.overview import watched
from gatekeeper.trust.standing.published import published

# A project that connects its forge late wants no incidents for what it mended long ago.
STILL_NEWS = timedelta(days=30)
RIVAL_SECONDS = 5


def open_incidents(tracker: Tracker, ledger: Ledger, agent: str, result: Recheck | None) -> Iterator[Line]:
    forge, history = tracker.forge, ledger.read()
    if result and _lost_a_race(result):
        time.sleep(RIVAL_SECONDS)
        tracker.refresh()
    for revocation in _recent_or_in_force(history, agent):
        certificate = history.find(Certificate, revocation.claim.certificate)
        failing = result if result and result.revocation == revocation and result.report.verdict == "fail" else None
        level = severity(revocation.claim, _certified_settings(certificate, ledger))
        if forge.has_confidential_issues():
            draft = incident(revocation, certificate, failing, level)
        else:
            draft = incident(published(revocation), certificate, None, level)
        if not (issue := tracker.find(draft)):
            issue = tracker.create(draft)
            yield Line(f"Opened {issue.kind} {issue}")
        elif issue.is_open:
            yield Line(f"{forge.name} has the revocation in {issue}", "faint")
        if issue.is_open:
            yield from forge.escalate(issue, level)


def close_incidents(tracker: Tracker, history: History, agent: str) -> Iterator[Line]:
    """Once no revoked certificate is the newest or is deployed. What a person then reopens stays open."""
    certificates = [item.certificate for item in watched(history, agent)]
    if not all(certificates) or _in_force(history, agent):
        return
    names, mark = ", ".join(dict.fromkeys(code(each.short_id) for each in certificates if each)), marker("replaced")
    for revocation in history.of(Revocation, agent):
        issue = tracker.known(incident_mark(revocation))
        if issue and issue.is_open and not tracker.thread(issue).marked(mark):
            tracker.forge.set_open(issue, False)
            tracker.thread(issue).add(mark, f"Certificate {names} has taken the revoked one's place.")
            yield Line(f"Closed {issue}, since a new certificate has taken the revoked one's place")


def note_recovery(tracker: Tracker, result: Recheck) -> Iterator[Line]:
    """One comment each time the revoked agent goes from failing to passing, or back."""
    revocation, pipeline = result.revocation, tracker.forge.pipeline
    # Good answers say nothing about the reason for which a person revoked it.
    if not (revocation and revocation.claim.trial):
        return
    if not ((issue := tracker.known(incident_mark(revocation))) and issue.is_open):
        return
    thread, passes = tracker.thread(issue), result.report.verdict == "pass"
    recovery, relapse = (marker(turn, job_key(pipeline)) for turn in ("recovery", "relapse"))
    turns = [each.body for each in thread.marked("") if is_marked(each.body, recovery) or is_marked(each.body, relapse)]
    if passes == bool(turns and is_marked(turns[0], recovery)):
        return
    run, outcome = marker("run", result.report.run.id), f"in {this_recheck(pipeline)}: {result.report.summary}."
    if passes:
        advice = "The certificate stays revoked; a new run can earn a new one."
        thread.add(recovery + run, f"**Recovered: the agent passes again** {outcome} {advice}")
    else:
        thread.add(relapse + run, f"**The agent fails again** {outcome}")
    yield Line(f"Noted the {'recovery' if passes else 'relapse'} on {issue}")


def _in_force(history: History, agent: str) -> list[Entry[Revocation]]:
    certificates = (item.certificate for item in watched(history, agent) if item.certificate)
    return list(filter(None, map(history.revocation_of, certificates)))


def _recent_or_in_force(history: History, agent: str) -> list[Entry[Revocation]]:
    in_force, since = _in_force(history, agent), datetime.now(UTC) - STILL_NEWS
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
