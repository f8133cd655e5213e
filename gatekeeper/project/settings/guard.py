"""The `guard` section: what a coding agent may see and do, and what its changes must pass."""

from typing import Literal

from msgspec import field

from gatekeeper.project.settings.fields import Command, Count, PathPattern, Seconds, Section, Text, Url

Access = Literal["read", "write", "metadata"]


class FileRules(Section, frozen=True):
    read: tuple[PathPattern, ...] = ()
    write: tuple[PathPattern, ...] = ()
    metadata: tuple[PathPattern, ...] = ()


class RelaySettings(Section, frozen=True):
    """The one origin that the agent may call, and the variable that holds the key for it."""

    url: Url
    key_variable: Text
    # Tells the agent where the relay is. By default, `key_variable` with BASE_URL in place of API_KEY.
    url_variable: Text | None = None


class CommandRules(Section, frozen=True):
    deny: tuple[Command, ...] = ()
    allow: tuple[Command, ...] = ()
    hooks: tuple[Command, ...] = ()
    # The breaker.
    failures: Count = 5
    pause: Seconds = 60


class Guard(Section, frozen=True):
    protect: tuple[PathPattern, ...] = ()
    hide: tuple[PathPattern, ...] = ()
    ask: FileRules = field(default_factory=FileRules)
    bypass: FileRules = field(default_factory=FileRules)
    ask_timeout: Seconds = 60
    # Lines for `sh -ec`.
    checks: tuple[Text, ...] = ()
    check_timeout: Seconds = 600
    network: bool = False
    relay: RelaySettings | None = None
    env: dict[str, str] = {}
    mount: tuple[Text, ...] = ()
    commands: CommandRules = field(default_factory=CommandRules)
