"""Finds the stretches of a sentence that grammar.txt names in capitals, each with a cost for how unlikely it is."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise

from sorites.english.calculation.glossary import Glossary, key_of, singular
from sorites.english.calculation.tokens import Lexeme
from sorites.english.lexicon import inflection, quantities, words
from sorites.english.lexicon.inflection import VerbForm

Ends = Iterator[tuple[int, int]]


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


AUXILIARIES = words.CLASSES["MODAL"] | _words("is are was were has have had do does did")
PREPOSITIONS = words.CLASSES["PREP"] | _words("of before after since until between without")
DETERMINERS = _words("a an the any each every some another that this its their his your no all those these")
FRACTIONS = {
    "half": 2,
    "halves": 2,
    "third": 3,
    "quarter": 4,
    "fifth": 5,
    "sixth": 6,
    "eighth": 8,
    "tenth": 10,
    "twelfth": 12,
}
ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()
# Each has the figure that it is about, and whether it means the greatest.
SUPERLATIVES = {
    **dict.fromkeys(("oldest", "eldest"), ("age", True)),
    "youngest": ("age", False),
    "tallest": ("height", True),
    "heaviest": ("weight", True),
    "lightest": ("weight", False),
    "longest": ("length", True),
    "cheapest": ("price", False),
    "dearest": ("price", True),
    "highest-scoring": ("score", True),
    "top-scoring": ("score", True),
    "lowest-scoring": ("score", False),
}
STOPS = _words(
    "if unless otherwise whichever when where then plus minus multiplied divided rounded twice ; [ ] • × = +"
)
_OPERATORS = _words(
    "former latter times less more than equal equals exceed exceeds capped whose nor means half other same following"
    " doubled halved tripled trebled subtracted excluding thereafter how"
)
_RESERVED = (words.FUNCTION_WORDS | DETERMINERS | PREPOSITIONS | STOPS | _OPERATORS | {"you"}) - _words(
    "off out up down away"
)
_CHANGED = _words("reduced increased decreased discounted extended postponed delayed deferred shortened")
_QUALIFIERS = _words("first second different distinct separate")
_FOLDING = _words("total combined average mean highest lowest greatest least largest smallest longest shortest")
_JOINERS = _words("and or but")
_ADVERBS = words.CLASSES["FILLER"] | _words("each both all never only either neither")
_STATES = _words("due liable eligible payable repayable refundable renewable worth valid effective overdue ready")
_AFTER_VERB = _words("to for on at with back out off until place effect") | _STATES
_NEVER_LAST = DETERMINERS | _JOINERS | _words(", who which whose than 's not ( other")


def forms_of(word: str) -> frozenset[VerbForm]:
    """Returns the forms of a verb that the word can be, if it is known as a verb or ends as one."""
    is_verb = "verb" in inflection.lemmas(word) or (not inflection.lemmas(word) and word.endswith(("ed", "s")))
    return frozenset(inflection.verb_forms(word)) if is_verb and word not in _RESERVED else frozenset()


def _may_be_noun(word: str) -> bool:
    return "noun" in (known := inflection.lemmas(word)) or not known


def is_plural(word: str) -> bool:
    return word.endswith(("s", "ren", "men", "people")) and singular(word) != inflection.singular_noun(word).key


class Terminals:
    def __init__(self, lexemes: Sequence[Lexeme], glossary: Glossary) -> None:
        self._lexemes, self._glossary = lexemes, glossary
        self._words = [*(lexeme.word for lexeme in lexemes), "", ""]

    def __call__(self, name: str, start: int) -> Ends:
        ends: Ends = getattr(self, f"_find_{name.lower()}")(start)
        return ends

    def _if(self, start: int, holds: bool) -> Ends:
        return iter([(start + 1, 0)] if holds else [])

    def _text(self, start: int, end: int) -> str:
        return " ".join(self._words[start:end]).replace(" 's", "'s")

    # Values

    def _dimension(self, start: int) -> str | None:
        return value.dimension if (value := self._lexemes[start].value) is not None else None

    def _find_amount(self, start: int) -> Ends:
        return self._if(start, self._dimension(start) is not None)

    def _find_number(self, start: int) -> Ends:
        return self._if(start, self._dimension(start) == quantities.PLAIN)

    def _find_zero(self, start: int) -> Ends:
        value = self._lexemes[start].value
        return self._if(start, self._words[start] in ("nothing", "nil") or (value is not None and not value.amount))

    def _find_percent(self, start: int) -> Ends:
        return self._if(start, self._dimension(start) == "%")

    def _find_date(self, start: int) -> Ends:
        return self._if(start, self._dimension(start) == quantities.DATE)

    def _find_unit(self, start: int) -> Ends:
        for end in (start + 1, start + 2):
            if end <= len(self._lexemes) and self._words[start] != "second" and quantities.unit(self._text(start, end)):
                yield end, 0

    def _find_fraction(self, start: int) -> Ends:
        return ((end, 0) for end in (start + 1, start + 2, start + 3) if fraction_of(self._lexemes[start:end]))

    def _find_ordinal(self, start: int) -> Ends:
        return self._if(start, ordinal_of(self._words[start]) is not None)

    # Nouns

    def _is_content(self, place: int) -> bool:
        word = self._words[place]
        if word in ("capped", "rounded") and self._words[place - 1] in DETERMINERS | {"'s"}:
            return self._is_content(place + 1)  # "the capped charge"
        if not word[:1].isalpha() or word in _RESERVED or self._lexemes[place].value is not None:
            return False
        return self._words[place + 1] != "by" or word not in _CHANGED

    def _runs(self, start: int, most: int) -> Iterator[int]:
        """Yields the end of each run of content words."""
        for place in range(start, min(start + most, len(self._lexemes))):
            if not self._is_content(place):
                return
            yield place + 1

    def _oddness(self, start: int, end: int) -> int:
        """Returns a cost for the names and the likely verbs among some words that are taken as a noun phrase."""
        cost = 0
        for place in range(start, end):
            word = self._words[place]
            cost += 6 * (self._lexemes[place].text[0].isupper() and word in self._glossary.kinds_of)
            cost += 3 * (place > start and VerbForm.THIRD in forms_of(word) and not _may_be_noun(word))
        return cost

    def _find_figure(self, start: int) -> Ends:
        first = start + 2 * (self._text(start, start + 2) == "number of")
        if self._words[start + 1] == "'s" and self._is_no_owner(start):
            first += 2
        for end in self._runs(first, 4):
            yield end, self._figure_cost(start, end)
            if self._words[end] in ("of", "per", "to", "in", "at", "on", "before", "after"):
                for longer in self._runs(end + 1, 2):
                    yield longer, self._figure_cost(start, longer, 1 if self._words[end] == "of" else 4)

    def _find_purposed(self, start: int) -> Ends:
        """Such as "last day for appealing", whose owner follows as the object of the verb."""
        for end in self._runs(start, 3):
            if self._words[end] == "for" and VerbForm.GERUND in forms_of(self._words[end + 1]):
                yield end + 2, 1

    def _is_no_owner(self, place: int) -> bool:
        """Whether it is the "seller" of "the seller's commission on a lot", who is nobody that the rule is about."""
        noun = self._words[place]
        others = (pair for at, pair in enumerate(pairwise(self._words), 1) if at != place)
        is_introduced = any(one in ("a", "an", "each", "every") and other == noun for one, other in others)
        is_known = singular(noun) in self._glossary.instances or noun in self._glossary.kinds_of
        has_article = place > 0 and self._words[place - 1] in ("the", "a", "an", "its", "their", "his", "her")
        return has_article and self._is_content(place) and not is_introduced and not is_known

    def _figure_cost(self, start: int, end: int, doubt: int = 0) -> int:
        name, glossary = self._text(start, end), self._glossary
        if name in glossary.kinds_of and self._lexemes[end - 1].text != self._words[end - 1]:
            return 30
        if key_of(name) in glossary.figures or key_of(name) in glossary.headers - glossary.kinds:
            return 0
        if glossary.find(name) is not None:
            return 1
        is_kind = singular(self._words[end - 1]) in glossary.kinds
        if "'s" in name and self._words[end] not in ("on", "for", "of", "to"):
            return 30
        is_gerund = name.endswith("ing") and self._words[start - 1] in DETERMINERS | {"'s"}
        if end - start == 1 and (name in _STATES or not _may_be_noun(name)) and not is_gerund:
            return 30
        if name.startswith("number of ") and self._counts_named_things(start + 2, end):
            doubt += 12
        return (
            3
            + (end - start)
            + doubt
            + (6 if is_plural(self._words[end - 1]) or end - start > 1 else 12) * is_kind
            + self._oddness(start, end)
        )

    def _counts_named_things(self, start: int, end: int) -> bool:
        """Returns whether the words are like "petitions signed", where the facts name the petitions one by one."""
        nouns = set(map(singular, self._words[start:end]))
        is_described = VerbForm.PARTICIPLE in forms_of(self._words[end - 1]) and self._words[end] in PREPOSITIONS
        return is_described and not nouns.isdisjoint(self._glossary.instances | {"person"})

    def _find_noun(self, start: int) -> Ends:
        for end in self._runs(start, 3):
            is_thing = self._words[start - 1] == "first" and self._text(start, end) in self._glossary.instances
            if is_thing or (end - start > 1 and self._words[start] in _FOLDING):
                continue
            if _may_be_noun(self._words[end - 1]) and not quantities.unit(self._text(start, end)):
                yield (
                    end,
                    (0 if self._glossary.find(self._text(start, end)) else end - start) + self._oddness(start, end),
                )

    def _find_kind(self, start: int, plural: bool = False) -> Ends:
        for end in self._runs(start, 4):
            last, glossary = self._words[end - 1], self._glossary
            is_noun = _may_be_noun(last) or singular(last) in glossary.instances
            is_either = last in inflection.OWN_PLURAL or last == "staff"
            if (is_plural(last) != plural and not is_either) or not is_noun or last in _QUALIFIERS:
                continue
            cost = 0 if singular(last) in glossary.kinds else 3
            if cost and glossary.find(self._text(start, end)) is not None:
                cost = 8
            if cost and plural and end - start > 1 and VerbForm.THIRD in forms_of(last):
                cost += 3
            cost += 6 * (start > 0 and self._lexemes[end - 1].text[0].isupper())  # It is part of a name.
            odd = [
                one
                for one in self._words[start : end - 1]
                if is_plural(one) or one in SUPERLATIVES or one in _QUALIFIERS
            ]
            yield end, cost + 3 * len(odd) + (self._oddness(start, end) if cost else 0)

    def _find_kinds(self, start: int) -> Ends:
        return self._find_kind(start, plural=True)

    def _find_superlative(self, start: int) -> Ends:
        return self._if(start, self._words[start] in SUPERLATIVES)

    def _find_quoted(self, start: int) -> Ends:
        end = start
        while end < len(self._lexemes) and self._lexemes[end].is_quoted:
            end += 1
        return iter([(end, 0)] if end > start else [])

    def _find_named(self, start: int) -> Ends:
        first = start + (self._words[start] == "the")
        if self._words[start] == "you":  # It is a pronoun, even where the facts are about "you".
            return
        is_proper = True
        for place in range(first, min(first + 6, len(self._lexemes))):
            text = self._lexemes[place].text
            is_proper &= text[0].isupper() or (
                place > first and text[0].isdigit() and self._lexemes[place].word == text
            )
            if self._text(first, place + 1).casefold() in self._glossary.kinds_of:
                yield place + 1, 0 if is_proper else 1
            elif is_proper and (self._is_content(first) or (first and len(text) == 1)):
                is_ordinary = place == 0 and bool(inflection.lemmas(self._words[0]))
                yield place + 1, 6 if is_ordinary else 2

    def _find_names(self, start: int) -> Ends:
        """A list of two names or more."""
        for end, cost in self._find_named(start):
            following = end + (self._words[end] == ",")
            if self._words[following] == "and" and following + 1 < len(self._lexemes):
                yield from ((last, cost + more) for last, more in self._find_named(following + 1))
            elif end < following < len(self._lexemes):
                yield from ((last, cost + more) for last, more in self._find_names(following))

    # Verbs

    def _find_auxiliary(self, start: int) -> Ends:
        return self._if(start, self._words[start] in AUXILIARIES)

    def _find_preposition(self, start: int) -> Ends:
        return self._if(start, self._words[start] in PREPOSITIONS)

    def _find_participle(self, start: int) -> Ends:
        return self._if(start, VerbForm.PARTICIPLE in forms_of(self._words[start]))

    def _find_verb(self, start: int) -> Ends:
        """Such as "pays", "must pay", "is entitled to" and "falls due"."""
        place = start
        while self._words[place] in AUXILIARIES or self._words[place] in ("be", "been", "also"):
            place += 1
        if self._words[start:place] == ["have"]:
            yield place, 0
        if place < len(self._lexemes) and (forms_of(self._words[place]) or self._words[place] in _STATES):
            cost = 1 + (place == start and self._is_doubtful_verb(start))
            if self._words[start:place] in (["has"], ["have"]) and self._words[place + 2 : place + 3] == ["of"]:
                cost += 6  # "has measured emissions of 5 tonnes"
            yield (place := place + 1), cost
            while self._words[place] in _AFTER_VERB or (
                self._words[place - 1] == "to" and forms_of(self._words[place])
            ):
                yield (place := place + 1), cost

    def _is_doubtful_verb(self, place: int) -> bool:
        following = self._words[place + 1]
        takes_object = following in DETERMINERS or (bool(following) and self._lexemes[place + 1].value is not None)
        return self._words[place] not in AUXILIARIES and _may_be_noun(self._words[place]) and not takes_object

    def _starts_predicate(self, place: int) -> bool:
        while self._words[place] in _ADVERBS or (
            self._words[place].endswith("ly") and not forms_of(self._words[place])
        ):
            place += 1
        word = self._words[place]
        is_name = bool(word) and place > 0 and self._lexemes[place].text[0].isupper()
        return not is_name and (word in AUXILIARIES or bool(forms_of(word) - {VerbForm.GERUND}))

    # Stretches for the main grammar

    def _wild(self, start: int, cost: int, may_strand: bool = False) -> Ends:
        """The more of a sentence is left to the main grammar, and the more figures are in that, the more it costs."""
        for place in range(start, len(self._lexemes)):
            word = self._words[place]
            if word in STOPS:
                return
            cost += 2 + 3 * (self._lexemes[place].value is not None) + 3 * (word in (",", "whose"))
            if word in _JOINERS and self._starts_predicate(place + 1) and not self._is_doubtful_verb(place + 1):
                cost += 3
            is_stranded = word in PREPOSITIONS and word not in ("off", "out", "up", "down", "in", "away", "on")
            if word not in _NEVER_LAST and (may_strand or not is_stranded):
                yield place + 1, cost + 2 * (word in AUXILIARIES or (word in PREPOSITIONS and not may_strand))

    def _find_words(self, start: int) -> Ends:
        return self._wild(start, 3)

    def _find_predicate(self, start: int, may_strand: bool = False) -> Ends:
        if not self._starts_predicate(start):
            return iter(())
        return self._wild(start, 3 + self._is_doubtful_verb(start), may_strand)

    def _find_gapped(self, start: int) -> Ends:
        return self._find_predicate(start, may_strand=True)

    def _find_phrase(self, start: int) -> Ends:
        word = self._words[start]
        is_verbal = bool(forms_of(word) & {VerbForm.PARTICIPLE, VerbForm.GERUND})
        if word in PREPOSITIONS or word == "not" or is_verbal:
            return self._wild(start, 3)
        is_adjective = "adj" in inflection.lemmas(word) and word not in _RESERVED
        return self._wild(start, 5) if is_adjective or word in ("a", "an") else iter(())


def fraction_of(lexemes: Sequence[Lexeme]) -> Fraction | None:
    """Returns the number that words such as "half", "a third", "two-thirds" and "3/4" stand for."""
    *counts, last = " ".join(lexeme.word for lexeme in lexemes).replace("-", " ").split() or [""]
    if len(counts) == 2 and counts[1] == "/" and counts[0].isdigit() and last.isdigit() and int(last):
        return Fraction(int(counts[0]), int(last))
    parts = FRACTIONS.get(last) or FRACTIONS.get(last.removesuffix("s"))
    if parts is None or len(counts) > 1 or not (counts or last == "half"):
        return None
    count = quantities.amount_at("one" if counts in ([], ["a"]) else counts[0], 0)
    return Fraction(count.amount) / parts if count is not None and not count.dimension else None


def ordinal_of(word: str) -> int | None:
    if word[:-2].isdigit() and len(word) < 7 and word[-2:] in ("st", "nd", "rd", "th"):
        return int(word[:-2])
    return ORDINALS.index(word) + 1 if word in ORDINALS else None
