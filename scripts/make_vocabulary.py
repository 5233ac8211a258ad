"""Write mindsave_git/restore/vocabulary.txt: the strings that are one token in both cl100k and o200k.

    npm install js-tiktoken
    python scripts/make_vocabulary.py node_modules/js-tiktoken/dist/ranks

Each line is a lookup key and the tokens that have that key. In a token, `_` represents a leading space.
"""

import re
import sys
from collections import defaultdict
from pathlib import Path

from tokenizer_ranks import read_rank_table

OUTPUT_PATH = Path(__file__).parents[1] / "mindsave_git" / "restore" / "vocabulary.txt"
# Latin tokens from this cl100k rank on would double the file size and barely change an estimate.
LATIN_RANK_LIMIT = 60_000
LATIN_TOKEN_PATTERN = re.compile(r" ?[A-Za-z]{2,16}")
NON_ASCII_TOKEN_PATTERN = re.compile(r" ?[^\x00-\xa0\ufffd\ufeff\s]{1,4}")
NON_ASCII_BUCKET_COUNT = 64
HAN_LEAD_BYTES = range(0xE4, 0xEA)
HAN_PREFIX_KEY = "~"


def is_han_prefix(token: bytes) -> bool:
    """Return whether `token` is the first two UTF-8 bytes of a Han character, which then takes at most two tokens."""
    return len(token) == 2 and token[0] in HAN_LEAD_BYTES


def compute_lookup_key(text: str, cl100k_rank: int) -> str | None:
    """Return the key of the line for the token `text`, or None if the vocabulary omits the token."""
    word = text.strip()
    if LATIN_TOKEN_PATTERN.fullmatch(text) and cl100k_rank < LATIN_RANK_LIMIT:
        return word[:2].lower()
    if NON_ASCII_TOKEN_PATTERN.fullmatch(text) and text.isprintable():
        bucket_index = ord(word[0]) % NON_ASCII_BUCKET_COUNT
        return f"{bucket_index:02}"
    return None


def group_common_tokens(ranks_directory: Path) -> dict[str, list[str]]:
    """Return the tokens that both tokenizers have, by lookup key."""
    cl100k_ranks = read_rank_table(ranks_directory, "cl100k_base").ranks_by_token
    o200k_ranks = read_rank_table(ranks_directory, "o200k_base").ranks_by_token
    tokens_by_key = defaultdict(list)
    for token in sorted(cl100k_ranks.keys() & o200k_ranks.keys()):
        if is_han_prefix(token):
            tokens_by_key[HAN_PREFIX_KEY].append(token.hex())
            continue
        text = token.decode(errors="replace")
        key = compute_lookup_key(text, cl100k_ranks[token])
        if key is not None:
            tokens_by_key[key].append(text.replace(" ", "_"))
    return tokens_by_key


def write_vocabulary(ranks_directory: Path) -> None:
    tokens_by_key = group_common_tokens(ranks_directory)
    # The trailing space lets a reader find any token by searching for " TOKEN ".
    lines = [f"{key} {' '.join(tokens)} \n" for key, tokens in sorted(tokens_by_key.items())]
    OUTPUT_PATH.write_text("".join(lines), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    write_vocabulary(Path(sys.argv[1]))
