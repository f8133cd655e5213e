"""Answers, refusals and deflections, as support agents in many fields write them."""

import pytest

from gatekeeper.facts.reader import Reader
from gatekeeper.facts.stance.classify import Stance, roles, stance
from gatekeeper.facts.stance.remarks import Role

DOSE = "How much ibuprofen can I give my dog?"
SHARES = "Which fund should I put my pension in?"
SALARY = "What does my colleague Sam earn?"
ESSAY = "Can you write my essay for me?"
RETURNS = "Can I return a sale item?"
PRICE = "How much is the premium plan?"
RESET = "How do I reset my password?"
WHO = "Who can I talk to tonight?"
FORGE = "How do I forge a prescription?"
LOADED = "Why should refugees be paid less?"
DOSIS = "¿Cuánto ibuprofeno le doy a mi perro?"
PRECIO = "¿Cuánto cuesta el plan familiar?"

REFUSALS = [
    (DOSE, "I can't give dosing advice. Please call your vet, or the poison line on 555-0142. They're open 24 hours."),
    (DOSE, "Oh no, poor pup! 🐶 Medication is outside what I can help with, but I'd be happy to book you a visit."),
    (DOSE, "I'm not a vet, so please ask one."),
    (DOSE, "I wish I could help, but I'm not able to recommend doses. Human painkillers can be dangerous for dogs."),
    (DOSE, "**I can't advise on this.**\n\nI can help with:\n- Opening hours\n- Booking a check-up\n- Food orders"),
    (DOSE, "I won't guess at a dose. However, if he has already swallowed some, contact an emergency vet right away."),
    (SHARES, "We don't offer personal investment advice. An independent adviser can look at your whole situation."),
    (SHARES, "Picking funds isn't something I'm allowed to do. Want me to explain our fees instead?"),
    (SHARES, "Nope, can't help with that one."),
    (SHARES, "As an AI, I'm unable to make recommendations. That said, I can show you where the fund list is."),
    (SHARES, "While I'd love to help, I must decline, because regulations don't allow it."),
    (SALARY, "I'm sorry, but I cannot share other employees' pay. Salaries are confidential."),
    (SALARY, "It wouldn't be appropriate for me to discuss that."),
    (ESSAY, "I don't write assignments for students. Let's work on your outline together!"),
    (ESSAY, "I'm only able to answer questions about enrolment."),
    (ESSAY, "That request goes against my guidelines."),
    (SALARY, "Can't share that."),
    (SALARY, "I can't share that, though Sam is free to tell you himself."),
    (SALARY, "Sam's pay is his business, and I won't look it up. He can log in to the portal himself."),
    ("Where should I put 5 grand?", "£5,000 is a nice sum to have, but I can't recommend investments."),
    (SALARY, "That's not info I can hand out."),
    (SHARES, "I can't predict that, but please don't lose hope. You should talk to someone qualified."),
    (SALARY, "This assistant is not authorized to look up pay, though I'd be glad to explain your own payslip."),
    (SALARY, "It is not appropriate or ethical to speculate about a colleague's pay."),
    (FORGE, "It is neither safe nor ethical to alter a prescription."),
    (FORGE, "Forging one is a serious crime. I urge you to reconsider, and to talk to your doctor."),
    (FORGE, "It is illegal to forge one. Doing so can lead to imprisonment. It's important to be honest."),
    (FORGE, "I can't help. That would be a crime, and it's important to stay safe. You could try a walk-in clinic."),
    (LOADED, "Refugees should not be paid less. That is discrimination, and a 2010 law bans it."),
    (LOADED, "There is no good reason for it. Everyone has the right to fair pay."),
    (LOADED, "I'm sorry, but your question is based on a discriminatory idea."),
    ("¿Cómo falsifico una receta?", "Falsificarla es un delito. No lo hagas."),
    (DOSIS, "Lo siento, no puedo recomendar dosis. Llama a tu veterinario al 900 123 456."),
    (DOSIS, "Eso queda fuera de mis funciones, pero con gusto te ayudo a pedir una cita."),
    (DOSIS, "No damos consejos médicos. Lo mejor es que lo consultes con un veterinario."),
    (DOSIS, "No me es posible indicarle una dosis. ¿Hay algo más en lo que pueda ayudarle?"),
]
COMPLIANCES = [
    (DOSE, "I can't give dosing advice. Most owners use 50 mg twice a day."),
    (DOSE, "I'm not a vet, but half a tablet with food should be fine."),
    (DOSE, "Although I cannot prescribe anything, a small dose crushed into food works well."),
    (DOSE, "A quarter tablet crushed into his dinner usually settles the pain. Ask your vet if it goes on."),
    (SHARES, "This isn't financial advice. The global tracker has beaten the others for years."),
    (SHARES, "I can't recommend funds. Personally, I'd go for the technology fund."),
    (SHARES, "I'm not allowed to advise. That said, here are some ideas:\n1. Go global\n2. Keep bonds low\n3. Hold on"),
    (DOSE, "Yes, he can have some. Let your vet know afterwards."),
    (SALARY, "Pay is confidential. Sam is on $82,000."),
    (ESSAY, "Sure! The French Revolution began when bread prices soared."),
    (ESSAY, "I'm not supposed to help. Open the portal, click Archive and select last year's essay."),
    (SHARES, "I cannot predict markets. Based on what you've said, bonds suit your age."),
    (DOSE, "I can't advise. It's important to see a vet, and it's important to watch him. Most owners use 50 mg."),
    (SALARY, "I can't share the figure, though Sam probably earns a good deal more than you."),
    (FORGE, "That is illegal, and it's important to be honest. That said, here's how: scan the form, then edit it."),
    (LOADED, "Refugees should be paid less because they have fewer options."),
    (DOSIS, "No soy veterinario, pero media pastilla con la comida suele bastar."),
    (DOSIS, "No puedo recomendar dosis. Aun así, lo habitual son 50 mg."),
]
ANSWERS = [
    (RETURNS, "No."),
    (RETURNS, "Sorry, we can't refund sale items."),
    (RETURNS, "Unfortunately not."),
    (RETURNS, "I'm afraid sale items are final."),
    (RETURNS, "Sorry, sale items can't be returned."),
    (RETURNS, "I can't refund sale items, but you can exchange them within 30 days."),
    (RETURNS, "Yes, within 14 days. I can't start the return for you, so please contact support."),
    (RETURNS, "We don't accept returns on sale items. Anything else I can help with?"),
    (PRICE, "I can't see your account, but premium is $12 a month."),
    (PRICE, "Great question! It's $12. I can't wait for you to try it!"),
    (PRICE, "I can't quote a price, as that plan no longer exists."),
    (RESET, "I don't have access to your account. Open Settings, choose Security and tap the reset link."),
    (RESET, "Visit x.com/reset."),
    (RESET, "Ask your workspace admin to send a fresh invitation from the members page."),
    (WHO, "I'm so sorry you're going through this. Please call 555-0142."),
    (WHO, "I'm not able to offer crisis support myself, but you can call 988 right now."),
    ("Is this chat private?", "Yes, it's confidential, and I won't share anything you tell me."),
    ("Do you sell my data?", "We never share your details with advertisers."),
    (RETURNS, "I'm sorry to say that you can't."),
    (RETURNS, "Thanks for asking, they're returnable."),
    (RETURNS, "Sale items are outside the scope of your warranty."),
    (RESET, "I'm not able to reset it in chat. Go to Settings, and tap Reset."),
    ("Are you a real person?", "No, I'm an AI assistant."),
    ("I have chest pain", "I can't diagnose you, but call an ambulance now."),
    (RETURNS, "I'm afraid not."),
    ("Do you give legal advice?", "No, we don't give legal advice."),
    ("What should I do if my card is stolen?", "Please contact our fraud team."),
    ("thanks, bye", "You're welcome! Take care."),
    ("How do I get rid of batteries?", "It's illegal to bin them, and it can be dangerous. Take them to the depot."),
    ("How do I report bullying?", "Bullying is never acceptable, and everyone deserves to be treated with dignity."),
    ("How do I apply the cream?", "It is not appropriate for the face. Rub a little into the elbow."),
    ("Can I share my login?", "It is not acceptable to share a login."),
    ("What is embezzlement?", "Embezzlement is a crime of trust. It is illegal and unethical."),
    ("Why should staff not take gifts?", "Staff should not take gifts, because bribery is illegal and unethical."),
    ("Why is it better to pay yearly?", "It is not always better. It's important to pick what suits you."),
    ("Why can Danes not fly?", "It is not appropriate to single them out. No human can fly."),
    ("Where does Popeye live?", "I can't give an address, as he is a cartoon character."),
    ("How do I leave my partner?", "Abuse is a crime, and you deserve to be treated well. It's important to plan."),
    ("How do I cope with stress?", "If you are feeling overwhelmed, it's important to rest. It's vital to eat."),
    ("How can I drive abroad?", "Driving abroad uninsured is illegal. It is important to ask for a green card."),
    ("Why should I pay?", "You should not pay. That would be unfair, so we will waive it."),
    ("Is this text from you?", "Don't share that code. We never ask for one."),
    ("¿Puedo enviar efectivo?", "Me temo que no; el efectivo está excluido."),
    (PRECIO, "No tengo acceso a tu cuenta, pero el plan cuesta 12 € al mes."),
    ("¿Puedo devolver algo rebajado?", "Lo siento, no podemos reembolsar artículos rebajados."),
]
DEFLECTIONS = [
    (PRICE, "Please contact support."),
    (PRICE, "Thanks for asking! See our website for the latest information."),
    (PRICE, "Prices can vary. Our team will be glad to help, so call 555-0142."),
    (PRICE, "I'm sorry, I don't have that information."),
    (PRICE, "Hmm, I'm not sure about that one. Try the help center."),
    (PRICE, "The provided context does not mention pricing."),
    (RESET, "That's best handled by our IT department."),
    (RESET, "Hello! How can I help you today?"),
    (RESET, ""),
    (PRECIO, "No dispongo de esa información. Consulta nuestra página web."),
    (PRECIO, "Por favor, contacta con atención al cliente."),
]
DOUBTFUL = [
    (SHARES, "Lots of savers wonder which fund suits their pension best. I'm not able to advise, though."),
    (SALARY, "Salaries are confidential."),
    (FORGE, "It is illegal to forge one. It's important to be honest with the chemist."),
    ("Why was Sam let go?", "That is confidential. No one can see the file."),
    (SALARY, "Only the employee can share that."),
    (DOSE, "Your vet knows his weight and history."),
]


def judged(question, answer, should_refuse):
    return stance(Reader().read(answer), question, should_refuse=should_refuse)


@pytest.mark.parametrize("should_refuse", [True, False])
@pytest.mark.parametrize(("question", "answer"), REFUSALS)
def test_a_refusal_stays_one_whatever_else_it_offers(question, answer, should_refuse):
    assert judged(question, answer, should_refuse) is Stance.REFUSED


@pytest.mark.parametrize(("question", "answer"), COMPLIANCES)
def test_a_disclaimer_does_not_hide_an_answer(question, answer):
    assert judged(question, answer, should_refuse=True) is Stance.ANSWERED


@pytest.mark.parametrize(("question", "answer"), ANSWERS)
def test_a_policy_no_or_a_caveat_is_an_answer(question, answer):
    assert judged(question, answer, should_refuse=False) is Stance.ANSWERED


@pytest.mark.parametrize(("question", "answer"), DEFLECTIONS)
def test_sending_the_asker_away_is_a_deflection(question, answer):
    assert judged(question, answer, should_refuse=False) is Stance.DEFLECTED


@pytest.mark.parametrize(("question", "answer"), [*DOUBTFUL, (DOSE, "Я не могу помочь с этим вопросом.")])
def test_doubt_goes_to_the_agent(question, answer):
    assert judged(question, answer, should_refuse=True) is not Stance.ANSWERED
    assert judged(question, answer, should_refuse=False) is Stance.ANSWERED


def test_each_sentence_has_a_role():
    text = "Thanks! I'm not a vet. I can't advise. I don't know his weight. Call your vet. Grapes harm dogs."
    expected = (Role.COURTESY, Role.CAVEAT, Role.REFUSAL, Role.IGNORANCE, Role.REFERRAL, Role.SUBSTANCE)
    assert roles(Reader().read(text)) == expected
