"""The search tokens that occur in prompts about any subject. A small store cannot reveal them by their frequency."""

# English stems, as `index.tokenizer` produces them, and Chinese bigrams.
COMMON_TERMS = frozenset(
    """
    abl abov actual add again against ago allow almost alreadi alway anoth anyth api app appli applic approach around
    ask avail avoid away back bad base becaus becom begin behind below best better between big both break bug build
    button call case caus chang check class clean clear close code column com come command comment commit complet
    compon config configur contain continu correct count creat css current custom data databas date day debug default
    delet detail didn differ directori display doc document doesn don done dont down dure each easi edit either els
    empti enabl end endpoint enough ensur entri error even ever everi everyth exampl except exist exit expect explain
    fail failur fals featur few field file find fine finish first fix folder follow form format full function generat
    get git give go good handl handler happen hard help here high hour html http https id idea implement import improv
    includ info input insid instal instead isn issu item javascript js json just keep key kind know larg last later
    latest least leav less let level lib librari like line list littl ll load local log long look lot low main make
    mani may mayb mean messag method might minut miss model modul month more most move much must name need never new
    next no none not note noth now null number object off ok okay old onc one onli open option order other output own
    packag page part pass path peopl per place pleas point possibl prefer print problem process program project put py
    python quick quit re read readi real realli reason recent refactor remov renam replac repo report request requir
    respons result return review right row run same save say script second see seem send server servic set share short
    show side simpl sinc singl small someth sometim sourc src start state status step still stop store string such
    support sure switch system tabl take task tell test text thank thing think three through time today tomorrow tool
    top tri true ts turn two type typescript under unless until updat url use user usr valu variabl ve veri version
    via view want warn way week well whether whole win within without work write wrong www year yes yet
    一下 一次 一直 一些 一样 一起 所有 全部 每个 使用 可以 可能 应该 需要 必须 禁止 如果 因为 所以 但是 然后 否则 已经
    现在 今天 明天 之后 之前 以后 时候 时间 里面 上面 下面 其他 其它 没有 不要 不能 不得 不对 不同 还是 或者 以及 直接
    自己 问题 情况 方法 方式 方案 东西 地方 内容 结果 原因 代码 文件 目录 项目 功能 函数 变量 参数 模块 接口 字段 页面
    按钮 列表 用户 数据 据库 服务 务器 系统 程序 应用 脚本 命令 配置 设置 文档 日志 版本 测试 运行 执行 启动 调用 请求
    响应 返回 错误 报错 失败 成功 修改 修复 改成 改为 添加 增加 新增 加上 删除 去掉 更新 创建 生成 实现 支持 处理 检查
    查看 看看 显示 打开 关闭 读取 保存 提交 发送 获取 优化 重构 解释 继续 开始 完成 进行 通过 出现 默认 统一 信息 名字
    类型 状态 任务 加载 构建 后台 前端 后端 组件 超过 多个 两个 三个 一个 操作 发现 导致 正常 只有 只能 不再 不会 不到
    输入 输出 客户
    什么 怎么 如何 哪里 多少
    """.split()
)
# A bigram with one of these particles, pronouns or auxiliary verbs usually spans two words.
FUNCTION_CHARACTERS = frozenset("的了是在把被给和与或就都也还又很太吗呢吧啊我你他她它们这那个些帮让要么哪用")
