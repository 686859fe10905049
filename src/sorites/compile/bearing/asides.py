"""Refuses an answer that ignores a sentence or a heading which seems to be about it.

"The vault is out of bounds to interns" reads as a fact about the vault that no rule uses. No list of such wordings will
be complete. So an aside, a claim that feeds nothing, stops an answer if it names what the answer grants or rests on,
or names nothing, and also reaches the question's subject: by being proved of them, or by sharing a word with something
that is said of them.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from sorites.compile.bearing.holdings import Aside, Holdings
from sorites.compile.bearing.marks import Marks
from sorites.compile.bearing.pairs import Pair, may_grant, may_limit, pairs_for
from sorites.compile.bearing.strays import Stray, against_object, strays_for
from sorites.compile.bearing.topics import Senses, topic_of
from sorites.compile.bearing.uses import Uses, of_anything
from sorites.document.sentences import Sentence
from sorites.engine.prover import Prover
from sorites.english.phrases import Vocabulary
from sorites.english.trouble import TroubleError
from sorites.english.writer import Writer
from sorites.kernel.steps import Derivation, Step
from sorites.logic import WORDING, Literal, Rule

_ROWS = 2000  # answers that are looked at, for a question that asks who
_QUOTED = 120  # characters of a sentence
_REWRITES = {
    "limits": "If it does, put it into the rule with 'unless' or 'only if'. If not, leave it out.",
    "gives": "If it does, write it as a rule with the words of the question. If not, leave it out.",
    "bears on": "If it does, put it into the rule that it is about. If not, leave it out.",
}


class _Doubt(NamedTuple):
    aside: Aside
    effect: str  # a key of _REWRITES
    claim: Literal


class _Candidates(NamedTuple):
    """The asides that may bear on one question, whichever subject it is asked of."""

    pairs: list[Pair]
    strays: list[Stray]


class Asides:
    def __init__(self, prover: Prover, uses: Uses, vocabulary: Vocabulary, sources: Sequence[Sentence]) -> None:
        self._prover, self._sources = prover, sources
        self._held = Holdings(prover.model, uses, vocabulary)
        self._marks = Marks(self._held, sources)
        self._candidates: dict[Literal, _Candidates] = {}

    def trouble_about(self, goal: Literal, vocabulary: Vocabulary) -> TroubleError | None:
        """Returns why the answer about `goal` is refused, if a sentence or a heading that it ignores may change it."""
        if not self._held.asides and not self._marks.are_doubted:
            return None
        pattern = of_anything(goal)
        if pattern not in self._candidates:
            self._candidates[pattern] = self._find(pattern, vocabulary)
        candidates = self._candidates[pattern]
        if trouble := self._about_object(goal, vocabulary):
            return trouble
        if not any(candidates) and not self._marks.are_doubted:
            return None
        instances = [goal]
        if not goal.is_ground:
            rows = sorted(self._prover.model.sure[goal.signature].matching(goal.args))
            instances = list(map(goal.at, islice(rows, _ROWS)))
        return next(filter(None, (self._about(one, candidates, vocabulary) for one in instances)), None)

    def _about_object(self, goal: Literal, vocabulary: Vocabulary) -> TroubleError | None:
        held = self._held
        if len(goal.args) < 2 or not held.vocabulary.find(goal.predicate) or not held.model.is_true(goal):
            return None
        aside = next(against_object(goal, held), None)
        return aside and self._trouble(_Doubt(aside, "limits", goal), vocabulary)

    def _trouble(self, doubt: _Doubt, vocabulary: Vocabulary) -> TroubleError:
        written = self._sources[doubt.aside.rule.sentence - 1]
        wording = Writer(vocabulary, self._prover.theory.world).wording(of_anything(doubt.claim))
        quoted = f'{written.source} ("{written.text[:_QUOTED]}")'
        return TroubleError(
            0, f"the answer depends on whether {quoted} {doubt.effect} '{wording}'", _REWRITES[doubt.effect]
        )

    def _find(self, pattern: Literal, vocabulary: Vocabulary) -> _Candidates:
        held = self._held
        if not held.asides:
            return _Candidates([], [])
        wanted = held.uses.behind([pattern, pattern.complement()])
        pairs, strays = list(pairs_for(pattern, wanted, held, vocabulary)), []
        if phrase := vocabulary.find(pattern.predicate):
            strays = list(strays_for(phrase, topic_of(Rule(pattern), vocabulary), wanted, held))
        return _Candidates(pairs, strays)

    def _about(self, goal: Literal, candidates: _Candidates, vocabulary: Vocabulary) -> TroubleError | None:
        if not goal.args or not isinstance(subject := goal.args[0], str):
            return None
        steps = self._prover.certify([goal, *filter(self._prover.model.is_true, [goal.complement()])]).steps
        proved = [step for step in steps if isinstance(step, Derivation) and not step.tentative]
        met = (steps[index] for step in proved if step.sentence != WORDING for index in step.premises)
        used = frozenset[str]().union(*(self._held.said(step.literal) for step in met if isinstance(step, Derivation)))
        doubts = (*self._of_pairs(goal, candidates.pairs, steps, used), *self._of_strays(goal, candidates.strays, used))
        if doubts:
            return self._trouble(doubts[0], vocabulary)
        ruling = [step.sentence for step in proved if step.premises and step.sentence != WORDING]
        return self._marks.trouble_about(ruling, subject)

    def _of_pairs(self, goal: Literal, pairs: Sequence[Pair], steps: Sequence[Step], used: Senses) -> Iterator[_Doubt]:
        held, model = self._held, self._prover.model
        for pair in pairs if not model.is_true(goal.complement()) else ():
            for claim in (step.literal for step in steps if _is_instance(step.literal, pair.claim)):
                subject = str(claim.args[0])
                if not model.is_true(claim):
                    if claim == goal and may_grant(pair, subject, used, held):
                        yield _Doubt(pair.aside, "gives", pair.claim)
                    continue
                is_needed = model.is_true(goal) or claim.predicate in held.uses.absences
                if is_needed and may_limit(pair, subject, used, held):
                    yield _Doubt(pair.aside, "limits", pair.claim)

    def _of_strays(self, goal: Literal, strays: Sequence[Stray], used: Senses) -> Iterator[_Doubt]:
        for aside, reaches, doubted in strays:
            if doubted in (None, self._prover.model.is_true(goal)) and reaches(str(goal.args[0]), used):
                yield _Doubt(aside, "limits" if doubted else "bears on", goal)


def _is_instance(literal: Literal, pattern: Literal) -> bool:
    return literal.signature == pattern.signature and literal.is_ground and pattern.match(literal.args, {}) is not None
