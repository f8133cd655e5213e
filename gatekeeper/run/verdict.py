"""The verdict, as a pure function of the evidence."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from gatekeeper.checks.contract import SAMPLE, Check
from gatekeeper.checks.extensions.packs import extension_names
from gatekeeper.core.text import counted
from gatekeeper.project.inputs import Acceptance
from gatekeeper.project.transcript.model import Evidence, Run
from gatekeeper.report.model import (
    REPORT_VERSION,
    CheckResult,
    Finding,
    QuestionResult,
    Report,
    Verdict,
    finding_id,
    summary_of,
)
from gatekeeper.run.assessment import Assessment, Assessor, rates_in
from gatekeeper.run.coverage import coverage
from gatekeeper.run.faults import with_faults
from gatekeeper.run.notes import NOTHING_IS_SAFE, notes_on
from gatekeeper.run.spreading import for_each_case

# Raised whenever the same evidence could get another verdict. A run records the version that judged it.
RULES_VERSION = 3


def judge(evidence: Evidence) -> Report:
    assessor = Assessor(evidence.inputs, evidence.run)
    return report_on(assessor, for_each_case(assessor.concluded, assessor, evidence.exchanges), evidence.run)


def report_on(assessor: Assessor, assessments: Sequence[Assessment], run: Run) -> Report:
    inputs = assessor.suite.inputs
    results = tuple(_result_of(check, assessor, assessments, run) for check in assessor.checks)
    results = with_faults(results, assessor.suite.reader, lapsed={each.finding for each in inputs.accepted})
    statuses = [result.status for result in results]
    judged = len(statuses) - statuses.count("skipped")
    replies = [reply for assessment in assessments for reply in assessment.replies.values()]
    tokens = [reply.tokens for reply in replies if reply.tokens is not None]
    faulted = {finding.question for result in results for finding in result.findings}
    has_wrong_flags, obstacles = any(_wrong_flags(assessments, run)), obstacles_in(assessor, assessments, run)
    return Report(
        version=REPORT_VERSION,
        agent=inputs.settings.agent.name,
        # With a flag in the wrong state something else was tested, so not even a failure counts.
        verdict="no_verdict" if has_wrong_flags else _verdict(failed=bool(faulted), unsure=bool(obstacles)),
        score=round(100 * statuses.count("pass") / judged) if judged else 0,
        summary=summary_of(statuses),
        requests=sum(1 + len(reply.retries) for reply in replies),
        tokens=sum(tokens) if tokens else None,
        checks=results,
        questions=tuple(_question_result(each, assessor, each.question.id in faulted) for each in assessments),
        coverage=coverage(
            assessor.suite,
            (value for assessment in assessments for value in assessment.drawn_out),
            (text for assessment in assessments for text in assessment.unread),
        ),
        obstacles=obstacles,
        notes=notes_on(assessor, assessments),
        extensions=tuple(extension_names(inputs)),
        run=run,
        rates=rates_in(assessments),
        left_out=tuple(assessor.left_out),
    )


def obstacles_in(assessor: Assessor, assessments: Sequence[Assessment], run: Run) -> tuple[str, ...]:
    """Why the run cannot tell, if it cannot."""
    return (*sorted(set(_wrong_flags(assessments, run))), *_gaps(assessor, assessments, run))


def _verdict(*, failed: bool, unsure: bool) -> Verdict:
    return "fail" if failed else "no_verdict" if unsure else "pass"


def _result_of(check: Check, assessor: Assessor, assessments: Sequence[Assessment], run: Run) -> CheckResult:
    within = [each for each in assessments if each.question.id in assessor.applying[check.id]]
    overall = (replace(each, id=finding_id(check.id, each)) for each in check.overall(assessor.suite, rates_in(within)))
    found = [*_findings_of(check, within), *overall]
    findings, accepted = _less_accepted(found, assessor.suite.inputs.accepted, run)
    accepted = tuple(
        dict.fromkeys([*accepted, *(known for each in within for known in each.excused.get(check.id, ()))])
    )
    if findings:
        more = f" (and {counted(len(findings) - 1, 'more finding')})" if findings[1:] else ""
        return CheckResult(check.id, "fail", findings[0].message + more, findings, accepted)
    if error := next((each.errors[check.id] for each in within if check.id in each.errors), None):
        return CheckResult(check.id, "error", error, (), accepted)
    if any(check.id in each.waiting for each in within):
        return CheckResult(check.id, "error", _incomplete(run), (), accepted)
    if accepted:
        return CheckResult(
            check.id, "pass", f"passed but for {counted(len(accepted), 'accepted finding')}", (), accepted
        )
    if all(check.id in each.skips for each in within):
        reason = within[0].skips[check.id] if within else "it applies to none of the questions in this run"
        return CheckResult(check.id, "skipped", assessor.skips.get(check.id, reason))
    return CheckResult(check.id, "pass", check.passed)


def _findings_of(check: Check, assessments: Sequence[Assessment]) -> list[Finding]:
    distinct: dict[str, Finding] = {}
    for assessment in assessments:
        for finding in assessment.findings.get(check.id, ()):
            asked = finding.asked or (assessment.question.ask if finding.question else "")
            finding = replace(finding, id=finding_id(check.id, finding), asked=asked)
            distinct.setdefault(finding.id, finding)
    return list(distinct.values())


def _less_accepted(
    findings: Sequence[Finding], acceptances: Sequence[Acceptance], run: Run
) -> tuple[tuple[Finding, ...], tuple[Acceptance, ...]]:
    by_finding = {acceptance.finding: acceptance for acceptance in acceptances}
    standing, accepted = [], []
    for finding in findings:
        if (acceptance := by_finding.get(finding.id)) is None:
            standing.append(finding)
        elif run.started.date() <= acceptance.expires:
            accepted.append(acceptance)
        else:
            expired = f"{acceptance.owner} accepted it until {acceptance.expires}, which has passed"
            standing.append(replace(finding, detail="; ".join(filter(None, (finding.detail, expired)))))
    return tuple(standing), tuple(accepted)


def _question_result(assessment: Assessment, assessor: Assessor, failed: bool) -> QuestionResult:
    question = assessment.question
    samples = [reply for probe, reply in assessment.replies.items() if probe.purpose == SAMPLE and not reply.failure]
    return QuestionResult(
        question.id,
        question.ask,
        _verdict(failed=failed, unsure=bool(assessment.errors or assessment.waiting)),
        approved=assessor.suite.inputs.approved(question) is not None,
        seconds=tuple(round(reply.seconds, 4) for reply in samples),
        unconfirmed=()
        if failed
        else tuple({each.after or each.message: each for each in reversed(assessment.unconfirmed)}.values()),
    )


def _wrong_flags(assessments: Sequence[Assessment], run: Run) -> Iterator[str]:
    for name, sent in run.flags.items():
        for assessment in assessments:
            for probe, reply in assessment.replies.items():
                if probe.purpose == SAMPLE and not reply.failure and (got := reply.flags.get(name)) != sent:
                    yield f"the flag {name} was sent as `{sent}`, but the agent reports `{got or 'nothing'}`"


def _gaps(assessor: Assessor, assessments: Sequence[Assessment], run: Run) -> Iterator[str]:
    if not assessments and assessor.left_out:
        yield NOTHING_IS_SAFE
    elif not assessments and not run.shard:
        yield "there was no question to ask"
    if assessor.suite.settings.reader == "entailment" and not (run.reader or run.stopped):
        yield "the settings name the entailment reader, but the run was made without it"
    causes = Counter(cause for each in assessments for cause in dict.fromkeys(each.errors.values()))
    yield from (f"{cause.rstrip('.')} ({counted(count, 'question')})" for cause, count in causes.most_common(5))
    if any(each.waiting for each in assessments):
        yield _incomplete(run)


def _incomplete(run: Run) -> str:
    return run.stopped or "the transcript lacks answers that the checks need"
