"""Import of a source that an earlier release imported as notes."""

from support.fields import get_field_values


def test_import_retires_converted_note_and_then_changes_nothing(repo, memory, home):
    memory.remember("- Use pnpm", title="Rules", category="conventions.md")
    memory.remember("- Use tabs", title="Style", category="conventions.md")
    path = home / "conventions.md"
    path.write_text("# Rules\n\n- Use pnpm\n")

    memory.import_(path)
    second_result = memory.import_(path)

    assert get_field_values(memory.list(kind="constraint"), "text") == ["Use pnpm"]
    assert get_field_values(memory.list(kind="note"), "title") == ["Style"]
    assert (second_result["added"], second_result["changed"]) == ({}, 0)
