"""Issues and comments that exist once. No forge has an idempotency key, so each is found again by its marker."""

from gatekeeper.integrations.forge.markdown import document, is_marked
from gatekeeper.integrations.forge.model import Comment, Forge, Issue, NewIssue, Topic
from gatekeeper.integrations.forge.rest import ForgeError


class Tracker:
    """Lists the labelled issues once, for all that a run looks up."""

    def __init__(self, forge: Forge) -> None:
        self.forge = forge
        self._issues: list[Issue] = []
        self.refresh()

    def refresh(self) -> None:
        self._issues = sorted(self.forge.labelled_issues())

    def known(self, mark: str) -> Issue | None:
        """Closed ones count: a person who closed it does not want it again."""
        return next((issue for issue in self._issues if is_marked(issue.body, mark)), None)

    def find(self, draft: NewIssue) -> Issue | None:
        return self.known(draft.mark) or self._remember(self.forge.unlabelled_issue(draft))

    def create(self, draft: NewIssue) -> Issue:
        self._remember(issue := self.forge.create_issue(draft))
        return issue

    def thread(self, issue: Issue) -> "Thread":
        return Thread(self.forge, Topic("issue", issue.number))

    def _remember(self, issue: Issue | None) -> Issue | None:
        self._issues += [issue] if issue else []
        return issue


class Thread:
    """The comments on one issue or pull request."""

    def __init__(self, forge: Forge, topic: Topic) -> None:
        self._forge = forge
        self._topic = topic

    def marked(self, mark: str) -> list[Comment]:
        """Newest first."""
        return sorted(self._forge.comments(self._topic, mark), reverse=True)

    def add(self, mark: str, text: str) -> None:
        self._forge.add_comment(self._topic, document(mark, text))

    def keep_current(self, mark: str, text: str) -> None:
        body = document(mark, text)
        for comment in self.marked(mark):
            try:
                if comment.body != body:
                    self._forge.edit_comment(self._topic, comment, body)
            except ForgeError as problem:
                # A comment may be an earlier token's, and only its author may edit it.
                if problem.status not in (403, 404):
                    raise
            else:
                return
        self.add(mark, text)
