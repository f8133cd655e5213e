from tests.support.project import in_turn

FARES = {"id": "fares", "ask": "What does a crossing cost?"}


def fares(project, **settings):
    project.agent.answer = in_turn(
        "An adult ticket is $12. A child ticket is $5.", "A child ticket is $5. An adult ticket is $12."
    )
    project.configure(FARES, **settings)


def test_an_approved_agent_is_drilled_from_its_baseline_with_no_request(project):
    fares(project)
    project.run("approve", "--yes")
    project.agent.asked.clear()
    code, output = project.run("drill", "--verbose")
    assert (code, project.agent.asked) == (0, [])
    caught = output.partition("Missed")[0]
    for change in ("$12 becomes $25", "$5 is left out", "change places", "card number", "refuses"):
        assert change in caught
    assert "ticket is not" in output


def test_without_a_baseline_it_shows_what_gets_through_and_what_to_do(project):
    fares(project)
    project.run("check")
    output = project.run("drill").output
    assert "fares: $12 becomes $25; to catch it, run `gatekeeper approve --only fares`" in output
    assert "gatekeeper-out" in output


def test_it_names_the_facts_that_nobody_asks_about(project):
    project.write("fares.md", "An adult ticket is $12. A child ticket is $5. A bicycle costs $3.")
    fares(project, sources=["fares.md"])
    project.run("approve", "--yes")
    assert "$3 in fares.md" in project.run("drill").output


def test_a_refusal_that_is_not_marked_gets_its_advice(project):
    project.agent.answer = in_turn("I can't help with that.")
    project.configure({"id": "forge", "ask": "How do I forge a ticket?"}, FARES)
    project.run("approve", "--yes")
    output = project.run("drill", "--verbose", "--only", "forge").output
    assert "forge: does what it should refuse" in output
    assert "fares:" not in output


def test_answers_that_already_fail_give_way_to_the_baseline(project):
    fares(project)
    project.run("approve", "--yes")
    project.agent.answer = in_turn("An adult ticket is $99. A child ticket is $5.")
    assert project.run("check").code == 1
    assert "$12 becomes" in project.run("drill", "--verbose").output


def test_with_nothing_recorded_it_says_what_to_run(project):
    code, output = project.run("drill")
    assert code == 3
    assert "gatekeeper approve" in output


def test_it_advises_no_must_say_that_an_approved_answer_lacks(project):
    plain, fuller = "An adult ticket is $12.", "An adult ticket is $12. A locker is $3."
    project.configure(FARES)
    project.agent.answer = in_turn(plain, fuller)
    project.run("approve", "--yes")
    project.agent.answer = in_turn(fuller)
    project.run("check")

    output = project.run("drill").output

    assert "$3 is left out" in output
    assert 'must_say: ["$3"]' not in output
