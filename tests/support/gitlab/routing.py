import re
from dataclasses import dataclass, field
from typing import NamedTuple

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


class RefusalError(Exception):
    def __init__(self, status, message, **headers):
        self.status, self.message, self.headers = status, message, headers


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


def one(items, **wanted):
    for item in items:
        if all(str(item[name]) == str(value) for name, value in wanted.items()):
            return item
    raise RefusalError(404, "404 Not found")
