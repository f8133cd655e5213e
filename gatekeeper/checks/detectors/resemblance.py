"""A rough measure of whether two texts are about the same thing. It cannot tell whether they agree."""

from collections.abc import Iterable

from gatekeeper.facts.language import basics, likeliest_language, stemmer, words


def resemblance(text: str, others: Iterable[str]) -> float:
    """From 0 to 1: the share of content words that the text and the nearest of the others have in common."""
    own = _content(text)
    return max((len(own & other) / (len(own | other) or 1) for other in map(_content, others)), default=0.0)


def _content(text: str) -> set[str]:
    language = likeliest_language(text, "en")
    return set(map(stemmer(language), set(words(text)) - (basics(language).stop_words if language else set())))
