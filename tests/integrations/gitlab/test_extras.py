import json
from datetime import timedelta

import pytest

from gatekeeper.integrations.gitlab.carbon import Assumptions, estimate, estimate_lines
from tests.support.issuer import Issuer


def scan(*severities, status="success"):
    found = [
        {"name": "Weak hash", "severity": each, "location": {"file": "a.py", "start_line": 3}} for each in severities
    ]
    return json.dumps({"vulnerabilities": found, "scan": {"status": status}})


@pytest.mark.parametrize(
    ("reports", "code", "words"),
    [
        ([scan(), scan("Low", "Medium")], 0, "0 of 2 findings"),
        ([scan("High")], 1, "High: Weak hash (a.py:3)"),
        ([scan("Unknown")], 1, "1 of 1 finding"),
        ([scan(), None], 3, "artifacts:paths"),
        ([scan(status="failure")], 3, "did not finish"),
        (["{}"], 3, "not a GitLab security report"),
        ([None, scan("Critical")], 1, "Critical"),
    ],
)
def test_the_security_gate(project, monkeypatch, reports, code, words):
    for number, report in enumerate(reports):
        if report:
            project.write(f"{number}.json", report)
    monkeypatch.setenv("GATEKEEPER_INPUT_REPORTS", " ".join(f"{number}.json" for number in range(len(reports))))

    outcome = project.run("gitlab", "job", "security")
    assert outcome.code == code
    assert words in outcome.output


def test_each_certificate_is_a_version_of_one_model(ferry, gitlab, monkeypatch):
    monkeypatch.setenv("CI_JOB_ID", "9")
    gitlab.fail("POST", ".*/registered-models/create", 502, lands=True)
    ferry.run("gitlab", "job", "model-registry")

    assert "Registered ferry 2.0.0" in ferry.run("gitlab", "job", "model-registry").output
    version = gitlab.model_versions[0]
    assert gitlab.models == [{"name": "ferry"}]
    assert (version["metrics"]["score"], version["run_tags"]) == (100, {"gitlab.CI_JOB_ID": "9"})
    assert ferry.image.endswith(version["params"]["digest"])


def test_a_strangers_certificate_is_not_registered(ferry, gitlab):
    ferry.write("gatekeeper-out/certificate.json", Issuer().certify().envelope.to_json().decode())

    assert ferry.run("gitlab", "job", "model-registry").code == 1
    assert gitlab.calls == []


def test_the_carbon_estimate_follows_the_formula_and_states_its_inputs():
    certificate = Issuer().certify()
    stamp = certificate.stamp
    certificate.stamp = type(stamp)(1, None, None, "", stamp.signed + timedelta(minutes=30))

    result = estimate(certificate, 10_000, Assumptions(20, 1.5, 400, 4, 0.5))

    # (0.5 h × 20 W × 1.5 + 10 × 0.5 Wh) × 0.4 g/Wh + 0.5 h × 4 g/h
    assert result.estimated_grams_co2e == pytest.approx(10)
    text = " ".join(line.text for line in estimate_lines(result))
    assert "An estimate" in text
    assert "grid_grams_per_kwh 400" in text
