"""Everything that a verdict depends on besides the answers: settings, sources, baseline, accepted findings."""
