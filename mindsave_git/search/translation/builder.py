"""Write the translation table."""

import glob
import os
import sqlite3
from contextlib import closing, suppress

from filelock import FileLock

from mindsave_git.index.database import IN_MEMORY
from mindsave_git.search.translation.sources import build_table_rows
from mindsave_git.util.files import create_directories, remove_file, write_atomically

_SCHEMA = """
CREATE TABLE translations (
    source TEXT, language TEXT, glossary TEXT, dictionary TEXT, partial TEXT, PRIMARY KEY (source, language)
) WITHOUT ROWID
"""
_LOCK_TIMEOUT_SECONDS = 60


def write_table(path: str, dictionary_path: str, glossary_path: str) -> None:
    """Create `path` by rename, unless a parallel process does so first. Raise `OSError` if it cannot be written."""
    directory = os.path.dirname(path)
    create_directories(directory)
    with FileLock(os.path.join(directory, "translations.lock"), timeout=_LOCK_TIMEOUT_SECONDS):
        if os.path.exists(path):
            return
        for outdated_name in glob.glob("translations-*", root_dir=directory):
            with suppress(OSError):
                remove_file(os.path.join(directory, outdated_name))
        with closing(sqlite3.connect(IN_MEMORY)) as connection:
            connection.execute(_SCHEMA)
            rows = sorted(build_table_rows(dictionary_path, glossary_path))
            connection.executemany("INSERT OR IGNORE INTO translations VALUES (?, ?, ?, ?, ?)", rows)
            connection.commit()
            write_atomically(path, connection.serialize())
