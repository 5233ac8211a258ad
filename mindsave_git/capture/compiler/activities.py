"""Compile a prohibition that describes a command, as in "never start the dev server"."""

import re

from mindsave_git.capture.compiler.operation_table import DEPLOY_COMMANDS, MIGRATE_COMMANDS, RESET_DATABASE_COMMANDS
lazy from mindsave_git.capture.compiler.tokens import Token

_NODE_RUNNERS = "npm|pnpm|yarn|bun"
_TEST_COMMANDS = (
    "npm|pnpm|yarn run test,bun test,pytest,jest,vitest,cargo test,go test ./...,mvn|gradle|dotnet test,rspec"
)
# Each row has comma-separated phrases and commands. A phrase must begin a list item, after its modifiers.
_ACTIVITIES = (
    (
        "run dev server,run development server,run server,dev server,run 开发服务,run dev 服务,run 服务",
        f"{_NODE_RUNNERS} run dev|start|serve,next|vite|nuxt|astro dev,"
        "manage.py runserver,flask run,uvicorn,rails server|s",
    ),
    (
        "run build,run builds,run production build,run 构建,run build 命令,run 打包",
        f"{_NODE_RUNNERS} run build,next|vite|cargo build",
    ),
    (
        "run migration,run database migration,run db migration,apply migration,run 迁移,run 数据库迁移",
        MIGRATE_COMMANDS,
    ),
    (
        "reset database,reset db,delete database,create database reset,重置数据库,delete 数据库",
        RESET_DATABASE_COMMANDS,
    ),
    (
        "deploy,部署",
        DEPLOY_COMMANDS,
    ),
    ("read pr,create pr,read pull request,create pull request,提 pr,开 pr", "gh pr create,glab mr create"),
    ("read issue,create issue,create github issue", "gh issue create"),
    ("create tag,create git tag,commit tag,tag release,打 tag,打标签", "git tag v*,git tag -a,git push --tags"),
    ("create release,cut release,create github release,发版", "gh release create"),
    ("draft pr,create draft pr,read draft pr,draft pull request,草稿 pr", "gh pr create --draft"),
    ("signed commit,sign commit,gpg signing,签名提交", "git commit --gpg-sign"),
    ("squash merge,squash-merge,squash pr", "gh pr merge --squash,git merge --squash"),
    (
        "create branch,create git branch,create feature branch,feature branch,create 分支,create 功能分支,开分支",
        "git checkout -b,git switch -c",
    ),
    ("use branch,switch branch,use 分支,切分支", "git switch"),
    ("create worktree,use worktree,use git worktree,worktree", "git worktree add"),
    ("merge commit,create merge commit", "git merge"),
    ("release profile,release build,release mode", "cargo --release"),
    (
        "edit git config,edit global git config,touch git config,edit git 配置,edit git 全局配置,touch git 配置",
        "git config --global,git config user.* *",
    ),
    ("run flushall,run flushdb,flushall,flushdb", "redis-cli flushall|flushdb"),
    ("run test,run 测试,run 单测", _TEST_COMMANDS),
    ("compiler,run compiler", "gcc|g++|clang|clang++|cc"),
    ("run formatter,run 格式化", "prettier --write,black,ruff format,cargo fmt,gofmt -w,clang-format -i"),
    ("sign off,sign-off,signed-off-by", "git commit --signoff"),
)
_IGNORED_WORDS = frozenset(
    "a an the any my our new up manually yourself another own your cargo 's ever full whole entire all".split()
)


def list_activity_commands(tokens: list[Token]) -> list[str]:
    """Return the commands of the activities with which the list items in `tokens` begin."""
    commands: list[str] = []
    if "重启" in "".join(token.text for token in tokens):
        # The tokenizer reads "restart" as "start".
        return commands
    for index, token in enumerate(tokens):
        if (
            not (token.starts_item or tokens[index - 1].word == "'s")
            or token.is_adjunct
            or token.is_verb
            or token.word in _IGNORED_WORDS
        ):
            continue
        words = [other.text.lower() for other in tokens[index:] if other.word not in _IGNORED_WORDS]
        phrase = f"{token.verb_class} {' '.join(words)}".strip()
        for labels, activity_commands in _ACTIVITIES:
            if any(_starts_with_label(phrase, label) for label in labels.split(",")):
                commands += activity_commands.split(",")
    return commands


def _starts_with_label(phrase: str, label: str) -> bool:
    if not label.isascii():
        return re.sub(" |全量|整个|全部|完整|我的", "", phrase).startswith(label.replace(" ", ""))
    phrases = (f"{phrase} ", f"{phrase.removeprefix('use ')} ")
    return any(text.startswith((f"{label} ", f"{label}s ", f"{label}es ")) for text in phrases)
