"""The shell parser."""

import pytest

from mindsave_git.analysis.shell import MAX_NESTING_DEPTH, ShellSyntaxError, parse_script


def parse_words(script):
    return [command.words for command in parse_script(script)]


@pytest.mark.parametrize("script", ["", " \t", "\n\n", ";", "# comment"])
def test_script_without_words_has_no_commands(script):
    assert parse_script(script) == []


@pytest.mark.parametrize(
    ("source", "expected_word"),
    [
        ("'a b'", "a b"),
        ('"a b"', "a b"),
        ("''", ""),
        ("a'b'\"c\"d", "abcd"),
        ('"it\'s"', "it's"),
        ("'a \"b\"'", 'a "b"'),
        ('"a; b | c & (d) <e>"', "a; b | c & (d) <e>"),
        ("'$(a) `b` \\'", "$(a) `b` \\"),
        ('"a\nb"', "a\nb"),
        ("$'a\\nb'", "a\nb"),
        ("\"$'a'\"", "$'a'"),
    ],
)
def test_quotes_are_removed(source, expected_word):
    assert parse_words(f"echo {source}") == [["echo", expected_word]]


@pytest.mark.parametrize(
    ("source", "expected_word"),
    [
        (r"a\ b", "a b"),
        (r"a\;b", "a;b"),
        (r"\n", "n"),
        (r'"\"\$\`\\"', '"$`\\'),
        (r'"a\nb"', r"a\nb"),
        ("a\\\nb", "ab"),
        ('"a\\\nb"', "ab"),
        ("a\\", "a"),
    ],
)
def test_escapes_are_resolved(source, expected_word):
    assert parse_words(f"echo {source}") == [["echo", expected_word]]


def test_line_continuation_separates_words():
    assert parse_words("npm i \\\n  zod") == [["npm", "i", "zod"]]


@pytest.mark.parametrize(
    ("source", "expected_word"),
    [("$name", "$name"), ("${name}", "$name"), ('"${name:-a b}"', "$name:-a b"), ("$((1 > 2))", "$"), ("$", "$")],
)
def test_parameters_and_arithmetic_are_not_evaluated(source, expected_word):
    assert parse_words(f"echo {source}") == [["echo", expected_word]]


@pytest.mark.parametrize("substitution", ["$(ls -a)", '"$(ls -a)"', "`ls -a`", '"`ls -a`"'])
def test_substituted_command_precedes_its_container(substitution):
    assert parse_words(f"echo {substitution} end") == [["ls", "-a"], ["echo", "$", "end"]]


def test_nested_substitutions_are_ordered_innermost_first():
    assert parse_words('a "$(b "$(c)")"') == [["c"], ["b", "$"], ["a", "$"]]


def test_process_substitution_is_a_separate_command():
    assert parse_words("diff <(ls a) <(ls b)") == [["ls", "a"], ["ls", "b"], ["diff"]]


@pytest.mark.parametrize("operator", [";", "&", "&&", "||", "|", "\n", ";;"])
def test_control_operator_separates_commands(operator):
    assert parse_words(f"a 1{operator}b 2") == [["a", "1"], ["b", "2"]]


def test_pipeline_links_each_command_to_the_previous_command():
    first, second, third = parse_script("a | b | c")
    assert [first.piped_from, second.piped_from, third.piped_from] == [None, first, second]


def test_or_list_is_not_a_pipeline():
    assert [command.piped_from for command in parse_script("a || b")] == [None, None]


def test_subshell_is_enclosed_in_directory_markers():
    assert parse_words("(cd web; ls); pwd") == [["pushd", "."], ["cd", "web"], ["ls"], ["popd", "."], ["pwd"]]


@pytest.mark.parametrize(
    ("script", "expected_words"),
    [
        ("a # b; c\nd", [["a"], ["d"]]),
        ("a # it's\n", [["a"]]),
        ("a b#c", [["a", "b#c"]]),
        ("a '#b'", [["a", "#b"]]),
    ],
)
def test_comment_starts_only_at_an_unquoted_word_start(script, expected_words):
    assert parse_words(script) == expected_words


@pytest.mark.parametrize(
    ("script", "expected_words"),
    [
        ("if ! a; then b; elif c; then d; else e; fi", [["a"], ["b"], ["c"], ["d"], ["e"]]),
        ("while a; do b; done", [["a"], ["b"]]),
        ("until a; do { b; }; done", [["a"], ["b"]]),
        ("for x in a b; do c; done", [["for", "x", "in", "a", "b"], ["c"]]),
        ("echo if done", [["echo", "if", "done"]]),
    ],
)
def test_reserved_words_are_dropped_only_at_the_start_of_a_command(script, expected_words):
    assert parse_words(script) == expected_words


def test_case_patterns_are_not_commands():
    assert parse_words("case $x in\n a|b|c) d;;\n *) e;;\nesac") == [["case", "$x", "in"], ["d"], ["e"]]


def test_case_pattern_does_not_close_a_substitution():
    assert parse_words("echo $(case $x in\n a) b;; esac)") == [["case", "$x", "in"], ["b"], ["echo", "$"]]


@pytest.mark.parametrize("header", ["build()", "function build"])
def test_function_body_is_included_and_its_calls_are_omitted(header):
    assert parse_words(f"{header} {{ make; }}; build all") == [["make"]]


def test_array_elements_are_not_commands():
    assert parse_words("items=(a b); ls") == [["items="], ["ls"]]


@pytest.mark.parametrize(
    ("redirection", "expected_operator"),
    [(">", ">"), (">>", ">>"), (">|", ">|"), ("&>", "&>"), ("&>>", "&>>"), ("2>", ">")],
)
def test_output_redirection_is_recorded(redirection, expected_operator):
    [command] = parse_script(f"ls {redirection} 'a b.txt'")
    assert [(item.operator, item.target) for item in command.redirections] == [(expected_operator, "a b.txt")]


def test_redirections_are_not_words():
    assert parse_words("head -n 2 <in 2>&1 >out -q") == [["head", "-n", "2", "-q"]]


@pytest.mark.parametrize("script", ["ls < in", "ls 2>&1", "ls >&2", "ls <&3", "ls >", "ls '>' out"])
def test_input_redirections_and_duplications_are_not_recorded(script):
    [command] = parse_script(script)
    assert command.redirections == []


@pytest.mark.parametrize(
    ("script", "expected"),
    [("ls > out", True), ("ls 2>/dev/null >>out", True), ("ls >/dev/null 2>&1", False), ("ls", False)],
)
def test_redirects_to_file_excludes_devices(script, expected):
    [command] = parse_script(script)
    assert command.redirects_to_file is expected


def test_redirection_without_words_is_a_command():
    assert parse_words("> out") == [[]]


@pytest.mark.parametrize(
    ("script", "expected_stdin"),
    [
        ("cat <<EOF\na\n b\nEOF", "a\n b\n"),
        ("cat <<'EOF'\n$(a) it's\nEOF\n", "$(a) it's\n"),
        ("cat <<-EOF\n\ta\n\tEOF", "\ta\n"),
        ("cat <<EOF\nunterminated", "unterminated\n"),
        ("cat <<EOF", ""),
        ("cat <<< 'a b'", "a b"),
    ],
)
def test_here_document_or_string_is_stdin(script, expected_stdin):
    [command] = parse_script(script)
    assert command.stdin == expected_stdin


def test_here_documents_of_one_line_are_read_in_order():
    commands = parse_script("a <<A && b <<B\n1\nA\n2\nB\nc")
    assert [(command.words, command.stdin) for command in commands] == [(["a"], "1\n"), (["b"], "2\n"), (["c"], "")]


def test_here_document_inside_a_substitution_can_contain_unbalanced_syntax():
    script = "git commit -m \"$(cat <<'EOF'\nit's :)\nEOF\n)\""
    assert parse_words(script) == [["cat"], ["git", "commit", "-m", "$"]]


def test_offset_is_the_end_of_the_first_word():
    assert [command.offset for command in parse_script("ab 1\ncd `ef`")] == [2, 11, 7]


def test_nesting_at_the_limit_is_parsed():
    script = "$(" * MAX_NESTING_DEPTH + "ls" + ")" * MAX_NESTING_DEPTH
    assert parse_words(script) == [["ls"]] + [["$"]] * MAX_NESTING_DEPTH


@pytest.mark.parametrize(
    ("script", "expected_message"),
    [
        ("echo 'a", "a closing ' is missing"),
        ("echo $'a", "a closing ' is missing"),
        ('echo "a', 'a closing " is missing'),
        ("echo `a", "a closing ` is missing"),
        ("echo ${a", "a closing } is missing"),
        ("echo $((1)", "a closing )) is missing"),
        ("items=(a", "a closing ) is missing"),
        ("echo $(a", "a '(' is never closed"),
        ("(a", "a '(' is never closed"),
        ("$(" * (MAX_NESTING_DEPTH + 1), "nested more than 20 levels deep"),
        ("( " * 5000, "nested more than 20 levels deep"),
    ],
    ids=lambda value: value[:40],
)
def test_invalid_script_raises_syntax_error(script, expected_message):
    with pytest.raises(ShellSyntaxError) as error:
        parse_script(script)
    assert str(error.value) == expected_message
