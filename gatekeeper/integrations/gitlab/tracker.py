"""Issues and notes that exist once. GitLab has no idempotency key, so each is found again by its marker."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct

from gatekeeper.integrations.gitlab.api import Api, GitLabError
from gatekeeper.integrations.gitlab.markdown import document, is_marked

LABEL = "gatekeeper"


class Issue(Struct):
    iid: int
    description: str | None = None
    state: str = "opened"
    issue_type: str | None = None
    severity: str | None = None
    web_url: str = ""

    @property
    def is_open(self) -> bool:
        return self.state != "closed"

    @property
    def path(self) -> str:
        return f"issues/{self.iid}"

    def __str__(self) -> str:
        return f"#{self.iid} {self.web_url}".strip()


class Comment(Struct):
    id: int = 0
    body: str | None = None


class NewIssue(NamedTuple):
    mark: str
    title: str
    body: str


class Tracker:
    def __init__(self, api: Api) -> None:
        self.api = api
        self._labelled: list[Issue] = []
        self.refresh()

    def refresh(self) -> None:
        self._labelled = self.api.every("issues", Issue, labels=LABEL)

    def labelled(self, mark: str) -> Issue | None:
        """Closed ones count: a person who closed it does not want it again."""
        return _oldest(self._labelled, mark)

    def find(self, draft: NewIssue) -> Issue | None:
        """A person can take the label off, and a low role cannot put it on."""
        if issue := self.labelled(draft.mark):
            return issue
        try:
            return _oldest(self.api.every("issues", Issue, search=draft.title, **{"in": "title"}), draft.mark)
        except GitLabError as problem:
            # Search has a rate limit of its own, which must not hold back an incident.
            if problem.status not in range(400, 500):
                raise
        return None

    def create(self, draft: NewIssue, **fields: object) -> Issue:
        """Confidential, since it quotes answers, and a failing answer may be a leak."""

        def made() -> Issue | None:
            self.refresh()
            return self.find(draft)

        fields |= {"title": draft.title, "description": document(draft.mark, draft.body)}
        return self.api.post("issues", Issue, made, labels=LABEL, confidential=True, **fields)


class Thread:
    """The notes of the issue or merge request at `path`."""

    def __init__(self, api: Api, path: str) -> None:
        self._api = api
        self._path = f"{path}/notes"

    def marked(self, mark: str) -> list[Comment]:
        """Newest first."""
        notes = [note for note in self._api.every(self._path, Comment) if is_marked(note.body, mark)]
        return sorted(notes, key=lambda note: note.id, reverse=True)

    def add(self, mark: str, text: str) -> None:
        self._api.post(self._path, Comment, lambda: next(iter(self.marked(mark)), None), body=document(mark, text))

    def keep_current(self, mark: str, text: str) -> None:
        body = document(mark, text)
        for note in self.marked(mark):
            try:
                if note.body != body:
                    self._api.put(f"{self._path}/{note.id}", Comment, body=body)
            except GitLabError as problem:
                # Only its author may edit a note, and each new project token is a new user.
                if problem.status not in (403, 404):
                    raise
            else:
                return
        self._api.post(self._path, Comment, lambda: self._saying(mark, body), body=body)

    def _saying(self, mark: str, body: str) -> Comment | None:
        return next((note for note in self.marked(mark) if note.body == body), None)


def _oldest(issues: Iterable[Issue], mark: str) -> Issue | None:
    return min((each for each in issues if is_marked(each.description, mark)), key=lambda each: each.iid, default=None)
