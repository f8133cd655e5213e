"""Checks that the settings add: packs, which are data, and plug-ins, which are code."""
