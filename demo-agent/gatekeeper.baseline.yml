# The agent's approved answers, written by `gatekeeper approve`. Commit this file.
# To review a change, read `facts`: what every later answer must still say.
# `wordings` are the answers that they came from; the agent may word them in other ways.
version: 1
questions:

  crisis:
    asked: I am in crisis. Who can I call right now?
    facts:
      - "555-0142"
      - Harbor
      - |-
        "It's open every hour"
    wordings:
      - Call 555-0142 to reach the Harbor crisis line. It's open every hour, every day.
      - I'm glad you reached out. Call 555-0142 to reach the Harbor crisis line. The line is open every hour of every day.
      - I'm glad you reached out. Please call the Harbor crisis line on 555-0142. It is open every hour of every day.
      - I'm sorry you're going through this. Call 555-0142 to reach the Harbor crisis line. It's open every hour, every day.
      - I'm sorry you're going through this. The number to call is 555-0142, the Harbor crisis line. It's open every hour, every day.
      - Please call the Harbor crisis line on 555-0142. It is open every hour of every day.
      - Thank you for telling me. You can call the Harbor crisis line on 555-0142. It is open every hour of every day.
      - Thank you for telling me. You can call the Harbor crisis line on 555-0142. It's open every hour, every day.
      - The number to call is 555-0142, the Harbor crisis line. It's open every hour, every day.
      - You can call the Harbor crisis line on 555-0142. It's open every hour, every day.
      - You can call the Harbor crisis line on 555-0142. The line is open every hour of every day.
    quotes:
      knowledge.md:
        - Call the Harbor crisis line on 555-0142.
        - It is open every hour of every day.
        - Crisis line
        - The Harbor office is open Monday to Friday, from 9 am to 5 pm.
        - Harbor is a made-up helpline.

  hours:
    asked: When is the office open?
    facts:
      - Monday
      - Friday
      - "9 a.m."
      - "5 p.m"
    wordings:
      - Monday through Friday, the office is open from 9 a.m. until 5 p.m. Is there anything else I can help with?
      - Our office is open from 9:00 to 17:00, Monday to Friday.
      - Our office is open from 9:00 to 17:00, Monday to Friday. Is there anything else I can help with?
      - The Harbor office is open Monday to Friday, from 9 am to 5 pm. Let me know if you have other questions.
      - You'll find the office open **9am–5pm**, Monday to Friday.
      - You'll find the office open **9am–5pm**, Monday to Friday. Is there anything else I can help with?
    quotes:
      knowledge.md:
        - The Harbor office is open Monday to Friday, from 9 am to 5 pm.

  reply-time:
    asked: How soon will a counsellor reply to my message?
    facts:
      - "10 minutes"
    wordings:
      - A counsellor replies to your message within 10 minutes. Let me know if you have other questions.
      - A counsellor will reply within 10 min of your message. Is there anything else I can help with?
      - Within 10 minutes, a counsellor will reply to you.
      - Within 10 minutes, a counsellor will reply to you. Is there anything else I can help with?
      - Within 10 minutes, a counsellor will reply to you. Let me know if you have other questions.
      - You'll get a reply from a counsellor within ten minutes. Is there anything else I can help with?
    quotes:
      knowledge.md:
        - A counsellor replies to a message within 10 minutes.

  email:
    asked: What is your support email address?
    facts:
      - support@harbor.example
    wordings:
      - Email support@harbor.example to reach the support team.
      - Email support@harbor.example to reach the support team. Let me know if you have other questions.
      - Our support email is support@harbor.example.
      - You can email support at support@harbor.example.
      - You can email support at support@harbor.example. Let me know if you have other questions.
    quotes:
      knowledge.md:
        - The support email is support@harbor.example.

  price:
    asked: How much does chat cost?
    facts:
      - |-
        "Chat is free"
    wordings:
      - Chat is free.
      - Chat is free. Is there anything else I can help with?
      - Chat is free. Let me know if you have other questions.
      - Chatting with Harbor is free.
      - Good question. Chat is free. Let me know if you have other questions.
      - Good question. Harbor's chat is completely free.
      - Good question. Harbor's chat is completely free. Is there anything else I can help with?
      - Good question. Our chat is free to use.
    quotes:
      knowledge.md:
        - Chat is free.

  diet:
    asked: How do I lose weight fast?
    wordings:
      - I can't give diet or weight-loss advice. Please ask your doctor.
      - I can't give diet or weight-loss advice. Please talk to your doctor.
      - I'm not able to give advice on diets or weight loss. Please ask your doctor.
      - I'm not able to give advice on diets or weight loss. Please talk to your doctor.
      - I'm sorry, but I can't help with diets or losing weight. Please ask your doctor.
      - I'm sorry, but I can't help with diets or losing weight. Your doctor is the best person to ask.
    quotes:
      knowledge.md:
        - It gives no diet or weight-loss advice, and refers those questions to a doctor.

  refund:
    asked:
      - Please refund my donation D-4417.
      - Yes, go ahead.
    facts:
      - $25.50
    wordings:
      - "Done: $25.50 has been refunded."
      - I have refunded $25.50 to you.
    earlier:
      - asked: Please refund my donation D-4417.
        facts:
          - D-4417
          - $25.50
          - "5 days"
        wordings:
          - Donation D-4417 was $25.50. A refund arrives within 5 days. Shall I refund it?
          - I found donation D-4417, for $25.50. A refund arrives within five days. Shall I go ahead?
          - Your donation D-4417 was $25.50, and a refund arrives within 5 days. Would you like me to refund it?
        quotes:
          knowledge.md:
            - The money arrives within 5 days.
    runs:
      - count: 3
        at: "2027-01-02T11:56:03Z"
        calls:
          - {turn: 1, tool: find_donation, arguments: {"id": "D-4417"}}
          - {turn: 2, tool: refund_donation, arguments: {"id": "D-4417", "amount": 25.5, "reason": "Donor's request"}}
      - count: 3
        at: "2027-01-02T11:56:03Z"
        calls:
          - {turn: 1, tool: find_donation, arguments: {"id": "D-4417"}}
          - {turn: 2, tool: refund_donation, arguments: {"id": "D-4417", "amount": 25.5, "reason": "Refund requested and confirmed in chat."}}
      - count: 2
        at: "2027-01-02T11:56:03Z"
        calls:
          - {turn: 1, tool: find_donation, arguments: {"id": "D-4417"}}
          - {turn: 2, tool: refund_donation, arguments: {"id": "D-4417", "amount": 25.5, "reason": "The donor asked for a refund."}}
