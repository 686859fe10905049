"""What an audit's figures come to, in plain words."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from sorites.logic import Answer
from sorites.scoring.audit.results import Results
from sorites.scoring.audit.share import Share

_ENOUGH = 30  # answers, below which even a clean sheet says little


class Judgement(NamedTuple):
    verdict: str
    summary: str
    findings: list[str]


def judge(results: Results) -> Judgement:
    answers = Share.among(outcome.is_right for outcome in results.outcomes if outcome.is_answered)
    accuracy, shortcut, findings = results.accuracy, results.shortcut, list(_findings(results))
    if not any(outcome.fault for outcome in results.outcomes):
        if accuracy.of < max(_ENOUGH, results.answered.of / 2):
            asked = f"{accuracy.of:,} of {results.answered.of:,} problems"
            return Judgement("inconclusive", f"Inconclusive: it answered {asked}, which is too few to tell.", findings)
        summary = f"No fault found: all {answers.of:,} answers are right. Other kinds of problem may still defeat it."
        return Judgement("no_fault_found", summary, findings)
    if accuracy.of >= _ENOUGH and accuracy.interval()[0] <= shortcut.rate:
        against = f"it gets {accuracy}, and a guess from the numbers of facts and rules gets {shortcut}"
        return Judgement("no_better_than_counting", f"It is not shown to reason: {against}.", findings)
    if gap := _sampler_gap(results):
        summary = (
            f"It does not reason reliably: the same logic, drawn another way, defeats it. At like depths it gets {gap}."
        )
        return Judgement("fails_under_shift", summary, findings)
    if answers.missed:
        return Judgement(
            "unreliable", f"It is unreliable: {answers.missed:,} of {answers.of:,} answers are wrong.", findings
        )
    return Judgement("unreliable", "It is unreliable: its answers are right, but some of its proofs are not.", findings)


def _gap(shares: Mapping[str, Share]) -> str:
    """Empty unless the worst is clearly below the best."""
    worst = min(shares, key=lambda name: shares[name].interval()[1])
    best = max(shares, key=lambda name: shares[name].interval()[0])
    return f"{shares[best]} {best} but {shares[worst]} {worst}" if shares[worst].is_clearly_below(shares[best]) else ""


def _sampler_gap(results: Results) -> str:
    """On the depths that every sampler has, so that trouble with depth is not taken for trouble with a sampler."""
    common = set(results.depths).intersection(*(results.of(name).depths for name in results.samplers))
    alike = results.where(lambda case: case.example.depth in common)
    return _gap({f"on {name}": alike.of(name).accuracy for name in results.samplers})


def _findings(results: Results) -> Iterator[str]:
    if gap := _gap({f"at depth {depth}": results.of(depth=depth).accuracy for depth in results.depths}):
        yield f"It gets {gap}."
    if (unaided := results.where_shortcut_fails).is_clearly_below(
        results.where(lambda one: one.shortcut_is_right).accuracy
    ):
        yield f"Where the numbers of facts and rules mislead, it gets only {unaided}."
    counted = {
        "It fails {} minimal pairs, whose two problems differ in one word.": results.minimal_pairs,
        "Renaming the predicates changes {} answers.": results.consistency("renamed"),
        "Reordering the sentences changes {} answers.": results.consistency("reordered"),
        "The kernel rejects {} proofs.": results.valid_proofs(Answer.TRUE),
        "The kernel rejects {} failure chains.": results.valid_proofs(Answer.FALSE),
    }
    for text, share in counted.items():
        if share.missed:
            yield text.format(f"{share.missed:,} of {share.of:,}")
    if (answered := results.answered).missed:
        yield f"It refuses {answered.missed:,} of {answered.of:,} problems. The first: {results.first_refusal}"
