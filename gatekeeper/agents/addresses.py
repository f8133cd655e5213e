"""The agent's URLs, when it is asked somewhere other than where the settings put it."""

from urllib.parse import urljoin, urlsplit

from msgspec.structs import replace

from gatekeeper.agents.template import fill_text
from gatekeeper.core.errors import UsageError
from gatekeeper.project.settings.model import Agent


def pointed_at(agent: Agent, url: str) -> Agent:
    """A route for actions on the agent's own origin moves with it: to a free port, a container or --url."""
    actions = agent.actions
    if actions:
        own = [agent.url, *((agent.start.url, agent.start.ready) if agent.start else ())]
        is_own = _origin(actions.url) in ("", *map(_origin, filter(None, own))) or _origin(actions.url).endswith(":0")
        # Where a variable is still to be filled in, the origin is not known yet.
        if is_own and not actions.url.startswith("${"):
            actions = replace(actions, url=urljoin(url, _without_origin(actions.url)))
    return replace(agent, url=url, actions=actions)


def route_of(url: str) -> str:
    """The path and query, from the root."""
    return f"/{_without_origin(url).lstrip('/')}"


def checked_url(url: str | None) -> str:
    if url and fill_text(url, {"port": 0}) != url:
        raise UsageError("With agent.url nothing is started, so there is no {{ port }}.", "Move it to agent.start.url.")
    try:
        parts = urlsplit(url or "")
        if url and parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return url
    except ValueError:
        pass
    raise UsageError("The agent has no usable URL.", "Give one like http://127.0.0.1:8080/ask, in agent.url or --url.")


def _origin(url: str) -> str:
    return urlsplit(fill_text(url, {"port": 0})).netloc


def _without_origin(url: str) -> str:
    return urlsplit(fill_text(url, {"port": 0}))._replace(scheme="", netloc="").geturl()
