"""Secrets that were typed into the settings. What may be one, and no verdict needs, is stored as a digest."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

import msgspec
from msgspec.structs import replace

from gatekeeper.project.secrets.credentials import SECRET_NAME, looks_random
from gatekeeper.project.secrets.marks import CREDENTIAL, MARK, PRIVATE, digest_mark, mark
from gatekeeper.project.settings.model import Agent, Environment, Settings
from gatekeeper.project.settings.variables import VARIABLE

# A credential can go by any name, so these are the only headers that are known to hold none.
PLAIN_HEADER = re.compile(r"content-type|accept.*|user-agent|host|origin|.*-(version|beta)", re.IGNORECASE)

_PLACEHOLDER = re.compile(rf"{VARIABLE.pattern}|\{{\{{ *\w+ *\}}\}}")
_SCHEME = re.compile(r"(?:bearer|basic|token|key)?", re.IGNORECASE)
# The login of a URL, each segment of its path, and each value of its query.
_URL_PART = re.compile(r"(?<=://)[^/?#]+(?=@)|(?<=[^/]/)[^/?#]+|(?<==)[^&#]+")
_LOGIN = re.compile(r"://[^/?#:]*:([^/?#]+)@")
_MASKED_LOGIN = re.compile(r"://([^/?#]*\])@(.*)")
_QUERY_FIELD = re.compile(r"[?&]([^=&#]+)=([^&#]*)")
_PLAIN_WORD = re.compile(r"[A-Z]?[a-z]{0,14}|\d{1,4}|[a-z\d]{2,3}|v\d[a-z]*\d?")
_LONGEST_ROUTE = 18

Hide = Callable[[str], str]


def label_for(secret: str) -> str:
    """A password such as "welcome" is masked, but an agent that says the word has leaked nothing."""
    return PRIVATE if secret.isalpha() and len(secret) < 13 else CREDENTIAL


def credentials_of(agent: Agent) -> dict[str, str]:
    """The values that are written out under a name such as `api_key`, each with its label."""
    named = (value for name, value in _named_values(agent) if SECRET_NAME.search(name))
    # Without a scheme such as "Bearer".
    values = (value.rpartition(" ")[2] for value in named if MARK not in value and not _PLACEHOLDER.search(value))
    return {value: label_for(value) for value in values}


def secrets_of(agent: Agent) -> dict[str, str]:
    """What no reply may repeat: the credentials, and the unusual values in the other headers and the URLs."""
    values: list[str] = []

    def note(value: str) -> str:
        values.append(value.rpartition(" ")[2])
        return value

    _with_hidden(agent, note)
    return dict.fromkeys(filter(_is_unusual, values), PRIVATE) | credentials_of(agent)


def with_digests(settings: Settings) -> Settings:
    """A release and a notice take their commands and addresses from today's file, so those are never needed."""
    # Whoever knows a webhook's address can post to it.
    notify, address = settings.notify, mark(CREDENTIAL)
    return replace(
        settings,
        agent=_with_hidden(settings.agent, digest_mark),
        sources=tuple(replace(each, path=source_name(each.path)) for each in settings.sources),
        ledger=source_name(settings.ledger),
        environments={name: _environment(each) for name, each in settings.environments.items()},
        notify=replace(notify, webhook=notify.webhook and address, heartbeat=notify.heartbeat and address),
    )


def source_name(written: str) -> str:
    """Reports show it, so only the parts of a URL that look like a key are hidden."""
    return _url(written, digest_mark, looks_random) if "://" in written else written


def _with_hidden(agent: Agent, hide: Hide) -> Agent:
    def url(written: str) -> str:
        return _url(written, hide, lambda part: len(part) > _LONGEST_ROUTE or not _is_words(part))

    headers = {
        name: hide(value) if _is_typed(value) and not PLAIN_HEADER.fullmatch(name) else value
        for name, value in agent.headers.items()
    }
    return replace(
        agent,
        headers=headers,
        url=agent.url and url(agent.url),
        proxy=agent.proxy and url(agent.proxy),
        oauth2=agent.oauth2 and replace(agent.oauth2, token_url=url(agent.oauth2.token_url)),
        actions=agent.actions and replace(agent.actions, url=url(agent.actions.url)),
    )


def _url(written: str, hide: Hide, is_suspect: Callable[[str], bool]) -> str:
    def hidden(part: re.Match[str]) -> str:
        is_login = written.startswith("@", part.end())
        user, _, password = _PLACEHOLDER.sub("", part[0]).partition(":")
        is_secret = is_suspect(user) or (password and (is_login or is_suspect(password)))
        return hide(part[0]) if is_secret and _is_typed(part[0]) else part[0]

    # Before the host, a mark's brackets would be read as an IPv6 address.
    return _MASKED_LOGIN.sub(r"://\2#\1", _URL_PART.sub(hidden, written))


def _environment(environment: Environment) -> Environment:
    def command(words: tuple[str, ...]) -> tuple[str, ...]:
        return (_whole(" ".join(words)) or "",) if words else ()

    return replace(
        environment,
        url=_whole(environment.url),
        command=command(environment.command),
        hooks=tuple(map(command, environment.hooks)),
    )


def _whole(value: str | None) -> str | None:
    return digest_mark(value) if value and _is_typed(value) else value


def _is_typed(value: str) -> bool:
    """It is more than a variable, and is not masked yet."""
    return MARK not in value and not _SCHEME.fullmatch(_PLACEHOLDER.sub("", value).strip())


def _is_unusual(value: str) -> bool:
    """A brand's name, its site or its email address may well be part of an answer, and must stay there."""
    if "://" in value or "@" in value:
        return False
    return len(value) > _LONGEST_ROUTE or not (value.isalpha() or _is_words(value))


def _is_words(value: str) -> bool:
    words = re.split(r"[-_.]", value)
    return all(map(_PLAIN_WORD.fullmatch, words)) and not (len(words) > 1 and SECRET_NAME.search(value))


def _named_values(agent: Agent) -> Iterator[tuple[str, str]]:
    launches = [each for each in (agent.start, agent.container) if each]
    for section in (agent.headers, agent.env, *(each.env for each in launches), msgspec.to_builtins(agent.request)):
        yield from _fields(section)
    if agent.oauth2:
        yield "secret", agent.oauth2.client_secret
    for url in filter(None, (agent.url, agent.proxy)):
        yield from _QUERY_FIELD.findall(url)
        yield from (("password", password) for password in _LOGIN.findall(url))
    for command in (agent.command, agent.start.command if agent.start else ()):
        # An option such as --key-file or --max-tokens has a telling name too, so the value must look the part.
        words = [word for argument in command for word in argument.split("=", 1)]
        yield from ((option, value) for option, value in pairwise(words) if looks_random(value))


def _fields(node: Any) -> Iterator[tuple[str, str]]:
    for name, value in node.items() if isinstance(node, dict) else ():
        if isinstance(value, str):
            yield name, value
        # Deeper down are schemas and prompts, where a name such as `keywords` says little.
        yield from (field for field in _fields(value) if looks_random(field[1]))
