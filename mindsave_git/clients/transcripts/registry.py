"""Collect the transcripts and the memory files of every client."""

from mindsave_git.clients.transcripts import claude, codebuddy, codex, copilot, cursor, gemini, opencode
lazy from mindsave_git.clients.transcripts.model import MemoryFile, Transcript
lazy from mindsave_git.clients.transcripts.project_directories import ProjectDirectories


def list_transcripts(project: ProjectDirectories) -> list[Transcript]:
    """Return the sessions that may have prompts for `project`, newest first. Check each prompt's `directory`."""
    transcripts = []
    for client in (claude, codebuddy, codex, copilot, cursor, gemini, opencode):
        transcripts += client.list_transcripts(project)
    return sorted(transcripts, key=lambda transcript: transcript.modified_epoch_seconds, reverse=True)


def list_memory_files(project: ProjectDirectories) -> list[MemoryFile]:
    """Return the memory files for `project`, newest first."""
    memory_files = []
    for client in (claude, codebuddy, codex, gemini):
        memory_files += client.list_memory_files(project)
    return sorted(memory_files, key=lambda memory_file: memory_file.modified_epoch_seconds, reverse=True)
