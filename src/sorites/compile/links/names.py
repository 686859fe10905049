"""Links that come from what a name says: its noun, and its likeness to another name."""

from collections.abc import Sequence

from sorites.compile.links.collector import Links, of, with_argument
from sorites.compile.links.kinds import LinkName
from sorites.english.arguments import general, slots
from sorites.english.lexicon import inflection, words
from sorites.english.patterns import being_a, pattern, words_of
from sorites.english.phrases import Kind, Name, Nominal, Phrase, Word, being, kind_phrases
from sorites.english.spelling import letters
from sorites.logic import BodyItem, Literal, Predicate, Rule, Term, Variable

_ANY_ONE = Variable("N")
_NAMING = tuple(
    pattern(f"{start} <object>")
    for start in (
        "be known as",
        "was known as",
        "be called",
        "be nicknamed",
        "do go by",
        "do trade as",
        "be trading as",
    )
)


def link_names(links: Links) -> None:
    unowned = [name for name in links.vocabulary.names.values() if not name.owned]
    for name in unowned:
        _link_noun(links, name)
    _link_generic_names(links, unowned)
    _link_like_names(links)
    _link_aliases(links)


def _link_aliases(links: Links) -> None:
    """Offers that the two names of "Bartel is also known as Bix" are one."""
    for wording in _NAMING:
        for row in sorted(links.facts.get(wording.key, ()) if links.is_written(wording) else (), key=str):
            one, other = (links.vocabulary.names.get(str(term)) for term in row)
            if one and other and not links.is_sought(wording):
                link_same(links, one, other)


def _has_article(name: Name) -> bool:
    return name.text.startswith("the ")


def _leading_words(name: Name) -> list[str]:
    """Returns the words of a name that come before any "of": "bank" for "the Bank of Leeds"."""
    return name.key.split(" of ")[0].split()


def _ends_in_label(said: list[str]) -> bool:
    """Returns whether the last word only tells one thing from another, as in "Room 12" and "Block A"."""
    return len(said) > 1 and (len(said[-1]) == 1 or any(map(str.isdigit, said[-1])))


def _is_one_bare_word(name: Name) -> bool:
    return len(_leading_words(name)) == 1 and not _has_article(name)


# The noun in a name


def _link_noun(links: Links, name: Name) -> None:
    """Offers that the red car is a car and may be red, and that Room 12 may be a room."""
    if name.nominal is None or name.proper:
        if not _is_one_bare_word(name):
            _link_proper_noun(links, name)
    elif _has_article(name):
        _link_common_noun(links, name, name.nominal)


def _link_proper_noun(links: Links, name: Name) -> None:
    said = _leading_words(name)
    if _ends_in_label(said):
        said.pop()
    for start in range(len(said)):
        kind = being_a(" ".join(said[start:]))
        if links.is_known(kind):
            links.offer(LinkName.NOUN_IN_NAME, of(kind, name.key), [], sure=False)


def _link_common_noun(links: Links, name: Name, nominal: Nominal) -> None:
    *qualities, noun = _descriptions(nominal)
    head = being(Kind(Nominal((), nominal.head)))
    for phrase in (noun, head, *qualities, *map(being, nominal.modifiers)):
        if links.is_known(phrase):
            links.offer(LinkName.NOUN_IN_NAME, of(phrase, name.key), [], sure=phrase is noun and not name.plural)


def _descriptions(nominal: Nominal) -> list[Phrase]:
    """Returns what holds of anything that `nominal` describes, with its noun last."""
    return kind_phrases(nominal) or [being(Kind(nominal))]


# A name that may stand for every thing of a kind


def _link_generic_names(links: Links, names: Sequence[Name]) -> None:
    """Offers that a rule such as "The applicant is eligible if ..." may be about every applicant."""
    described = {rule.head.args[0] for rule in links.rules if rule.head.args and not rule.body}
    kinds: dict[Term, Phrase] = {}
    roles: set[Term] = set()  # Only rules speak of these, and nothing is said to be of their kind.
    for name in names:
        kind = _kind_named(name)
        is_implied = kind and links.is_known(kind) and not links.is_written(kind) and name.key.endswith(("s", "men"))
        if kind is not None and (links.is_stated(kind) or is_implied):
            kinds[name.key] = kind
        elif name.nominal and name.nominal.head.key in words.PEOPLE and name.key not in described:
            roles.add(name.key)
    if not kinds and not roles:
        return
    for rule in links.rules:
        for subject in dict.fromkeys(literal.args[0] for literal in rule.literals if literal.args):
            if subject in kinds:
                _link_generic(links, rule, subject, [of(kinds[subject], _ANY_ONE)])
            elif subject in roles and _is_about(rule, subject):
                _link_generic(links, rule, subject, [])


def _kind_named(name: Name) -> Phrase | None:
    """Returns the kind that the whole of `name` may stand for, or None."""
    if name.nominal is not None and not name.proper:
        if not _has_article(name):
            return _being_noun(Word(name.nominal.key, name.text))
        *qualities, noun = _descriptions(name.nominal)
        if qualities or noun.kind is None:
            return None
        return noun
    if _is_one_bare_word(name):
        singular = inflection.plural_noun(name.key)
        if singular is None or singular.key == name.key:
            return _being_noun(Word(name.key, name.text))
        return being_a(singular.key)
    if _ends_in_label(_leading_words(name)):
        return None
    return being_a(name.key)


def _being_noun(word: Word) -> Phrase | None:
    """Returns a phrase such as "is butter", or None if `word` cannot be a noun."""
    if "noun" in inflection.lemmas(words_of(word)[-1]):
        return being(word)
    return None


def _is_about(rule: Rule, subject: Term) -> bool:
    """Returns whether both the head of `rule` and one of its conditions have `subject` as their subject."""
    return rule.head.args[:1] == (subject,) and any(literal.args[:1] == (subject,) for literal in rule.conditions)


def _link_generic(links: Links, rule: Rule, subject: Term, kinds: list[Literal]) -> None:
    def opened(literal: Literal) -> tuple[Term, ...]:
        return tuple(_ANY_ONE if term == subject else term for term in literal.args)

    body = [item.at(opened(item.literal)) for item in rule.body]
    links.offer(LinkName.GENERIC_NAME, rule.head.at(opened(rule.head)), [*kinds, *body], sure=False)


# Two names for one thing


def _link_like_names(links: Links) -> None:
    names = links.vocabulary.names
    by_letters: dict[str, Name] = {}
    for name in names.values():
        twin = by_letters.setdefault(_name_letters(name), name)
        if twin is not name:
            link_same(links, twin, name)
        for form in _short_forms(name):
            short = names.get(form)
            if short is not None and (short.proper or not short.nominal):
                link_same(links, short, name)
        for form in _initials(name):
            if (short := names.get(form)) is not None and short.text.removeprefix("the ").isupper():
                link_same(links, short, name)


def _initials(name: Name) -> list[str]:
    """Returns "usa" and "us" for "the United States of America", and nothing for a person's name."""
    said = [word[0].lower() for word in name.text.split() if word[0].isupper() and word.isalpha()]
    return ["".join(said[:length]) for length in range(2, len(said) + 1) if _has_article(name)]


def _name_letters(name: Name) -> str:
    """Returns a string that is the same for the spellings of one name. A name with a digit has only one."""
    if any(map(str.isdigit, name.key)):
        return name.key
    if name.nominal:
        return letters(name.nominal.key)
    return letters(name.key.replace("days", "day"))


def _short_forms(name: Name) -> list[str]:
    """Returns forms such as "Dana" and "Whitlock" for "Dr Dana Whitlock", but not "Hall" for "Main Hall"."""
    if name.key.endswith("'s"):
        return [name.key.removesuffix("'s")]
    said = name.key.split()
    if not name.proper or len(said) < 2:
        return []
    first, last = said[0], said[-1]
    if first in words.TITLES:
        forms = [" ".join(said[1:]), said[1], last]
        if len(said) > 2:
            forms.append(f"{first} {last}")
        return forms
    if last in words.ABBREVIATIONS or (name.nominal and name.text.split()[-1][0].isupper()):
        return [" ".join(said[:-1]), last]
    is_personal = not _has_article(name) and len(said) < 4 and all(word.isalpha() and len(word) > 1 for word in said)
    if is_personal and not all(map(inflection.lemmas, said)):
        return [first, last]
    return []


def link_same(
    links: Links, one: Name, other: Name | Variable, sure: bool = False, provided: Sequence[Literal | BodyItem] = ()
) -> None:
    """Offers that whatever holds of `one` holds of `other`, and the reverse, where the `provided` conditions do."""
    other_term: Term = other.key if isinstance(other, Name) else other
    other_text = other.text if isinstance(other, Name) else "someone who is named"
    advice = words.Advice(
        f"the answer depends on whether {one.text} is {other_text}",
        "Write each name the same way throughout.",
    )
    # A sure link is a step in proofs, so it only carries what is said of "Ann's manager" to and from that manager.
    carried = _said_of(links, one) if sure else links.written
    for phrase in links.written.values():
        is_carried = phrase.key in carried
        if not is_carried and phrase.key not in links.asked:
            continue
        for literal, position in _places_of_names(phrase):
            of_one = with_argument(literal, position, one.key)
            of_other = with_argument(literal, position, other_term)
            links.offer(LinkName.SAME_NAME, of_one, [of_other, *provided], sure, advice=advice)
            if is_carried:
                links.offer(LinkName.SAME_NAME, of_other, [of_one, *provided], sure, advice=advice)


def _said_of(links: Links, name: Name) -> set[Predicate]:
    return {literal.predicate for rule in links.rules for literal in rule.literals if name.key in literal.args}


def _places_of_names(phrase: Phrase) -> list[tuple[Literal, int]]:
    """Returns `phrase` and then its denial, each with every position that a name can fill."""
    figures = slots(phrase)
    positions = [position for position in range(phrase.arity) if position not in figures]
    affirmed = general(phrase)
    return [(literal, position) for literal in (affirmed, affirmed.complement()) for position in positions]
