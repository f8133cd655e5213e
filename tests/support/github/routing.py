import re
from dataclasses import dataclass, field

from tests.support.forge.server import RefusalError

BOT = "github-actions[bot]"
ROUTES = []


@dataclass
class Token:
    login: str = BOT
    # As in a workflow, such as {"issues": "write"}. An administrator has them all.
    permissions: dict = field(default_factory=dict)
    is_admin: bool = False
    expired: bool = False

    @property
    def user(self):
        return {"login": self.login, "type": "Bot" if self.login == BOT else "User"}

    def may(self, *wanted):
        """Any one of them, each written as `issues:write`."""
        pairs = (each.split(":") for each in wanted)
        return self.is_admin or any(self.permissions.get(name) in (level, "write") for name, level in pairs)

    def require(self, *wanted):
        if not self.may(*wanted):
            raise RefusalError(403, "Resource not accessible by integration")


def route(method, pattern, *permissions):
    """The handler gets the server, the token, the query or body, and the pattern's groups."""

    def register(handler):
        ROUTES.append((method, re.compile(pattern), permissions, handler))
        return handler

    return register
