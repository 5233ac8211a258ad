"""The models and matrices that this process has loaded."""

import threading
lazy from collections.abc import Iterable

from mindsave_git.search.semantic.cache import get_cache_path
from mindsave_git.search.semantic.calibration import SimilarityScale
from mindsave_git.search.semantic.model import Model, ModelUnavailableError
from mindsave_git.storage.store import Store
lazy from mindsave_git.search.semantic.matrix import VectorMatrix


class LoadedModel:
    def __init__(self, name: str) -> None:
        self.model = Model(name)
        self.scale = SimilarityScale(self.model)
        self._dimension_count = len(self.model.encode_query(name))
        self._matrices_by_path: dict[str, VectorMatrix] = {}
        self._lock = threading.Lock()

    def load_matrices(self, stores: Iterable[Store]) -> list[VectorMatrix]:
        """Return the current matrix of each of `stores`."""
        matrices = []
        with self._lock:
            for store in stores:
                path = get_cache_path(store, self.model.key)
                if path not in self._matrices_by_path:
                    self._matrices_by_path[path] = VectorMatrix(path, self._dimension_count)
                self._matrices_by_path[path].load_changes()
                matrices.append(self._matrices_by_path[path])
        return matrices


class ModelLoader:
    def __init__(self) -> None:
        # Set by the MCP server, whose requests must not wait for a model.
        self.loads_in_background = False
        self._models: dict[str, LoadedModel] = {}
        self._error_messages: dict[str, str] = {}
        self._thread: threading.Thread | None = None

    def get_model(self, name: str, stores: Iterable[Store]) -> LoadedModel:
        """Raise `ModelUnavailableError` if the model cannot be loaded, or is being loaded in the background."""
        if name in self._models:
            return self._models[name]
        if not self.loads_in_background:
            self._models[name] = LoadedModel(name)
            return self._models[name]
        message = self._error_messages.get(name, "the model is still loading.")
        self.start_loading(name, stores)
        raise ModelUnavailableError(message)

    def start_loading(self, name: str, stores: Iterable[Store]) -> None:
        """Load the model and the matrices of `stores` in a thread, unless it is loaded or a thread is running."""
        if name in self._models or (self._thread and self._thread.is_alive()):
            return
        self._thread = threading.Thread(target=self._load_model, args=(name, list(stores)), daemon=True)
        self._thread.start()

    def _load_model(self, name: str, stores: list[Store]) -> None:
        try:
            loaded_model = LoadedModel(name)
            loaded_model.load_matrices(stores)
        except Exception as error:
            self._error_messages[name] = str(error)
        else:
            self._models[name] = loaded_model


MODEL_LOADER = ModelLoader()
