"""Write agent clients' transcripts into a test's home directory."""

import json
import re


def write_file(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return path


def write_records(path, records):
    return write_file(path, "".join(f"{json.dumps(record)}\n" for record in records))


def get_claude_directory(home, working_directory):
    return home / ".claude/projects" / re.sub(r"[^A-Za-z0-9]", "-", str(working_directory))


def build_claude_prompt(working_directory, content, **fields):
    return {"type": "user", "cwd": str(working_directory), "message": {"role": "user", "content": content}, **fields}
