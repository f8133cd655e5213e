"""What a GitHub Actions job knows of the run that it is part of."""

from pathlib import Path

import msgspec
from msgspec import Struct

from gatekeeper.core.environment import variable
from gatekeeper.core.errors import UsageError
from gatekeeper.core.files import MEGABYTE, read_limited
from gatekeeper.integrations.forge.model import ChangeUnderReview, Pipeline

EVENT_LIMIT = 25 * MEGABYTE


class _Repository(Struct):
    full_name: str = ""
    private: bool = False


class _Head(Struct):
    ref: str = ""
    sha: str = ""
    # None where the fork has been deleted.
    repo: _Repository | None = None


class _PullRequest(Struct):
    number: int
    head: _Head = msgspec.field(default_factory=_Head)


class _Event(Struct):
    repository: _Repository = msgspec.field(default_factory=_Repository)
    pull_request: _PullRequest | None = None


def current_pipeline() -> Pipeline:
    """A repository counts as public unless the event says that it is private."""
    event = _event()
    review = _review(event.pull_request) if event.pull_request else None
    return Pipeline(variable("GITHUB_JOB"), variable("GITHUB_REF_NAME"), review, not event.repository.private)


def _review(request: _PullRequest) -> ChangeUnderReview:
    head = request.head
    from_fork = not head.repo or head.repo.full_name.lower() != variable("GITHUB_REPOSITORY").lower()
    # The job's commit is GitHub's own merge, whose first parent is the target branch. A fork's token can only read.
    return ChangeUnderReview(
        request.number, head.ref, head.sha, "HEAD^", from_fork=from_fork, takes_comments=not from_fork
    )


def _event() -> _Event:
    if not (path := variable("GITHUB_EVENT_PATH")):
        return _Event()
    try:
        return msgspec.json.decode(read_limited(Path(path), EVENT_LIMIT), type=_Event)
    except (ValueError, RecursionError) as problem:
        raise UsageError(f"GITHUB_EVENT_PATH names {path}, which is not a workflow's event: {problem}.") from problem
