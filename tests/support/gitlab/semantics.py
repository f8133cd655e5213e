"""How GitLab and its runner read a pipeline, where gitlab-ci-local reads it otherwise.

It follows lib/gitlab/ci/pipeline/expression in GitLab, and common/build.go in the runner.
"""

import re

import yaml

_INPUT = re.compile(r"\$\[\[ inputs\.([\w-]+) \]\]")
_TOKEN = re.compile(r'\$\w+|"[^"]*"|null|[=!]=|&&|\|\||\S')


class Template:
    def __init__(self, text):
        header, self._body = yaml.load_all(text, yaml.CSafeLoader)
        self.inputs = header["spec"]["inputs"]

    def jobs(self, **given):
        """With inputs filled in and `extends` resolved. Hidden jobs are left out."""
        inputs = {name: spec.get("default") for name, spec in self.inputs.items()} | given
        body = _interpolated(self._body, inputs)
        return {name: _extended(body, name) for name in body if not name.startswith(".")}


def is_true(expression, variables):
    """`&&` and `||` are Ruby's, to which an empty string is true. Only the result as a whole must not be blank."""

    def evaluate(tokens):
        for operator in ("||", "&&", "==", "!="):
            if operator in tokens:
                at = tokens.index(operator)
                left, right = evaluate(tokens[:at]), evaluate(tokens[at + 1 :])
                if operator in ("==", "!="):
                    return (left == right) == (operator == "==")
                return right if (left not in (None, False)) == (operator == "&&") else left
        [token] = tokens
        return None if token == "null" else variables.get(token[1:]) if token[0] == "$" else token.strip('"')

    return bool(evaluate(_TOKEN.findall(expression)))


def runs(job, predefined):
    variables = predefined | _job_variables(job)
    rule = next((rule for rule in job["rules"] if is_true(rule["if"], variables)), {"when": "never"})
    return rule.get("when") != "never"


def service_environment(job, private, runner):
    """`private` holds the project's variables and those of dotenv reports, which no service is given by itself."""
    everything = _job_variables(job) | private
    public = {name: _expanded(value, everything) for name, value in _job_variables(job).items()}
    declared = job["services"][0]["variables"]
    source = (everything if runner >= (19, 3) else {}) | public | declared
    return public | {name: _expanded(value, source) for name, value in declared.items()}


def _job_variables(job):
    return {name: value["value"] if isinstance(value, dict) else value for name, value in job["variables"].items()}


def _expanded(text, variables):
    return re.sub(r"\$\{?(\w+)\}?", lambda found: variables.get(found[1], ""), text)


def _interpolated(node, inputs):
    if isinstance(node, dict):
        return {_interpolated(key, inputs): _interpolated(value, inputs) for key, value in node.items()}
    if isinstance(node, list):
        return [_interpolated(item, inputs) for item in node]
    return _INPUT.sub(lambda found: str(inputs[found[1]]), node) if isinstance(node, str) else node


def _extended(body, name):
    job = dict(body[name])
    return _merged(_extended(body, job.pop("extends")), job) if "extends" in job else job


def _merged(base, more):
    if not (isinstance(base, dict) and isinstance(more, dict)):
        return more
    return base | {key: _merged(base.get(key), value) for key, value in more.items()}
