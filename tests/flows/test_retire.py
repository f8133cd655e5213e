from datetime import UTC, datetime, timedelta

import time_machine

from tests.support.certified import certify, succeed
from tests.support.releasing import A, B, promote, trusted_state


def test_a_retired_environment_no_longer_lapses_and_a_promotion_brings_it_back(project):
    for image, environment in ((A, "production"), (B, "review")):
        certify(project, "--image", image)
        promote(project, image, to=environment)

    with time_machine.travel(datetime.now(UTC) + timedelta(days=4)):
        succeed(project, "recheck")
        assert project.run("status").code == 3
        succeed(project, "retire", "review", "--reason", "The merge request was closed.")
        assert "review" not in succeed(project, "status")
        assert project.run("recheck", "--environment", "review").code == 3
        assert "review: The merge request was closed." in succeed(project, "log")

        assert (promote(project, A, to="review").code, trusted_state(project, "review")) == (0, (A, 2))


def test_only_an_environment_in_use_can_be_retired(project):
    certify(project, "--image", A)
    promote(project, A)

    outcome = project.run("retire", "prodution")

    assert (outcome.code, "It is deployed in production" in outcome.output) == (2, True)


def test_an_environment_that_only_a_retired_key_deployed_to(project):
    stolen = certify(project, "--image", A).stamp.signer
    since = datetime.now(UTC)
    promote(project, A, to="rogue")
    succeed(project, "keys", "rotate")
    succeed(project, "keys", "retire", "--from", since.isoformat(), "--", stolen)
    assert project.run("status").code == 3

    succeed(project, "retire", "rogue")

    assert "rogue" not in succeed(project, "status")
