"""A quick test that spares most prompts the import of the grammar."""


def parse_substrings(text: str) -> tuple[str, ...]:
    """Return the comma-separated substrings of `text`."""
    return tuple(substring.strip() for substring in text.split(","))


ENGLISH_CUES = frozenset(
    """may gets allowed treat supposed business untouched yours henceforth everywhere anywhere ever refrain
    never don't dont not no stop quit avoid always only must mustn't should shouldn't shouldnt shall can't
    cant cannot aren't isn't won't instead rather prefer stick banned ban forbidden prohibited disallowed
    limits off-limits no-go mandatory required read-only readonly alone hands every whenever anything
    everything nothing nobody rule rules conventions convention policy belong belongs goes live lives zero
    enough hate deprecated forbid dropped moved moving migrated stopped standardized rid keeps untouchable
    unacceptable favor steer frozen exclusively none dead evil retired myself mine nope over dislike
    discouraged frowned ditched switched blacklisted stays stay append-only immutable sacred approval
    sign-off reserved overwritten through period sick tired humans broken hangs blocked legacy doesn't
    doesnt policy reject smell neither non-starter nonstarter no-no verboten unwelcome rejected""".split()
)
# These consist of words that are too frequent in ordinary requests to be cues on their own.
ENGLISH_CUE_PHRASES = parse_substrings(
    """now on, here on, from today, ing forward, future, next time, each time, any time, all times, we use,
    for all, for any, for new, this repo, this project, codebase, go in, out of, free of, away from, to me,
    keep using, keep adding, again use, before commit, before push, before you, before install, before add,
    before merg, before open, by default, -wide, permanently, for good, is out, are out, it out, them out, keep out,
    resist the, red line,
    fed up, lay off, it off, we are, we're, we removed, my job, my call, ask first, ask me, ask before, with me,
    without asking, all the way, -free, -only, off the table, got to go, pass review"""
)
# A quantifier is a cue only together with a modal, as in "all handlers need a timeout".
QUANTIFIER_CUES = frozenset("all any each new".split())
MODAL_CUES = frozenset("need needs to requires go use uses".split())
CHINESE_CUES = tuple(
    """不 别 別 勿 禁 只 仅 须 一律 统一 一定 以后 今后 往后 下次 每次 永远 始终 都 全用 全部用 避免 而非 项目
    记住 少用 规 约定 优先 停止 杜绝 拒绝 务必 从现在 从今 说过 说了 交给 归 得 讨厌 烦 弃 淘汰 走 一概 全部
    我来 我自己 免 问我 经过我 经我 由我 没必要""".split()
)
PERMISSION_CUES = parse_substrings(
    """is fine, are fine, s ok, are ok, now fine, now ok, 's fine, allow, permitted, acceptable, you can, we can,
    you may, we may, feel free, no longer, anymore, rule, ban, restriction, forget what, 可以, 允许, 能用, 解禁,
    不再, 规则, 限制, 禁令"""
)
_PUNCTUATION_TO_SPACE = str.maketrans('.,;:!?()*_"—–，。：；！？’', " " * 19 + "'")


def has_instruction_cue(text: str) -> bool:
    """Return whether `text` has a word that some form of instruction requires."""
    words = text.lower().translate(_PUNCTUATION_TO_SPACE).split()
    if not ENGLISH_CUES.isdisjoint(words):
        return True
    if not QUANTIFIER_CUES.isdisjoint(words) and not MODAL_CUES.isdisjoint(words):
        return True
    normalized_text = " ".join(words)
    if any(phrase in normalized_text for phrase in ENGLISH_CUE_PHRASES):
        return True
    return not text.isascii() and any(cue in text for cue in CHINESE_CUES)


def has_permission_cue(text: str) -> bool:
    """Return whether `text` has a substring that some form of permission requires."""
    lowercase_text = text.lower()
    return any(cue in lowercase_text for cue in PERMISSION_CUES)
