"""Endless tagged sentences for the learned reader: paraphrases with other words in them, and what it must decline."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from tokenizers import Tokenizer

from sorites.english import lexicon
from sorites.neural.reader.tags import MAX_TOKENS, Encoded, Kind, Role, encode
from sorites.neural.training.reader_edits import (
    beyond_attributes,
    common_words,
    spoiled,
    with_denial,
    with_other_words,
)
from sorites.problems.paraphrases import Splicer, Template
from sorites.problems.samplers.ruletaker import RuleTakerSampler
from sorites.problems.samplers.vocabulary import Part

UNTAGGED = -100
_RARE = 8  # a word in fewer paraphrases than this may be swapped for another of its part of speech


@dataclass(frozen=True)
class Tagged:
    encoded: Encoded
    kind: Kind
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
            template, draw = self._paraphrase(rng), rng.random()
            edit = with_denial if draw < 0.1 else spoiled if draw < 0.14 else beyond_attributes if draw < 0.2 else None
            if len(tagged := self._tagged(edit(rng, template) if edit else template)) <= MAX_TOKENS:
                found.append(tagged)
        return found

    def _paraphrase(self, rng: Random) -> Template:
        template = rng.choice(self._templates)
        if rng.random() < 0.3:
            template = self._splicer.sentence(rng, template.name, template.attributes) or template
        if rng.random() < 0.7:
            shuffled = rng.sample(self._attributes, len(self._attributes))
            template = template.renamed(dict(zip(self._attributes, shuffled, strict=True)))
        # Otherwise the asides are memorised, and any new word is taken for an attribute.
        asides = {
            word: rng.choice(common_words(rng.choice(parts)))
            for word in re.findall(r"\b[a-z]{3,}\b", template.text)
            if 0 < self._uses[word] < _RARE and rng.random() < 0.3
            if (parts := [part for part in ("adj", "noun") if word in lexicon.lemmas(word).get(part, ())])
        }
        template = template.renamed({word: new for word, new in asides.items() if new not in self._attributes})
        if rng.random() < 0.55:
            template = with_other_words(rng, template, held_out=False, share=rng.choice([0.6, 1, 1, 1, 1]))
        return template

    def _tagged(self, sentence: Template | str) -> Tagged:
        """Bare text is what the reader must decline."""
        if isinstance(sentence, str):
            encoded = encode(self._tokenizer, sentence)
            return Tagged(encoded, Kind.OTHER, [UNTAGGED] * len(encoded.words), [UNTAGGED] * len(encoded.words))
        encoded = encode(self._tokenizer, sentence.text)
        words = [word.lower() for word in encoded.words]
        roles = dict.fromkeys(sentence.attributes, Role.ATTRIBUTE)
        roles |= {sentence.name.lower(): Role.NAME} if sentence.name else {sentence.attributes[-1]: Role.CONCLUSION}
        denials = [int(word in sentence.denied) if word in sentence.attributes else UNTAGGED for word in words]
        kind = Kind.FACTS if sentence.name else Kind.RULE
        return Tagged(encoded, kind, [roles.get(word, Role.NONE) for word in words], denials)


def _generated(rng: Random, count: int) -> list[Template | str]:
    """Plain English from the generator: a template where it speaks of attributes alone, and bare text elsewhere."""
    found: list[Template | str] = []
    while len(found) < count:
        sample = RuleTakerSampler(range(2), relations=rng.random() < 0.25).sample(f"reader-{rng.random()}")
        sentences = sample.questions[0][0].sentences if sample.questions else ()
        for text, rule in zip(sentences, sample.prover.theory.rules, strict=False):
            literals = [*rule.literals[1:], rule.head]
            name = rule.head.args[0] if isinstance(rule.head.args[0], str) else ""
            plain = {(sample.parts[one.predicate], one.args) for one in literals} == {(Part.ADJECTIVE, rule.head.args)}
            plain &= not name or (not rule.body and sample.parts[name] is Part.NAME)
            denied = frozenset(one.predicate for one in literals if one.negated or one in rule.bars)
            template = Template(text, name, tuple(one.predicate for one in literals), denied)
            if rng.random() < (0.7 if rule.body else 0.2):
                found.append(with_other_words(rng, template, held_out=False) if plain else text)
    return found[:count]
