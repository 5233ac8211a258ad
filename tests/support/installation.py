"""The state of a machine before `init`: the settings files of its user, and a PATH without the program."""

MINIMAL_PATH = {"PATH": "/usr/bin:/bin"}
USER_SETTINGS = {
    ".claude/settings.local.json": '{"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [{"command": "mine"}]}]}}',
    ".codex/config.toml": '# my model\nmodel = "m"  # note\n\n[mcp_servers.mine]\ncommand = "mine"\n',
    ".vscode/mcp.json": '{\n\t"servers": {\n\t\t"mine": {"command": "mine"}, // note\n\t\t// "off": {}\n\t}\n}',
    ".gemini/settings.json": '\ufeff{\r\n  /* note */\r\n  "theme": "mine"\r\n}\r\n',
    "AGENTS.md": "# mine\n",
}
# Parts of the user's values and comments in `USER_SETTINGS`.
USER_FRAGMENTS = ("mine", " note", '"off"')
