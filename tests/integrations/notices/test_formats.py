import re
from datetime import UTC, datetime

import pytest

from gatekeeper.integrations.notices.due import no_verdict
from gatekeeper.integrations.notices.formats import as_slack


def slack_text(*details):
    return as_slack(no_verdict("ferry", None, details, datetime.now(UTC)), None)["text"]


@pytest.mark.parametrize(
    "said",
    [
        "<!channel> <@U123> <#C123>",
        "@here and @everyone",
        "<https://evil.example|your bank>",
        "https://evil.example/x or www.evil.example or me@evil.example",
        "```\n*out of the block*\n```",
    ],
)
def test_what_an_agent_said_can_neither_ping_nor_link_nor_leave_its_block(said):
    _, block, _ = slack_text(said).split("```")

    assert not re.search(r"[<>`\n]|@\w|://|\w\.[a-z]", block.strip())


def test_figures_stay_as_they_are():
    assert "$1.50 became $2.50 &amp; more" in slack_text("$1.50 became $2.50 & more")


def test_an_agent_that_fails_everywhere_still_fits_in_one_message():
    text = slack_text(*["word " * 500] * 500)

    assert len(text) < 4000
    assert "and 490 more" in text
