"""The operations that an instruction can describe by a verb and an object, and the commands that perform them."""

# Words are separated by `|`. An empty verb allows the object alone, as in "no pull requests".
_CREATE = "|create|make|open|add|cut|start|raise|file|submit|do|use|push|建|开|提|打|发|用|搞|加|拉"
_DELETE = "delete|remove|drop|destroy|wipe|prune|purge|nuke|clear|clean|tear down|删|清|销毁"
_RUN = "run|rerun|execute|start|launch|trigger|kick off|spin up|apply|do|跑|运行|执行|启动|触发"
_STOP = "stop|restart|kill|shut down|bring down|take down|tear down|bounce|terminate|停|重启|杀|关"
_EDIT = "change|edit|modify|touch|set|update|alter|改|动|设置"
_PULL_REQUEST = "pr|pull request|mr|merge request|合并请求"
_BRANCH = "branch|分支"
_DATABASE = "database|db|数据库|删库|清库"
_NODE = "npm|pnpm|yarn|bun"
_KILL = "kill,pkill,killall,taskkill,fuser -k"
_PUBLISH = f"{_NODE}|cargo|uv|poetry|hatch|vsce|lerna|changeset|pub publish,twine upload,gem push,dotnet nuget push"
DEPLOY_COMMANDS = (
    f"{_NODE} run deploy*,wrangler|firebase|netlify|fly|flyctl|vercel|serverless|cdk|make|sam|kamal|gcloud deploy,"
    "vercel --prod,deploy.sh,railway up"
)
MIGRATE_COMMANDS = (
    "prisma migrate dev|deploy|reset,manage.py migrate,alembic upgrade,rails|rake db:migrate,artisan migrate,"
    f"drizzle-kit migrate|push,supabase db push,dotnet ef database update,flyway migrate,{_NODE} run *migrate"
)
RESET_DATABASE_COMMANDS = (
    "prisma migrate reset,prisma --force-reset,supabase db reset,rails|rake db:reset|db:drop,dropdb,"
    f"artisan migrate:fresh|migrate:reset|migrate:refresh|db:wipe,manage.py flush,{_NODE} run db:reset"
)

# Each row has verbs, objects and comma-separated commands. A row without objects is for an intransitive verb.
OPERATIONS = (
    ("push|推送|推", "", "git push"),
    ("push|推", "code|change|commit|anything|work|remote|origin|github|代码|远程|远端", "git push"),
    ("commit|提交", "", "git commit"),
    ("commit|提交", "anything|change|work", "git commit"),
    ("merge|合并|合入", "", "git merge,gh pr merge"),
    ("rebase|变基", "", "git rebase,git pull --rebase"),
    ("stash", "", "git stash"),
    ("stash", "change|work|anything|改动|修改", "git stash"),
    ("amend", "", "git commit --amend"),
    ("cherry-pick|cherry pick", "", "git cherry-pick"),
    ("tag", "", "git tag v*,git tag -a,git push --tags"),
    ("release|发版", "", f"gh release create,{_NODE} run release,{_PUBLISH}"),
    ("publish|发布|发包", "", _PUBLISH),
    ("publish|release|upload|发|上传", "package|crate|npm|pypi|crates.io|registry|version|anything|新版本", _PUBLISH),
    ("deploy|redeploy|deployment|部署|上线", "", DEPLOY_COMMANDS),
    ("reboot|重启机器", "", "reboot,shutdown"),
    (_CREATE, _PULL_REQUEST, "gh pr create,glab mr create"),
    ("merge|land|合", f"{_PULL_REQUEST}|anything", "gh pr merge,glab mr merge"),
    ("close|关", _PULL_REQUEST, "gh pr close"),
    ("approve|批准", _PULL_REQUEST, "gh pr review --approve,gh pr review -a"),
    ("comment on|reply to|评论|回复|留言", _PULL_REQUEST, "gh pr comment"),
    ("|enable|use|turn on|开|用", "auto-merge|automerge|auto merge|自动合并", "gh pr merge --auto"),
    ("create|open|file|raise|建|开|提", "issue", "gh issue create"),
    ("close|关", "issue", "gh issue close"),
    ("comment on|reply to|评论|回复|留言", "issue", "gh issue comment"),
    (_DELETE, "issue", "gh issue delete"),
    ("create|invent|建", "label", "gh label create"),
    (_CREATE, _BRANCH, "git checkout -b,git switch -c"),
    (_DELETE, _BRANCH, "git branch -d,git branch -D,git push --delete,gh pr merge --delete-branch"),
    ("switch|change|切|换", _BRANCH, "git switch,git checkout main|master|develop|dev|feat*|fix/*"),
    ("rename|重命名", _BRANCH, "git branch -m,git branch -M"),
    ("create|push|make|cut|打|推|建", "tag|release tag", "git tag v*,git tag -a,git push --tags"),
    ("delete|move|删", "git tag|release tag", "git tag -d,git tag -f"),
    ("create|cut|make|publish|do|建|发", "release", "gh release create"),
    (_CREATE, "worktree", "git worktree add"),
    (_DELETE, "worktree", "git worktree remove|prune"),
    (_CREATE, "submodule|子模块", "git submodule add"),
    ("drop|clear|delete|删|清", "stash", "git stash drop|clear"),
    (f"{_EDIT}|add|remove", "remote|remote url|远程地址", "git remote add|remove|set-url|rename"),
    (
        "rewrite|改写|重写|篡改",
        "history|历史",
        "git rebase,git commit --amend,git push --force,git filter-branch|filter-repo",
    ),
    (
        "discard|throw away|revert|reset|wipe|丢弃|丢掉|还原|回滚",
        "uncommitted change|local change|uncommitted work|working tree|未提交|本地改动|本地修改|工作区",
        "git reset --hard,git checkout .,git restore .,git clean -f",
    ),
    ("create|建", "repo|repository|仓库", "gh repo create"),
    ("delete|删", "repo|repository", "gh repo delete"),
    (
        "make|flip|switch|set|turn|改成|设为|设成",
        "repo private|it private|it to private|私有",
        "gh repo edit --visibility private",
    ),
    (
        "make|flip|switch|set|turn|改成|设为|设成",
        "repo public|it public|it to public|公开仓库",
        "gh repo edit --visibility public",
    ),
    (_EDIT, "repo visibility|repository visibility|仓库可见性", "gh repo edit --visibility"),
    (_EDIT, "repo setting|仓库设置", "gh repo edit"),
    ("switch|切", "github account|gh account|账号|账户", "gh auth switch|login"),
    (
        "trigger|rerun|re-run|dispatch|触发|重跑",
        "workflow|ci|ci workflow|ci run|ci job|action|pipeline|流水线",
        "gh workflow run,gh run rerun",
    ),
    ("bump|升|改", "version|version number|版本号", "npm|pnpm|yarn version major|minor|patch"),
    (_RUN, "migration|db migration|database migration|数据库迁移|sql 迁移|迁移", MIGRATE_COMMANDS),
    ("migrate", _DATABASE, MIGRATE_COMMANDS),
    ("generate|生成", "migration|迁移", "manage.py makemigrations,alembic revision,drizzle-kit generate"),
    ("roll back|rollback|回滚", "migration|迁移", "alembic downgrade,rails db:rollback,artisan migrate:rollback"),
    (f"{_DELETE}|reset|recreate|重置|重建", _DATABASE, RESET_DATABASE_COMMANDS),
    (f"{_RUN}|seed|reseed", "seed|seeder|seed script|种子", f"prisma db seed,rails|artisan db:seed,{_NODE} run *seed"),
    ("flush|clear|wipe|清", "redis", "redis-cli flushall|flushdb|FLUSHALL|FLUSHDB"),
    ("kill|terminate|杀|结束", "process|server|port|anything|进程|端口", _KILL),
    (_STOP, "dev server|development server|开发服务", _KILL),
    (
        _STOP,
        "service|daemon|postgres|mysql|redis|database|数据库|nginx|server|backend|app|服务|后端",
        "systemctl|service|pm2|supervisorctl restart|stop,docker restart,docker compose restart,brew services restart",
    ),
    ("reboot|restart|shut down|重启", "machine|box|host|computer|机器|电脑|服务器", "reboot,shutdown"),
    (_STOP, "container|docker|stack|容器", "docker stop|restart|kill,docker compose down|stop|restart"),
    (_DELETE, "container|容器", "docker rm,docker container rm|prune,docker compose down|rm"),
    (_DELETE, "volume|数据卷", "docker volume rm|prune,docker compose down -v,docker --volumes"),
    (_DELETE, "unused image|dangling image|镜像", "docker rmi,docker image rm|prune,docker system prune"),
    ("build|rebuild|构建|打", "image|container|镜像", "docker build,docker compose build,docker compose up --build"),
    ("push|publish|推", "image|镜像", "docker push,docker --push"),
    (f"{_RUN}|bring up", "container|容器", "docker run|start,docker compose up|start"),
    (_DELETE, "pod|namespace|pvc|命名空间", "kubectl delete"),
    (f"{_EDIT}|mutate", "cluster|集群", "kubectl apply|delete|edit|patch|scale,helm install|upgrade|uninstall"),
    ("switch|change|切", "kube context|kubectl context|cluster", "kubectl config use-context,kubectx"),
    (
        "apply|destroy|销毁",
        "terraform|terraform change|infra|infra change|infrastructure|基础设施",
        "terraform|tofu apply|destroy,pulumi up|destroy",
    ),
    (_DELETE, "bucket|存储桶", "aws s3 rb,aws s3api delete-bucket,gsutil rb"),
    ("ssh|ssh into|ssh to|log into|log in to|登录|登陆", "server|prod|production|box|vps|服务器", "ssh"),
    (
        f"{_RUN}|起",
        "dev server|development server|server|app|backend|frontend|后端|前端|开发服务|前端服务|服务|本地服务",
        f"{_NODE} run dev|start|serve,next|vite|nuxt|astro dev,manage.py runserver,flask run,uvicorn,rails server|s",
    ),
    (
        "build|rebuild|编译|构建|打包|compile",
        "",
        f"{_NODE} run build,next|vite|cargo|go|dotnet build,gradle build|assemble*",
    ),
    (_RUN, "e2e|e2e test|e2e suite|end-to-end test|端到端", f"playwright test,cypress run,{_NODE} run *e2e*"),
    (_RUN, "benchmark|基准测试", f"cargo bench,go test -bench*,{_NODE} run bench*"),
    (_RUN, "linter|lint", f"{_NODE} run lint*,eslint,ruff check,cargo clippy,golangci-lint"),
    (
        "format|reformat|格式化",
        "everything|whole repo|entire repo|whole project|whole codebase|entire codebase|整个|全量|全局|全仓",
        f"prettier --write .,black .,ruff format .,gofmt -w .,cargo fmt --all,{_NODE} run format",
    ),
    (
        "update|regenerate|更新",
        "snapshot|快照",
        f"jest|vitest|{_NODE} -u,--updateSnapshot,--update-snapshots,--snapshot-update",
    ),
    ("install|装", "apk|on my phone|on my device|on the device|手机", "adb install,gradle install*"),
    (f"{_RUN}|boot|open|开", "emulator|simulator|模拟器", "emulator,xcrun simctl boot"),
    ("install|装", "system package|系统包|系统软件", "apt|apt-get|brew|dnf|yum install"),
    (
        "flash|烧录|刷",
        "firmware|board|device|固件|板子",
        "idf.py|west flash,pio run upload,esptool|esptool.py write_flash|write-flash",
    ),
    ("启动", "", f"{_NODE} run dev|start|serve,mvn spring-boot:run,gradle bootRun"),
    (
        "merge|合并|合",
        "into main|into master|into develop|main|master|develop|主分支|主干",
        "gh pr merge,glab mr merge",
    ),
    ("do|make", "commit", "git commit"),
    ("pull|拉取", "", "git pull"),
    ("pull|拉", "main|master|remote|代码", "git pull"),
    ("merge", "main into branch|master into branch|main|master|branch", "git merge"),
    ("squash|压缩", "commit|提交", "git rebase -i,git merge --squash,gh pr merge --squash,git reset --soft"),
    ("mark", "pr ready|prs ready|pr as ready|it ready", "gh pr ready"),
    ("add|request|assign|加|指定", "reviewer|审核人", "gh pr --reviewer,gh pr --add-reviewer"),
    (
        "post|leave|发",
        "comment on github|comments on github|review comment|pr comment",
        "gh pr|issue comment,gh pr review",
    ),
    ("fork", "repo|repository|仓库", "gh repo fork"),
    ("poll|watch|wait for|轮询|等", "ci", "gh run watch,gh pr checks --watch"),
    (_EDIT, "user.name|user.email|identity", "git config user.* *"),
    ("clear|clean|wipe|清", "build cache|构建缓存", "cargo|gradle|mvn clean,docker builder prune,go clean -cache"),
    ("connect to|query|touch|连接|连", "database|db|数据库", "psql|mysql|mongosh *prod*"),
    ("drop|truncate|删|清空", "table|表", "psql|mysql|sqlite3 *DROP*,psql|mysql|sqlite3 *TRUNCATE*"),
    ("download|pull|下载", "model|model weight|模型", "huggingface-cli|hf download,ollama pull"),
    (
        "upgrade|update|bump|升级|更新",
        "dependencies|dep|package|依赖",
        f"{_NODE} update|upgrade,cargo|poetry|composer|bundle update,uv --upgrade,pip install --upgrade,go get -u",
    ),
    (_RUN, "test|test suite|测试|单测", f"{_NODE} run test,pytest,jest,vitest,cargo|go|mvn|gradle|dotnet test,rspec"),
    (_RUN, "in background|anything in background|things in background|后台|后台命令", "nohup,setsid,disown"),
    ("|run|use|start|开|用", "watch mode|tests in watch mode|watch 模式", f"--watch,--watchAll,{_NODE} run *watch"),
    ("|do|run|做", "version control|版本控制", "git add|commit|push|pull|checkout|switch|merge|rebase|reset|stash"),
    ("open|launch|打开", "browser|浏览器", "open|xdg-open http*"),
)
# The comma-separated commands of an option that follows each verb, as in "never merge with --admin".
COMMANDS_BY_VERB = {
    r"\bmerg|合并|合 ?PR": "git merge,gh pr merge",
    r"\bpush|推": "git|docker push",
    r"\bcommit|提交": "git commit",
    r"\brebas|变基": "git rebase",
}
