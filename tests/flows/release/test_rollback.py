import pytest

from tests.support.certified import history, succeed
from tests.support.releasing import DEPLOY, A, B, C, deployed, promote, receipt, trusted_state


def rollback(project, *command):
    return project.run("rollback", "production", "--", *(command or DEPLOY))


@pytest.fixture
def released(certified):
    for image in (A, B, C):
        promote(certified, image)
    return certified


def test_each_rollback_goes_one_further_back_as_a_new_entry(released):
    before = list(history(released).entries)

    assert [rollback(released).code for _ in range(3)] == [0, 0, 3]

    assert (deployed(released), trusted_state(released)) == ([A, B, C, B, A], (A, 5))
    assert history(released).entries[: len(before)] == before


def test_it_passes_over_an_image_that_was_revoked(released):
    succeed(released, "revoke", "--image", B, "--reason", "Unsafe.")

    assert (rollback(released).code, trusted_state(released)[0], receipt(released).rollback) == (0, A, True)


def test_with_no_earlier_certificate_that_stands_it_is_quarantined(released):
    for image in (A, B):
        succeed(released, "revoke", "--image", image, "--reason", "Unsafe.")

    assert (rollback(released).code, trusted_state(released)) == (1, (C, 3))
    assert (receipt(released).outcome, receipt(released).image) == ("quarantined", B)


def test_after_a_promotion_that_failed_halfway_it_restores_what_was_there(certified):
    promote(certified, A)
    promote(certified, B)
    promote(certified, C, "false")

    assert (rollback(certified).code, deployed(certified)) == (0, [A, B, B])
    assert "UNSETTLED" not in succeed(certified, "status")


def test_a_rollback_that_failed_is_tried_again_with_the_same_image(released):
    assert [rollback(released, "false").code, rollback(released).code] == [3, 0]
    assert trusted_state(released)[0] == B


def test_with_no_command_it_says_that_nothing_was_deployed(released):
    output = succeed(released, "rollback", "production")

    assert (trusted_state(released)[0], receipt(released).command_ran) == (B, False)
    assert "Nothing was deployed" in output
    assert "ran no command" in succeed(released, "status")
