"""Serves the HTTP API, its page, and the MCP tools."""
