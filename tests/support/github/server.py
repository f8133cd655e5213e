"""The stand-in's state, its tokens, its rate limit and its routing."""

import itertools
import time
from collections import defaultdict
from urllib.parse import unquote

from tests.support.forge.server import Proposal, RefusalError, StandIn, Ticket
from tests.support.github import issues, repository, settings  # noqa: F401 (they add their routes)
from tests.support.github.description import ViolationError, check_request, checked_reply, description
from tests.support.github.routing import ROUTES, Token

JOB_TOKEN, ADMIN_TOKEN = "stand-in-job-token-0001", "stand-in-admin-token-0002"
STRANGER = Token("stranger")


class GitHub(StandIn):
    API, TOKEN = "/api/v3", JOB_TOKEN

    def __init__(self, folder):
        description()
        self.user = Token(permissions={"contents": "write", "issues": "write", "pull-requests": "write"})
        self.tokens = {JOB_TOKEN: self.user, ADMIN_TOKEN: Token("ada", is_admin=True)}
        # Issues and pull requests share one series of numbers.
        self.issues, self.pulls, self.comments = [], [], defaultdict(list)
        self.settings, self.rulesets, self.classic_protection = {"has_issues": True}, [], {}
        self.environments, self.secrets, self.variables, self.workflow_states = {}, {}, {}, {}
        self.site = None
        self.ids = itertools.count(1)
        # How many requests are left, and when there are more.
        self.remaining, self.reset = 5000, time.time() + 3600
        # Where a request or a reply departs from the description.
        self.violations = []
        super().__init__(folder)

    @property
    def environment(self):
        return {
            "GITHUB_API_URL": self.url + self.API,
            "GITHUB_REPOSITORY": self.PATH,
            "GATEKEEPER_GITHUB_TOKEN": JOB_TOKEN,
        }

    def tickets(self):
        def severity(issue):
            return next((name.removeprefix("severity: ") for name in issue["labels"] if "severity" in name), None)

        return [
            Ticket(each["title"], each["body"], each["state"] == "open", severity(each), each["html_url"])
            for each in self.issues
            if "pull_request" not in each
        ]

    def proposals(self):
        ours = (each for each in self.pulls if each["user"] == self.user.user)
        return [Proposal(each["head"]["ref"], each["base"]["ref"], each["title"] + each["body"]) for each in ours]

    def on_issue(self, number=1):
        return self.comments[number]

    on_request = on_issue

    def comment_as_a_stranger(self, body):
        issues.add_comment(self, STRANGER, 1, body)

    def set_open(self, is_open, number=1):
        self.issues[number - 1]["state"] = "open" if is_open else "closed"

    def bury_issue(self, count):
        """Under newer ones that quote it."""
        [issue] = self.issues
        self.issues += [issue | {"number": 2 + n, "body": f"> {issue['body']}"} for n in range(count)]

    def local_path(self, path):
        prefix = f"/repos/{self.PATH}"
        return path.removeprefix(prefix).lstrip("/") if path.startswith(prefix) else path

    def allows_git(self, password, is_push):
        token = self.tokens.get(password, STRANGER)
        return token.may("contents:write") if is_push else self.is_public or token.may("contents:read")

    def answer(self, request):
        status, document, headers = super().answer(request)
        limits = {"X-RateLimit-Remaining": self.remaining, "X-RateLimit-Reset": int(self.reset) + 1}
        try:
            check_request(request)
            return status, status and checked_reply(request, status, document, headers), limits | headers
        except ViolationError as violation:
            self.violations.append(f"{request.method} {request.path}: {violation}")
            return 400, {"message": str(violation)}, {}

    def route(self, request):
        token = self.tokens.get(request.headers.get("Authorization", "").removeprefix("Bearer "))
        if not token or token.expired:
            raise RefusalError(401, "Bad credentials")
        if not request.headers.get("User-Agent"):
            raise RefusalError(403, "Request forbidden by administrative rules.")
        self._count_request()
        for method, pattern, permissions, handler in ROUTES:
            if method == request.method and (match := pattern.fullmatch(self.local_path(request.path))):
                if permissions:
                    token.require(*permissions)
                result = handler(self, token, request.query | request.body, *map(unquote, match.groups()))
                if isinstance(result, list):
                    return self.page(result, request)
                return (*result, {}) if isinstance(result, tuple) else (201 if method == "POST" else 200, result, {})
        raise RefusalError(404, "Not Found")

    def _count_request(self):
        if time.time() >= self.reset:
            self.remaining, self.reset = 5000, time.time() + 3600
        if not self.remaining:
            raise RefusalError(403, "API rate limit exceeded")
        self.remaining -= 1
