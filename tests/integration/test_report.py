"""The content of `graph` and `report`."""

import pytest

from mindsave_git import BadInput
from support.paths import EXAMPLE_DOCUMENT


def test_graph_contains_every_failure(memory):
    memory.save(EXAMPLE_DOCUMENT)

    failure_lines = [line for line in memory.graph().splitlines() if line.endswith(":::rejected")]

    assert failure_lines == ['  n0["Redis ×3"]:::rejected', '  n1["polling ×1"]:::rejected']


@pytest.mark.parametrize("reference", ["cachetools", "red"])
def test_graph_center_can_be_an_alternative_or_an_id_prefix(memory, reference):
    memory.save(EXAMPLE_DOCUMENT)

    assert memory.graph(reference) == memory.graph("redis")


def test_graph_refuses_an_unknown_center(memory):
    with pytest.raises(BadInput, match="no failure has the id or name 'missing'"):
        memory.graph("missing")


def test_graph_over_the_mermaid_edge_limit_adds_a_notice(memory):
    memory.reject("Redis", "slow", instead=[f"package-{index}" for index in range(501)])

    memory.graph()

    assert memory.notices == [
        "Mermaid draws at most 500 edges by default. Name an entry to print a subgraph, or use `report`."
    ]


@pytest.mark.parametrize(
    ("extra_scopes", "expected_markers"),
    [
        ([], []),
        (["global"], ["GLOBAL_FAILURE"]),
        (["private"], ["PRIVATE_GOAL", "BLOCKED_ARGUMENT"]),
    ],
)
def test_report_contains_other_scopes_only_on_request(memory, extra_scopes, expected_markers):
    memory.save(goal="PRIVATE_GOAL", scope="private")
    memory.reject("GLOBAL_FAILURE", "slow", scope="global")
    memory.reject("Redis", "slow")
    memory.check(command="pip install redis BLOCKED_ARGUMENT")

    page = memory.report(scope=extra_scopes)

    markers = [marker for marker in ("PRIVATE_GOAL", "GLOBAL_FAILURE", "BLOCKED_ARGUMENT") if marker in page]
    assert markers == expected_markers


def test_report_does_not_count_blocks_of_a_failure_in_another_scope(memory):
    memory.reject("Redis", "slow")
    memory.reject("Celery", "slow", scope="private")
    memory.check(command="pip install redis celery")

    assert "<small>1 in this clone</small>" in memory.report()


def test_report_names_a_repeated_scope_once(memory):
    assert "<small>project + global memory, " in memory.report(scope=["global", "project", "global"])


def test_report_has_one_figure_per_failure_of_a_large_component(memory):
    memory.save({"failure_graph": {f"package-{index}": {"alternatives": ["shared"]} for index in range(40)}})

    assert memory.report().count("<figure>") == 40
