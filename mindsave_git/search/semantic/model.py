"""Find, download and run an embedding model. Only `download_model` uses the network.

The libraries are imported through `importlib`. Resolving a `lazy import` holds the global import lock, so importing
torch that way in a thread would block the other threads of the MCP server for seconds.
"""

import hashlib
import importlib
import importlib.util
import os
lazy from typing import Any

lazy import numpy
lazy from numpy.typing import NDArray

from mindsave_git.errors import BadInput
from mindsave_git.util.lazy_imports import disable_lazy_imports

type Vectors = NDArray[numpy.float32]

INSTALL_COMMAND = "uv tool install --reinstall --python 3.15 '.[semantic]'"
INIT_SEMANTIC_COMMAND = "git mindsave init --semantic"

_MODEL_KEY_LENGTH = 16
_CONFIG_FILE_NAMES = ("modules.json", "config.json")


class ModelUnavailableError(BadInput):
    """The `semantic` extra or the model is missing, or the model cannot be loaded."""


class Model:
    """A model on this machine. Its weights are loaded at the first call of an `encode_` method."""

    def __init__(self, name: str) -> None:
        """`name` is a hub name or an absolute directory. Raise `ModelUnavailableError` if it is not on this machine."""
        require_extra()
        self.name = name
        self._directory = _find_model_directory(name)
        # Identifies the vectors of this model. It changes when a file of the model does.
        self.key = _compute_model_key(self._directory)
        self._transformer: Any = None

    def encode_query(self, query: str) -> Vectors:
        """Return one unit vector."""
        transformer = self._load_transformer()
        # For one short text, a thread pool gains little, and is several times slower on a busy machine.
        _set_thread_count(1)
        vector = transformer.encode_query(query, normalize_embeddings=True, show_progress_bar=False)
        return numpy.asarray(vector, dtype=numpy.float32)

    def encode_passages(self, passages: list[str]) -> Vectors:
        """Return a matrix with one unit vector for each of `passages`."""
        transformer = self._load_transformer()
        _set_thread_count(max(1, (os.process_cpu_count() or 1) // 2))
        vectors = transformer.encode_document(passages, normalize_embeddings=True, show_progress_bar=False)
        return numpy.asarray(vectors, dtype=numpy.float32)

    def _load_transformer(self) -> Any:
        if self._transformer is None:
            try:
                self._transformer = _create_transformer(self._directory, allow_download=False)
            except Exception as error:
                message = f"the model {self.name} cannot be loaded ({error}). Run `{INIT_SEMANTIC_COMMAND}`."
                raise ModelUnavailableError(message) from error
        return self._transformer


def require_extra() -> None:
    if not importlib.util.find_spec("sentence_transformers"):
        raise ModelUnavailableError(
            f"the `semantic` extra is not installed. In a clone of git mindsave's source, run: {INSTALL_COMMAND}"
        )


def download_model(name: str) -> Model:
    """Return the model `name`, loaded. Download it first, with a progress bar, unless a working copy exists."""
    require_extra()
    try:
        return _load_model(name)
    except ModelUnavailableError:
        if os.path.isabs(name):
            raise
    try:
        _create_transformer(name, allow_download=True)
    except Exception as error:
        message = f"the model {name} cannot be downloaded ({error}). Check the network and mindsave.semanticModel."
        raise ModelUnavailableError(message) from error
    return _load_model(name)


def _load_model(name: str) -> Model:
    model = Model(name)
    model.encode_query(name)
    return model


def _create_transformer(name: str, allow_download: bool) -> Any:
    # PyTorch inspects the namespaces of the modules that it imports.
    disable_lazy_imports()
    library = importlib.import_module("sentence_transformers")
    library_logging = importlib.import_module("transformers.utils.logging")
    if allow_download:
        library_logging.enable_progress_bar()
    else:
        library_logging.disable_progress_bar()
    # Most processors are slow with the 16-bit weights that some models ship.
    options = {"device": "cpu", "model_kwargs": {"dtype": "float32"}, "trust_remote_code": False}
    return library.SentenceTransformer(name, local_files_only=not allow_download, **options)


def _set_thread_count(thread_count: int) -> None:
    importlib.import_module("torch").set_num_threads(thread_count)


def _find_model_directory(name: str) -> str:
    if os.path.isabs(name):
        if not os.path.isdir(name):
            raise ModelUnavailableError(f"the model directory {name} does not exist. Correct mindsave.semanticModel.")
        return name
    hub = importlib.import_module("huggingface_hub")
    for file_name in _CONFIG_FILE_NAMES:
        try:
            path = hub.try_to_load_from_cache(name, file_name, cache_dir=os.environ.get("SENTENCE_TRANSFORMERS_HOME"))
        except ValueError:
            break
        if isinstance(path, str):
            return os.path.dirname(path)
    raise ModelUnavailableError(
        f"the model {name} is not downloaded. Run `{INIT_SEMANTIC_COMMAND}`, "
        "with mindsave.semanticModel unset, or set to OWNER/NAME or an absolute directory."
    )


def _compute_model_key(directory: str) -> str:
    signatures = [os.path.realpath(directory)]
    for file_name in sorted(os.listdir(directory)):
        path = os.path.join(directory, file_name)
        if os.path.isfile(path) and not file_name.startswith("."):
            signatures.append(f"{file_name} {os.path.getsize(path)} {os.path.getmtime(path)}")
    return hashlib.sha256(ascii(signatures).encode()).hexdigest()[:_MODEL_KEY_LENGTH]
