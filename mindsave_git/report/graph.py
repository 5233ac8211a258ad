"""The failure graph: failures, linked to their alternatives and related approaches."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from mindsave_git.entries.ids import derive_entry_id
from mindsave_git.entries.types import Failure

type Relation = Literal["instead", "related"]
type NodeRole = Literal["rejected", "alternative", "related"]


class Edge(NamedTuple):
    """The node id of a failure, and that of an approach which the failure names."""

    source: str
    target: str


@dataclass
class FailureGraph:
    # The display name of each node, by node id.
    names: dict[str, str] = field(default_factory=dict)
    # The nodes that are rejected approaches, by node id.
    failures: dict[str, Failure] = field(default_factory=dict)
    edges: dict[Edge, Relation] = field(default_factory=dict)

    def add_edge(self, source: str, target_name: str, relation: Relation) -> None:
        """Add the target node if it is new. Omit a self-loop, a duplicate, and a `related` edge that reverses one."""
        target = derive_node_id(target_name)
        self.names.setdefault(target, target_name)
        if target == source:
            return
        if relation == "related" and Edge(target, source) in self.edges:
            return
        self.edges.setdefault(Edge(source, target), relation)

    def extract_neighborhood(self, center: str, depth: int) -> FailureGraph:
        """Return the subgraph of the nodes that are at most `depth` edges from `center`, in either direction."""
        nodes = {center}
        for _ in range(depth):
            adjacent_nodes = self._find_adjacent_nodes(nodes)
            if not adjacent_nodes:
                break
            nodes |= adjacent_nodes
        return FailureGraph(
            names={node: name for node, name in self.names.items() if node in nodes},
            failures={node: failure for node, failure in self.failures.items() if node in nodes},
            edges={edge: relation for edge, relation in self.edges.items() if nodes.issuperset(edge)},
        )

    def list_components(self) -> list[list[str]]:
        """Return the nodes of each connected component."""
        components_by_node = {node: [node] for node in self.names}
        for edge in self.edges:
            smaller, larger = sorted([components_by_node[edge.source], components_by_node[edge.target]], key=len)
            if smaller is larger:
                continue
            larger.extend(smaller)
            for node in smaller:
                components_by_node[node] = larger
        components_by_first_node = {component[0]: component for component in components_by_node.values()}
        return list(components_by_first_node.values())

    def get_role(self, node: str) -> NodeRole:
        if node in self.failures:
            return "rejected"
        if node in self._alternative_nodes:
            return "alternative"
        return "related"

    @cached_property
    def _alternative_nodes(self) -> set[str]:
        return {edge.target for edge, relation in self.edges.items() if relation == "instead"}

    def _find_adjacent_nodes(self, nodes: set[str]) -> set[str]:
        """Return the nodes outside `nodes` that share an edge with one of them."""
        endpoints: set[str] = set()
        for edge in self.edges:
            if not nodes.isdisjoint(edge):
                endpoints.update(edge)
        return endpoints - nodes


def derive_node_id(name: str) -> str:
    """Return the id that a failure with `name` would have, so that two spellings of a name are one node."""
    return derive_entry_id("failure", {"name": name})


def build_failure_graph(failures: Iterable[Failure]) -> FailureGraph:
    graph = FailureGraph()
    for failure in failures:
        node = derive_node_id(failure["name"])
        graph.failures[node] = failure
        graph.names[node] = failure["name"]
    for node, failure in graph.failures.items():
        for name in failure["alternatives"]:
            graph.add_edge(node, name, "instead")
        for name in failure["related"]:
            graph.add_edge(node, name, "related")
    return graph
