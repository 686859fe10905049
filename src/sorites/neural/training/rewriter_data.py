"""Makes the rewriter's examples: single generated sentences, with the tags that each word should get."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, count, islice
from random import Random
from typing import NamedTuple

from sorites.english.lexicon import inflection
from sorites.english.lexicon.words import FUNCTION_WORDS
from sorites.logic import Literal, Positive, Rule, World
from sorites.neural.rewriter.words import START, UNKNOWN, Features, Word, features, split
from sorites.neural.stemming import stem
from sorites.neural.training.rewriter_targets import Target, targets
from sorites.problems.paraphrases import NoisySplicer, Paraphrases, Splicer, Template
from sorites.problems.samplers.loose import MODALS, PREPOSITIONS, Loose
from sorites.problems.samplers.mixture import AWKWARD_WORDS
from sorites.problems.samplers.theories import SOMEONE, SentenceSampler, about, drawn_words
from sorites.problems.samplers.theories import Features as Shapes
from sorites.problems.samplers.vocabulary import FavouringSupply, WordClass, invented
from sorites.problems.samplers.wording import Templates

_SHARE_PARAPHRASED = 0.25
_RARE_WORDS = ("-", "have", "neither", "nobody", "nor", "nothing")  # Each gets a token, however seldom it is counted.
_PADDING = ("", "", "", "", "also ", "also ", "always ", "really ", "certainly ", "still ")
_COUNTED = 500  # theories
_LEAST_COUNT = 7  # A word gets a token if it is in so many of their sentences, or in so many paraphrases.
# "Have" is a relation in many rulebooks, but is mere padding in paraphrases, so it needs many examples.
_FAVOURED = AWKWARD_WORDS | {WordClass.VERB: AWKWARD_WORDS[WordClass.VERB] + " have" * 12}


@dataclass(frozen=True)
class Labelled:
    words: list[Word]
    targets: list[Target]
    elsewhere: set[str]  # the stems that are taken to occur in other sentences


@dataclass(frozen=True)
class RewriterExample:
    features: Features
    targets: list[Target]

    def __len__(self) -> int:
        # Batches are sorted by length with a slack that suits whole theories, and a sentence is far shorter.
        return 8 * len(self.features)


class _Worded(NamedTuple):
    text: str
    said: Sequence[Rule]
    wording: Loose


class _Hyphenating(FavouringSupply):
    """Makes some adjectives compounds, such as "old-fashioned"."""

    def fresh(self, part: WordClass) -> str:
        word = super().fresh(part)
        if part is not WordClass.ADJECTIVE or self._rng.random() >= 0.04:
            return word
        compound = f"{word}-{invented(self._rng, part, 2)}"
        self.parts[compound] = part
        return compound


class RewriterSource:
    def __init__(self, templates: Sequence[Template]) -> None:
        self._splicers = (NoisySplicer(templates), Splicer(templates)) if templates else None
        shaping, paraphrasing = _shaping_words(), _paraphrasing_words(templates)
        self.vocabulary = [START, UNKNOWN, *sorted(shaping | paraphrasing)]
        self._tokens = {word: token for token, word in enumerate(self.vocabulary)}
        self._favoured = _as_content(paraphrasing - shaping)

    def examples(self, seed: int, block: int, count: int) -> list[RewriterExample]:
        return list(map(self.example, islice(self.sentences(f"train-{seed}-{block}"), count)))

    def example(self, labelled: Labelled) -> RewriterExample:
        return RewriterExample(features(labelled.words, self._tokens, labelled.elsewhere), labelled.targets)

    def sentences(self, name: str) -> Iterator[Labelled]:
        rngs = (Random(f"rewriter {name} {number}") for number in count())
        return chain.from_iterable(map(self._drawn, rngs))

    def _drawn(self, rng: Random) -> Iterator[Labelled]:
        """Yields some sentences in one style, about one set of words."""
        if self._splicers and rng.random() < _SHARE_PARAPHRASED:
            worded, share_recurring = _paraphrased(rng, rng.choice(self._splicers), self._splicers[0].attributes), 0.95
        else:
            worded, share_recurring = _loosely_worded(rng, rng.choice([_FAVOURED, self._favoured])), 0.7
        for words, wanted in _with_targets(worded):
            yield Labelled(words, wanted, self._recurring(rng, words, wanted, share_recurring))

    def _recurring(self, rng: Random, words: Sequence[Word], wanted: Sequence[Target], share: float) -> set[str]:
        """Draws the stems that occur in other sentences: `share` of the content, and few of the rare other words."""
        content, roots = _content(words, wanted), dict.fromkeys(stem(word.text) for word in words)
        chances = {root: share if root in content else 0.5 if root in self._tokens else 0.05 for root in roots}
        return {root for root, chance in chances.items() if rng.random() < chance}


def _shaping_words() -> set[str]:
    """Returns the stems that shape generated sentences. Their names and predicates get no token."""
    counts: Counter[str] = Counter()
    for number in range(_COUNTED):
        for words, wanted in _with_targets(_loosely_worded(Random(f"vocabulary {number}"), _FAVOURED)):
            counts.update({stem(word.text) for word in words} - _content(words, wanted))
    return {*(word for word, times in counts.items() if times >= _LEAST_COUNT), *PREPOSITIONS, *MODALS, *_RARE_WORDS}


def _paraphrasing_words(templates: Sequence[Template]) -> set[str]:
    """Returns the stems that many paraphrases use, their attributes among them, but for names."""
    counts = Counter(root for one in templates for root in {stem(word.text) for word in split(one.text)})
    names = {stem(one.name.lower()) for one in templates}
    return {root for root, times in counts.items() if times >= _LEAST_COUNT} - names


def _as_content(roots: set[str]) -> dict[WordClass, str]:
    """Sorts stems by what they can be in a theory. Without such uses, "face" would be padding wherever it stood."""
    usable = sorted(roots - FUNCTION_WORDS)
    parts = {WordClass.ADJECTIVE: "adj", WordClass.KIND: "noun", WordClass.ANIMAL: "noun", WordClass.VERB: "verb"}
    return {
        word_class: " ".join(root for root in usable if root in inflection.lemmas(root).get(part, ()))
        for word_class, part in parts.items()
    }


def _with_targets(worded: Iterable[_Worded]) -> Iterator[tuple[list[Word], list[Target]]]:
    for text, said, wording in worded:
        words = split(text)
        if (wanted := targets([word.text for word in words], said, wording)) is not None:
            yield words, wanted


def _content(words: Sequence[Word], wanted: Sequence[Target]) -> set[str]:
    """Returns the stems of the words that make up a sentence's names and predicates."""
    names = {at for target in wanted for at in (*target.subjects, *target.objects)}
    pairs = enumerate(zip(words, wanted, strict=True), 1)
    return {stem(word.text) for position, (word, target) in pairs if target != Target() or position in names}


def _loosely_worded(rng: Random, favoured: Mapping[WordClass, str]) -> Iterator[_Worded]:
    named = rng.choice([0, 0, 0.15, 0.15, 0.5, 1])
    lengths = rng.choice([(2,), (2, 2, 3), (2, 2, 3, 3, 4), (2, 3, 3, 4, 4, 5), (3, 4, 4, 5, 6)])
    relations, negation, kinds = rng.random() < 0.5, rng.random() < 0.7, rng.random() < 0.8
    shapes = Shapes(World.CLOSED, relations, negation, kinds, lengths, named, roaming=named / 2)
    words = _Hyphenating(rng, favoured, rng.choice([0, 0.15, 0.4]))
    sampler = SentenceSampler(rng, shapes, *drawn_words(rng, words, shapes, range(2, 4), range(6, 12)))
    wording = Loose(rng, words.parts, rng.choice([0, 0, 0.3, 0.5]))
    subject = rng.choice(sampler.entities)
    share_denied = rng.choice([0.1, 0.2, 0.7])  # Half of all questions are denials.
    claims = dict.fromkeys(about(sampler.fact().head, subject)._replace(negated=False) for _ in range(6))
    facts = [Rule(claim._replace(negated=rng.random() < share_denied)) for claim in claims]
    # The forms of `generate ruletaker` are a small part of the loose ones, so they are also drawn by themselves.
    usual = Templates.sentences(wording, [sampler.fact(), *(sampler.rule() for _ in range(4))])
    unrelated = list(dict.fromkeys(sampler.fact() for _ in range(rng.choice([1, 2, 2, 3]))))
    usual.append((wording.side_by_side(unrelated), unrelated))
    kinds_drawn = [word for word, part in words.parts.items() if part is WordClass.KIND and word != facts[0].head.key]
    if kinds_drawn:
        kind, claim = rng.choice(kinds_drawn), about(facts[0].head, SOMEONE)
        usual.append((wording.generic(kind, claim), [Rule(claim, (Positive(Literal(kind, (SOMEONE,))),))]))
    for text, said in [*usual, *wording.sentences([*facts, *(sampler.rule() for _ in range(10))])]:
        more = sampler.rule().head if said[0].body and rng.random() < 0.1 else None
        if more and more.key not in text and (longer := wording.with_conclusion(text, said[0].head, more)):
            text, said = longer, [*said, said[0]._replace(head=more)]
        yield _Worded(_as_typed(rng, text), said, wording)


def _paraphrased(rng: Random, splicer: NoisySplicer | Splicer, attributes: Sequence[str]) -> Iterator[_Worded]:
    shapes = Shapes(World.CLOSED, lengths=(2, 3, 3, 3, 3, 4, 4, 4, 4, 4), share_named=0)
    words = FavouringSupply(rng, {WordClass.ADJECTIVE: " ".join(attributes)}, rng.choice([1] * 7 + [0.4]))
    names = [words.fresh(WordClass.NAME) for _ in range(8)]
    claims = [Literal(words.fresh(WordClass.ADJECTIVE), (SOMEONE,)) for _ in range(10)]
    facts = [Rule(about(claim, name)) for name in names for claim in rng.sample(claims, rng.randint(1, 6))]
    rules = [SentenceSampler(rng, shapes, names, claims).rule() for _ in range(11)]
    wording = Loose(rng, words.parts, 0)
    paraphrased = Paraphrases(rng, splicer, wording, shuffled=True).sentences([*facts, *rules])
    # No paraphrase denies anything, so with those alone "not" would be taken for padding beside these attributes.
    denying = SentenceSampler(rng, Shapes(World.CLOSED, negation=True, lengths=(2, 3, 3, 4)), names, claims)
    plain = [denying.rule() for _ in range(3)]
    denials = [rule._replace(head=rule.head._replace(negated=rng.random() < 0.7)) for rule in plain]
    for text, said in [*paraphrased, *wording.sentences(denials), *Templates.sentences(wording, denials)]:
        yield _Worded(text, said, wording)


def _as_typed(rng: Random, text: str) -> str:
    """Now and then adds a word that changes nothing, or drops a sentence's capitals or its full stop."""
    if rng.random() < 0.1:
        text = re.sub(r" (is|are) ", lambda verb: verb[0] + rng.choice(_PADDING), text)
    text = text.lower() if rng.random() < 0.05 else text
    return text.removesuffix(".") if rng.random() < 0.05 else text
