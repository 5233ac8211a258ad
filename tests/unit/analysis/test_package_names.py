"""The package names in install specifiers and import paths."""

import pytest

from mindsave_git.analysis import package_names

GIN_NAMES = ["github.com/gin-gonic/gin", "gin-gonic/gin", "gin"]


@pytest.mark.parametrize(
    ("specifier", "expected_names"),
    [
        ("requests[socks]>=2", ["requests"]),
        ("pandas ; python_version > '3'", ["pandas"]),
        ("http@npm:axios@1", ["axios"]),
        ("jsr:@std/path@1", ["std", "@std/path"]),
        ("guzzlehttp/guzzle:^7", ["guzzlehttp/guzzle", "guzzlehttp", "guzzle"]),
        ("org.projectlombok:lombok:1", ["lombok", "projectlombok", "projectlombok"]),
        ("mongo:7", ["mongo"]),
        ("github.com/gin-gonic/gin@v1", GIN_NAMES),
        ("git+https://github.com/gin-gonic/gin.git#main", GIN_NAMES),
        ("github.com/gin-gonic/gin@none", []),
        ("./vendor/ky", []),
        ("$name", []),
        ("", []),
    ],
)
def test_package_specifier(specifier, expected_names):
    assert package_names.parse_package_specifier(specifier) == expected_names


@pytest.mark.parametrize(
    ("specifier", "expected_names"),
    [
        ("axios/unsafe/core", ["axios"]),
        ("~bootstrap/scss", ["bootstrap"]),
        ("npm:ky@1", ["ky"]),
        ("@sentry/express/v8", ["sentry", "@sentry/express"]),
        ("@tanstack/react-query", ["tanstack", "@tanstack/react-query", "react-query"]),
        ("https://esm.sh/ky@1", ["ky"]),
        ("./axios", []),
        ("@/lib/axios", []),
        ("@types/react", []),
        ("node:fs", []),
    ],
)
def test_javascript_import(specifier, expected_names):
    assert package_names.parse_javascript_import(specifier) == expected_names


@pytest.mark.parametrize(
    ("url", "expected_names"),
    [
        ("https://cdn.jsdelivr.net/npm/bootstrap@5/a.css", ["bootstrap"]),
        ("https://cdn.tailwindcss.com", ["tailwindcss"]),
        ("static/jquery-3.7.1.min.js", ["jquery"]),
        ("static/app.js", []),
    ],
)
def test_asset_url(url, expected_names):
    assert package_names.parse_asset_url(url) == expected_names


@pytest.mark.parametrize(
    ("path", "expected_names"),
    [
        ("github.com/gin-gonic/gin/binding", GIN_NAMES),
        ("gopkg.in/yaml.v3", ["gopkg.in/yaml.v3", "yaml.v3", "yaml", "gopkg"]),
        ("gorm.io/driver/sqlite", ["gorm.io/driver", "driver", "driver", "gorm"]),
        ("net/http", ["net/http"]),
    ],
)
def test_go_import(path, expected_names):
    assert package_names.parse_go_import(path) == expected_names


@pytest.mark.parametrize(
    ("qualified_name", "expected_names"),
    [
        ("com.acme.app.gson.Adapter", ["acme", "acme.app"]),
        ("com.google.common.base", ["guava"]),
        ("org.apache.commons.lang3.Range", ["commons", "apache.commons", "commons.lang"]),
        ("org.apache.logging.log4j.Logger", ["log4j", "apache.log4j", "log4j.logger"]),
        ("okhttp3.OkHttpClient", ["okhttp3", "okhttp"]),
        ("java.util.Date.from", ["java.util.date"]),
    ],
)
def test_java_import(qualified_name, expected_names):
    assert package_names.parse_java_import(qualified_name) == expected_names
