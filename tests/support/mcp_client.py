"""A minimal MCP client that talks to the installed server over stdio."""

import json


class McpClient:
    def __init__(self, clone):
        self.server = clone.start_process("git-mindsave", "mcp", stderr=None)

    def send_message(self, message):
        """Return the response to a request, or None for a notification."""
        line = json.dumps({"jsonrpc": "2.0", **message}) + "\n"
        self.server.stdin.write(line.encode())
        self.server.stdin.flush()
        if "id" not in message:
            return None
        return json.loads(self.server.stdout.readline())

    def initialize(self):
        client_info = {"name": "test", "version": "1"}
        parameters = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client_info}
        self.send_message({"id": 0, "method": "initialize", "params": parameters})
        self.send_message({"method": "notifications/initialized"})
        return self

    def call_tool(self, tool_name, /, expect_error=False, **arguments):
        """Return the text of the result."""
        request = {"id": 1, "method": "tools/call", "params": {"name": tool_name, "arguments": arguments}}
        result = self.send_message(request)["result"]
        assert result.get("isError", False) == expect_error, result
        return result["content"][0]["text"]

    def close(self):
        self.server.communicate(timeout=30)
        assert self.server.returncode == 0
