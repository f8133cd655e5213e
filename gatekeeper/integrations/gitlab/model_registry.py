"""A version in GitLab's Model registry for a certificate, through its MLflow API."""

from typing import Any

from msgspec import Struct

from gatekeeper.core.environment import variable
from gatekeeper.integrations.gitlab.api import GitLabApi
from gatekeeper.trust.certificate.claims import Certificate
from gatekeeper.trust.certificate.entry import Entry

MLFLOW = "ml/mlflow/api/2.0/mlflow"


class _Version(Struct):
    run_id: str
    # `version` is a database id; the first alias is what people see.
    aliases: list[str] = []


class _Created(Struct):
    model_version: _Version


def register(api: GitLabApi, certificate: Entry[Certificate], model: str) -> str:
    """Returns the new version's name."""
    claim, trial = certificate.claim, certificate.claim.trial

    def existing() -> dict[str, Any] | None:
        return api.find(f"{MLFLOW}/registered-models/get", dict[str, Any], name=model)

    if not existing():
        api.post(f"{MLFLOW}/registered-models/create", dict[str, Any], existing, name=model)
    description = f"Gatekeeper certificate {certificate.short_id}: {trial.summary}."
    version = api.post(f"{MLFLOW}/model-versions/create", _Created, name=model, description=description).model_version

    figures = {"score": trial.score, "questions": trial.questions_asked}
    facts = {"certificate": certificate.id, "digest": claim.digest, "commit": trial.commit}
    milliseconds = int(trial.probed.timestamp() * 1000)
    api.post(
        f"{MLFLOW}/runs/log-batch",
        object,
        run_id=version.run_id,
        metrics=[{"key": key, "value": value, "timestamp": milliseconds} for key, value in figures.items()],
        params=[{"key": key, "value": value} for key, value in facts.items() if value],
    )
    if job := variable("CI_JOB_ID"):
        api.post(f"{MLFLOW}/runs/set-tag", object, run_id=version.run_id, key="gitlab.CI_JOB_ID", value=job)
    return next(iter(version.aliases), version.run_id)
