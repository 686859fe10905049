"""Tells quickly whether a rulebook may have asides. Most have none, and need not load the search for them."""

from collections.abc import Sequence

from sorites.compile.bearing.holdings import says_nothing_more
from sorites.compile.bearing.topics import is_bare
from sorites.compile.bearing.uses import Wanted
from sorites.document.sentences import Sentence
from sorites.engine.model import Model
from sorites.english.phrases import Vocabulary
from sorites.logic import WORDING


def may_have_asides(vocabulary: Vocabulary) -> bool:
    """Returns False if every wording is as bare as "is red" or "chases the cat", which is quick to see."""
    return not all(is_bare(spellings[0]) for spellings in vocabulary.spellings.values())


def has_loose_ends(model: Model, vocabulary: Vocabulary, sources: Sequence[Sentence]) -> bool:
    """Returns False if no rule has a heading, and every claim is bare or is a condition in its own words."""
    asked, rules = Wanted(), [rule for rule in model.theory.written if rule.sentence != WORDING]
    for rule in (rule for rule in rules if rule.body):
        if (source := sources[rule.sentence - 1]).headings or source.label or source.marker:
            return True
        for item in rule.body:
            asked.add(item.literal)
    for rule in rules:
        head = rule.head
        if head.predicate in asked.whole or asked.covers(head) or (phrase := vocabulary.find(head.predicate)) is None:
            continue
        if not says_nothing_more(rule, phrase) and (not head.is_ground or model.is_true(head)):
            return True
    return False
