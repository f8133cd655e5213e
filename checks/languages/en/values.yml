# The words with which English writes values. Use lower case without accents; a space also matches a hyphen.
# Every list may be left out. Signs and metric symbols are in ../symbols.yml.

numbers:
  # Words that the text2num library joins into whole numbers. Only these keep their accents.
  cardinals: [
    zero, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, thirteen, fourteen, fifteen,
    sixteen, seventeen, eighteen, nineteen, twenty, thirty, forty, fifty, sixty, seventy, eighty, ninety, hundred,
    thousand, million, billion,
  ]
  # Single words that it does not know.
  others: {naught: 0, nought: 0, twice: 2, thrice: 3}
  # For decimals and for phone numbers that are spelt out.
  digits: {zero: 0, oh: 0, nought: 0, one: 1, two: 2, three: 3, four: 4, five: 5, six: 6, seven: 7, eight: 8, nine: 9}
  repeats: {double: 2, triple: 3}
  joiners: [and]
  decimal_points: [point]
  # One of `minus` is a sign only after one of `before_minus`; elsewhere it subtracts.
  minus: [minus, negative]
  before_minus: [above, around, at, be, below, is, of, than, to, was]
  # "1,500" is fifteen hundred even where the region writes decimals with a comma.
  comma_groups_thousands: true
  # These mean 1 only before a unit or a scale: "an hour", "a dozen".
  articles: [a, an]
  # "One" counts only before a noun or one of `after_counted_one`, and never after `before_pronoun_one`.
  pronoun_one: [one]
  before_pronoun_one: [
    another, any, cheaper, correct, current, different, each, every, existing, first, last, loved, new, next, no, old,
    other, previous, right, same, second, some, that, the, this, which, wrong,
  ]
  after_counted_one: [per, out]
  scales:
    {dozen: 12, dozens: 12, hundred: 100, thousand: 1000, grand: 1000, mln: 1000000, lakh: 100000, lakhs: 100000,
     million: 1000000, crore: 10000000, crores: 10000000, billion: 1000000000, trillion: 1000000000000}
  # A scale after one of these is no figure.
  vague: [couple, few, many, multi, per, several, some]
  # These count only before a unit or a scale.
  fractions:
    0.25: [a quarter of a, a quarter of an, quarter of a, quarter of an, a quarter]
    0.5: [half, half a, half an, a half, one half]
    0.75: [three quarters of a, three quarters of an, three quarters]
  added_fractions:
    0.25: [and a quarter]
    0.5: [and a half, and half, and one half]
    0.75: [and three quarters]
  ordinals:
    {first: 1, second: 2, third: 3, fourth: 4, fifth: 5, sixth: 6, seventh: 7, eighth: 8, ninth: 9, tenth: 10,
     eleventh: 11, twelfth: 12, thirteenth: 13, fourteenth: 14, fifteenth: 15, sixteenth: 16, seventeenth: 17,
     eighteenth: 18, nineteenth: 19, twentieth: 20, thirtieth: 30}
  ordinal_endings: [st, nd, rd, th]
  # A small number after one of these points within the answer or its sources, and is no fact.
  labels: [doc, document, documents, footnote, paragraph, passage, passages, source, sources, step, steps]
  # The same, but only at the start of a line: "Option 2: by post", and not "press option 2".
  headings: [example, idea, method, note, option, part, point, question, reason, scenario, tip, way]

amounts:
  # The names on the left are those of ../symbols.yml. A new name is a new unit.
  units:
    "%": [percent, per cent, pct, percentage point, percentage points]
    basis point: [basis point, basis points, bps]
    age: [years old, year old, year olds, yrs old, years of age]
    millisecond: [millisecond, milliseconds]
    second: [second, seconds, sec, secs]
    minute: [minute, minutes, mins]
    hour: [hour, hours, hr, hrs]
    day: [day, days, night, nights]
    week: [week, weeks, wk, wks]
    fortnight: [fortnight, fortnights]
    month: [month, months, mo, mos, mth, mths]
    year: [year, years, yr, yrs]
    decade: [decade, decades]
    business hour: [business hour, business hours, working hour, working hours]
    business day: [
      business day, business days, working day, working days, workday, workdays, work days, weekdays, banking day,
      banking days, trading day, trading days,
    ]
    business week: [business week, business weeks, working week, working weeks]
    mcg: [microgram, micrograms]
    mg: [milligram, milligrams]
    g: [gram, grams]
    kg: [kilo, kilos, kilogram, kilograms]
    tonne: [tonne, tonnes]
    oz: [ounce, ounces]
    fl oz: [fluid ounce, fluid ounces]
    mm: [millimeter, millimeters, millimetre, millimetres]
    cm: [centimeter, centimeters, centimetre, centimetres]
    m: [meter, meters, metre, metres]
    km: [kilometer, kilometers, kilometre, kilometres]
    in: [inch, inches]
    ft: [foot, feet]
    mile: [mile, miles]
    m2: [square meters, square metres, sq m, sqm]
    ft2: [square feet, square foot, sq ft, sq. ft, ft2]
    ml: [milliliter, milliliters, millilitre, millilitres]
    l: [liter, liters, litre, litres]
    tsp: [tsp, teaspoon, teaspoons]
    tbsp: [tbsp, tablespoon, tablespoons]
    gallon: [gallon, gallons, gal]
    mph: [mile per hour, miles per hour, miles an hour]
    km/h: [kilometers per hour, kilometres per hour]
    KB: [kilobyte, kilobytes]
    MB: [megabyte, megabytes]
    GB: [gigabyte, gigabytes, gigs]
    TB: [terabyte, terabytes]
    Mbps: [megabits, megabits per second]
    Gbps: [gigabit, gigabits, gigabits per second]
    Wh: [watt hour, watt hours]
    kWh: [kilowatt hour, kilowatt hours]
    W: [watt, watts]
    kW: [kilowatt, kilowatts]
    V: [volt, volts]
    kcal: [calorie, calories, kilocalories]
    degree: [degree, degrees]
    °C: [degrees celsius, degrees centigrade, degrees c, celsius, ° celsius]
    °F: [degrees fahrenheit, degrees f, fahrenheit, ° fahrenheit]
  currencies:
    dollar: [dollar, dollars, buck, bucks]
    cent: [cent, cents, euro cents]
    pound: [pound, pounds, quid]
    penny: [penny, pence]
    peso: [peso, pesos]
    rupee: [rupee, rupees]
    krone: [krona, kronor, krone, kroner]
    franc: [franc, francs]
    AED: [dirham, dirhams]
    AUD: [australian dollar, australian dollars]
    BRL: [reais, brazilian real, brazilian reais]
    BTC: [bitcoin, bitcoins]
    CAD: [canadian dollar, canadian dollars]
    CHF: [swiss franc, swiss francs]
    CNY: [yuan, renminbi, chinese yuan]
    EUR: [euro, euros]
    GBP: [pounds sterling, british pounds]
    HKD: [hong kong dollar, hong kong dollars]
    ILS: [shekel, shekels]
    INR: [indian rupees]
    JPY: [yen, japanese yen]
    MXN: [mexican pesos]
    NGN: [naira]
    NZD: [new zealand dollars, nz dollars]
    PLN: [zloty, zlotys]
    RUB: [rouble, roubles, ruble, rubles]
    SGD: [singapore dollar, singapore dollars]
    THB: [baht]
    TRY: [lira, turkish lira]
    USD: [us dollar, us dollars, u.s. dollars, american dollars]
    ZAR: [rand]
  # May stand between a number and its unit.
  before_unit: [additional, calendar, clear, complete, consecutive, extra, full, further, more, straight, whole]
  # "A second" and "a minute" are seldom measurements.
  not_after_article: [second, sec, minute, night, cent, penny, pound, buck]
  # Nor are "a day pass" and "a day off".
  compounds: [care, "off", pass, passes, rate, return, shift, ticket, trip]
  # One word from each of these three lists is a duration: "your first year".
  determiners: [the, your]
  before_single_period: [final, first, last, next, past, previous]
  single_periods: [fortnight, hour, month, week, year]
  # "Over 65s" are people, not seconds.
  age_groups: [early, late, mid, over, their, under, your]
  # The region tells which these are, unless a cue stands close by.
  money_or_weight: [pound, pounds]
  money_cues: [
    £, balance, bill, charge, charged, charges, cost, costs, credit, deposit, fee, fees, grant, income, paid, pay,
    pence, price, priced, refund, spend, worth,
  ]
  weight_cues: [heavier, heavy, kg, kilograms, kilos, lb, lbs, lose, ounces, overweight, weigh, weighing, weighs, weight]
  # A rate is one of `per` and one of `periods`, or one of `period_adverbs`, unless one of `not_a_rate` follows.
  per: [a, an, per, each, every, per calendar]
  periods:
    second: [second, sec, s]
    minute: [minute, min]
    hour: [hour, hr, h]
    day: [day, night]
    week: [week, wk]
    fortnight: [fortnight]
    month: [month, mo, mth]
    quarter: [quarter]
    year: [year, yr, annum]
  period_adverbs:
    hour: [hourly]
    day: [daily, nightly]
    week: [weekly, pw]
    fortnight: [fortnightly]
    month: [monthly, pcm]
    quarter: [quarterly]
    year: [yearly, annually, annual, p.a]
  not_a_rate: [after, ago, ahead, before, beforehand, earlier, early, in advance, late, later, left, notice, prior]

times:
  # After the hour. "night" is pm until midnight and am after it.
  halves:
    am: [in the morning, this morning, tomorrow morning]
    pm: [in the afternoon, in the evening, this afternoon, this evening, tomorrow afternoon, tomorrow evening]
    night: [at night, in the night, tonight]
  halves_before: {morning: am, afternoon: pm, evening: pm, night: night}
  on_the_hour: [o'clock, o"clock, oclock, o clock, o' clock]
  hour_units: [h, hrs, hours]
  # A bare number after one of these is a time, unless a noun follows.
  cues: [at, until, till]
  # Minutes to add to the hour.
  before_hour:
    5: [five past, 5 past]
    10: [ten past, 10 past]
    15: [quarter past, quarter after, fifteen past, 15 past]
    20: [twenty past, 20 past]
    25: [twenty five past, 25 past]
    30: [half past]
    -15: [quarter to, quarter till]

dates:
  # The full name comes first.
  months:
    1: [january, jan]
    2: [february, feb]
    3: [march, mar]
    4: [april, apr]
    5: [may]
    6: [june, jun]
    7: [july, jul]
    8: [august, aug]
    9: [september, sep, sept]
    10: [october, oct]
    11: [november, nov]
    12: [december, dec]
  weekdays:
    monday: [monday, mondays, mon]
    tuesday: [tuesday, tuesdays, tue, tues]
    wednesday: [wednesday, wednesdays, wed, weds]
    thursday: [thursday, thursdays, thu, thur, thurs]
    friday: [friday, fridays, fri]
    saturday: [saturday, saturdays, sat]
    sunday: [sunday, sundays, sun]
  # Everyday words too, which need a capital or a date beside them.
  also_words: [may, march, mar, sat, sun, wed]
  of: [of, day of]
  of_any_month: [
    of each month, of every month, of the month, of this month, of next month, of the following month,
    of the next month, day of each month, day of every month, day of the month, day of the following month,
  ]
  the: [the]
  # "4/5" after one of these is a date.
  cues: [after, before, by, date, dated, due, expires, from, on, since, through, until]

contacts:
  phone_cues: [
    call, calling, cell, dial, dialing, dialling, fax, freephone, helpline, hotline, lifeline, line, mobile, phone,
    phoning, ring, ringing, sms, tel, telephone, text, texting, tty, whatsapp,
  ]
  # May stand between a cue and a short code: "text HOME to 741741".
  before_short_code: [at, is, on, or, to, ":", (]
  # Digits after one of these are a reference, not a phone number.
  reference_cues: [
    account, booking, card, case, claim, code, confirmation, iban, id, invoice, isbn, order, policy, ref, reference,
    routing, serial, ssn, ticket, tracking,
  ]
  # Unless one of these comes just before them.
  before_phone: [at, "on", via, ","]
  at: [at]
  dot: [dot]
  streets_after_name:
    avenue: [avenue, ave]
    boulevard: [boulevard, blvd]
    circle: [circle, cir]
    close: [close]
    court: [court, ct]
    crescent: [crescent, cres]
    drive: [drive, dr]
    expressway: [expressway, expy]
    gardens: [gardens]
    grove: [grove]
    highway: [highway, hwy]
    lane: [lane, ln]
    parade: [parade]
    parkway: [parkway, pkwy]
    place: [place, pl]
    plaza: [plaza]
    quay: [quay]
    road: [road, rd]
    row: [row]
    square: [square, sq]
    street: [street, st]
    terrace: [terrace]
    trail: [trail]
    walk: [walk]
    way: [way]
    wharf: [wharf]
  # These make an address even without capitals.
  plain_streets: [ave, avenue, blvd, boulevard, crescent, lane, parkway, road, street]
  street_words: {north: [north, n], south: [south, s], east: [east, e], west: [west, w], saint: [saint, st]}
  boxes: [po box, p.o. box, post office box]

ranges:
  to: [to, through, thru, until, till, til, up to, through to]
  between: [between]
  both: [and]
  either: [or]

names:
  joiners: [of]
  # Words that often open a sentence just before a name, and are no part of it.
  openers: [
    add, ask, bring, call, check, choose, click, contact, dear, dial, download, email, enter, find, go, head, hello, hey,
    hi, join, message, ok, okay, open, phone, pick, press, reach, ring, see, select, send, set, sorry, sure, take, tap,
    tell, text, thanks, try, turn, unfortunately, use, using, visit, welcome,
  ]

# Each phrase on the right is read as the text on the left.
read_as:
  24 hours: [
    24/7, 24/7/365, 24x7, 24-7, twenty four seven, twenty four/seven, around the clock, round the clock, day or night,
    day and night, night and day, night or day, at all hours, at any hour, every hour of the day,
    every hour of every day, all day every day, "all day, every day", all day and all night, all day and night,
  ]
  1 business day: [next business day, next working day, following business day, following working day]
  12:00 pm: [noon, midday, 12 noon, 12:00 noon, twelve noon, 12 midday]
  12:00 am: [midnight, 12 midnight, 12:00 midnight, twelve midnight]
  monday to friday: [m-f, weekdays, every weekday, any weekday, each weekday, on a weekday]
  saturday to sunday: [weekends, at the weekend, on the weekend, over the weekend]
  1 per day: [once a day, once per day, once daily]
  1 per week: [once a week, once per week, once weekly]
  1 per month: [once a month, once per month]
  1 per year: [once a year, once per year, once every year, once each year]
  50%: [half back, half of the, half of your, half off, half price, half the, half your]
  1/3: [a third of, one third]
  2/3: [two thirds]

# Phrases with a number in them that state no value.
not_values: [
  first half, half the battle, half the time, other half, second half,
  a day like, one by one, one hand, one less, one other, one quick,
  "1:1", 1 on 1, 2fa, 2 factor, 2 step, 365 days a year, 365 days of the year, 3rd party, 401k, 401(k), 7 days a week,
  7 days per week, day one, one another, one click, one last, one moment, one more, one of, one off, one on one,
  one option, one place, one point, one second, one step at a time, one stop, one thing, one time, one to one, one way,
  seven days a week, seven days per week, third parties, third party, two factor, two step, two things, two way,
]
