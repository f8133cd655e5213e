"""The jobs of a pull request and of the default branch: probe, give the verdict, certify."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from gatekeeper.core.ci import ci_commit
from gatekeeper.core.errors import GatekeeperError, NoVerdictError, RefusedError
from gatekeeper.core.text import one_line
from gatekeeper.flows.certify import certify
from gatekeeper.flows.check import Checked, Target
from gatekeeper.flows.fix.explain import plan_lines
from gatekeeper.flows.fix.flow import fix_run
from gatekeeper.flows.fix.model import PLAN, FixPlan, read_plan
from gatekeeper.flows.fix.propose import joined
from gatekeeper.flows.gate import check_project, merge_runs
from gatekeeper.flows.news import Listener
from gatekeeper.integrations.forge.comparison import changes_to_the_gate
from gatekeeper.integrations.forge.disclosure import for_the_public
from gatekeeper.integrations.forge.job import EVIDENCE, Job, require_this_pipeline
from gatekeeper.integrations.forge.ledger_branch import job_ledger
from gatekeeper.integrations.forge.markdown import marker
from gatekeeper.integrations.forge.model import Topic
from gatekeeper.integrations.forge.pipeline import key_of
from gatekeeper.integrations.forge.proposals import publish
from gatekeeper.integrations.forge.tracker import Thread
from gatekeeper.integrations.forge.verdict_text import text_without_evidence, verdict_text
from gatekeeper.integrations.forge.weakening import Callout
from gatekeeper.project.settings.load import load_settings
from gatekeeper.project.settings.paths import DEFAULT_OUT
from gatekeeper.project.transcript.evidence import read_evidence, transcript_digest
from gatekeeper.project.transcript.model import Shard
from gatekeeper.report.advice import Invocation
from gatekeeper.report.model import Report
from gatekeeper.report.terminal import report_lines
from gatekeeper.trust.certificate.claims import Certificate
from gatekeeper.trust.certificate.entry import Entry

# Open a pull request with the fix, only show it, or never look for one.
FixMode = Literal["open", "show", "never"]


class Reviewed(NamedTuple):
    checked: Checked
    changes: list[Callout]


def probe(job: Job, target: Target, shard: Shard, fix: FixMode) -> Checked:
    """In a pull request it also tries out a fix, since that too runs the agent. The verdict is the next job's."""
    folder = EVIDENCE / str(shard.number)
    checked = check_project(job.config, target, out=folder, shard=shard if shard.of > 1 else None)
    job.show(report_lines(checked.report, Invocation(folder, job.config)))
    if (review := job.pipeline.review) and fix != "never" and checked.report.verdict == "fail":
        with job.despite_trouble("No fix was tried."):
            fix_run(folder, job.config, against=review.base)
    return checked


def gate(job: Job, fix: FixMode, page: str | None, digests: Collection[str] | None = None) -> Reviewed:
    """`digests` are those of the shards' transcripts, where the CI system lets the probing jobs hand them over."""
    review = job.pipeline.review
    # Not the merge that the forge made for the run, which a pull request does not list.
    commit = (review and review.head) or ci_commit()
    changes = changes_to_the_gate(job.config, review.base) if review else []
    for change in changes:
        job.say(one_line(f"Changed against the target branch, in the {change.about}: {change.message}", 400), "unsure")
    try:
        checked = _merged(job, digests)
    except GatekeeperError as problem:
        _announce(job, text_without_evidence(str(problem), commit, changes))
        raise
    report = checked.report
    job.show(report_lines(report, Invocation(DEFAULT_OUT, job.config)))
    wants_fix = review and fix != "never" and report.verdict == "fail"
    plan, opened = _offer_fixes(job, report, fix) if wants_fix else (FixPlan(), [])
    shown = for_the_public(report, job.config) if job.pipeline.is_public else report
    _announce(job, verdict_text(shown, commit, changes=changes, fixes=plan.fixes, opened=opened, page=page))
    return Reviewed(checked, changes)


def sign(job: Job, listeners: Sequence[Listener], *, image: str | None, digest: str | None) -> Entry[Certificate]:
    """Certify what the gate job left."""
    require_this_pipeline(read_evidence(DEFAULT_OUT).run)
    ledger = job_ledger(job.config)
    return certify(DEFAULT_OUT, job.config, ledger=ledger, digest=digest, image=image, listeners=listeners)


def _merged(job: Job, digests: Collection[str] | None) -> Checked:
    if not (folders := sorted(EVIDENCE.glob("*/"))):
        raise NoVerdictError("Probing left no evidence.", "The log of the job that failed before this one says why.")
    plugins = load_settings(job.config).plugins
    for evidence in map(read_evidence, folders):
        require_this_pipeline(evidence.run)
        if digests is not None and transcript_digest(evidence) not in digests:
            raise RefusedError("The evidence is not what the probing job recorded.", "Run the whole pipeline again.")
        # Judging runs the plug-ins that the evidence names, and this job may hold a token.
        if evidence.inputs.settings.plugins != plugins:
            raise RefusedError("The evidence names other plug-ins than the settings do.")
    return merge_runs(job.config, folders, DEFAULT_OUT)


def _offer_fixes(job: Job, report: Report, fix: FixMode) -> tuple[FixPlan, list[str]]:
    plan, sentences = FixPlan(), []
    with job.despite_trouble("Not every fix or issue was opened."):
        plan = joined([read_plan(path.parent) for path in sorted(EVIDENCE.glob(f"*/{PLAN}"))])
        job.show(plan_lines(plan))
        for opened in publish(job.forge, report, plan, job.config) if job.forge and fix == "open" else ():
            job.show([opened.line])
            sentences.append(opened.sentence)
    return plan, sentences


def _announce(job: Job, text: str) -> None:
    """A repository with several agents has one comment for each one's settings."""
    with job.despite_trouble("The job has no summary."):
        job.summarize(text)
    if not (review := job.pipeline.review):
        return
    if not (job.forge and review.takes_comments):
        job.say("This job has no token that may comment, so the verdict is only in its own results.", "faint")
        return
    with job.despite_trouble("The comment with the verdict is not up to date."):
        mark = marker("gate", key_of(job.config.as_posix()))
        Thread(job.forge, Topic("pull_request", review.number)).keep_current(mark, text)
