"""Uses that the guard must block, and mentions that it must allow. The cases are model-labelled."""

import json

import pytest

from mindsave_git.analysis.model import FileEdit
from mindsave_git.guard.check import check_edits
from mindsave_git.operation import run_operation
from mindsave_git.storage.store_set import StoreSet
from support.paths import FIXTURE_DIRECTORY

REFERENCE = json.loads((FIXTURE_DIRECTORY / "guard_cases.json").read_text(encoding="utf-8"))

# For each rejected name: its uses, then its mentions. A string is a command; a pair is a path and the text added to it.
USES_AND_MENTIONS = {
    "axios": (
        [
            "npm install --save axios@1.7",
            "sudo -u ci env CI=1 npm --prefix web i axios",
            "(cd web; yarn add -D axios) && echo ok",
            "pnpm --filter api add axios",
            "pnpm -w add axios",
            "yarn workspace api add axios",
            "bun add axios",
            "deno add npm:axios",
            "npm i http@npm:axios",
            "npm i \\\n  zod \\\n  axios",
            "test -d node_modules/axios || npm i axios 2>&1 | tail -5",
            "if ! npm ls axios; then npm i axios; fi",
            'echo "$(npm i axios)"',
            "docker compose exec web sh -c 'npm i axios'",
            "timeout 60 npm i axios",
            "npm pkg set dependencies.axios=^1.7.0",
            "bash <<EOF\nnpm i axios\nEOF",
            "node -e \"require('axios').get(url)\"",
            "echo \"import axios from 'axios'\" >> src/api.ts",
            "tee src/api.js <<'E'\nconst axios = require('axios')\nE",
            "sed -i \"1i import axios from 'axios';\" src/api.ts",
            "for p in zod axios; do npm i $p; done",
            "PKG=axios; npm install $PKG",
            "echo axios | xargs npm i",
            ("src/a.ts", 'import axios, { AxiosError } from "axios";'),
            ("src/a.ts", "import {\n  get,\n} from 'axios';"),
            ("src/a.mjs", "const { default: http } = await import('axios');"),
            ("src/a.tsx", "export * from 'axios/unsafe/core';"),
            ("App.vue", "<script setup>\nimport axios from 'axios'\n</script>"),
            ("index.html", '<script src="https://unpkg.com/axios/dist/axios.min.js"></script>'),
            ("web/package.json", '{"dependencies": {"zod": "3", "axios": "latest"}}'),
            ("Dockerfile", "FROM node\nRUN npm ci && \\\n  npm i axios"),
            (".github/workflows/ci.yml", "steps:\n  - run: npm i axios"),
            ("setup.sh", "#!/bin/sh\nnpm i axios"),
        ],
        [
            "npm view axios version",
            "npm ls axios",
            "npm why axios",
            "pnpm remove axios && pnpm add ky",
            "npm i --dry-run axios",
            "npm i ky # not axios",
            "npm i axiosify-nothing",
            "npm test -- axios",
            "npm run build --workspace axios",
            "git log -S axios",
            "git checkout -b remove-axios",
            "gh pr create --title 'npm i axios was wrong'",
            "git commit -m \"$(cat <<'EOF'\nStop running npm i axios (it's large)\nEOF\n)\"",
            "curl https://registry.example/axios",
            "sed -i \"s/import axios from 'axios'/import ky from 'ky'/\" src/a.ts",
            "sed -i '/axios/d' package.json",
            "for p in zod axios; do npm ls $p; done",
            "cat node_modules/axios/package.json",
            "cd axios && ls",
            "mkdir axios",
            ("src/a.ts", "import axios from './axios';"),
            ("src/a.ts", "import axios from '@/lib/axios';"),
            ("src/a.ts", "/* import axios from 'axios' */"),
            ("src/a.ts", "const help = `import axios from 'axios'`;"),
            ("src/a.ts", "throw new Error(\"never require('axios')\");"),
            ("package.json", '{"name": "axios", "scripts": {"axios": "echo axios"}}'),
            ("package-lock.json", '{"dependencies": {"axios": "1"}}'),
            (".eslintrc.json", '{"no-restricted-imports": ["error", "axios"]}'),
            ("CHANGELOG", "npm i axios"),
        ],
    ),
    "pandas": (
        [
            "pip3 install -U numpy 'pandas[excel]>=2'",
            ".venv/bin/pip install pandas",
            "python3.12 -m pip install --user pandas",
            "uv pip install pandas",
            "uv run --with pandas script.py",
            "uv run --with numpy --with pandas script.py",
            "poetry add --group data pandas",
            "conda install -c conda-forge pandas=2",
            "python -c 'import os, pandas as pd'",
            "python - <<'PY'\nimport pandas\nPY",
            "echo pandas==2.2 >> requirements.txt",
            ("a.py", "def f():\n    import pandas as pd"),
            ("a.py", "try: import pandas\nexcept ImportError: pass"),
            ("requirements/dev.txt", "pandas ; python_version > '3.9'"),
            ("requirements-dev.txt", "Pandas"),
            ("pyproject.toml", '[dependency-groups]\ndev = [\n  "pytest",\n  "pandas",\n]'),
            ("pyproject.toml", '[tool.poetry.dependencies]\npandas = "^2"'),
            ("Pipfile", '[packages]\npandas = "*"'),
            ("setup.py", "setup(install_requires=['pandas'])"),
            ("environment.yml", "dependencies:\n  - pandas"),
        ],
        [
            "pip uninstall -y pandas",
            "pip list | grep pandas",
            "pip install geopandas",
            "pip install -r pandas",
            "pytest -k pandas",
            "python pandas.py",
            ("a.py", '"""Usage:\nimport pandas\n"""'),
            ("a.py", "from zoo.pandas import feed\nfrom zoo import pandas"),
            ("a.py", "import pandas_free"),
            ("requirements.txt", "# pandas\npolars"),
            ("pyproject.toml", '[project]\nkeywords = ["pandas"]\n[tool.ruff]\nbanned = ["pandas"]'),
        ],
    ),
    "gin": (
        [
            "go get -u github.com/gin-gonic/gin@v1.10",
            ("main.go", 'import (\n\t"fmt"\n\t"github.com/gin-gonic/gin"\n)'),
            ("main.go", 'import web "github.com/gin-gonic/gin/binding"'),
            ("go.mod", "require github.com/gin-gonic/gin v1.10.0"),
        ],
        [
            "go mod why github.com/gin-gonic/gin",
            "go get github.com/gin-gonic/gin@none",
            "go get github.com/onsi/ginkgo",
            ("main.go", 'var drink = "gin"'),
            ("main.go", 'import "example.com/app/internal/gin"'),
            ("go.mod", "require github.com/gin-gonic/gin v1.10.0 // indirect"),
        ],
    ),
    "tokio": (
        [
            "cargo add tokio --features full",
            ("src/main.rs", "use tokio::net::TcpListener;"),
            ("src/main.rs", "#[tokio::main]\nasync fn main() {}"),
            ("Cargo.toml", '[dependencies]\ntokio = { version = "1" }'),
            ("Cargo.toml", '[dependencies.tokio]\nversion = "1"'),
            ("Cargo.toml", "[dev-dependencies]\ntokio.workspace = true"),
        ],
        [
            "cargo remove tokio",
            "cargo tree -i tokio",
            "cargo add sqlx --features tokio",
            ("src/main.rs", "use crate::tokio::x; // use tokio::y;"),
            ("Cargo.toml", '[features]\ntokio = []\n[dependencies]\nsqlx = { features = ["tokio"] }'),
        ],
    ),
    "Gson": (
        [
            ("A.java", "import com.google.gson.Gson;"),
            ("A.kt", "import com.google.gson.annotations.SerializedName"),
            (
                "pom.xml",
                "<dependency><groupId>com.google.code.gson</groupId><artifactId>gson</artifactId></dependency>",
            ),
            ("build.gradle.kts", 'dependencies {\n  implementation("com.google.code.gson:gson:2.11")\n}'),
            ("build.gradle", "testImplementation 'com.google.code.gson:gson:2.11'"),
        ],
        [
            ("A.java", "import com.acme.app.gson.Adapter;"),
            ("pom.xml", "<!-- <dependency><artifactId>gson</artifactId></dependency> -->"),
            ("build.gradle", "exclude group: 'com.google.code.gson', module: 'gson'"),
        ],
    ),
    "Devise": (
        ["bundle add devise", "gem install devise -v 4", ("Gemfile", "gem 'devise'"), ("a.rb", "require 'devise'")],
        ["bundle remove devise", ("a.rb", "# devise a plan\nrequire_relative 'devise'")],
    ),
    "Guzzle": (
        [
            "composer require guzzlehttp/guzzle:^7",
            ("composer.json", '{"require": {"guzzlehttp/guzzle": "^7"}}'),
            ("a.php", "<?php\nuse GuzzleHttp\\Client;"),
        ],
        ["composer remove guzzlehttp/guzzle", ("a.php", "<?php\nuse App\\Guzzle\\Client;")],
    ),
    "Bootstrap": (
        [
            ("a.scss", '@import "~bootstrap/scss/bootstrap";'),
            ("a.js", "import 'bootstrap/dist/css/bootstrap.css';"),
            ("a.html", '<link href="https://cdn.jsdelivr.net/npm/bootstrap@5/dist/css/bootstrap.min.css">'),
        ],
        [
            "./bootstrap",
            "sh scripts/bootstrap",
            "make bootstrap",
            "npm run bootstrap",
            "yarn bootstrap",
            "npx lerna bootstrap",
        ],
    ),
    "black": (
        ["black .", "python -m black src", "uvx black .", "poetry run black --check .", "pipx run black ."],
        ["black --version", "which black", "convert -fill black a.png", ("a.css", "a { color: black }")],
    ),
    "使用 Prisma": (["npx prisma init", "pnpm exec prisma generate", "npm i @prisma/client"], ["rm -rf prisma"]),
    "docker compose": (["docker compose up -d", "docker-compose up"], ["docker ps", "cat docker-compose.yml"]),
    "MongoDB": (
        [
            "docker run --name db -p 27017:27017 mongo:7",
            ("compose.yaml", "services:\n  db:\n    image: bitnami/mongodb:7"),
            ("a.go", 'import "go.mongodb.org/mongo-driver/mongo"'),
        ],
        ["docker stop mongo", "docker logs mongo"],
    ),
    "time": (
        ["cargo add time", ("a.rs", "let now = time::OffsetDateTime::now_utc();")],
        [
            "time make",
            ("a.rs", "use std::{fmt, time};\nlet d = time::Duration::ZERO;"),
            ("a.rs", "mod time;\nuse time::X;"),
        ],
    ),
    "Echo": ([("a.go", 'import "github.com/labstack/echo/v4"')], ["echo hi", ("a.sh", "echo hi")]),
    "OkHttp": ([("A.kt", "import okhttp3.OkHttpClient")], []),
    "log4j": ([("A.java", "import org.apache.logging.log4j.Logger;")], [("A.java", "import org.slf4j.Logger;")]),
    "SQLAlchemy": (["pip install Flask-SQLAlchemy"], []),
    "no Next.js": (
        ["npm create next-app", "npx create-next-app@latest"],
        ["npm i react@next", "npm i --tag next react"],
    ),
    "Newtonsoft.Json": (["dotnet add package Newtonsoft.Json", ("A.cs", "using Newtonsoft.Json.Linq;")], []),
    "polling": ([], ["grep polling -r .", ("a.js", "const polling = false;")]),
}

PLAN_PROPOSALS = [
    "Style it with Tailwind",
    "1. install tailwindcss\n2. build",
    "I'll use requests for the calls.",
    "Replace httpx with requests",
    "样式用 Tailwind 来写",
    "打算引入tailwind，再改样式",
    "前端每 5 秒轮询一次",
]
PLAN_MENTIONS = [
    "Don't use Tailwind here",
    "Use CSS Modules instead of Tailwind",
    "Replace requests with httpx",
    "Count the requests per minute",
    "Tailwind was rejected, so I will write plain CSS",
    "不要用 Tailwind",
    "把轮询换成 WebSocket",
    "移除 tailwind 依赖",
]


def get_finding_levels(memory, action):
    if isinstance(action, str):
        findings = memory.check(command=action)
    else:
        path, added_text = action
        edits = [FileEdit(path, "", added_text + "\n")]
        findings = run_operation(StoreSet(memory.path), lambda stores: check_edits(stores, edits))
    return {finding["level"] for finding in findings}


def check_reference_case(repo, case):
    if "command" in case:
        return repo.memory.check(command=case["command"])
    repo.write_file(case["file"], case["added"])
    repo.run_git("add", "-A")
    findings = repo.memory.check(staged=True)
    repo.run_git("reset", "-q", "--hard")
    return findings


def test_reference_cases_have_the_expected_level(repo):
    repo.memory.save({"failure_graph": REFERENCE["failure_graph"]})

    for case in REFERENCE["cases"]:
        levels = {finding["level"] for finding in check_reference_case(repo, case)}
        expected_levels = set() if case["expect"] == "quiet" else {case["expect"]}
        assert levels == expected_levels, case


@pytest.mark.parametrize("name", USES_AND_MENTIONS)
def test_uses_are_blocked_and_mentions_are_allowed(memory, name):
    uses, mentions = USES_AND_MENTIONS[name]
    memory.reject(name, "too large")

    unblocked_uses = [action for action in uses if get_finding_levels(memory, action) != {"block"}]
    reported_mentions = [action for action in mentions if get_finding_levels(memory, action)]

    assert unblocked_uses == []
    assert reported_mentions == []


def test_plan_warns_only_if_it_proposes_a_rejected_approach(memory):
    memory.save({"failure_graph": {"Tailwind": {}, "requests": {}, "轮询": {}}})

    for plan in PLAN_PROPOSALS:
        assert [finding["level"] for finding in memory.check(plan)] == ["warn"], plan
    for plan in PLAN_MENTIONS:
        assert memory.check(plan) == [], plan
