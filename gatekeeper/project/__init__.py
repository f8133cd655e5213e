"""What is on a user's disk: the settings, sources, baseline and evidence."""
