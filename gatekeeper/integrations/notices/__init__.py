"""Telling people what a re-check found, through a webhook and a heartbeat."""
