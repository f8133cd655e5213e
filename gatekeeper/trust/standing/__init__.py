"""Whether a certificate stands. Pure: bytes, pinned keys and the time go in."""
