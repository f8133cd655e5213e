"""Ask the agent what the checks want to know, and reach a verdict."""
