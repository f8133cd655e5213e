"""Taking personal details out of a user's words, before they go into a file that gets committed."""

import re
from collections.abc import Iterable
from functools import lru_cache

from gatekeeper.facts.reader import Reader
from gatekeeper.facts.value import Kind
from gatekeeper.project.masking import Masker
from gatekeeper.project.secrets.marks import mark

_NAME = r"[A-ZÀ-Þ](?:[a-zß-ÿ]+|(?=['’][A-Z]))(?:['’-]?[A-ZÀ-Þ][a-zß-ÿ]+)?"
_NEXT_NAME = rf"(?: (?:(?:van|von|de|del|la|der|[A-Z]\.) ){{0,2}}{_NAME})"
_NAMES = rf"{_NAME}{_NEXT_NAME}{{0,3}}"
_LOWER_CASE_NAMES = r"(?!not |wrong|miss|spel|incorrect)[a-zß-ÿ]+(?: (?!and\b|y\b|i\b)[a-zß-ÿ]+)?"
_PEOPLE = "wife|husband|partner|son|daughter|mother|father|mom|mum|dad|brother|sister|friend|colleague|passenger"
_OWNED = "id|account|customer|member|user ?name|reservation|booking|passport|licen[cs]e|policy|confirmation"
_IS = r"(?:['’]s| is| es| was)?:?\s*"
_DATE = r"\d{1,4}[/.-]\d\d?[/.-]\d{1,4}|(?:\d\d?\w{0,2} (?:of )?\w{3,10}|\w{3,9}\.? \d\d?\w{0,2}),? \d{4}"

# By label. Where a pattern has the group `it`, the words around that stay.
_WRITTEN = {
    "email": [r"(?<![\w.+'-])[\w.+'-]+@[\w-]+(?:\.[\w-]+)+"],
    "account number": [r"\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){2,7}(?: ?[A-Z\d]{1,3})?\b"],
    # An IP address, and a British postcode.
    "address": [r"\b(?:\d{1,3}\.){3}\d{1,3}\b", r"\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b"],
    "date of birth": [rf"(?i)\b(?:born(?: on)?|dob|date of birth|birth ?da(?:te|y)|nacimiento){_IS}(?P<it>{_DATE})"],
    "password": [rf"(?i)\b(?:password|passcode|pin|cvv|cvc|contraseña)\b{_IS}(?P<it>(?=[^\s\[]*\d)\S*[^\s,.?!])"],
    "id": [
        r"(?i)\b(?:end(?:ing|s)(?: in| with)?|last (?:four|4)(?: digits)?(?: are)?|zip(?: code)?):? (?P<it>\d{4,5})\b",
        r"(?i)\bmy (?P<it>\d{4}) card\b",
        rf"(?i)\b(?:{_OWNED})(?: (?:number|no\.?|code|reference|id))?\b{_IS}#?(?P<it>(?=[\w-]*\d)\w[\w-]{{4,}})",
        # A handle such as mia_li_3668 or @mia, and a booking code such as UM3OG5. A flight such as HAT136 is neither.
        r"\b[A-Za-z]+(?:_[A-Za-z]+)*_\d+\b|(?<!\S)@\w{3,}",
        r"\b(?!\d+[A-Z]{1,3}\b)(?=[A-Z\d]*\d[A-Z])[A-Z\d]{6,}\b",
    ],
    # Capitals alone would also take "New York", so a name needs words that announce it.
    "name": [
        rf"\b(?i:my name(?:['’]s| is)|me llamo|mi nombre es) (?P<it>{_NAMES}|{_LOWER_CASE_NAMES})",
        rf"\b(?i:(?:mr|mrs|ms|miss|dr|sr|sra)\.?|(?:{_PEOPLE}|name|named)(?: is|[,:])?) (?P<it>{_NAMES})",
        rf"\b(?i:i['’]?m|i am|this is|soy) (?P<it>{_NAME}{_NEXT_NAME}{{1,3}}|{_NAME}(?=[,.] | and | here))",
        rf"\b(?i:regards|sincerely|thanks|thank you|cheers|saludos)[,.!]?\s+-? ?(?P<it>{_NAMES})\.?\s*\Z",
    ],
}
_PATTERNS = [(label, re.compile(pattern)) for label, patterns in _WRITTEN.items() for pattern in patterns]
_READ_KINDS = {Kind.PHONE: "phone number", Kind.ADDRESS: "address"}
# Whatever a long number is, it may be somebody's. A date or an amount is not.
_LONG_NUMBER = re.compile(r"(?<![\w$£€.,-])(?!\d{1,4}[.-]\d\d?[.-]\d{1,4}\b)\+?\d(?:[ -]?\d){6,}(?![\w-])")


class Anonymizer:
    def __init__(self, patterns: Iterable[str], region: str) -> None:
        """`patterns` are the project's own, from `mask`."""
        self._masker = Masker(patterns, {})
        self._reader = Reader(region)
        self.masked = lru_cache(maxsize=None)(self._masked)

    def _masked(self, text: str) -> str:
        text = self._masker.mask(text)
        for label, pattern in _PATTERNS:
            for found in reversed(list(pattern.finditer(text))):
                start, end = found.span(found.lastgroup or 0)
                text = text[:start] + mark(label) + text[end:]
        for value in self._reader.read(text).values:
            if value.kind in _READ_KINDS:
                text = re.sub(r"\s+".join(map(re.escape, value.text.split())), mark(_READ_KINDS[value.kind]), text)
        return _LONG_NUMBER.sub(mark("number"), text)
