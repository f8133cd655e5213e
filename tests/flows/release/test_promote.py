import json
import shlex
import sys
from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from tests.support.certified import history, kinds, succeed
from tests.support.issuer import image
from tests.support.releasing import (
    DEPLOY,
    GATEKEEPER,
    QUESTION,
    A,
    B,
    C,
    deployed,
    promote,
    receipt,
    script,
    trusted_state,
)

ECHO = (sys.executable, "-c", "import json, os, sys; json.dump([sys.argv[1:], dict(os.environ)], open('got', 'w'))")


def later(**time):
    return time_machine.travel(datetime.now(UTC) + timedelta(**time))


def got(project):
    return json.loads((project.folder / "got").read_text())


def test_a_certified_image_is_deployed_to_an_environment_with_no_settings(certified):
    outcome = promote(certified, A)

    assert (outcome.code, deployed(certified), trusted_state(certified)) == (0, [A], (A, 1))
    claim, permit = receipt(certified), history(certified).entries[-2]
    assert (claim.outcome, claim.command_ran, claim.command_exit, claim.permit) == ("committed", True, 0, permit.id)
    assert (permit.claim.certificate, permit.claim.generation) == (history(certified).entries[0].id, 0)
    assert "ferry in production" in succeed(certified, "status")


def test_the_command_gets_the_digest_as_data_and_no_shell_reads_it(certified):
    written = [
        "x={image}",
        "{{ image }}",
        "{{digest}}",
        '{"a":{"b":"{image}"}}',
        "{.spec}",
        "${image}",
        "; touch no",
        "*",
    ]

    assert promote(certified, A.replace("@", ":v1@"), *ECHO, *written).code == 0

    arguments, variables = got(certified)
    digest = A.partition("@")[2]
    assert arguments == [f"x={A}", A, digest, f'{{"a":{{"b":"{A}"}}}}', *written[4:]]
    told = {name: variables[f"GATEKEEPER_{name}"] for name in ("IMAGE", "DIGEST", "ENVIRONMENT", "AGENT")}
    assert told == {"IMAGE": A, "DIGEST": digest, "ENVIRONMENT": "production", "AGENT": "ferry"}


def test_neither_the_command_nor_a_hook_gets_the_signing_key(certified, monkeypatch):
    key = (certified.folder / ".gatekeeper/signing.key").read_text().strip()
    monkeypatch.setenv("GATEKEEPER_SIGNING_KEY", key)
    monkeypatch.setenv("A_COPY", f"key={key}")
    monkeypatch.setenv("CLUSTER_TOKEN", "needed")
    certified.configure(
        QUESTION, environments={"production": {"hooks": [script(certified, "h", "env >seen; echo allow")]}}
    )

    assert promote(certified, A, *ECHO).code == 0

    for seen in ((certified.folder / "seen").read_text(), str(got(certified))):
        assert key not in seen
        assert "CLUSTER_TOKEN" in seen


def test_the_settings_may_hold_the_command(certified, monkeypatch):
    monkeypatch.setenv("CLUSTER", "north")
    command = f"{script(certified, 'ship', 'echo $@ >> deployed')} {{{{ image }}}} ${{GATEKEEPER_DIGEST}} ${{CLUSTER}}"
    certified.configure(QUESTION, environments={"production": {"command": command}})

    succeed(certified, "promote", "production", "--image", A)

    assert deployed(certified) == [A, A.partition("@")[2], "north"]


def test_an_image_with_no_certificate_is_quarantined(certified):
    outcome = promote(certified, image("never tested"))

    assert (outcome.code, deployed(certified), trusted_state(certified)) == (1, [], (None, 0))
    assert (receipt(certified).outcome, receipt(certified).command_ran) == ("quarantined", False)


def test_another_agents_certificate_does_not_count(certified):
    assert (promote(certified, A, options=["--agent", "tram"]).code, deployed(certified)) == (1, [])


def test_a_revoked_image_is_quarantined(certified):
    succeed(certified, "revoke", "--image", A, "--reason", "It quotes old prices.")

    assert (promote(certified, A).code, deployed(certified)) == (1, [])
    assert "old prices" in receipt(certified).reason


def test_a_lapsed_certificate_is_quarantined_with_no_verdict(certified):
    with later(hours=73):
        assert (promote(certified, A).code, deployed(certified)) == (3, [])
        assert receipt(certified).outcome == "quarantined"


def test_a_revocation_while_the_command_runs_keeps_it_from_being_committed(certified):
    promote(certified, A)

    outcome = promote(certified, B, *GATEKEEPER, "revoke", "--image", B, "--reason", "Found in mid-flight.")

    claim = receipt(certified)
    assert (outcome.code, claim.outcome, claim.command_ran, trusted_state(certified)) == (
        1,
        "quarantined",
        True,
        (A, 2),
    )
    assert "may now be running this image" in outcome.output
    status = certified.run("status")
    assert (status.code, "REVOKED  ferry in production" in status.output, "UNSETTLED" in status.output) == (
        1,
        True,
        True,
    )


def test_a_command_that_fails_is_aborted_and_said_to_have_run(certified):
    outcome = promote(certified, A, "sh", "-c", "exit 7")

    claim = receipt(certified)
    assert (outcome.code, claim.outcome, claim.command_ran, claim.command_exit) == (3, "aborted", True, 7)
    assert "(its command had started)" in succeed(certified, "log")


def test_a_command_that_cannot_start_is_not_said_to_have_run(certified):
    certified.write("garbage", "no interpreter line")
    (certified.folder / "garbage").chmod(0o755)

    assert promote(certified, A, "./garbage").code == 3
    assert (receipt(certified).command_ran, trusted_state(certified)) == (False, (None, 0))


def test_a_command_that_outlasts_its_permit_is_stopped(certified):
    certified.configure(QUESTION, environments={"production": {"timeout": "2s"}})

    with time_machine.travel(datetime.now(UTC), tick=False):
        assert promote(certified, A, "sleep", "600").code == 3

    assert (receipt(certified).command_ran, receipt(certified).command_exit) == (True, None)


@pytest.mark.parametrize(
    ("environments", "name", "command", "said"),
    [
        ({}, "production", (), "Nothing says how to deploy"),
        ({}, "production", ("./deploy.sh --now",), "No shell is involved"),
        ({}, "a\nb", DEPLOY, "cannot name an environment"),
        ({"production": {"after": "staging"}}, "Production", DEPLOY, "Did you mean `production`"),
        ({"production": {"after": "staging"}}, "prodution", DEPLOY, "Did you mean `production`"),
        ({"production": {"canary": True}}, "production", DEPLOY, "needs a `url`"),
        ({"production": {"after": "production"}}, "production", DEPLOY, "names production itself"),
        ({"production": {"hooks": ["./h ${UNSET}"]}}, "production", DEPLOY, "${UNSET}"),
    ],
)
def test_a_mistake_is_found_before_anything_is_signed(certified, environments, name, command, said):
    certified.configure(QUESTION, environments=environments)

    outcome = certified.run("promote", name, "--image", A, "--", *command)

    assert (outcome.code, set(kinds(certified))) == (2, {"certificate"})
    assert said in outcome.output


def test_a_misspelling_of_an_environment_that_only_the_ledger_knows_is_refused(certified):
    succeed(certified, "promote", "production", "--image", A, "--", *DEPLOY)

    outcome = certified.run("promote", "prodution", "--image", A, "--", *DEPLOY)

    assert (outcome.code, "Did you mean `production`" in outcome.output) == (2, True)


def test_an_earlier_receipt_is_not_left_to_pass_for_this_promotions(certified):
    promote(certified, A)

    assert promote(certified, B, "no-such-program").code == 2
    assert not (certified.folder / "gatekeeper-out/release/receipt.json").exists()


def test_production_comes_after_staging(certified):
    certified.configure(QUESTION, environments={"production": {"after": "staging"}})
    promote(certified, A, to="staging")
    promote(certified, C, "false", to="staging")

    assert [promote(certified, each).code for each in (B, C, A)] == [1, 1, 0]


def test_an_image_that_staging_rolled_back_from_has_not_passed_it(certified):
    certified.configure(QUESTION, environments={"production": {"after": "staging"}})
    promote(certified, A, to="staging")
    promote(certified, B, to="staging")
    succeed(certified, "rollback", "staging", "--", *DEPLOY)

    assert promote(certified, B).code == 1


def test_the_breaker_opens_lets_rollbacks_through_and_half_opens(certified):
    certified.configure(QUESTION, breaker={"failures": 2, "pause": "10m"})
    promote(certified, A)
    assert [promote(certified, B, "false").code for _ in range(2)] == [3, 3]

    assert promote(certified, B).code == 1
    assert "breaker is open" in receipt(certified).reason
    succeed(certified, "rollback", "production", "--", *DEPLOY)
    assert [promote(certified, B).code, promote(certified, B, to="staging").code] == [1, 0]
    with later(minutes=11):
        assert [promote(certified, B, "false").code, promote(certified, B).code] == [3, 1]
    with later(minutes=22):
        assert [promote(certified, B).code, promote(certified, C, "false").code, promote(certified, C).code] == [
            0,
            3,
            0,
        ]


def test_refusals_do_not_open_the_breaker(certified):
    assert [promote(certified, each).code for each in [image("untested")] * 3 + [A]] == [1, 1, 1, 0]


def test_the_command_can_check_its_own_permit(certified):
    check = f'{shlex.join(GATEKEEPER)} verify "$GATEKEEPER_PERMIT" --expect permit'

    assert promote(certified, A, "sh", "-c", check).code == 0


def test_environments_whose_names_are_alike_on_purpose_need_no_settings(certified):
    certified.configure(QUESTION, environments={"production": {"after": "staging"}, "productions": {}})

    names = ("production2", "production-eu", "preproduction", "productions")
    assert [promote(certified, A, to=name).code for name in names] == [0, 0, 0, 0]


@pytest.mark.parametrize("options", [(), ("--json",)])
def test_what_the_command_prints_is_passed_on_and_leaves_json_whole(certified, capfd, options):
    outcome = promote(certified, A, "echo", "rolling out", options=options)

    assert tuple(capfd.readouterr()) == (("", "rolling out\n") if options else ("rolling out\n", ""))
    assert ('"outcome": "committed"' if options else "COMMITTED") in outcome.output
