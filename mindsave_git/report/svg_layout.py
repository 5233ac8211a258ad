"""Compute left-to-right SVG diagrams of the failure graph. All lengths are in pixels."""

import math
from dataclasses import dataclass

from fast_sugiyama import from_edges
from wcwidth import wcswidth

from mindsave_git.report.graph import Edge, FailureGraph, NodeRole, Relation
from mindsave_git.util.text import truncate_to_line

# A larger component is unreadable as one diagram.
MAX_COMPONENT_NODES = 30

_MAX_LABEL_LENGTH = 32
_ROW_HEIGHT = 50
_COLUMN_GAP = 64
_MARGIN = 6.0
_ARC_HEIGHT = 31
# The horizontal distance from an endpoint to its control point is the edge's width divided by one of these.
_DIRECT_CONTROL_DIVISOR = 2
_ARC_CONTROL_DIVISOR = 5
_BASE_FONT_SIZE = 13
_FONT_SIZE_PER_DOUBLING = 2
_MAX_FONT_SIZE_INCREASE = 7.0
# The estimated width of a narrow character, as a fraction of the font size.
_CHARACTER_WIDTH_RATIO = 0.6
_HORIZONTAL_PADDING = 22
_VERTICAL_PADDING = 16


@dataclass
class NodeBox:
    """A node's rectangle. Unless the node is a failure, `failure_id` is empty and `repeat_count` is 0."""

    label: str
    name: str
    role: NodeRole
    failure_id: str = ""
    repeat_count: int = 0
    column_index: int = 0
    left_x: float = 0
    center_y: float = 0

    @property
    def font_size(self) -> float:
        increase = _FONT_SIZE_PER_DOUBLING * math.log2(max(1, self.repeat_count))
        return round(_BASE_FONT_SIZE + min(_MAX_FONT_SIZE_INCREASE, increase), 1)

    @property
    def width(self) -> int:
        return round(wcswidth(self.label) * _CHARACTER_WIDTH_RATIO * self.font_size + _HORIZONTAL_PADDING)

    @property
    def height(self) -> int:
        return round(self.font_size + _VERTICAL_PADDING)

    @property
    def right_x(self) -> float:
        return self.left_x + self.width


@dataclass
class EdgePath:
    path_data: str
    relation: Relation


@dataclass
class Diagram:
    boxes: list[NodeBox]
    edge_paths: list[EdgePath]
    width: float
    height: float

    @property
    def max_repeat_count(self) -> int:
        return max(box.repeat_count for box in self.boxes)


def build_diagrams(graph: FailureGraph) -> list[Diagram]:
    """Return one diagram for each connected component, in descending order of repeat count.

    A component with more than `MAX_COMPONENT_NODES` nodes gets one diagram for each failure and its outgoing edges.
    """
    edges_by_source: dict[str, list[Edge]] = {node: [] for node in graph.names}
    for edge in graph.edges:
        edges_by_source[edge.source].append(edge)
    diagrams = []
    for component in graph.list_components():
        for source_nodes in _split_component(graph, component):
            diagrams.append(_build_diagram(graph, {node: edges_by_source[node] for node in source_nodes}))
    return sorted(diagrams, key=lambda diagram: diagram.max_repeat_count, reverse=True)


def _split_component(graph: FailureGraph, component: list[str]) -> list[list[str]]:
    if len(component) <= MAX_COMPONENT_NODES:
        return [component]
    return [[node] for node in component if node in graph.failures]


def _build_diagram(graph: FailureGraph, edges_by_source: dict[str, list[Edge]]) -> Diagram:
    positions = _compute_layered_positions(edges_by_source)
    boxes = {node: _create_box(graph, node) for node in positions}
    columns = []
    for layer_nodes in _group_nodes_by_layer(positions):
        columns.append([boxes[node] for node in layer_nodes])
    height = _ROW_HEIGHT * max(len(column) for column in columns)
    _position_boxes(columns, height)
    edge_paths = []
    for node in positions:
        for edge in edges_by_source.get(node, []):
            path_data = _format_path_data(boxes[edge.source], boxes[edge.target])
            edge_paths.append(EdgePath(path_data, graph.edges[edge]))
    width = max(box.right_x for box in columns[-1]) + _MARGIN
    return Diagram(list(boxes.values()), edge_paths, width, height)


def _compute_layered_positions(edges_by_source: dict[str, list[Edge]]) -> dict[str, tuple[float, float]]:
    """Return each node's (x, y) in a top-down Sugiyama layout. The first layer has the greatest y."""
    indexes_by_node: dict[str, int] = {}
    indexed_edges = []
    for edges in edges_by_source.values():
        for edge in edges:
            source_index = indexes_by_node.setdefault(edge.source, len(indexes_by_node))
            target_index = indexes_by_node.setdefault(edge.target, len(indexes_by_node))
            indexed_edges.append((source_index, target_index))
    if not indexed_edges:
        return dict.fromkeys(edges_by_source, (0, 0))
    # The edges are connected, so there is exactly one layout.
    [layout] = from_edges(indexed_edges, vertex_spacing=1, dummy_vertices=False)
    indexed_positions = layout[0]
    nodes = list(indexes_by_node)
    return {nodes[int(index)]: position for index, position in indexed_positions}


def _group_nodes_by_layer(positions: dict[str, tuple[float, float]]) -> list[list[str]]:
    """Return the layers from first to last, each ordered by x."""
    nodes_by_y: dict[float, list[str]] = {}
    for node in sorted(positions, key=positions.__getitem__):
        _, y = positions[node]
        nodes_by_y.setdefault(y, []).append(node)
    return [nodes_by_y[y] for y in sorted(nodes_by_y, reverse=True)]


def _create_box(graph: FailureGraph, node: str) -> NodeBox:
    name = graph.names[node]
    box = NodeBox(truncate_to_line(name, _MAX_LABEL_LENGTH), name, graph.get_role(node))
    failure = graph.failures.get(node)
    if failure:
        box.label += f" ×{failure['repeat_count']}"
        box.failure_id = failure["id"]
        box.repeat_count = failure["repeat_count"]
    return box


def _position_boxes(columns: list[list[NodeBox]], diagram_height: int) -> None:
    """Left-align the boxes of each column, and distribute them evenly over `diagram_height`."""
    left_x = _MARGIN
    for column_index, column in enumerate(columns):
        for row_index, box in enumerate(column):
            box.column_index = column_index
            box.left_x = left_x
            box.center_y = round((row_index + 0.5) * diagram_height / len(column))
        left_x = max(box.right_x for box in column) + _COLUMN_GAP


def _format_path_data(source: NodeBox, target: NodeBox) -> str:
    """Return a cubic Bézier curve between the facing sides of two boxes.

    An edge that skips a column is an arc, so that it does not appear to start at a box in that column.
    """
    if source.left_x < target.left_x:
        start_x = source.right_x
        end_x = target.left_x
    else:
        start_x = source.left_x
        end_x = target.right_x
    if abs(source.column_index - target.column_index) > 1:
        control_offset_x = (end_x - start_x) / _ARC_CONTROL_DIVISOR
        control_offset_y = _ARC_HEIGHT
    else:
        control_offset_x = (end_x - start_x) / _DIRECT_CONTROL_DIVISOR
        control_offset_y = 0
    start_point = f"{start_x:g} {source.center_y:g}"
    start_control_point = f"{start_x + control_offset_x:g} {source.center_y - control_offset_y:g}"
    end_control_point = f"{end_x - control_offset_x:g} {target.center_y - control_offset_y:g}"
    end_point = f"{end_x:g} {target.center_y:g}"
    return f"M{start_point}C{start_control_point} {end_control_point} {end_point}"
