"""The verbs and function words of a subject, in English and Chinese."""

_VERBS_BY_CLASS = {
    "use": """use reach rely depend switch migrate resort fall bring pull introduce reintroduce adopt
        suggest have try include want see mix 使用 用 采用 改用 换成 换 切换 切到 迁移到 引入 引进 引 上 搞
        混用 出现 有 走 通过 依赖于""",
    "import": "import require 导入 引用",
    "install": "install reinstall 安装 装",
    "add": "add 添加 加 加入 新增 增加 加上",
    "run": (
        "run ran rerun execute invoke call launch start restart spin pass do 运行 执行 跑 调用 调 启动 重启 起 敲 传 带"
    ),
    "edit": """edit modify change alter update overwrite rewrite rewritten patch hand-edit handwrite hand-write reformat
        tweak append loosen relax weaken regenerate reword reorder 修改 改动 编辑 更改
        改写 改 覆盖 更新 变更 手写 重写""",
    "touch": "touch mess 动 碰 触碰",
    "create": """create make made generate write wrote written put place save store produce leave drop dump go appear
        land exist end recreate scaffold 创建 新建 生成 写 写入 建 放 保存 存 编写 输出 留 产生""",
    "delete": "delete remove rename move wipe erase clear truncate purge 删除 删 删掉 移除 重命名 清空 移动 清理",
    "read": "read open view access inspect look print load 读取 读 查看 看 打开 访问 打印",
    "commit": "commit committed committing check stage track push 提交 入库 推送 推 上传 纳入",
    "upgrade": "upgrade bump downgrade 升级 升 降级",
    "other": """mock stub wrap configure disable bypass skip ignore uninstall replace break fork test mention log pin
        expose 卸载 跳过 绕过 禁用 关闭 忽略 替换 提到 写死""",
}
# The English word that has the same function as each Chinese word.
_CHINESE_WORDS_BY_TRANSLATION = {
    "or": "和 或 或者 或是 与 及 以及 跟 还有 、",
    "library": "库 包 框架 依赖 模块 插件 组件库 工具 类库 依赖包 工具库",
    "directory": "目录 文件夹",
    "file": "文件 内容 东西 产物",
    "any": (
        "任何 所有 这些 这类 这种 这个 那个 那些 一些 把 将 往 向 给 给我 从 再 去 了 等 之类 之类的 什么 "
        "什么的 啥的 类似"
    ),
    "manually": "手动 手工 手 直接 随便 擅自 私自 自己 乱 自动 主动 随意 裸 全局",
    "like": "比如 例如 如 像 包括",
    "new": "新 新的 额外 额外的 其他 其它 别的 其他的 第三方 外部 三方",
    "existing": "已有 已有的 现有 现有的 已经 历史 旧 旧的 老的 已",
    "'s": "的",
    "inside": "里 里面 中 下 下面 内",
    "to": "到 进 至 成",
    "it": "它 它们",
    # These words contain a verb of one character, but are not verbs.
    "noun": (
        "用户 用例 应用 调试 加密 加载 封装 包装 动态 动画 滚动 构建 建议 缓存 内存 线上 以上 路由 仓库 "
        "数据库 代码库 版本库 打包 生成的 生成物 代码 项目 镜像 脚本 没有 用法 写法 语法"
    ),
}

VERB_CLASSES: dict[str, str] = {}
for _verb_class, _verbs in _VERBS_BY_CLASS.items():
    VERB_CLASSES |= dict.fromkeys(_verbs.split(), _verb_class)

CHINESE_TRANSLATIONS: dict[str, str] = {}
for _translation, _words in _CHINESE_WORDS_BY_TRANSLATION.items():
    CHINESE_TRANSLATIONS |= dict.fromkeys(_words.split(), _translation)

FILE_VERB_CLASSES = frozenset(("edit", "touch", "create", "delete", "read", "commit", "add"))
CONJUNCTIONS = frozenset(", or and nor / & + like as e.g eg including especially".split())
INSTRUMENT_PREPOSITIONS = frozenset("with via through using".split())
# These words end the object of a verb.
PREPOSITIONS = frozenset(
    "for in inside within under when to on onto from of into against at about by outside that".split()
)
ADVERBS = frozenset("manually directly ever even just also again".split())
# These words can stand between a verb and its object.
MODIFIERS = ADVERBS | frozenset(
    """a an the any all some my our your this that these those new more other another extra additional plain bare raw
    naked vanilla old legacy deprecated full whole entire blanket global system back
    up out heavy external third-party direct manual existing such either both local standalone inline""".split()
)
# These words can follow a name without making it the modifier of another noun.
NAME_TERMINATORS = frozenset(
    """here anymore anywhere again directly yourself either please pls ever at all etc now manually locally
    globally too itself whatsoever alone unless without is are was were any if though commands command cli
    directory anyway back""".split()
)
PACKAGE_NOUNS = frozenset(
    """library libraries lib libs package packages dependency dependencies dep deps crate crates gem gems module modules
    framework frameworks plugin plugins sdk""".split()
)
# After one of these words, a word of `PACKAGE_NOUNS` stands for any dependency.
DEPENDENCY_MODIFIERS = frozenset(
    "a new any more extra additional other another external third-party 3rd-party party runtime "
    "production npm pip python go nuget pypi composer maven rust node".split()
)
GENERIC_FILE_NOUNS = frozenset(
    "file files anything everything nothing stuff code content contents changes edits modifications "
    "directory output".split()
)


def get_verb_class(word: str) -> str:
    """Return the class of the lowercase `word` in any inflection, or "" if it is not a known verb."""
    if word in VERB_CLASSES:
        return VERB_CLASSES[word]
    for suffix in ("ing", "ed"):
        if word.endswith(suffix) and word != "existing":
            stem = word.removesuffix(suffix)
            for spelling in (stem, f"{stem}e", stem[:-1], f"{stem[:-1]}y"):
                if spelling in VERB_CLASSES:
                    return VERB_CLASSES[spelling]
    return ""
