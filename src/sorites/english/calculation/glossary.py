"""What the whole rulebook shows about its figures and its things. Each sentence is read in the light of this."""

import re
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from sorites.english.figure_phrases import ALIKE, figure_named_by
from sorites.english.lexicon import inflection, quantities, words
from sorites.english.phrases import Phrase, Slot, Vocabulary, Word
from sorites.english.resolve.translation import Meaning
from sorites.english.roles import cast_of
from sorites.logic import Literal, Rule, Term, Value

_BEFORE = re.compile(r"^(?:(?:full|whole|entire|own|applicable|relevant|same|resulting) )*(?:number of )?")
_AFTER = re.compile(r" (?:payable|due|charged|owed|awarded|amount|value)$")
# These say only what sort of figure it is, as in "the distance driven" and "the delivery date".
_SORTS = frozenset("amount date day distance time sum number hour minute mile kilometre km year month week of".split())
_EXCESS = re.compile(r"\b(?:(?:over|under)(?:weight|sized?)|excess)\b")


@dataclass
class Figure:
    """A figure that has a name. Its phrase has the value as its second argument."""

    phrase: Phrase
    owners: set[str] = field(default_factory=set)  # the nouns of the things that have it
    dimensions: set[str] = field(default_factory=set)  # of the values that are written for it
    is_owned: bool = False  # Otherwise there is only one, as there is one inflation rate.
    is_stated: bool = False  # of some named thing
    is_defined: bool = False  # by some rule

    @property
    def name(self) -> str:
        assert self.phrase.part is not None
        return self.phrase.part.key


def singular(word: str) -> str:
    plural = inflection.plural_noun(word) if word.endswith(("s", "ren", "men", "people", "feet")) else None
    return (plural or inflection.singular_noun(word)).key


@lru_cache(maxsize=1 << 14)
def key_of(name: str) -> str:
    """Returns the key that the main grammar gives a noun phrase: "years of service" is "year of service"."""
    parts = [part.split() for part in name.casefold().removeprefix("number of ").split(" of ")]
    return " of ".join(" ".join([*part[:-1], singular(part[-1])]) for part in parts if part)


def is_about_excess(text: str) -> bool:
    """Returns whether a wording is of the amount by which a limit is missed, as "is 3 kg overweight" is."""
    return _EXCESS.search(text) is not None


def figure_phrase(name: str) -> Phrase:
    return Phrase("be", (Slot(),), part=Word(key_of(name), name))


@lru_cache(maxsize=1 << 14)
def _stems(name: str) -> frozenset[str]:
    """Returns the same for "delivery" and "delivered", and for "payment" and "paid"."""
    verbs = (next(iter(inflection.lemmas(word).get("verb", [])), singular(word)) for word in name.split())
    return frozenset(re.sub(r"(?<=...)(?:ment|ation|ion|al|y|e)$", "", verb) for verb in verbs)


class Glossary:
    def __init__(
        self,
        meanings: Iterable[Meaning],
        headers: Collection[str] = (),
        titles: Collection[str] = (),
        references: Collection[str] = (),
    ) -> None:
        """`headers` are those of the tables' columns, and `titles` may say what the rows are.

        `references` are the headers of the columns that may name a row of another table.
        """
        self.figures: dict[str, Figure] = {}
        self.frames: dict[Phrase, set[str]] = {}  # other wordings that give a figure, with its dimensions
        self.stated: dict[str, Phrase] = {}  # every wording that something affirms or denies
        self.kinds: set[str] = set(words.ANY_THING)
        self.kinds_of: dict[Term, set[str]] = defaultdict(set)  # for each name that a fact has
        self.heads: list[Literal] = []  # of every fact and rule
        self.facts: list[Literal] = []
        self.headers = {key_of(header) for header in headers if header}
        self.references = {key_of(header) for header in references if header}
        self.tabled = {key_of(title).split()[-1] for title in titles if title}
        self.instances = set(self.tabled)  # the nouns that something is stated to be
        self.is_in_euros = False  # Then a cent is not one of a dollar.
        self.vocabulary = Vocabulary()
        rules: list[Rule] = []
        for meaning in meanings:
            rules += meaning.rules
            for entry in meaning.entries:
                self.vocabulary.add(entry)
        for spellings in self.vocabulary.spellings.values():
            if spellings[0].kind is not None:
                self.kinds.add(spellings[0].kind.head.key)
        for note in (self._note_fact, self._note_figure):
            for rule in rules:
                if (phrase := self.vocabulary.find(rule.head.predicate)) is not None:
                    note(rule, phrase)
        self.kinds |= self.tabled

    def _note_fact(self, rule: Rule, phrase: Phrase) -> None:
        self.stated[phrase.key] = phrase
        self.heads.append(rule.head)
        if phrase.kind is not None:
            self.instances.add(phrase.kind.head.key)
        if rule.body or not rule.head.is_ground:
            return
        self.facts.append(rule.head)
        for term in rule.head.args:
            if isinstance(term, str) and not (phrase.part and not phrase.part.text):
                self.kinds_of.setdefault(term, set())
        if (
            (noun := getattr(phrase.pieces[0], "nominal", None)) is not None
            and not phrase.part
            and not rule.head.negated
        ):
            self.kinds_of[rule.head.args[0]].add(noun.head.key)
            self.kinds.add(noun.head.key)

    def _note_figure(self, rule: Rule, phrase: Phrase) -> None:
        dimensions = {term.dimension for term in rule.head.args if isinstance(term, Value)}
        if phrase.part is None or phrase.operator != "be" or phrase.pieces[0] != Slot():
            if any(isinstance(piece, Slot) for piece in phrase.pieces):
                self.frames.setdefault(phrase, set()).update(dimensions)
            return
        figure, subject = self.figures.setdefault(phrase.part.key, Figure(phrase)), rule.head.args[0]
        figure.dimensions |= dimensions
        figure.is_owned |= subject != phrase.part.key
        figure.is_stated |= not rule.body and rule.head.is_ground
        figure.is_defined |= bool(rule.body) or not rule.head.is_ground
        figure.owners |= self.kinds_of.get(subject, set())
        for literal in rule.positive:
            kind = self.vocabulary.find(literal.predicate)
            if kind is not None and kind.kind is not None and literal.args == (subject,):
                figure.owners.add(kind.kind.head.key)

    def mention(self, name: str, is_owned: bool) -> None:
        """Notes a figure that some sentence gives, though that sentence may not have been read yet."""
        figure = self.figures.setdefault(key_of(name), Figure(figure_phrase(name)))
        figure.is_owned |= is_owned or figure.name in self.headers

    @property
    def state(self) -> object:
        """What reading a sentence may depend on."""
        return self.figures, self.frames, self.stated.keys(), self.kinds, self.kinds_of

    @property
    def words(self) -> Hashable:
        """What parsing one may depend on."""
        return frozenset(self.figures), frozenset(self.frames), frozenset(self.kinds), frozenset(self.kinds_of)

    @cached_property
    def nouns(self) -> set[str]:
        """The last word of each figure's name."""
        return {singular(name.split()[-1]) for name in (*self.figures, *self.headers) if name}

    def in_own_money(self, value: Value) -> Value:
        return value._replace(dimension="€") if self.is_in_euros and value.dimension == "$" else value

    # Looking figures up

    def exactly(self, name: str) -> Figure | None:
        """Returns the figure with this name, whatever words such as "full" and "payable" stand round it."""
        bare = _BEFORE.sub("", name)
        return next(filter(None, (self.figures.get(key_of(one)) for one in (name, bare, _AFTER.sub("", bare)))), None)

    def find(self, name: str) -> Figure | Phrase | None:
        """Returns the one figure that `name` can be meant for, or the wording that gives it."""
        if (figure := self.exactly(name)) is not None:
            return figure
        key = key_of(_BEFORE.sub("", name))
        unit, _, rest = key.replace(" in ", " of ").partition(" of ")
        if rest and quantities.unit(unit) and rest in self.figures:
            return self.figures[rest]  # "Has 7 days of service" gives the days of service.
        if key in self.headers:
            return Figure(figure_phrase(_BEFORE.sub("", name)), is_owned=True, is_stated=True)
        for found in (self._giving(key), self._near(key)):
            if len(found) == 1:
                return found[0]
        return None

    def _giving(self, key: str) -> Sequence[Phrase]:
        """Returns the wordings that give the figure: "worked 5 hours" gives "the hours worked"."""
        frames = [frame for frame in self.frames if frame.arity == 2]
        alike = {one.key for row in ALIKE if figure_phrase(key).key in {one.key for one in row} for one in row}
        named = [frame for frame in frames if frame.key in alike or figure_named_by(frame) == key]
        if named:
            return named
        first, _, rest = key.partition(" ")
        if rest and (unit := quantities.unit(first)) is not None:  # "Is 3 kg overweight" gives the "kg overweight".
            measuring = [frame for frame in frames if unit[0] in self.frames[frame]]
            if found := [frame for frame in measuring if self._stems_of(frame, key, False) == _stems(rest)]:
                return found
        sought, is_date = _stems(key) - _stems(" ".join(_SORTS)), key.split()[-1] in ("date", "day") or "date of" in key
        if len(key.split()) == 1 and key not in ("payment", "earning", "spending", "spend"):
            return []
        return [frame for frame in frames if sought and sought == self._stems_of(frame, key, is_date)]

    def _stems_of(self, frame: Phrase, key: str, is_date: bool) -> frozenset[str] | None:
        cast = cast_of(frame)
        if cast is None or any(isinstance(piece, Slot) and piece.timed != is_date for piece in frame.pieces):
            return None
        said = [word for word in cast.verb if word and word not in words.CLASSES["PREP"] and word != "fall"]
        return _stems(" ".join([*said, cast.counted])) - _stems(" ".join(_SORTS))

    def _near(self, key: str) -> Sequence[Figure]:
        """Returns the figures whose names are this one with more words, or this one less the noun of their owner."""
        first, _, rest = key.partition(" ")
        found = []
        for name, figure in self.figures.items():
            is_short = name.endswith(f" {key}") or _AFTER.sub("", name) == key or _stems(name) == _stems(key)
            is_short &= is_about_excess(name) == is_about_excess(key)  # The excess weight is not the weight.
            if (is_short and key not in self.kinds) or (name == rest and singular(first) in figure.owners):
                found.append(figure)
        return found

    def measured_in(self, dimension: str) -> Figure | Phrase | None:
        """Returns the one figure that things are stated to have in this dimension."""
        found: list[Figure | Phrase] = [
            frame for frame, its in self.frames.items() if dimension in its and frame.arity == 2
        ]
        found += [
            one for one in self.figures.values() if one.is_owned and one.is_stated and dimension in one.dimensions
        ]
        return found[0] if len(found) == 1 else None

    def relations(self, one: Collection[str], other: Collection[str]) -> set[tuple[str, bool]]:
        """Returns the wordings that relate things of these kinds, each with whether the first is its subject."""
        found = set()
        for fact in self.facts:
            if len(fact.args) == 2 and not fact.negated:
                first, second = (self.kinds_of.get(term, set()) for term in fact.args)
                if first.intersection(one) and second.intersection(other):
                    found.add((fact.key, True))
                elif second.intersection(one) and first.intersection(other):
                    found.add((fact.key, False))
        return found
