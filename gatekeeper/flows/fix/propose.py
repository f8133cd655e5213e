"""From a failed run to fixes that are within the limits, and that the gate itself has tried where it can."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from gatekeeper.core.errors import GatekeeperError, NoVerdictError
from gatekeeper.core.files import MEGABYTE
from gatekeeper.facts.reader import Reader
from gatekeeper.flows.check import Target, check
from gatekeeper.flows.fix.causes import Hunk, hunks_between, plain_causes
from gatekeeper.flows.fix.checkout import Checkout
from gatekeeper.flows.fix.limits import Limits
from gatekeeper.flows.fix.model import Edit, Fix, FixPlan, apply
from gatekeeper.project.load import load_inputs
from gatekeeper.project.settings.load import load_settings
from gatekeeper.project.transcript.model import Selection
from gatekeeper.report.model import Report

# Each is tried with a whole run of the gate, and a change with more causes than this is not a plain one.
MOST_FIXES = 3
LARGEST_FILE = MEGABYTE


def propose(report: Report, config: Path, against: str | None = None) -> FixPlan:
    """Changes nothing in the work tree."""
    try:
        checkout = Checkout(config.parent)
        base = checkout.base(against)
    except NoVerdictError as problem:
        return FixPlan(declined=(f"There is no diff to look at. {problem.cause}",))
    limits = Limits(checkout, config)
    hunks = [hunk for path in checkout.modified(base) if limits.allows(path) for hunk in _hunks(checkout, base, path)]
    fixes, declined = [], []
    for fix in plain_causes(report, hunks, Reader(load_settings(config).region))[:MOST_FIXES]:
        objection = limits.objection(fix)
        if not objection and (confirmed := _confirmed(fix, report, checkout, config)):
            fixes.append(confirmed)
        else:
            why = objection or "the gate was run with it, and it did not help"
            declined.append(f"Putting {fix.approved} back for {fix.found} is not proposed: {why}.")
    return FixPlan(fixes=tuple(fixes), declined=tuple(declined))


def joined(plans: Sequence[FixPlan]) -> FixPlan:
    """The plans of parallel jobs, each of which saw some of the questions."""
    fixes: dict[tuple[Edit, ...], Fix] = {}
    for fix in (fix for plan in plans for fix in plan.fixes):
        first = fixes.get(fix.edits)
        fixes[fix.edits] = replace(first, questions=first.questions + fix.questions) if first else fix
    declined = dict.fromkeys(reason for plan in plans for reason in plan.declined)
    return FixPlan(fixes=tuple(fixes.values())[:MOST_FIXES], declined=tuple(declined))


def unmended(report: Report, plan: FixPlan) -> set[str | None]:
    """The questions that are left for a person."""
    return _failing(report) - {question for fix in plan.fixes for question in fix.questions}


def _hunks(checkout: Checkout, base: str, path: str) -> Iterator[Hunk]:
    file = checkout.root / path
    if file.stat().st_size > LARGEST_FILE:
        return
    try:
        old, new = checkout.content(base, path).decode(), file.read_bytes().decode()
    except UnicodeDecodeError:
        return
    yield from hunks_between(path, old, new)


def _confirmed(fix: Fix, report: Report, checkout: Checkout, config: Path) -> Fix | None:
    after = _run_with(fix, report, checkout, config)
    if not after or after.verdict == "no_verdict":
        return fix
    if after.verdict == "pass":
        asked_all = not report.run.shard and report.run.selection == Selection()
        mended = tuple(sorted(_failing(report), key=str))
        return replace(fix, confirmation="passes" if asked_all else "mends", questions=mended)
    still_said = any(finding.after == fix.found for _, finding in after.findings())
    # A new finding elsewhere does not count against it: a fault that comes and goes may show only in this run.
    if still_said or not _finding_ids(report) - _finding_ids(after):
        return None
    return replace(fix, confirmation="mends", questions=tuple(sorted(_failing(report) - _failing(after), key=str)))


def _run_with(fix: Fix, report: Report, checkout: Checkout, config: Path) -> Report | None:
    agent, run = load_settings(config).agent, report.run
    if agent.url or not (agent.start or agent.command):
        return None
    with checkout.copy() as copy:
        apply(fix, copy)
        config = copy / checkout.relative(config)
        try:
            inputs = load_inputs(config)
            return check(inputs, config, Target(flags=run.flags), selection=run.selection, shard=run.shard).report
        except GatekeeperError:
            return None


def _failing(report: Report) -> set[str | None]:
    return {finding.question for _, finding in report.findings()}


def _finding_ids(report: Report) -> set[str]:
    return {finding.id for _, finding in report.findings()}
