from itertools import islice, repeat
from unittest.mock import Mock

import pytest

from gatekeeper.core.retry import attempts, backoff, retried, within


def test_it_stops_at_the_first_success():
    attempt = Mock(side_effect=[OSError(), "done", "again"])
    assert retried(attempt, (0, 0), on=OSError) == "done"


def test_the_last_error_is_raised_when_the_pauses_run_out():
    attempt = Mock(side_effect=[OSError("first"), OSError("last"), "too late"])
    with pytest.raises(OSError, match="last"):
        retried(attempt, (0,), on=OSError)


@pytest.mark.parametrize("error", [OSError("lasting"), ValueError("other")])
def test_an_error_that_will_not_pass_is_raised_at_once(error):
    with pytest.raises(type(error)):
        retried(Mock(side_effect=[error, "done"]), (0,), on=OSError, when=lambda each: "lasting" not in str(each))


def test_a_pause_that_would_end_too_late_is_not_begun():
    assert len(list(attempts(within(60, [0, 0, 61, 0])))) == 3
    assert len(list(attempts(within(0.05, repeat(0.01))))) <= 5


def test_backoff_doubles_up_to_its_limit():
    assert all(most / 2 <= pause <= most for pause, most in zip(islice(backoff(1, 5), 5), (1, 2, 4, 5, 5), strict=True))
