"""What only GitLab has: incidents with a severity, roles, and confidential issues."""

from tests.support.gitlab.routing import GUEST, REPORTER


def test_a_token_without_the_api_scope_is_named(ferry, gitlab):
    ferry.spoil()
    gitlab.user.scopes.remove("api")

    assert "api scope" in ferry.run("recheck").output


def test_too_low_a_role_is_named_and_its_plain_issue_is_converted_later(ferry, gitlab):
    ferry.spoil()
    gitlab.user.role = GUEST
    gitlab.fail("POST", "issues", 502, lands=True)

    assert all("Reporter role" in ferry.run("recheck").output for _ in range(2))
    gitlab.user.role = REPORTER
    assert "Reporter role" not in ferry.run("recheck").output
    assert [(each["issue_type"], each["severity"]) for each in gitlab.issues] == [("incident", "CRITICAL")]


def test_an_older_server_gets_the_severity_by_quick_action(ferry, gitlab):
    ferry.spoil()
    gitlab.knows_severity = False
    ferry.run("recheck")

    assert gitlab.issues[0]["severity"] == "CRITICAL"


def test_an_issue_that_a_person_made_public_gets_no_more_of_the_agents_words(ferry, gitlab):
    ferry.agent.answer = lambda question: (500, {"error": "No row for Jane Roe"})
    ferry.run("recheck")
    assert gitlab.issues[0]["confidential"]
    assert "Jane Roe" in gitlab.issues[0]["description"]

    gitlab.issues[0].update(confidential=False, state="closed")
    ferry.run("recheck")

    [note] = gitlab.on_issue()
    assert "HTTP 500" in note["body"]
    assert "Jane Roe" not in note["body"]
