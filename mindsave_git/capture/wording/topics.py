"""Measure whether a text is about engineering or about the behavior of a product."""

from mindsave_git.capture.compiler.known_packages import PACKAGE_NAMES, PACKAGES_BY_DISPLAY_NAME
from mindsave_git.capture.compiler.known_programs import PROGRAMS
from mindsave_git.capture.wording.sentences import CODE_MASK

# The weights of a name in code or a practice term, of a product term, and of a term that products also use.
PRACTICE_WEIGHT = 4
PRODUCT_WEIGHT = 2
GENERAL_WEIGHT = 1
PRACTICE_TERMS = frozenset(
    """import install commit push rebase squash amend stash branch lint linter formatter test testing mock stub
    fixture assert assertion codebase repo repository monorepo module package library lib dependency dep
    framework sdk crate secret credential log logging logger docstring readme changelog function method
    class typing annotation enum struct trait macro variable var const singleton async await goroutine mutex
    ternary lambda decorator component controller migration sql orm exception panic unwrap cast inline css
    semicolon indentation ascii utc hardcode hard-code hardcoded regex eval wildcard barrel generated vendor
    vendored submodule lockfile pr ci todo shim mixin float trailer co-author worktree typescript javascript
    java kotlin rust golang stdlib manifest dockerfile makefile
    deploy merge catch directly database snapshot""".split()
)
CHINESE_PRACTICE_TERMS = tuple(
    """代码 分支 仓库 依赖 目录 脚本 单测 注释 日志 函数 变量 常量 组件 框架 数据库 密钥 硬编码 写死 命名 缩进
    分号 断言 三元 内联 编译 注解 事务 明文 鉴权 推送 强转 手改""".split()
)
GENERAL_TERMS = frozenset(
    """use using export run edit touch modify pull tag release publish build compile format
    formatting coverage code project source file folder directory dir path plugin gem script
    command shell terminal cli flag env environment config configuration key token print comment doc
    documentation markdown interface type hint generic constant global param parameter argument arg callback
    promise thread sleep loop recursion closure hook prop handler service model view layer route endpoint
    api schema query db table column index transaction throw raise null nil style html
    selector tab space indent quote brace dash emoji unicode utf-8 english chinese naming name prefix suffix
    magic literal string relative absolute default upstream version pin bump upgrade downgrade workflow
    pipeline main master prod production staging server container image host port process binary artifact
    fallback wrapper helper util abstraction inheritance reflection decimal timestamp json yaml xml http
    https call attribution sign remote history swift react vue svelte bash goto pointer alloc unsafe static
    private public deprecated legacy compatibility refactor debug cache spec suite diff subagent agent tool
    browser replica socket cluster bucket color hex px font icon translation i18n locale syntax operator
    statement keyword header namespace getter setter constructor return any ask permission approval add
    create delete write change generate rename rewrite start kill output reply answer summary explanation
    apologize guess assume message""".split()
)
PRODUCT_TERMS = frozenset(
    """user customer client admin guest visitor player member subscriber buyer seller tenant student patient
    employee driver people account profile username password email sms notification reminder newsletter
    invoice order payment refund coupon discount price cart checkout subscription plan trial balance stock
    inventory product item booking reservation appointment upload download attachment avatar photo video
    post article review rating score button modal dialog popup toast tooltip banner dropdown sidebar navbar
    menu footer spinner checkbox toggle slider form field input page screen dashboard chart map calendar
    search filter login logout signup click hover scroll swipe tap display show shown hide visible blue
    green red gray grey bigger smaller darker enemy game level expired paid charge charged duplicate twice
    negative exceed empty blank row record list result report app mobile card corner animation weekend csv
    pdf viewer workspace team owner""".split()
)
CHINESE_GENERAL_TERMS = tuple(
    """提交 推送到 合并 项目 文件 命令 测试 文档 方法 类型 接口 模块 库里 库不 三方 迁移 配置 环境 魔法 引号
    导入 导出默认 引入 异常 循环 递归 继承 全局 样式 部署 发布 发版 打包 构建 格式化 版本 升级 安装 生产 线上
    服务器 远端 主干 语法 线程 字段 表结构 中文 英文 拼音 表情 兼容 兜底 封装 重构 生成 浮点 插件 工具 调用
    查询 主键 外键 索引 前端 后端 终端 进程 端口 图标 颜色值 色值 装 使用 别用 标准库 要用 许用 准用 统一用
    时间 删 回复 回答""".split()
)
CHINESE_PRODUCT_TERMS = tuple(
    """用户 客户 会员 游客 管理员 玩家 商家 学生 员工 账号 帐号 用户名 昵称 头像 密码 手机号 验证码 邮件 短信 通知
    订单 下单 支付 付款 退款 优惠券 折扣 价格 余额 库存 商品 购物车 积分 领取 抽奖 预约 审批 上传 下载 附件 评论区
    点赞 按钮 弹窗 页面 首页 列表 表单 输入框 菜单 导航 登录 注册 点击 滚动 显示 展示 隐藏 播放 重复 为空 负数
    夜间 蓝色 红色 绿色 记录 每人 每天 搜索 消息 表头 同一 年龄 地址""".split()
)
_PUNCTUATION = ".,;:!?\"'*()"
_CODE_CHARACTERS = frozenset(f"{CODE_MASK}_/\\.:(<@$=[#")


def has_code_name(text: str) -> bool:
    """Return whether `text` names an identifier, a path, an option, a program or a package."""
    return any(map(_is_code_name, _split_tokens(text)))


def score_engineering(text: str) -> int:
    """Return the weighted count of the names in code and the engineering terms in `text`."""
    score = 0
    is_ascii = text.isascii()
    has_han_character = not is_ascii and any("\u4e00" <= character <= "\u9fff" for character in text)
    for index, token in enumerate(_split_tokens(text)):
        if _is_code_name(token) or _is_term(token, PRACTICE_TERMS):
            score += PRACTICE_WEIGHT
        elif has_han_character and token[0].isalpha():
            # A Latin word in a Chinese sentence is almost always a technical name.
            score += PRODUCT_WEIGHT + GENERAL_WEIGHT
        elif _is_term(token, GENERAL_TERMS) or (index > 0 and _is_possible_name(token)):
            score += GENERAL_WEIGHT
    if has_han_character:
        score += PRACTICE_WEIGHT * sum(term in text for term in CHINESE_PRACTICE_TERMS)
        score += GENERAL_WEIGHT * sum(term in text for term in CHINESE_GENERAL_TERMS)
    return score


def score_product(text: str) -> int:
    """Return the weighted count of the terms in `text` that describe the behavior of a product."""
    score = sum(_is_term(token, PRODUCT_TERMS) for token in _split_tokens(text))
    if not text.isascii():
        score += sum(term in text for term in CHINESE_PRODUCT_TERMS)
    return PRODUCT_WEIGHT * score


def _split_tokens(text: str) -> list[str]:
    """Return the runs of ASCII characters and code masks in `text`, without the punctuation around them."""
    if not text.isascii():
        text = "".join(character if character.isascii() or character == CODE_MASK else " " for character in text)
    tokens = []
    for word in text.split():
        token = word.replace("()", "_").rstrip(_PUNCTUATION).lstrip("\"'*(")
        if token:
            tokens.append(token)
    return tokens


def _is_code_name(token: str) -> bool:
    if token[0].isdigit() or token in ("e.g", "i.e", "and/or", "w/", "w/o", "/", "=", "--", "#"):
        return False
    if not _CODE_CHARACTERS.isdisjoint(token) or (token.startswith("-") and len(token) > 1):
        return True
    is_camel_case = not token.isupper() and token[1:] != token[1:].lower()
    name = token.lower()
    return is_camel_case or name in PROGRAMS or name in PACKAGE_NAMES or name in PACKAGES_BY_DISPLAY_NAME


def _is_possible_name(token: str) -> bool:
    """Return whether `token`, which does not start its sentence, is spelled like the name of an unknown tool."""
    return "-" in token[1:] or (token[0].isupper() and token.partition("'")[0] != "I")


def _is_term(token: str, terms: frozenset[str]) -> bool:
    """Return whether `token`, or the singular or the base form of it, is in `terms`."""
    word = token.lower()
    stem = word.removesuffix("ing").removesuffix("ed")
    forms = (word, word.removesuffix("s"), word.removesuffix("es"), word.replace("ies", "y"), stem, f"{stem}e")
    has_doubled_consonant = stem != word and stem[-1:] == stem[-2:-1]
    return not terms.isdisjoint(forms) or (has_doubled_consonant and stem[:-1] in terms)
