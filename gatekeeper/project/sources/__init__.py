"""Reading the documents that the agent was given."""
