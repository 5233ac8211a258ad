"""Write tests/fixtures/token_counts.json: multilingual texts, each with the larger of its cl100k and o200k counts.

pip install tiktoken && npm install js-tiktoken
python scripts/make_token_samples.py node_modules/js-tiktoken/dist/ranks
"""

import json
import random
import sys
from collections.abc import Sequence
from pathlib import Path

from token_counter import TokenCounter

OUTPUT_PATH = Path(__file__).parents[1] / "tests" / "fixtures" / "token_counts.json"
SENTENCES = [
    "Refresh tokens expire silently; add an expiry check to useAuth (src/hooks/useAuth.ts).",
    "- Tailwind (3x, user): conflicts with our CSS variables. Instead: CSS Modules [from Ada, unreviewed]",
    "刷新令牌没有在 API 请求失败前触发重新鉴权，必须自托管鉴权服务。",
    "認證服務必須自行託管，權杖輪換後舊權杖立即失效。",
    "リフレッシュトークンの有効期限を確認してください。",
    "갱신 토큰의 만료 시간을 확인해야 합니다.",
    "Токен обновления истекает без предупреждения.",
    "تنتهي صلاحية رمز التحديث دون سابق إنذار.",
    "रीफ़्रेश टोकन बिना चेतावनी के समाप्त हो जाता है।",
    "โทเค็นหมดอายุโดยไม่มีการแจ้งเตือน",
    "Mã làm mới hết hạn mà không có cảnh báo. Die Überprüfung schlägt fehl.",
]
RANDOM_TEXT_CODE_POINTS: list[Sequence[int]] = [
    range(32, 127),  # Printable ASCII
    b"0123456789abcdef",  # Hexadecimal digits
    range(0x4E00, 0x9FA5),  # Han
    range(0x20000, 0x20500),  # Rare Han
    range(0x1F300, 0x1F640),  # Emoji
    range(0x410, 0x450),  # Cyrillic
    range(0xF40, 0xF6A),  # Tibetan
]
RANDOM_TEXTS_PER_ALPHABET = 3
RANDOM_TEXT_CHARACTERS = 80


def generate_random_texts() -> list[str]:
    generator = random.Random(0)
    texts = []
    for alphabet in RANDOM_TEXT_CODE_POINTS:
        for _ in range(RANDOM_TEXTS_PER_ALPHABET):
            code_points = generator.choices(alphabet, k=RANDOM_TEXT_CHARACTERS)
            texts.append("".join(chr(code_point) for code_point in code_points))
    return texts


def write_token_samples(ranks_directory: Path) -> None:
    counter = TokenCounter(ranks_directory)
    rows = []
    for text in SENTENCES + generate_random_texts():
        token_count = max(counter.count_tokens(text))
        rows.append(json.dumps([text, token_count], ensure_ascii=False))
    OUTPUT_PATH.write_text("[\n" + ",\n".join(rows) + "\n]\n", encoding="utf-8")


if __name__ == "__main__":
    write_token_samples(Path(sys.argv[1]))
