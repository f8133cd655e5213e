"""Issues and comments."""

from tests.support.forge.server import RefusalError, one
from tests.support.github.routing import route

LONGEST = 65_536


def add_issue(github, token, title, body, labels=(), **more):
    number = len(github.issues) + 1
    issue = {"number": number, "state": "open", "html_url": f"{github.project_url}/issues/{number}", "user": token.user}
    github.issues.append(
        issue | {"title": title, "body": github.acted_on(body, LONGEST), "labels": list(labels)} | more
    )
    return github.issues[-1]


def add_comment(github, token, number, body):
    github.comments[number].append({"id": next(github.ids), "body": body, "user": token.user})
    return github.comments[number][-1]


@route("GET", "issues", "issues:read")
def list_issues(github, token, fields):
    return [
        issue
        for issue in reversed(github.issues)
        if set(filter(None, fields.get("labels", "").split(","))) <= set(issue["labels"])
        and fields.get("state", "open") in ("all", issue["state"])
        and fields.get("creator") in (None, issue["user"]["login"])
    ]


@route("POST", "issues", "issues:write")
def create_issue(github, token, fields):
    if not github.settings["has_issues"]:
        raise RefusalError(410, "Issues are disabled for this repo")
    return add_issue(github, token, **fields)


@route("PATCH", r"issues/(\d+)", "issues:write")
def update_issue(github, token, fields, number):
    (issue := one(github.issues, number=number)).update(fields)
    return issue


@route("GET", r"issues/(\d+)/comments")
def list_comments(github, token, fields, number):
    _require(github, token, number, "read")
    return github.comments[int(number)]


@route("POST", r"issues/(\d+)/comments")
def create_comment(github, token, fields, number):
    _require(github, token, number, "write")
    return add_comment(github, token, int(number), github.acted_on(fields["body"], LONGEST))


@route("PATCH", r"issues/comments/(\d+)", "issues:write", "pull-requests:write")
def update_comment(github, token, fields, comment_id):
    """Whoever may write can edit anyone's comment."""
    comment = one([each for thread in github.comments.values() for each in thread], id=comment_id)
    comment["body"] = github.acted_on(fields["body"], LONGEST)
    return comment


def _require(github, token, number, level):
    token.require(f"{'pull-requests' if 'pull_request' in one(github.issues, number=number) else 'issues'}:{level}")
