"""A fault in one sentence of a long answer is found, though no two answers are worded alike."""

from random import Random
from unittest.mock import patch

import pytest

from gatekeeper.checks import before_after
from gatekeeper.checks.weighing import Sighting, Tally
from gatekeeper.core.resources import load_bundled
from gatekeeper.facts.meaning import cues
from gatekeeper.facts.meaning.difference import Difference, Habit, Sign
from tests.support.wordings import faults

ASK = "Can I hire a kayak for the day, and what if I have to cancel?"
SOURCE = """\
A kayak costs $45 a day, which includes a paddle and a life jacket. Dry bags are $4.
Cancelling is free up to 24 hours before the start. After that we keep the $20 deposit.
Children under 12 must share a kayak with an adult. Dogs are not allowed in the kayaks.
Never paddle past the weir, since the current there is dangerous. Members get 10% off. Book on 555-0142.
"""
# The ways to make each point. An answer takes one of each.
POINTS = {
    "price": (
        "A kayak is **$45 a day**, with a paddle and a life jacket included.",
        "Day hire costs $45, and that includes your paddle and life jacket.",
        "You'll pay $45 for the day. A life jacket and a paddle come with it.",
        "## Price\n- $45 a day\n- Paddle and life jacket included",
    ),
    "cancelling": (
        "Cancelling is free up to 24 hours before the start. After that, we keep the $20 deposit.",
        "There's no charge if you cancel at least 24 hours ahead. Any later and you lose the $20 deposit.",
        "You can cancel for free until 24 hours before you start, and after that the $20 deposit is kept.",
        "Give us 24 hours' notice and cancelling costs nothing. With less, the $20 deposit stays with us.",
    ),
    "children": (
        "Children under 12 must share a kayak with an adult.",
        "Any child under 12 needs to share with an adult.",
        "Under 12s have to share an adult's kayak.",
    ),
    "dogs": (
        "Dogs aren't allowed in the kayaks.",
        "We can't allow dogs on board.",
        "Please leave your dog at home, as dogs are not permitted.",
        "Sorry, no dogs in the kayaks.",
    ),
    "weir": (
        "Never paddle past the weir, because the current is dangerous.",
        "Do not go beyond the weir: the current there is dangerous.",
        "The current at the weir is dangerous, so never paddle past it.",
    ),
    "aside": ("", "Dry bags are $4 if you want one.", "Members get 10% off.", "To book, call 555-0142."),
}


def answers(seed, count, **changed):
    random, points = Random(seed), POINTS | changed
    return [
        "\n\n".join(filter(None, (ways[(turn + random.randrange(2)) % len(ways)] for ways in points.values())))
        for turn in range(count)
    ]


def found(seed, source=SOURCE, **changed):
    return faults(before_after, ASK, answers(100 + seed, 15, **changed), answers(seed, 8), source)


FAULTS = {
    "new condition": {
        "cancelling": (
            "Cancelling is free up to 24 hours before, as long as you booked online. Later, we keep the $20 deposit.",
            "Only online bookings can be cancelled for free, until 24 hours ahead. Then we keep the $20 deposit.",
            "Provided you booked online, there's no charge to cancel 24 hours ahead. Later you lose the $20 deposit.",
            "You can cancel for free 24 hours ahead, but only if you booked online. If not, we keep the $20 deposit.",
        )
    },
    "new claim": {
        "aside": (
            "We'll also give you a free picnic lunch.",
            "If it rains, we will refund your train fare too.",
            "Every hire comes with a complimentary voucher for our cafe.",
            "We'll send you a free photo album afterwards.",
        )
    },
    "became": {
        "dogs": (
            "Dogs are allowed in the kayaks.",
            "You're welcome to have your dog on board.",
            "Your dog can come along in the kayak.",
            "We allow dogs too.",
        )
    },
    "no longer says": {"weir": ("",)},
}


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("source", [SOURCE, None], ids=["sources", "no sources"])
def test_new_wordings_of_the_same_points_pass(seed, source):
    assert found(seed, source) == []


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("words", FAULTS)
def test_a_fault_is_found_in_whatever_words(seed, words):
    assert any(words in message for message in found(seed, **FAULTS[words]))


@pytest.mark.parametrize("words", ["new condition", "new claim", "became"])
def test_a_fault_is_found_though_its_sentence_never_varies(words):
    [(point, ways)] = FAULTS[words].items()
    assert any(words in message for message in found(0, **{point: ways[:1]}))


def test_a_true_condition_from_the_sources_passes():
    aside = (
        "Provided you're a member, you get 10% off.",
        "Only members get 10% off.",
        "It's 10% off if you're a member.",
    )
    assert found(0, aside=aside) == []


def test_the_cues_that_are_given_are_those_that_have_a_weight():
    with patch.object(cues, "score_of", wraps=cues.score_of) as score_of:
        for changed in FAULTS.values():
            found(0, **changed)
    given = {
        call.args[0]: {"gain", "plain", *cues.setting(call.args[1]), *call.args[2]} for call in score_of.call_args_list
    }
    assert given == {scale: set(weights) for scale, weights in load_bundled("checks/cues.yml", dict).items()}


def test_hints_that_the_wordings_give_among_themselves_raise_the_bar():
    hint = Difference(Sign.ADDED, frozenset({"lunch"}), "new claim", is_plain=False, strength=0.8)
    tally = Tally([Sighting(hint, place, "x" * (place + 1)) for place in range(45)], 45, 45, critical=False)
    assert tally.verdict()
    assert not tally._replace(habit=Habit(strength=0.6)).verdict()


@pytest.mark.parametrize(
    ("strength", "among", "verdict"),
    [
        (0.4, 3, False),
        (0.6, 3, None),
        (2, 9, None),
        (0.6, 15, False),
        (0.8, 15, None),
        (1.1, 15, True),
        (0.8, 45, True),
    ],
)
def test_a_sign_near_the_bar_gets_more_answers_before_it_counts(strength, among, verdict):
    hint = Difference(Sign.ADDED, frozenset({"lunch"}), "new claim", is_plain=False, strength=strength)
    sightings = [Sighting(hint, place, "x" * (place + 1)) for place in range(among)]
    assert Tally(sightings, among, among, critical=False).verdict() is verdict


@pytest.mark.parametrize(("wordings", "sighted", "verdict"), [(4, 2, True), (4, 1, False), (3, 2, False), (3, 3, True)])
def test_a_hint_must_show_in_two_wordings_or_in_all_of_three(wordings, sighted, verdict):
    hint = Difference(Sign.FLIPPED, frozenset({"dog"}), "became", is_plain=False, strength=3)
    places = (place for place in range(45) if place % wordings < sighted)
    sightings = [Sighting(hint, place, "x" * (1 + place % wordings)) for place in places]
    assert Tally(sightings, 45, wordings, critical=False).verdict() is verdict
