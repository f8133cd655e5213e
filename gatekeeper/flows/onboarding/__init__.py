"""Writing a first settings file: from a running agent, its documents, or another tool's settings."""
