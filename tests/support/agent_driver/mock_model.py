"""An HTTP server on loopback that answers each turn with the next step of a script."""

import gzip
import json
import threading
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from support.agent_driver.model_apis import encode_json

_DEFAULT_INPUT_TOKENS = 1000
_FINAL_STEP = {"text": "Done."}
# The answer to a request for a summary, a title or a routing decision. It consumes no step.
_AUXILIARY_STEP = {"text": "<summary>MOCK SUMMARY of the conversation so far.</summary>"}


class MockModelServer(ThreadingHTTPServer):
    """Set `api` before the first request."""

    def __init__(self, steps):
        super().__init__(("127.0.0.1", 0), _RequestHandler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.api = None
        self.turn_requests = []
        self._remaining_steps = list(steps)
        self._input_tokens = _DEFAULT_INPUT_TOKENS
        self._lock = threading.Lock()

    def build_response(self, path, body):
        """Return the content type and the text, or None for an unknown `path`."""
        if not body or not self.api.is_generation_path(path):
            return self.api.token_count_response if "count" in path else None
        if not self.api.is_turn(path, body):
            return self.api.encode_step(path, body, _AUXILIARY_STEP, _DEFAULT_INPUT_TOKENS)
        with self._lock:
            self.turn_requests.append(body)
            step = self._remaining_steps.pop(0) if self._remaining_steps else _FINAL_STEP
            self._input_tokens = step.get("input_tokens", self._input_tokens)
            return self.api.encode_step(path, body, step, self._input_tokens)


class _RequestHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        path, _, _ = self.path.partition("?")
        response = self.server.build_response(path, self._read_json())
        content_type, text = response or encode_json({})
        content = text.encode()
        self.send_response(HTTPStatus.OK if response else HTTPStatus.NOT_FOUND)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    do_GET = do_HEAD = do_POST

    def log_message(self, *arguments):
        """Keep the access log out of the client's output."""

    def _read_json(self):
        content = self._read_content()
        if self.headers.get("Content-Encoding") == "gzip":
            content = gzip.decompress(content)
        try:
            return json.loads(content)
        except ValueError:
            return None

    def _read_content(self):
        if self.headers.get("Transfer-Encoding") != "chunked":
            return self.rfile.read(int(self.headers.get("Content-Length", 0)))
        content = b""
        while chunk_size := int(self.rfile.readline(), 16):
            content += self.rfile.read(chunk_size)
            self.rfile.readline()
        self.rfile.readline()
        return content
