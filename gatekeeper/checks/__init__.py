"""The checks: pure functions from one question's answers to findings."""
