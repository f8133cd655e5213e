"""The seam between Gatekeeper and a forge: a service such as GitLab or GitHub that hosts a project and runs its CI.

A GitLab merge request is called a pull request here, and a note a comment.
"""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple, Protocol

from gatekeeper.core.text import Line

LABEL = "gatekeeper"

Severity = Literal["high", "critical"]


class ChangeUnderReview(NamedTuple):
    """The pull request that a pipeline runs for."""

    number: int
    branch: str
    # The branch's newest commit. Empty where that is the commit under test.
    head: str
    # The revision to compare with. None where the checkout finds it by itself.
    base: str | None
    # Its branch is in another repository, where a branch of the same name here means something else.
    from_fork: bool
    # Whether this job's token and project can comment on it.
    takes_comments: bool


class Pipeline(NamedTuple):
    """What a job knows of where it runs. Outside CI it is empty."""

    job: str = ""
    branch: str = ""
    review: ChangeUnderReview | None = None
    # Whether anyone may read its logs and comments.
    is_public: bool = False


class Issue(NamedTuple):
    number: int
    body: str
    is_open: bool
    # Whether only the project's members can read it.
    is_confidential: bool
    url: str
    kind: str = "issue"

    def __str__(self) -> str:
        return f"#{self.number} {self.url}".strip()


class NewIssue(NamedTuple):
    mark: str
    title: str
    body: str
    # Only an incident has one.
    severity: Severity | None = None

    @property
    def text(self) -> str:
        return f"{self.mark}\n\n{self.body}"


class Topic(NamedTuple):
    """What comments belong to."""

    kind: Literal["issue", "pull_request"]
    number: int


class Comment(NamedTuple):
    id: int
    body: str


class PullRequest(NamedTuple):
    # As the forge writes it, such as "merge request !2".
    name: str
    url: str


class NewPullRequest(NamedTuple):
    branch: str
    target: str
    title: str
    body: str


class NewFile(NamedTuple):
    text: str
    # As git writes it, such as 100755.
    mode: str


class Forge(Protocol):
    """A forge can act on a request and lose the reply, so each create looks for its result before it is repeated."""

    name: str
    pipeline: Pipeline

    def has_confidential_issues(self) -> bool: ...

    def labelled_issues(self) -> list[Issue]:
        """Open and closed."""

    def unlabelled_issue(self, draft: NewIssue) -> Issue | None:
        """A person can take the label off, and a weak token cannot put it on."""

    def create_issue(self, draft: NewIssue) -> Issue: ...

    def escalate(self, issue: Issue, severity: Severity) -> Iterator[Line]:
        """Make an open issue an incident, where the forge has such a thing."""

    def set_open(self, issue: Issue, is_open: bool) -> None: ...

    def comments(self, topic: Topic, mark: str) -> list[Comment]:
        """Those that start with `mark` and may be ours."""

    def add_comment(self, topic: Topic, body: str) -> None: ...

    def edit_comment(self, topic: Topic, comment: Comment, body: str) -> None: ...

    def has_branch(self, name: str) -> bool: ...

    def create_branch(self, name: str, start: str, message: str, files: Mapping[str, NewFile]) -> None:
        """With one commit on top of `start`."""

    def pull_request_from(self, branch: str) -> PullRequest | None:
        """Open or closed."""

    def open_pull_request(self, draft: NewPullRequest) -> PullRequest: ...
