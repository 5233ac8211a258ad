"""Messages for the user that do not fail an operation. Code selects them by `NoticeCode`, never by their text."""

lazy from typing import Literal

type NoticeCode = Literal[
    "general",
    "check_skipped",
    "rules_unmerged",
    "semantic_unavailable",
    "similar_rule",
    "store_unavailable",
    "working_copy",
]


class NoticeLog:
    def __init__(self) -> None:
        self._codes_by_message: dict[str, NoticeCode] = {}

    def add(self, message: str, code: NoticeCode = "general") -> None:
        """Record `message` once, however often it is added."""
        self._codes_by_message.setdefault(message, code)

    def get_messages(self, code: NoticeCode | None = None) -> list[str]:
        """Return the messages with `code`, or all of them, oldest first."""
        return [message for message, message_code in self._codes_by_message.items() if code in (None, message_code)]

    def discard(self, code: NoticeCode | None = None) -> None:
        """Remove the messages with `code`, or all of them."""
        for message in self.get_messages(code):
            del self._codes_by_message[message]
