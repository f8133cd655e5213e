"""`gatekeeper import`: from production logs to the questions that users ask most."""
