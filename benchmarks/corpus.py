"""Deterministic English and Chinese text for benchmark stores."""

import itertools
import random
from typing import NamedTuple

RARE_QUERY = "quasar"
COMMON_QUERY = "cache request"
CHINESE_QUERY = "缓存的请求"

_NOTE_WORD_COUNT = 24
_TITLE_WORD_COUNT = 3
_CHINESE_SEED_INTERVAL = 5
_COMMON_ENGLISH_WORDS = "cache request the user error test build token query retry index login".split()
_ENGLISH_SYLLABLES = "ka to mi ser ver con fig lo ad par se to ken ro ute sy nc qu eue in dex sto re".split()
_COMMON_CHINESE_WORDS = "缓存 请求 用户 错误 测试 构建 令牌 查询".split()
_HAN_CHARACTERS = "认证系统设计数据库接口服务部署配置日志权限队列网关"


class Note(NamedTuple):
    title: str
    content: str


class _Vocabulary:
    """Words in descending order of frequency. The frequencies follow Zipf's law, as in natural text."""

    def __init__(self, words: list[str], separator: str) -> None:
        self._words = words
        self._separator = separator
        weights = [1 / rank for rank in range(2, len(words) + 2)]
        self._cumulative_weights = list(itertools.accumulate(weights))

    def sample_text(self, seed: int, word_count: int) -> str:
        words = random.Random(seed).choices(self._words, cum_weights=self._cumulative_weights, k=word_count)
        return self._separator.join(words)


_SYNTHETIC_ENGLISH_WORDS = ["".join(syllables) for syllables in itertools.product(_ENGLISH_SYLLABLES, repeat=3)]
_SYNTHETIC_CHINESE_WORDS = ["".join(characters) for characters in itertools.permutations(_HAN_CHARACTERS, 2)]
_ENGLISH_VOCABULARY = _Vocabulary(_COMMON_ENGLISH_WORDS + _SYNTHETIC_ENGLISH_WORDS, separator=" ")
_CHINESE_VOCABULARY = _Vocabulary(_COMMON_CHINESE_WORDS + _SYNTHETIC_CHINESE_WORDS, separator="")


def generate_text(seed: int, word_count: int) -> str:
    """Return `word_count` words, in Chinese if `seed` is a multiple of 5 and otherwise in English."""
    if seed % _CHINESE_SEED_INTERVAL == 0:
        return _CHINESE_VOCABULARY.sample_text(seed, word_count)
    return _ENGLISH_VOCABULARY.sample_text(seed, word_count)


def generate_notes(note_count: int) -> list[Note]:
    """Return `note_count` notes with unique titles. Only the middle note contains `RARE_QUERY`."""
    notes = []
    for index in range(note_count):
        title = f"{generate_text(index, _TITLE_WORD_COUNT)} {index}"
        # The offset gives the content a seed of its own, in the same language as the title.
        content_seed = index + _CHINESE_SEED_INTERVAL * note_count
        content = generate_text(content_seed, _NOTE_WORD_COUNT)
        if index == note_count // 2:
            content += f" {RARE_QUERY}"
        notes.append(Note(title, content))
    return notes
