"""Encode a step of the script as a response of each model API."""

import json
import uuid

_OUTPUT_TOKENS = 20
_EVENT_STREAM_TYPE = "text/event-stream"


def encode_json(value):
    return "application/json", json.dumps(value)


def _encode_named_events(events):
    return _EVENT_STREAM_TYPE, "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in events)


def _encode_data_events(texts):
    return _EVENT_STREAM_TYPE, "".join(f"data: {text}\n\n" for text in texts)


def _create_id(prefix):
    return f"{prefix}_{uuid.uuid4().hex[:16]}"


class ModelApi:
    path_suffix = ""
    token_count_response = None

    def __init__(self, build_tool_call):
        """`build_tool_call` returns the client's tool name and arguments for a step."""
        self.build_tool_call = build_tool_call

    def is_generation_path(self, path):
        return path.endswith(self.path_suffix)

    def is_turn(self, path, body):
        """Return False for an auxiliary request, such as one for a title or for the summary of a compaction."""
        is_compaction = "create a detailed summary of" in json.dumps(body["messages"][-2:])
        return bool(body.get("tools")) and not is_compaction


class AnthropicMessagesApi(ModelApi):
    path_suffix = "/messages"
    token_count_response = encode_json({"input_tokens": 100})

    def encode_step(self, path, body, step, input_tokens):
        if "text" in step:
            stop_reason = "end_turn"
            block = {"type": "text", "text": step["text"]}
            empty_block = block | {"text": ""}
            delta = {"type": "text_delta", "text": step["text"]}
        else:
            name, arguments = self.build_tool_call(step)
            stop_reason = "tool_use"
            block = {"type": "tool_use", "id": _create_id("toolu"), "name": name, "input": arguments}
            empty_block = block | {"input": {}}
            delta = {"type": "input_json_delta", "partial_json": json.dumps(arguments)}
        usage = {"input_tokens": input_tokens, "output_tokens": _OUTPUT_TOKENS}
        message = {"id": _create_id("msg"), "type": "message", "role": "assistant", "model": body["model"]}
        message["usage"] = usage
        if not body.get("stream"):
            return encode_json(message | {"content": [block], "stop_reason": stop_reason})
        events = [
            {"type": "message_start", "message": message | {"content": [], "stop_reason": None}},
            {"type": "content_block_start", "index": 0, "content_block": empty_block},
            {"type": "content_block_delta", "index": 0, "delta": delta},
            {"type": "content_block_stop", "index": 0},
            {"type": "message_delta", "delta": {"stop_reason": stop_reason}, "usage": usage},
            {"type": "message_stop"},
        ]
        return _encode_named_events(events)


class ChatCompletionsApi(ModelApi):
    path_suffix = "/chat/completions"

    def encode_step(self, path, body, step, input_tokens):
        if "text" in step:
            finish_reason = "stop"
            delta = {"content": step["text"]}
        else:
            name, arguments = self.build_tool_call(step)
            finish_reason = "tool_calls"
            function = {"name": name, "arguments": json.dumps(arguments)}
            delta = {"tool_calls": [{"index": 0, "id": _create_id("call"), "type": "function", "function": function}]}
        header = {"id": _create_id("chat"), "object": "chat.completion.chunk", "created": 0, "model": body["model"]}
        usage = {"prompt_tokens": input_tokens, "completion_tokens": _OUTPUT_TOKENS}
        usage["total_tokens"] = input_tokens + _OUTPUT_TOKENS
        chunks = [
            header | {"choices": [{"index": 0, "delta": {"role": "assistant", **delta}}]},
            header | {"choices": [{"index": 0, "delta": {}, "finish_reason": finish_reason}], "usage": usage},
        ]
        return _encode_data_events([*map(json.dumps, chunks), "[DONE]"])


class GeminiApi(ModelApi):
    token_count_response = encode_json({"totalTokens": 100})

    def is_generation_path(self, path):
        return "generatecontent" in path.lower()

    def is_turn(self, path, body):
        return "stream" in path and bool(body.get("tools"))

    def encode_step(self, path, body, step, input_tokens):
        if "text" not in step:
            name, arguments = self.build_tool_call(step)
            part = {"functionCall": {"name": name, "args": arguments}}
        elif body.get("generationConfig", {}).get("responseMimeType") == "application/json":
            part = {"text": "{}"}
        else:
            part = {"text": step["text"]}
        usage = {"promptTokenCount": input_tokens, "candidatesTokenCount": _OUTPUT_TOKENS}
        usage["totalTokenCount"] = input_tokens + _OUTPUT_TOKENS
        candidate = {"content": {"role": "model", "parts": [part]}, "finishReason": "STOP", "index": 0}
        chunk = {"candidates": [candidate], "usageMetadata": usage}
        if "stream" in path:
            return _encode_data_events([json.dumps(chunk)])
        return encode_json(chunk)


class ResponsesApi(ModelApi):
    """A tool name can be NAMESPACE/NAME. The arguments of a free-form tool are a string."""

    path_suffix = "/responses"
    # In code mode, the model calls every tool from JavaScript that it passes to the tool `exec`.
    is_code_mode = False

    def is_turn(self, path, body):
        return "CONTEXT CHECKPOINT COMPACTION" not in json.dumps(body["input"][-1:])

    def encode_step(self, path, body, step, input_tokens):
        tool_lists = [item.get("tools") for item in (body, *body["input"])]
        if '"name": "exec"' in json.dumps(tool_lists):
            self.is_code_mode = True
        usage = {"input_tokens": input_tokens, "output_tokens": _OUTPUT_TOKENS}
        usage["total_tokens"] = input_tokens + _OUTPUT_TOKENS
        response = {"id": _create_id("resp")}
        events = [
            {"type": "response.created", "response": response},
            {"type": "response.output_item.done", "item": self._build_output_item(step)},
            {"type": "response.completed", "response": response | {"usage": usage}},
        ]
        return _encode_named_events(events)

    def _build_output_item(self, step):
        if "text" in step:
            content = [{"type": "output_text", "text": step["text"]}]
            return {"type": "message", "role": "assistant", "id": _create_id("msg"), "content": content}
        qualified_name, arguments = self.build_tool_call(step)
        if self.is_code_mode and qualified_name != "exec":
            arguments = f"text(await tools.{qualified_name.replace('/', '__')}({json.dumps(arguments)}));"
            qualified_name = "exec"
        namespace, _, name = qualified_name.rpartition("/")
        item = {"call_id": _create_id("call"), "name": name}
        if namespace:
            item["namespace"] = namespace
        if isinstance(arguments, str):
            return item | {"type": "custom_tool_call", "input": arguments}
        return item | {"type": "function_call", "arguments": json.dumps(arguments)}
