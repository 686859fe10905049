"""Finds the words of a generated sentence that state each of its literals, which gives the rewriter's targets."""

from collections.abc import Sequence
from typing import NamedTuple

from sorites.english.lexicon import inflection
from sorites.logic import Literal, Rule, Term
from sorites.neural.rewriter.tags import NOWHERE, Role, Tag
from sorites.neural.rewriter.words import split
from sorites.neural.stemming import stem
from sorites.problems.samplers.loose import MODALS, Loose
from sorites.problems.samplers.wording import as_written

_BEFORE_CONDITIONS = ("if", "when", "whenever", "provided")


class Target(NamedTuple):
    """Holds what a word's tag should be. A name may occur several times, and any of its positions is right."""

    role: Role = Role.NONE
    subjects: tuple[int, ...] = ()
    objects: tuple[int, ...] = ()
    head: int = NOWHERE

    @property
    def tag(self) -> Tag:
        return Tag(self.role, min(self.subjects, default=NOWHERE), min(self.objects, default=NOWHERE), self.head)


def targets(words: Sequence[str], said: Sequence[Rule], wording: Loose) -> list[Target] | None:
    """Returns a target for each word, or None if some literal cannot be found in the sentence."""
    stems = ["", *map(stem, words)]  # Positions count from 1.
    found = [Target()] * len(stems)
    literals = _in_order(said, stems)
    for key in dict.fromkeys(literal.key for literal, _ in literals):
        own, positions = [pair for pair in literals if pair[0].key == key], _positions(stems, key)
        if len(positions) < len(own):
            return None
        for number, position in enumerate(positions):
            literal, role = own[min(number, len(own) - 1)]  # A sentence may say the same thing twice.
            subjects, objects, *_ = *(_mentions(stems, term) for term in literal.args), (NOWHERE,)
            if not subjects or not objects:
                return None
            found[position] = Target(role, subjects, objects)
            for part in _parts_of_predicate(stems, position, key, wording.particle(key)):
                found[part] = Target(head=position)
    for name in {term for literal, _ in literals for term in literal.args if isinstance(term, str)}:
        if " " in wording.name(name).removeprefix("the "):
            for position in _positions(stems, name):
                found[position - 1] = Target(head=position)
    return found[1:]


def _in_order(said: Sequence[Rule], stems: Sequence[str]) -> list[tuple[Literal, Role]]:
    """Returns the literals as the sentence has them. Its rules, if there are several, share their conditions."""
    conditions = [(one, Role(Role.CONDITION + one.negated)) for one in map(as_written, said[0].body)]
    conclusions = [(rule.head, Role(Role.CONCLUSION + rule.head.negated)) for rule in said]
    is_conclusion_first = any(word in _BEFORE_CONDITIONS for word in stems[2:])
    return [*conclusions, *conditions] if is_conclusion_first else [*conditions, *conclusions]


def _positions(stems: Sequence[str], name: str) -> tuple[int, ...]:
    """Returns the positions of any form of the last word of `name`."""
    last = split(name)[-1].text
    forms = {stem(last), stem(inflection.pluralise(last)), stem(inflection.conjugate(last, inflection.VerbForm.THIRD))}
    return tuple(position for position, word in enumerate(stems) if word in forms)


def _mentions(stems: Sequence[str], term: Term) -> tuple[int, ...]:
    return _positions(stems, term) if isinstance(term, str) else (NOWHERE,)


def _parts_of_predicate(stems: Sequence[str], position: int, key: str, particle: str) -> list[int]:
    """Returns the positions of the other words in the name of the predicate whose last word is at `position`."""
    first = position - len(split(key)) + 1
    parts = list(range(first, position))
    if particle in MODALS:
        parts.append(first - 1 if stems[first - 1] == particle else first - 2)
    elif particle:
        parts.append(position + 1)
    return parts
