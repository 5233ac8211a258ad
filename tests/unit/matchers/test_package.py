"""The keys of packages and of failure names."""

import pytest

from mindsave_git.matchers.package import get_name_keys, get_package_keys, get_rejected_package_keys, strip_filler_words


@pytest.mark.parametrize(
    ("package", "expected_keys"),
    [
        ("Typing_Extensions", {"typingextensions"}),
        ("@reduxjs/toolkit", {"reduxjstoolkit"}),
        ("react-redux", {"reactredux", "redux"}),
        ("tailwindcss", {"tailwindcss", "tailwind"}),
        ("react-router-dom", {"reactrouterdom", "reactrouter", "routerdom", "router"}),
        ("spring-boot-starter-data-redis", {"springbootstarterdataredis", "dataredis", "redis"}),
        ("lodash.merge", {"lodashmerge", "lodash"}),
        ("requests-oauth", {"requestsoauth"}),
        ("rxjs", {"rxjs"}),
        ("g++", {"g++"}),
        ("-", set()),
    ],
)
def test_package_keys_include_the_base_project(package, expected_keys):
    assert get_package_keys(package) == expected_keys


@pytest.mark.parametrize(
    ("name", "expected_name"),
    [
        ("use the Redux library", "redux"),
        ("no_ＲＥＤＩＳ", "redis"),
        ("Redis (for sessions)", "redis"),
        ("Redis for sessions", "redis for sessions"),
        ("the ORM", "orm"),
        ("不要使用 Prisma 框架", "prisma"),
        ("使用轮询", "使用轮询"),
        ("框架", "框架"),
    ],
)
def test_filler_words_are_stripped(name, expected_name):
    assert strip_filler_words(name) == expected_name


@pytest.mark.parametrize(
    ("name", "expected_keys"),
    [
        ("use Redux", {"redux", "useredux"}),
        ("Moment.js", {"momentjs", "moment"}),
        ("Tailwind CSS", {"tailwindcss", "tailwind"}),
        ("NextJS", {"nextjs", "next"}),
        ("RxJS", {"rxjs"}),
        ("core-js", {"corejs"}),
        ("python-dotenv", {"pythondotenv", "dotenv"}),
        ("scikit-learn", {"scikitlearn", "sklearn"}),
        ("Redis", {"redis", "ioredis", "jedis"}),
        ("使用 Prisma", {"prisma"}),
        ("轮询", set()),
    ],
)
def test_name_keys_include_spellings_and_aliases(name, expected_keys):
    assert get_name_keys(name) == expected_keys


def test_failure_without_terms_rejects_the_packages_of_its_name():
    assert get_rejected_package_keys({"name": "Pillow", "match": []}) == {"pil": "", "pillow": ""}


def test_terms_replace_the_name():
    failure = {"name": "Pillow", "match": ["ky", "PyYAML"]}
    assert get_rejected_package_keys(failure) == {"ky": "ky", "pyyaml": "PyYAML", "yaml": "PyYAML"}


@pytest.mark.parametrize("term", ["--force", ".env", "git push", "a*b", "eval(", "a=1", "<div", "a:b", "$a"])
def test_option_or_code_term_rejects_no_package(term):
    assert get_rejected_package_keys({"name": "Pillow", "match": [term]}) == {}
