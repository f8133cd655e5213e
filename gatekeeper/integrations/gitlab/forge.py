"""GitLab as a forge: its issues, incidents, notes and merge requests."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from gatekeeper.core.text import Line
from gatekeeper.integrations.forge.markdown import is_marked
from gatekeeper.integrations.forge.model import (
    LABEL,
    Comment,
    Issue,
    NewFile,
    NewIssue,
    NewPullRequest,
    PullRequest,
    Severity,
    Topic,
)
from gatekeeper.integrations.forge.rest import ForgeError, segment
from gatekeeper.integrations.gitlab.api import GitLabApi
from gatekeeper.integrations.gitlab.pipeline import current_pipeline
from gatekeeper.integrations.gitlab.server import TOKEN_VARIABLE, Server


class _Issue(Struct):
    iid: int
    description: str | None = None
    state: str = "opened"
    confidential: bool = False
    issue_type: str | None = None
    severity: str | None = None
    web_url: str = ""

    def neutral(self) -> Issue:
        is_open = self.state != "closed"
        return Issue(
            self.iid, self.description or "", is_open, self.confidential, self.web_url, self.issue_type or "incident"
        )


class _Note(Struct):
    # A note that is only a quick action gets none.
    id: int = 0
    body: str | None = None


class _MergeRequest(Struct):
    iid: int
    web_url: str = ""

    def neutral(self) -> PullRequest:
        return PullRequest(f"merge request !{self.iid}", self.web_url)


class GitLabForge:
    name = "GitLab"

    def __init__(self, server: Server) -> None:
        self.pipeline = current_pipeline()
        self._api = GitLabApi(server)

    def has_confidential_issues(self) -> bool:
        return True

    def labelled_issues(self) -> list[Issue]:
        return [each.neutral() for each in self._api.every("issues", _Issue, labels=LABEL)]

    def unlabelled_issue(self, draft: NewIssue) -> Issue | None:
        found = self._search(draft)
        return found.neutral() if found else None

    def create_issue(self, draft: NewIssue) -> Issue:
        def made() -> _Issue | None:
            return _oldest(self._api.every("issues", _Issue, labels=LABEL), draft) or self._search(draft)

        fields = {"title": draft.title, "description": draft.text, "labels": LABEL, "confidential": True}
        if draft.severity:
            fields |= {"issue_type": "incident", "severity": draft.severity}
        issue = self._api.post("issues", _Issue, made, **fields)
        # An older server ignores the field, and knows only the quick action.
        if issue.issue_type == "incident" and issue.severity == "UNKNOWN":
            self._api.post(f"issues/{issue.iid}/notes", _Note, body=f"/severity {draft.severity}")
        return issue.neutral()

    def escalate(self, issue: Issue, severity: Severity) -> Iterator[Line]:
        """With too low a role, GitLab makes a plain issue and reports no error."""
        if issue.kind != "issue":
            return
        fields = {"issue_type": "incident", "severity": severity, "add_labels": LABEL}
        try:
            if self._api.change("PUT", f"issues/{issue.number}", **fields).get("issue_type") == "incident":
                return
        except ForgeError as problem:
            if problem.status not in (400, 403):
                raise
        yield Line(f"GitLab made #{issue.number} a plain issue: the token's role is too low.", "unsure")
        yield Line(f"Give {TOKEN_VARIABLE} the Reporter role or higher, and the next run makes it an incident.")

    def set_open(self, issue: Issue, is_open: bool) -> None:
        self._api.change("PUT", f"issues/{issue.number}", state_event="reopen" if is_open else "close")

    def comments(self, topic: Topic, mark: str) -> list[Comment]:
        notes = self._api.every(_notes(topic), _Note)
        return [Comment(note.id, note.body or "") for note in notes if is_marked(note.body, mark)]

    def add_comment(self, topic: Topic, body: str) -> None:
        self._api.post(_notes(topic), object, lambda: self.comments(topic, body), body=body)

    def edit_comment(self, topic: Topic, comment: Comment, body: str) -> None:
        self._api.change("PUT", f"{_notes(topic)}/{comment.id}", body=body)

    def has_branch(self, name: str) -> bool:
        return self._api.find(f"repository/branches/{segment(name)}", object) is not None

    def create_branch(self, name: str, start: str, message: str, files: Mapping[str, NewFile]) -> None:
        actions = [{"action": "update", "file_path": path, "content": file.text} for path, file in files.items()]
        fields = {"branch": name, "start_sha": start, "commit_message": message, "actions": actions}
        self._api.post("repository/commits", object, lambda: self.has_branch(name), **fields)

    def pull_request_from(self, branch: str) -> PullRequest | None:
        found = self._merge_request(branch)
        return found.neutral() if found else None

    def open_pull_request(self, draft: NewPullRequest) -> PullRequest:
        return self._api.post(
            "merge_requests",
            _MergeRequest,
            lambda: self._merge_request(draft.branch),
            source_branch=draft.branch,
            target_branch=draft.target,
            title=draft.title,
            description=draft.body,
            labels=LABEL,
            remove_source_branch=True,
        ).neutral()

    def _merge_request(self, branch: str) -> _MergeRequest | None:
        return next(iter(self._api.every("merge_requests", _MergeRequest, source_branch=branch)), None)

    def _search(self, draft: NewIssue) -> _Issue | None:
        try:
            return _oldest(self._api.every("issues", _Issue, search=draft.title, **{"in": "title"}), draft)
        except ForgeError as problem:
            # Search has a rate limit of its own, which must not hold back an incident.
            if problem.status not in range(400, 500):
                raise
        return None


def _oldest(issues: list[_Issue], draft: NewIssue) -> _Issue | None:
    marked = (each for each in issues if is_marked(each.description, draft.mark))
    return min(marked, key=lambda each: each.iid, default=None)


def _notes(topic: Topic) -> str:
    return f"{'issues' if topic.kind == 'issue' else 'merge_requests'}/{topic.number}/notes"
