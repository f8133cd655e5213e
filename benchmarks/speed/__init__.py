"""Whole-process timings of Gatekeeper and its peers. docs/how-it-works/speed.md has the method."""
