"""GitHub as a forge: its issues, comments and pull requests.

Anyone can open an issue or comment in a public repository, so a marker counts only under our label or our name.
"""

from collections.abc import Iterator, Mapping
from functools import cached_property
from urllib.parse import quote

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
from gatekeeper.integrations.forge.rest import ForgeError
from gatekeeper.integrations.github.api import GitHubApi
from gatekeeper.integrations.github.pipeline import current_pipeline
from gatekeeper.integrations.github.server import Remote

# The author of whatever a job's own token writes.
ACTIONS_BOT = "github-actions[bot]"


class _Repository(Struct):
    private: bool = False
    visibility: str = ""


class _User(Struct):
    login: str
    type: str = "User"


class _Issue(Struct):
    number: int
    body: str | None = None
    state: str = "open"
    html_url: str = ""
    # GitHub lists pull requests among the issues.
    pull_request: object = None


class _Comment(Struct):
    id: int
    body: str | None = None
    user: _User | None = None


class _PullRequest(Struct):
    number: int
    html_url: str = ""

    def neutral(self) -> PullRequest:
        return PullRequest(f"pull request #{self.number}", self.html_url)


class _Object(Struct):
    sha: str


class _Commit(Struct):
    tree: _Object


class GitHubForge:
    name = "GitHub"

    def __init__(self, remote: Remote) -> None:
        self.pipeline = current_pipeline()
        self._api = GitHubApi(remote)
        self._owner = remote.repository.partition("/")[0]

    def has_confidential_issues(self) -> bool:
        return self._is_private

    def labelled_issues(self) -> list[Issue]:
        return list(map(self._neutral, self._issues(labels=LABEL)))

    def unlabelled_issue(self, draft: NewIssue) -> Issue | None:
        found = _oldest(self._issues(creator=self._login), draft)
        return self._neutral(found) if found else None

    def create_issue(self, draft: NewIssue) -> Issue:
        def made() -> _Issue | None:
            return _oldest(self._issues(labels=LABEL), draft) or _oldest(self._issues(creator=self._login), draft)

        labels = [LABEL, f"severity: {draft.severity}"] if draft.severity else [LABEL]
        return self._neutral(self._api.post("issues", _Issue, made, title=draft.title, body=draft.text, labels=labels))

    def escalate(self, issue: Issue, severity: Severity) -> Iterator[Line]:
        """GitHub has no incidents. The issue got its severity as a label."""
        return iter(())

    def set_open(self, issue: Issue, is_open: bool) -> None:
        self._api.change("PATCH", f"issues/{issue.number}", state="open" if is_open else "closed")

    def comments(self, topic: Topic, mark: str) -> list[Comment]:
        listed = self._api.every(f"issues/{topic.number}/comments", _Comment)
        ours = (each for each in listed if is_marked(each.body, mark) and self._may_be_us(each.user))
        return [Comment(each.id, each.body or "") for each in ours]

    def add_comment(self, topic: Topic, body: str) -> None:
        self._api.post(f"issues/{topic.number}/comments", object, lambda: self.comments(topic, body), body=body)

    def edit_comment(self, topic: Topic, comment: Comment, body: str) -> None:
        self._api.change("PATCH", f"issues/comments/{comment.id}", body=body)

    def has_branch(self, name: str) -> bool:
        try:
            return self._api.find(f"git/ref/heads/{quote(name)}", object) is not None
        except ForgeError as problem:
            # The answer of a repository that has no commit yet.
            if problem.status != 409:
                raise
        return False

    def create_branch(self, name: str, start: str, message: str, files: Mapping[str, NewFile]) -> None:
        """A tree or a commit that no branch names does no harm, so only the last step must not be repeated."""
        base = self._api.get(f"git/commits/{start}", _Commit).tree.sha
        blobs = [
            {"path": path, "mode": file.mode, "type": "blob", "content": file.text} for path, file in files.items()
        ]
        tree = self._api.post("git/trees", _Object, lambda: None, base_tree=base, tree=blobs)
        commit = self._api.post("git/commits", _Object, lambda: None, message=message, tree=tree.sha, parents=[start])
        self._api.post("git/refs", object, lambda: self.has_branch(name), ref=f"refs/heads/{name}", sha=commit.sha)

    def pull_request_from(self, branch: str) -> PullRequest | None:
        found = self._pull_request(branch)
        return found.neutral() if found else None

    def open_pull_request(self, draft: NewPullRequest) -> PullRequest:
        fields = {"head": draft.branch, "base": draft.target, "title": draft.title, "body": draft.body}
        return self._api.post("pulls", _PullRequest, lambda: self._pull_request(draft.branch), **fields).neutral()

    @cached_property
    def _is_private(self) -> bool:
        """An internal repository is `private` too, yet a whole enterprise reads it."""
        repository = self._api.find("", _Repository) or _Repository()
        return repository.private and repository.visibility != "internal"

    @cached_property
    def _login(self) -> str:
        try:
            return self._api.get("/user", _User).login
        except ForgeError as problem:
            # A job's own token belongs to no user.
            if problem.status not in (403, 404):
                raise
        return ACTIONS_BOT

    def _may_be_us(self, author: _User | None) -> bool:
        """Only an app that the repository has installed can comment as a bot."""
        return bool(author and (author.type == "Bot" or author.login == self._login))

    def _issues(self, **query: object) -> list[_Issue]:
        return [each for each in self._api.every("issues", _Issue, state="all", **query) if not each.pull_request]

    def _neutral(self, issue: _Issue) -> Issue:
        return Issue(issue.number, issue.body or "", issue.state == "open", self._is_private, issue.html_url)

    def _pull_request(self, branch: str) -> _PullRequest | None:
        return next(iter(self._api.every("pulls", _PullRequest, head=f"{self._owner}:{branch}", state="all")), None)


def _oldest(issues: list[_Issue], draft: NewIssue) -> _Issue | None:
    return min(
        (each for each in issues if is_marked(each.body, draft.mark)), key=lambda each: each.number, default=None
    )
