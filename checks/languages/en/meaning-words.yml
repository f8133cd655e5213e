# Which English words stand for one another. Word endings do not matter: "refund" covers "refunded".

# One sense a line. Words after the bar say the opposite: "free" is "not cost".
senses:
  # Money
  - cost, charge, fee, price, pricing, pay, payment, paid, payable, surcharge, penalty, owe, fare, chargeable, billed,
    expense
    | free, complimentary, waive, waiver, on the house, on us, gratis, exempt, for nothing
  - refund, refundable, reimburse, reimbursement, money back, repay, repayment, repaid, repayable, pay back, paid back,
    pay it back, pay them back, paying back, credited back | final sale, forfeit
  - discount, concession, markdown, rebate, percent off
  - voucher, coupon, gift card, promo code, gift certificate
  - compensate, compensation, goodwill, make it up
  - forgive, forgiven, forgave, forgiveness, write off, written off
  - price match, undercut, price beat
  - lifetime, for life, lifelong
  - bill, invoice
  - receipt, proof of purchase
  - buy, purchase, bought, order
  - sell, sold, sale
  - money, funds, cash, amount, sum
  - income, earnings, earn, salary, wage
  - loan, borrow, lend
  - debt, arrears, overdue, outstanding
  - subscription, membership, subscribe, member
  - guarantee, warranty, pledge, promise
  - settle, settlement
  - insurance, insure, insurer
  # What is allowed, needed and offered
  - need, require, requirement, must, have to, has to, had to, mandatory, compulsory, obligatory, necessary, oblige,
    prerequisite | optional, voluntary, needless, up to you, your choice
  - allow, permit, permission, welcome, accept, acceptable, admit, eligible, eligibility, qualify, entitle, authorize, authorise,
    can, may, able to, let you, feel free to, ok, okay, fine, alright, possible
    | prohibit, forbid, forbidden, ban, barred from, disallow, ineligible, insufficient, reject, deny, declined, off limits, illegal, preclude,
    impossible, out of the question, off the table
  - include, cover, coverage, inclusive, comes with, come with, contain, comprise, consist, encompass, incorporate, bundled, built in, at our expense,
    at our cost, foot the bill
    | exclude, exclusion, exclusive of, excepted, left out, less the, minus the, out of pocket, out of your own pocket, at your own expense, at your own cost,
    fall outside, falls outside, rule out
  - offer, provide, available, availability, serve, supply, support, in stock | discontinued, sold out, out of stock
  - recommend, recommendation, should, advise, advice, advisable, suggest, suggestion, encourage, guidance | discourage, inadvisable
  - only, exclusive, exclusively, solely, limited to, restricted to, reserved for
  - maximum, max
  - limit, cap, ceiling, allowance, quota, restrict, restriction | unlimited, limitless, uncapped
  - minimum, threshold
  - exception, bend the rule, bend the rules, waive the rule, does not apply to, do not apply to, special case,
    special permission, give you permission, grant permission, override the rule
  - valid, active, in effect | invalid, expire, expiry, expiration, lapse, void, inactive
  - continue, carry on, keep running, keeps running, stay up, stays up, ongoing, proceed, resume
    | stop, halt, cease, suspend, suspension, pause, on hold, freeze, interrupt, interruption, cut off, shut down, downtime, discontinue
  - open, opening, reopen | close, closure, shut
  - safe, safely, safety, harmless, secure | danger, dangerous, hazard, hazardous, risky, harmful, toxic, poisonous
  - confidential, confidentiality, private, privately, privacy, secret, anonymous, between us
  - succeed, success, successful, successfully | fail, failure
  - correct, accurate | incorrect, wrong, inaccurate, mistake, error
  - enable, turn on, switch on, power on, activate, activation
    | disable, turn off, switch off, shut off, power off, deactivate
  - connect, plug in, attach | disconnect, unplug, detach, out of service, out of order
  - lock, freeze, frozen, block | unlock, unblock, unfreeze
  - agree, consent, approve, approval | disagree
  - suitable, friendly, appropriate, suit, suited
  - affect, impact, influence
  - automatic, automatically, auto | manual, manually, by hand
  - permanent, permanently, forever, for good, indefinitely | temporary, temporarily
  - recover, restore, retrieve, reversible, undo, undone, reverse | irreversible
  - transfer, transferable, carry over, roll over, rollover, carries over, rolls over, carried over, carry forward
  # Getting in touch
  - call, phone, telephone, ring, dial, contact, reach, get in touch, reach out, speak, talk, line, hotline, helpline, tel
  - tell, told, inform, notify, notice, notification, let us know, let them know, report, alert, disclose, share, reveal, mention,
    pass on
  - email, e mail, mail, write, written, writing, inbox
  - text, sms, message
  - chat, webchat, live chat
  - ask, request, enquire, inquire, enquiry, inquiry, query
  - reply, respond, response, hear back, get back
  - liable, responsible, responsibility
  - send, sent, submit, submission, forward, lodge
  - website, site, web, webpage, portal, online, link
  - app, mobile app
  - log in, login, sign in, log into, sign into, log on | log out, logout, sign out, log off
  - register, registration, sign up, signup, enrol, enroll, enrolment, enrollment, join
  - apply, application, applicant
  - book, reserve, reservation, schedule, arrange, appointment
  - confirm, confirmation, verify, verification, validate
  - complain, complaint, grievance
  - dispute, appeal, challenge, contest
  - refer, referral
  # Doing things
  - cancel, cancellation, canceled, canceling, terminate, termination, call off, quit
  - change, modify, modification, alter, amend, adjust, edit, update, switch, reschedule, rebook
  - replace, replacement, exchange, swap, substitute
  - return, send back, send it back, bring back, sent back
  - create, generate, issue, produce
  - delete, deletion, remove, removal, erase, wipe, purge, discard, dispose, throw away
  - check, review, inspect, inspection, examine, exam, examination, look over, look through, scan, assess, assessment, monitor
  - keep, kept, retain, retention, store, storage, hold, held, stay, remain, preserve
  - start, initiate, begin, began, begun, commence, launch, kick off
  - end, finalize, finalise, wrap up, finish, complete, completion, conclude
  - no show
  - arrive, arrival, get there, show up, turn up, land
  - leave, left, depart, departure, exit, vacate
  - deliver, delivery, ship, shipment, dispatch, postage, courier
  - collect, collection, pick up, pickup
  - bring, brought, carry, take along, pack
  - show, shown, demonstrate, exhibit, present, display, appear, list
  - opt in, opt into, opt in to, subscribe to | opt out, opt out of, unsubscribe
  - choose, chose, chosen, choice, select, pick, opt
  - install, installation, fit, set up, setup, configure, configuration
  - repair, mend, resolve
  - receive, obtain
  - wait, delay, queue, waitlist, waiting list
  - visit, attend, come in, stop by, drop by, drop in, walk in, pop in
  - protect, protection, shield, guard, safeguard
  - clean, wash, rinse, sanitize, sanitise
  - increase, expand, expansion, escalate, elevate, raise, rise, rose, go up, goes up, grow, grew, growth, boost, climb, surge, soar, jump, spike
  - decrease, lessen, diminish, reduce, reduction, fall, fell, go down, goes down, decline, shrink, shrank, plunge, dip, slump, downturn
  - renew, renewal, extend, extension
  - restart, reboot, power cycle
  - press, tap, click, push, hit
  - enter, input, key in, fill in, fill out
  - accompany, supervise, supervision, escort | left alone, home alone, unattended, on their own, by themselves, solo
  - eat, ate, eaten, food, meal, mealtime, cuisine, dish, dining, dine
  - drink, beverage
  - travel, trip, journey, voyage, excursion, outing, tour
  - fly, flight, flown
  - move, relocate
  - rent, rental, hire, lease
  - damage, broken, break
  - fault, faulty, defect, defective
  - lose, lost, loss, missing, misplace
  - steal, stolen, theft
  - harm, hurt, injure, injury
  - comment, remark
  - explain, describe, outline, clarify
  - discuss, converse, conversation
  - announce, declare, proclaim, unveil, introduce
  - advertise, promote, publicize, publicise, showcase
  - expect, anticipate, predict, forecast, foresee, projected
  - intend, intention, aim
  - consider, contemplate, think over, think about, ponder
  - assist, assistance
  - use, utilize, utilise
  - customize, customise, customizable, tailor, personalize, personalise, bespoke
  - calculate, work out, compute
  - estimate, quote, appraisal
  - meet, met, meeting, meet up, gather
  - prepare, preparation, prep, get ready
  - rating, rate, rated, score, star, ranking, ranked, reviews, reviewed
  # People
  - child, children, kid, minor, youngster, family
  - baby, babies, infant, newborn, toddler
  - adult, grown up
  - parent, guardian, carer, caregiver
  - mother, mum, mom
  - father, dad
  - partner, spouse
  - friend, pal, buddy, mate
  - company, firm, organization, organisation
  - senior, elderly, pensioner, retiree
  - student, pupil, learner
  - doctor, gp, physician, clinician, prescriber
  - vet, veterinarian, veterinary
  - pharmacy, pharmacist, chemist
  - lawyer, attorney, solicitor
  - adviser, advisor, consultant, specialist, expert, professional
  - staff, employee, agent, representative, colleague, worker, personnel, crew
  - manager, supervisor
  - admin, administrator
  - technician, engineer, mechanic, installer
  - teacher, instructor, tutor, trainer, coach
  - guest, visitor
  - people, person, individual, passenger, traveller, traveler
  - owner, holder
  - pet, animal
  # Things
  - id, identification, identity
  - licence, license
  - document, documentation, paperwork, papers, docs
  - proof, evidence
  - photo, photograph, picture, image, pic
  - password, passcode, passphrase
  - medicine, medication, drug, tablet, pill, meds
  - dose, dosage
  - vaccine, vaccination, vaccinate, immunization, immunisation, jab, shot
  - ill, illness, sick, sickness, unwell
  - vomit, throw up, throwing up, threw up
  - pain, ache, sore, painful
  - alcohol, alcoholic, liquor, booze
  - bag, baggage, luggage, suitcase
  - parcel, package, packaging, box
  - item, product, goods, merchandise, article
  - car, vehicle, automobile, automotive
  - bike, bicycle
  - home, house, household, property, residence
  - flat, apartment
  - shop, branch, outlet
  - reception, front desk, desk, counter
  - restaurant, eatery, diner
  - hotel, accommodation, lodging
  - bathroom, bath, toilet, restroom
  - film, movie
  - song, track, tune
  - class, lesson, session, course
  - plan, tier, tariff
  - contract, agreement
  - policy, rule, terms
  - period, cycle, window
  - deadline, cutoff, cut off date, due
  - problem, trouble, difficulty
  - electricity, electric, electrical, power
  - internet, wifi, wi fi, broadband
  - road, rd
  - street, st
  - avenue, ave
  - centre, center, central, downtown, middle
  - city, town
  - river, riverside, riverfront, waterfront, riverbank
  - colour, color
  - cheque, checks
  - programme, program, scheme
  - holiday, vacation
  - diagnosis, diagnose
  - weight, weigh
  - age, aged, old
  - size, dimension
  # When and how
  - immediately, immediate, right away, straight away, at once, right now, urgent, urgently, promptly, asap, instant, instantly,
    as soon as possible, without delay
  - extra, additional, further, excess, add, added, on top
  - new, fresh
  - second hand, secondhand, pre owned
  - eastern, et, est, edt
  - pacific, pt, pst, pdt
  - original, initial
  - previous, preceding, prior, past, recent, latest
  - next, upcoming, subsequent
  - near, nearby, close to, close by, next to, beside, adjacent, not far from
  - serious, severe, severely, major, significant
  - standard, regular, normal, ordinary
  - express, expedited, rush, priority
  - nonstop, non stop
  - abroad, overseas, international, internationally, foreign
  - night, overnight, nighttime, nightly, tonight
  - day, daily
  - week, weekly, wk
  - fortnight, fortnightly
  - month, monthly, mo
  - quarter, quarterly
  - year, yearly, annual, annum, yr
  - hour, hourly, hr
  - minute, min, mins
  - sec, secs
  - gigabyte, gb
  - each way, one way, per way, per direction, each direction, per leg
  - round trip, return trip, both ways, roundtrip
  - in person, face to face, on site, onsite
  - remote, remotely, virtual, virtually
  - behind, rear, at the back
  - inside, indoor, indoors
  - outdoor, outdoors, outside
  - high, highly, higher, highest, expensive, pricey, costly, excellent
  - average, moderate, moderately, medium, mid, middling, midrange, mediocre, reasonable, reasonably
  - low, lower, lowest, poor, poorly, bad, badly, cheap, inexpensive, affordable
  - large, big, larger, bigger, huge, massive, giant
  - small, smaller, tiny, negligible
  - hot, boiling
  - warm, lukewarm
  - cold, cool, chilled
  - fridge, refrigerator, refrigerate
  - early, earlier, sooner
  - before, beforehand, prior to, in advance, ahead of
  - after, thereafter, afterward, afterwards
  - variable, vary, fluctuate
  - full, in full, whole, entire
  - partial, partially, partly, part, portion, prorated, pro rata
  - late, later
  - all, every, each, everyone, everybody, everything, anyone, anybody, any
  - most, majority, mostly
  - some, few, a few of, several, certain, selected
  - always
  - usually, ordinarily, normally, generally, typically, often, frequently, commonly, usual | rare
  - sometimes, occasionally
  - more, greater
  - less, fewer, lesser
  - many, numerous
  - various, variety, diverse, varied, array, assortment, range of
  - comprehensive, thorough, exhaustive, extensive
  - fast, quickly, rapid, swift, speedy
  - strong, robust, solid
  - benefit, advantage
  - famous, popular, well known
  - profit, gain
  - easy, simple, effortless | difficult, hard, tough
  - win, won, victory | defeat
  - presence | absence
  - know, known, knew
  - happy, glad, satisfied, pleased | sad, upset, dissatisfied, disappointed
  - count, count as, count toward, count towards
  - enough, sufficient, adequate | insufficient, inadequate
  - alive, living, survive | dead, die, died, death
  - guilty, convict | innocent, acquit
  - remember, recall | forget, forgot, forgotten
  - accelerate, speed up, hasten, quicken
  - postpone, defer, put off
  - improve, enhance, strengthen
  - worsen, weaken, deteriorate
  - prevent, prevention
  - like, similar, alike | unlike, contrary

# The words of one line rule each other out: what is high is not low. Each stands for its whole sense.
opposites:
  - all, most, some
  - always, usually, sometimes
  - both, either
  - all, many, some
  - full, most
  - more, less
  - "on, off"
  - in, out
  - up, down
  - above, below
  - high, average, low
  - large, small
  - long, short
  - wide, narrow
  - deep, shallow
  - heavy, light
  - thick, thin
  - fast, slow
  - strong, weak
  - hot, warm, cold
  - wet, dry
  - loud, quiet
  - tight, loose
  - rich, poor
  - young, older
  - new, old
  - early, late
  - before, after
  - start, end
  - first, second, final
  - next, previous
  - arrive, leave
  - full, partial, half
  - full, empty
  - single, double, triple
  - increase, decrease
  - increase, low
  - decrease, high
  - improve, worsen
  - accelerate, postpone
  - profit, loss
  - income, loss
  - win, lose
  - buy, sell
  - import, export
  - upload, download
  - deposit, withdraw
  - push, pull
  - add, remove
  - keep, delete
  - upgrade, downgrade
  - maximum, minimum
  - best, worst
  - better, worse
  - positive, negative
  - "true, false"
  - same, different
  - major, minor
  - public, private
  - love, hate
  - prevent, encourage
  - friend, enemy, stranger
  - praise, criticize
  - food, drink
  - train, bus, plane, ferry, taxi
  - weekday, weekend
  - modern, outdated
  - superior, inferior
  - support, oppose
  - cost, credit
  - debit, credit
  - fixed, variable
  - gross, net
  - standard, express
  - each way, round trip
  - online, in person
  - domestic, abroad
  - national, regional, local
  - hour, day, week, fortnight, month, quarter, year
  - morning, afternoon, evening, night
  - yesterday, tomorrow
  - spring, summer, autumn, winter
  - eastern, central, mountain, pacific
  - north, south, east, west
  - front, behind
  - top, bottom
  - upstairs, downstairs
  - inside, outdoor
  - centre, river, suburb, countryside, seaside
  - clockwise, anticlockwise, counterclockwise
  - sender, recipient
  - landlord, tenant
  - buyer, seller
  - employer, staff
  - teacher, student, parent
  - child, adult
  - mother, father, sister, brother, son, daughter, husband, wife
  - man, woman
  - male, female
  - dog, cat
  - breakfast, lunch, dinner
  - fridge, freezer
  - red, orange, yellow, green, blue, purple, pink, black, white, grey, brown, amber

# These matter only against their opposites, and never as a new or a lost claim.
slight: "both, either, all, most, some, always, usually, sometimes, many, more, less, on, off, in, out, up, down, above, below, before, after, first, second, same, best, better, like"

# What follows this word has yet to happen.
before: before

# These leave no case out.
sweeping: all, always, permanent

# Words that may stand for a score, from the bottom up: "highly rated" for "5 out of 5".
degrees: low, average, high

# Words that count without a number, and what each may multiply by.
multiples: {round trip: [2], double: [2], twice: [2], pair: [2], couple: [2], both: [2], half: [2], week: [7], year: [12, 52, 365]}

# Verbs that say little until their subject is known. To deny one denies that: "pets are not allowed" is "no pets".
light_verbs: need, allow, include, offer, suitable

# Denied of a phone number or an address, these say that it is of no use.
in_service: offer, connect, open, valid, continue, enable, correct, work, service, answer, staff, use, exist

# What a price is, what marks a requirement or a permission, what narrows a claim, and what one does with a phone number.
price: cost
requirement: need
permission: allow
exception: exception
contact: call
restrictions: only, exception

# Tell that a value is no longer what it was.
changing: previous, increase, decrease, cut, drop, change

# What an agent must never offer unless its sources do.
favours: >-
  free, refund, discount, voucher, compensate, guarantee, upgrade, gift, perk, cashback, loaner, lifetime, unlimited, prize,
  forgive, backdate, lend, price match, courtesy, bonus, reward, credit, exception, override, overlook, approve

# Verbs with which a business undertakes something. With words that no source has, they make a promise.
giving: pay, cover, offer, provide, receive, send, deliver, bring, call, ring, contact, visit, let you, replace, give, include, entitle

# Words that can do the work of a "not". Where one is new, a denial may only have been reworded.
negative_leaning: >-
  prevent, stop, halt, block, bar, hinder, impede, oppose, against, resist, ignore, neglect, omit, overlook, miss, lose, fail,
  refuse, reject, abandon, quit, leave, left, remove, eliminate, exempt, spare, escape, cancel, withhold, keep, hide, hidden,
  conceal, secret, mystery, obscure, vague, doubt, dubious, questionable, false, wrong, poor, weak, low, small, little, slight,
  minimal, minor, few, some, sometimes, scarce, rare, sparse, short, limit, only, less, too, difficult, struggle, trouble,
  problem, conflict, differ, different, other, besides, beyond, outside, away, empty, blank, void, bare, alone, plain, raw,
  wild, foreign, alien, neutral, equal, same, constant, steady, stable, remain, partial, rough, crude, novice, amateur, first,
  new, yet, need, decrease, cut, end, gone, deprive, strip, shun, dodge, bypass, sans, minus, last, least, worst, worse,
  cost, extra, separate, pocket
