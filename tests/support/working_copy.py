"""Set up, edit and read the `.ai_state/` directory of a clone."""

import re
import shutil

from support.paths import FIXTURE_DIRECTORY
from support.repositories import Clone

AI_STATE_FIXTURE = FIXTURE_DIRECTORY / "ai_state"


def init_working_copy(clone):
    clone.memory.init(agents="none", ai_state=True)


def init_working_copy_from_fixture(clone):
    shutil.copytree(AI_STATE_FIXTURE, clone.path / ".ai_state")
    init_working_copy(clone)


def read_working_copy(clone):
    """Return the bytes of each file in `.ai_state/` by name."""
    return Clone(clone.path / ".ai_state").read_all_files()


def read_without_stamp(clone, file_name):
    """Return the text of a file that is all generated, without its last comment."""
    return re.sub(r"\n<!-- mindsave: revision .*\n", "", clone.read_file(f".ai_state/{file_name}"))


def replace_file_text(clone, file_name, old_text, new_text):
    """Replace the first occurrence of `old_text`, which must be in the file."""
    text = clone.read_file(f".ai_state/{file_name}")
    assert old_text in text
    clone.write_file(f".ai_state/{file_name}", text.replace(old_text, new_text, 1))


def append_file_text(clone, file_name, added_text):
    text = clone.read_file(f".ai_state/{file_name}")
    clone.write_file(f".ai_state/{file_name}", f"{text}\n{added_text}")
