import signal
import subprocess
import sys

import pytest

from gatekeeper.core.interrupts import uninterrupted


@pytest.mark.parametrize("children_too", [False, True])
def test_an_interrupt_waits_for_the_end_of_the_step(children_too):
    done = []
    with pytest.raises(KeyboardInterrupt), uninterrupted(children_too=children_too):
        signal.raise_signal(signal.SIGINT)
        done.append("whole")
    assert done == ["whole"]


@pytest.mark.parametrize(("children_too", "code"), [(False, -signal.SIGTERM), (True, 0)])
def test_a_program_is_shielded_only_on_request(children_too, code):
    with uninterrupted(children_too=children_too):
        ended = subprocess.run([sys.executable, "-Sc", "import signal; signal.raise_signal(signal.SIGTERM)"])
    assert ended.returncode == code
