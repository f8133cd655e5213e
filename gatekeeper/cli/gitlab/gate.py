"""The jobs of a merge request and of the default branch."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from gatekeeper.cli.console import say, show
from gatekeeper.cli.gitlab.jobs import EVIDENCE, agent_url, config, gatekeeper, probed, use_ledger
from gatekeeper.cli.options import flag_option
from gatekeeper.cli.results import conclude
from gatekeeper.core.errors import GatekeeperError, NoVerdictError, RefusedError
from gatekeeper.core.text import one_line
from gatekeeper.flows.fix.explain import plan_lines
from gatekeeper.flows.fix.model import PLAN, FixPlan, read_plan, write_plan
from gatekeeper.flows.fix.propose import joined, propose
from gatekeeper.flows.outputs import write_outputs
from gatekeeper.integrations.gitlab.api import Api
from gatekeeper.integrations.gitlab.artifacts import page_url, write_code_quality, write_job_reports
from gatekeeper.integrations.gitlab.handover import flag_variables, given, hand_over
from gatekeeper.integrations.gitlab.note import keep_note, note, note_without_evidence
from gatekeeper.integrations.gitlab.proposals import Opened, publish
from gatekeeper.integrations.gitlab.server import TOKEN_VARIABLE, configured_server, variable
from gatekeeper.integrations.gitlab.service import require_service_inputs
from gatekeeper.integrations.gitlab.target import changes_to_the_gate
from gatekeeper.project.settings.load import load_settings
from gatekeeper.project.settings.paths import DEFAULT_OUT
from gatekeeper.project.transcript.evidence import read_evidence
from gatekeeper.project.transcript.model import Evidence
from gatekeeper.project.transcript.shards import merged
from gatekeeper.report.model import Report
from gatekeeper.run.verdict import judge


@click.command()
@flag_option
def prepare(flags: dict[str, str]) -> None:
    """Hand the image, the URL and the flags' states to the probing job."""
    image, url = given("image"), given("url")
    require_service_inputs(image, url)
    states = flag_variables(load_settings(config()).agent, {}, flags)
    say("\n".join(hand_over({"GATEKEEPER_IMAGE": image, "GATEKEEPER_URL": url, **states})))


@click.command()
def probe() -> int:
    """Ask the agent, with no secret at hand. In a merge request, also try out a fix."""
    index, total = variable("CI_NODE_INDEX") or "1", variable("CI_NODE_TOTAL") or "1"
    folder, shard = EVIDENCE / index, f"{index}/{total}" if total != "1" else None
    code = gatekeeper("check", out=folder, shard=shard, url=agent_url(), image=variable("GATEKEEPER_IMAGE"))
    if code == RefusedError.exit_code and _wants_fix():
        with _despite_trouble("No fix was tried."):
            write_plan(folder, propose(judge(read_evidence(folder)), config()))
    return probed(code, folder)


@click.command()
def gate() -> int:
    """Judge the evidence, write GitLab's reports, and keep the merge request's note current."""
    changes = changes_to_the_gate(config()) if variable("CI_MERGE_REQUEST_IID") else []
    for change in changes:
        say(one_line(f"Changed against the target branch, in the {change.about}: {change.message}", 400), "unsure")
    try:
        evidence = _whole_evidence()
    except NoVerdictError as problem:
        _leave_note(note_without_evidence(str(problem), changes))
        raise
    report = judge(evidence)
    write_outputs(DEFAULT_OUT, evidence, report)
    write_job_reports(DEFAULT_OUT, report)
    write_code_quality(DEFAULT_OUT, report, config(), changes)
    conclude(report, DEFAULT_OUT, evidence=DEFAULT_OUT, verbose=False)
    plan, opened = _offer_fixes(report) if report.verdict == "fail" and _wants_fix() else (FixPlan(), [])
    _leave_note(note(report, changes, plan, opened, page_url(DEFAULT_OUT)))
    return report.exit_code


@click.command()
def certify() -> int:
    """Sign the certificate, and hand its image to the jobs that release it."""
    use_ledger()
    image, built = read_evidence(DEFAULT_OUT).run.image, variable("GATEKEEPER_IMAGE")
    # The evidence comes from a job in which the agent ran.
    if "@" in built and not (image and built.endswith(f"@{image.digest}")):
        raise RefusedError(f"The evidence is not about this pipeline's image, {built}.")
    code = gatekeeper("certify", DEFAULT_OUT)
    hand_over({"GATEKEEPER_CERTIFIED_IMAGE": str(image) if image and not code else None})
    return code


def _wants_fix() -> bool:
    return bool(variable("CI_MERGE_REQUEST_IID")) and given("fix") != "never"


def _whole_evidence() -> Evidence:
    parts = [(str(folder), read_evidence(folder)) for folder in sorted(EVIDENCE.glob("*/"))]
    if not parts:
        raise NoVerdictError("Probing left no evidence.", "The log of the job that failed before this one says why.")
    return merged(parts) if len(parts) > 1 or parts[0][1].run.shard else parts[0][1]


def _offer_fixes(report: Report) -> tuple[FixPlan, list[Opened]]:
    plan, opened = FixPlan(), []
    with _despite_trouble("Not every fix or issue was opened."):
        plans = [read_plan(path.parent) for path in sorted(EVIDENCE.glob(f"*/{PLAN}"))]
        plan = joined(plans)
        show(plan_lines(plan))
        server = configured_server()
        for each in publish(Api(server), report, plan, config()) if server and given("fix") != "show" else ():
            say(" ".join(each))
            opened.append(each)
    return plan, opened


def _leave_note(text: str) -> None:
    if not (iid := variable("CI_MERGE_REQUEST_IID")):
        return
    if not (server := configured_server()):
        say(f"This job has no {TOKEN_VARIABLE}, so the merge request gets no note.", "faint")
        return
    with _despite_trouble("The merge request's note is not up to date."):
        keep_note(Api(server), iid, config().as_posix(), text)


@contextmanager
def _despite_trouble(consequence: str) -> Iterator[None]:
    """The job's result is the verdict, whatever else goes wrong."""
    try:
        yield
    except (GatekeeperError, OSError) as problem:
        say(f"{consequence} {problem}", "unsure")


JOBS = (prepare, probe, gate, certify)
