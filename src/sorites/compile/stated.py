"""The rules and facts that a rulebook states in so many words, before any wordings are linked."""

from collections.abc import Sequence
from typing import NamedTuple

from sorites.compile.figure_variables import with_figure_variables
from sorites.compile.results import SentenceResult
from sorites.document.sentences import Sentence
from sorites.english.lexicon.words import Advice
from sorites.english.phrases import Vocabulary
from sorites.english.resolve.translation import Meaning
from sorites.logic import FromAssumption, FromSentence, Rule
from sorites.tables.records import Records


class Stated(NamedTuple):
    rules: Sequence[Rule]
    meanings: Sequence[Meaning]  # each once, however many sentences have it
    vocabulary: Vocabulary
    records: Records = Records()
    set_aside: Sequence[Rule] = ()  # the facts that assumptions replace
    unsettled: Sequence[tuple[Rule, Advice]] = ()  # what a provision may also do, with why that refuses a question
    repealed: frozenset[int] = frozenset()  # the numbers of those sentences
    limiting_headings: frozenset[str] = frozenset()  # their texts
    sentences: Sequence[Sentence] = ()


def stated_by(results: Sequence[SentenceResult]) -> Stated:
    """Gives each rule its origin, and gathers the words. A sentence that is refused keeps its number."""
    rules: list[Rule] = []
    meanings: dict[int, Meaning] = {}
    for number, (sentence, meaning, _) in enumerate(results, 1):
        if meaning is not None:
            origin = FromAssumption(number) if sentence.is_assumed else FromSentence(number)
            rules += [rule.from_origin(origin) for rule in meaning.rules]
            meanings[id(meaning)] = meaning
    glossing = ((number, one.meaning) for number, one in enumerate(results, 1) if one.meaning)
    vocabulary = Vocabulary(glosses={meaning.gloss: number for number, meaning in glossing if meaning.gloss})
    for meaning in meanings.values():
        for entry in meaning.entries:
            vocabulary.add(entry)
    sentences = [result.sentence for result in results]
    return Stated(with_figure_variables(rules, vocabulary), list(meanings.values()), vocabulary, sentences=sentences)
