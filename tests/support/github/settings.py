"""A repository's settings: rules, environments, secrets, workflows and Pages."""

from base64 import b64decode, b64encode
from fnmatch import fnmatchcase

from nacl.public import PrivateKey, SealedBox

from tests.support.forge.server import RefusalError, one
from tests.support.git import git
from tests.support.github.routing import BOT, route

ADMIN = "administration:write"
POLICIES = r"environments/(\w+)/deployment-branch-policies"
SECRETS_KEY = PrivateKey.generate()


def _found(item):
    if not item:
        raise RefusalError(404, "Not Found")
    return item


@route("GET", "")
def get_repository(github, token, fields):
    visibility = "public" if github.is_public else "private"
    about = {"default_branch": "main", "private": not github.is_public, "visibility": visibility}
    return about | {"permissions": {"admin": token.is_admin}} | github.settings


@route("PATCH", "", ADMIN)
def update_repository(github, token, fields):
    github.settings.update(fields)
    return get_repository(github, token, fields)


@route("GET", "/user")
def get_user(github, token, fields):
    if token.login == BOT:
        raise RefusalError(403, "Resource not accessible by integration")
    return token.user | {"user_view_type": "public"}


@route("GET", "rules/branches/(.+)")
def branch_rules(github, token, fields, branch):
    def covers(pattern):
        return pattern == "~ALL" or fnmatchcase(f"refs/heads/{branch}", pattern.replace("~DEFAULT_BRANCH", "*/main"))

    active = (each for each in github.rulesets if (each["target"], each["enforcement"]) == ("branch", "active"))
    return [
        rule for each in active if any(map(covers, each["conditions"]["ref_name"]["include"])) for rule in each["rules"]
    ]


@route("GET", "branches/(.+)/protection", ADMIN)
def classic_protection(github, token, fields, branch):
    return _found(github.classic_protection.get(branch))


@route("GET", "rulesets")
def list_rulesets(github, token, fields):
    """A list leaves out the conditions and the rules."""
    return [{name: each[name] for name in ("id", "name", "target", "enforcement")} for each in github.rulesets]


@route("GET", r"rulesets/(\d+)")
def get_ruleset(github, token, fields, number):
    return one(github.rulesets, id=number)


@route("POST", "rulesets", ADMIN)
def create_ruleset(github, token, fields):
    if any(each["name"] == fields["name"] for each in github.rulesets):
        raise RefusalError(422, "Name must be unique")
    github.rulesets.append(fields | {"id": next(github.ids)})
    return github.rulesets[-1]


@route("PUT", r"rulesets/(\d+)", ADMIN)
def update_ruleset(github, token, fields, number):
    (ruleset := one(github.rulesets, id=number)).update(fields)
    return ruleset


@route("GET", r"environments/(\w+)", ADMIN)
def get_environment(github, token, fields, name):
    return {"name": name, "deployment_branch_policy": _found(github.environments.get(name))["restriction"]}


@route("PUT", r"environments/(\w+)", ADMIN)
def put_environment(github, token, fields, name):
    environment = github.environments.setdefault(name, {"policies": [], "secrets": {}})
    environment["restriction"] = fields.get("deployment_branch_policy")
    return get_environment(github, token, fields, name)


@route("GET", POLICIES, ADMIN)
def list_policies(github, token, fields, name):
    policies = _found(github.environments.get(name))["policies"]
    return {"total_count": len(policies), "branch_policies": policies}


@route("POST", POLICIES, ADMIN)
def create_policy(github, token, fields, name):
    environment = _found(github.environments.get(name))
    _found((environment["restriction"] or {}).get("custom_branch_policies"))
    environment["policies"].append(fields | {"id": next(github.ids)})
    return 200, environment["policies"][-1]


@route("DELETE", rf"{POLICIES}/(\d+)", ADMIN)
def delete_policy(github, token, fields, name, number):
    policies = github.environments[name]["policies"]
    policies.remove(one(policies, id=number))
    return 204, None


@route("GET", r"environments/(\w+)/secrets/public-key", ADMIN)
def secrets_key(github, token, fields, name):
    _found(github.environments.get(name))
    return {"key_id": "1", "key": b64encode(bytes(SECRETS_KEY.public_key)).decode()}


@route("GET", r"environments/(\w+)/secrets/(\w+)", ADMIN)
def get_environment_secret(github, token, fields, name, secret):
    _found(_found(github.environments.get(name))["secrets"].get(secret))
    return {"name": secret}


@route("PUT", r"environments/(\w+)/secrets/(\w+)", ADMIN)
def put_environment_secret(github, token, fields, name, secret):
    value = SealedBox(SECRETS_KEY).decrypt(b64decode(fields["encrypted_value"])).decode()
    github.environments[name]["secrets"][secret] = value
    return 201, {}


@route("GET", r"actions/secrets/(\w+)", ADMIN)
def get_secret(github, token, fields, secret):
    _found(github.secrets.get(secret))
    return {"name": secret}


@route("GET", r"actions/variables/(\w+)", ADMIN)
def get_variable(github, token, fields, name):
    return {"name": name, "value": _found(github.variables.get(name))}


@route("POST", "actions/variables", ADMIN)
def create_variable(github, token, fields):
    github.variables[fields["name"]] = fields["value"]
    return {}


@route("GET", "actions/workflows/([^/]+)", ADMIN)
def get_workflow(github, token, fields, file):
    _found("main" in github.branches() and git(github.repository, "ls-tree", "main", f".github/workflows/{file}"))
    return {"id": 7, "state": github.workflow_states.get(7, "active")}


@route("PUT", r"actions/workflows/(\d+)/enable", ADMIN)
def enable_workflow(github, token, fields, number):
    github.workflow_states[int(number)] = "active"
    return 204, None


@route("GET", "pages", ADMIN)
def get_site(github, token, fields):
    return _found(github.site)


@route("POST", "pages", ADMIN)
def create_site(github, token, fields):
    github.site = fields
    return fields
