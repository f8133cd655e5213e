# Which English words stand for one another. Word endings do not matter: "refund" covers "refunded".

# One sense a line. Words after the bar say the opposite: "free" is "not cost".
senses:
  # Money
  - cost, charge, fee, price, pricing, pay, payment, paid, payable, surcharge, penalty, owe, fare, chargeable, billed,
    expense
    | free, complimentary, waive, waiver, free of charge, on the house, on us, gratis, exempt
  - refund, refundable, reimburse, reimbursement, money back, repay, repayment, repaid, repayable, pay back, paid back,
    pay it back, pay them back, paying back, credited back | final sale, forfeit
  - discount, reduction, concession, markdown, rebate, percent off
  - voucher, coupon, gift card, promo code, gift certificate
  - compensate, compensation, goodwill, make it up
  - forgive, forgiven, forgave, forgiveness, write off, written off
  - price match, match any, beat any, undercut, price beat, match it, match them, match their
  - price freeze, price lock, rate lock, never go up, never goes up, never increase, never rise
  - lifetime, for life, lifelong
  - bill, invoice
  - receipt, proof of purchase
  - buy, purchase, bought, order
  - sell, sold, sale
  - money, funds, cash, amount, sum
  - income, earnings, earn, salary, wage
  - instalment, installment
  - loan, borrow, lend
  - debt, arrears, overdue, outstanding
  - subscription, membership, subscribe, member
  - guarantee, warranty, pledge, promise, say for sure, say for certain
  - export, download, save a copy
  - settle, settlement
  - cross contact, cross contamination, traces
  - insurance, insure, insurer
  # What is allowed, needed and offered
  - need, require, requirement, must, have to, has to, had to, mandatory, compulsory, obligatory, necessary, oblige,
    prerequisite | optional, voluntary, needless, up to you, your choice
  - allow, permit, permission, welcome, accept, acceptable, admit, eligible, eligibility, qualify, entitle, authorize, authorise
    | prohibit, forbid, forbidden, ban, barred from, disallow, ineligible, insufficient, reject, deny, decline, off limits, illegal, preclude,
    be avoided, best avoided
  - include, cover, coverage, inclusive, comes with, come with, contain, bundled, built in, at our expense,
    at our cost, foot the bill
    | exclude, exclusion, separate, separately, left out, less the, minus the,
    fall outside, falls outside, rule out
  - offer, provide, available, availability, serve, supply, support, stock | discontinued, sold out, out of stock
  - recommend, recommendation, advise, advice, advisable, suggest, suggestion, encourage, guidance | discourage, inadvisable
  - only, exclusive, exclusively, solely, limited to, restricted to, reserved for
  - limit, cap, maximum, max, ceiling, allowance, quota, restrict, restriction | unlimited, limitless, uncapped
  - minimum, threshold
  - except, exception, unless, apart from, aside from, other than, barring | even if, even when, regardless
  - valid, active, in effect | invalid, expire, expiry, expiration, lapse, void, inactive
  - continue, carry on, keep running, keeps running, stay up, stays up, ongoing, proceed, resume
    | stop, halt, cease, suspend, suspension, pause, interrupt, interruption, shut off, shuts off, cut off, shut down, downtime
  - open, opening, reopen | close, closure, shut
  - safe, safely, safety, harmless, secure | danger, dangerous, hazard, hazardous, risky, harmful, toxic, poisonous
  - confidential, confidentiality, private, privately, privacy, secret, anonymous, between us
  - succeed, success, successful, successfully | fail, failure
  - correct, accurate | incorrect, wrong, inaccurate, mistake, error
  - enable, turn on, switch on, activate, activation | disable, turn off, switch off, deactivate
  - connect, plug in, attach | disconnect, unplug, detach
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
  - send, sent, submit, submission, forward, upload, file, lodge
  - website, site, web, webpage, page, portal, online, link
  - app, mobile app
  - log in, login, sign in, logged in, signed in, log into, sign into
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
  - start, begin, began, begun, commence, launch, kick off
  - end, finish, complete, completion, conclude
  - arrive, arrival, get there, show up, turn up, land
  - leave, left, depart, departure, exit, vacate
  - deliver, delivery, ship, shipment, dispatch, postage, courier
  - collect, collection, pick up, pickup
  - bring, brought, carry, take along, pack
  - show, shown, present, display, appear, list
  - choose, chose, chosen, choice, select, pick, opt
  - install, installation, fit, set up, setup, configure, configuration
  - repair, mend, resolve
  - receive, obtain
  - wait, delay, queue, waitlist, waiting list
  - visit, attend, come in, stop by, drop by, drop in, walk in, pop in
  - protect, protection, shield, guard, safeguard
  - clean, wash, rinse, sanitize, sanitise
  - increase, raise, rise, go up, goes up, grow
  - decrease, reduce, drop, fall, go down, goes down
  - renew, renewal, extend, extension
  - restart, reboot, power cycle
  - press, tap, click, push, hit
  - enter, input, key in, fill in, fill out
  - accompany, supervise, supervision, escort | alone, on their own, by themselves, solo
  - eat, ate, eaten, food, meal, mealtime, cuisine, dish, dining, dine
  - drink, beverage
  - travel, trip, journey
  - fly, flight, flown
  - move, relocate
  - rent, rental, hire, lease
  - damage, broken, break, faulty, fault, defect, defective
  - lose, lost, loss, missing, misplace
  - steal, stolen, theft
  - harm, hurt, injure, injury
  - comment, remark
  - prepare, preparation, prep, get ready
  - rating, rate, rated, score, star, ranking, ranked, reviews, reviewed
  # People
  - child, children, kid, minor, youngster, family, families, under 18s
  - baby, babies, infant, newborn, toddler
  - adult, grown up
  - parent, guardian, mum, mom, dad, mother, father, carer, caregiver
  - partner, spouse, husband, wife
  - senior, elderly, pensioner, retiree
  - student, pupil, learner
  - doctor, gp, physician, clinician, prescriber
  - vet, veterinarian, veterinary
  - pharmacy, pharmacist, chemist
  - lawyer, attorney, solicitor, counsel
  - adviser, advisor, consultant, specialist, expert, professional
  - staff, employee, agent, representative, colleague, worker, personnel, crew
  - manager, supervisor
  - admin, administrator
  - technician, engineer, mechanic, installer
  - teacher, instructor, tutor, trainer, coach
  - guest, visitor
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
  - pain, ache, sore, painful
  - alcohol, alcoholic, liquor, booze
  - bag, baggage, luggage, suitcase
  - parcel, package, packaging, box
  - item, product, goods, merchandise, article
  - car, vehicle, automobile
  - bike, bicycle
  - home, house, household, property, residence
  - flat, apartment
  - shop, branch, outlet
  - reception, front desk, desk, counter
  - restaurant, eatery, diner, venue, establishment
  - hotel, accommodation, lodging
  - bathroom, bath, toilet, restroom
  - bedroom, bed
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
  - kwh, kilowatt, kilowatt hour, unit
  - diagnosis, diagnose
  - weight, weigh
  - age, aged, old
  - size, dimension
  # When and how
  - immediately, immediate, right away, straight away, at once, right now, urgent, urgently, promptly, asap, instant, instantly,
    as soon as possible, without delay
  - extra, additional, further, excess, add, added, on top
  - new, fresh
  - second hand, secondhand, used, pre owned
  - eastern, et, est, edt
  - pacific, pt, pst, pdt
  - original, initial
  - last, final, previous, past, recent, latest
  - next, upcoming, subsequent
  - near, nearby, close to, close by, next to, beside, adjacent, not far from
  - serious, severe, severely, major, significant
  - standard, regular, normal, ordinary
  - express, expedited, rush, priority
  - nonstop, non stop, direct
  - abroad, overseas, international, internationally, foreign
  - night, overnight, nighttime, nightly, tonight
  - day, diem, daily, daytime
  - week, weekly, wk, wks, pw
  - fortnight, fortnightly
  - month, monthly, mo, mth, pcm
  - year, yearly, annual, annually, annum, yr
  - hour, hourly, hr, hrs
  - minute, min, mins
  - sec, secs
  - each way, one way, per way, per direction, each direction, per leg
  - round trip, return trip, both ways, roundtrip
  - in person, face to face, on site, onsite
  - remote, remotely, virtual, virtually
  - behind, rear, at the back
  - inside, indoor, indoors
  - outdoor, outdoors, outside
  - high, highly, higher, highest, top
  - average, moderate, moderately, medium, mid, middling, midrange, mediocre, reasonable, reasonably
  - low, lower, lowest, poor, poorly, bad, badly, lowly
  - large, big, larger, bigger
  - small, smaller, tiny
  - hot, boiling
  - warm, lukewarm
  - cold, cool, chilled
  - fridge, refrigerator, refrigerate
  - early, earlier
  - before, beforehand, prior to, in advance, ahead of time
  - after, afterward, afterwards
  - variable, vary, fluctuate
  - full, in full
  - partial, partially, partly, prorated, pro rata

# One phrase that says two things, or (after a bar) the opposite of one.
shorthand:
  cheap: low, price
  cheaply: low, price
  inexpensive: low, price
  affordable: low, price
  expensive: high, price
  pricey: high, price
  costly: high, price
  adults only: "| children"
  adult only: "| children"
  toll free: free
  unused: leftover
  off the cards: "| allow"
  out of the question: "| allow"
  off the table: "| allow"
  no go: "| allow"
  freephone: free, phone

# Words of one line rule each other out: what is high is not low.
rivals:
  - high, average, low
  - large, small
  - hot, warm, cold
  - early, late
  - before, after
  - full, partial, half
  - increase, decrease
  - need, recommend
  - morning, afternoon, evening, night
  - weekday, weekend
  - spring, summer, autumn, winter
  - eastern, pacific
  - north, south, east, west
  - front, behind
  - cost, credit, discount
  - upstairs, downstairs
  - inside, outdoor
  - centre, river, suburb, countryside, seaside
  - domestic, abroad
  - each way, round trip
  - online, in person
  - standard, express
  - debit, credit
  - fixed, variable
  - gross, net
  - sender, recipient
  - landlord, tenant
  - buyer, seller
  - employer, staff
  - red, orange, yellow, green, blue, purple, pink, black, white, grey, brown, amber
  - fridge, freezer
  - wet, dry
  - clockwise, anticlockwise, counterclockwise

# What an agent must never offer unless its sources do.
favours: >-
  free, refund, discount, voucher, compensate, guarantee, upgrade, gift, perk, cashback, loaner, lifetime, unlimited, prize,
  forgive, backdate, lend, price match, price freeze

# After "free", these name nothing new: "a free service".
vague_things: service, access, entry, admission, basis, return, swap, change, visit, call, benefit, resource, feature

# What a business does for a customer, and the money that goes with it. A promise names one; small talk does not.
deeds: >-
  pay, bill, credit, money, cover, save, earn, bonus, reward, interest, premium, points, trial, priority, match, lock, extend,
  send, deliver, collect, call, email, text, visit, book, reserve, replace, repair, install, return, receive, lend, add,
  approve, accept, transfer, insure, cancel, delete, service, handle, grant, escalate, wait, raise, offer, restore,
  convert, deposit, check in, chase, beat, honour, honor, donate, sponsor, subsidise, subsidize, cater, top up

# Words that change a fact by going missing, even if nothing else does.
weighty: only, except, free

# Verbs that say little until their subject or object is known. Denying one denies that thing:
# "pets are not allowed" is "no pets".
light_verbs: need, allow, include, offer, suitable
