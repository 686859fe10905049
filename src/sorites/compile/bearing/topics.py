"""Says what a claim is about, and whether a sentence that no rule uses speaks of the same thing, for or against."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from sorites.compile.bearing.gists import dictionary_form, sense_of
from sorites.english.lexicon import adjectives, inflection, senses, words
from sorites.english.patterns import words_of
from sorites.english.phrases import HOLE, SLOT, Kind, Nominal, Phrase, Verb, Vocabulary
from sorites.english.spelling import all_words
from sorites.logic import Literal, Rule, Variable

Senses = frozenset[str]
ADVERSE = senses.WITHHOLDING | senses.THWARTING | words.VOIDING | adjectives.ENDING
_ABLE = re.compile(r"(?:non-?|un)?(\w{4,}?)able")
_UNABLE = re.compile(r"(?:non-?|un)\w{4,}able|non-\w+ing|too(?: .+)?")
_OF_A_VERB = re.compile(r"\w{3}(?:ed|ble)$|non-|^too ")  # "refunded" and "refundable", but not "red" or "need"
_TELLING = ADVERSE.union(
    senses.RELEASING,
    senses.OTHERWISE,
    senses.TURNING,
    senses.COUNTING,
    senses.DEPENDING,
    senses.OPTIONAL,
    senses.COSTLESS,
    ["over"],
)
_TELLING_KINDS = ("a bar", "a disqualification", "a exception", "a must", "a precondition", "a prerequisite")


class Noun(NamedTuple):
    head: str
    modifiers: Senses


class Topic(NamedTuple):
    """The words of a claim, each reduced to its sense."""

    said: Senses
    claimed: Senses  # those that are said of its subject
    subjects: tuple[Noun, ...]  # what its subject is called, unless that is left open
    objects: tuple[Noun, ...]
    verb: Senses  # its own main word, unless that is one such as "have"


def telling(said: list[str]) -> list[str]:
    """Returns those of the words that say what a claim is about, with each noun in the singular."""
    kept = (word.rstrip("~") for word in said if word != SLOT and word not in words.FUNCTION_WORDS)
    return [_singular(word) for word in kept if dictionary_form(word) not in senses.LIGHT]


def senses_in(said: list[str]) -> Senses:
    return sense_of(tuple(telling(said)))


@lru_cache(maxsize=1 << 12)
def _singular(word: str) -> str:
    """Gives "member" for "members", and for "membership" too. Gives "refund" for "non-refundable"."""
    word = word.removeprefix("non-") if word.endswith("ing") else word
    if found := _ABLE.fullmatch(word):
        return next((verb for verb in (found[1], f"{found[1]}e") if "verb" in inflection.lemmas(verb)), word)
    plural = inflection.plural_noun(word) if word.endswith("s") and word.replace("-", "").isalpha() else None
    return re.sub(r"(?<=\w{4})ship$", "", plural.key if plural else word)


def topic_of(rule: Rule, vocabulary: Vocabulary) -> Topic:
    """Returns the topic of the rule's head, which has a wording. Its conditions say what its variables stand for."""
    phrase, head = vocabulary.phrase(rule.head.predicate), rule.head
    named = [list(_names(rule, place, vocabulary)) for place in range(len(head.args))]
    subjects = [*named[0], *([words_of(phrase.part)] if phrase.part else [])]
    objects = [words_of(piece) for piece in phrase.pieces if isinstance(piece, Nominal | Kind)]
    objects += [name for names in named[1:] for name in names]
    claimed = senses_in([*all_words(phrase)[1:], *(word for name in objects for word in name)])
    said = claimed | senses_in([word for name in subjects for word in name])
    first = phrase.pieces[0]
    verb = frozenset() if isinstance(first, Kind | Nominal) else senses_in(words_of(first))
    return Topic(said, claimed, _nouns(subjects), _nouns(objects), verb)


def _names(rule: Rule, place: int, vocabulary: Vocabulary) -> Iterator[list[str]]:
    term = rule.head.args[place]
    if isinstance(term, str):
        name = vocabulary.names.get(term)
        yield words_of(name.owned[0]) if name and name.owned else term.split()
    elif isinstance(term, Variable):
        for literal in rule.positive:
            phrase = vocabulary.find(literal.predicate)
            if phrase and isinstance(phrase.pieces[0], Kind) and literal.args[0] == term:
                yield words_of(phrase.pieces[0])


def _nouns(names: list[list[str]]) -> tuple[Noun, ...]:
    """Gives "pool access" and "use of the pool" as the pool too."""
    found = []
    for name in names:
        said = telling(name)
        for kept in dict.fromkeys([tuple(said), tuple(word for word in said if word not in senses.MEANS_OF_HAVING)]):
            if kept:
                found.append(Noun(min(sense_of(kept[-1:])), sense_of(kept[:-1])))
    return tuple(found)


def _agree(one: Noun, other: Noun) -> bool:
    """A "season ticket" may be "the ticket", and is no "day ticket"."""
    return one.head == other.head and (one.modifiers <= other.modifiers or other.modifiers <= one.modifiers)


def is_subject_of(claim: Topic, aside: Topic) -> bool:
    """Returns whether the subject of `aside` is the claim's object, or what the claim does: "Parking is ..."."""
    if any(_agree(one, other) for one in claim.objects for other in aside.subjects):
        return True
    return any(claim.verb and claim.verb <= {one.head, *one.modifiers} <= claim.said for one in aside.subjects)


def is_object_of(claim: Topic, aside: Topic) -> bool:
    """Returns whether the rest of `aside` names the claim's object or, if it has none, its verb."""
    if any(_agree(one, other) for one in claim.objects for other in aside.objects):
        return True
    return bool(claim.said) and claim.said <= aside.claimed and (not claim.objects or len(claim.said) > 1)


def is_bare(phrase: Phrase) -> bool:
    """Returns whether it is such as "is red" or "chases the cat", with no word that could limit anything."""
    first, *rest = phrase.pieces
    if phrase.operator not in ("be", "do") or rest not in ([], [HOLE]):
        return False
    return first.key not in _TELLING and first.key not in _TELLING_KINDS and not _is_of_a_verb(first.key)


def _is_of_a_verb(word: str) -> bool:
    """A made-up word that ends in "able" has no verb in it."""
    is_made_up = word.endswith("able") and not inflection.lemmas(word) and _singular(word) == word
    return _OF_A_VERB.search(word) is not None and (not is_made_up or _UNABLE.fullmatch(word) is not None)


def has_word(phrase: Phrase, among: frozenset[str]) -> bool:
    return any(word in among or dictionary_form(word) in among for word in all_words(phrase)[1:])


def is_adverse(head: Literal, phrase: Phrase) -> bool:
    """Returns whether the claim denies, withholds or ends something. "Is not banned" does none of these."""
    if phrase.key == "be over":
        return not head.negated
    return head.negated != (has_word(phrase, ADVERSE) or any(map(_UNABLE.fullmatch, all_words(phrase))))


def has_own_action(phrase: Phrase, claim: Topic) -> bool:
    """Returns whether it is about doing something else with the claim's thing, as "cannot delete the file" is."""
    first, said = phrase.pieces[0], all_words(phrase)
    verb = first.key if isinstance(first, Verb) and not has_word(phrase, senses.WITHHOLDING) else ""
    if said[2:3] == ["from"] and said[3:] and said[3].endswith("ing"):  # "is barred from smoking in the lounge"
        verb = dictionary_form(said[3])
    if not verb or "out" in said or verb in senses.WAYS_OF_HAVING or verb in ADVERSE:
        return False
    return not senses_in([verb]) <= claim.said


def is_blanket(rest: Senses) -> bool:
    """Returns whether the `rest` of a claim's words say only that something is at an end, and not for whom."""
    return rest <= _ending()


@cache
def _ending() -> Senses:
    return senses_in([*ADVERSE, *senses.COUNTING, *senses.OFFERING, *senses.FOR_NOW])
