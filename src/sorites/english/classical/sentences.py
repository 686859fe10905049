"""Reads a whole sentence or question. Its forms are tried in the order in which `_Reader.sentence` lists them."""

from collections.abc import Iterator
from functools import cache, lru_cache, partial
from itertools import product

from sorites.english.classical import atoms
from sorites.english.classical.atoms import Setting, is_known
from sorites.english.classical.phrases import NounPhrase, Phrases
from sorites.english.classical.tokens import (
    ANY_AS_SOME,
    AUXILIARIES,
    NOT_BOTH,
    OR_BOTH,
    SUBJECT_PRONOUNS,
    THEY,
    Conventions,
    Meanings,
    Worded,
    Words,
    after,
    around,
    is_logical,
    without_comma,
    words_of,
)
from sorites.english.lexicon import inflection
from sorites.english.lexicon.words import CLASSES, MUTUAL_NOUNS, MUTUAL_QUALITIES, REFUSED, WEATHER_VERBS, may_be_person
from sorites.english.trouble import TroubleError
from sorites.logic.first_order import (
    Compound,
    Connective,
    Proposition,
    Quantified,
    free_variables,
    joined,
    names_in,
    negation,
    substituted,
)

MAX_WORDS = 70
_PRONOUNS = SUBJECT_PRONOUNS | CLASSES["THEM"]
_DENIALS = ("it is not the case that", "it is false that", "it is not true that")
_IFS = ("if", "whenever", "when", "as long as", "provided that")
_INDEFINITE = ("some", "any", "a")
_MUTUAL = {*MUTUAL_NOUNS, *MUTUAL_QUALITIES, "together", "meet", "agree", "differ", "alike"}
_LONGEST_NAME = 6  # words


@lru_cache(maxsize=1 << 14)
def read_sentence(text: str, conventions: Conventions, kinds: frozenset[str] = frozenset()) -> Proposition:
    """Raises TroubleError unless it has exactly one meaning. `kinds` are those of the rest of the text."""
    words = words_of(text)
    if len(words) > MAX_WORDS:
        raise TroubleError(0, f"it has over {MAX_WORDS} words", "Split it into several sentences.")
    names = sum(word[:1].isupper() and not words[place - 1][:1].isupper() for place, word in enumerate(words) if place)
    setting = Setting(conventions, kinds, has_one_name=names + words[0][:1].isupper() <= 1)
    reader = _Reader(setting)
    statements = _statements(words) if text.rstrip().endswith("?") and words[0] in AUXILIARIES else [words]
    found = {one for statement in statements if statement[0] for one in reader.whole(statement)}
    meanings = {_with_pronouns_resolved(one, words) for one in found}
    if len(meanings) != 1:
        raise _trouble(text, words, is_ambiguous=bool(meanings))
    (formula,) = meanings
    if formula is None:
        raise TroubleError(0, "it is not clear what its pronoun refers to", "Repeat the name.")
    return formula


def _statements(question: Words) -> Iterator[Words]:
    """Yields a yes/no question with its verb at each place where the subject might end."""
    verb, rest = question[0], question[1:]
    if rest[:1] == ("there",):
        yield ("there", verb, *rest[1:])
    rest = tuple(ANY_AS_SOME.get(word, word) for word in rest)
    for place in range(1, len(rest)):
        is_cut_short = rest[0] not in ("the", "a", "an") and rest[place][0].isupper()
        if not is_cut_short and (place == 1 or rest[0][0].islower() or rest[place - 1][0].isupper()):
            yield (*rest[:place], verb, *rest[place:])


def _trouble(text: str, words: Words, is_ambiguous: bool) -> TroubleError:
    if is_ambiguous:
        return TroubleError(0, "it can be read in two ways", "Mark its parts with 'both', 'either', 'then' or commas.")
    for word in words:
        if word in REFUSED and word not in ("some", "there", "only") and is_logical(word):
            return TroubleError(max(0, text.lower().find(word)), *REFUSED[word])
    if "and" in words and "or" in words:
        advice = "Group them with 'both', 'either' or a comma."
        return TroubleError(text.find(" or ") + 1, "'and' and 'or' are mixed with nothing to group them", advice)
    advice = "Use a form such as 'Every cat is grey or black', 'Some cats purr' or 'If ..., then ...', with no figures."
    return TroubleError(0, "it is not a form of sentence that the classical world reads", advice)


def _with_pronouns_resolved(formula: Proposition, words: Words) -> Proposition | None:
    """A pronoun that no quantifier binds stands for the one name before it that it can stand for."""
    if THEY not in free_variables(formula):
        return formula
    # The first word may be the "it" of "it is false that".
    first = next((place for place, word in enumerate(words) if word in _PRONOUNS and place), 0)
    before = f" {' '.join(words[:first]).casefold()} "
    names = [name for name in names_in([formula]) if f" {name} " in before and name != "it"]
    if words[first] != "it":
        things = [name for name in names[1:] if name.startswith("the ") and not may_be_person(name.split()[-1])]
        names = [name for name in names if name not in things]
    has_rival = any(word in CLASSES["SOMEONE"] | CLASSES["ANYONE"] for word in words[:first])
    return substituted(formula, THEY, names[0]) if len(names) == 1 and not has_rival else None


def _about_them(formula: Proposition) -> Proposition:
    """After "for all cats", the "something" of "if something purrs" is one of those cats."""
    is_rule = isinstance(formula, Quantified) and formula.is_universal
    return formula.body if isinstance(formula, Quantified) and is_rule else formula


def _linked(connective: Connective, lefts: Meanings, rights: Meanings) -> Meanings:
    return {Compound(connective, parts) for parts in product(lefts, rights)}


class _Reader:
    def __init__(self, setting: Setting) -> None:
        self._setting, self._phrases = setting, Phrases(setting)
        self._clauses = self._phrases.coordination(lambda words, _: self._clause(words))
        self._states = self._phrases.coordination(lambda words, _: self._being(words))
        self.sentence = cache(self._sentence)

    def whole(self, words: Words) -> Meanings:
        """Only at the start of a whole sentence does "a cat" or "someone who" speak of all of them."""
        general = self._general(words, is_whole=True)
        if general and words[0][0].isupper() and not is_known(words[0].lower(), "adj"):
            return general | self._named(words)  # "Guard dogs bark" could be about someone called Guard.
        return general or self.sentence(words)

    def _sentence(self, words: Words) -> Meanings:
        forms = (self._denial, self._conditional, self._scoped, self._existence, self._sufficiency, self._trailing)
        return next(filter(None, (form(words) for form in (*forms, self._clauses.read))), set())

    def _denial(self, words: Words) -> Meanings:
        if rest := after(words, *_DENIALS):
            return set(map(negation, self.sentence(rest)))
        return self.sentence(rest) if (rest := after(words, "it is true that", "it is the case that")) else set()

    def _conditional(self, words: Words) -> Meanings:
        """Reads "If A, then B", perhaps with "and vice versa"."""
        if (rest := after(words, *_IFS)) is None:
            return set()
        connective = Connective.IMPLIES
        if rest[-3:] == ("and", "vice", "versa"):
            rest, connective = without_comma(rest[:-3]), Connective.IFF
        meanings: Meanings = set()
        for condition, main in around(rest, "then") or around(rest, ","):
            if _PRONOUNS.isdisjoint((*condition, *main)) or not (bound := list(self._indefinites(condition))):
                meanings |= _linked(connective, self._antecedent(condition), self.sentence(main))
                continue
            for phrase, conditions in bound:
                bodies = _linked(connective, conditions, self.sentence(main))
                meanings |= {phrase.saying(body, "every") for body in bodies}
        return meanings

    def _antecedent(self, words: Words) -> Meanings:
        found = {phrase.saying(one, "some") for phrase, bodies in self._indefinites(words) for one in bodies}
        return found or self.sentence(words)

    def _indefinites(self, words: Words) -> Iterator[tuple[NounPhrase, Meanings]]:
        """Yields "someone" or "a cat" at the start of a condition, with what the condition says of them."""
        for place in range(1, len(words)):
            for phrase, is_plural in self._phrases.noun_phrases(words[:place], THEY):
                if phrase.force in _INDEFINITE:
                    yield phrase, self._clauses.read(("they" if is_plural else "it", *words[place:]))

    def _scoped(self, words: Words) -> Meanings:
        """Reads "For all cats, ..." and "For Ann, ..."."""
        meanings: Meanings = set()
        for scope, rest in around(after(words, "for") or (), ",")[:1]:
            if name := atoms.name_of(scope):
                return {substituted(body, THEY, name) for body in self.sentence(rest)}
            for phrase, _ in self._phrases.noun_phrases(scope, THEY):
                if phrase.force in ("every", "any"):
                    bodies = map(_about_them, self.sentence(rest))
                    meanings |= {phrase.saying(body) for body in bodies if THEY in free_variables(body)}
        return meanings

    def _existence(self, words: Words) -> Meanings:
        rest = after(words, "there is", "there are", "there exists", "there exist")
        if rest is None:
            return set()
        is_plural = words[1] in ("are", "exist")
        rest = ("some", *rest) if is_plural and rest[0] not in ("some", "no") else rest
        found = (phrase for phrase, plural in self._phrases.noun_phrases(rest, THEY) if plural == is_plural)
        forces = {"some": True, "a": True, "no": False}
        examples = [
            (Quantified(False, THEY, one.restriction), forces[one.force]) for one in found if one.force in forces
        ]
        return {example if is_affirmed else negation(example) for example, is_affirmed in examples}

    def _sufficiency(self, words: Words) -> Meanings:
        """Reads "Being a cat is sufficient for being grey"."""
        meanings: Meanings = set()
        for link in ("sufficient", "necessary", "necessary and sufficient"):
            for left, right in around(words, f"is {link} for"):
                sides = self._states.read(left), self._states.read(right)
                connective = Connective.IFF if " " in link else Connective.IMPLIES
                bodies = _linked(connective, *(reversed(sides) if link == "necessary" else sides))
                meanings |= {Quantified(True, THEY, body) for body in bodies}
        return meanings

    def _being(self, words: Words) -> Meanings:
        if rest := after(words, "not being", "not to be"):
            return self._phrases.complement(("not", *rest), False, THEY)
        return self._phrases.complement(rest, False, THEY) if (rest := after(words, "being", "to be")) else set()

    def _trailing(self, words: Words) -> Meanings:
        """Reads "B if A", "B only if A", "B if and only if A" and "B unless A"."""
        return {
            meaning
            for left, link, right in _trailing_links(words)
            for meaning in _by_link(link, self._clauses.read(left), self._clauses.read(right))
        }

    def _clause(self, words: Words) -> Meanings:
        if words[0] == "it" and words[-1].removesuffix("s") in WEATHER_VERBS:
            return self._phrases.predicate(words[1:], False, atoms.as_name(("it",)))
        if words[0] in SUBJECT_PRONOUNS:
            return self._phrases.predicate(words[1:], words[0] == "they", THEY)
        if rest := after(words, "not"):
            is_universal = rest[0] in ("every", "all", *CLASSES["EVERYONE"])
            return set(map(negation, self._general(rest, is_whole=False))) if is_universal else set()
        return self._named(words) or self._listed(words) or self._general(words, False) or self._existence(words)

    def _named(self, words: Words) -> Meanings:
        return {
            meaning
            for place in range(1, min(len(words), _LONGEST_NAME + 1))
            if (name := self._subject_name(words[:place], words[place]))
            for meaning in self._phrases.predicate(words[place:], False, name)
        }

    def _listed(self, words: Words) -> Meanings:
        """Reads "Either Ann or Bob is guilty". "Ann and Bob are married" is not about each of them alone."""
        if any(word.removesuffix("s") in _MUTUAL for word in words):
            return set()
        meanings: Meanings = set()
        words, ending = (words[:-1], words[-1:]) if words[-1] in (NOT_BOTH, OR_BOTH) else (words, ())
        for place in range(3, min(len(words), 3 * _LONGEST_NAME)):
            if not {"and", "or", "nor"}.isdisjoint(words[:place]) and atoms.name_of(words[place - 1 : place]):
                each = partial(self._said_of, words[place:], "and" in words[:place])
                meanings |= self._phrases.coordination(each).read((*words[:place], *ending))
        return meanings

    def _said_of(self, predicate: Words, is_plural: bool, words: Words, _: bool) -> Meanings:
        name = atoms.name_of(words)
        return self._phrases.predicate(predicate, is_plural, name) if name else set()

    def _subject_name(self, words: Words, verb: str) -> Worded | None:
        is_singular = verb in ("is", "was", "either", "neither", "never") or verb.endswith("s")
        if not is_singular and self._is_plural_kind(words[-1]):
            return None
        if name := atoms.name_of(words):
            return name
        # Before "is", a few plain words can only be a name, such as "vitamin A".
        is_bare = atoms.is_plain(words) and words[0] not in ("a", "an", "the") and words[0] not in CLASSES["OWN"]
        return atoms.as_name(words) if verb == "is" and is_bare and not words[0].lower().endswith("ing") else None

    def _is_plural_kind(self, word: str) -> bool:
        noun = inflection.plural_noun(word.lower())
        is_listed = noun is not None and (is_known(noun.text, "noun") or noun.key in self._setting.kinds)
        return is_listed and noun is not None and noun.text != word.lower()

    def _general(self, words: Words, is_whole: bool) -> Meanings:
        """Reads a clause whose subject is a quantifier or a bare plural."""
        meanings: Meanings = set()
        for place in range(1, len(words)):
            for phrase, is_plural in self._subjects(without_comma(words[:place]), words[place], is_whole):
                bodies = self._phrases.predicate(words[place:], is_plural, THEY)
                force = "every" if phrase.force == "a" else None
                if not bodies and phrase.force != "no":
                    bodies, force = self._with_proviso(words[place:], is_plural), "every"
                meanings |= {phrase.saying(body, force) for body in bodies}
        return meanings

    def _subjects(self, words: Words, verb: str, is_whole: bool) -> Iterator[tuple[NounPhrase, bool]]:
        if not words or verb == ",":
            return
        for left, right in around(words, f"and {words[0]}") if words[0] in ("every", "no") else ():
            pairs = product(*(self._phrases.noun_phrases(one, THEY) for one in (left, (words[0], *right))))
            for (one, is_plural), (other, _) in pairs:
                yield one._replace(restriction=joined(Connective.OR, [one.restriction, other.restriction])), is_plural
        for phrase, is_plural in self._phrases.noun_phrases(words, THEY):
            is_generic = phrase.force in ("a", "any") or (words[0] in CLASSES["SOMEONE"] and len(words) > 1)
            if is_generic and is_whole:
                yield phrase._replace(force="every"), is_plural
            elif not is_generic:
                yield phrase, is_plural
        if not is_logical(words[0]) and words[0] not in ("a", "an", "the") and self._may_be_plural(words, verb):
            for restriction in self._phrases.nominal((words[0].lower(), *words[1:]), True, THEY):
                yield NounPhrase("every", THEY, restriction), True

    def _may_be_plural(self, words: Words, verb: str) -> bool:
        """ "James can swim" and "James liked Ann" are not about jameses."""
        first = words[0].lower()
        if len(words) > 1 and not inflection.lemmas(first) and atoms.is_third_person(words[1]):
            return False  # "Ann takes pride in her work" is not about "Ann takes".
        is_shown = verb in ("are", "do", "either", "have") or verb in inflection.lemmas(verb).get("verb", ())
        return len(words) > 1 or self._is_plural_kind(words[0]) or (is_shown and verb not in CLASSES["MODAL"])

    def _with_proviso(self, words: Words, is_plural: bool) -> Meanings:
        """Reads the "can vote if they are tall" that follows "every member"."""
        return {
            meaning
            for left, link, right in _trailing_links(words)
            if not _PRONOUNS.isdisjoint(right)
            for meaning in _by_link(link, self._phrases.predicate(left, is_plural, THEY), self._clauses.read(right))
        }


def _trailing_links(words: Words) -> Iterator[tuple[Words, str, Words]]:
    for link in ("if and only if", "only if", "unless", *_IFS):
        for left, right in around(words, link):
            yield left, link, right


def _by_link(link: str, mains: Meanings, conditions: Meanings) -> Meanings:
    if link == "if and only if":
        return _linked(Connective.IFF, mains, conditions)
    if link == "only if":
        return _linked(Connective.IMPLIES, mains, conditions)
    return _linked(Connective.IMPLIES, set(map(negation, conditions)) if link == "unless" else conditions, mains)
