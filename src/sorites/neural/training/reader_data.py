"""Makes tagged sentences for the learned reader: paraphrases with other words in them, and text it must decline."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from tokenizers import Tokenizer

from sorites.english.lexicon import inflection
from sorites.neural.reader.tags import MAX_TOKENS, EncodedSentence, SentenceKind, WordRole, encode
from sorites.neural.training.reader_edits import (
    beyond_attributes,
    common_words,
    spoiled,
    with_denial,
    with_other_words,
)
from sorites.problems.paraphrases import Splicer, Template
from sorites.problems.samplers.ruletaker import RuleTakerSampler
from sorites.problems.samplers.vocabulary import WordClass

UNTAGGED = -100
_RARE = 8  # a word in fewer paraphrases than this may be swapped for another of its part of speech


@dataclass(frozen=True)
class Tagged:
    encoded: EncodedSentence
    kind: SentenceKind
    roles: list[int]
    denials: list[int]

    def __len__(self) -> int:
        return len(self.encoded.ids)


class ReaderSource:
    def __init__(self, templates: Sequence[Template], tokenizer: Tokenizer) -> None:
        self._templates = [template for template in templates if template.is_literal]
        self._splicer, self._tokenizer = Splicer(templates), tokenizer
        self._attributes = sorted({word for template in templates for word in template.attributes})
        self._uses = Counter(word for template in templates for word in set(re.findall(r"\w+", template.text.lower())))

    def examples(self, seed: int, block: int, count: int) -> list[Tagged]:
        rng = Random(f"reader {seed} {block}")
        found = list(map(self._tagged, _generated(rng, count // 10)))
        while len(found) < count:
            tagged = self._tagged(_sometimes_edited(rng, self._paraphrase(rng)))
            if len(tagged) <= MAX_TOKENS:
                found.append(tagged)
        return found

    def _paraphrase(self, rng: Random) -> Template:
        template = rng.choice(self._templates)
        if rng.random() < 0.3:
            template = self._splicer.sentence(rng, template.name, template.attributes) or template
        if rng.random() < 0.7:
            shuffled = rng.sample(self._attributes, len(self._attributes))
            template = template.renamed(dict(zip(self._attributes, shuffled, strict=True)))
        # Rare words are swapped too, or the asides are memorised and any new word is taken for an attribute.
        asides = {}
        for word in re.findall(r"\b[a-z]{3,}\b", template.text):
            if 0 < self._uses[word] < _RARE and rng.random() < 0.3:
                parts = [part for part in ("adj", "noun") if word in inflection.lemmas(word).get(part, ())]
                if parts:
                    asides[word] = rng.choice(common_words(rng.choice(parts)))
        template = template.renamed({word: new for word, new in asides.items() if new not in self._attributes})
        if rng.random() < 0.55:
            template = with_other_words(rng, template, held_out=False, share=rng.choice([0.6, 1, 1, 1, 1]))
        return template

    def _tagged(self, sentence: Template | str) -> Tagged:
        """Tags the words of a template. A bare string is tagged as a sentence that the reader must decline."""
        if isinstance(sentence, str):
            encoded = encode(self._tokenizer, sentence)
            return Tagged(encoded, SentenceKind.OTHER, [UNTAGGED] * len(encoded.words), [UNTAGGED] * len(encoded.words))
        encoded = encode(self._tokenizer, sentence.text)
        words = [word.lower() for word in encoded.words]
        roles = dict.fromkeys(sentence.attributes, WordRole.ATTRIBUTE)
        roles |= (
            {sentence.name.lower(): WordRole.NAME} if sentence.name else {sentence.attributes[-1]: WordRole.CONCLUSION}
        )
        denials = [int(word in sentence.denied) if word in sentence.attributes else UNTAGGED for word in words]
        kind = SentenceKind.FACTS if sentence.name else SentenceKind.RULE
        return Tagged(encoded, kind, [roles.get(word, WordRole.NONE) for word in words], denials)


def _sometimes_edited(rng: Random, template: Template) -> Template | str:
    draw = rng.random()
    if draw < 0.1:
        return with_denial(rng, template)
    if draw < 0.14:
        return spoiled(rng, template)
    if draw < 0.2:
        return beyond_attributes(rng, template)
    return template


def _generated(rng: Random, count: int) -> list[Template | str]:
    """Returns generated sentences, as templates where they speak only of attributes and otherwise as bare strings."""
    found: list[Template | str] = []
    while len(found) < count:
        sample = RuleTakerSampler(range(2), relations=rng.random() < 0.25).sample(f"reader-{rng.random()}")
        sentences = sample.questions[0][0].sentences if sample.questions else ()
        for text, rule in zip(sentences, sample.prover.theory.rules, strict=False):
            literals = [*rule.literals[1:], rule.head]
            name = rule.head.args[0] if isinstance(rule.head.args[0], str) else ""
            plain = {(sample.parts[one.key], one.args) for one in literals} == {(WordClass.ADJECTIVE, rule.head.args)}
            plain &= not name or (not rule.body and sample.parts[name] is WordClass.NAME)
            denied = frozenset(one.key for one in literals if one.negated or one in rule.negative)
            template = Template(text, name, tuple(one.key for one in literals), denied)
            if rng.random() < (0.7 if rule.body else 0.2):
                found.append(with_other_words(rng, template, held_out=False) if plain else text)
    return found[:count]
