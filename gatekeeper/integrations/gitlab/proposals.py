"""A merge request for each fix, and an issue for what is left. Nothing here merges or approves."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import Struct

from gatekeeper.core.errors import NoVerdictError, RefusedError
from gatekeeper.flows.fix.checkout import Checkout
from gatekeeper.flows.fix.explain import CONFIRMATIONS, explanation
from gatekeeper.flows.fix.limits import Limits
from gatekeeper.flows.fix.model import Fix, FixPlan, edited
from gatekeeper.flows.fix.propose import unmended
from gatekeeper.integrations.gitlab.api import Api, segment
from gatekeeper.integrations.gitlab.findings import finding_sections
from gatekeeper.integrations.gitlab.markdown import LONG_BLOCK, as_many_as_fit, bullets, code, document, fenced, marker
from gatekeeper.integrations.gitlab.pipeline import key_of
from gatekeeper.integrations.gitlab.server import variable
from gatekeeper.integrations.gitlab.tracker import LABEL, NewIssue, Tracker
from gatekeeper.report.model import Report

BRANCH_PREFIX = "gatekeeper/fix-"
# No word of the agent's goes into a title, a commit or a description, where GitLab may act on it even in a fence.
FIX_TITLE = "Put back an approved fact"
ISSUE_TITLE = "The gate failed, and the cause needs a person"


class MergeRequest(Struct):
    iid: int
    web_url: str = ""


class Opened(NamedTuple):
    what: str
    reference: str
    url: str


def publish(api: Api, report: Report, plan: FixPlan, config: Path) -> Iterator[Opened]:
    """Doing it again finds what the first time opened, also if a person has closed it since."""
    branch = _branch(config)
    # A fix that still fails must not set off a chain of fixes.
    if branch.startswith(BRANCH_PREFIX):
        return
    for fix in plan.fixes:
        request = _merge_request(api, fix, branch, config)
        yield Opened("The fix is in merge request", f"!{request.iid}", request.web_url)
    if questions := unmended(report, plan):
        tracker, draft = Tracker(api), _issue(report, plan, branch, sorted(map(str, questions)))
        issue = tracker.find(draft) or tracker.create(draft)
        yield Opened("What needs a person is in issue", f"#{issue.iid}", issue.web_url)


def _branch(config: Path) -> str:
    if named := variable("CI_MERGE_REQUEST_SOURCE_BRANCH_NAME") or variable("CI_COMMIT_REF_NAME"):
        return named
    try:
        return Checkout(config.parent).text("branch", "--show-current")
    except NoVerdictError:
        return ""


def _merge_request(api: Api, fix: Fix, target: str, config: Path) -> MergeRequest:
    """The branch is named after the cause, and GitLab allows a branch only one open merge request."""
    branch = BRANCH_PREFIX + key_of(target, *(f"{edit.path}\n{edit.now}\n{edit.fixed}" for edit in fix.edits))

    def opened() -> MergeRequest | None:
        return next(iter(api.every("merge_requests", MergeRequest, source_branch=branch)), None)

    def pushed() -> dict[str, Any] | None:
        return api.find(f"repository/branches/{segment(branch)}", dict[str, Any])

    if request := opened():
        return request
    if not pushed():
        api.post("repository/commits", dict[str, Any], pushed, branch=branch, **_commit(fix, config))
    description = document(
        f"The gate failed on {code(target)}, where a change put a new value in an approved one's place. "
        "This puts the approved value back:",
        bullets(f"{code(edit.path)}, line {edit.line}" for edit in fix.edits),
        CONFIRMATIONS[fix.confirmation],
        "If the new value is meant, close this and run `gatekeeper approve`. Gatekeeper never merges.",
    )
    fields = {"source_branch": branch, "target_branch": target, "title": FIX_TITLE, "description": description}
    return api.post("merge_requests", MergeRequest, opened, labels=LABEL, remove_source_branch=True, **fields)


def _commit(fix: Fix, config: Path) -> dict[str, object]:
    checkout = Checkout(config.parent)
    # The plan comes from a job in which the agent ran, so the limits are applied again.
    if objection := Limits(checkout, config).objection(fix):
        raise RefusedError(f"The fix is refused: {objection}.")
    start = variable("CI_MERGE_REQUEST_SOURCE_BRANCH_SHA") or checkout.text("rev-parse", "HEAD")
    contents = {path: edited(checkout.content(start, path), path, fix.edits).decode() for path in fix.paths}
    actions = [{"action": "update", "file_path": path, "content": content} for path, content in contents.items()]
    return {"start_sha": start, "commit_message": FIX_TITLE, "actions": actions}


def _issue(report: Report, plan: FixPlan, branch: str, questions: list[str]) -> NewIssue:
    where = f" on {code(branch)}" if branch else ""
    body = document(
        f"The gate failed for {code(report.agent)}{where}, and Gatekeeper has no plain fix for all of it.",
        fenced("\n".join([*(line.text for line in explanation(report)), *plan.declined]), LONG_BLOCK),
        "## The findings",
        as_many_as_fit(finding_sections(report)),
        "Mend the agent or, if its new answers are right, run `gatekeeper approve`.",
    )
    return NewIssue(marker("failure", key_of(report.agent, branch, *questions)), ISSUE_TITLE, body)
