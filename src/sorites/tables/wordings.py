"""All that a rulebook's conditions may ask about a row, each with the words by which a header would name it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import lru_cache

from sorites.english.arguments import framed, general, slots
from sorites.english.figure_phrases import COMPARATIVES, alike
from sorites.english.lexicon import inflection
from sorites.english.patterns import pattern, plain_word
from sorites.english.phrases import Bound, Kind, Nominal, Phrase, Vocabulary, is_argument, kind_phrases, relation
from sorites.english.spelling import all_words
from sorites.english.writer import Writer
from sorites.logic import Literal, Rule, Term, Variable

ROW, CELL = Variable("<row>"), Variable("<cell>")
Words = frozenset[str]

PREPOSITIONS = frozenset("as at by for from in on to with".split())
_LIGHT = frozenset("a an any are be been did do does had has have her his is its of s the their was were".split())


class Holds(Enum):
    TRUTH = auto()
    FIGURE = auto()
    NAME = auto()
    CATEGORY = auto()  # each cell is itself something that the rulebook says
    OBJECT = auto()  # each cell says whether the row has a nested object, which is a thing of its own


@dataclass(frozen=True)
class ColumnWording:
    """One thing that a column may say of each row."""

    phrase: Phrase = field(compare=False)
    literal: Literal  # with ROW, and CELL unless it holds a truth
    holds: Holds
    words: Words
    text: str  # with X for the row, and dots for the cell
    dimension: str | None = None  # of the figure that it is compared with
    noun: str = ""  # what kind of thing a cell names
    indirect: bool = False  # it is only one way of meeting a condition
    refers: bool = field(default=False, compare=False)  # the condition asks more about what a cell names

    @property
    def is_having(self) -> bool:
        """Whether it says that a row has something, so that a count can stand for yes or no."""
        phrase = self.phrase
        return phrase.operator == "do" and phrase.part is None and phrase.pieces[0].key == "have"

    @property
    def is_quality(self) -> bool:
        """Whether it says only what a row is, as a cell under "role" or "status" may."""
        phrase = self.phrase
        return self.holds is Holds.TRUTH and phrase.operator == "be" and phrase.part is None and phrase.arity == 1


@lru_cache(maxsize=1 << 16)
def content(text: str) -> Words:
    """Returns the stems of the words of `text`, less its articles, auxiliaries and pronouns."""
    return frozenset(_stem(word) for word in plain_words(text) if word not in _LIGHT)


@lru_cache(maxsize=1 << 12)
def plain_words(text: str) -> list[str]:
    """Returns the words of a header in lower case, whether spaces, underscores or capitals part them."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).casefold().replace("n't", " not")
    return re.findall(r"[^\W_]+", re.sub(r"\bno\.?[ _]of\b", "number of", spaced.replace("_", " ")))


def _stem(word: str) -> str:
    if word in ("dob", "birth"):
        return "bear"  # This is the stem of "born".
    if word.endswith(("s", "ren", "men")) and (singular := inflection.plural_noun(word)):
        return singular.text
    return next(iter(inflection.lemmas(word).get("verb", [])), word)


def wordings(rules: Iterable[Rule], vocabulary: Vocabulary) -> list[ColumnWording]:
    """Returns all that a column may say to meet a condition of `rules`.

    The predicates by which a table can meet a condition in parts are added to `vocabulary`.
    """
    conditions = (literal for rule in rules for literal in rule.conditions)
    sought = dict.fromkeys(literal for literal in conditions if literal.predicate in vocabulary.spellings)
    finder = _Finder(vocabulary)
    direct = [one for literal in sought for one in finder.whole(literal)]
    parts = [replace(one, indirect=True) for literal in sought for one in finder.in_parts(literal)]
    known = {one.literal for one in direct}
    return list(dict.fromkeys([*direct, *(one for one in parts if one.literal not in known)]))


def sought_names(rules: Iterable[Rule], literal: Literal) -> set[str]:
    """Returns the names that conditions of `rules` have where `literal` has its cell."""
    place = literal.args.index(CELL)
    terms = (one.args[place] for rule in rules for one in rule.conditions if one.predicate == literal.predicate)
    return {term for term in terms if isinstance(term, str)}


def asked_of_cell(rules: Iterable[Rule], literal: Literal) -> list[Literal]:
    """Returns what else `rules` ask about the thing in the cell of `literal`, with CELL in its place."""
    place = literal.args.index(CELL)
    asked = []
    for rule in rules:
        things = {one.args[place] for one in rule.conditions if one.predicate == literal.predicate}
        things -= set(rule.head.args[:1])
        for one in rule.conditions:
            thing = one.args[0] if one.args else None
            if one.predicate != literal.predicate and isinstance(thing, Variable) and thing in things:
                asked.append(one.at((CELL, *one.args[1:])))
    return list(dict.fromkeys(asked))


class _Finder:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._writer = Writer(vocabulary)

    def whole(self, condition: Literal) -> Iterator[ColumnWording]:
        """Yields the wordings by which one column can meet `condition`."""
        phrase, dimension = self._vocabulary.phrase(condition.predicate), None
        if phrase.bounds:
            named = dict(zip(general(phrase).args, condition.args, strict=True))
            frame = framed(phrase)
            condition = frame.at(tuple(named.get(term, term) for term in frame.args))
            dimension = phrase.bounds[0].limits[0].value.dimension
            phrase = phrase.frame
            self._vocabulary.add(phrase)
        for holds, args in _shapes(phrase, condition):
            wording = self._wording(phrase, args, holds, dimension)
            yield wording
            for other in alike(phrase):
                yield replace(wording, words=content(" ".join(all_words(other))))

    def _wording(self, phrase: Phrase, args: tuple[Term, ...], holds: Holds, dimension: str | None) -> ColumnWording:
        literal, first = Literal(phrase.key, args), phrase.pieces[0]
        clause = self._writer.clause(literal)
        words, noun = content(re.sub(r"<\w+>", " ", clause)), ""
        if isinstance(first, Kind) and args == (ROW, CELL):  # The header is "manager of".
            words |= {"of"}
        elif isinstance(first, Kind) and args == (CELL, ROW):  # The header is "manager".
            noun = first.nominal.key
        text = clause.replace(ROW.name, "X").replace(CELL.name, "...")
        return ColumnWording(phrase, literal, holds, words, text, dimension, noun)

    def in_parts(self, condition: Literal) -> Iterator[ColumnWording]:
        """Yields the wordings by which several columns can meet `condition`.

        "Reports to a director" is met by a column of whom each row reports to, and one of who is a director.
        """
        phrase = self._vocabulary.phrase(condition.predicate)
        adjective = phrase.pieces[0].key
        if adjective in COMPARATIVES and phrase.key == pattern(f"be {adjective} than <object>").key:
            yield from self._new(COMPARATIVES[adjective][0], "")
        elif phrase.part is not None:
            first = phrase.pieces[0]
            if phrase.part.text and not is_argument(first) and not isinstance(first, Bound):
                for one in self._new(relation(Nominal((), phrase.part)), phrase.part.key):
                    yield replace(one, refers=True)
                yield from self._new(replace(phrase, part=None), "", condition.args[1:])
        elif phrase.arity == 1 and not phrase.bounds:
            for place, piece in enumerate(phrase.pieces):
                if isinstance(piece, Nominal):
                    yield from self._of_object(phrase, place, piece)

    def _of_object(self, phrase: Phrase, place: int, described: Nominal) -> Iterator[ColumnWording]:
        _, noun = described.split()
        if phrase.pieces[0].key == "have":
            yield from self._new(relation(noun), noun.key)
            return
        for one in self._new(phrase.opened(place), noun.key):
            yield replace(one, refers=True)
        for kind in kind_phrases(described):
            yield from self._new(kind, "")

    def _new(self, phrase: Phrase, noun: str, objects: tuple[Term, ...] | None = None) -> Iterator[ColumnWording]:
        """Adds `phrase` to the vocabulary, and returns its wordings. A cell of theirs names one `noun`."""
        self._vocabulary.add(phrase)
        literal = general(phrase) if objects is None else Literal(phrase.key, (ROW, *objects))
        return (replace(one, noun=noun) for one in self.whole(literal))


def _shapes(phrase: Phrase, condition: Literal) -> Iterator[tuple[Holds, tuple[Term, ...]]]:
    """Yields each way to put a row and a cell among the arguments of `condition`, with what the cell then holds."""
    figures = slots(phrase)
    objects = {place: condition.args[place] for place in range(1, phrase.arity) if place not in figures}
    if len(figures) < 2 and not any(isinstance(term, Variable) for term in objects.values()):
        args = (ROW, *(objects.get(place, CELL) for place in range(1, phrase.arity)))
        yield (Holds.FIGURE if figures else Holds.TRUTH), args
    if phrase.arity == 2 and not figures:
        yield Holds.NAME, (ROW, CELL)
        if isinstance(phrase.pieces[0], Kind) and phrase.pieces[1] == plain_word("of"):
            yield Holds.NAME, (CELL, ROW)
