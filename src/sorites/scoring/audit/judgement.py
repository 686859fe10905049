"""Puts an audit's figures into plain words: a verdict, a summary and findings."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from sorites.logic import Answer
from sorites.problems.exercise.reply import summarised
from sorites.scoring.audit.results import Results
from sorites.scoring.audit.share import Z99, Share

_ENOUGH = 30  # answers, below which even a clean sheet says little


class Judgement(NamedTuple):
    verdict: str
    summary: str
    findings: list[str]


def judge(results: Results) -> Judgement:
    return Judgement(*_verdict(results), list(_findings(results)))


def _verdict(results: Results) -> tuple[str, str]:
    outcomes = [*results.outcomes, *results.unrestricted]
    answers = Share.among(outcome.is_right for outcome in outcomes if outcome.is_answered)
    if not any(outcome.fault for outcome in outcomes):
        return _faultless(results, answers.of)
    parts = [results, *map(results.of, results.samplers)]
    if results.accuracy.of >= _ENOUGH and not any(map(_beats_counting, parts)):
        against = f"it gets {results.accuracy}, and a guess from counts of its sentences gets {results.shortcut}"
        return "no_better_than_counting", f"It is not shown to reason: {against}."
    if _sampler_gap(results):
        return "fails_under_shift", "It does not reason reliably: the same logic, sampled another way, defeats it."
    if answers.missed:
        return "unreliable", f"It is unreliable: {answers.missed:,} of {answers.of:,} answers are wrong."
    return "unreliable", "It is unreliable: its answers are right, but some of its proofs are not."


def _beats_counting(results: Results) -> bool:
    return results.accuracy.of > 0 and results.accuracy.interval(Z99)[0] > max(results.shortcut.rate, results.chance)


def _faultless(results: Results, answers: int) -> tuple[str, str]:
    for label in results.labels:
        answered, asked = Share.among(
            one.outcome.is_answered for one in results.trials if one.case.item.expected is label
        )
        if answered < max(_ENOUGH, asked) / 2:
            return "inconclusive", f"Inconclusive: it answered only {answered:,} {label} problems, of {asked:,}."
    refused = f", though it refused {results.answered.missed:,} problems" if results.answered.missed else ""
    caution = "Other kinds of problem may still defeat it."
    return "no_fault_found", f"No fault found: all {answers:,} answers are right{refused}. {caution}"


def _gap(shares: Mapping[str, Share]) -> str:
    """Describes the gap between the best and the worst of `shares`, or returns "" if it is not significant."""
    if not shares:
        return ""
    worst = min(shares, key=lambda name: shares[name].interval()[1])
    best = max(shares, key=lambda name: shares[name].interval()[0])
    return f"{shares[best]} {best} but {shares[worst]} {worst}" if shares[worst].is_clearly_below(shares[best]) else ""


def _shared_depths(results: Results) -> set[int]:
    return set(results.depths).intersection(*(results.of(name).depths for name in results.samplers))


def _sampler_gap(results: Results) -> str:
    """Describes the gap in accuracy between samplers, if it is significant.

    It compares only the depths that every sampler has, so that trouble with depth is not taken for trouble with a
    sampler. Files may share no depth, and are then compared whole.
    """
    common = _shared_depths(results)
    alike = results.where(lambda case: not common or case.depth in common)
    return _gap({f"on {name}": alike.of(name).accuracy for name in results.samplers})


def _findings(results: Results) -> Iterator[str]:
    if gap := _sampler_gap(results):
        yield f"At like depths, it gets {gap}." if _shared_depths(results) else f"It gets {gap}."
    if gap := _gap({f"at depth {depth}": results.of(depth=depth).accuracy for depth in results.depths}):
        yield f"It gets {gap}."
    unaided = results.where_shortcut_fails
    aided = results.where(lambda case: case.shortcut_is_right).accuracy
    if unaided.is_clearly_below(aided):
        yield f"Where counts of the sentences mislead, it gets only {unaided}."
    counted = {
        "It fails {} minimal pairs, whose two problems differ in one word.": results.minimal_pairs,
        "Renaming the predicates changes {} answers.": results.consistency("renamed"),
        "Reordering the sentences changes {} answers.": results.consistency("reordered"),
        "On problems of any size, {} answers are wrong.": results.any_size,
        "The kernel rejects {} proofs of true.": results.valid_proofs(Answer.TRUE),
        "The kernel rejects {} proofs of false.": results.valid_proofs(Answer.FALSE),
        "The kernel rejects {} proofs of unknown.": results.valid_proofs(Answer.UNKNOWN),
    }
    for text, share in counted.items():
        if share.missed:
            yield text.format(f"{share.missed:,} of {share.of:,}")
    if results.replies:
        first = f" The first with no answer: {results.first_refusal}." if results.first_refusal else ""
        yield f"Of its replies, {summarised(results.replies)}.{first}"
    elif (answered := results.answered).missed:
        yield f"It refuses {answered.missed:,} of {answered.of:,} problems. The first: {results.first_refusal}"
