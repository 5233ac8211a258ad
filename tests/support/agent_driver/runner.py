"""Start the driver in a network namespace that has only the loopback interface."""

import json
import os
import subprocess
import sys
from dataclasses import asdict
from pathlib import Path

_IMPORT_DIRECTORY = Path(__file__).parents[2]


def run_agent_client(options):
    """Return the body of each request for a turn, as JSON text. Fail if the client fails or skips a step."""
    namespace_options = ["--net"] if os.geteuid() == 0 else ["--net", "--map-root-user"]
    result = subprocess.run(
        ["unshare", *namespace_options, sys.executable, "-m", __package__],
        input=json.dumps(asdict(options)),
        cwd=_IMPORT_DIRECTORY,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    assert result.returncode == 0, result.stderr
    requests = [json.dumps(body, ensure_ascii=False) for body in json.loads(result.stdout)]
    assert len(requests) >= len(options.steps), result.stderr
    return requests
