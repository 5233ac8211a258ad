"""Matches between failures and analyzed commands or edits."""

import pytest

from mindsave_git.analysis.analyze import analyze_command, analyze_edits
from mindsave_git.analysis.model import FileEdit
from mindsave_git.matchers.action import ActionMatcher


def create_command_matcher(command):
    return ActionMatcher(analyze_command(command, "", lambda path: ""))


def find_matches(matcher, name="approach", terms=()):
    return list(matcher.find_matches({"name": name, "match": list(terms)}))


def test_lookup_keys_have_package_keys_and_tokens():
    keys = create_command_matcher("npm i react-redux").lookup_keys
    assert keys.packages == {"npm", "reactredux", "redux"}
    assert keys.terms == {"", "npm", "i", "react", "redux"}
    assert keys.names == set()


def test_command_without_effects_has_no_lookup_keys():
    assert vars(create_command_matcher("cd web").lookup_keys) == {"packages": set(), "terms": set(), "names": set()}


def test_name_matches_a_package_reference():
    [match] = find_matches(create_command_matcher("ls; npm i react-redux"), name="Redux")
    assert match.package_reference.package == "react-redux"
    assert match.location.excerpt == "npm i react-redux"
    assert match.term == ""


def test_name_matches_a_command():
    [match] = find_matches(create_command_matcher("docker ps; sudo docker compose up"), name="docker compose")
    assert (match.location.excerpt, match.package_reference, match.term) == ("sudo docker compose up", None, "")


def test_name_is_ignored_if_the_failure_has_terms():
    assert find_matches(create_command_matcher("npm i redux"), name="Redux", terms=["createStore("]) == []


def test_term_matches_the_package_reference_before_the_text():
    package_match, text_match = find_matches(create_command_matcher("npm i ky"), terms=["ky"])
    assert (package_match.package_reference.package, package_match.term) == ("ky", "ky")
    assert (text_match.package_reference, text_match.term) == (None, "ky")


@pytest.mark.parametrize(
    ("term", "command", "expected_count"),
    [
        ("git push -f", "git push origin -f", 1),
        ("git push -f", "git push origin", 0),
        ("git push -f", "echo git push -f", 0),
        ("git push -f", "git commit -m 'git push -f'", 0),
        ("git push -f", "bd create --title 'git push -f is banned'", 0),
        ("git push -f", "bd create --description='fix(ci): no git push -f'", 0),
        ("git push -f", "bd create 'explain why git push -f is banned'", 0),
        ("git push -f", "task add '说明为什么禁止git push -f'", 0),
        ("git push -f", "mise exec -- task add 'explain why git push -f is banned'", 0),
        ("terraform apply -auto-approve", "claude -p 'is terraform apply -auto-approve safe'", 0),
        ("--no-verify", "jj commit -m 'stop using --no-verify'", 0),
        ("git push -f", "ssh host 'git push -f'", 1),
        ("git push -f", "ssh host 'cd app && git push -f'", 1),
        ("git push -f", "ssh host 'sudo git push -f'", 1),
        ("git push -f", "ssh host '/usr/bin/git push -f'", 1),
        ("git push -f", "ssh host git push -f", 1),
        ("git push -f", "retry 'explain git push -f' git push -f", 1),
        ("git push -f", "perl -e 'system(q(git push -f))'", 1),
        ("drop column", "psql -c 'alter table users drop column name'", 1),
        ("git push*main", "git push origin main", 1),
        ("--no-verify", "git commit --no-verify", 1),
        ("drop table", "psql <<< 'DROP TABLE users'", 1),
        ("HUSKY=0", "HUSKY=0 git commit", 1),
        ("*verif*", "git commit --no-verify; git push --no-verify", 2),
    ],
)
def test_term_matches_only_executed_command_text(term, command, expected_count):
    assert len(find_matches(create_command_matcher(command), terms=[term])) == expected_count


@pytest.mark.parametrize(
    ("old_text", "new_text", "expected_lines"),
    [
        ("a()", "eval(b)\na()\neval(c)", [1, 3]),
        ("eval(a)", "eval(a)\neval(b)", [2]),
        ("eval(a)", "eval(b)\neval(c)", [1, 2]),
        ("eval(a)", "eval(b)", []),
        ("", "a() // eval(b)", []),
    ],
)
def test_term_matches_added_lines_if_its_line_count_increases(old_text, new_text, expected_lines):
    matcher = ActionMatcher(analyze_edits([FileEdit("a.js", old_text, new_text)]))
    assert [match.location.line for match in find_matches(matcher, terms=["eval("])] == expected_lines
