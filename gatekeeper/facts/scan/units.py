"""The unit after a number, and the letters and words that only sometimes are one."""

from gatekeeper.facts.scan.numbers import is_numeral
from gatekeeper.facts.scan.tokens import Tokens
from gatekeeper.facts.scan.vocabulary import Unit
from gatekeeper.facts.value import Kind

_CUE_REACH = 4


def unit_at(tokens: Tokens, index: int) -> tuple[Unit | None, int]:
    words, vocabulary = tokens.words, tokens.vocabulary
    start = index + (words[index] in ("-", "+") and tokens.joined(index))
    while start < index + 3 and words[start] in vocabulary.amounts.before_unit:
        start += 1
    found = vocabulary.units.at(words, start)
    if words[start] in ("'", '"') and _is_height(tokens, start):
        return vocabulary.unit("ft" if words[start] == "'" else "in"), start + 1
    if words[start] in ("c", "f") and _is_temperature(tokens, start):
        return vocabulary.unit(f"°{words[start].upper()}"), start + 1
    if not found:
        return None, index
    unit, after = found
    word = words[start]
    if after == start + 1 and word in vocabulary.symbols.only_when_joined and not _is_unit_letter(tokens, start):
        return None, index
    # In "2 $5 vouchers" the sign belongs to the next number.
    if unit.kind is Kind.MONEY and is_numeral(words[after]) and tokens.joined(after) and not tokens.joined(start):
        return None, index
    if word in vocabulary.amounts.money_or_weight and after == start + 1 and _is_weight(tokens, start):
        return vocabulary.unit("lb"), after
    return unit, after


def _is_unit_letter(tokens: Tokens, index: int) -> bool:
    """ "54p", "30s" and "10 in." have a unit; "1080p", "over 65s" and "5 in all" do not."""
    words = tokens.words
    if not tokens.joined(index):
        return words[index] == "in" and (words[index + 1] == "x" or words[index + 1] in (".", ",", ")", ";", "\n", ""))
    is_age_group = words[index] == "s" and not tokens.vocabulary.amounts.age_groups.isdisjoint(tokens.before(index, 3))
    return tokens.written(index).islower() and len(words[index - 1].split(".")[0]) < 3 and not is_age_group


def _is_height(tokens: Tokens, index: int) -> bool:
    """Either mark of 5'3". Alone, they are more often quotation marks."""
    words = tokens.words
    feet = index if words[index] == "'" else index - 2
    return words[feet] == "'" and words[feet + 1].isdigit() and words[feet + 2] == '"'


def _is_temperature(tokens: Tokens, index: int) -> bool:
    """ "38 C", "38.5C" and "160F", but not seat "12F" or "5 C$"."""
    figure = tokens.words[index - 1]
    is_seat = tokens.joined(index) and figure.isdigit() and len(figure) <= 2
    stands_alone = not tokens.joined(index + 1) or tokens.words[index + 1] in ".,;:)/\n"
    return tokens.written(index).isupper() and stands_alone and not is_seat


def _is_weight(tokens: Tokens, index: int) -> bool:
    """Pounds are money in Britain and weight elsewhere, unless a word close by says otherwise."""
    amounts = tokens.vocabulary.amounts
    before = tokens.before(index, _CUE_REACH)
    if not amounts.weight_cues.isdisjoint(before + tokens.words[index : index + _CUE_REACH]):
        return amounts.money_cues.isdisjoint(before[-2:])
    return tokens.vocabulary.region.code != "GB" and amounts.money_cues.isdisjoint(before)
