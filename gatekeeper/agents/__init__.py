"""Reaching an agent: protocols, credentials and launching."""
