"""How a job names itself in what it writes."""

from gatekeeper.core.ci import ci_pipeline
from gatekeeper.core.files import digest
from gatekeeper.integrations.forge.markdown import code
from gatekeeper.integrations.forge.model import Pipeline


def key_of(*parts: str | None) -> str:
    """A short name that is safe in a marker and in a branch's name, whatever the parts hold."""
    return digest(repr(parts).encode())[-12:]


def job_key(pipeline: Pipeline) -> str:
    """One job re-checks the image and another the live URL. A pass in one is no news about the other."""
    return key_of(pipeline.job)


def this_recheck(pipeline: Pipeline) -> str:
    words = f"the re-check {code(pipeline.job)}" if pipeline.job else "a re-check"
    url = ci_pipeline() or ""
    return f"[{words}]({url})" if "://" in url else words
