"""Render the failure graph in Mermaid syntax."""

import re

from mindsave_git.entries.kinds import get_entry_name
from mindsave_git.entries.types import Scope
from mindsave_git.records.lookup import find_entry, list_entries
from mindsave_git.report.graph import FailureGraph, NodeRole, Relation, build_failure_graph, derive_node_id
from mindsave_git.storage.reader import EntryReader
from mindsave_git.util.text import truncate_to_line

# The default value of Mermaid's `maxEdges` setting.
_MAX_MERMAID_EDGES = 500
_MAX_LABEL_LENGTH = 60

_ARROWS: dict[Relation, str] = {"instead": "-- instead -->", "related": "-. related .-"}
_NODE_STYLES: dict[NodeRole, str] = {
    "rejected": "fill:#fde8e8,stroke:#c0392b,color:#1c1917",
    "alternative": "fill:#e6f6ea,stroke:#1e8449,color:#1c1917",
    "related": "fill:#f1f1f1,stroke:#888888,color:#1c1917",
}
_SPECIAL_CHARACTER = re.compile(
    r"""
    ^[^\w\x80-\U0010ffff]   # leading ASCII punctuation, which could start a Markdown list
    | (?<=^\d)\.            # the period of an ordered list marker
    | [!-',*:-@\[-`{-~]     # all ASCII punctuation except ( ) + - . /
    """,
    re.VERBOSE,
)


def render_failure_graph(reader: EntryReader, around: str | None, depth: int) -> str:
    """Render all failures, or the nodes within `depth` edges of the node or failure that `around` names."""
    failures = [entry for entry in list_entries(reader, "failure") if entry["kind"] == "failure"]
    graph = build_failure_graph(failures)
    if around:
        graph = graph.extract_neighborhood(_resolve_node(reader, graph, around), depth)
    if len(graph.edges) > _MAX_MERMAID_EDGES:
        reader.context.notices.add(
            f"Mermaid draws at most {_MAX_MERMAID_EDGES} edges by default. Name an entry to print a subgraph, "
            "or use `report`."
        )
    return format_mermaid(graph)


def render_scoped_graph(reader: EntryReader, scopes: list[Scope], around: str | None, depth: int) -> str:
    """Like `render_failure_graph`, but with no text from outside `scopes`, for output that other people may read."""
    scoped_reader = reader.restrict_to_scopes(*scopes)
    if scoped_reader.count_entries("failure") < reader.count_entries("failure"):
        reader.context.notices.add(f"the graph has only {' and '.join(scopes)} memory. Add other scopes with --scope.")
    return render_failure_graph(scoped_reader, around, depth)


def _resolve_node(reader: EntryReader, graph: FailureGraph, reference: str) -> str:
    """Try the node names first, because an alternative or a related approach has no entry."""
    node = derive_node_id(reference)
    if node in graph.names:
        return node
    failure = find_entry(reader, reference, "failure")
    return derive_node_id(get_entry_name(failure))


def format_mermaid(graph: FailureGraph) -> str:
    mermaid_ids = {node: f"n{index}" for index, node in enumerate(graph.names)}
    lines = ["graph LR"]
    for node, name in graph.names.items():
        label = escape_mermaid_label(truncate_to_line(name, _MAX_LABEL_LENGTH))
        if node in graph.failures:
            label += f" ×{graph.failures[node]['repeat_count']}"
        lines.append(f'  {mermaid_ids[node]}["{label}"]:::{graph.get_role(node)}')
    for edge, relation in graph.edges.items():
        lines.append(f"  {mermaid_ids[edge.source]} {_ARROWS[relation]} {mermaid_ids[edge.target]}")
    for role, style in _NODE_STYLES.items():
        lines.append(f"  classDef {role} {style}")
    return "\n".join(lines)


def escape_mermaid_label(line: str) -> str:
    """Replace each character that is special in Mermaid, Markdown or HTML with an entity code such as `#34;`."""
    return _SPECIAL_CHARACTER.sub(lambda match: f"#{ord(match[0])};", line)
