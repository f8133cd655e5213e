"""Git objects and pull requests, on a real repository. There is no route that merges."""

import subprocess

from tests.support.forge.server import RefusalError
from tests.support.git import IDENTITY, git
from tests.support.github.issues import add_issue
from tests.support.github.routing import route


def add_pull(github, token, head, base, title="Change it", body=""):
    issue = add_issue(github, token, title, body, pull_request={})
    fields = {name: issue[name] for name in ("number", "state", "title", "body", "user", "html_url")}
    github.pulls.append(fields | {"head": {"ref": head}, "base": {"ref": base}})
    return github.pulls[-1]


@route("GET", "git/ref/heads/(.+)", "contents:read")
def get_branch(github, token, fields, name):
    if not github.branches():
        raise RefusalError(409, "Git Repository is empty.")
    if name not in github.branches():
        raise RefusalError(404, "Not Found")
    return {"ref": f"refs/heads/{name}", "object": {"sha": git(github.repository, "rev-parse", name)}}


@route("GET", r"git/commits/(\w+)", "contents:read")
def get_commit(github, token, fields, sha):
    return {"sha": sha, "tree": {"sha": git(github.repository, "rev-parse", f"{sha}^{{tree}}")}}


@route("POST", "git/trees", "contents:write")
def create_tree(github, token, fields):
    def run(*arguments, feed=""):
        variables = IDENTITY | {"GIT_DIR": github.repository, "GIT_INDEX_FILE": github.folder / "index"}
        return subprocess.check_output(["git", *arguments], input=feed.encode(), env=variables).decode().strip()

    run("read-tree", fields["base_tree"])
    for entry in fields["tree"]:
        blob = run("hash-object", "-w", "--stdin", feed=entry["content"])
        run("update-index", "--add", "--cacheinfo", entry["mode"], blob, entry["path"])
    return {"sha": run("write-tree")}


@route("POST", "git/commits", "contents:write")
def create_commit(github, token, fields):
    parents = (f"-p{each}" for each in fields["parents"])
    return {"sha": git(github.repository, "commit-tree", *parents, "-m", fields["message"], fields["tree"])}


@route("POST", "git/refs", "contents:write")
def create_reference(github, token, fields):
    if fields["ref"].removeprefix("refs/heads/") in github.branches():
        raise RefusalError(422, "Reference already exists")
    git(github.repository, "update-ref", fields["ref"], fields["sha"])
    return {"ref": fields["ref"], "object": {"sha": fields["sha"]}}


@route("GET", "pulls", "pull-requests:read")
def list_pulls(github, token, fields):
    """Without its owner in front, `head` filters nothing."""
    owner, _, branch = fields.get("head", "").rpartition(":")
    in_state = (each for each in reversed(github.pulls) if fields.get("state", "open") in ("all", each["state"]))
    return [each for each in in_state if not owner or (owner, branch) == ("acme", each["head"]["ref"])]


@route("POST", "pulls", "pull-requests:write")
def create_pull(github, token, fields):
    is_open = any((each["head"]["ref"], each["state"]) == (fields["head"], "open") for each in github.pulls)
    if is_open or not {fields["head"], fields["base"]} <= set(github.branches()):
        raise RefusalError(422, "Validation Failed")
    return add_pull(github, token, **fields)
