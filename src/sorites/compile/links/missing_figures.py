"""Makes a figure unknown where a rule compares it and the rulebook may give it only in other words.

A rule about a price must not fail in silence where the facts give a charge.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from sorites.compile.links.collector import Links, with_argument
from sorites.compile.links.kinds import LinkName
from sorites.compile.links.units import Measure, Units
from sorites.english.arguments import SUBJECT, general
from sorites.english.figure_phrases import BIRTH, figure_of
from sorites.english.lexicon import numbering, quantities, words
from sorites.english.patterns import atoms
from sorites.english.phrases import HOLE, Bound, Name, Nominal, Phrase, Slot, Word, is_argument, relation
from sorites.english.spelling import all_words, spelt_out
from sorites.english.writer import Writer
from sorites.logic import UNKNOWN_VALUE, Literal, Term, Variable

_AGE = figure_of("age")
_SUMMING = re.compile(r"\b(?:total|combined|sum|average|altogether|overall|joint|all)\b")
_TEMPORAL = (quantities.DATE, quantities.MONTHS, "days", "hours")
_TIMELESS_PREPOSITIONS = words.CLASSES["PREP"] - {"at", "in", "on"}
_NO_FIGURE = words.Advice(
    "the answer needs a figure that the rulebook may give only in other words",
    "State it as a number, or as a full date.",
)
_OTHER = Variable("M")
_ORDINAL_NOUN = re.compile(
    r"\b(?:first|second|third|(?:four|fif|six|eigh|nin|\w+en|twelf)th|\d+(?:st|nd|rd|th))[ -](\w+)"
)
_OF_AN_AGE = re.compile(r"(?:twen|thir|for|fif|six|seven|eigh|nine)t(?:y|ies)|teens?|teenager?|\w+genarian|centenarian")


def link_missing_figures(links: Links, units: Units) -> None:
    spare = [
        measure for measure in units.measures if measure.facts and not measure.is_compared and not measure.is_calculated
    ]
    for measure in units.measures:
        if not measure.is_compared or measure.is_calculated:
            continue
        for key, position in measure.places:
            phrase = links.vocabulary.phrase(key)
            # A figure that has to be worked out may come from any other, even one that a rule compares.
            is_hidden = not measure.stated and _is_worked_out(phrase)
            _link_missing(links, phrase, position, measure, units.measures if is_hidden else spare)


def _link_missing(links: Links, phrase: Phrase, position: int, measure: Measure, others: Sequence[Measure]) -> None:
    """Offers each reason why the figure at `position` of `phrase` may be unknown."""
    sought = general(phrase)
    unknown = with_argument(sought, position, UNKNOWN_VALUE)

    def offer(name: LinkName, given: Literal, advice: words.Advice) -> None:
        links.offer(name, unknown, [given, links.lacking(sought, position)], sure=False, advice=advice)

    if phrase.key == _AGE.key:
        for born in BIRTH:
            offer(LinkName.AGE_FROM_BIRTH, Literal(born.key, (SUBJECT, _OTHER)), words.AGE_FROM_DATE)
    for fact in _like_facts(measure, others):
        given = fact
        if measure.stated and not _is_of_another(fact.args[0], links):
            given = fact.at((SUBJECT, *(Variable(f"G{place}") for place in range(1, len(fact.args)))))
        offer(LinkName.OTHER_FIGURE, given, _other_words_advice(sought, fact, Writer(links.vocabulary)))
    for given in _bounded_apart(measure, links):
        offer(LinkName.FIGURE_IN_BOUND, given, _NO_FIGURE)
    for given in _in_words(phrase, links):
        offer(LinkName.FIGURE_IN_WORDS, given, _NO_FIGURE)
    if not measure.stated and _counts_what_is_mentioned(phrase, links):
        links.offer(LinkName.NOUN_TO_COUNT, unknown, [], sure=False, advice=words.QUANTITY)


def _is_worked_out(phrase: Phrase) -> bool:
    """Returns whether the figure sounds like a total, or is narrowed by further words, as in "has 3 loans overdue"."""
    if any(map(_SUMMING.search, all_words(phrase))):
        return True
    for atom, following in pairwise(atoms(phrase)):
        is_simple_figure = isinstance(atom, Slot) and not atom.timed and re.fullmatch(r"\w*", atom.counted)
        if is_simple_figure and isinstance(following, Word) and following != HOLE and following.key[0].isalnum():
            return True
    return False


def _is_of_another(subject: Term, links: Links) -> bool:
    """Returns whether `subject` is named by way of another thing, which its figure may then be meant for."""
    if not isinstance(subject, str):
        return False
    name = links.vocabulary.names.get(subject) or Name(subject, subject)
    return name.owned is not None or "of" in name.key.split()[1:-1]  # "Ann's flat", or "the Bank of Leeds"


def _other_words_advice(sought: Literal, fact: Literal, writer: Writer) -> words.Advice:
    placeholders = tuple(Variable("XYZWVU"[place % 6]) for place in range(len(sought.args)))
    return words.Advice(
        f'the answer needs a figure for "{writer.clause(sought.at(placeholders))}", and the rulebook gives one in other'
        f' words: "{writer.sentence(fact)}" Nothing is converted, added up or worked out',
        "State the figure in the words that the rule uses.",
    )


def _like_facts(sought: Measure, others: Sequence[Measure]) -> Iterator[Literal]:
    """Yields the first fact of each predicate whose figure could be the one that is sought."""
    for other in others:
        if other is sought or not any(_may_meet(one, two) for one in sought.dimensions for two in other.dimensions):
            continue
        if sought.stated and sought.dimensions.isdisjoint(other.dimensions):
            continue
        yield from {fact.predicate: fact for fact in reversed(other.facts)}.values()


def _may_meet(dimension: str, other: str) -> bool:
    """Returns whether a figure of one dimension might be converted to the other."""
    dimension, other = dimension.partition(" per ")[0], other.partition(" per ")[0]
    unitless = not quantities.DIMENSIONS.issuperset((dimension, other))
    return dimension == other or unitless or (dimension in _TEMPORAL and other in _TEMPORAL)


def _bounded_apart(sought: Measure, links: Links) -> Iterator[Literal]:
    """Yields the facts such as "has lived here since 2001" whose wording no rule has, and that may hold the figure."""
    bounded = [phrase for phrase in links.written.values() if phrase.bounds]
    in_rules = {phrase.frame.key for phrase in bounded if links.is_sought(phrase)} | {key for key, _ in sought.places}
    for phrase in bounded:
        if phrase.key not in links.facts or phrase.frame.key in in_rules:
            continue
        dimension = phrase.bounds[0].limits[0].value.dimension
        if any(_may_meet(dimension, other) for other in sought.dimensions):
            yield general(phrase)


def _in_words(sought: Phrase, links: Links) -> Iterator[Literal]:
    """Yields what the rulebook may say in place of a figure, such as "expires next Friday" or "its income is low"."""
    if sought.key == _AGE.key:  # "is in his seventies"
        telling = (one for one in links.written.values() if any(map(_OF_AN_AGE.fullmatch, all_words(one))))
        yield from (general(one) for one in telling if links.is_stated(one) and one.arity == 1)
    yield from _as_ordinals(sought, links)
    if sought.part is not None:
        noun = Nominal((), sought.part)
        if links.owned_names(noun):
            yield Literal(relation(noun).key, (_OTHER, SUBJECT))
        return
    worded = takewhile(lambda piece: not is_argument(piece) and not isinstance(piece, Bound), sought.pieces)
    lead = tuple(piece.key for piece in worded)
    if not lead or lead == ("have",) or sought.arity != 2:
        return
    for phrase in links.written.values():
        if _goes_on_in_words(phrase, sought.operator, lead) and links.is_stated(phrase) and not links.is_sought(phrase):
            yield general(phrase)


def _as_ordinals(sought: Phrase, links: Links) -> Iterator[Literal]:
    """Yields the facts such as "is in 11th grade", where a rule compares the number of a grade."""
    nouns = numbering.IN_SERIES & {word.removesuffix("s") for word in " ".join(all_words(sought)).split()}
    if not nouns:
        return

    def has_ordinal(text: str) -> bool:
        return not nouns.isdisjoint(_ORDINAL_NOUN.findall(text))

    names = list(filter(has_ordinal, links.vocabulary.names))  # "The eleventh grade" is read as a name.
    for phrase in (one for one in links.written.values() if links.is_stated(one) and not links.is_sought(one)):
        if has_ordinal(" ".join(all_words(phrase))):
            yield general(phrase)
        elif phrase.arity == 2:
            yield from (with_argument(general(phrase), 1, name) for name in names)


def _goes_on_in_words(phrase: Phrase, operator: str, lead: tuple[str, ...]) -> bool:
    """Returns whether `phrase` starts with `lead`, has no figure, and goes on with words that may stand for one."""
    if phrase.operator != operator or phrase.units[: len(lead)] != lead or len(phrase.units) == len(lead):
        return False
    if any(isinstance(piece, Slot | Bound) for piece in phrase.pieces):
        return False
    return phrase.units[len(lead)] not in _TIMELESS_PREPOSITIONS


def _counts_what_is_mentioned(phrase: Phrase, links: Links) -> bool:
    """Returns whether `phrase` counts a noun that is also a word of a name, or of something that is stated."""
    counted = [piece.counted for piece in phrase.pieces if isinstance(piece, Slot) and piece.counted]
    if not counted:
        return False
    noun = counted[0].split()[-1]
    if any(noun in name.split() for name in links.vocabulary.names):
        return True
    return any(links.is_stated_or_denied(other) and noun in spelt_out(other) for other in links.phrases())
