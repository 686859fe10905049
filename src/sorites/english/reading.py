"""A rulebook as it was understood, and the questions put to it."""

import re
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import NamedTuple

from sorites.engine.prover import Prover
from sorites.english import sentences as splitter
from sorites.english.choice import Evidence
from sorites.english.links.collector import Doubt, Links
from sorites.english.links.doubts import Doubts, describe
from sorites.english.links.names import link_names
from sorites.english.links.objects import link_objects
from sorites.english.links.predicates import link_predicates
from sorites.english.meaning.evidence import Sign
from sorites.english.meaning.translation import Meaning
from sorites.english.near_misses import NearMisses
from sorites.english.parsing import Candidate, candidates
from sorites.english.phrases import Phrase, Vocabulary
from sorites.english.sentences import Sentence
from sorites.english.trouble import TroubleError
from sorites.english.writer import Writer
from sorites.errors import ReadError, Refusal
from sorites.logic import Literal, Question, Rule, Theory, World

_SUGGESTIONS = 50  # warnings that come with the nearest wording
_QUESTION_LABEL = re.compile(r"(?i)(?:(?:start )?query|q|question)\s*:\s*")


def is_sentence(text: str) -> bool:
    """Whether the grammar finds any meaning in it."""
    return not isinstance(candidates(text, World.CLOSED), TroubleError)


def split(text: str) -> list[Sentence]:
    return list(splitter.split(text, is_sentence))


def numbered(texts: Sequence[str]) -> list[Sentence]:
    """Sentences that are already apart, as if each stood on a line of its own."""
    return [Sentence(splitter.plain(text).strip(), ((0, line, 1),)) for line, text in enumerate(texts, 1)]


def _refusal(sentence: Sentence, trouble: TroubleError) -> Refusal:
    offset = max(0, trouble.offset)
    return Refusal(sentence.text, *sentence.place(offset), offset, trouble.reason, trouble.rewrite)


class Setting:
    """A theory with the links that its wording brings, solved when it is first needed."""

    def __init__(self, theory: Theory, doubts: Sequence[Doubt], vocabulary: Vocabulary) -> None:
        self.theory, self.doubts, self.vocabulary = theory, doubts, vocabulary

    @cached_property
    def prover(self) -> Prover:
        return Prover(self.theory)

    @cached_property
    def caution(self) -> Doubts:
        return Doubts(self.theory, self.doubts)

    @cached_property
    def near_misses(self) -> NearMisses:
        return NearMisses(self.theory, self.vocabulary)


class Inquiry(NamedTuple):
    """One question, with the theory that it is put to: the rulebook's, and whatever its own words add."""

    question: Question
    setting: Setting
    vocabulary: Vocabulary
    sentences: Sequence[Sentence]

    @property
    def writer(self) -> Writer:
        return Writer(self.vocabulary, self.setting.theory.world)

    def warnings(self) -> list[str]:
        near_misses = self.setting.near_misses.with_vocabulary(self.vocabulary)
        return list(near_misses.about(self.question.goal))


class Reading:
    """Raises ReadError, with every sentence that cannot be read."""

    def __init__(self, sentences: Sequence[Sentence], world: World, hints: Collection[Sign] = ()) -> None:
        self.sentences, self.world = sentences, world
        parsed = {sentence.text: candidates(sentence.text, world) for sentence in sentences}
        self._readable = {text: found for text, found in parsed.items() if not isinstance(found, TroubleError)}
        evidence = Evidence(self._readable.values(), hints)
        outcomes = {
            text: found if isinstance(found, TroubleError) else evidence.choose(found, counted=True)
            for text, found in parsed.items()
        }
        self._meanings = {text: outcome for text, outcome in outcomes.items() if isinstance(outcome, Meaning)}
        if len(self._meanings) < len(outcomes):
            troubles = ((sentence, outcomes[sentence.text]) for sentence in sentences)
            raise ReadError(_refusal(one, trouble) for one, trouble in troubles if isinstance(trouble, TroubleError))
        self.rules = [
            Rule(head, body, number)
            for number, sentence in enumerate(sentences, 1)
            for head, body, _ in self._meanings[sentence.text].rules
        ]
        self._vocabulary = Vocabulary()
        for meaning in self._meanings.values():
            for entry in meaning.entries:
                self._vocabulary.add(entry)
        self.setting = self._linked(self._vocabulary.copy(), ())

    def _linked(self, vocabulary: Vocabulary, further: Sequence[Rule]) -> Setting:
        links = Links([*self.rules, *further], vocabulary)
        link_objects(links)
        link_predicates(links, self.world)
        link_names(links)
        sure, doubts = links.live()
        return Setting(Theory([*links.rules, *sure], self.world), doubts, vocabulary)

    def warnings(self) -> list[str]:
        first_uses: dict[Literal, int] = {}
        for rule in self.rules:
            for literal, _ in rule.body:
                first_uses.setdefault(literal, self.sentences[rule.sentence - 1].line)
        lines: dict[str, int] = {}
        for literal, line in first_uses.items():
            for warning in self.setting.near_misses.about(literal, suggest=len(lines) < _SUGGESTIONS):
                lines.setdefault(warning, line)
        return [f"line {line}: {warning}" for warning, line in lines.items()]

    @cached_property
    def _settled(self) -> Evidence:
        return Evidence([Candidate(0, meaning)] for meaning in self._meanings.values())

    @cached_property
    def _sensitive(self) -> frozenset[Sign]:
        """The signs that the rulebook lacks, and that could have changed how one of its sentences was read."""
        meanings = [candidate.meaning for found in self._readable.values() for candidate in found]
        mentioned = [signs for meaning in meanings for signs in (meaning.signs, *(p.signs for p in meaning.provisos))]
        return frozenset().union(*mentioned).difference(*(meaning.signs for meaning in self._meanings.values()))

    def ask(self, text: str) -> Inquiry:
        """Raises ReadError if the question cannot be read, or its answer hangs on how some wording is meant."""
        text = splitter.plain(text).strip()
        label = _QUESTION_LABEL.match(text)
        sentence = Sentence(text[label.end() :] if label else text, ((0, 0, 1),))
        found = candidates(sentence.text, None)
        if isinstance(found, TroubleError):
            raise ReadError([_refusal(sentence, found)])
        # The question's words are evidence too: "Does Ann have written permission?" shows how to read "has written".
        reading = self
        if hints := [sign for each in found for sign in each.meaning.signs if sign in self._sensitive]:
            likely = {sign for each in found if each.cost == found[0].cost for sign in each.meaning.signs}
            if likely := likely.intersection(hints):
                reading = Reading(self.sentences, self.world, likely)
        meaning = reading._settled.choose(found, counted=False)
        if isinstance(meaning, TroubleError):
            raise ReadError([_refusal(sentence, meaning)])
        inquiry = reading._inquiry(meaning)
        setting = inquiry.setting
        if setting.doubts and (doubt := setting.caution.bearing_on(inquiry.question.goal, setting.prover)):
            raise ReadError([_refusal(sentence, describe(doubt, inquiry.writer))])
        return inquiry

    def _inquiry(self, meaning: Meaning) -> Inquiry:
        assert meaning.question is not None
        setting, own = self.setting, self._vocabulary
        known = all(
            entry.key in (own.spellings if isinstance(entry, Phrase) else own.names) for entry in meaning.entries
        )
        if known and not meaning.rules:
            return Inquiry(meaning.question, setting, setting.vocabulary, self.sentences)
        vocabulary = own.copy()
        for entry in meaning.entries:
            vocabulary.add(entry)
        wider = self._linked(vocabulary, meaning.rules)
        goal = meaning.question.goal
        if (
            wider.theory.rules != setting.theory.rules
            or wider.doubts != setting.doubts
            or not setting.prover.covers(goal)
        ):
            names = [entry.key for entry in meaning.entries if not isinstance(entry, Phrase)]
            setting = Setting(wider.theory.extended(entities=names), wider.doubts, vocabulary)
        return Inquiry(meaning.question, setting, vocabulary, self.sentences)
