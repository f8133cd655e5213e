"""Whether an answer answers, refuses or sends the asker elsewhere."""
