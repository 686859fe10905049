"""Answers questions in the classical world, about sentences of English or formulas."""

from collections.abc import Sequence

from sorites.compile.results import refusal_of
from sorites.document.sentences import Sentence
from sorites.engine.classical.search import entailment, search
from sorites.english.classical.texts import read_text
from sorites.english.classical.tokens import Conventions
from sorites.english.classical.writer import in_english
from sorites.english.trouble import TroubleError
from sorites.errors import LimitError, ReadError
from sorites.explain.classical import Wording, explain_entailment
from sorites.explain.verdict import Verdict
from sorites.formulas.parser import parse_formula
from sorites.formulas.writer import in_symbols
from sorites.kernel.clauses import Given
from sorites.kernel.entailment import CheckedEntailment, ClausalProof
from sorites.logic import Answer
from sorites.logic.first_order import Proposition
from sorites.queries.like_wordings import hangs_on_wording


class ClassicalText:
    """Raises ReadError, which lists every sentence that cannot be read."""

    def __init__(
        self, sentences: Sequence[Sentence], are_formulas: bool, conventions: Conventions | None = None
    ) -> None:
        self.sentences, self.are_formulas, self._conventions = sentences, are_formulas, conventions or Conventions()
        self._wording: Wording = in_symbols if are_formulas else in_english
        self.formulas = self._read(sentences)

    def _read(self, sentences: Sequence[Sentence]) -> list[Proposition]:
        texts = [one.text for one in sentences]
        results = list(map(_parsed, texts)) if self.are_formulas else read_text(texts, self._conventions)
        troubles = [_layout_trouble(one) or result for one, result in zip(sentences, results, strict=True)]
        pairs = zip(sentences, troubles, strict=True)
        if refusals := [refusal_of(one, trouble) for one, trouble in pairs if isinstance(trouble, TroubleError)]:
            raise ReadError(refusals)
        return [one for one in results if not isinstance(one, TroubleError)]

    def readings(self) -> list[str]:
        return [self._wording(formula, str) for formula in self.formulas]

    def clashing(self) -> list[Sentence]:
        """Returns some sentences that cannot all be true, if the search finds any within its limits."""
        try:
            found = search(self.formulas)
        except LimitError:
            return []
        steps = found.steps if isinstance(found, ClausalProof) else ()
        return [self.sentences[number] for number in sorted(one.number for one in steps if isinstance(one, Given))]

    def checked(self, question: str) -> CheckedEntailment:
        asked = Sentence(question.strip(), ((0, 0, 1),))
        if self.are_formulas:
            return entailment(self.formulas, *self._read([asked]))
        *premises, claim = self._read([*self.sentences, asked])
        checked = entailment(premises, claim)
        if checked.answer is Answer.UNKNOWN and (trouble := hangs_on_wording(premises, claim)):
            raise ReadError([refusal_of(asked, trouble)])
        return checked

    def verdict(self, question: str) -> Verdict:
        return Verdict(explain_entailment(self.checked(question), self.sentences, question, self._wording))


def _parsed(text: str) -> Proposition | TroubleError:
    try:
        return parse_formula(text)
    except TroubleError as trouble:
        return trouble


def _layout_trouble(sentence: Sentence) -> TroubleError | None:
    if sentence.lists or sentence.row or sentence.excess:
        return TroubleError(0, "the classical world reads plain sentences, and no list or table", "Write it out.")
    if any(heading.is_doubtful for heading in sentence.headings):
        return TroubleError(0, "its heading may be meant to limit it", "Put that into the sentence itself.")
    return None
