"""The MCP server reuses database connections between calls, and still sees every change by another process."""

import asyncio
import shutil
import sqlite3
from contextlib import closing

import pytest

from mindsave_git import Memory
from mindsave_git.index.connection_pool import ConnectionPool
from mindsave_git.index.database import IN_MEMORY
from mindsave_git.index.entry_index import EntryIndex
from mindsave_git.mcp.server import call_tool
from mindsave_git.mcp.server_memory import ServerConnections, ServerMemory
from mindsave_git.storage.store_set import StoreSet

pytestmark = pytest.mark.posix

NO_MATCHES = "No matching memories."


@pytest.fixture
def pool():
    pool = ConnectionPool()
    yield pool
    pool.close_connections()


@pytest.fixture
def index_path(repo):
    return repo.path / ".git/mindsave/index.sqlite"


@pytest.fixture
def note(repo, pool):
    """A note that the server has found, so `pool` has an idle connection to the index."""
    note = repo.memory.remember("the quasar is bright", title="quasar")
    assert note["id"] in search_memory(pool, repo.path, "quasar")
    return note


@pytest.fixture
def database_path(tmp_path):
    path = str(tmp_path / "index.sqlite")
    EntryIndex(path, lock_timeout=0).close()
    return path


def search_memory(pool, directory, query):
    return call_tool(ServerMemory(pool), str(directory), "memory_search", {"query": query})


def store_note(pool, directory, title):
    arguments = {"category": "c", "title": title, "content": "text"}
    return call_tool(ServerMemory(pool), str(directory), "memory_store", arguments)


def add_tool_event(repo, text):
    with closing(StoreSet(str(repo.path))) as stores:
        stores.journal.add_event("tool", "Bash", text)


def acquire_connection(pool, path):
    return pool.acquire_connection(path, lambda: sqlite3.connect(path, isolation_level=None))


def assert_is_closed(connection):
    with pytest.raises(sqlite3.ProgrammingError, match="closed database"):
        connection.execute("SELECT 1")


def test_search_sees_a_write_by_another_process(repo, pool, note):
    new_note = repo.memory.remember("a pulsar", title="pulsar")

    assert new_note["id"] in search_memory(pool, repo.path, "pulsar")


def test_idle_connection_holds_no_lock(repo, pool, note, index_path):
    store_note(pool, repo.path, "pulsar")
    search_memory(pool, repo.path, "pulsar")

    with closing(sqlite3.connect(index_path, timeout=0)) as connection:
        connection.execute("BEGIN EXCLUSIVE")
        assert connection.in_transaction


@pytest.mark.parametrize("damage_file", [lambda path: path.unlink(), lambda path: path.write_bytes(b"corrupt" * 999)])
def test_deleted_or_corrupt_index_is_rebuilt(repo, pool, note, index_path, damage_file):
    damage_file(index_path)

    assert note["id"] in search_memory(pool, repo.path, "quasar")
    assert b"quasar" in index_path.read_bytes()


def test_write_updates_an_index_that_another_process_rebuilt(repo, pool, note, index_path):
    index_path.unlink()
    repo.memory.recall("quasar")

    store_note(pool, repo.path, "pulsar")

    assert b"pulsar" in index_path.read_bytes()


def test_search_omits_a_purged_note(repo, pool, note):
    repo.memory.purge(note["id"])

    assert search_memory(pool, repo.path, "bright") == NO_MATCHES


def test_write_uses_the_current_config_and_branch_after_gc(repo, pool, note):
    store_note(pool, repo.path, "nebula")
    repo.run_git("config", "user.name", "Grace")
    repo.run_git("switch", "-qc", "feature")
    repo.run_git("gc", "-q")

    store_note(pool, repo.path, "pulsar")

    [new_note] = repo.memory.recall("pulsar")
    assert new_note["author"] == "Grace <ada@example.com>"
    assert new_note["branch"] == "feature"


def test_repository_that_moves_is_found_only_at_its_new_path(repo, pool, note, tmp_path):
    new_path = tmp_path / "moved"
    assert note["id"] not in search_memory(pool, new_path, "quasar")

    shutil.move(repo.path, new_path)

    assert note["id"] not in search_memory(pool, repo.path, "quasar")
    store_note(pool, new_path, "pulsar")
    assert len(Memory(new_path).list()) == 2


def test_search_reads_a_replaced_journal(repo, pool, note):
    add_tool_event(repo, "make nebula")
    assert "make nebula" in search_memory(pool, repo.path, "make")

    (repo.path / ".git/mindsave/journal.sqlite").unlink()
    assert search_memory(pool, repo.path, "make") == NO_MATCHES

    add_tool_event(repo, "make pulsar")
    assert "make pulsar" in search_memory(pool, repo.path, "make")


def test_connection_is_reused_after_its_own_write(pool, database_path):
    connection = acquire_connection(pool, database_path)
    connection.execute("CREATE TABLE example (value)")
    pool.release_connection(connection)

    assert acquire_connection(pool, database_path) is connection
    pool.release_connection(connection)


def test_connection_with_a_transaction_is_closed(pool, database_path):
    connection = acquire_connection(pool, database_path)
    connection.execute("BEGIN IMMEDIATE")

    pool.release_connection(connection)

    assert_is_closed(connection)


def test_connection_is_closed_if_its_file_was_replaced_during_the_call(pool, database_path):
    connection = acquire_connection(pool, database_path)
    shutil.move(shutil.copy(database_path, database_path + ".copy"), database_path)

    pool.release_connection(connection)

    assert_is_closed(connection)


def test_in_memory_fallback_is_closed(pool, database_path):
    connection = pool.acquire_connection(database_path, lambda: sqlite3.connect(IN_MEMORY))

    pool.release_connection(connection)

    assert_is_closed(connection)


def test_connections_are_closed_after_the_idle_timeout(database_path):
    connections = ServerConnections(idle_timeout_seconds=0)

    async def run_call_and_wait():
        with connections.manage_call():
            connection = acquire_connection(connections.pool, database_path)
            connections.pool.release_connection(connection)
        await asyncio.sleep(0.001)
        return connection

    assert_is_closed(asyncio.run(run_call_and_wait()))


def test_connections_are_closed_after_an_error(database_path):
    connections = ServerConnections()
    connection = acquire_connection(connections.pool, database_path)
    connections.pool.release_connection(connection)

    with pytest.raises(ZeroDivisionError), connections.manage_call():
        raise ZeroDivisionError

    assert_is_closed(connection)
