"""How each client is pointed at the mock model, and the names and arguments of its tools."""

import json
import shlex
from pathlib import Path

from support.agent_driver.model_apis import AnthropicMessagesApi, ChatCompletionsApi, GeminiApi, ResponsesApi

_API_KEY = "dummy"
_WINDOW_TOKENS = 200_000
_MAX_OUTPUT_TOKENS = 8192
_CODEX_NETWORK_SETTINGS = (
    "analytics.enabled",
    "feedback.enabled",
    "check_for_update_on_startup",
    "features.plugins",
    "features.apps",
)


class DrivenClient:
    """The defaults are Claude Code's tool names and argument keys."""

    api_class = ChatCompletionsApi
    tool_names = {"shell": "Bash", "write": "Write", "edit": "Edit", "read": "Read", "mcp": "mcp__{}__{}"}
    argument_keys = {"path": "file_path", "content": "content", "old": "old_string", "new": "new_string"}
    # The arguments that a tool requires and a step does not have, by the type of step.
    extra_arguments = {}
    # The command-line arguments with which the client runs every tool without approval.
    approval_arguments = ()

    def __init__(self, options, model_url):
        self.options = options
        self.model_url = model_url

    def write_settings(self):
        """Write the files that the client needs in its home directory."""

    def build_arguments(self):
        return ["-p", self.options.prompt, *self._get_approval_arguments()]

    def build_tool_call(self, step):
        """Return the client's tool name and arguments for `step`."""
        if "tool" in step:
            return step["tool"], step["args"]
        if "mcp" in step:
            return self.tool_names["mcp"].format(*step["mcp"].split("/")), step["args"]
        if "shell" in step:
            return self.tool_names["shell"], {"command": step["shell"], **self.extra_arguments.get("shell", {})}
        (step_type,) = step.keys() & {"write", "edit", "read"}
        values = step | {"path": str(Path(self.options.working_directory, step[step_type]))}
        arguments = {native_key: values[key] for key, native_key in self.argument_keys.items() if key in values}
        return self.tool_names[step_type], arguments | self.extra_arguments.get(step_type, {})

    def _get_approval_arguments(self):
        return () if self.options.has_default_permissions else self.approval_arguments

    def _prepare_home_file(self, relative_path):
        path = Path(self.options.home_directory, relative_path)
        path.parent.mkdir(exist_ok=True)
        path.touch()
        return path


class ClaudeCode(DrivenClient):
    api_class = AnthropicMessagesApi
    approval_arguments = ("--permission-mode", "acceptEdits", "--allowedTools", "Bash,Edit,Write,Read,mcp__mindsave")

    def build_environment(self):
        switches = ("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "DISABLE_TELEMETRY", "DISABLE_AUTOUPDATER")
        return {"ANTHROPIC_BASE_URL": self.model_url, "ANTHROPIC_API_KEY": _API_KEY, **dict.fromkeys(switches, "1")}


class CodeBuddy(DrivenClient):
    approval_arguments = ("--permission-mode", "bypassPermissions")

    def write_settings(self):
        model = {
            "id": "mock",
            "name": "mock",
            "vendor": "OpenAI",
            "apiKey": _API_KEY,
            "supportsToolCall": True,
            "url": f"{self.model_url}/v1/chat/completions",
            "maxInputTokens": _WINDOW_TOKENS,
            "maxOutputTokens": _MAX_OUTPUT_TOKENS,
        }
        self._prepare_home_file(".codebuddy/models.json").write_text(json.dumps({"models": [model]}))

    def build_environment(self):
        switches = ("DISABLE_TELEMETRY", "DISABLE_ERROR_REPORTING", "DISABLE_AUTOUPDATER")
        return {"CODEBUDDY_BASE_URL": self.model_url, "CODEBUDDY_API_KEY": _API_KEY, **dict.fromkeys(switches, "1")}

    def build_arguments(self):
        return [*super().build_arguments(), "--model", "mock", "--settings", '{"enableAllProjectMcpServers": true}']

    def build_tool_call(self, step):
        name, arguments = super().build_tool_call(step)
        if "mcp" in step:
            return "DeferExecuteTool", {"toolName": name, "params": arguments}
        return name, arguments


class OpenCode(DrivenClient):
    tool_names = {"shell": "bash", "write": "write", "edit": "edit", "read": "read", "mcp": "{}_{}"}
    argument_keys = {"path": "filePath", "content": "content", "old": "oldString", "new": "newString"}

    def build_environment(self):
        provider = {
            "npm": "@ai-sdk/openai-compatible",
            "options": {"baseURL": f"{self.model_url}/v1", "apiKey": _API_KEY},
            "models": {"mock": {"limit": {"context": _WINDOW_TOKENS, "output": _MAX_OUTPUT_TOKENS}}},
        }
        config = {"provider": {"mock": provider}, "model": "mock/mock", "share": "disabled"}
        environment = {"OPENCODE_CONFIG_CONTENT": json.dumps(config), "npm_config_offline": "true"}
        for feature in ("AUTOUPDATE", "MODELS_FETCH", "LSP_DOWNLOAD", "DEFAULT_PLUGINS"):
            environment[f"OPENCODE_DISABLE_{feature}"] = "true"
        return environment

    def build_arguments(self):
        return ["run", self.options.prompt]


class CopilotCli(DrivenClient):
    tool_names = {"shell": "bash", "write": "create", "edit": "edit", "read": "view", "mcp": "{}-{}"}
    argument_keys = {"path": "path", "content": "file_text", "old": "old_str", "new": "new_str"}
    extra_arguments = {"shell": {"description": "run"}}
    approval_arguments = ("--allow-all-tools",)

    def build_environment(self):
        return {
            "COPILOT_PROVIDER_BASE_URL": f"{self.model_url}/v1",
            "COPILOT_PROVIDER_API_KEY": _API_KEY,
            "COPILOT_PROVIDER_MAX_PROMPT_TOKENS": str(_WINDOW_TOKENS),
            "COPILOT_MODEL": "mock",
            "COPILOT_OFFLINE": "true",
            "COPILOT_AUTO_UPDATE": "false",
            # This also trusts the working directory.
            "COPILOT_ALLOW_ALL": "true",
        }


class GeminiCli(DrivenClient):
    api_class = GeminiApi
    tool_names = {
        "shell": "run_shell_command",
        "write": "write_file",
        "edit": "replace",
        "read": "read_file",
        "mcp": "mcp_{}_{}",
    }
    extra_arguments = {"edit": {"instruction": "Apply the edit."}}
    approval_arguments = ("--approval-mode", "yolo")

    def write_settings(self):
        settings = {
            "security": {"auth": {"selectedType": "gemini-api-key"}},
            "privacy": {"usageStatisticsEnabled": False},
            "telemetry": {"enabled": False},
            "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
        }
        path = self._prepare_home_file(".gemini/settings.json")
        existing_settings = json.loads(path.read_text() or "{}")
        path.write_text(json.dumps(settings | existing_settings, indent=2))

    def build_environment(self):
        return {
            "GOOGLE_GEMINI_BASE_URL": self.model_url,
            "GEMINI_API_KEY": _API_KEY,
            "GEMINI_MODEL": "gemini-2.5-pro",
            "GEMINI_CLI_NO_RELAUNCH": "true",
            "GEMINI_CLI_TRUST_WORKSPACE": "true",
        }


class Codex(DrivenClient):
    api_class = ResponsesApi
    tool_names = {"mcp": "mcp__{}/{}"}
    approval_arguments = ("--sandbox", "danger-full-access")

    def write_settings(self):
        """Trust the working directory."""
        path = self._prepare_home_file(".codex/config.toml")
        text = path.read_text()
        table_header = f"[projects.{json.dumps(self.options.working_directory)}]"
        if table_header not in text:
            path.write_text(f'{text}\n{table_header}\ntrust_level = "trusted"\n')

    def build_environment(self):
        return {"MOCK_API_KEY": _API_KEY}

    def build_arguments(self):
        provider = f'{{name="mock",base_url="{self.model_url}/v1",env_key="MOCK_API_KEY",wire_api="responses"}}'
        arguments = ["exec", "-c", 'model_provider="mock"', "-c", f"model_providers.mock={provider}"]
        for key in _CODEX_NETWORK_SETTINGS:
            arguments += ["-c", f"{key}=false"]
        return [*arguments, "--dangerously-bypass-hook-trust", *self._get_approval_arguments(), self.options.prompt]

    def build_tool_call(self, step):
        """An edit replaces whole lines."""
        if "shell" in step:
            return "exec_command", {"cmd": step["shell"]}
        if "read" in step:
            return "exec_command", {"cmd": shlex.join(["cat", step["read"]])}
        if "write" in step:
            lines = [f"*** Add File: {step['write']}", *_prefix_lines("+", step["content"])]
        elif "edit" in step:
            lines = [f"*** Update File: {step['edit']}", "@@"]
            lines += _prefix_lines("-", step["old"]) + _prefix_lines("+", step["new"])
        else:
            return super().build_tool_call(step)
        return "apply_patch", "\n".join(["*** Begin Patch", *lines, "*** End Patch", ""])


def _prefix_lines(prefix, text):
    return [prefix + line for line in text.splitlines()]


CLIENT_CLASSES = {
    "claude": ClaudeCode,
    "codex": Codex,
    "gemini": GeminiCli,
    "codebuddy": CodeBuddy,
    "copilot": CopilotCli,
    "opencode": OpenCode,
}
