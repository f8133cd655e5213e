"""Which commit and pipeline this job belongs to, in GitLab CI or GitHub Actions."""

from gatekeeper.core.environment import variable


def ci_commit() -> str | None:
    return variable("CI_COMMIT_SHA") or variable("GITHUB_SHA") or None


def ci_pipeline() -> str | None:
    """Its URL, or failing that its id."""
    return variable("CI_PIPELINE_URL") or variable("CI_PIPELINE_ID") or _workflow_run()


def _workflow_run() -> str | None:
    server, run = variable("GITHUB_SERVER_URL") or "https://github.com", variable("GITHUB_RUN_ID")
    return f"{server}/{variable('GITHUB_REPOSITORY')}/actions/runs/{run}" if run else None
