"""What a job knows of the pipeline that it runs in."""

from gatekeeper.core.files import digest
from gatekeeper.integrations.gitlab.markdown import code
from gatekeeper.integrations.gitlab.server import variable


def key_of(*parts: str | None) -> str:
    """A short name that is safe in a marker and in a branch's name, whatever the parts hold."""
    return digest(repr(parts).encode())[-12:]


def job_key() -> str:
    """One job re-checks the image and another the live URL. A pass in one is no news about the other."""
    return key_of(variable("CI_JOB_NAME"))


def this_recheck() -> str:
    name, url = variable("CI_JOB_NAME"), variable("CI_PIPELINE_URL")
    words = f"the re-check {code(name)}" if name else "a re-check"
    return f"[{words}]({url})" if url else words


def artifact_url(path: str) -> str | None:
    job = variable("CI_JOB_URL")
    return f"{job}/artifacts/file/{path}" if job else None
