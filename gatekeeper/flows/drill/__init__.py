"""`drill`: which planted faults the settings would miss. Pure."""
