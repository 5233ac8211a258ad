"""Read the cl100k and o200k tokenizer tables from the dist/ranks directory of npm's js-tiktoken."""

import base64
import json
from pathlib import Path
from typing import NamedTuple


class RankTable(NamedTuple):
    ranks_by_token: dict[bytes, int]
    split_pattern: str  # The regular expression that splits text before byte pair encoding.


def read_rank_table(ranks_directory: Path, encoding_name: str) -> RankTable:
    module_source = (ranks_directory / f"{encoding_name}.js").read_text()
    table = json.loads(module_source.removeprefix("export default ").rstrip(";\n"))
    ranks_by_token = {}
    for line in table["bpe_ranks"].splitlines():
        _, first_rank, *encoded_tokens = line.split(" ")
        for rank, encoded_token in enumerate(encoded_tokens, start=int(first_rank)):
            ranks_by_token[base64.b64decode(encoded_token)] = rank
    return RankTable(ranks_by_token, table["pat_str"])
