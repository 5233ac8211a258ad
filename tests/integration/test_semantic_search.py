"""Semantic search with a fake encoder, in which the synonyms of each concept share one dimension."""

import importlib.util
import threading
from pathlib import Path

import numpy
import pytest
from filelock import FileLock

from mindsave_git import operation
from mindsave_git.errors import BadInput
from mindsave_git.search.semantic import model, ranking, runtime
from mindsave_git.search.semantic.update import run_embedding_job
from mindsave_git.setup.semantic import check_semantic_search
from mindsave_git.storage.store_set import StoreSet

CONCEPTS = [("automobile", "sedan"), ("physician", "doctor"), ("giraffe",)]


class FakeTransformer:
    def __init__(self):
        self.embedded_passages = []

    def encode_query(self, text, **options):
        return numpy.array([any(word in text for word in synonyms) for synonyms in CONCEPTS], dtype=float)

    def encode_document(self, passages, **options):
        self.embedded_passages += passages
        return [self.encode_query(passage) for passage in passages]


@pytest.fixture
def started_jobs(monkeypatch):
    job_names = []
    for module in (operation, ranking):
        monkeypatch.setattr(module, "spawn_background_job", lambda cwd, job_name: job_names.append(job_name))
    return job_names


@pytest.fixture
def transformer(repo, tmp_path, monkeypatch, started_jobs):
    transformer = FakeTransformer()
    model_directory = tmp_path / "model"
    model_directory.mkdir()
    monkeypatch.setattr(model, "require_extra", lambda: None)
    monkeypatch.setattr(model, "_create_transformer", lambda name, allow_download: transformer)
    monkeypatch.setattr(model, "_set_thread_count", lambda thread_count: None)
    monkeypatch.setattr(ranking, "MODEL_LOADER", runtime.ModelLoader())
    repo.run_git("config", "mindsave.semanticModel", str(model_directory))
    repo.run_git("config", "mindsave.semantic", "true")
    return transformer


def run_job(memory):
    run_embedding_job(StoreSet(memory.path))


def store_embedded_note(memory, content, **options):
    note = memory.remember(content, title="Fleet", **options)
    run_job(memory)
    return note["id"]


def recall_ids(memory, query, **options):
    return [entry["id"] for entry in memory.recall(query, **options)]


def list_cache_paths(memory):
    return list(Path(memory.path, ".git").glob("**/vectors/*"))


def test_init_embeds_stored_entries_and_enables_search(repo, memory, transformer):
    repo.run_git("config", "--unset", "mindsave.semantic")
    note = memory.remember("Rent a sedan.")
    memory.init(agents="none", semantic=True)
    assert recall_ids(memory, "automobile") == [note["id"]]


@pytest.mark.parametrize("user_level", [False, True])
def test_init_without_extra_changes_nothing(repo, memory, home, monkeypatch, user_level):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    config = repo.read_file(".git/config")
    with pytest.raises(BadInput, match=r"\[semantic\]"):
        memory.init(agents="claude", semantic=True, user_level=user_level)
    assert repo.read_file(".git/config") == config
    assert [path.name for path in home.iterdir()] == [".gitconfig"]


def test_unrelated_query_has_no_results(memory, transformer):
    store_embedded_note(memory, "Rent a sedan.")
    assert recall_ids(memory, "giraffe") == []


def test_filters_apply_to_semantic_results(memory, transformer):
    note_id = store_embedded_note(memory, "Rent a sedan.", category="travel")
    assert recall_ids(memory, "automobile", category="travel") == [note_id]
    assert recall_ids(memory, "automobile", kind="task") == []


def test_write_starts_job_and_is_found_before_it_is_embedded(memory, transformer, started_jobs):
    note = memory.remember("Rent a sedan.")
    assert started_jobs == ["embed"]
    assert transformer.embedded_passages == []
    assert recall_ids(memory, "sedan") == [note["id"]]


def test_loaded_matrix_follows_an_edit(memory, transformer):
    note_id = store_embedded_note(memory, "Rent a sedan.")
    assert recall_ids(memory, "automobile") == [note_id]
    memory.edit(note_id, {"content": "Call a doctor."})
    run_job(memory)
    assert recall_ids(memory, "automobile") == []
    assert recall_ids(memory, "physician") == [note_id]


def test_job_exits_while_another_has_the_lock(memory, transformer):
    memory.remember("Rent a sedan.")
    with FileLock(Path(memory.path, ".git/mindsave/embed.lock")):
        run_job(memory)
    assert transformer.embedded_passages == []


def test_private_vectors_stay_in_private_store_until_purge(memory, transformer):
    note_id = store_embedded_note(memory, "Rent a sedan.", scope="private")
    assert ["private.git" in path.parts for path in list_cache_paths(memory)] == [True]
    memory.purge(note_id)
    assert list_cache_paths(memory) == []


def test_corrupt_cache_is_rebuilt(memory, transformer):
    note_id = store_embedded_note(memory, "Rent a sedan.")
    list_cache_paths(memory)[0].write_bytes(b"corrupt" * 1000)
    run_job(memory)
    assert recall_ids(memory, "automobile") == [note_id]


def test_missing_model_degrades_to_lexical_search(memory, transformer, tmp_path):
    note = memory.remember("Rent a sedan.")
    (tmp_path / "model").rmdir()
    assert recall_ids(memory, "sedan") == [note["id"]]
    assert memory.notices[0].startswith("searched by words only: the model directory")
    assert [check["ok"] for check in check_semantic_search(StoreSet(memory.path))] == [False]


def test_server_searches_lexically_while_model_loads(memory, transformer, monkeypatch):
    note_id = store_embedded_note(memory, "Rent a sedan.")
    can_load = threading.Event()
    monkeypatch.setattr(model, "require_extra", can_load.wait)
    ranking.MODEL_LOADER.loads_in_background = True
    lexical_ids = recall_ids(memory, "sedan")
    can_load.set()
    assert lexical_ids == [note_id]
    assert memory.notices == ["searched by words only: the model is still loading."]
    ranking.MODEL_LOADER._thread.join()
    assert recall_ids(memory, "automobile") == [note_id]
