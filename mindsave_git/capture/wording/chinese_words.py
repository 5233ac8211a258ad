"""The word classes of the Chinese grammar."""

# These contain a directive word and are not directives.
FALSE_DIRECTIVES = tuple(
    """要不要 能不能 用不用 可不可以 是不是 该不该 不要紧 不准确 不一定 别人 别的 别名 别处 特别 区别 分别
    识别 级别 类别 性别 个别 差别 告别 辨别 判别 鉴别 别扭 不得不 不得了 怪不得 恨不得 舍不得 不只 不仅
    只是 只有 只好 不能用了 被禁止 不用了 统一一下 优先级 不可能 不可用 不可见 不用谢 不用管 不用担心
    不用急 不用客气 不用解释 不要了 不再禁止 不禁止 不用纠结 不用在意 不用改 不用动 不必须 不是必须
    不需要了 不得而知 不准时 不准了 不太准""".split()
)
BANS = tuple(
    """禁止 严禁 不许 不准 不得 不允许 一律 切勿 请勿 绝不 决不 杜绝 永远不 永远别 千万别 千万不 绝对不 务必
    只准 只许 禁区""".split()
)
PROHIBITIONS = tuple(
    """不要 别 避免 不可以 不该 不应 少用 拒绝使用 停止使用""".split()
)
OBLIGATIONS = tuple(
    """必须 一定要 只能 只允许 不能 都要 都得 都应 始终 须""".split()
)
CHOICES = tuple(
    """只用 只使用 仅用 仅使用 只走 只放 只写 统一 都用 全用 全部用 都走 都放 优先用 优先使用 我们不用
    我们不使用 项目不用 都换成 都改用 都改成 只认 只支持用 只通过 这里不用 咱们不用""".split()
)
ACTION_VERBS = tuple(
    """用 使用 写 改 加 提交 动 碰 直接 引入 引用 调 删 装 放 出现 跑 推 手 依赖 修改 在 把 随便 私自 擅自 再
    硬 有 带 通过 走 包含 超过 往 从 push import commit 读 访问 暴露 执行 存 传 打 发 合 升级 新增 添加
    创建 建 做 为 被 跨 绕 跳过 吞 省略 裸""".split()
)
LASTING_MARKERS = tuple(
    """以后 今后 往后 从现在 从今 每次 永远 任何时候 这个项目 本项目 项目里 仓库里 这个仓库 记住 一律 下次
    说过 说了多少 以后都 长期 原则上 规矩 一直要""".split()
)
TEMPORARY_MARKERS = tuple(
    """暂时 暂且 这次 本次 这回 这一次 今天 今晚 目前先 现在先 先别 先不 先只 先用 临时先 等我 等会 待会 一会
    稍后 这一步 这轮 这个任务 这个pr 现在别 现在不要 还不要 就行了 就好了 其他的 其他地方 其它地方 只告诉
    告诉我就 眼下 分钟 这周 这两天 这一轮 这一版 跑完之前 确认之前 回来之前 别的先 别的不 其他不 其他别
    其他文件 其他代码""".split()
)
QUESTION_MARKERS = tuple(
    """为什么 为啥 怎么 是不是 要不要 能不能 可不可以 是否 什么意思 该不该 有没有 哪个 如何""".split()
)
REPORTING_MARKERS = tuple(
    """他说 她说 同事说 文档说 文档里说 文档上说 写着 报错说 提示 据说 听说 有人说 翻译 文案 显示 弹窗 上家
    返回403 标题""".split()
)
DEFECT_MARKERS = tuple(
    """报错 失败 崩 闪退 没反应 打不开 不了 白屏 卡 bug 排查 看看 看下 看一下 查一下 查下 修一下 修复 不生效
    不正常 不能正常""".split()
)
# After a prohibition word, these form an idiom such as "do not worry".
IDIOMS = tuple(
    """急 着急 担心 客气 管 介意 慌 紧张 误会 忘 想太多 纠结 在意 理 废话 停 怕 生气 说了 闹 太""".split()
)
PRODUCT_SUBJECTS = tuple(
    """用户 按钮 页面 密码 输入框 表单 游客 管理员 手机号 订单 玩家 库存""".split()
)
MEMORY_REQUESTS = tuple(
    """记住这 记录这 保存这 记下 存这 记这 记忆 别记 不要记住 不用记 存档""".split()
)
TASK_MARKERS = tuple(
    """帮我 实现 写一个 写个 加一个 加个 做一个 做个 新增 添加一个 修一下 改一下 重构一下 写一篇 写篇 写一段
    加上一个""".split()
)
ANAPHORS = tuple(
    """它 这个 那个 这些 那些 这样 那样 这种 那种 这么 那么 里面""".split()
)
CONTINUATIONS = tuple(
    """用 改用 请用 要用 使用 除 只 因为 否则 不然 会 它 那 我们 统一 直接 走 需要 要 例外 包括 一律 都 上次
    之前""".split()
)
FEATURE_MARKERS = tuple(
    """实现 写一个 写个 加一个 加个 做一个 做个 新增一个 添加一个 写一篇 写篇 写一段 设计一个 生成一""".split()
)
PERMANENT_MARKERS = tuple(
    """以后 今后 永远 每次 一律 从现在""".split()
)
FUTURE_MARKERS = tuple(
    """以后 今后 往后 每次 从现在 下次""".split()
)
DIRECTIVE_MARKERS = tuple(
    """用 要 先 记得 请 写 放 跑 都加 走 改成 换成""".split()
)
PREDICTION_MARKERS = tuple(
    """再说 可能 会 可以 再做 再改 要是""".split()
)
