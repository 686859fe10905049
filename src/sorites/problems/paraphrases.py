"""Makes templates of ParaRules' paraphrases, to be filled with other words and spliced so that none is memorised."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from random import Random
from typing import NamedTuple

from sorites.english.lexicon import inflection
from sorites.errors import FileError
from sorites.files import read_text
from sorites.logic import Literal, Rule
from sorites.problems.ruletaker import mapping_rows
from sorites.problems.samplers.vocabulary import WordClass, invented
from sorites.problems.samplers.wording import Templates

NAME = "<name>"
# These words tell a rule from a fact, or deny, so noise neither removes nor adds them.
_CUES = frozenset(
    "if when someone something anyone anybody somebody everyone people person folk folks any all every those"
    " he him his they them their not no never".split()
)
_TRIPLE = re.compile(r'\("([^"]*)" "is" "([^"]*)" "\+"\)')


class Template(NamedTuple):
    """Holds a sentence that states `attributes` of `name` or, with no name, a rule that concludes the last of them."""

    text: str
    name: str
    attributes: tuple[str, ...]
    denied: frozenset[str] = frozenset()

    def renamed(self, words: dict[str, str]) -> "Template":
        """Returns the template with each key of `words`, which must be in lower case, replaced by its value."""

        def swap(match: re.Match[str]) -> str:
            new = words.get(match[0].lower(), match[0])
            return new[0].upper() + new[1:] if match[0][0].isupper() else new

        text, name = (re.sub(r"\w+", swap, part) for part in (self.text, self.name))
        attributes = tuple(words.get(one, one) for one in self.attributes)
        return Template(text, name, attributes, frozenset(words.get(one, one) for one in self.denied))

    @property
    def is_literal(self) -> bool:
        """Whether the name and each attribute stand in the text as they are."""
        return {*self.attributes, *self.name.lower().split()} <= set(re.findall(r"\w+", self.text.lower()))

    def stretches(self) -> list[str]:
        """Returns the stretches of text before, between and after the attributes."""
        text = re.sub(rf"\b{re.escape(self.name)}\b", NAME, self.text) if self.name else self.text
        return re.split(rf"(?i)\b(?:{'|'.join(map(re.escape, self.attributes))})\b", text)


def template_of(text: str, logic: str) -> Template:
    triples = _TRIPLE.findall(logic)
    return Template(text.strip(), "" if "->" in logic else triples[0][0], tuple(word.lower() for _, word in triples))


def read_templates(path: str) -> list[Template]:
    """Returns a template for each distinct paraphrase in a mappings file."""
    templates: dict[str, Template] = {}
    for key, text, logic in mapping_rows(read_text(path), path, ("TID", "NLSentence", "Triples/Rule")):
        if not _TRIPLE.search(logic):
            raise FileError(f"{path}: no attribute is given for '{text}'")
        templates.setdefault(key, template_of(text, logic))
    if not templates:
        raise FileError(f"{path}: it holds no sentences")
    return list(templates.values())


class Splicer:
    def __init__(self, templates: Sequence[Template]) -> None:
        self._shapes: dict[tuple[bool, int], list[list[str]]] = {}
        for template in templates:
            stretches = template.stretches()
            if template.is_literal and len(stretches) == len(template.attributes) + 1:
                self._shapes.setdefault((bool(template.name), len(template.attributes)), []).append(stretches)

    def sentence(self, rng: Random, name: str, attributes: Sequence[str]) -> Template | None:
        """Returns a sentence spliced from paraphrases with as many attributes, or None if there are none."""
        shapes = self._shapes.get((bool(name), len(attributes)))
        if not shapes:
            return None
        stretches = []
        for place, own in enumerate(rng.choice(shapes)):
            other = rng.choice(shapes)[place]
            swapped = NAME not in own + other and rng.random() < 0.5
            stretches.append(other if swapped else own)
        return _filled(stretches, name, attributes)


class NoisySplicer:
    """Splices more freely than `Splicer`, and drops, swaps and adds words, so that a long run memorises nothing."""

    def __init__(self, templates: Sequence[Template]) -> None:
        self._templates: dict[tuple[bool, int], list[Template]] = {}
        self._stretches: dict[bool, list[list[str]]] = {True: [], False: []}
        for template in filter(lambda one: one.is_literal, templates):
            self._templates.setdefault((bool(template.name), len(template.attributes)), []).append(template)
            if len(template.stretches()) > 2:
                self._stretches[bool(template.name)].append(template.stretches())
        self.attributes = sorted({word for template in templates for word in template.attributes})
        self._kept = _CUES | {word.lower() for one in templates for word in (one.name, *one.attributes)}
        words = (word.lower() for template in templates for word in re.findall(r"[A-Za-z]+", template.text))
        self._fillers = [word for word in words if word not in self._kept]

    def sentence(self, rng: Random, name: str, attributes: Sequence[str]) -> Template | None:
        """Returns a sentence with these attributes, or None if no paraphrase has as many."""
        templates = self._templates.get((bool(name), len(attributes)))
        if not templates:
            return None
        template = rng.choice(templates)
        stretches = template.stretches()
        if len(stretches) > len(attributes) + 1:  # It repeats an attribute, so it can only be used whole.
            words = dict(zip(template.attributes, attributes, strict=True)) | {template.name.lower(): name}
            return Template(template.renamed(words).text, name, tuple(attributes))
        noise = rng.choice([0, 0.05, 0.15, 0.3])
        spliced = [self._noisy(rng, one, noise) for one in self._spliced(rng, stretches, bool(name))]
        return _filled(spliced, name, attributes)

    def _spliced(self, rng: Random, stretches: Sequence[str], is_fact: bool) -> Iterator[str]:
        """Yields each stretch, or one from a like place in another paraphrase, which may be of the other kind."""
        for place, own in enumerate(stretches):
            from_end = place - len(stretches)
            is_free = place > 0 and from_end < -2  # The first stretch and the last two show the sentence's kind.
            others = self._stretches[is_fact != (is_free and rng.random() < 0.3)]
            donor = rng.choice(others) if others else stretches
            other = donor[0] if place == 0 else rng.choice(donor[1:-1]) if is_free else donor[from_end]
            yield other if (NAME in own) == (NAME in other) and rng.random() < 0.65 else own

    def _noisy(self, rng: Random, stretch: str, noise: float) -> str:
        def changed(match: re.Match[str]) -> str:
            if match[0] == NAME or match[0].lower() in self._kept or rng.random() >= noise:
                return match[0]
            other = rng.choice(self._fillers) if rng.random() < 0.5 else invented(rng, WordClass.VERB, 2)
            return rng.choice(["", other, other, f"{match[0]} {other}"])

        return re.sub(rf"{NAME}|[A-Za-z']+", changed, stretch)


def _filled(stretches: Sequence[str], name: str, attributes: Sequence[str]) -> Template:
    text = stretches[0]
    for attribute, stretch in zip(attributes, stretches[1:], strict=True):
        text = re.sub(r"\ban? $", f"{inflection.indefinite_article(attribute)} ", text) + attribute + stretch
    text = text.replace(NAME, name).lstrip()
    return Template(text[0].upper() + text[1:], name, tuple(attributes))


class Paraphrases:
    """Words a theory of attributes without negation in paraphrases, or plainly where no paraphrase fits."""

    def __init__(self, rng: Random, splicer: Splicer | NoisySplicer, plain: Templates, shuffled: bool = False) -> None:
        """The facts come first and in order, unless the text is to be `shuffled`."""
        self._rng, self._splicer, self._plain, self._shuffled = rng, splicer, plain, shuffled

    def sentences(self, rules: Sequence[Rule]) -> list[tuple[str, list[Rule]]]:
        facts = sorted((rule for rule in rules if not rule.body), key=lambda rule: rule.head.row)
        groups = [list(group) for _, group in groupby(facts, key=lambda rule: rule.head.args)]
        written = []
        if self._shuffled:
            groups = [self._rng.sample(group, len(group)) for group in groups]
        for said in groups + [[rule] for rule in rules if rule.body]:
            subject = said[0].head.args[0]
            attributes = [one.key for rule in said for one in (*rule.positive, rule.head)]
            name = self._plain.name(subject) if isinstance(subject, str) else ""
            spliced = None if name and said[0].body else self._splicer.sentence(self._rng, name, attributes)
            written += [(spliced.text, said)] if spliced else self._plain.sentences(said)
        return self._rng.sample(written, len(written)) if self._shuffled else written

    def statement(self, literal: Literal) -> str:
        return self._plain.statement(literal)
