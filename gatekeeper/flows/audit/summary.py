"""The page that an auditor reads first."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from datetime import datetime

from gatekeeper.core.text import Line, counted, listed, moment, printable
from gatekeeper.flows.audit.manifest import EVIDENCE, LEDGER, MANIFEST, SIGNERS
from gatekeeper.flows.audit.period import Period
from gatekeeper.trust.certificate.claims import Certificate, Reinstatement, Renewal, Revocation
from gatekeeper.trust.certificate.releases import Receipt
from gatekeeper.trust.standing.deployments import unsettled
from gatekeeper.trust.standing.history import History
from gatekeeper.trust.standing.overview import overview
from gatekeeper.trust.standing.terminal import field, log_lines, revocation_lines, status_lines

_NOUNS = {
    Certificate: "certificate",
    Renewal: "passing re-check",
    Revocation: "revocation",
    Reinstatement: "reinstatement",
}
_GUIDE = f"""\
Get the signer's gatekeeper.pub by another way than this archive. Then, with no network:
  gatekeeper verify ARCHIVE --key gatekeeper.pub
To recompute a result, unpack the archive, and name an entry, its evidence and the time to judge it at:
  gatekeeper verify {LEDGER}/entries/0000/0000001.json --key gatekeeper.pub --evidence {EVIDENCE}/1 --at TIME

  {MANIFEST}  the signed digest of every other file
  {LEDGER}/        the signed entries, and the settings, sources and baselines that were certified
  {EVIDENCE}/N/    the questions and answers behind entry N
  {SIGNERS}    the keys that the project trusted, to compare with yours; they prove nothing"""


def summary_of(period: Period, present: History, missing: Collection[int], now: datetime) -> str:
    """`missing` numbers the entries whose evidence was not kept."""
    sections = {
        "Gatekeeper audit archive": _outline(period, missing, now),
        "Standing at the end of the period": _standing(period),
        "Revocations": _revocations(period, present),
        "What happened": log_lines(period.history, period.own),
        "Checking this archive": map(Line, _GUIDE.splitlines()),
    }
    return printable("\n\n".join(_section(title, lines) for title, lines in sections.items()) + "\n")


def span(since: datetime | None, until: datetime) -> str:
    start = moment(since) if since else "the ledger's start"
    return f"{start} to {moment(until)}"


def _section(title: str, lines: Iterable[Line]) -> str:
    body = "\n".join(line.text for line in lines).rstrip() or "None."
    return f"{title}\n{'=' * len(title)}\n{body}"


def _outline(period: Period, missing: Collection[int], now: datetime) -> Iterator[Line]:
    first, own, last = (each.stamp.sequence for each in (period.chain[0], period.own[0], period.own[-1]))
    claims = [entry.claim for entry in period.own]
    kinds = Counter(map(type, claims))
    outcomes = Counter(claim.outcome for claim in claims if isinstance(claim, Receipt))
    runs = len(period.trials())
    yield field("Period", span(period.since, period.until))
    yield field("Exported", moment(now))
    yield field("Agents", ", ".join(sorted({claim.agent for claim in claims})))
    lead_in = f", and those from {first} for the certificates that they speak of" if first < own else ""
    yield field("Entries", f"{own} to {last}{lead_in}")
    yield field("Signed", ", ".join(counted(kinds[kind], noun) for kind, noun in _NOUNS.items()))
    yield field("Promotions", ", ".join(f"{number:,} {outcome}" for outcome, number in outcomes.items()) or "none")
    yield field("Evidence", f"of {runs - len(missing):,} of {counted(runs, 'run')}")
    if missing:
        yield field("", f"not kept for entry {listed([str(number) for number in sorted(missing)], 50)}")


def _standing(period: Period) -> Iterator[Line]:
    yield from status_lines(overview(period.history, period.until))
    for agent in period.history.agents():
        for environment, reason in unsettled(period.history, agent).items():
            yield Line(f"UNSETTLED  {agent} in {environment}. {reason}")


def _revocations(period: Period, present: History) -> Iterator[Line]:
    """Later ones too, or the choice of a period could hide them."""
    last = period.own[-1].stamp.sequence
    covering = (present.revocation_of(certificate) for certificate in period.certificates())
    for revocation in {each.id: each for each in covering if each}.values():
        claim = revocation.claim
        later = " (after the period)" if revocation.stamp.sequence > last else ""
        yield Line(f"{claim.agent}, {claim.image or 'bound to no image'}{later}")
        yield field("Reason", claim.reason)
        yield from revocation_lines(revocation)
        yield Line()
