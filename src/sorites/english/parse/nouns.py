"""Builds nominals and attributes: a noun or an adjective with the words that stand before it."""

from collections.abc import Sequence
from itertools import pairwise

from sorites.english.lexicon import inflection
from sorites.english.parse.chart import Node
from sorites.english.parse.positions import word_before
from sorites.english.parse.tokens import Token
from sorites.english.phrases import Nominal, Word, as_part
from sorites.english.trouble import MisparseError

OF = Word("of", "of")
THE_SAME = Word("the same", "the same")
THING = Nominal((), Word("thing", "thing"))
COMPARING_MODIFIERS = frozenset({"other", "same"})  # these carry logic, and so are never part of a key

_RELATING = ("carrying", "containing", "having", "including", "involving", "lacking", "needing", "requiring", "using")
_DETERMINERS = ("a", "an", "the", "every", "each", "any", "no")
_CONDITIONAL_WORDS = ("if", "when", "whenever", "where", "unless")


def join_words(tokens: Sequence[Token], as_name: bool = False) -> Word:
    """Joins `tokens` into one Word, without commas. Only names keep their capitals, unless `as_name` is set."""
    keys, texts = [], []
    for token in tokens:
        if token.word == ",":
            continue
        keys.append(token.word)
        if token.proper or as_name:
            texts.append(token.text)
        else:
            texts.append(token.word)
    return Word(" ".join(keys).replace(" 's", "'s"), " ".join(texts).replace(" 's", "'s"))


def attribute(tokens: Sequence[Token], node: Node) -> Word:
    """Builds the adjective or the name that follows "is"."""
    word = join_words(tokens[node.start : node.end])
    if "'s " in word.key or any(token.can_be("AMOUNT") for token in tokens[node.start : node.end - 1]):
        raise MisparseError
    if not COMPARING_MODIFIERS.isdisjoint(word.key.split()):
        raise MisparseError
    return word


def nominal(tokens: Sequence[Token], node: Node) -> Nominal:
    """Builds a noun with its modifiers."""
    if node.label == "compound":
        return _compound(tokens, node)
    *modifier_nodes, noun = node.children
    plural = node.label == "plural"
    head = _head(tokens[noun.start], plural)
    modifiers = tuple([_modifier(tokens, child) for child in modifier_nodes])
    if any(word.key in _RELATING for word in modifiers[1:]):
        raise MisparseError  # "a show using strobe lighting" is not a compound noun
    if any(word.key == "very" for word in modifiers[:-1]):
        raise MisparseError  # in "a very good driver", it goes with "good"
    return Nominal(modifiers, head, plural)


def has_comparing_modifier(noun: Nominal) -> bool:
    """Returns whether "other" or "same" is among the modifiers of `noun`."""
    return any(word.key in COMPARING_MODIFIERS for word in noun.modifiers)


def _head(token: Token, plural: bool) -> Word:
    """Returns the singular of a noun, with its capitals if it is written as a name."""
    lemma = inflection.plural_noun(token.word) if plural else inflection.singular_noun(token.word)
    assert lemma is not None
    if token.proper and token.word.startswith(lemma.text):
        return Word(lemma.key, token.text[: len(lemma.text)])
    return Word(lemma.key, lemma.text)


def _compound(tokens: Sequence[Token], node: Node) -> Nominal:
    """Builds "date of birth" as one nominal, whose head is the last noun."""
    first, second = (nominal(tokens, child) for child in node.children)
    leading = [word._replace(adjective=False) for word in first.modifiers]
    first_noun = as_part(first._replace(modifiers=()))
    return Nominal((*leading, first_noun, OF, *second.modifiers), second.head, second.plural)


def _modifier(tokens: Sequence[Token], node: Node) -> Word:
    if is_lettered_noun(tokens, node.start, node.end):
        raise MisparseError
    if tokens[node.start].can_be("AMOUNT") and word_before(tokens, node.start) not in _DETERMINERS:
        raise MisparseError  # without an article, "4% interest" is a figure and what it measures
    possessive = tokens[node.end - 1].word == "'s"
    if possessive and not _possessive_names_a_kind(tokens, node.start):
        raise MisparseError
    adjective = not possessive and tokens[node.children[-1].start].can_be("ADJECTIVE")
    key, text, _ = join_words(tokens[node.start : node.end])
    return Word(key, text, adjective)


def _possessive_names_a_kind(tokens: Sequence[Token], position: int) -> bool:
    """Returns whether a possessive names a kind and no owner, as in "a driver's licence" and "children's books"."""
    owner = tokens[position]
    start = position
    while start and tokens[start - 1].can_be("ADJECTIVE"):
        start -= 1
    determiner = word_before(tokens, start)
    if determiner in ("a", "an", "no", "any"):
        later = pairwise(tokens[position + 1 :])
        referred_to = any(one.word in ("the", "that", "this") and two.word == owner.word for one, two in later)
        return start > 1 and not owner.proper and not referred_to
    return determiner != "the" and not owner.can_be("NAME", 1) and owner.can_be("NOUNS")


def is_lettered_noun(tokens: Sequence[Token], start: int, end: int) -> bool:
    """Returns whether the tokens from `start` to `end` are a noun and a variable ("role A"), not a name ("Block A")."""
    if end != start + 2:
        return False
    noun, letter = tokens[start:end]
    if not letter.can_be("LETTER") or not noun.can_be("NOUN", 1):
        return False
    if not any(token.word in _CONDITIONAL_WORDS for token in tokens):
        return False
    before_letter = [before for before, token in pairwise(tokens) if token.text == letter.text]
    if any(before.proper and before.word == noun.word for before in before_letter):
        return False
    starts_sentence = tokens[0].text == letter.text and letter.text != "A"
    used_without_noun = any(before.word != noun.word for before in before_letter)
    later_texts = [token.text for token in tokens[1:]]
    uses_a_and_b = later_texts.count("A") > 1 and later_texts.count("B") > 1
    return letter.text in "XYZ" or starts_sentence or used_without_noun or uses_a_and_b
