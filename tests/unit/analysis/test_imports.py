"""Comment masking and import detection in each language."""

import pytest

from mindsave_git.analysis.imports import find_imports
from mindsave_git.analysis.languages import detect_language


def list_imports(path, text):
    language = detect_language(path)
    return list(find_imports(language, language.mask_source(text)))


def test_masking_preserves_offsets_and_line_breaks():
    source = detect_language("a.js").mask_source("a /* b\nc */ '//d' e")
    assert source.without_comments == "a     \n     '//d' e"
    assert source.without_comments_and_strings == "a     \n           e"


@pytest.mark.parametrize(
    ("path", "text", "expected_text"),
    [
        ("a.js", "a /* unterminated", "a"),
        ("a.js", "a(/'/) // b", "a(/'/)"),
        ("a.css", "url(http://a) // b", "url(http://a)"),
        ("a.php", "#[Route] # b", "#[Route]"),
        ("a.sql", "select '--' -- b", "select '--'"),
        ("A.XML", "<a/> <!-- b -->", "<a/>"),
        ("a.toml", 'a#b = "#c" # d', 'a#b = "#c"'),
    ],
)
def test_only_comments_are_masked(path, text, expected_text):
    source = detect_language(path).mask_source(text)
    assert source.without_comments == expected_text.ljust(len(text))


@pytest.mark.parametrize(
    ("path", "text", "expected_packages"),
    [
        ("a.ts", "import {\n  get,\n} from 'ky';\nexport * from \"zod/v4\";", ["ky", "zod"]),
        ("a.js", "import 'ky'; require('zod'); await import('vue')", ["ky", "zod", "vue"]),
        ("a.scss", "@tailwind base;\n@use '~bootstrap/scss';", ["tailwindcss", "bootstrap"]),
        ("a.html", '<script defer src="https://unpkg.com/ky"></script>', ["ky"]),
        ("a.vue", "<script>import 'ky'</script><style>@import 'bulma';</style>", ["ky", "bulma"]),
        ("a.astro", "---\nimport 'ky'\n---\n<p>import 'zod'</p>", ["ky"]),
        ("a.py", "import os.path, pandas as pd\nfrom redis.asyncio import Redis", ["os", "pandas", "redis"]),
        ("a.py", "try: import redis\nimportlib.import_module('rich')", ["redis", "rich"]),
        ("a.go", 'import (\n\t"fmt"\n\t// "log"\n\tx "os"\n)\nvar a = "io"', ["fmt", "os"]),
        ("a.rs", "extern crate libc;\nuse tokio::net;\nserde_json::from_str(a)", ["libc", "tokio", "serde_json"]),
        ("a.rs", "use std::time;\ntime::Duration::ZERO", ["std"]),
        ("a.rs", "use std::time;\nuse time::Date;", ["std", "time"]),
        ("A.java", "import static lombok.Data;", ["lombok"]),
        ("a.rb", "require 'devise/orm'", ["devise"]),
        ("a.php", "<?php use GuzzleHttp\\Client;", ["GuzzleHttp", "GuzzleHttp/Client"]),
        ("A.cs", "using Newtonsoft.Json.Linq;", ["Newtonsoft.Json"]),
    ],
)
def test_imports_are_found(path, text, expected_packages):
    assert [package for package, _ in list_imports(path, text)] == expected_packages


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.ts", "// import 'ky'\n/* import 'ky' */"),
        ("a.ts", "const help = `import 'ky'`;"),
        ("a.ts", "throw \"require('ky')\"; Array.from 'ky'"),
        ("a.html", '<!-- <script src="https://unpkg.com/ky"></script> -->'),
        ("a.py", '"""\nimport redis\n"""\n# import redis'),
        ("a.py", "text = '''\nimport redis\n'''\nfrom . import redis"),
        ("a.go", 'var a = `\nimport "fmt"\n`'),
        ("a.rs", "mod time;\nuse time::Date;"),
        ("a.rs", 'let a = r#"use tokio::net;"#; parse::<u8>()'),
        ("a.rb", "=begin\nrequire 'a'\n=end\n<<~TEXT\nrequire 'b'\nTEXT\nrequire_relative 'c'"),
        ("a.php", "use App\\Guzzle;"),
        ("a.swift", "import Alamofire"),
    ],
)
def test_comments_strings_and_local_modules_are_not_imports(path, text):
    assert list_imports(path, text) == []


def test_offset_in_a_script_element_is_relative_to_the_file():
    text = "<p></p>\n<script>import 'ky'</script>"
    assert list_imports("a.html", text) == [("ky", text.index("ky"))]
