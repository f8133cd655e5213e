"""Gatekeeper: catch an AI agent that got worse, and certify the one that did not."""
