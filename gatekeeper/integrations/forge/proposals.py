"""A pull request for each fix, and an issue for what is left. Nothing here merges or approves."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from gatekeeper.core.errors import NoVerdictError, RefusedError
from gatekeeper.core.text import Line
from gatekeeper.flows.fix.checkout import Checkout
from gatekeeper.flows.fix.explain import CONFIRMATIONS, explanation
from gatekeeper.flows.fix.limits import Limits
from gatekeeper.flows.fix.model import Fix, FixPlan, edited
from gatekeeper.flows.fix.propose import unmended
from gatekeeper.integrations.forge.disclosure import for_the_public
from gatekeeper.integrations.forge.findings import finding_sections
from gatekeeper.integrations.forge.markdown import LONG_BLOCK, as_many_as_fit, bullets, code, document, fenced, marker
from gatekeeper.integrations.forge.model import Forge, NewFile, NewIssue, NewPullRequest, PullRequest
from gatekeeper.integrations.forge.pipeline import key_of
from gatekeeper.integrations.forge.tracker import Tracker
from gatekeeper.report.model import Report

BRANCH_PREFIX = "gatekeeper/fix-"
# No word of the agent's goes into a title, a commit or a description, where a forge may act on it even in a fence.
FIX_TITLE = "Put back an approved fact"
ISSUE_TITLE = "The gate failed, and the cause needs a person"


class Opened(NamedTuple):
    sentence: str
    url: str

    @property
    def line(self) -> Line:
        return Line(f"{self.sentence} {self.url}")


def publish(forge: Forge, report: Report, plan: FixPlan, config: Path) -> Iterator[Opened]:
    """Doing it again finds what the first time opened, also if a person has closed it since."""
    review = forge.pipeline.review
    branch = review.branch if review else forge.pipeline.branch or _local_branch(config)
    # A fork's branch is often called main, and a fix into this project's main would bring all its commits along.
    if review and review.from_fork:
        return
    # A fix that still fails must not set off a chain of fixes.
    if branch.startswith(BRANCH_PREFIX):
        return
    for fix in plan.fixes:
        request = _pull_request(forge, fix, branch, config)
        yield Opened(f"The fix is in {request.name}", request.url)
    if questions := sorted(map(str, unmended(report, plan))):
        shown = report if forge.has_confidential_issues() else for_the_public(report, config)
        tracker, draft = Tracker(forge), _issue(shown, plan, branch, questions)
        issue = tracker.find(draft) or tracker.create(draft)
        yield Opened(f"What needs a person is in issue #{issue.number}", issue.url)


def _local_branch(config: Path) -> str:
    try:
        return Checkout(config.parent).text("branch", "--show-current")
    except NoVerdictError:
        return ""


def _pull_request(forge: Forge, fix: Fix, target: str, config: Path) -> PullRequest:
    """The branch is named after the cause, and a forge allows a branch only one open pull request."""
    branch = BRANCH_PREFIX + key_of(target, *(f"{edit.path}\n{edit.now}\n{edit.fixed}" for edit in fix.edits))
    if request := forge.pull_request_from(branch):
        return request
    if not forge.has_branch(branch):
        _create_branch(forge, branch, fix, config)
    description = document(
        f"The gate failed on {code(target)}, where a change put a new value in an approved one's place. "
        "This puts the approved value back:",
        bullets(f"{code(edit.path)}, line {edit.line}" for edit in fix.edits),
        CONFIRMATIONS[fix.confirmation],
        "If the new value is meant, close this and run `gatekeeper approve`. Gatekeeper never merges.",
    )
    return forge.open_pull_request(NewPullRequest(branch, target, FIX_TITLE, description))


def _create_branch(forge: Forge, branch: str, fix: Fix, config: Path) -> None:
    checkout, review = Checkout(config.parent), forge.pipeline.review
    # The plan comes from a job in which the agent ran, so the limits are applied again.
    if objection := Limits(checkout, config).objection(fix):
        raise RefusedError(f"The fix is refused: {objection}.")
    start = (review and review.head) or checkout.text("rev-parse", "HEAD")
    files = {
        path: NewFile(
            edited(checkout.content(start, path), path, fix.edits).decode(),
            checkout.text("ls-tree", start, "--", path).partition(" ")[0],
        )
        for path in fix.paths
    }
    forge.create_branch(branch, start, FIX_TITLE, files)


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
