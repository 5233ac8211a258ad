"""Hypothesis strategies and a runner for the fuzz tests."""

from hypothesis import given, settings
from hypothesis import strategies as st

_EXAMPLES_PER_SCALE_UNIT = 120

JSON_SCALARS = st.none() | st.booleans() | st.integers() | st.text(max_size=8)
JSON_VALUES = st.recursive(
    JSON_SCALARS, lambda children: st.lists(children) | st.dictionaries(st.text(max_size=3), children), max_leaves=6
)


def build_text_strategy(fragments):
    """Generate text mostly from a parser's own `fragments`, because random text seldom gets past its first line."""
    fragment_strategy = st.sampled_from([*fragments, " ", "\n"]) | st.text(max_size=3)
    return st.lists(fragment_strategy, max_size=25).map("".join)


def check_property(scale, assert_property, *strategies):
    """Call `assert_property` with values from `strategies`. Unlike `@given`, this shares fixtures between examples."""

    @settings(max_examples=round(_EXAMPLES_PER_SCALE_UNIT * scale))
    @given(st.tuples(*strategies))
    def run_example(arguments):
        assert_property(*arguments)

    run_example()


SHELL_SCRIPTS = build_text_strategy(
    [
        *("npm i ", "redis", "bash -c ", "sed -i ", "s/a/b/", "for p in ", "$p", "p=", "case ", "cd ", "git apply"),
        *("python -m ", "npx ", "--with", "xargs ", "echo ", "tee ", "apply_patch ", " a.py", "://", "@", "\0"),
        *("'", '"', "$(", ")", "(", "`", "${", "}", "<<E", "E", ">", "|", "&&", ";", "\\", "#"),
    ]
)
YAML_TEXTS = build_text_strategy(
    [
        *("goal: ", "constraints:", "failure_graph:", "active_files: ", "excluded_paths: ", "  A:", "null"),
        *("- ", "[", "]", "{", "}", ": ", "&a", "*a", "!x", "|", '"', "'", "---", "? "),
    ]
)
