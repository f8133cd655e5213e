"""Asking the freshly deployed agent its critical questions, by the settings and baseline that were certified."""

from pathlib import Path

from msgspec.structs import replace

from gatekeeper.agents.access import Access
from gatekeeper.checks.calls.production import Production
from gatekeeper.core.text import one_line
from gatekeeper.flows.check import Target, check, new_run
from gatekeeper.flows.halt import HaltError
from gatekeeper.flows.outputs import write_outputs
from gatekeeper.flows.release.plan import PromotionPlan
from gatekeeper.flows.reprobe import certified_inputs
from gatekeeper.flows.retention import keep_evidence
from gatekeeper.flows.trial import trial_from
from gatekeeper.project.run_files import PAGE
from gatekeeper.project.settings.variables import expanded
from gatekeeper.project.sources.live import with_live_sources
from gatekeeper.project.transcript.model import Selection
from gatekeeper.report.advice import Invocation
from gatekeeper.trust.certificate.claims import Certificate, Trial
from gatekeeper.trust.certificate.entry import Entry
from gatekeeper.trust.ledger.ledger import Ledger
from gatekeeper.trust.standing.terminal import change_text


class Canary:
    """Made before the command runs, so that an unset token or a missing source is found while nothing has changed."""

    def __init__(self, plan: PromotionPlan, certificate: Entry[Certificate], ledger: Ledger, out: Path) -> None:
        self._config = plan.config
        self._certificate = certificate
        self._out = out
        self._url = expanded(plan.environment.url)
        self._inputs = with_live_sources(certified_inputs(certificate, ledger), plan.config)
        Access(self._inputs, plan.config, self._url)
        self.trial: Trial | None = None

    def require_pass(self) -> None:
        target = Target(self._url, self._certificate.claim.image, live=True)
        evidence, report = check(
            self._inputs,
            self._config,
            target,
            selection=self._selection(),
            certificate=self._certificate.id,
            certified_rates=self._certificate.claim.trial.rates,
        )
        self.trial = trial_from(evidence, report, "own")
        keep_evidence(self._config, evidence)
        write_outputs(Invocation(self._out, self._config), evidence, report)
        see = f"Its report is {self._out / PAGE}."
        if evidence.run.reader != self._certificate.claim.trial.reader:
            raise HaltError("aborted", "The canary was read with another entailment model than the certified one.", see)
        # A receipt may be published, so what quotes the agent or names its address is only shown.
        if report.verdict == "fail":
            failed, finding = next(report.findings())
            change = one_line(change_text(finding.question, finding.message))
            raise HaltError("quarantined", f"The canary failed {failed.id}.", f"{change}\n{see}")
        if report.verdict == "no_verdict":
            raise HaltError("aborted", "The canary reached no verdict.", "\n".join([*report.obstacles[:3], see]))

    def _selection(self) -> Selection:
        """With no critical question that is safe to ask, it takes them all: a canary must ask something."""
        rates = self._certificate.claim.trial.rates
        run = replace(new_run(self._inputs, Target(self._url), self._certificate.id), certified_rates=rates)
        production, questions = Production(self._inputs, run), self._inputs.settings.questions
        return Selection(critical=any(each.critical and not production.why_left_out(each) for each in questions))
