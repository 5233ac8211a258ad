"""Turn semantic search on and off, and report its state."""

import os
import sys
from contextlib import closing
from functools import partial
lazy from collections.abc import Iterator

import click

from mindsave_git.entries.results import Check
from mindsave_git.git.command import GitRunner
from mindsave_git.search.semantic.cache import is_cache_current
from mindsave_git.search.semantic.model import INIT_SEMANTIC_COMMAND, Model, ModelUnavailableError, download_model
from mindsave_git.search.semantic.update import Batches, update_cache
from mindsave_git.setup.checks import create_failed_check, create_passed_check
from mindsave_git.storage.config import SEMANTIC_KEY, get_semantic_model, is_semantic_search_enabled
from mindsave_git.storage.store_set import StoreSet

_CHECK_NAME = "semantic search"


def prepare_model(directory: str, user_level: bool) -> Model:
    """Download and load the model that is configured in `directory`. Change no setting and no store."""
    with closing(StoreSet(directory)) as stores:
        repository = stores.get_store("global" if user_level else "project").repository
        return download_model(get_semantic_model(repository))


def enable_semantic_search(stores: StoreSet, model: Model, user_level: bool) -> str:
    """Embed the entries of `stores`, set `mindsave.semantic`, and return a line for the summary of `init`."""
    for store in stores:
        if not is_cache_current(store, model.key):
            update_cache(store, model, partial(_show_progress, f"Embedding {store.scope} memory"))
    if user_level:
        GitRunner(os.path.expanduser("~"), {}).run("config", "--global", SEMANTIC_KEY, "true")
    else:
        stores.context.require_repository().config.set_value(SEMANTIC_KEY, "true")
    command = "git config --global" if user_level else "git config"
    return f"Semantic search is on, with {model.name}. To turn it off: {command} {SEMANTIC_KEY} false"


def disable_project_semantic_search(stores: StoreSet) -> None:
    repository = stores.context.require_repository()
    if is_semantic_search_enabled(repository):
        repository.config.unset_values(SEMANTIC_KEY)


def disable_user_semantic_search() -> None:
    git = GitRunner(os.path.expanduser("~"), {})
    if git.query("config", "--global", SEMANTIC_KEY):
        git.run("config", "--global", "--unset-all", SEMANTIC_KEY)


def check_semantic_search(stores: StoreSet) -> list[Check]:
    """Return no check if semantic search is off."""
    repository = stores.context.config_repository
    if not is_semantic_search_enabled(repository):
        return []
    try:
        model = Model(get_semantic_model(repository))
        model.encode_query(_CHECK_NAME)
    except ModelUnavailableError as error:
        fix = f"{INIT_SEMANTIC_COMMAND}, or turn it off: git config {SEMANTIC_KEY} false"
        return [create_failed_check(_CHECK_NAME, str(error), fix)]
    outdated_scopes = [store.scope for store in stores if not is_cache_current(store, model.key)]
    if outdated_scopes:
        detail = f"{model.name}; {' and '.join(outdated_scopes)} memory is not fully embedded yet"
        return [create_passed_check(_CHECK_NAME, detail, f"`{INIT_SEMANTIC_COMMAND}` embeds it now")]
    return [create_passed_check(_CHECK_NAME, f"{model.name}; the vectors are current")]


def _show_progress(label: str, batches: Batches) -> Iterator[tuple[str, ...]]:
    with click.progressbar(batches, label=label, file=sys.stderr) as progress_bar:
        yield from progress_bar
