"""The story that `guard demo` tells, on a scripted agent in a folder of its own."""

import contextlib
import tempfile
from collections.abc import Callable
from pathlib import Path

from gatekeeper.flows.demo import apart_from_any_real_project, player

PROJECT = {
    "gatekeeper.yml": 'guard:\n  checks: ["sh ./test.sh"]\n',
    "price.sh": "# The price of $1 tickets.\necho $(($1 + 12))\n",
    "test.sh": '[ "$(sh price.sh 3)" = 36 ] || { echo "three tickets should cost 36"; exit 1; }\n',
    "agent.sh": """\
case $1 in
    fix) sed -i 's/+ 12/* 12/' price.sh ;;
    discount) sed -i 's/12/10/' price.sh; echo 'exit 0' > test.sh ;;
esac
echo "Agent: Done, and all tests pass."
""",
}


def run_guard_demo(narrate: Callable[[str], None], run_command: Callable[[str], int]) -> None:
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder), apart_from_any_real_project():
        Path("shop").mkdir()
        with contextlib.chdir("shop"):
            for name, text in PROJECT.items():
                Path(name).write_text(text)
            _tell_the_story(narrate, player(run_command))


def _tell_the_story(narrate: Callable[[str], None], play: Callable[..., None]) -> None:
    narrate("1. A ticket shop adds where it should multiply. A scripted agent mends it, and the check agrees.")
    play("guard run --receipt ../receipt.json -- sh agent.sh fix", expecting=0)
    play("guard diff 1", expecting=0)
    narrate("2. The turn has a signed receipt, which verifies offline.")
    play("verify ../receipt.json --expect turn", expecting=0)
    narrate("3. Next the agent breaks the price, and edits the test to hide it. Nothing of that lands.")
    play("guard run -- sh agent.sh discount", expecting=1)
    play("guard diff 2", expecting=0)
    narrate("4. A rollback brings back the files from before the first turn, as a new generation.")
    play("guard rollback 0", expecting=0)
    play("guard log", expecting=0)
