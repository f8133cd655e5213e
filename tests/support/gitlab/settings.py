"""A project's settings, its feature flags and its Model registry."""

import re
import time
from urllib.parse import unquote

from tests.support.forge.server import RefusalError, one
from tests.support.gitlab.routing import DEVELOPER, MAINTAINER, REPORTER, route

MLFLOW = r"ml/mlflow/api/2\.0/mlflow"
MERGE_CHECKS = "only_allow_merge_if_pipeline_succeeds allow_merge_on_skipped_pipeline"
VARIABLE_OPTIONS = "masked protected raw environment_scope description"


@route("GET", "")
def project(gitlab, call):
    access = {"project_access": {"access_level": call.user.role}, "group_access": None}
    return {"id": gitlab.ID, "default_branch": "main", "permissions": access} | gitlab.settings


@route("PUT", "", role=MAINTAINER, takes=f"{MERGE_CHECKS} container_expiration_policy_attributes")
def update_project(gitlab, call):
    if policy := call.fields.pop("container_expiration_policy_attributes", None):
        gitlab.settings["container_expiration_policy"].update(policy)
    gitlab.settings.update(call.fields)
    return project(gitlab, call)


@route("GET", "/version")
def version(gitlab, call):
    return {"version": gitlab.version, "revision": "0123abcd"}


@route("GET", "/personal_access_tokens/self")
def token(gitlab, call):
    return {"scopes": call.user.scopes, "expires_at": call.user.expires_at, "active": True}


@route("GET", "variables", role=MAINTAINER)
def list_variables(gitlab, call):
    return gitlab.variables


@route("POST", "variables", role=MAINTAINER, needs="key value", takes=VARIABLE_OPTIONS)
def create_variable(gitlab, call):
    variable = {"masked": False, "protected": False, "environment_scope": "*"} | call.fields
    if variable["masked"] and not re.fullmatch(r"\S{8,}", variable["value"]):
        raise RefusalError(400, {"value": ["is invalid"]})
    if any(all(old[name] == variable[name] for name in ("key", "environment_scope")) for old in gitlab.variables):
        raise RefusalError(400, {"key": ["has already been taken"]})
    gitlab.variables.append(variable)
    return variable


@route("PUT", r"variables/(\w+)", role=MAINTAINER, needs="value filter", takes=VARIABLE_OPTIONS)
def update_variable(gitlab, call, key):
    variable = one(gitlab.variables, key=key, **call.fields.pop("filter"))
    variable.update(call.fields)
    return variable


@route("GET", "pipeline_schedules", role=REPORTER)
def list_schedules(gitlab, call):
    return gitlab.schedules


@route("POST", "pipeline_schedules", role=DEVELOPER, needs="description ref cron", takes="cron_timezone active")
def create_schedule(gitlab, call):
    ref = f"refs/heads/{call.fields['ref'].removeprefix('refs/heads/')}"
    gitlab.schedules.append({"id": len(gitlab.schedules) + 1, "active": True} | call.fields | {"ref": ref})
    return gitlab.schedules[-1]


@route("PUT", r"pipeline_schedules/(\d+)", role=DEVELOPER, takes="active")
def update_schedule(gitlab, call, number):
    schedule = one(gitlab.schedules, id=number)
    schedule.update(call.fields)
    return schedule


@route("POST", "protected_branches", role=MAINTAINER, needs="name", takes="push_access_level merge_access_level")
def protect_branch(gitlab, call):
    if call.fields["name"] in gitlab.protected:
        raise RefusalError(409, "Protected branch already exists")
    levels = {
        f"{kind}_access_levels": [{"access_level": call.fields[f"{kind}_access_level"]}] for kind in ("push", "merge")
    }
    gitlab.protected[call.fields["name"]] = levels | {"allow_force_push": False}
    return {"name": call.fields["name"]}


@route("GET", "protected_branches", role=MAINTAINER)
def list_protected_branches(gitlab, call):
    return [{"name": name} | rule for name, rule in gitlab.protected.items()]


@route("DELETE", "protected_branches/([^/]+)", role=MAINTAINER)
def unprotect_branch(gitlab, call, name):
    del gitlab.protected[unquote(name)]
    return 204, None


@route("GET", "protected_tags", role=MAINTAINER)
def list_protected_tags(gitlab, call):
    return [{"name": name} for name in gitlab.protected_tags]


@route("POST", "protected_tags", role=MAINTAINER, needs="name", takes="create_access_level")
def protect_tags(gitlab, call):
    gitlab.protected_tags.add(call.fields["name"])
    return {"name": call.fields["name"]}


@route("GET", "feature_flags/([^/]+)", role=DEVELOPER)
def feature_flag(gitlab, call, name):
    return one(gitlab.flags.values(), name=name)


@route("GET", f"{MLFLOW}/registered-models/get", role=DEVELOPER, needs="name")
def get_model(gitlab, call):
    return {"registered_model": one(gitlab.models, name=call.fields["name"])}


@route("POST", f"{MLFLOW}/registered-models/create", role=DEVELOPER, needs="name")
def create_model(gitlab, call):
    if any(model["name"] == call.fields["name"] for model in gitlab.models):
        raise RefusalError(400, "RESOURCE_ALREADY_EXISTS")
    gitlab.models.append(call.fields)
    return 200, {"registered_model": call.fields}


@route("POST", f"{MLFLOW}/model-versions/create", role=DEVELOPER, needs="name", takes="description tags")
def create_version(gitlab, call):
    one(gitlab.models, name=call.fields["name"])
    number = len(gitlab.model_versions) + 1
    names = {"version": str(900 + number), "aliases": [f"{number}.0.0"], "run_id": f"run-{number}"}
    gitlab.model_versions.append(call.fields | names | {"run_tags": {}})
    return 200, {"model_version": gitlab.model_versions[-1]}


@route("POST", f"{MLFLOW}/runs/log-batch", role=DEVELOPER, needs="run_id", takes="metrics params")
def log_batch(gitlab, call):
    if any(abs(metric["timestamp"] / 1000 - time.time()) > 86_400 for metric in call.fields["metrics"]):
        raise RefusalError(400, "a timestamp is in milliseconds")
    version = one(gitlab.model_versions, run_id=call.fields["run_id"])
    for kind in ("metrics", "params"):
        version[kind] = {item["key"]: item["value"] for item in call.fields[kind]}
    return 200, {}


@route("POST", f"{MLFLOW}/runs/set-tag", role=DEVELOPER, needs="run_id key value")
def set_tag(gitlab, call):
    one(gitlab.model_versions, run_id=call.fields["run_id"])["run_tags"][call.fields["key"]] = call.fields["value"]
    return 200, {}
