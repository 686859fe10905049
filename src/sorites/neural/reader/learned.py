"""Implements the learned reader, which accepts the tagger's guesses if they are confident enough."""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

from sorites.compile.guesses import Guessed, Rewording
from sorites.compile.withheld import Withheld
from sorites.document.sentences import Sentence
from sorites.english.candidates import parse
from sorites.english.phrases import Name, Phrase
from sorites.english.resolve.evidence import Context, Topic
from sorites.english.splitting import is_sentence
from sorites.english.trouble import TroubleError
from sorites.errors import FileError, LimitError, ReadError, Refusal
from sorites.logic import Rule, World
from sorites.neural.folders import BUNDLED, CARD
from sorites.neural.reader.negation import of_everybody, without_double_denials
from sorites.neural.reader.screening import BEYOND, has_other_logic, ignored, may_deny, not_now
from sorites.neural.reader.tagger import Tagger
from sorites.neural.reader.tags import Guess, SentenceKind, Tags, WordRole, best_guess, guess_among, guesses_in_context

MIN_CONFIDENCE = 0.1
_FOREIGN_SHARE = 0.2
_SURELY_FACTS = 0.9

_PRONOUN = re.compile(r"(?i)\b(he|she|him|himself|herself)\b")
_LOOKS_BACK = re.compile(r"(?i)^(it|its|his|her|they|their)\b|\b(he|she|him)\b")
_SPELT_OUT = re.compile(r"(?i)^if\b.*\bthen\b|\b(or|unless|except|not|never|no)\b|n't\b")
_COMPOUND = re.compile(r"(?<![\w-])(\w+)-(\w+)(?![\w-])")
_ADVICE = "Put it plainly: 'Bob is big and is kind.' 'If someone is big and is kind, then they are nice.'"


class LearnedReader:
    def __init__(
        self, tagger: Tagger, min_confidence: float = MIN_CONFIDENCE, vocabulary: Collection[str] | None = None
    ) -> None:
        """With a `vocabulary`, its words are attributes wherever they occur, and no other word is guessed as one."""
        self._cached_tag = lru_cache(maxsize=1 << 16)(tagger.tag)
        self._min_confidence, self._vocabulary = min_confidence, vocabulary

    @classmethod
    def load(
        cls, name: str, min_confidence: float | None = None, vocabulary: Collection[str] | None = None
    ) -> "LearnedReader":
        folder = BUNDLED / "reader" if name == "learned" else Path(name)
        if not (folder / CARD).is_file():
            raise FileError(f"{name}: a reader is 'grammar', 'learned', or a folder from `sorites train reader`")
        return cls(Tagger.load(folder), MIN_CONFIDENCE if min_confidence is None else min_confidence, vocabulary)

    def _tag(self, text: str) -> Tags:
        text = without_double_denials(_with_compounds_split(text, self._vocabulary) if self._vocabulary else text)
        if reworded := of_everybody(text):
            tags = self._cached_tag(reworded)
            if tags.kinds[SentenceKind.RULE] > tags.kinds[SentenceKind.FACTS]:
                return tags._replace(reverses_conclusion=True)
        return self._cached_tag(text)

    def joined(self, sentences: Sequence[Sentence]) -> list[Sentence]:
        """Joins each sentence that continues the one before it on its line, as "He is kind" does "Bob is big"."""
        passages: list[Sentence] = []
        for sentence in sentences:
            if passages and self._carries_on(passages[-1], sentence):
                passages[-1] = passages[-1]._replace(text=f"{passages[-1].text} {sentence.text}")
            else:
                passages.append(sentence)
        return passages

    def _carries_on(self, before: Sentence, sentence: Sentence) -> bool:
        if before.places[-1][1] != sentence.line or not _PRONOUN.search(sentence.text) or BEYOND.search(sentence.text):
            return False
        try:
            earlier, own = (best_guess(self._tag(one.text)) for one in (before, sentence))
        except LimitError:
            return False
        if earlier is None or not earlier.name:
            return False
        return own is None or own.confidence < 0.5 or own.name == earlier.name

    def reword(self, sentences: Sequence[Sentence], world: World) -> list[Rewording]:
        tagged, refusals = {}, []
        for sentence in sentences:
            try:
                tagged[sentence] = self._tag(sentence.text)
            except LimitError as error:
                refusals.append(_refusal(sentence, str(error)))
        guesses = dict(zip(tagged, self._guesses(list(tagged.values())), strict=True))
        # In a rulebook that is about more than attributes, the tagger is also sure of sentences that it misreads.
        is_foreign = not self._vocabulary and sum(map(_is_declined, tagged.values())) > _FOREIGN_SHARE * len(tagged)
        outcomes = [self._outcome(one, tagged[one], guesses[one], is_foreign) for one in sentences if one in tagged]
        rewordings = [one for one in outcomes if isinstance(one, Rewording)]
        refusals += [one for one in outcomes if isinstance(one, Refusal)]
        if refusals or not _can_withhold(rewordings, is_foreign):
            refusals += [one.withheld.refusal for one in rewordings if one.withheld]
        if refusals:
            raise ReadError(sorted(refusals, key=lambda refusal: (refusal.line, refusal.column)))
        return rewordings

    def _guesses(self, sentences: Sequence[Tags]) -> list[Guess | None]:
        if self._vocabulary:
            return [guess_among(tags, self._vocabulary) for tags in sentences]
        return guesses_in_context(sentences)

    def _outcome(self, sentence: Sentence, tags: Tags, guess: Guess | None, is_foreign: bool) -> Rewording | Refusal:
        text = sentence.text
        if guess is not None and BEYOND.search(text):
            guess = guess._replace(confidence=0) if self._vocabulary else None
        if self._is_for_grammar(text, tags, guess, is_foreign):
            return Rewording(sentence)
        if guess is None:
            refusal = _refusal(sentence, "neither the learned reader nor the grammar can read it")
            is_about_listed = any(word.lower() in (self._vocabulary or ()) for word in tags.words)
            return _withheld(sentence, Withheld(refusal)) if is_about_listed else refusal
        if self._vocabulary and not guess.denied and _is_only_unfamiliar(text, tags):
            guess = guess._replace(confidence=guess.confidence / float(tags.kinds[: SentenceKind.OTHER].sum()))
        if marker := not_now(text, guess.attributes):
            reason = f"'{marker[1]}' does not say what is so now"
            advice = "Say what is so now, or leave it out: 'Bob is big.' 'Bob is not big.'"
            refusal = _refusal(sentence, reason, marker.start(), advice)
            return _withheld(sentence, Withheld(refusal, _subject(text, tags, guess)))
        if guess.confidence < self._min_confidence:
            shortfall = f"has confidence {guess.confidence:.2f}, and it needs {self._min_confidence:.2f}"
            refusal = _refusal(sentence, f"the learned reader's best guess, '{guess.english}', {shortfall}")
            denies = bool(guess.denied) or may_deny(text) or _is_declined(tags)
            return _withheld(sentence, Withheld(refusal, _subject(text, tags, guess), denies))
        unaided = best_guess(tags) if self._vocabulary else None
        left_out = ignored(text, guess, unaided.attributes if unaided else ())
        guessed = Guessed(sentence.line, text, guess.english, guess.confidence, left_out)
        warning = _disagreement(text, guess, self._vocabulary) if self._vocabulary else ""
        return Rewording(sentence, guessed, warning=warning)

    def _is_for_grammar(self, text: str, tags: Tags, guess: Guess | None, is_foreign: bool) -> bool:
        if guess is None or not_now(text, guess.attributes):
            is_unsure = True
        elif not self._vocabulary:
            is_unsure = is_foreign or _is_declined(tags)
        elif guess.confidence < self._min_confidence:
            is_unsure = True
        else:
            # A vocabulary puts the tagger first, except on a rule whose logic is spelt out.
            return bool(_SPELT_OUT.search(text) and _plain_rules(text, self._vocabulary))
        return (is_unsure and is_sentence(text)) or bool(_plain_rules(text)) or _is_about_it(text)


def _is_declined(tags: Tags) -> bool:
    return bool(tags.kinds.argmax() == SentenceKind.OTHER)


def _is_only_unfamiliar(text: str, tags: Tags) -> bool:
    """Returns whether nothing in `text` bears out a doubt that it is about attributes, as a vocabulary says it is."""
    names = {word for word, roles in zip(tags.words, tags.roles, strict=True) if roles.argmax() == WordRole.NAME}
    return len(names) <= 1 and not has_other_logic(text)


def _subject(text: str, tags: Tags, guess: Guess) -> str:
    """Returns the name that `text` surely states facts of, or nothing if it may be about anyone."""
    # A pronoun before the name, as in "She is as timid as Bob", stands for someone whom the sentence does not name.
    pronoun = _PRONOUN.search(text)
    is_named = pronoun is None or guess.name in text[: pronoun.start()]
    return guess.name if is_named and tags.kinds[SentenceKind.FACTS] > _SURELY_FACTS else ""


def _withheld(sentence: Sentence, withheld: Withheld) -> Rewording:
    warning = f"it is not read, so any question that it could change is refused; {withheld.refusal.reason}"
    return Rewording(sentence, withheld=withheld, warning=warning)


def _can_withhold(rewordings: Sequence[Rewording], is_foreign: bool) -> bool:
    """Returns whether the other sentences can be read without those that are withheld.

    In everyday English a sentence may limit others with which it shares no word. And the grammar would take a pronoun
    that looks back at a withheld sentence for someone named earlier.
    """
    following = (after for before, after in pairwise(rewordings) if before.withheld)
    return not is_foreign and not any(
        not one.guess and not one.withheld and _LOOKS_BACK.search(one.written.text) for one in following
    )


def _with_compounds_split(text: str, vocabulary: Collection[str]) -> str:
    """Returns `text` with "round-shaped" or "blue-green" as two words, if the first is in `vocabulary`."""

    def split(match: re.Match[str]) -> str:
        whole, first, second = match[0].lower(), match[1].lower(), match[2].lower()
        # "Dairy-free" does not say "dairy".
        says_first = first in vocabulary and (second in vocabulary or second.endswith(("ed", "ing")))
        return f"{match[1]} {match[2]}" if says_first and whole not in vocabulary else match[0]

    return _COMPOUND.sub(split, text)


def _is_attribute(phrase: Phrase, vocabulary: Collection[str] | None) -> bool:
    is_one_word = len(phrase.units) == 1 and re.fullmatch(r"\w+", phrase.units[0]) is not None
    is_listed = not vocabulary or all(unit in vocabulary for unit in phrase.units)
    return phrase.operator == "be" and phrase.part is None and is_one_word and is_listed


def _disagreement(text: str, guess: Guess, vocabulary: Collection[str]) -> str:
    """Returns a warning if the grammar reads `text` as a rule with other conclusions than `guess` has."""
    concluded = [rule.head.key.removeprefix("be ") for rule in _plain_rules(text, vocabulary)]
    if set(concluded) <= {guess.attributes[-1]}:
        return ""
    words = " and ".join(map(repr, dict.fromkeys(concluded)))
    return f"the grammar takes it to conclude {words}, unlike the guess; write it as 'If ..., then ...' to settle that"


def _plain_rules(text: str, vocabulary: Collection[str] | None = None) -> Sequence[Rule]:
    """Returns the grammar's rules for `text` if they are about one-word attributes, leaving nothing to guess."""
    found = parse(text, World.CLOSED).outcome
    if isinstance(found, TroubleError):
        return ()
    rules, entries = found[0].meaning.rules, found[0].meaning.entries
    attributes = {entry.key for entry in entries if isinstance(entry, Phrase) and _is_attribute(entry, vocabulary)}
    literals = [literal for rule in rules for literal in rule.literals]
    return rules if all(one.predicate in attributes and not one.is_ground for one in literals) else ()


def _is_about_it(text: str) -> bool:
    """Returns whether `text` is about the thing named before, as "It is live" is. The tagger knows only people."""
    topic = Context(topic=Topic(Name("it", "it"), frozenset({"it"})))
    return text.startswith(("It ", "Its ")) and not isinstance(parse(text, World.CLOSED, topic).outcome, TroubleError)


def _refusal(sentence: Sentence, reason: str, offset: int = 0, advice: str = _ADVICE) -> Refusal:
    return Refusal(sentence.text, *sentence.place(offset), offset, reason, advice, sentence.origin)
