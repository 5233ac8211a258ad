"""Count tokens with tiktoken, using local rank tables so that it downloads nothing."""

from pathlib import Path
from typing import NamedTuple

from tiktoken import Encoding

from tokenizer_ranks import read_rank_table


class TokenCounts(NamedTuple):
    cl100k: int
    o200k: int


class TokenCounter:
    def __init__(self, ranks_directory: Path) -> None:
        self._cl100k_encoding = _load_encoding(ranks_directory, "cl100k_base")
        self._o200k_encoding = _load_encoding(ranks_directory, "o200k_base")

    def count_tokens(self, text: str) -> TokenCounts:
        return TokenCounts(cl100k=len(self._cl100k_encoding.encode(text)), o200k=len(self._o200k_encoding.encode(text)))


def _load_encoding(ranks_directory: Path, encoding_name: str) -> Encoding:
    table = read_rank_table(ranks_directory, encoding_name)
    return Encoding(encoding_name, pat_str=table.split_pattern, mergeable_ranks=table.ranks_by_token, special_tokens={})
