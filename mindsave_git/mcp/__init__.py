"""The MCP server, which exposes `Memory` as eight tools."""
