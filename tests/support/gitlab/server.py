"""The stand-in's state, its tokens and its routing."""

import itertools
import re
from collections import defaultdict
from urllib.parse import quote

from tests.support.forge.server import Proposal, RefusalError, StandIn, Ticket
from tests.support.gitlab import issues, repository, settings  # noqa: F401 (they add their routes)
from tests.support.gitlab.routing import MAINTAINER, ROUTES, Call, User

TOKEN = "stand-in-token-0001"


class GitLab(StandIn):
    API, ID, TOKEN = "/api/v4", 42, TOKEN

    def __init__(self, folder):
        self.user = User(1)
        self.users = {TOKEN: self.user}
        self.version, self.settings = "19.2.0-ee", {"only_allow_merge_if_pipeline_succeeds": False}
        self.issues, self.merge_requests, self.variables, self.schedules = [], [], [], []
        self.models, self.model_versions = [], []
        self.notes, self.flags = defaultdict(list), {}
        self.protected, self.protected_tags = {"main": {}}, set()
        self.knows_severity = True
        self._note_ids = itertools.count(1)
        super().__init__(folder)

    @property
    def environment(self):
        return {"CI_SERVER_URL": self.url, "CI_PROJECT_ID": str(self.ID), "GATEKEEPER_GITLAB_TOKEN": TOKEN}

    def tickets(self):
        return [
            Ticket(
                each["title"],
                each["description"],
                each["state"] == "opened",
                each["severity"].lower() if each["issue_type"] == "incident" else None,
                each["web_url"],
            )
            for each in self.issues
        ]

    def proposals(self):
        ours = (each for each in self.merge_requests if "title" in each)
        return [
            Proposal(each["source_branch"], each["target_branch"], each["title"] + each["description"]) for each in ours
        ]

    def on_issue(self, number=1):
        return self.notes["issues", number]

    def on_request(self, number=1):
        return self.notes["merge_requests", number]

    def comment_as_a_stranger(self, body):
        self.add_note("merge_requests", 1, body)

    def set_open(self, is_open, number=1):
        self.issues[number - 1]["state"] = "opened" if is_open else "closed"

    def bury_issue(self, count):
        """Under newer ones that quote it."""
        [issue] = self.issues
        self.issues += [issue | {"iid": 2 + n, "description": f"> {issue['description']}"} for n in range(count)]

    def add_note(self, kind, iid, body, author=99):
        self.notes[kind, iid].append({"id": next(self._note_ids), "body": body, "author": {"id": author}})
        return self.notes[kind, iid][-1]

    def open_merge_request(self, **fields):
        iid = len(self.merge_requests) + 1
        web_url = f"{self.project_url}/-/merge_requests/{iid}"
        self.merge_requests.append({"iid": iid, "state": "opened", "web_url": web_url} | fields)
        return self.merge_requests[-1]

    def set_flag(self, name, active, strategy="default", scope="*"):
        strategies = [{"name": strategy, "parameters": {}, "scopes": [{"environment_scope": scope}]}]
        self.flags[name] = {"name": name, "active": active, "strategies": strategies}

    def local_path(self, path):
        return re.sub(f"^/projects/({self.ID}|{quote(self.PATH, safe='')})(/|$)", "", path)

    def allows_git(self, password, is_push):
        """Anyone may fetch. A push needs a Maintainer's access token, so a job's own token is not enough."""
        user = self.users.get(password)
        return not is_push or (user and not user.expired and user.role >= MAINTAINER)

    def route(self, request):
        user, path = self.users.get(request.headers.get("PRIVATE-TOKEN")), self.local_path(request.path)
        if not user or user.expired:
            raise RefusalError(401, "Token is expired" if user else "401 Unauthorized")
        if request.method != "GET" and "api" not in user.scopes:
            raise RefusalError(403, "insufficient_scope")
        fields = {name: value for name, value in request.query.items() if name not in ("page", "per_page")}
        for method, pattern, handler in ROUTES:
            if method == request.method and (match := pattern.fullmatch(path)):
                result = handler(self, Call(method, path, fields | request.body, user), *match.groups())
                if isinstance(result, list):
                    return self.page(result, request)
                return (*result, {}) if isinstance(result, tuple) else (201 if method == "POST" else 200, result, {})
        raise RefusalError(404, "404 Not Found")
