"""The operations that the command line, the workstation and the MCP server share."""
