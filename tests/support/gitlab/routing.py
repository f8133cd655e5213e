import re
from dataclasses import dataclass, field
from typing import NamedTuple

from tests.support.forge.server import RefusalError

GUEST, REPORTER, DEVELOPER, MAINTAINER = 10, 20, 30, 40
ROUTES = []


@dataclass
class User:
    id: int
    role: int = MAINTAINER
    scopes: list = field(default_factory=lambda: ["api"])
    expires_at: str | None = "2099-01-01"
    expired: bool = False


class Call(NamedTuple):
    method: str
    path: str
    fields: dict
    user: User


def route(method, pattern, *, role=GUEST, needs="", takes=""):
    """The handler gets the server, the call and the pattern's groups. Any field that is not named is refused."""

    def register(handler):
        def checked(gitlab, call, *groups):
            if call.user.role < role:
                raise RefusalError(403, "403 Forbidden")
            if wrong := set(needs.split()) - set(call.fields) or set(call.fields) - {*needs.split(), *takes.split()}:
                raise RefusalError(400, f"missing or unknown: {sorted(wrong)}")
            return handler(gitlab, call, *groups)

        ROUTES.append((method, re.compile(pattern), checked))
        return handler

    return register
