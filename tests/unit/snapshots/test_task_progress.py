"""Whether a request is a side question, a follow-up or a new task."""

import pytest

from mindsave_git.snapshots.task_progress import TaskProgress
from mindsave_git.snapshots.turns import Turn

ENGLISH_GOAL = "Add retry with backoff to the digest sender"
CHINESE_GOAL = "给订单列表接口加上分页"


def classify_request(goal, request):
    task = TaskProgress()
    task.add_turn(Turn({"request": goal}))
    turn = Turn({"request": request})
    if task.is_side_turn(turn):
        return "side"
    return "new" if task.is_replaced_by(turn, is_stated_in_session=False) else "follow-up"


@pytest.mark.parametrize(
    ("goal", "prompt", "expected"),
    [
        (ENGLISH_GOAL, "which node version is installed?", "side"),
        (ENGLISH_GOAL, "can you explain git rebase", "side"),
        (ENGLISH_GOAL, "btw list my open branches", "side"),
        (ENGLISH_GOAL, "/cost", "side"),
        (ENGLISH_GOAL, "ok fix the failing test", "follow-up"),
        (ENGLISH_GOAL, "how long is the backoff?", "follow-up"),
        (ENGLISH_GOAL, "make it configurable", "follow-up"),
        (ENGLISH_GOAL, "commit and open a PR", "follow-up"),
        (ENGLISH_GOAL, "what's left?", "follow-up"),
        (ENGLISH_GOAL, "Can you add a dark theme to the settings page?", "new"),
        (ENGLISH_GOAL, "Investigate why checkout is slow", "new"),
        (ENGLISH_GOAL, "Thanks. Now migrate the invoices table to Postgres", "new"),
        (ENGLISH_GOAL, "New task: retry the webhook sender", "new"),
        (CHINESE_GOAL, "现在 node 是什么版本？", "side"),
        (CHINESE_GOAL, "分页的默认大小是多少？", "follow-up"),
        (CHINESE_GOAL, "再加一个排序参数", "follow-up"),
        (CHINESE_GOAL, "修复失败的测试", "follow-up"),
        (CHINESE_GOAL, "帮我把日志迁移到 structlog", "new"),
    ],
)
def test_request_classification(goal, prompt, expected):
    assert classify_request(goal, prompt) == expected
