"""Guarding a coding agent: turns, rollbacks, their history, and the command hook."""
