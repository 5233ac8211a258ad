"""Search across Chinese and English. The tests share the installation's translation table."""

import pytest

from mindsave_git.search.lexical import find_lexical_matches
from mindsave_git.search.translation import table
from mindsave_git.storage.store_set import StoreSet
from support.fields import get_field_values

NOTE_CONTENT_BY_TITLE = {
    "甲": "网关按租户限流。",
    "乙": "資料庫每晚備份。",
    "丙": "长颈鹿是吉祥物。",
    "pool": "The connection pool has 20 slots.",
    "mascot": "A penguin is on the poster.",
}


def import_notes(memory, directory, content_by_title):
    path = directory / "notes.md"
    path.write_text("".join(f"# {title}\n{text}\n" for title, text in content_by_title.items()), encoding="utf-8")
    memory.import_(path)


def list_indexes(repo):
    return list(StoreSet(str(repo.path)).reader.get_indexes().values())


def test_query_finds_the_other_language_by_glossary_and_dictionary_in_both_scripts(memory, tmp_path):
    import_notes(memory, tmp_path, NOTE_CONTENT_BY_TITLE)
    expected_titles = {
        "rate limiting": ["甲"],
        "database backups": ["乙"],
        "giraffe": ["丙"],
        "连接池多大": ["pool"],
        "連接池": ["pool"],
        "企鹅": ["mascot"],
        "企鵝": ["mascot"],
    }

    titles = {query: get_field_values(memory.recall(query), "title") for query in expected_titles}

    assert titles == expected_titles


def test_glossary_translation_outranks_dictionary_translation(memory, tmp_path):
    import_notes(memory, tmp_path, {"甲": "线程太多", "乙": "螺纹太多"})

    assert get_field_values(memory.recall("thread"), "title") == ["甲", "乙"]


def test_filter_applies_to_translated_matches(memory):
    memory.remember("缓存很大", title="甲", category="web")
    memory.remember("缓存很小", title="乙", category="ops")

    assert get_field_values(memory.recall("cache", category="web"), "title") == ["甲"]


def test_snippet_shows_the_translated_match(memory, tmp_path):
    import_notes(memory, tmp_path, {"甲": "其他内容。" * 60 + "出现死锁。", "long": "Filler. " * 60 + "Retry twice."})

    assert "出现死锁。" in memory.recall("deadlock")[0]["snippet"]
    assert "Retry twice." in memory.recall("重试")[0]["snippet"]


def test_entry_with_all_translations_is_found_beyond_the_row_limit(memory, tmp_path, monkeypatch):
    monkeypatch.setattr("mindsave_git.search.translation.matching.MAX_ROWS_PER_TERM", 2)
    notes = {f"{number}": text for number, text in enumerate(["缓存", "超时"] * 10)}
    import_notes(memory, tmp_path, {"甲": "缓存超时"})
    import_notes(memory, tmp_path, notes)

    assert memory.recall("cache timeout")[0]["title"] == "甲"


def test_match_lists_its_direct_and_translated_terms(repo):
    repo.memory.remember("Redis 的缓存太大", title="甲")

    result = find_lexical_matches(list_indexes(repo), "redis cache giraffe", 5, translation="build")

    assert result.term_weights.keys() == {"redi", "cach"}
    assert result.matches[0].covered_terms == {"redi", "cach"}
    assert result.matches[0].translated_terms == {"cach"}


@pytest.mark.parametrize(("content", "query"), [("The cache is large", "cache"), ("缓存很大", "缓存")])
def test_table_is_not_opened_if_memory_has_only_the_language_of_the_query(memory, monkeypatch, content, query):
    memory.remember(content)
    memory.forget(memory.remember("旧的 retired english note")["id"])
    monkeypatch.delattr(table, "find_table")

    assert get_field_values(memory.recall(query), "text") == [content]


def test_cached_mode_does_not_build_the_table(repo, tmp_path, monkeypatch):
    repo.memory.remember("缓存很大")
    monkeypatch.setattr(table, "list_cache_directories", lambda: [str(tmp_path / "cache")])

    result = find_lexical_matches(list_indexes(repo), "cache", 5, translation="cached")

    assert result.matches == []
    assert not (tmp_path / "cache").exists()
