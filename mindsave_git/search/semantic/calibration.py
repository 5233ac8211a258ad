"""Put the similarities of different models on one scale, on which unrelated texts score 0 and equal texts 1."""

import itertools
import statistics

lazy from mindsave_git.search.semantic.model import Model

_UNRELATED_TEXTS = (
    "how to bake sourdough bread",
    "the invoice export rounds amounts to cents",
    "明天下午可能会下雨",
    "a violin has four strings",
    "服务器的证书每年更新一次",
    "the marathon route follows the river",
    "这只猫喜欢睡在窗台上",
    "restart the worker after a schema change",
)
# A model that gives all texts the same vector must not cause a division by zero.
_MAX_BASELINE_COSINE = 0.95


class SimilarityScale:
    def __init__(self, model: Model) -> None:
        """The cosine of unrelated texts is about 0 for some models and over 0.7 for others, so measure it."""
        vectors = [model.encode_query(text) for text in _UNRELATED_TEXTS]
        cosines = [float(first @ second) for first, second in itertools.combinations(vectors, 2)]
        self._baseline_cosine = min(statistics.median(cosines), _MAX_BASELINE_COSINE)

    def convert_to_similarity(self, cosine: float) -> float:
        return max(0.0, (cosine - self._baseline_cosine) / (1 - self._baseline_cosine))

    def convert_to_cosine(self, similarity: float) -> float:
        return self._baseline_cosine + similarity * (1 - self._baseline_cosine)
