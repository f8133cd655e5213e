"""Whole-process timings of Gatekeeper and its peers. docs/speed.md has the method."""
