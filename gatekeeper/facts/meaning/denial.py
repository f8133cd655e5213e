"""Which terms of a sentence are affirmed, and which denied. Where the words leave it open, a term is unclear."""

from collections.abc import Iterable
from itertools import dropwhile, pairwise, takewhile

from gatekeeper.facts.meaning.lexicon import Lexicon, Part
from gatekeeper.facts.meaning.terms import Clause, Mood, ParsedSentence, Polarity, Term
from gatekeeper.facts.meaning.tokens import Token

_DENIALS = (Part.NEGATOR, Part.NOTHING)
_END_A_DENIAL = (Part.PREPOSITION, Part.LINK, Part.VERB)
_AFTER_A_PLAIN_NO = frozenset({"", *",.!;:—–("})


class Denial:
    def __init__(self, sentence: ParsedSentence, lexicon: Lexicon) -> None:
        self._words, self._lexicon, self._light = sentence.words, lexicon, lexicon.light_verbs

    def mark(self, clause: Clause, tokens: list[Token]) -> None:
        """Give each term of a clause its polarity."""
        denials = [each for each in tokens if each.part in _DENIALS and not self._is_plain_no(each)]
        clause.is_negative = bool(denials)
        if denials and self._is_double_negative(clause, denials):
            _set(clause.terms, Polarity.UNCLEAR)
        elif denials:
            self._deny(clause, denials[0], tokens[tokens.index(denials[0]) + 1 :])
        for term in [term for term in clause.terms if term.is_opposite]:
            self._turn_round(term)
        for zero, term in pairwise(clause.terms):
            # "0% interest", "a $0 joining fee".
            if zero.value and zero.value.figure == "0" and zero.after == term.first and term.polarity > 0:
                _set((each for each in _words(clause) if zero.first < each.first <= zero.after + 1), Polarity.DENIED)
        # "Sign before it can be sent" does not say that it can.
        to_come = dropwhile(lambda term: term.concept != self._lexicon.before, clause.terms)
        _set((term for term in to_come if term.concept == self._lexicon.permission), Polarity.UNCLEAR)
        if clause.mood is Mood.LABEL:
            _set((term for term in clause.terms if term.polarity > 0), Polarity.UNCLEAR)
        elif clause.mood not in (Mood.PLAIN, Mood.QUESTION):
            _set(clause.terms, Polarity.UNCLEAR)

    def except_from(self, host: Clause, exception: Clause) -> None:
        """ "All but the oven" denies the oven, and "not paid unless approved" is no plain denial."""
        if host.is_negative:
            _set(host.terms, Polarity.UNCLEAR)
        elif not (exception.has_verb or exception.is_negative) and (words := _words(exception)):
            exception.is_negative = words[0].is_negated = True
            _set(words, Polarity.DENIED)

    def pass_to_label(self, label: list[Clause], body: list[Clause], at: int) -> bool:
        """ "Backups: no" and "Backups: not included" deny the backups. False where the body says more than that."""
        verdict, first = self._lexicon.verdicts.at(self._words, at), body[0] if body else None
        if verdict and not self._words[verdict[1]][:1].isalpha():
            polarity = Polarity(verdict[0])
        elif first and first.concepts <= self._light and (first.terms or first.is_negative):
            polarity = first.terms[0].polarity if first.terms else Polarity.DENIED
        else:
            return False
        for clause in (each for each in label if not each.is_negative):
            clause.is_negative = polarity < 0
            for term in (term for term in clause.terms if not term.value):
                term.polarity = Polarity(min(0, -polarity)) if term.is_opposite else polarity
        return True

    def pass_from_lead(self, lead: Clause, body: list[Clause], *, is_item: bool) -> None:
        """What stands under "Don't:" or "Not covered:" is denied. Under any other denial it is at least unclear."""
        denied = {term.concept for term in lead.terms if term.polarity < 0} - {self._lexicon.price}
        if body[0].is_negative or not (lead.is_negative or denied):
            return
        _set((term for clause in body for term in clause.terms if term.polarity > 0), Polarity.UNCLEAR)
        if not lead.terms or (is_item and lead.is_negative and denied & self._light):
            body[0].is_negative = True
            _set((term for term in _words(body[0]) if not term.is_opposite), Polarity.DENIED)

    def _is_plain_no(self, token: Token) -> bool:
        """In "No, dogs are welcome" the first word denies nothing."""
        return (
            bool(self._lexicon.verdicts.at(self._words, token.first)) and self._words[token.after] in _AFTER_A_PLAIN_NO
        )

    def _is_double_negative(self, clause: Clause, denials: list[Token]) -> bool:
        """ "No entry without a ticket", "difficult without help". An "unused" before its noun is no denial."""
        starts = {term.first for term in clause.terms}
        opposites = (term for term in clause.terms if term.is_opposite and term.concept != self._lexicon.price)
        earlier = sum(term.first < denials[0].first and term.after not in starts for term in opposites)
        return len(denials) + earlier > 1 and not self._lexicon.negatives_agree

    def _deny(self, clause: Clause, denial: Token, following: list[Token]) -> None:
        """A negator denies the terms after it, up to a preposition. What the rest of its clause says is unclear."""
        terms = {term.first: term for term in clause.terms if not term.is_implied}
        reached: list[Term] = []
        for token in following if denial.part is Part.NEGATOR else ():
            if token.part in _END_A_DENIAL and reached:
                break
            reached += [terms[token.first]] if token.first in terms else []
        if self._lexicon.lacking.at(self._words, denial.first) and reached:
            # "A claim without a receipt is refused" denies the receipt alone.
            reached[0].is_negated = True
            _set([reached[0], *takewhile(lambda term: term.concept not in self._light, reached)], Polarity.DENIED)
            return
        _set(clause.terms, Polarity.UNCLEAR)
        # "Do not bring more than 2 bags" sets a limit, and forbids nothing.
        if any(term.bound for term in reached):
            return
        light = [term for term in terms.values() if term.concept in self._light]
        heavy = [term for term in reached if term not in light]
        for term in (*heavy[:1], *light):
            term.is_negated = True
        if denial.part is Part.NOTHING:
            denied = [*light, *(term for term in terms.values() if term.concept == self._lexicon.price)]
        elif clause.is_contrast and not following:
            # "But dogs are not."
            denied = _words(clause)
            for term in denied:
                term.is_negated = True
        elif reached and not heavy:
            # "Dogs are not allowed" is "no dogs".
            denied = reached + [term for term in _words(clause) if term.first < denial.first and not term.is_opposite]
        else:
            modal = (term for term in light if term.after == denial.first)
            denied = [*modal, *reached[:1], *(term for term in reached if not term.value)]
        _set(denied, Polarity.DENIED)

    def _turn_round(self, term: Term) -> None:
        """ "Prohibited" is "not allowed", and "not free" is "at a cost"."""
        clause, was = term.clause, term.polarity if term.polarity > 0 or term.is_negated else Polarity.UNCLEAR
        others = [each for each in clause.terms if not each.is_opposite]
        following = [each for each in others if 0 <= each.first - term.after <= 1]
        if was and term.concept in self._light:
            # The ovens, in "ovens are excluded" and in "it excludes ovens".
            is_active = any(each.first == term.after for each in following)
            _set(others, Polarity.UNCLEAR)
            _set((each for each in others if not each.value and (each.first > term.first) == is_active), Polarity(-was))
            clause.is_negative = was > 0
        elif was > 0 and term.after - term.first > 1:
            # "Non child-friendly".
            _set((each for each in following if each.concept in self._light), Polarity.DENIED)
        term.polarity = Polarity(-was)


def _words(clause: Clause) -> list[Term]:
    return [term for term in clause.terms if term.is_word]


def _set(terms: Iterable[Term], polarity: Polarity) -> None:
    for term in terms:
        term.polarity = polarity
