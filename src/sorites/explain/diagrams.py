"""Writes an explanation as a graph, in Mermaid or in Graphviz's DOT. Arrows run from what is used to what it shows."""

import re
from collections.abc import Iterator

from sorites.engine.graph import components
from sorites.explain.explanation import Explanation, ExplanationNode, NodeKind, Proposal, premises_of
from sorites.explain.text import AUTHORS

_SOURCES = {NodeKind.WORDING: "by the wording", NodeKind.COMPARISON: "compared", NodeKind.CALCULATION: "worked out"}


def _drawn(explanation: Explanation) -> dict[int, ExplanationNode]:
    """Of the steps about a figure, only those are drawn that give it. The rest show that it has no other value."""
    nodes = explanation.nodes
    shown = {index: node for index, node in enumerate(nodes) if node.is_shown}
    if not explanation.asks_for_figure:
        return shown
    groups = components(explanation.roots, lambda index: [one for one in premises_of(nodes[index]) if one in shown])
    return {index: nodes[index] for index in sorted(index for group in groups for index in group)}


def _edges(nodes: dict[int, ExplanationNode]) -> Iterator[tuple[int, int, str]]:
    """Yields each arrow's start, its end and its label."""
    for index, node in nodes.items():
        for citation, premises in node.grounds:
            label = ""
            if node.kind is NodeKind.UNPROVABLE and not node.is_whole:
                label = f"blocks {citation.sentence.source if citation else 'it'}"
            yield from ((premise, index, label) for premise in premises if premise in nodes)


def _label(node: ExplanationNode) -> list[str]:
    if node.is_whole:
        return [node.claim, node.note.strip("()")]
    source = node.citation.sentence.source if node.citation else _SOURCES.get(node.kind)
    return [node.claim, source] if source else [node.claim]


def _author(explanation: Explanation) -> str:
    """Returns who wrote the proof, if that is not simply the exact prover."""
    if isinstance(explanation.evidence, Proposal):
        return f"A model wrote this proof, which is {explanation.status}."
    return AUTHORS[explanation.authorship] if explanation.authorship else ""


def mermaid(explanation: Explanation) -> str:
    def escaped(text: str) -> str:
        return re.sub(r"[\"#<>&`|\\%$]", lambda found: f"#{ord(found[0])};", text)

    nodes = _drawn(explanation)
    lines = ["flowchart BT"]
    if author := _author(explanation):
        lines.append(f'    author>"{escaped(author)}"]')
    for index, node in nodes.items():
        label = "<br/>".join(map(escaped, _label(node)))
        lines.append(f'    s{index}(["{label}"])' if node.kind is NodeKind.UNPROVABLE else f'    s{index}["{label}"]')
    for start, end, note in _edges(nodes):
        lines.append(f'    s{start} -.->|"{escaped(note)}"| s{end}' if note else f"    s{start} --> s{end}")
    return "\n".join(lines)


def dot(explanation: Explanation) -> str:
    def quoted(*texts: str) -> str:
        return '"' + "\\n".join(text.replace("\\", "\\\\").replace('"', '\\"') for text in texts) + '"'

    nodes = _drawn(explanation)
    lines = ["digraph proof {", "    rankdir=BT;", "    node [shape=box];"]
    if author := _author(explanation):
        lines.append(f"    label={quoted(author)};")
    for index, node in nodes.items():
        style = ", style=dashed" if node.kind is NodeKind.UNPROVABLE else ""
        lines.append(f"    s{index} [label={quoted(*_label(node))}{style}];")
    for start, end, note in _edges(nodes):
        lines.append(f"    s{start} -> s{end}" + (f" [label={quoted(note)}, style=dashed];" if note else ";"))
    return "\n".join([*lines, "}"])
