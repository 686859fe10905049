"""A rulebook as it was understood, and the questions put to it."""

import re
from collections import ChainMap
from collections.abc import Collection, Sequence
from difflib import get_close_matches
from functools import cached_property
from itertools import filterfalse, islice
from typing import NamedTuple

from sorites.engine.prover import Prover
from sorites.english.assumptions import Overridden
from sorites.english.choice import Evidence
from sorites.english.links.collector import Doubt
from sorites.english.links.doubts import Doubts, describe
from sorites.english.links.linking import link
from sorites.english.links.units import Units
from sorites.english.meaning.bodies import renamed_rule
from sorites.english.meaning.evidence import Sign
from sorites.english.meaning.translation import Meaning
from sorites.english.near_misses import NearMisses
from sorites.english.parsing import Candidate, parse
from sorites.english.phrases import Name, Vocabulary
from sorites.english.records import Records, Sources
from sorites.english.text import sentences as splitter
from sorites.english.text.lines import Line, plain
from sorites.english.text.sentences import Sentence
from sorites.english.trouble import TroubleError
from sorites.english.understanding import Understanding, in_context
from sorites.english.writer import Writer
from sorites.errors import LimitError, ReadError, Refusal
from sorites.logic import Literal, Question, Rule, Term, Theory, Value, World

MAX_CHARACTERS = 20_000_000
ASSUMPTION = "assumption"  # the origin of a sentence that is only supposed

_NO_RECORDS = Records()
_COMPARED = 2000  # names searched for the nearest
_SUGGESTIONS = 50  # warnings that come with the nearest wording
_QUESTION_LABEL = re.compile(r"(?i)(?:(?:start )?query|q|question)\s*:\s*")


def is_sentence(text: str) -> bool:
    """Whether the grammar finds any meaning in it."""
    return not isinstance(parse(text, World.CLOSED).outcome, TroubleError)


def split(text: str, origin: str = "", skipped: list[Line] | None = None) -> list[Sentence]:
    """What is taken for a heading or a label, and may have been meant as more, goes to `skipped`."""
    if len(text) > MAX_CHARACTERS:
        raise LimitError(f"the text is longer than {MAX_CHARACTERS:,} characters; put its facts into a table")

    def reads(stretch: str) -> bool:
        parsed = parse(stretch, World.CLOSED)
        return bool(parsed.asked) or not isinstance(parsed.outcome, TroubleError)

    found = splitter.split(text, reads, [] if skipped is None else skipped)
    return [sentence._replace(origin=origin) for sentence in found] if origin else list(found)


def numbered(texts: Sequence[str]) -> list[Sentence]:
    """Sentences that are already apart, as if each stood on a line of its own."""
    return [Sentence(plain(text).strip(), ((0, line, 1),)) for line, text in enumerate(texts, 1)]


def refusal(sentence: Sentence, trouble: TroubleError) -> Refusal:
    offset = max(0, trouble.offset)
    return Refusal(sentence.text, *sentence.place(offset), offset, trouble.reason, trouble.rewrite, sentence.origin)


class Setting:
    """A theory with the links that its wording brings, solved when it is first needed."""

    def __init__(self, theory: Theory, doubts: Sequence[Doubt], vocabulary: Vocabulary, units: Units) -> None:
        self.theory, self.doubts, self.vocabulary, self.units = theory, doubts, vocabulary, units

    @cached_property
    def prover(self) -> Prover:
        return Prover(self.theory)

    @cached_property
    def caution(self) -> Doubts:
        return Doubts(self.theory, self.doubts)

    @cached_property
    def near_misses(self) -> NearMisses:
        return NearMisses(self.theory, self.vocabulary)

    def doubt_about(self, goal: Literal, writer: Writer) -> TroubleError | None:
        doubt = self.caution.bearing_on(goal, self.prover) if self.doubts else None
        return None if doubt is None else describe(doubt, writer)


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

    def __init__(
        self, sentences: Sequence[Sentence], world: World, hints: Collection[Sign] = (), records: Records = _NO_RECORDS
    ) -> None:
        self.sentences, self.world, self.records = sentences, world, records
        self.sources = Sources(sentences, records.tables) if records.tables else sentences
        self._understanding = Understanding(sentences, world, records.signs.union(hints))
        outcomes = self._understanding.outcomes()
        meanings = [outcome for outcome in outcomes if isinstance(outcome, Meaning)]
        if len(meanings) < len(outcomes):
            troubles = zip(sentences, outcomes, strict=True)
            raise ReadError(refusal(one, trouble) for one, trouble in troubles if isinstance(trouble, TroubleError))
        self._meanings = list({id(meaning): meaning for meaning in meanings}.values())
        self.rules = [
            Rule(head, body, number) for number, meaning in enumerate(meanings, 1) for head, body, _ in meaning.rules
        ]
        if records.aliases:
            self.rules = [self._about_named_rows(rule) for rule in self.rules]
        self.vocabulary = Vocabulary()
        for entry in (*(entry for meaning in self._meanings for entry in meaning.entries), *records.entries):
            self.vocabulary.add(entry)
        self._facts = records.facts
        self.set_aside: list[Rule] = []  # the facts that assumptions replace
        if any(sentence.origin == ASSUMPTION for sentence in sentences):
            supposed = [rule for rule in self.rules if sentences[rule.sentence - 1].origin == ASSUMPTION]
            overridden = Overridden(supposed, self.vocabulary)
            if (second := overridden.clashing()) is not None:
                trouble = TroubleError(0, "another assumption gives another figure for this", "Leave one out.")
                raise ReadError([refusal(sentences[second.sentence - 1], trouble)])
            self.set_aside = [*filter(overridden.covers, self.rules), *(tabled := overridden.among(records.facts))]
            self.rules, self._facts = list(filterfalse(overridden.covers, self.rules)), records.facts.without(tabled)
        self.setting = self._linked(self.vocabulary.copy())
        if clash := _clash(self.setting.units):
            raise ReadError([self._mismatch(*clash)])

    def _about_named_rows(self, rule: Rule) -> Rule:
        """A sentence may call a row by its id or by its name."""
        aliases, sentence = self.records.aliases, self.sentences[rule.sentence - 1]
        terms = {term for literal in rule.literals for term in literal.args if isinstance(term, str)}
        for term in (term for term in terms if term not in self.records.names):
            partial = sentence.origin == ASSUMPTION and any(term in key.split() for key in self.records.names)
            if aliases.get(term) == "" or (partial and term not in aliases and rule.head.args[:1] == (term,)):
                trouble = TroubleError(
                    0, f"it is not clear which row '{term}' is", "Use the row's id, or its whole name."
                )
                raise ReadError([refusal(sentence, trouble)])
        return renamed_rule(rule, {term: aliases[term] for term in terms if aliases.get(term)})

    def _linked(self, vocabulary: Vocabulary, question: Meaning | None = None) -> Setting:
        rules = [*self.rules, *question.rules] if question else self.rules
        doubts = [doubt for meaning in (*self._meanings, *filter(None, [question])) for doubt in meaning.doubts]
        asked = {entry.key for entry in question.entries} if question else ()
        links, doubtful, units = link(rules, doubts, self.records.samples, vocabulary, self.world, asked)
        if self.records.names:
            vocabulary.names = ChainMap(vocabulary.names, self.records.names)  # type: ignore[arg-type]
        theory = Theory([*rules, *self.records.rules, *links], self.world, tabled=self._facts)
        return Setting(theory, doubtful, vocabulary, units)

    def _mismatch(self, one: Value, other: Value, number: int) -> Refusal:
        holding = (sentence for sentence in self.sources if other.text in sentence.text)
        sentence = self.sources[number - 1] if number else next(holding, self.sources[0])
        return refusal(sentence, _unlike(one, other, sentence.text))

    def warnings(self) -> list[str]:
        return [f"{self.sources[number - 1].source}: {warning}" for warning, number in self.unmet().items()]

    def unmet(self) -> dict[str, int]:
        """What is amiss with the conditions that nothing meets, each with the first sentence that has it."""
        first_uses: dict[Literal, int] = {}
        for rule in self.rules:
            for literal, _ in rule.body:
                first_uses.setdefault(literal, rule.sentence)
        found: dict[str, int] = {}
        for literal, number in first_uses.items():
            for warning in self.setting.near_misses.about(literal, suggest=len(found) < _SUGGESTIONS):
                found.setdefault(warning, number)
        return found

    @cached_property
    def _settled(self) -> Evidence:
        meanings = ([Candidate(0, meaning)] for meaning in self._meanings)
        return Evidence(meanings, self.records.signs, [self.records.names, self.records.aliases])

    @cached_property
    def _sensitive(self) -> frozenset[Sign]:
        """The signs that the rulebook lacks, and that could have changed how one of its sentences was read."""
        meanings = [candidate.meaning for found in self._understanding.candidates() for candidate in found]
        mentioned = [signs for meaning in meanings for signs in (meaning.signs, *(p.signs for p in meaning.provisos))]
        return frozenset().union(*mentioned).difference(*(meaning.signs for meaning in self._meanings))

    def ask(self, text: str, cautious: bool = True) -> Inquiry:
        """Raises ReadError if the question cannot be read or, if `cautious`, its answer hangs on a doubt."""
        text = plain(text).strip()
        label = _QUESTION_LABEL.match(text)
        sentence = Sentence(text[label.end() :] if label else text, ((0, 0, 1),))
        found, asked = parse(sentence.text, self.world, asking=True)
        if asked:
            found = in_context(sentence.text, self.world, self._settled, asking=True).outcome
        if isinstance(found, TroubleError):
            raise ReadError([refusal(sentence, found)])
        # The question's words are evidence too: "Does Ann have written permission?" shows how to read "has written".
        reading = self
        if hints := [sign for each in found for sign in each.meaning.signs if sign in self._sensitive]:
            likely = {sign for each in found if each.cost == found[0].cost for sign in each.meaning.signs}
            if likely := likely.intersection(hints):
                reading = Reading(self.sentences, self.world, likely, self.records)
        meaning = reading._settled.choose(found, counted=False)
        if isinstance(meaning, TroubleError):
            raise ReadError([refusal(sentence, meaning)])
        inquiry = reading._inquiry(self._about_rows(meaning, sentence) if self.records.names else meaning)
        if clash := _clash(inquiry.setting.units):
            raise ReadError([refusal(sentence, _unlike(*clash[:2], sentence.text))])
        if cautious and (trouble := inquiry.setting.doubt_about(inquiry.question.goal, inquiry.writer)):
            raise ReadError([refusal(sentence, trouble)])
        return inquiry

    def _about_rows(self, meaning: Meaning, sentence: Sentence) -> Meaning:
        """A row may be asked about by its id or its name. With a table, a subject that nothing mentions is a slip."""
        assert meaning.question is not None
        goal, records = meaning.question.goal, self.records
        strange = [
            one
            for one in meaning.entries
            if isinstance(one, Name) and not (one.key in records.names or one in self.vocabulary)
        ]
        keys: dict[Term, Term] = {one.key: records.aliases[one.key] for one in strange if records.aliases.get(one.key)}
        for name in (one for one in strange if one.key not in keys and not one.owned and goal.args[:1] == (one.key,)):
            shared = name.key in records.aliases
            reason = (
                f"more than one row is called '{name.text}'" if shared else f"no row or sentence mentions '{name.text}'"
            )
            near = get_close_matches(name.key, list(islice(records.names, _COMPARED)), n=1)
            rewrite = f"Did you mean '{records.names[near[0]].text}'?" if near else "Use the name or the id of a row."
            raise ReadError([refusal(sentence, TroubleError(sentence.text.find(name.text), reason, rewrite))])
        rules = tuple(renamed_rule(rule, keys) for rule in meaning.rules)
        question = meaning.question._replace(goal=renamed_rule(Rule(goal), keys).head)
        return meaning._replace(
            rules=rules, question=question, entries=tuple(one for one in meaning.entries if one.key not in keys)
        )

    def _inquiry(self, meaning: Meaning) -> Inquiry:
        assert meaning.question is not None
        setting, own = self.setting, self.vocabulary
        names = [entry for entry in meaning.entries if isinstance(entry, Name)]
        known = all(entry in own or entry.key in self.records.names for entry in meaning.entries)
        if known and not meaning.rules and not any(name.owned for name in names):
            return Inquiry(meaning.question, setting, setting.vocabulary, self.sources)
        vocabulary = own.copy()
        for entry in meaning.entries:
            if entry.key not in self.records.names:
                vocabulary.add(entry)
        wider = self._linked(vocabulary, meaning)
        same = wider.theory.written == setting.theory.written and wider.doubts == setting.doubts
        if not same or not setting.prover.covers(meaning.question.goal):
            theory = wider.theory.extended(entities=[name.key for name in names])
            setting = Setting(theory, wider.doubts, vocabulary, wider.units)
        return Inquiry(meaning.question, setting, vocabulary, self.sources)


def refusals_by_place(sentences: Sequence[Sentence], world: World) -> dict[int, Refusal]:
    """Each refusal, by its sentence's place in the list."""
    try:
        Reading(sentences, world)
    except ReadError as error:
        found = {(one.sentence, one.origin, one.line, one.column): one for one in error.refusals}
        offsets: dict[str, set[int]] = {}
        for one in error.refusals:
            offsets.setdefault(one.sentence, set()).add(one.offset)
        keys = (
            (place, (sentence.text, sentence.origin, *sentence.place(offset)))
            for place, sentence in enumerate(sentences)
            for offset in offsets.get(sentence.text, ())
        )
        return {place: found[key] for place, key in keys if key in found}
    return {}


def _clash(units: Units) -> tuple[Value, Value, int] | None:
    return next(filter(None, (measure.clash() for measure in units.measures)), None)


def _unlike(one: Value, other: Value, text: str) -> TroubleError:
    return TroubleError(
        max(text.find(other.text), text.find(one.text)),
        f"'{other.text}' would be compared with '{one.text}', and their units do not match",
        "Give both in one unit, and with the same rate if they have one.",
    )
