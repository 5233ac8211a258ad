"""The globs of files that an instruction describes instead of naming them."""

import re

from mindsave_git.capture.compiler.path_names import TEST_GLOBS

_LOCK_FILES = "package-lock.json pnpm-lock.yaml *.lock bun.lockb go.sum"
_KEY_FILES = "*.pem *.key *.p12 *.pfx *.jks *.keystore"
_LINTER_CONFIGS = "eslint.config.* .eslintrc* biome.json* ruff.toml .flake8 .pylintrc .golangci.* .rubocop.yml"
_WRITE_VERBS = "edit touch delete create add"
_CONFIGURABLE_TOOLS = """vite webpack rollup babel eslint prettier stylelint jest vitest playwright cypress
    tailwind postcss next nuxt astro svelte metro biome ruff mypy pytest nginx
    tauri turbo renovate commitlint drizzle""".split()
_TOOL_PATTERN = rf"\b(?:{'|'.join(_CONFIGURABLE_TOOLS)})\b"
_TOOL_CONFIG_PATTERN = (
    rf"(?:{_TOOL_PATTERN}(?: ?(?:,|/|or|and|和|或|、) ?)?)+ ?(?:'s |的)?(?:config(?:uration)?s?\b|配置)"
)
# Each row has comma-separated phrases, their globs, and the classes of the verbs with which they mean these files.
_FILE_KINDS = (
    ("lockfile,lock file,锁文件,lock 文件", _LOCK_FILES, "edit touch delete commit create use add"),
    (
        "markdown,md file,md 文,documentation file,doc file,summary file,summary doc,report file,总结文档,"
        "说明文档,文档文件",
        "*.md",
        "create add commit",
    ),
    ("log file,logs,日志文件", "*.log", "commit"),
    (
        "migration,迁移文件,迁移脚本",
        "migrations/ **/db/migrate/ **/db/migration/ **/alembic/versions/",
        "edit touch delete create",
    ),
    (
        "generated,生成的,生成代码,生成文件",
        "generated/ __generated__/ gen/ *.gen.* *.generated.* *_generated.* *_gen.go *.pb.go *_pb2.py "
        "*.g.dart *.freezed.dart",
        "edit touch",
    ),
    (
        "workflow,ci config,ci file,ci pipeline,github actions,ci 配置,流水线",
        "**/.github/workflows/ .gitlab-ci.yml",
        "edit touch delete create add",
    ),
    ("snapshot,快照", "*.snap __snapshots__/", "edit touch delete"),
    ("vendored", "vendor/ third_party/", "edit touch"),
    ("build output,build artifact,构建产物,编译产物,打包产物", "dist/ build/ target/ out/", "commit edit touch"),
    ("test file,existing test,tests,测试文件,测试用例", " ".join(TEST_GLOBS), "edit touch delete create add"),
    ("barrel", "index.ts index.js", "create add use"),
    ("notebook", "*.ipynb", "create add commit use edit"),
    ("javascript file,js file,js 文件,plain javascript,plain js", "*.js *.jsx", "create add use"),
    ("typescript file,ts file,ts 文件", "*.ts *.tsx", "create add use"),
    ("python file,python script,python 脚本", "*.py", "create add"),
    ("java file,java class,java 文件", "*.java", "create add"),
    ("shell script,bash script,shell 脚本", "*.sh", "create add"),
    ("css file,stylesheet,css 文件", "*.css", "create add use"),
    ("css module", "*.module.css *.module.scss", "create add use"),
    ("docker-compose,docker compose file,compose file,compose 文件", "docker-compose*.y*ml compose.y*ml", _WRITE_VERBS),
    ("terraform state,tfstate", "*.tfstate *.tfstate.backup", "edit touch delete commit"),
    ("env file,dotenv file,env 文件,环境变量文件", ".env .env.*", "edit touch delete commit read"),
    ("fixture", "fixtures/ __fixtures__/ testdata/", "edit touch delete"),
    ("golden file,baseline", "*.golden golden/ baselines/ *baseline*.*", "edit touch"),
    ("translation file,locale file,翻译文件,语言包", "locales/ i18n/ translations/ *.po", "edit touch"),
    ("lint config,linter config,lint rule,lint 配置,lint 规则", _LINTER_CONFIGS, "edit touch"),
    ("xcode project", "*.pbxproj", "edit touch"),
    ("git hook,pre-commit hook", ".husky/ .githooks/ **/.git/hooks/ .pre-commit-config.yaml", "edit touch delete"),
    ("private key,certificate,certs,keystore,signing key,私钥,证书,密钥文件", _KEY_FILES, "commit read"),
    ("binaries,executables,二进制", "*.exe *.dll *.so *.dylib *.bin *.o", "commit"),
    ("video,视频", "*.mp4 *.mov *.mkv *.webm *.avi", "commit"),
    ("audio,音频", "*.mp3 *.wav *.flac *.ogg", "commit"),
    ("pdf", "*.pdf", "commit"),
    ("spreadsheet,excel", "*.xlsx *.xls", "commit"),
    ("zip file,archives,压缩包", "*.zip *.tar *.gz *.7z *.rar", "commit"),
    ("ide config,ide setting,ide file,editor setting,editor config,ide 配置", ".idea/ .vscode/", "commit"),
    ("backup file,backup cop,备份文件", "*.bak *.orig *.old *.backup *_backup.* *_old.*", "create add commit"),
    ("txt 说明,txt 文,txt file", "*.txt", "create"),
    ("csv", "*.csv", "commit"),
    ("model weight,checkpoint,模型权重,模型文件,权重文件", "*.pt *.pth *.ckpt *.safetensors *.onnx *.gguf", "commit"),
    ("database file,sqlite file,数据库文件", "*.db *.sqlite *.sqlite3", "commit delete"),
    ("screenshot,image file,截图", "*.png *.jpg *.jpeg", "commit"),
    ("secrets,credentials,密钥", ".env .env.local .env.production *.pem *.key credentials.json", "commit"),
)


def list_file_kind_globs(phrase: str, verb_class: str) -> list[str]:
    """Return the globs of the files that the lowercase `phrase` describes as the object of a verb of `verb_class`."""
    globs = []
    for labels, kind_globs, verb_classes in _FILE_KINDS:
        is_applicable = (verb_class or "add") in verb_classes.split()
        if is_applicable and any(label in phrase for label in labels.split(",")):
            globs += kind_globs.split()
    if (verb_class or "add") in _WRITE_VERBS.split():
        globs += list_tool_config_globs(phrase)
    return globs


def list_tool_config_globs(phrase: str) -> list[str]:
    """Return the globs of the files that the lowercase `phrase` names as in "a vite or webpack config"."""
    match = re.search(_TOOL_CONFIG_PATTERN, phrase) if "config" in phrase or "配置" in phrase else None
    if not match:
        return []
    globs = []
    for tool in re.findall(_TOOL_PATTERN, match[0]):
        globs += [f"{tool}.config.*", f".{tool}rc*", f"{tool}.{{conf,conf.json,ini,json,toml}}"]
    return globs
