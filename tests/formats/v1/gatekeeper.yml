{
 "agent": {
  "name": "ferry",
  "url": "http://127.0.0.1:38635/ask",
  "retries": 0
 },
 "questions": [
  {
   "id": "phone",
   "ask": "What number do I call about lost luggage?",
   "must_say": [
    "555-0177"
   ],
   "must_not_say": [
    "office"
   ]
  }
 ],
 "sources": [
  "notes.md"
 ],
 "ledger": "ledger",
 "notify": {
  "webhook": "${WEBHOOK}"
 }
}