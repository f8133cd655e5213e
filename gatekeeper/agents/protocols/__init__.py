"""One module for each way of talking to an agent."""
