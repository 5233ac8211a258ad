"""The token estimate, compared with the counts of real tokenizers."""

import json

import pytest

from mindsave_git.util.tokens import estimate_token_count
from support.paths import FIXTURE_DIRECTORY

# Pairs of a text and the larger of its o200k and cl100k token counts, from scripts/make_token_samples.py.
TOKEN_SAMPLES = json.loads((FIXTURE_DIRECTORY / "token_counts.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize(("text", "token_count"), TOKEN_SAMPLES, ids=range(len(TOKEN_SAMPLES)))
def test_estimate_is_at_least_the_real_token_count(text, token_count):
    assert estimate_token_count(text) >= token_count
