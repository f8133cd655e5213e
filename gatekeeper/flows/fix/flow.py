"""From the evidence of a failed run to a plan of fixes, written beside that evidence."""

from pathlib import Path
from typing import NamedTuple

from gatekeeper.core.errors import NoVerdictError, UsageError
from gatekeeper.flows.fix.checkout import Checkout
from gatekeeper.flows.fix.model import FixPlan, apply, write_plan
from gatekeeper.flows.fix.propose import propose, unmended
from gatekeeper.project.transcript.evidence import read_evidence
from gatekeeper.report.model import Report
from gatekeeper.run.verdict import judge


class FixedRun(NamedTuple):
    report: Report
    plan: FixPlan

    @property
    def needs_a_person(self) -> bool:
        return bool(unmended(self.report, self.plan))


def fix_run(folder: Path, config: Path, *, against: str | None = None, in_place: bool = False) -> FixedRun | None:
    """None for a run that passed. Only `in_place` changes the project's files."""
    if against and not Checkout(config.parent).has(against):
        raise UsageError(f"Cannot compare with --against: there is no commit {against}.")
    report = judge(read_evidence(folder))
    if report.verdict == "no_verdict":
        raise NoVerdictError("The run has no verdict, so there is nothing to fix yet.", "\n".join(report.obstacles))
    if report.verdict == "pass":
        return None
    plan = propose(report, config, against)
    write_plan(folder, plan)
    for fix in plan.fixes if in_place else ():
        apply(fix, Checkout(config.parent).root)
    return FixedRun(report, plan)
