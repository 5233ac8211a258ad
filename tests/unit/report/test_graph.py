"""Construction and traversal of the failure graph."""

import pytest

from mindsave_git.report.graph import build_failure_graph
from support.report_entries import build_failure


@pytest.fixture
def chain():
    """The graph a -> b -> c -> d, and the isolated node e."""
    return build_failure_graph(
        [
            build_failure("a", alternatives=["b"]),
            build_failure("b", related=["c"]),
            build_failure("c", alternatives=["d"]),
            build_failure("e"),
        ]
    )


def test_spellings_of_a_name_are_one_node_with_the_name_of_the_failure():
    failures = [build_failure("Sass", alternatives=["css_modules"]), build_failure("CSS Modules")]

    graph = build_failure_graph(failures)

    assert graph.names == {"sass": "Sass", "css-modules": "CSS Modules"}
    assert graph.edges == {("sass", "css-modules"): "instead"}


def test_self_loop_is_omitted():
    graph = build_failure_graph([build_failure("a", alternatives=["A"])])

    assert graph.edges == {}


def test_alternative_takes_precedence_over_related_name():
    graph = build_failure_graph([build_failure("a", alternatives=["b"], related=["b"])])

    assert graph.edges == {("a", "b"): "instead"}


def test_mutually_related_failures_have_one_edge():
    graph = build_failure_graph([build_failure("a", related=["b"]), build_failure("b", related=["a"])])

    assert graph.edges == {("a", "b"): "related"}


def test_mutual_alternatives_have_two_edges():
    graph = build_failure_graph([build_failure("a", alternatives=["b"]), build_failure("b", alternatives=["a"])])

    assert graph.edges == {("a", "b"): "instead", ("b", "a"): "instead"}


def test_role_is_rejected_then_alternative_then_related():
    failures = [build_failure("a", alternatives=["b"], related=["c", "d"]), build_failure("b", alternatives=["c"])]

    graph = build_failure_graph(failures)

    roles = {node: graph.get_role(node) for node in graph.names}
    assert roles == {"a": "rejected", "b": "rejected", "c": "alternative", "d": "related"}


@pytest.mark.parametrize(
    ("center", "depth", "expected_nodes"),
    [
        ("b", 0, ["b"]),
        ("b", 1, ["a", "b", "c"]),
        ("d", 2, ["b", "c", "d"]),
        ("a", 10**12, ["a", "b", "c", "d"]),
        ("e", 2, ["e"]),
        ("missing", 2, []),
    ],
)
def test_neighborhood_follows_edges_in_both_directions(chain, center, depth, expected_nodes):
    assert list(chain.extract_neighborhood(center, depth).names) == expected_nodes


def test_neighborhood_omits_edges_to_outside_nodes(chain):
    assert chain.extract_neighborhood("a", 1).edges == {("a", "b"): "instead"}


def test_components_partition_the_nodes(chain):
    components = [sorted(component) for component in chain.list_components()]

    assert components == [["a", "b", "c", "d"], ["e"]]


def test_component_with_a_cycle_lists_each_node_once():
    failures = [build_failure("a", alternatives=["b", "c"]), build_failure("b", alternatives=["c"])]

    [component] = build_failure_graph(failures).list_components()

    assert sorted(component) == ["a", "b", "c"]
