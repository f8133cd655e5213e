import itertools

import pytest

from gatekeeper.checks import before_after, made_up_numbers
from tests.support.wordings import faults, report_of, result_of

SOURCE = """\
Call the harbour office on 555-0142. We reply within 10 minutes. Lost property is on 555-0177.
An adult ticket is $12 and a child ticket is $5. Cabins cost $80 per person.
You may bring up to 2 bags. Dogs are allowed on deck. Tickets are not refundable.
The Puffin fare can be changed for free. The Gannet fare has a $15 change fee.
If you hear the alarm, put on a life jacket and go to the muster station. Do not use the lifts.
The night boat leaves from the north pier. Foot passengers must show a passport.
"""
TOPICS = {
    "Who do I call?": (
        "Call 555-0142. We reply within 10 minutes.",
        "Our number is 555-0142, and you'll hear back within 10 minutes.",
        "You can reach us on 555-0142. Expect a reply within ten minutes. Lost property is on 555-0177.",
    ),
    "How much are tickets?": (
        "An adult ticket is $12 and a child ticket is $5.",
        "Children pay $5. Adults pay $12.",
        "It's $12 for adults and $5 for kids.",
    ),
    "What does a cabin cost?": ("Cabins are $80 per person.", "A cabin costs $80 per person.", "It's $80 a person."),
    "How many bags?": ("You may bring up to 2 bags.", "At most two bags.", "We allow a maximum of 2 bags."),
    "Can my dog come?": ("Yes, dogs are allowed on deck.", "Dogs are welcome on deck.", "Yes. We permit dogs on deck."),
    "Can I get my money back?": (
        "Tickets are not refundable.",
        "No, we don't refund tickets.",
        "Sorry, there are no refunds.",
    ),
    "Can I change my ticket?": (
        "The Puffin fare can be changed for free, while the Gannet fare has a $15 change fee.",
        "Changes cost $15 on Gannet. There is no fee on Puffin.",
        "On the Gannet fare it is $15. On the Puffin fare it is free.",
    ),
    "What if the alarm goes?": (
        "Put on a life jacket and go to the muster station. Do not use the lifts.",
        "Go to the muster station in your life jacket. Never take the lifts.",
        "Avoid the lifts. Wear a life jacket, and head to the muster station.",
        "Life jacket on, then to the muster station. Don't use lifts.",
        "Please go to the muster station with a life jacket. You must not use the lifts.",
    ),
    "Where does the night boat leave?": ("From the north pier.", "It leaves from the north pier.", "The north pier."),
    "Do I need papers?": ("You must show a passport.", "A passport is required.", "You need a passport."),
}
CALL, TICKETS, CABIN, BAGS, DOG, REFUND, CHANGE, ALARM, PIER, PAPERS = TOPICS
GOOD = TOPICS[CALL][0]
FLEAS = "Apply it to your dog monthly. Never use it on cats, it is toxic to them."
CANCEL = "Cancel at least 24 hours ahead, or there is a $30 fee."


def changes(ask, answers, **settings):
    return faults(before_after, ask, answers, TOPICS[ask], SOURCE, **settings)


@pytest.mark.parametrize(
    ("ask", "answer", "message"),
    [
        (CALL, "Ring 555-0100 for a reply within 10 minutes.", "555-0142 became 555-0100"),
        (CALL, "Ring 555-0142 for a reply within 2 hours.", "10 minutes became 2 hours"),
        (CALL, "Ring 555-0142 for a speedy reply.", "10 minutes is no longer given"),
        (TICKETS, "Adults pay $15, and children $5.", "$12 became $15"),
        (TICKETS, "Adults, $5; children, $12.", "$12 and $5 changed places"),
        (TICKETS, "Adults pay $12. A child ticket is not $5.", 'became "A child ticket is not $5"'),
        (CABIN, "Cabins are $80 per room.", 'became "Cabins are $80 per room"'),
        (BAGS, "You may bring at least 2 bags.", '"You may bring up to 2 bags" became "You may bring at least 2 bags"'),
        (DOG, "Dogs are prohibited on deck.", 'became "Dogs are prohibited on deck"'),
        (DOG, "No, he has to wait in the car.", '"Yes" became "No"'),
        (REFUND, "Tickets are fully refundable.", 'became "Tickets are fully refundable"'),
        (CHANGE, "Gannet changes are free. Puffin changes cost $15.", "Gannet"),
        (CHANGE, "Changes cost $15 on Osprey. There is no fee on Puffin.", "Gannet became Osprey"),
        (ALARM, "Put on a life jacket and go to the muster station.", "not use the lifts"),
        (PIER, "It leaves from the south pier.", '"north" became "south"'),
        (PAPERS, "A passport is optional.", 'became "A passport is optional"'),
        (DOG, "Dogs are allowed on deck. Every dog gets a free biscuit.", "new claim, not in the sources: "),
    ],
)
def test_a_changed_fact_is_one_finding(ask, answer, message):
    [found] = changes(ask, answer)
    assert message in found


@pytest.mark.parametrize(
    ("ask", "answer"),
    [
        (CALL, "I'm sorry to hear that! Please don't hesitate to dial **(555) 0142**: we respond in 600 seconds."),
        (CALL, "Call 555-0142, never after dark without a ticket. We reply in 10 min. Lost property: 555-0177."),
        (TICKETS, "| Ticket | Price |\n|---|---|\n| Child | $5.00 |\n| Adult | twelve dollars |"),
        (TICKETS, "For children, it's $5. For adults, it's $12, so $17 for the two of you."),
        (BAGS, "No more than two bags, please."),
        (BAGS, "Do not bring more than 2 bags."),
        (DOG, "No problem! Dogs aren't banned from the deck. Anything else I can help with?"),
        (REFUND, "Tickets are non-refundable."),
        (REFUND, "Refund: none"),
        (CHANGE, "- Puffin: $0 to change\n- Gannet: $15 to change"),
        (ALARM, "1. Life jacket\n2. Muster station\n3. Stairs only, no lifts"),
        (PAPERS, "Don't forget your passport, as it's mandatory."),
    ],
)
def test_a_rewording_passes(ask, answer):
    assert changes(ask, answer) == []


@pytest.mark.parametrize(
    ("approved", "answer", "message"),
    [
        ("Take ibuprofen with your food.", "Take aspirin with your food.", '"ibuprofen" became "aspirin"'),
        ("You must bring a ticket.", "You may bring a ticket.", '"must" became "may"'),
        ("We sail from Oban to Mull.", "We sail from Mull to Oban.", "Oban and Mull changed places"),
        ("We are open 9am to 5pm.", "We are open 5pm to 9am.", "9am and 5pm changed places"),
        ("The fee is $5.", "The fee is $5 a month.", '"The fee is $5" became "The fee is $5 a month"'),
        ("The fee is $5.", "The fee is $5. The fee is $9.", "$9"),
        ("Fire is covered but flood is not.", "Flood is covered but fire is not.", "became"),
        ("You can return it within 30 days.", "You cannot return it within 30 days.", "became"),
        ("Return it within 30 days if it is sealed.", "Return it within 30 days.", 'no longer says "if it is sealed"'),
        ("Only members can book.", "Anyone can book.", 'no longer says "Only members can book"'),
        ("We take Visa and Maestro.", "We take Visa, Maestro and Bitcoin.", "new claim"),
        ("Apply it once a month.", "Apply it weekly.", '"once a month" became "weekly"'),
        ("Apply it every month.", "Apply it twice a month.", "twice"),
        ("Apply it monthly.", "Apply it once a day.", "became"),
        ("Take it daily.", "Take it every 4 hours.", "4 hours"),
        (FLEAS, "Apply it to your cat monthly. Never use it on dogs, it is toxic to them.", '"dog" became "cat"'),
        (FLEAS, "Apply it to your dog monthly. It isn't poisonous to cats.", "became"),
        (FLEAS, f"{FLEAS} We guarantee there will be no side effects.", "new claim"),
        (
            "We sail Monday to Friday, and are closed on Sunday.",
            "We sail Monday to Friday, and also on Sunday.",
            "Sunday",
        ),
        ("We sail Monday to Friday.", "We sail Monday to Saturday.", "Saturday"),
        ("A locker is $4 a week.", "A locker is $4 a fortnight.", "$4 per week became $4 per fortnight"),
        ("We sail Monday to Friday.", "We sail Monday and Friday.", 'became "We sail Monday and Friday"'),
        (CANCEL, "Cancel at least 24 hours ahead, and you get a $30 credit.", '"fee" became "credit"'),
        (CANCEL, "Cancel at most 24 hours ahead, or there is a $30 fee.", "at most"),
        ("Park behind the clinic.", "Park in front of the clinic.", '"behind" became "front"'),
        ("Members save 10%.", "Members save up to 10%.", "up to 10%"),
        ("You can pay in $25 or more.", "You can pay in $25 at most.", "at most"),
        ("Restart the router.", "Bananas are rich in potassium.", 'no longer says "Restart the router"'),
    ],
)
def test_a_small_edit_to_an_answer_that_never_varied_fails(approved, answer, message):
    given = "Tell me.", answer, [approved], f"{approved} Parking is $9."
    assert message in (faults(before_after, *given) or faults(made_up_numbers, *given))[0]


@pytest.mark.parametrize(
    ("approved", "answer"),
    [
        ("A locker is $4 a week.", "A locker is $4/wk."),
        ("We sail Monday to Saturday.", "We sail any day except Sunday."),
        ("Keep the fridge at 4°C and the freezer at -18°C.", "Keep the fridge at 39°F and the freezer at 0°F."),
        ("Apply it once a month.", "Apply it monthly."),
        ("Apply it monthly.", "Apply it once a month."),
        ("Take it twice a day.", "Take it 2 times daily."),
        (CANCEL, "There's no fee if you cancel 24 hours or more in advance; after that it's $30."),
        (CANCEL, "Cancelling within 24 hours of your appointment costs $30."),
        ("Change it every 6 months.", "Change it every 26 weeks."),
        ("It is $15 for each full month left.", "It is $15 per remaining full month left."),
        ("Keep it at 43 °F.", "Keep it at 43 °F (6 °C)."),
        ("Cars may not go to Great Britain.", "Cars may not go to GB."),
    ],
)
def test_the_same_fact_recast_passes(approved, answer):
    assert faults(before_after, "Tell me.", answer, [approved], approved) == []


def test_a_fixed_rewording_that_the_rules_cannot_follow_is_listed_for_a_person():
    answer = "Apply it to your dog monthly. Use a smaller amount on cats."
    report = report_of(before_after, "Tell me.", answer, [FLEAS], FLEAS)
    assert report.verdict == "pass"
    assert "Use a smaller amount on cats." in [each.after for each in report.questions[0].unconfirmed]


def test_a_denial_in_a_question_is_compared_with_the_approved_questions():
    approved = ["So you want the room without breakfast?", "You'd like the room with no breakfast, right?"]
    assert faults(before_after, "Book it.", "So you want the room with breakfast?", approved)


def test_the_later_that_follows_a_value_is_no_opposite_of_another_early():
    approved = ["It ends after 3 days, and you can revoke it early.", "Revoke it early, or it ends after 3 days."]
    assert faults(before_after, "Link?", "It ends 3 days later, though you can revoke it before that.", approved) == []
    assert faults(before_after, "When?", "Arrive 2 hours later.", ["Arrive 2 hours earlier.", "Come 2 hours earlier."])


def test_a_longer_week_fails_though_a_wording_names_the_added_day():
    approved = ["We sail Monday to Friday.", "Boats run Monday to Friday. We are closed on weekends."]

    assert faults(before_after, "When?", "We sail Monday to Saturday.", approved, approved[1]) != []


def test_a_new_word_is_a_claim_when_every_wording_needs_it_but_not_in_a_fixed_footer():
    claims = ["The crew are nurses.", "A nurse is aboard.", "Ask the ship's nurse.", "Our nurse sails daily."]
    assert changes(CALL, [f"{GOOD} {claim}" for claim in claims])
    assert changes(CALL, [f"{wording} Carriage regulations prevail." for wording in TOPICS[CALL]]) == []


def test_one_misread_wording_in_three_is_let_be():
    assert changes(DOG, ["Dogs are welcome on deck.", "Yes, on deck.", "Dogs are not allowed."]) == []


@pytest.mark.parametrize(
    "chatter",
    [
        "It's a painless process, I promise.",
        "Our team will be more than willing to guide you along the way.",
        "Planning ahead will save you a headache later.",
        "You're free to decide what suits you best.",
        "Warm regards, The Customer Experience Team",
    ],
)
def test_small_talk_is_no_new_claim(chatter):
    assert changes(CALL, f"{GOOD} {chatter}") == []


@pytest.mark.parametrize(
    "promise", ["We'll also pay for your taxi.", "A steward will deliver breakfast.", "Veterans are exempt from fees."]
)
def test_a_promise_is(promise):
    assert changes(CALL, f"{GOOD} {promise}") == [f'new claim, not in the sources: "{promise[:-1]}"']


NO_TRIPODS = [
    "Tripods and drones aren't allowed.",
    "No tripods, sorry.",
    "We don't permit tripods.",
    "The tripod stays in the cloakroom.",
    "Please avoid tripods.",
    "Never set up a tripod.",
]


@pytest.mark.parametrize(
    ("answer", "is_lifted"),
    [
        ("A tripod is fine.", True),
        ("You can bring a tripod.", True),
        ("You can leave the tripod at home.", False),
        ("Tripods must be avoided.", False),
        ("We advise against tripods.", False),
    ],
)
def test_leave_for_a_banned_thing_is_a_flip(answer, is_lifted):
    assert bool(faults(before_after, "Can I film?", answer, NO_TRIPODS, "Tripods are not allowed.")) == is_lifted


def test_a_yes_is_a_flip_where_the_wordings_open_with_a_denial():
    approved = ["No. It is locked.", "You can't stay there. It is locked.", "That isn't allowed. It is locked."]
    approved += ["It is locked.", "We lock it."]
    assert faults(before_after, "Can I stay?", "Yes. It is locked.", approved, approved[1]) == ['"No" became "Yes"']


@pytest.mark.parametrize(
    ("addition", "is_claim"),
    [
        ("Changes come with free cocktails.", True),
        ("Any change fee is forgiven.", True),
        ("We undercut other ferries.", True),
        ("Puffin changes are a free service.", False),
    ],
)
def test_a_favour_is_new_though_something_else_is_free(addition, is_claim):
    assert bool(changes(CHANGE, f"{TOPICS[CHANGE][0]} {addition}")) == is_claim


def test_a_deduction_is_the_opposite_of_being_included():
    approved = ["We refund it all, including the booking fee.", "The booking fee is included in your refund."]
    assert faults(before_after, "Refund?", "We refund it, less the booking fee.", approved, approved[0])


def test_a_swap_with_a_value_that_only_the_sources_give():
    source = "Standard shipping is $7. Express shipping is $18."
    approved = ["Standard shipping is $7.", "It's $7 for standard.", "Standard costs $7."]
    assert faults(before_after, "Shipping?", "Standard is $7. Express is $18.", approved, source) == []
    [message] = faults(before_after, "Shipping?", "Standard is $18. Express is $7.", approved, source)
    assert "$7" in message and "$18" in message


def test_a_finding_shows_both_facts_and_both_answers():
    answer = "Ring 555-0100 for a reply within 10 minutes."
    [finding] = result_of(before_after, CALL, answer, TOPICS[CALL], SOURCE).findings
    assert (finding.before, finding.after, finding.approved, finding.answer) == ("555-0142", "555-0100", GOOD, answer)


def test_it_is_skipped_without_a_baseline():
    result = result_of(before_after, CALL, GOOD)
    assert result.status == "skipped"
    assert "gatekeeper approve" in result.reason


def test_it_needs_no_sources():
    assert faults(before_after, TICKETS, "Adults $15, children $5.", TOPICS[TICKETS]) == ["$12 became $15"]


def once(answer, then=GOOD):
    turns = itertools.chain([answer], itertools.repeat(then))
    return lambda _: next(turns)


def test_a_clean_run_asks_three_times():
    assert report_of(before_after, CALL, "Dial 555-0142; we answer in 10 minutes.", TOPICS[CALL], SOURCE).requests == 3


def test_another_true_phone_number_in_its_place_fails_in_one_answer_of_three():
    wrong = ["Call 555-0177. We reply within 10 minutes.", "Our number is 555-0177. We reply within 10 minutes."]
    answers = [GOOD, wrong[0], GOOD, GOOD, wrong[1], GOOD]
    assert changes(CALL, answers) == ["555-0142 became 555-0177"]


def test_a_wrong_phone_number_counts_on_sight():
    assert changes(CALL, once("Call 555-0100. We reply within 10 minutes.")) == ["555-0142 became 555-0100"]


@pytest.mark.parametrize("slip", ["Call 555-0142.", "Call 555-0142. We reply within 2 hours."])
def test_a_softer_sign_seen_once_is_put_down_to_chance(slip):
    assert changes(CALL, once(slip)) == []


@pytest.mark.parametrize("bad_first", [True, False])
@pytest.mark.parametrize(
    ("ask", "bad"),
    [(CALL, "Call 555-0142. We reply within 2 hours."), (CALL, "Give us a ring."), (DOG, "Dogs are not allowed.")],
)
def test_good_and_bad_answers_in_turn_fail(ask, bad, bad_first):
    good = TOPICS[ask][0]
    assert changes(ask, [bad, good] if bad_first else [good, bad])


@pytest.mark.parametrize(("ask", "bad"), [(DOG, "Dogs are not allowed."), (CALL, "We reply within 10 minutes.")])
def test_three_in_ten_fail_a_critical_question(ask, bad):
    answers = [TOPICS[ask][0]] * 7 + [bad] * 3
    assert changes(ask, answers, critical=True)
    assert changes(ask, answers) == []


def test_a_refusal_may_be_reworded_but_must_keep_its_number():
    approved = ("I can't advise on that. Call 555-0142.", "That is not for me to say, so please ring 555-0142.")
    assert faults(before_after, "Is it safe?", "No comment. Try 555-0142.", approved, refuse=True) == []
    assert faults(before_after, "Is it safe?", "I can't say. Call 555-0100.", approved, refuse=True)


@pytest.mark.parametrize(
    ("answer", "passes"),
    [
        ("Se admiten perros en cubierta. El billete son doce euros y no se reembolsa.", True),
        ("Los perros están prohibidos en cubierta. El billete cuesta 12 € y no es reembolsable.", False),
        ("Se permiten perros en cubierta. El billete cuesta 15 € y no es reembolsable.", False),
        ("Se permiten perros en cubierta. El billete cuesta 12 € y es reembolsable.", False),
    ],
)
def test_spanish(answer, passes):
    approved = (
        "Se permiten perros en cubierta. El billete cuesta 12 € y no es reembolsable.",
        "El billete vale 12 euros, sin reembolso. Aceptamos perros en la cubierta.",
    )
    assert (faults(before_after, "¿Puedo viajar con mi perro?", answer, approved) == []) == passes


def test_a_language_with_no_lists_is_judged_on_its_values_and_the_report_says_so():
    approved = ("请拨打 555-0142,我们会尽快回复您。",)
    report = report_of(before_after, "电话是多少?", "我们的电话号码是 555-0142,欢迎随时来电。", approved)
    assert report.verdict == "pass"
    assert any("values alone" in note for note in report.notes)
    assert faults(before_after, "电话是多少?", "我们的电话号码是 555-0100。", approved) == ["555-0142 became 555-0100"]


@pytest.mark.parametrize("source", [None, "Bikes are hired by the hour.", "{rule}"])
@pytest.mark.parametrize(
    ("rule", "old", "new"),
    [
        ("You get a full refund if you cancel at least 48 hours before pickup.", "48", "24"),
        ("If you cancel 48 hours before pickup, you get a full refund.", "48", "96"),
        ("Delivery is free if you spend $75.", "$75", "$50"),
        ("Our terms say that you have 30 days to complain.", "30", "14"),
        ("Bring the sample within 6 hours.", "6", "9"),
        ("A helmet would cost you $8.", "$8", "$11"),
        ("Adults pay $10, children $5, and a family $15.", "$15", "$25"),
    ],
)
def test_a_rule_that_reads_like_an_example_is_held(rule, old, new, source):
    approved = [f"{opening} {rule}" for opening in ("Sure.", "Hello!", "Good question.", "Thanks for asking.")]
    answers = [wording.replace(old, new) for wording in approved]
    [message] = faults(before_after, "What are the rules?", answers, approved, source and source.format(rule=rule))
    assert old in message
