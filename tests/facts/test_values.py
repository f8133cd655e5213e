"""What is read as a value, and in which normal form."""

import pytest

from gatekeeper.facts.reader import Reader
from gatekeeper.facts.value import Kind, RangeEnd


def read(text, region="US"):
    """Values other than names, as "kind normal", with "/period" for a rate."""
    values = (value for value in Reader(region).read(text).values if value.kind is not Kind.NAME)
    return "; ".join(f"{value.kind} {value.normal}" + (f"/{value.per}" if value.per else "") for value in values)


ENGLISH = {
    "There are 1,234,567 or 1 000 000 or twenty-one": "number 1234567; number 1000000; number 21",
    "a dozen, a hundred and five, two and a half, 1½": "number 12; number 105; number 2.5; number 1.5",
    "1.5 million users and 10k posts": "number 1500000; number 10000",
    "You get one free bag": "number 1",
    "You must be 18 years old, or 16+": "number 18; number 16",
    "for under-18s and over 65s": "number 18; number 65",
    "rated 4/5": "number 4; number 5",
    "the 3rd floor, a fifth visit": "ordinal 3; ordinal 5",
    "4.50 percent, ten per cent, 25 bps": "percent 4.5%; percent 10%; percent 0.25%",
    "$1,299.00, $ 5, $1.5k, $2M, $0": "money 1299 USD; money 5 USD; money 1500 USD; money 2000000 USD; money 0 USD",
    "50 cents, 99¢, $.50": "money 0.5 USD; money 0.99 USD; money 0.5 USD",
    "C$5, $5 CAD, EUR 5, 5€": "money 5 CAD; money 5 CAD; money 5 EUR; money 5 EUR",
    "thirteen dollars and forty-five cents": "money 13.45 USD",
    "2 $5 vouchers": "number 2; money 5 USD",
    "a balance of -$20": "money -20 USD",
    "$10/mo, $8 per user per month, $120 a year": "money 10 USD/month; money 8 USD/month; money 120 USD/year",
    "100 requests a minute, twice a year": "number 100/minute; number 2/year",
    "Pay $20 a week before you fly": "money 20 USD; duration 7 days",
    "two weeks, a fortnight, 336 hours": "duration 14 days; duration 14 days; duration 14 days",
    "half an hour, 1h 30m, an hour and a half": "duration 30 minutes; duration 90 minutes; duration 90 minutes",
    "a 30-day trial with one month's notice": "duration 30 days; duration 1 month",
    "5 working days, 5 calendar days": "duration 5 business days; duration 5 days",
    "It takes about a week depending on stock": "duration 7 days",
    "free in your first year": "duration 12 months",
    "24/7, around the clock": "duration 1 day; duration 1 day",
    "24 hours a day, 7 days a week": "duration 1 day/day",
    "7 p.m., 7:00PM, 19:00, seven in the evening": "time 19:00; time 19:00; time 19:00; time 19:00",
    "noon, midnight, 12:30am": "time 12:00; time 00:00; time 00:30",
    "quarter to 12 in the morning": "time 11:45",
    "We close at 7, or half past five": "time 7:00 am/pm; time 5:30 am/pm",
    "at 2 locations": "number 2",
    "March 3rd, 2025 or the third of March or Mar. 3": "date 2025-03-03; date XXXX-03-03; date XXXX-03-03",
    "03/04/2025, or 25/04/2025, or by 4/15": "date 2025-03-04; date 2025-04-25; date XXXX-04-15",
    "2025-03-04T10:30:00Z": "date 2025-03-04; time 10:30",
    "2025-03-04T06:07:11.123456+00:00": "date 2025-03-04; time 06:07:11",
    "2025-Mar-04 at 06:07:11.123Z": "date 2025-03-04; time 06:07:11",
    "open 09:00:00-17:00:00": "time 09:00; time 17:00",
    "It's 20 past seven": "time 7:20 am/pm",
    "a 3-night stay, at $90 a night": "duration 3 days; money 90 USD/day",
    "stored at minus 18 °C, for the price minus 10%": "quantity -18 °C; percent 10%",
    "one million and a half, 2mn, nought point nought three": "number 1500000; number 2000000; number 0.03",
    "0.5 bitcoin or 200 baht": "money 0.5 BTC; money 200 THB",
    "011-12-3456": "code 011123456",
    "1-" * 40 + "1": "code " + "1" * 41,
    "in May, or on the 15th of each month": "date XXXX-05-XX; date XXXX-XX-15",
    "Tuesdays and Sat 10am": "weekday tuesday; weekday saturday; time 10:00",
    "23 kg, 500mg, 100.4°F, -5 °C": "quantity 23000 g; quantity 0.5 g; quantity 100.4 °F; quantity -5 °C",
    "22 x 14 inches": "quantity 22 in; quantity 14 in",
    "For bags up to 50 pounds, the fee is low": "quantity 50 lb",
    "It costs 50 pounds": "money 50 GBP",
    "(555) 0142, 555.0142, 1-555-0142": "phone 5550142; phone 5550142; phone 5550142",
    "+1 (202) 555-0142 ext. 12": "phone +1 2025550142; number 12",
    "+442079460382": "phone +44 2079460382",
    "Dial 911, or text HOME to 741741": "phone 911; phone 741741",
    "1-800-273-TALK (8255) or 1-800-FLOWERS": "phone +1 8002738255; phone +1 8003569377",
    "five five five, oh one four two": "phone 5550142",
    "Call 555 0142 day or night": "phone 5550142; duration 1 day",
    "Call 555-0142 24 hours a day": "phone 5550142; duration 1 day/day",
    "Call 555-0144 9am": "phone 5550144; time 09:00",
    "Email Help@Harbor.org.": "email help@harbor.org",
    "help at harbor dot org, help [at] harbor.org": "email help@harbor.org; email help@harbor.org",
    "Find us at harbor dot org": "link harbor.org",
    "(https://www.X.com/help/?utm_source=chat), x.com/v2": "link x.com/help; link x.com/v2",
    "221B Baker St. or 350 Fifth Avenue": "address 221b baker street; address 350 5 avenue",
    "707 Continental circle": "address 707 continental circle",
    "160F or 38.5 C in seat 12F": "quantity 160 °F; quantity 38.5 °C; code 12F",
    "5'3\" or 5 feet 3 inches": "quantity 63 in; quantity 63 in",
    "slot 1:3pm": "number 1; time 15:00",
    "1 hour 20 minutes, 1 day and 2 hours": "duration 80 minutes; duration 26 hours",
    "555 - 0142 (+12025550142)": "phone 5550142; phone +1 2025550142",
    "999,999,999,999,999 trillion days": "number 999999999999999",
    "12 mill lane": "address 12 mill lane",
    "There are 20 free street spaces": "number 20",
    "A 10 Minute Walk to 8 Mile Road": "duration 10 minutes; address 8 mile road",
    "It has 1 SSD drive": "number 1",
    "CA 94551 202-555-0142": "number 94551; phone +1 2025550142",
    "Ask about your order on 202-555-0142": "phone +1 2025550142",
    "Sizes 6,8,10 at 21": "number 6; number 8; number 10; number 21",
    "It is at 2047 north elm avenue.": "address 2047 north elm avenue",
    "We refund half the fare in the first half of the trip": "percent 50%",
    "five (5) days": "duration 5 days",
    "$20 a month or 200/year": "money 20 USD/month; number 200/year",
    "deploy to eu-west-2": "code EUWEST2",
    "P.O. Box 123": "address po box 123",
    "5 minutes down the road": "duration 5 minutes",
    "Track 1Z999AA10123456784": "code 1Z999AA10123456784",
    "TKT-4821, AB12CD, v2.1, form 1099-INT": "code TKT4821; code AB12CD; code V2.1; code 1099INT",
    "order 112-4455667 from 192.168.0.1": "code 1124455667; code 192.168.0.1",
}

ELSEWHERE = [
    ("GB", "8.5p, 60 pounds, five pounds fifty", "money 0.085 GBP; money 60 GBP; money 5.5 GBP"),
    ("GB", "It weighs 60 pounds", "quantity 60 lb"),
    ("GB", "116 123 or +44 (0)20 7946 0382 by 03/04/2025", "phone 116123; phone +44 2079460382; date 2025-04-03"),
    ("CA", "$5 or US$5 on 416-555-0142", "money 5 CAD; money 5 USD; phone +1 4165550142"),
    ("AU", "$5 on 13 11 14 or (02) 9876 5432", "money 5 AUD; phone 131114; phone +61 298765432"),
    ("NZ", "5 dollars on 0800 543 354", "money 5 NZD; phone +64 800543354"),
    ("IE", "50c on 01 234 5678", "money 0.5 EUR; phone +353 12345678"),
    ("IN", "₹1,00,000 or Rs. 2 lakh on 98765 43210", "money 100000 INR; money 200000 INR; phone +91 9876543210"),
    ("DE", "It is €1.500, or €1,500, by 03.04.2025", "money 1500 EUR; money 1500 EUR; date 2025-04-03"),
    ("ES", "Cuesta 1.234,56 € al mes o 1.500 euros", "money 1234.56 EUR/month; money 1500 EUR"),
    ("ES", "treinta y cinco euros con cincuenta céntimos", "money 35.5 EUR"),
    ("ES", "veintidós días hábiles, un mes", "duration 22 business days; duration 1 month"),
    ("ES", "media hora u hora y media", "duration 30 minutes; duration 90 minutes"),
    ("ES", "a las cinco y media de la tarde o a las 18 h", "time 17:30; time 18:00"),
    ("ES", "de 9 a 18 horas", "time 09:00; time 18:00"),
    ("ES", "entre las nueve y las veintiuna treinta", "time 09:00; time 21:30"),
    ("ES", "en 24/48 horas, desde las 9.30 h", "duration 1 day; duration 2 days; time 9:30 am/pm"),
    ("ES", "en la Plaza del Almendro, 24 horas", "duration 1 day"),
    ("ES", "desde las 8 hasta las 15. A 38,5 ºC", "time 08:00; time 15:00; quantity 38.5 °C"),
    ("ES", "de 2 a 4 horas", "duration 2 hours; duration 4 hours"),
    ("ES", "del 1 al 15 de agosto de 2025", "date 2025-08-01; date 2025-08-15"),
    ("ES", "de lunes a sábado", "weekday monday; weekday saturday"),
    ("ES", "Llama al 900 123 456 o ve a la calle Mayor, 12", "phone +34 900123456; address 12 mayor calle"),
    ("ES", "Es una segunda maleta para uno de los viajeros", ""),
    ("MX", "Son $1,500.00 o 20 dólares", "money 1500 MXN; money 20 USD"),
    ("MX", "Marca al 55 1234 5678 hasta las 6 p. m.", "phone +52 5512345678; time 18:00"),
    ("US", "dos semanas", "duration 14 days"),
    ("US", "请拨打555-0142，约１０分钟。见example.com", "phone 5550142; duration 10 minutes; link example.com"),
    ("FR", "Le tarif est de 15,50 € et vous pouvez appeler à 17h30", "money 15.5 EUR; time 17:30"),
    ("ZZ", "Call 202-555-0142 for $5", "phone 2025550142; money 5 USD"),
]

RANGES = {
    "3-5 business days": "duration 3 business days; duration 5 business days",
    "between 3 and 5 days": "duration 3 days; duration 5 days",
    "between 24 hours and 45 minutes before": "duration 1 day; duration 45 minutes",
    "two to three weeks": "duration 14 days; duration 21 days",
    "$10–15": "money 10 USD; money 15 USD",
    "$1-2 million": "money 1000000 USD; money 2000000 USD",
    "15-20%": "percent 15%; percent 20%",
    "500-1000 points": "number 500; number 1000",
    "1250-1375": "number 1250; number 1375",
    "9 to 5": "time 09:00; time 17:00",
    "11-1pm": "time 11:00; time 13:00",
    "2 to 4pm": "time 14:00; time 16:00",
    "9:00-17:00": "time 09:00; time 17:00",
    "10pm-2am": "time 22:00; time 02:00",
    "8a-6p": "time 08:00; time 18:00",
    "0900-1730": "time 09:00; time 17:30",
    "Mon-Fri": "weekday monday; weekday friday",
    "weekdays": "weekday monday; weekday friday",
    "March 3-5": "date XXXX-03-03; date XXXX-03-05",
}


@pytest.mark.parametrize(("text", "expected"), ENGLISH.items())
def test_english_values(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(("region", "text", "expected"), ELSEWHERE)
def test_other_regions_and_languages(region, text, expected):
    assert read(text, region) == expected


@pytest.mark.parametrize(("text", "expected"), RANGES.items())
def test_the_ends_of_a_range_share_their_unit(text, expected):
    assert read(text) == expected
    assert [value.range_end for value in Reader().read(text).values] == [RangeEnd.LOW, RangeEnd.HIGH]


@pytest.mark.parametrize(
    "text",
    [
        "One of our agents will call. Which one? No one knows.",
        "A second bag is fine, so give me a second.",
        "First, open the app. Third, pay for your 1st bag.",
        "A multi-billion dollar firm charges a few hundred dollars.",
        "Call log.info(x) in Node.js/Deno.",
        "You may march in the sun, where we sat.",
        "Use a one-time code for two-factor sign-in, or a day pass.",
        "Edit config.yml in Node.js and/or e.g. the app.",
        "Step 1: open it.\nOption 2: close it, as passages 1 and 3 say.",
        "Steps: 1. Open the app. 2. Tap pay. 3. Done.",
    ],
)
def test_look_alikes_are_no_values(text):
    assert read(text) == ""


def test_a_menu_option_is_a_value():
    assert read("Then press option 2") == "number 2"


def test_names_come_from_capitals_that_no_sentence_start_explains():
    text = "Ask Dr. Patel at Bank of America. Call Customer Care. Prices vary.\nOpening Hours:\nThe Gold Plan is best."
    names = [value.normal for value in Reader().read(text).values]
    assert names == ["patel", "bank of america", "customer care", "gold plan"]


def test_a_text_is_read_once():
    reader = Reader()
    assert reader.read("It costs $5.") is reader.read("It costs $5.")
