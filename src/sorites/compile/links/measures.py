"""Links between the ways of giving one figure."""

import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import permutations

from sorites.compile.links.collector import OBJECT, Links, with_argument
from sorites.compile.links.kinds import LinkName
from sorites.english.arguments import SUBJECT, argument_position, general
from sorites.english.figure_phrases import ALIKE, COMPARATIVES, figure_of
from sorites.english.lexicon import numbering, quantities, words
from sorites.english.patterns import FIGURE, after, atoms, pattern, plain_word, with_piece, words_of
from sorites.english.phrases import HOLE, Nominal, Phrase, Slot, Word, relation
from sorites.logic import UNKNOWN_VALUE, Comparator, Compare, Literal, Rule, Value, Variable

_IS_FIGURE = pattern("be <figure>")
_SUMS = (*map(figure_of, ("total", "amount", "price", "value", "cost")), pattern("do cost <figure>"))
_EARNING = (pattern("do earn"), pattern("did achieve"), pattern("did obtain"))
_OF_FIGURE = (plain_word("of"), FIGURE)
_NUMBER = re.compile(r"v?\d+(?:\.\d+)*")
_FIGURE, _OTHER = Variable("N"), Variable("M")


def link_measures(links: Links) -> None:
    slotted = [phrase for phrase in links.phrases() if any(isinstance(piece, Slot) for piece in phrase.pieces)]
    if not slotted:
        return
    for row in ALIKE:
        for one, other in permutations(filter(links.is_known, row), 2):
            _pass_figure(links, LinkName.SAME_FIGURE, other, one)
    _link_only_sum(links)
    for phrase in slotted:
        _link_earned(links, phrase)
        for place, piece in enumerate(phrase.pieces):
            if isinstance(piece, Slot) and piece.counted:
                _link_counted(links, phrase, place, plain_word(piece.counted))
        _link_numbered(links, phrase)
        _link_asked(links, phrase)
    for phrase in links.phrases():
        _link_comparative(links, phrase)


def _pass_figure(links: Links, name: LinkName, given: Phrase, sought: Phrase) -> None:
    """Offers the sure link that a subject's figure under `given` is also its figure under `sought`."""
    args = (SUBJECT, _FIGURE)
    links.offer(name, Literal(sought.key, args), [Literal(given.key, args)], sure=True)


def _link_only_sum(links: Links) -> None:
    """Takes an order that is over $50 to be so by its total, if that is the only sum that things are given."""
    sums = [phrase for phrase in _SUMS if links.is_stated(phrase)]
    if len(sums) == 1 and links.is_known(_IS_FIGURE) and not links.is_stated(_IS_FIGURE):
        _pass_figure(links, LinkName.ONLY_SUM, sums[0], _IS_FIGURE)


def _link_earned(links: Links, phrase: Phrase) -> None:
    """Links "earns a salary of $5" to "their salary is $5"."""
    for start in _EARNING:
        rest = after(start, phrase)
        if rest is None or len(rest) < 3 or rest[-2:] != _OF_FIGURE:
            continue
        sought = figure_of(" ".join(word.key for word in rest[:-2]))
        if links.is_known(sought):
            _pass_figure(links, LinkName.FIGURE_EARNED, phrase, sought)


def _link_asked(links: Links, phrase: Phrase) -> None:
    """Lets a figure answer "What must Ann pay?". The answer may also be "a fee of $5", which is no one term."""
    name, given = LinkName.FIGURE_ASKED, general(phrase)
    what = replace(phrase, pieces=(phrase.pieces[0], HOLE))
    if what.key in links.asked and phrase.arity == 2 and phrase.pieces[1:] != (FIGURE,) and links.is_stated(phrase):
        stand_in = phrase.key
        links.offer(name, Literal(what.key, (SUBJECT, stand_in)), [given], sure=False, shown=Rule(given))
    for place, piece in enumerate(phrase.pieces):
        if piece != FIGURE:
            continue
        asked = phrase.opened(place)
        if asked.key in links.asked and not links.is_sought(asked):
            links.offer(name, general(asked), [given], sure=True)


def _link_comparative(links: Links, phrase: Phrase) -> None:
    """Links "is older than" to the two ages."""
    adjective = phrase.pieces[0].key
    if adjective not in COMPARATIVES or phrase.key != pattern(f"be {adjective} than <object>").key:
        return
    measure, comparator = COMPARATIVES[adjective]
    wordings = next((row for row in ALIKE if row[0] == measure), (measure,))
    head = general(phrase)
    one, other = head.args
    for wording in filter(links.is_known, wordings):
        figures = [Literal(wording.key, (one, _FIGURE)), Literal(wording.key, (other, _OTHER))]
        links.offer(LinkName.COMPARATIVE, head, [*figures, Compare(comparator, _FIGURE, _OTHER)], sure=True)


def _link_counted(links: Links, phrase: Phrase, place: int, noun: Word) -> None:
    """Offers that whoever has 2 warnings has a warning, and whoever has a warning has an unknown number of them."""
    literal, position = general(phrase), argument_position(phrase, place)
    figure, zero = literal.args[position], Value(Decimal(0), noun.key, "0")
    uncounted = []
    some = with_piece(phrase, place, noun)
    if links.is_known(some):
        name = LinkName.COUNTED
        any_at_all = Literal(some.key, (*literal.args[:position], *literal.args[position + 1 :]))
        links.offer(name, any_at_all, [literal, Compare(Comparator.GREATER, figure, zero)], sure=True)
        links.offer(name, any_at_all.complement(), [literal, Compare(Comparator.EQUAL, figure, zero)], sure=True)
        if links.is_stated(some, negated=True):
            links.offer(name, with_argument(literal, position, zero), [any_at_all.complement()], sure=True)
        if links.is_stated(some):
            uncounted.append(any_at_all)
    uncounted.append(Literal(relation(Nominal((), noun)).key, (OBJECT, SUBJECT)))
    uncounted.append(Literal(phrase.opened(place).key, with_argument(literal, position, OBJECT).args))
    unknown = with_argument(literal, position, UNKNOWN_VALUE)
    for given in uncounted:
        body = (given, links.lacking(literal, position))
        links.offer(LinkName.UNCOUNTED, unknown, body, sure=False, advice=words.QUANTITY)


def _link_numbered(links: Links, phrase: Phrase) -> None:
    """Lets a rule compare the number in "Ann is at level 3", where "level 3" is read as a name."""
    label = phrase.pieces[-2] if len(phrase.pieces) > 1 else phrase.part
    if phrase.arity != 2 or not isinstance(phrase.pieces[-1], Slot) or not isinstance(label, Word | Nominal):
        return
    label_words = words_of(label)
    dimension = _numbering_of(links, phrase, label_words)
    names = {name: _number_after(label_words, name.split(), dimension) for name in links.vocabulary.names}
    numbered_names = {name: number for name, number in names.items() if number is not None}
    for other in links.written.values():
        if (number := _number_in_attribute(label_words, other, dimension)) is not None:
            given = Literal(other.key, (SUBJECT,))
            links.offer(LinkName.NUMBERED_NAME, Literal(phrase.key, (SUBJECT, number)), [given], sure=True)
        elif numbered_names and other.arity == 2 and other.pieces[-1] == HOLE:
            verb = other.units[:-1]
            sure = verb == phrase.units[:-2] or (verb == ("have",) and phrase.part is not None)
            for name, number in numbered_names.items():
                given = Literal(other.key, (SUBJECT, name))
                links.offer(LinkName.NUMBERED_NAME, Literal(phrase.key, (SUBJECT, number)), [given], sure)


def _numbering_of(links: Links, frame: Phrase, label: Sequence[str]) -> str:
    """Returns the dimension of the numbers that follow `label`: that of a version or a code, or else none."""
    bounded = [one for one in links.written.values() if one.bounds and one.frame.key == frame.key]
    dimensions = [one.bounds[0].limits[0].value.dimension for one in bounded]
    found = dimensions[0] if dimensions else numbering.dimension_of(" ".join(label))
    return found if found in numbering.DIMENSIONS else quantities.PLAIN


def _number_in_attribute(label: Sequence[str], phrase: Phrase, dimension: str) -> Value | None:
    """Returns the 3 of "is level 3" or "is a level 3", or None if `phrase` has another form."""
    if phrase.operator != "be" or phrase.part is not None:
        return None
    said = [atom.key for atom in atoms(phrase)]
    if said[0] in ("a", "an") and len(said) == len(label) + 2:
        del said[0]
    return _number_after(label, said, dimension)


def _number_after(label: Sequence[str], said: Sequence[str], dimension: str) -> Value | None:
    """Returns the number that ends `said`, if the words before it are those of `label`."""
    if said[:-1] != label or not _NUMBER.fullmatch(said[-1]):
        return None
    if dimension:
        return numbering.numbered(said[-1], dimension)
    is_decimal = said[-1].replace(".", "", 1).isdigit()
    return Value(Decimal(said[-1]), quantities.PLAIN, said[-1]) if is_decimal else None
