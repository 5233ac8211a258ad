"""An MCP server process with a minimal stdio client."""

import json
import subprocess
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self

import psutil

from operations import ToolCall
from timing import expand_placeholder

_BYTES_PER_MEGABYTE = 2**20
_INITIALIZE_PARAMETERS = {
    "protocolVersion": "2025-06-18",
    "capabilities": {},
    "clientInfo": {"name": "benchmark", "version": "1"},
}


class McpProcess:
    """A running, initialized server. `startup_seconds` is the time from its spawn to its `tools/list` response."""

    def __init__(self, command: Sequence[str], working_directory: Path, environment: Mapping[str, str]) -> None:
        start_time = time.perf_counter()
        self._process = subprocess.Popen(
            command,
            cwd=working_directory,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self._send_request("initialize", _INITIALIZE_PARAMETERS)
        self._send_message({"method": "notifications/initialized"})
        self._send_request("tools/list", {})
        self.startup_seconds = time.perf_counter() - start_time

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception_info: object) -> None:
        self._process.terminate()
        self._process.communicate()

    def time_tool_call(self, call: ToolCall) -> float:
        """Call a tool and return the seconds until its response."""
        arguments = json.loads(expand_placeholder(json.dumps(call.arguments)))
        start_time = time.perf_counter()
        self._send_request("tools/call", {"name": call.name, "arguments": arguments})
        return time.perf_counter() - start_time

    def call_tool(self, call: ToolCall) -> str:
        """Call a tool and return the text of its result."""
        result = self._send_request("tools/call", {"name": call.name, "arguments": call.arguments})
        return result["content"][0]["text"]

    def get_resident_megabytes(self) -> float:
        return psutil.Process(self._process.pid).memory_info().rss / _BYTES_PER_MEGABYTE

    def _send_message(self, message: Mapping[str, object]) -> None:
        assert self._process.stdin
        line = json.dumps({"jsonrpc": "2.0", **message}) + "\n"
        self._process.stdin.write(line.encode())
        self._process.stdin.flush()

    def _send_request(self, method: str, parameters: Mapping[str, object]) -> dict[str, Any]:
        """Send a request and return its result, skipping notifications. Exit the benchmark on an error."""
        assert self._process.stdout
        self._send_message({"id": 1, "method": method, "params": parameters})
        message = json.loads(self._process.stdout.readline())
        while "id" not in message:
            message = json.loads(self._process.stdout.readline())
        if "error" in message or message["result"].get("isError"):
            raise SystemExit(f"{method} with {parameters} failed: {message}")
        return message["result"]


class McpTarget(NamedTuple):
    """A server to measure, and its tool call for each operation in `operations.TOOL_CALLS` that it supports."""

    process: McpProcess
    tool_calls: Mapping[str, ToolCall]
