from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from gatekeeper.flows.retention import kept_folder
from tests.support.certified import certify, history, succeed
from tests.support.releasing import QUESTION


def kept_after_a_week(project):
    """The numbers of the entries whose evidence is left, after a certificate and seven daily renewals."""
    for day in range(1, 8):
        with time_machine.travel(datetime.now(UTC) + timedelta(days=day)):
            succeed(project, "recheck")
    return [
        entry.stamp.sequence
        for entry in history(project).entries
        if kept_folder(project.folder / "gatekeeper.yml", entry.claim.trial.digests.transcript).exists()
    ]


@pytest.mark.parametrize(
    ("settings", "kept"),
    [({}, [1, 2, 3, 4, 5, 6, 7, 8]), ({"keep_evidence": "60h"}, [1, 6, 7, 8]), ({"keep_evidence": "0.001s"}, [1, 8])],
)
def test_old_evidence_goes_but_never_what_the_certificate_rests_on(project, settings, kept):
    certify(project)
    project.configure(QUESTION, **settings)

    assert kept_after_a_week(project) == kept
