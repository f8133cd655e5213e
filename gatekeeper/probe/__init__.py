"""Asking the agent whatever the checks want to know."""
