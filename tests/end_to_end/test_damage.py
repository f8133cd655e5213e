"""Our own parsers, given sound input with random damage. The YAML, CSV and envelope readers have theirs beside them."""

from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from gatekeeper.agents.failure import FailedError
from gatekeeper.agents.images import resolve
from gatekeeper.agents.streams import JsonLines, ServerSentEvents
from gatekeeper.core.errors import UsageError
from gatekeeper.core.text import is_unicode
from gatekeeper.project.documents.html import html_text
from gatekeeper.project.masking import Masker
from gatekeeper.trust.certificate.keys import SigningKey, format_keyring, keyring_of, parse_keyring

PIECES = [*'\0\r\n :/@"<>[]²\u2028\ufeff', "", "9" * 400, "-----", "<![", "&#55296;", "</table>", '<a href="//[">']
KEYRING = format_keyring(keyring_of([SigningKey(bytes(32)).public]))
DIGEST = "sha256:" + "0" * 64


@st.composite
def damaged(draw, text):
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(text)))
        text = text[:start] + draw(st.sampled_from(PIECES)) + text[start + draw(st.integers(0, 3)) :]
    return text


@given(
    st.sampled_from([JsonLines, ServerSentEvents]),
    damaged('event: a\r\ndata: {"é": 1}\r\n\r\ndata: x\n\n').map(str.encode),
    st.integers(1, 40),
)
def test_a_stream_has_the_same_events_wherever_it_is_cut(splitter, content, cut):
    whole, parts = splitter(), splitter()
    with suppress(FailedError):
        events = [*parts.feed(content[:cut]), *parts.feed(content[cut:]), parts.rest()]
        assert events == [*whole.feed(content), whole.rest()]


@given(damaged(f"Retired: 2027-01-31T06:00:00Z\nLast-Entry: none\n{KEYRING}"))
def test_a_keyring_is_refused_or_can_be_written_back(text):
    try:
        keys = parse_keyring(text)
    except ValueError:
        return
    assert parse_keyring(format_keyring(keys)) == keys


@given(damaged("registry.example:5000/team/agent:v1"))
def test_an_image_reference_is_refused_or_keeps_its_digest(name):
    with suppress(UsageError):
        image = resolve(f"{name}@{DIGEST}")
        assert (image.digest, resolve(str(image))) == (DIGEST, image)


@given(damaged('<h1>A</h1><table><tr><th colspan=2>a<tr><td rowspan=2>b</table><ul><li><a href="/x">y</a></ul>'))
def test_any_page_gives_text_that_can_be_stored(html):
    assert is_unicode(html_text(html, "https://ferry.example/"))


@given(damaged("api_key="), damaged(" 4111 1111 1111 1111 https://me:word@ferry.example"))
def test_a_secret_is_masked_whatever_stands_around_it(before, after):
    assert "hunter22" not in Masker([r"\d{5}"], {"hunter22": "credential"}).mask(f"{before}hunter22{after}")
