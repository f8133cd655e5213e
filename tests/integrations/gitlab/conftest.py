import pytest

from tests.support.project import in_turn

IMAGE = f"registry.example/ferry@sha256:{'ab' * 32}"


@pytest.fixture
def certified(project):
    """The ferry line's assistant, approved and certified. `spoil()` changes its number, and `mend()` restores it."""
    project.configure({"id": "phone", "ask": "What number do I call about lost luggage?", "critical": True})
    for command in (["keygen"], ["approve", "--yes"], ["check", "--image", IMAGE], ["certify", "gatekeeper-out"]):
        outcome = project.run(*command)
        assert outcome.code == 0, outcome.output
    right = project.agent.answer
    project.image = IMAGE
    project.spoil = lambda text="Call the harbour office on 555-0100.": setattr(project.agent, "answer", in_turn(text))
    project.mend = lambda: setattr(project.agent, "answer", right)
    return project
