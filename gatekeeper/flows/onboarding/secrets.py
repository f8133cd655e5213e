"""Keeping what may be a secret out of a file that gets committed."""

import os
import re
from urllib.parse import urlsplit

from gatekeeper.agents.credentials import anonymous_headers
from gatekeeper.project.masking import Masker
from gatekeeper.project.secrets.credentials import SECRET_NAME
from gatekeeper.project.secrets.marks import CREDENTIAL
from gatekeeper.project.settings.variables import VARIABLE, variables_in

_SCHEME = re.compile(r"(?:(?:Bearer|Basic|Token) +)?", re.IGNORECASE)
# A credential can go by any name, so a header stays as it is only if it is known not to be one.
_ROUTING_HEADER = re.compile(
    r"(x-)?(tenant|org|organi[sz]ation|project|locale|language|region|env)(-id)?", re.IGNORECASE
)
_SHORTEST_MATCH = 8


class Secrets:
    """Puts a `${VARIABLE}` in the place of each secret."""

    def __init__(self) -> None:
        # The variables that the user has yet to set, each with where its value was given.
        self.to_set: dict[str, str] = {}
        self._values: dict[str, str] = {}

    def header(self, name: str, value: str) -> str:
        if anonymous_headers({name: value}) or _ROUTING_HEADER.fullmatch(name):
            return value
        secret = _SCHEME.sub("", value, count=1)
        role = "token" if name.lower() == "authorization" else name
        return value.removesuffix(secret) + self.variable(secret, role, f"the {name} header")

    def url(self, url: str) -> str:
        parts = urlsplit(url)
        user, at_sign, host = parts.netloc.rpartition("@")
        netloc = f"{self.variable(user, 'login', 'what stands before the @ in the URL')}{at_sign}{host}"
        query = "&".join(self._parameter(*pair.partition("=")) for pair in parts.query.split("&"))
        return parts._replace(netloc=netloc, query=query).geturl()

    def variable(self, secret: str, role: str, origin: str) -> str:
        """A variable that already holds the secret is used, so the settings run as they are."""
        if not secret or VARIABLE.search(secret):
            return secret
        if secret not in self._values:
            holders = [name for name, value in sorted(os.environ.items()) if value.strip() == secret]
            usable = (name for name in holders if name.isidentifier() and name != "_")
            holder = next((name for name in usable if len(secret) >= _SHORTEST_MATCH or SECRET_NAME.search(name)), None)
            self._values[secret] = holder or self._new_name(role, origin)
        return f"${{{self._values[secret]}}}"

    def mask(self, text: str) -> str:
        """An agent may repeat a credential in its answer or in its complaint."""
        return Masker((), dict.fromkeys(self._values, CREDENTIAL)).mask(text)

    def note_variables(self, section: object) -> None:
        """What the user already keeps in a variable is masked too."""
        self._values.update((os.environ[name], name) for name in variables_in(section))

    def _parameter(self, name: str, equals: str, value: str) -> str:
        is_secret = SECRET_NAME.search(name) or name == "code"
        return f"{name}{equals}{self.variable(value, name, f'`{name}` in the URL') if is_secret else value}"

    def _new_name(self, role: str, origin: str) -> str:
        name = "AGENT_" + re.sub(r"[^A-Z\d]", "_", role.upper().removeprefix("X-"))
        while name in self.to_set:
            name += "_2"
        self.to_set[name] = origin
        return name
