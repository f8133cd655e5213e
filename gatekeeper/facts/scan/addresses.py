"""Street addresses and post office boxes."""

from gatekeeper.facts.scan.numbers import is_numeral, ordinal_at
from gatekeeper.facts.scan.tokens import Hit, Tokens
from gatekeeper.facts.scan.units import unit_at
from gatekeeper.facts.value import Kind

_LONGEST_NAME = 5
_CONTEXT = 200


def number_first_address_at(tokens: Tokens, index: int) -> Hit | None:
    """ "805 North Vasco Road", "12B W. 3rd St"."""
    words, vocabulary = tokens.words, tokens.vocabulary
    if not words[index].isdigit() or vocabulary.streets_after_name.keys().isdisjoint(words[index + 2 : index + 9]):
        return None
    start = index + 1 + (tokens.joined(index + 1) and len(words[index + 1]) == 1 and words[index + 1].isalpha())
    parts = ["".join(words[index:start])]
    position, found = start, None
    while len(parts) <= _LONGEST_NAME and (part := _name_part(tokens, position)):
        parts.append(part[0])
        position = part[1]
        if words[position] in vocabulary.streets_after_name and _is_street(tokens, index, start, position):
            street = vocabulary.streets_after_name[words[position]]
            found = Hit(Kind.ADDRESS, " ".join([*parts, street]), index, position + 1)
    return found


def street_first_address_at(tokens: Tokens, index: int) -> Hit | None:
    """ "Calle Mayor 12", "Avda. de la Paz, n.º 4"."""
    words, vocabulary = tokens.words, tokens.vocabulary
    if not (found := vocabulary.streets_before_name.at(words, index)):
        return None
    street, start = found
    start = end = start + (words[start] == ".")
    while end < start + _LONGEST_NAME and words[end].isalpha() and not vocabulary.before_house_number.at(words, end):
        end += 1
    number = vocabulary.before_house_number.skip(words, end + (words[end] == ","))
    if end == start or not tokens.written(end - 1)[:1].isupper() or not words[number].isdigit():
        return None
    if _is_amount(tokens, number):
        return None
    name = [word for word in words[start:end] if word not in vocabulary.stop_words]
    return Hit(Kind.ADDRESS, " ".join([words[number], *name, street]), index, number + 1)


def box_at(tokens: Tokens, index: int) -> Hit | None:
    number = tokens.vocabulary.boxes.skip(tokens.words, index)
    if number == index or not tokens.words[number].isdigit():
        return None
    return Hit(Kind.ADDRESS, f"po box {tokens.words[number]}", index, number + 1)


def _is_amount(tokens: Tokens, number: int) -> bool:
    """ "Plaza Mayor, 24 horas" and "Calle Luna, 2 plazas libres" give no house number."""
    words, vocabulary = tokens.words, tokens.vocabulary
    is_counted = words[number - 1] == "," and tokens.is_content(number + 1) and tokens.written(number + 1).islower()
    is_span = words[number + 1] in ("/", *vocabulary.ranges.to) and is_numeral(words[number + 2])
    return is_counted or is_span or unit_at(tokens, number + 1)[0] is not None


def _is_street(tokens: Tokens, number: int, name: int, street: int) -> bool:
    """An address that nobody gave fails at once, so "20 free street spaces" and "10 Minute Walk" must not be one."""
    is_plain = tokens.words[street] in tokens.vocabulary.contacts.plain_streets
    if any(tokens.written(index).islower() and not tokens.joined(index) for index in range(name, street)):
        start = tokens.starts[number]
        is_all_lower_case = tokens.text[max(0, start - _CONTEXT) : start + _CONTEXT].islower()
        return is_plain and (is_all_lower_case or (len(tokens.words[number]) > 2 and not tokens.is_content(street + 1)))
    if is_plain:
        return True
    has_capital = not tokens.written(street).islower()
    return not unit_at(tokens, number + 1)[0] and (has_capital or len(tokens.words[number]) > 2)


def _name_part(tokens: Tokens, index: int) -> tuple[str, int] | None:
    words, vocabulary = tokens.words, tokens.vocabulary
    word = words[index]
    if ordinal := ordinal_at(tokens, index):
        return str(ordinal[0]), ordinal[1]
    if word in vocabulary.street_words:
        return vocabulary.street_words[word], index + 1 + (words[index + 1] == "." and len(word) <= 2)
    is_lower_case_unit = word in vocabulary.units.by_first_word and tokens.written(index).islower()
    if is_numeral(word) or is_lower_case_unit or not tokens.is_content(index) or word in ("am", "pm"):
        return None
    return word, index + (3 if words[index + 1 : index + 3] == ["'", "s"] else 1)
