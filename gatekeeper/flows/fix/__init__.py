"""Explaining a failed run, and undoing its cause where a diff shows it plainly."""
