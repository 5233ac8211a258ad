"""Layout of the SVG diagrams."""

import pytest

from mindsave_git.report.graph import build_failure_graph
from mindsave_git.report.svg_layout import MAX_COMPONENT_NODES, build_diagrams
from support.report_entries import build_failure


def build_diagrams_for(*failures):
    return build_diagrams(build_failure_graph(failures))


def test_edge_connects_the_facing_sides_of_two_boxes():
    [diagram] = build_diagrams_for(build_failure("a", alternatives=["b"]))

    extents = {box.name: (box.left_x, box.right_x) for box in diagram.boxes}
    assert extents == {"a": (6, 59), "b": (123, 153)}
    assert [edge_path.path_data for edge_path in diagram.edge_paths] == ["M59 25C91 25 91 25 123 25"]
    assert (diagram.width, diagram.height) == (159, 50)


def test_edge_that_skips_a_column_is_an_arc():
    [diagram] = build_diagrams_for(
        build_failure("a", alternatives=["b"], related=["c"]), build_failure("b", alternatives=["c"])
    )

    related_paths = [edge_path.path_data for edge_path in diagram.edge_paths if edge_path.relation == "related"]
    assert related_paths == ["M59 25C95.2 -6 203.8 -6 240 25"]


@pytest.mark.parametrize(("repeat_count", "expected_font_size"), [(1, 13), (2, 15), (4, 17), (1000, 20)])
def test_font_size_grows_with_the_repeat_count_up_to_a_limit(repeat_count, expected_font_size):
    [diagram] = build_diagrams_for(build_failure("a", repeat_count))

    assert diagram.boxes[0].font_size == expected_font_size


def test_diagrams_are_in_descending_order_of_repeat_count():
    diagrams = build_diagrams_for(build_failure("a", 1), build_failure("b", 3), build_failure("c", 2))

    assert [diagram.boxes[0].label for diagram in diagrams] == ["b ×3", "c ×2", "a ×1"]


@pytest.mark.parametrize(
    ("failure_count", "expected_box_counts"),
    [(MAX_COMPONENT_NODES - 1, [MAX_COMPONENT_NODES]), (MAX_COMPONENT_NODES, [2] * MAX_COMPONENT_NODES)],
)
def test_component_over_the_node_limit_is_split_by_failure(failure_count, expected_box_counts):
    failures = [build_failure(f"package-{index}", alternatives=["shared"]) for index in range(failure_count)]

    diagrams = build_diagrams_for(*failures)

    assert [len(diagram.boxes) for diagram in diagrams] == expected_box_counts
