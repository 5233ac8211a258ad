"""The glossary, and the life cycle of a translation table that is built from small sources."""

import gzip
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from mindsave_git.index.connection_pool import ConnectionPool
from mindsave_git.index.tokenizer import tokenize_document
from mindsave_git.search.translation import builder, table
from mindsave_git.search.translation.sources import read_glossary

DICTIONARY = (
    "# CC-CEDICT\r\n企鵝 企鹅 [qi3 e2] /(zoology) penguin/CL:隻|只[zhi1]/to waddle; a four word gloss here/\r\n"
)
PENGUIN_TRANSLATIONS = {"企鹅": [("english", ["", "penguin|waddl", ""])]}


@pytest.fixture
def cache_directories(tmp_path, monkeypatch):
    (tmp_path / "dictionary.gz").write_bytes(gzip.compress(DICTIONARY.encode()))
    (tmp_path / "glossary.txt").write_text("rate limit = 限流\n", encoding="utf-8")
    directories = [tmp_path / "package", tmp_path / "fallback"]
    monkeypatch.setattr(table, "_DICTIONARY_PATH", str(tmp_path / "dictionary.gz"))
    monkeypatch.setattr(table, "GLOSSARY_PATH", str(tmp_path / "glossary.txt"))
    monkeypatch.setattr(table, "list_cache_directories", lambda: list(map(str, directories)))
    return directories


def translate_penguin():
    return table.read_translations(["企鹅"], ["english"], build=True)


def test_glossary_terms_are_within_the_lookup_limits():
    pairs = read_glossary(table.GLOSSARY_PATH)

    assert len(set(pairs)) >= 900
    assert [term for term, _ in pairs if not term.isascii() or len(tokenize_document(term)) > 4] == []
    assert [term for _, term in pairs if not re.fullmatch("[\u4e00-\u9fff]{1,6}", term)] == []


def test_table_has_only_the_short_definitions(cache_directories):
    assert translate_penguin() == PENGUIN_TRANSLATIONS


def test_changed_glossary_replaces_the_table(cache_directories):
    old_path = table.find_table(build=True)
    Path(table.GLOSSARY_PATH).write_text("cache = 缓存\n", encoding="utf-8")

    new_path = table.find_table(build=True)

    assert new_path != old_path
    assert list(cache_directories[0].glob("translations-*")) == [Path(new_path)]


@pytest.mark.posix
def test_pooled_connection_does_not_hide_a_corrupt_table(cache_directories, monkeypatch):
    monkeypatch.setattr(table.TABLE_READER, "pool", ConnectionPool())
    assert translate_penguin() == PENGUIN_TRANSLATIONS

    Path(table.find_table(build=True)).write_bytes(b"not a database" * 100)

    assert translate_penguin() == {}
    assert translate_penguin() == PENGUIN_TRANSLATIONS
    table.TABLE_READER.pool.close_connections()


def test_corrupt_table_is_rebuilt_by_the_next_lookup(cache_directories):
    Path(table.find_table(build=True)).write_bytes(b"not a database" * 100)

    assert translate_penguin() == {}
    assert translate_penguin() == PENGUIN_TRANSLATIONS


def test_unwritable_directory_falls_back_to_the_next_one(cache_directories):
    cache_directories[0].write_text("a regular file")

    assert Path(table.find_table(build=True)).parent == cache_directories[1]


def test_nothing_is_translated_without_a_writable_directory(cache_directories):
    for directory in cache_directories:
        directory.write_text("a regular file")

    assert translate_penguin() == {}


def test_parallel_lookups_build_the_table_once(cache_directories, monkeypatch):
    build_calls = []
    build_table_rows = builder.build_table_rows

    def record_build(*paths):
        build_calls.append(paths)
        return build_table_rows(*paths)

    monkeypatch.setattr(builder, "build_table_rows", record_build)

    with ThreadPoolExecutor() as executor:
        futures = [executor.submit(translate_penguin) for _ in range(4)]

    assert [future.result() for future in futures] == [PENGUIN_TRANSLATIONS] * 4
    assert len(build_calls) == 1
