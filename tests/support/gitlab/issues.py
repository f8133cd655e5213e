"""Issues, incidents and notes."""

from tests.support.forge.prose import quick_actions
from tests.support.forge.server import RefusalError, one
from tests.support.gitlab.routing import REPORTER, route

SEVERITIES = ("unknown", "low", "medium", "high", "critical")
LONGEST = 1_000_000
THREAD = r"(issues|merge_requests)/(\d+)/notes"


@route("GET", "issues", takes="labels state issue_type search in")
def list_issues(gitlab, call):
    asked = call.fields
    return [
        issue
        for issue in reversed(gitlab.issues)
        if set(_labels(asked.get("labels"))) <= set(issue["labels"])
        and asked.get("state", "all") in ("all", issue["state"])
        and asked.get("issue_type", issue["issue_type"]) == issue["issue_type"]
        and asked.get("search", "").lower() in issue["title"].lower()
    ]


@route("POST", "issues", needs="title", takes="description labels confidential issue_type severity")
def create_issue(gitlab, call):
    fields = call.fields
    if len(fields["title"]) > 255 or len(fields.get("description", "").encode()) > 2**20:
        raise RefusalError(400, "is too long")
    iid = len(gitlab.issues) + 1
    issue = {
        "iid": iid,
        "title": fields["title"],
        "description": gitlab.acted_on(fields.get("description", ""), LONGEST),
        "confidential": fields.get("confidential", False),
        "state": "opened",
        "issue_type": "issue",
        "severity": "UNKNOWN",
        "labels": [],
        "web_url": f"{gitlab.project_url}/-/issues/{iid}",
    }
    _set_metadata(gitlab, issue, call)
    gitlab.issues.append(issue)
    return issue


@route("PUT", r"issues/(\d+)", takes="state_event add_labels issue_type severity")
def update_issue(gitlab, call, iid):
    issue = one(gitlab.issues, iid=iid)
    if event := call.fields.get("state_event"):
        issue["state"] = {"close": "closed", "reopen": "opened"}[event]
    _set_metadata(gitlab, issue, call)
    return issue


@route("GET", THREAD)
def list_notes(gitlab, call, kind, iid):
    one(getattr(gitlab, kind), iid=iid)
    return gitlab.notes[kind, int(iid)][::-1]


@route("POST", THREAD, needs="body")
def create_note(gitlab, call, kind, iid):
    parent, body = one(getattr(gitlab, kind), iid=iid), gitlab.acted_on(call.fields["body"], LONGEST)
    if quick_actions(body) == body.splitlines():
        if body.startswith("/severity "):
            parent["severity"] = body.split()[1].upper()
        return 202, {"commands_changes": {}, "summary": []}
    return gitlab.add_note(kind, int(iid), body, author=call.user.id)


@route("PUT", rf"{THREAD}/(\d+)", needs="body")
def update_note(gitlab, call, kind, iid, note_id):
    note = one(gitlab.notes[kind, int(iid)], id=note_id)
    if note["author"]["id"] != call.user.id:
        raise RefusalError(403, "403 Forbidden")
    note["body"] = gitlab.acted_on(call.fields["body"], LONGEST)
    return note


def _set_metadata(gitlab, issue, call):
    """With too low a role the call succeeds, and these fields are dropped."""
    fields = call.fields
    if fields.get("severity", "unknown") not in SEVERITIES:
        raise RefusalError(400, "severity does not have a valid value")
    if call.user.role >= REPORTER:
        issue["labels"] = sorted({*issue["labels"], *_labels(fields.get("labels") or fields.get("add_labels"))})
        issue["issue_type"] = fields.get("issue_type", issue["issue_type"])
        if gitlab.knows_severity and "severity" in fields:
            issue["severity"] = fields["severity"].upper()


def _labels(given):
    return given.split(",") if isinstance(given, str) else given or []
