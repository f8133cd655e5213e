"""The status page, its badge and its feed. They are public, so they are made from signed entries alone."""
