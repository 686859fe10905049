"""Writes an explanation as the fields of a JSON object."""

from typing import Any

from sorites.explain.explanation import Citation, Explanation, ExplanationNode, NodeKind, Proposal, premises_of

Fields = dict[str, Any]


def fields_of(explanation: Explanation) -> Fields:
    fields: Fields = {}
    if (listing := explanation.listing) is not None:
        fields |= {"answers": listing.proved, "undecided": listing.undecided, "contradictory": listing.contradictory}
    if explanation.asks_for_figure or explanation.value is not None:
        fields["value"] = None if explanation.value is None else dict(explanation.value)
    fields["status"] = explanation.status.value
    if explanation.authorship:
        fields["proved_by"] = explanation.authorship.value
    if (notes := explanation.document) is not None:
        fields |= {"taken_as": notes.taken_as, "hedges": list(notes.hedges), "unopposed": notes.is_unopposed}
        fields["unread"] = [one._asdict() for one in notes.unused]
    if isinstance(proposal := explanation.evidence, Proposal):
        fields |= {"reason": proposal.reason, "proposed_answer": proposal.answer.value, "bad_step": proposal.bad_node}
    return fields | {
        "proof": list(map(_step, explanation.nodes)),
        "conclusions": list(explanation.conclusions),
        "assumptions": [sentence.text for sentence in explanation.assumptions],
        "cycle": [sentence.line for sentence in explanation.negative_cycle],
    }


def _step(node: ExplanationNode) -> Fields:
    fields = {"kind": node.kind.value, "text": node.claim, "tentative": node.tentative, **_source(node.citation)}
    if node.kind is not NodeKind.UNPROVABLE:
        return fields | {"premises": premises_of(node)}
    obstacles = [{**_source(citation), "step": index} for citation, premises in node.grounds for index in premises]
    return fields | {"premises": [], "obstacles": obstacles}


def _source(citation: Citation | None) -> Fields:
    if citation is None:
        return {"sentence": None, "line": None, "source": None}
    return {"sentence": citation.number, "line": citation.sentence.line, "source": citation.sentence.source}
