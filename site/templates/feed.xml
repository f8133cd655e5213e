<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <id>urn:gatekeeper:ledger:{{ ledger }}</id>
  <title>Gatekeeper: certificates and revocations</title>
  <subtitle type="text">{{ headline.titles|join(". ") }}</subtitle>
  <author><name>Gatekeeper</name></author>
  <link rel="alternate" type="text/html" href="index.html"/>
  <link rel="self" href="feed.xml"/>
  <updated>{{ updated.isoformat(timespec="seconds") }}</updated>
  {% for event in events %}
  <entry>
    <id>urn:gatekeeper:{{ event.id }}</id>
    <title type="text">{{ event.wording.title }}</title>
    <link rel="alternate" type="text/html" href="index.html#{{ event.anchor }}"/>
    <updated>{{ event.time.isoformat(timespec="seconds") }}</updated>
    <category term="{{ event.kind }}"/>
    <content type="text">{{ event.wording.lines|join("\n") }}
Build: {{ event.entry.claim.image or "not bound to an image digest" }}</content>
  </entry>
  {% endfor %}
</feed>
