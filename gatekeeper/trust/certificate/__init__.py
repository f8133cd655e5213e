"""Signed statements: what they claim, the keys that sign them, and the envelope that carries them."""
