"""Text to facts. Pure: no network, no clock, and no files but the bundled word lists."""
