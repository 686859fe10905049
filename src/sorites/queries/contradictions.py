"""Finds what a rulebook both proves and disproves, and groups it by the sentences that clash."""

from collections.abc import Iterator
from dataclasses import dataclass

from sorites.compile.questions import Query
from sorites.compile.reading import Reading
from sorites.explain.clashes import WayOut, way_out
from sorites.kernel import CheckedAnswer
from sorites.kernel.steps import Derivation
from sorites.logic import WORDING, Literal, Question

_EXAMINED = 20  # contradictions of one predicate


@dataclass
class Clash:
    claim: str  # the first that is contradicted
    sources: list[str]
    way_out: WayOut | None
    cases: int = 0


def contradicted(reading: Reading) -> Iterator[list[Literal]]:
    """Yields, for each predicate that has any, the claims that are proved together with their negations."""
    sure = reading.compiled.prover.model.sure
    for (predicate, arity, negated), denied in sure.items():
        affirmed = sure.get((predicate, arity, False))
        if negated and affirmed is not None and predicate in reading.stated.vocabulary.spellings:
            yield [Literal(predicate, row) for row in sorted(denied.keys() & affirmed.keys())]


def clashing_sentences(checked: CheckedAnswer) -> list[int]:
    steps = (checked.proof.steps[index] for index in checked.proof.conclusions)
    return sorted({step.sentence for step in steps if isinstance(step, Derivation)} - {WORDING})


def clashes(reading: Reading) -> list[Clash]:
    """Rows of a table that clash with one sentence count as cases of one clash."""
    compiled, found = reading.compiled, dict[object, Clash]()
    for claims in contradicted(reading):
        for claim in claims[:_EXAMINED]:
            checked = compiled.prover.answer(Question(claim))
            numbers = clashing_sentences(checked)
            key = claim.predicate, *(number for number in numbers if number <= len(reading.sentences))
            if key not in found:
                query = Query(Question(claim), compiled, compiled.vocabulary, reading.sources)
                sources = list(dict.fromkeys(reading.sources[number - 1].source for number in numbers))
                found[key] = Clash(query.writer.clause(claim), sources, way_out(checked, query))
            found[key].cases += 1
    return list(found.values())
