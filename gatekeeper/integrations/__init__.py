"""Other systems: forges, webhooks and MCP clients."""
