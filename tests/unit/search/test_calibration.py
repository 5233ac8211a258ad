"""The scale on which the similarities of different models are compared."""

import numpy
import pytest

from mindsave_git.search.semantic.calibration import SimilarityScale


class OffsetModel:
    """Any two texts have the cosine 0.5."""

    def __init__(self):
        self.text_count = 0

    def encode_query(self, text):
        self.text_count += 1
        vector = numpy.zeros(100)
        vector[[0, self.text_count]] = 0.5**0.5
        return vector


@pytest.mark.parametrize(("cosine", "expected_similarity"), [(0.2, 0), (0.5, 0), (0.75, 0.5), (1, 1)])
def test_unrelated_texts_score_zero(cosine, expected_similarity):
    assert SimilarityScale(OffsetModel()).convert_to_similarity(cosine) == pytest.approx(expected_similarity)


def test_threshold_converts_to_the_models_cosine():
    assert SimilarityScale(OffsetModel()).convert_to_cosine(0.2) == pytest.approx(0.6)
