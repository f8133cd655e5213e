"""Find the values in plain text: one module for each kind, joined by `scanner`."""
