"""The team server, security-review, over MCP."""
