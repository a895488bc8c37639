"""The web app and the MCP server: two thin layers over the run service."""
