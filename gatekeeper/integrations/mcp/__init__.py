"""Read-only tools for an AI assistant, over the Model Context Protocol."""
