"""The streams through which the MCP server reads and writes its pipes."""

import os

import anyio
import pytest

from mindsave_git.mcp.stdio import PipeStream

pytestmark = pytest.mark.posix


async def transfer_text(text):
    """Write `text` to a pipe while the same event loop reads it, and return the lines."""
    read_descriptor, write_descriptor = os.pipe()

    async def write_text():
        await PipeStream(write_descriptor).write(text)
        os.close(write_descriptor)

    async with anyio.create_task_group() as task_group:
        task_group.start_soon(write_text)
        lines = [line async for line in PipeStream(read_descriptor)]
    os.close(read_descriptor)
    return lines


@pytest.mark.parametrize(
    "lines",
    [[], ["first\n", "\n", "unterminated"], ["缓存" * 50_000 + "\n", "a\u2028b\n"]],
    ids=["empty", "short", "long"],
)
def test_lines_are_transferred_unchanged(lines):
    assert anyio.run(transfer_text, "".join(lines)) == lines
