<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <id>urn:gatekeeper:ledger:{{ ledger }}</id>
  <title>Gatekeeper: certificates and revocations</title>
  <author><name>Gatekeeper</name></author>
  <link rel="alternate" type="text/html" href="index.html"/>
  <link rel="self" href="feed.xml"/>
  <updated>{{ updated.isoformat(timespec="seconds") }}</updated>
  {% for entry, news in items %}
  <entry>
    <id>urn:gatekeeper:entry:{{ entry.id }}</id>
    <title type="text">{{ news.title }}</title>
    <link rel="alternate" type="text/html" href="index.html#entry-{{ entry.stamp.sequence }}"/>
    <updated>{{ entry.stamp.signed.isoformat(timespec="seconds") }}</updated>
    <category term="{{ entry.claim.kind }}"/>
    <content type="text">{{ news.lines|join("\n") }}
Build: {{ entry.claim.image or "not bound to an image digest" }}</content>
  </entry>
  {% endfor %}
</feed>
