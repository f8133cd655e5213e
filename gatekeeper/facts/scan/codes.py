"""Reference numbers, versions and anything else that mixes letters with digits."""

import re

from gatekeeper.facts.scan.numbers import is_numeral
from gatekeeper.facts.scan.tokens import Hit, Tokens
from gatekeeper.facts.value import Kind

_MOST_PARTS = 40
_CHAIN = re.compile(r"\d{1,3}+([-/ ])\d{1,3}+(?:\1\d{1,3}+(?![.,:]?\d)){30,}+")
_LINKS = ("-", "_")
# "2x", "the 1990s", and the T and Z of an ISO timestamp.
_NOT_SUFFIXES = ("x", "s", "t", "z")


def lettered_code_at(tokens: Tokens, index: int) -> Hit | None:
    """Digits that hang on to letters before them: "TKT-4821", "v2.1", but not "USD5", "x204" or "under-18"."""
    if not tokens.joined(index):
        return None
    words = tokens.words
    letters = index - 1 - (words[index - 1] in _LINKS and tokens.joined(index - 1))
    if letters < tokens.taken or not _is_latin(words[letters]) or words[letters] in tokens.vocabulary.currency_signs:
        return None
    if words[index - 1] == "-" and not (tokens.written(letters).isupper() or _looks_generated(tokens, index)):
        return None
    if words[letters] in ("x", "ext") or (words[letters] == "t" and ":" in words[index]):
        return None
    first = letters
    while first - 2 >= max(tokens.taken, index - _MOST_PARTS) and _is_linked(tokens, first - 1):
        first -= 2
    return _code(tokens, first, index)


def chain_at(tokens: Tokens, index: int) -> Hit | None:
    """Groups of digits that run on past any date, phone number or row of a calendar."""
    chain = _CHAIN.match(tokens.text, tokens.starts[index])
    if not chain:
        return None
    return Hit(Kind.CODE, chain[0].replace(chain[1], ""), index, tokens.index_at(chain.end()))


def code_at(tokens: Tokens, index: int) -> Hit:
    """Digits that no other rule explains: "2FA", "1.2.3", "007"."""
    return _code(tokens, index, index)


def runs_into_letters(tokens: Tokens, after: int) -> bool:
    """Whether a value that ends before this token would stop in the middle of a code: "12A", "1099-INT"."""
    if not tokens.joined(after):
        return False
    last, word = tokens.words[after - 1], tokens.words[after]
    if is_numeral(word):
        return _is_latin(last)
    if word == "-" and tokens.joined(after + 1):
        return last.isdigit() and tokens.written(after + 1).isupper() and len(tokens.words[after + 1]) < 5
    # The Z of a timestamp ends it, and the one in "1Z999AA1" does not.
    is_suffix = word not in _NOT_SUFFIXES or (
        word == "z" and tokens.joined(after + 1) and is_numeral(tokens.words[after + 1])
    )
    return _is_latin(word) and is_suffix and is_numeral(last)


def _code(tokens: Tokens, first: int, index: int) -> Hit:
    words = tokens.words
    after = index + 1
    while after < index + _MOST_PARTS and tokens.joined(after):
        if _is_linked(tokens, after) and not tokens.written(after + 1).islower():
            after += 2
        elif _is_latin(words[after]) or is_numeral(words[after]):
            after += 1
        elif _is_linked(tokens, after) and tokens.joined(after + 2) and is_numeral(words[after + 2]):
            after += 3
        else:
            break
    return Hit(Kind.CODE, "".join(words[first:after]).replace("-", "").replace("_", "").upper(), first, after)


def _is_linked(tokens: Tokens, index: int) -> bool:
    words = tokens.words
    is_tight = words[index] in _LINKS and tokens.joined(index) and tokens.joined(index + 1)
    return is_tight and words[index - 1][0].isalnum() and words[index + 1][0].isalnum()


def _looks_generated(tokens: Tokens, index: int) -> bool:
    """ "tkt-4821" and "eu-west-2" are codes even in lower case; "mid-2025" is not."""
    if _is_linked(tokens, index - 3) and _is_latin(tokens.words[index - 4]) and tokens.is_content(index - 2):
        return True
    digits, letters = tokens.words[index], tokens.words[index - 2]
    return len(letters) <= 4 and len(digits) > 3 and digits.isdigit() and not re.fullmatch(r"(?:19|20)\d\d", digits)


def _is_latin(word: str) -> bool:
    return word.isalpha() and word.isascii()
