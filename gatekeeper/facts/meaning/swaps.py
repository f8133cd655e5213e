"""Two values, or two names, that changed places.

Each has its own company: "adult" goes with $12 and "child" with $5. Only the words that tell the two apart count, and
after a swap both lean the wrong way.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from gatekeeper.facts.meaning.alignment import neighbours
from gatekeeper.facts.meaning.comparison import MOST_VALUES, Comparison
from gatekeeper.facts.meaning.difference import Difference, Proof, Sign
from gatekeeper.facts.meaning.terms import Mood, Term
from gatekeeper.facts.meaning.values import mentions, placed_values

# How far each of the two must lean for a swap to be beyond doubt, and both together for it to be plain, or a hint.
_CERTAIN, _PLAIN, _HINT = 0.5, 0.7, 0.3
# Neither may lean its own way by more than this. One that has no words of its own, as in "you get 8", leans a little.
_UPRIGHT, _LOOSELY_UPRIGHT = -0.1, -0.35
# Keeps a lean near 0 where few words tell.
_DAMPING = 0.25
# How close "from" and "until" count, and being the start or the end of a range.
_DIRECTION = 0.5

Profile = Mapping[str, float]


def swaps(comparison: Comparison) -> Iterator[Difference]:
    uses = {term: mentions(comparison, term, value)[0] for term, value in placed_values(comparison).items()}
    uses = {term: each for term, each in (uses | _names(comparison)).items() if each}
    kinds = Counter(map(_kind, uses))
    usual = {term: _profile(comparison, each) for term, each in uses.items() if kinds[_kind(term)] > 1}
    now = {term: _profile(comparison, [term]) for term in usual}
    for one, other in combinations(usual, 2):
        if _kind(one) != _kind(other) or uses[one][0] in uses[other]:
            continue
        both = frozenset({one.concept, other.concept})
        leans = _lean(now[one], usual[other], usual[one], both), _lean(now[other], usual[one], usual[other], both)
        if min(leans) > _LOOSELY_UPRIGHT and sum(leans) >= _HINT:
            before, after = _in_approved_order(comparison, uses[one][0].text, uses[other][0].text)
            swap = Difference(Sign.SWAPPED, both, f"{before} and {after} changed places", before, after)
            swap = swap._replace(proof=Proof.OFTEN if min(leans) >= _CERTAIN else Proof.MOSTLY, is_of_a_value=True)
            is_plain = sum(leans) >= _PLAIN and min(leans) > _UPRIGHT
            yield swap._replace(is_plain=is_plain, strength=round(0.6 + 0.8 * min(1, sum(leans)), 3))


def _in_approved_order(comparison: Comparison, *texts: str) -> list[str]:
    """A finding is known by its message, which should not depend on how the answer is put."""
    first = comparison.expected.wordings[0].text
    return sorted(texts, key=lambda text: (first.find(text), text))


def _names(comparison: Comparison) -> dict[Term, list[Term]]:
    """The names that every wording has, where the answer has them once."""
    terms = (term for sentence in comparison.reworded for term in sentence.terms if term.is_name)
    core = [term for term in terms if term.concept in comparison.expected.core_concepts][:MOST_VALUES]
    uses = {term: comparison.uses(term.concept, term) for term in core if term.clause.mood is not Mood.LABEL}
    return {
        term: each
        for term, each in uses.items()
        if len(comparison.answer.by_concept[term.concept]) == 1 and all(use.text[0].isupper() for use in each)
    }


def _kind(term: Term) -> str:
    return term.value.kind if term.value else "name"


def _profile(comparison: Comparison, terms: Sequence[Term]) -> Profile:
    """How close each word is to these terms, on average."""
    total: dict[str, float] = {}
    for term in terms:
        before = term.sentence.words[term.first - 1]
        company = {before: _DIRECTION} if before in comparison.lexicon.directions else {}
        if term.value and term.value.range_end:
            company[f"{term.value.range_end} end"] = _DIRECTION
        for other, closeness in neighbours(term):
            concept = f"not {other.concept}" if other.is_opposite else other.concept
            company[concept] = max(closeness, company.get(concept, 0))
        for concept, closeness in company.items():
            total[concept] = total.get(concept, 0) + closeness / len(terms)
    return total


def _lean(company: Profile, towards: Profile, away: Profile, ignored: frozenset[str]) -> float:
    """From -1 to 1."""
    telling = (concept for concept in company if concept not in ignored)
    pulls = [company[concept] * (towards.get(concept, 0) - away.get(concept, 0)) for concept in telling]
    return sum(pulls) / (sum(map(abs, pulls)) + _DAMPING)
