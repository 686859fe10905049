"""Makes templates of ParaRules' paraphrases, to be filled with other words and spliced so that none is memorised."""

import re
from collections.abc import Sequence
from itertools import groupby
from random import Random
from typing import NamedTuple

from sorites.english.lexicon import inflection
from sorites.errors import FileError
from sorites.files import read_text
from sorites.logic import Literal, Rule
from sorites.problems.ruletaker import mapping_rows
from sorites.problems.samplers.wording import Templates

NAME = "<name>"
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
        text = stretches[0]
        for attribute, stretch in zip(attributes, stretches[1:], strict=True):
            text = re.sub(r"\ban? $", f"{inflection.indefinite_article(attribute)} ", text) + attribute + stretch
        text = text.replace(NAME, name)
        return Template(text[0].upper() + text[1:], name, tuple(attributes))


class Paraphrases:
    """Words a theory of attributes without negation in paraphrases, or plainly where no paraphrase fits."""

    def __init__(self, rng: Random, splicer: Splicer, plain: Templates) -> None:
        self._rng, self._splicer, self._plain = rng, splicer, plain

    def sentences(self, rules: Sequence[Rule]) -> list[tuple[str, list[Rule]]]:
        facts = sorted((rule for rule in rules if not rule.body), key=lambda rule: rule.head.row)
        groups = [list(group) for _, group in groupby(facts, key=lambda rule: rule.head.args)]
        written = []
        for said in groups + [[rule] for rule in rules if rule.body]:
            subject = said[0].head.args[0]
            attributes = [one.key for rule in said for one in (*rule.positive, rule.head)]
            name = self._plain.name(subject) if isinstance(subject, str) else ""
            spliced = None if name and said[0].body else self._splicer.sentence(self._rng, name, attributes)
            written += [(spliced.text, said)] if spliced else self._plain.sentences(said)
        return written

    def statement(self, literal: Literal) -> str:
        return self._plain.statement(literal)
