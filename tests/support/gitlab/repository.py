"""Branches, commits and merge requests, on a real repository. There is no route that merges."""

from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import unquote

from tests.support.forge.server import RefusalError
from tests.support.git import git
from tests.support.gitlab.routing import DEVELOPER, REPORTER, route


@route("GET", "repository/branches/([^/]+)", role=REPORTER)
def get_branch(gitlab, call, name):
    if (name := unquote(name)) not in gitlab.branches():
        raise RefusalError(404, "404 Branch Not Found")
    return {"name": name, "protected": name in gitlab.protected}


@route("POST", "repository/commits", role=DEVELOPER, needs="branch start_sha commit_message actions")
def create_commit(gitlab, call):
    fields = call.fields
    if fields["branch"] in gitlab.branches():
        raise RefusalError(400, f"A branch called '{fields['branch']}' already exists")
    with TemporaryDirectory() as folder:
        git(folder, "clone", "--quiet", "--no-checkout", gitlab.repository, ".")
        git(folder, "checkout", "--quiet", fields["start_sha"])
        for action in fields["actions"]:
            if action["action"] != "update" or not (path := Path(folder, action["file_path"])).is_file():
                raise RefusalError(400, "A file with this name doesn't exist")
            path.write_bytes(action["content"].encode())
        git(folder, "commit", "--quiet", "--all", "--message", fields["commit_message"])
        git(folder, "push", "--quiet", "origin", f"HEAD:refs/heads/{fields['branch']}")
        return {"id": git(folder, "rev-parse", "HEAD")}


@route("GET", "merge_requests", role=REPORTER, takes="source_branch state")
def list_merge_requests(gitlab, call):
    wanted = {name: value for name, value in call.fields.items() if value != "all"}
    return [each for each in reversed(gitlab.merge_requests) if wanted.items() <= each.items()]


@route(
    "POST",
    "merge_requests",
    role=DEVELOPER,
    needs="source_branch target_branch title",
    takes="description labels remove_source_branch",
)
def create_merge_request(gitlab, call):
    fields = call.fields
    if not {fields["source_branch"], fields["target_branch"]} <= set(gitlab.branches()):
        raise RefusalError(400, "the branch does not exist")
    if any(
        (old["source_branch"], old["state"]) == (fields["source_branch"], "opened") for old in gitlab.merge_requests
    ):
        raise RefusalError(409, "Another open merge request already exists for this source branch")
    gitlab.acted_on(fields.get("description", ""), 1_000_000)
    return gitlab.open_merge_request(**fields)
