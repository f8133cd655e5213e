"""What a GitLab job knows of the pipeline that it runs in."""

from gatekeeper.core.environment import variable
from gatekeeper.integrations.forge.model import ChangeUnderReview, Pipeline


def current_pipeline() -> Pipeline:
    is_public = variable("CI_PROJECT_VISIBILITY") == "public"
    return Pipeline(variable("CI_JOB_NAME"), variable("CI_COMMIT_REF_NAME"), _review(), is_public)


def artifact_url(path: str) -> str | None:
    job = variable("CI_JOB_URL")
    return f"{job}/artifacts/file/{path}" if job else None


def _review() -> ChangeUnderReview | None:
    if not (number := variable("CI_MERGE_REQUEST_IID")).isdecimal():
        return None
    target = variable("CI_MERGE_REQUEST_PROJECT_ID")
    return ChangeUnderReview(
        int(number),
        branch=variable("CI_MERGE_REQUEST_SOURCE_BRANCH_NAME"),
        head=variable("CI_MERGE_REQUEST_SOURCE_BRANCH_SHA"),
        base=None,
        from_fork=variable("CI_MERGE_REQUEST_SOURCE_PROJECT_ID") != target,
        # A fork's pipeline usually runs in the fork, where this number is another merge request's.
        takes_comments=target in ("", variable("CI_PROJECT_ID")),
    )
