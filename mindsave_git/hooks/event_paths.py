"""Give the paths of a hook event their native spelling. Clients on Windows also send `/c/src` and `/c:/src`."""

from mindsave_git.util.platform_paths import convert_to_native_path
lazy from mindsave_git.clients.event import HookEvent


def convert_event_paths(event: HookEvent) -> None:
    event.cwd = convert_to_native_path(event.cwd)
    event.transcript_path = convert_to_native_path(event.transcript_path)
    tool = event.tool
    for paths in (event.project_directories, tool.paths, tool.read_paths, tool.deleted_paths, tool.written_paths):
        paths[:] = map(convert_to_native_path, paths)
