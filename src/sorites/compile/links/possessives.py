"""Links between "Ann's licence is valid", "L1 is Ann's licence", "Ann holds L1" and "Ann has a valid licence"."""

from dataclasses import replace

from sorites.compile.links.collector import OBJECT, Links, of, with_argument
from sorites.compile.links.kinds import LinkName
from sorites.compile.links.names import link_same
from sorites.english.arguments import SUBJECT, general
from sorites.english.lexicon import inflection, senses
from sorites.english.lexicon.adjectives import LACKING
from sorites.english.patterns import FIGURE, pattern, plain_word, words_of
from sorites.english.phrases import HOLE, Kind, Name, Nominal, Phrase, Verb, Word, being, kind_phrases, relation
from sorites.logic import Absent, Comparator, Compare, Literal, Term

_LACKED = [being(plain_word(word)) for word in sorted(LACKING - {"absent"})]  # An absent child is still a child.
_OWNING_VERBS = ("have", "hold", "own")
_HOLDING = [pattern(f"do {verb} <object>") for verb in _OWNING_VERBS]
_OWNS = pattern("do own <object>")


def link_possessives(links: Links) -> None:
    for phrase in links.phrases():
        if phrase.part is None or not phrase.part.text or phrase.bounds:
            continue
        if phrase.pieces == (FIGURE,):
            _link_figure(links, phrase, Nominal((), phrase.part))
        else:
            _link_part(links, phrase, Nominal((), phrase.part))
    owned = [name for name in links.vocabulary.names.values() if name.owned]
    meant: dict[str, str] = {}
    for name in sorted(owned, key=lambda name: len(name.key)):  # "Ann's mother" before "Ann's mother's mother"
        _link_owned(links, name, meant)
    for phrase in links.phrases():
        first = phrase.pieces[0]
        if isinstance(first, Kind) and phrase.key == relation(first.nominal).key:
            _link_relation(links, phrase, first.nominal)


def _belongs(noun: Nominal, thing: Term, owner: Term) -> Literal:
    """Returns the literal which says that `thing` is the `noun` of `owner`."""
    return Literal(relation(noun).key, (thing, owner))


def _link_figure(links: Links, phrase: Phrase, noun: Nominal) -> None:
    """Lets "Ann's income is $5" answer "What is Ann's income?" and "Does Ann have an income?"."""
    figure = general(phrase)
    if links.is_written(relation(noun)) and not links.is_used(relation(noun)):
        links.offer(LinkName.FIGURE_AS_THING, _belongs(noun, figure.args[1], SUBJECT), [figure], sure=True)
    having = Phrase("do", (Verb("have", "have"), noun._replace(determiner="a")))
    if links.is_written(having):
        links.offer(LinkName.FIGURE_HAD, of(having, SUBJECT), [figure], sure=False)


def _link_part(links: Links, phrase: Phrase, noun: Nominal) -> None:
    """Links "X's licence is valid" to "Y is X's licence" and "Y is valid"."""
    name = LinkName.PART_OF_OWNER
    of_owner = general(phrase)
    of_thing = with_argument(general(links.use(replace(phrase, part=None))), 0, OBJECT)
    links.use(relation(noun))
    belongs = _belongs(noun, OBJECT, SUBJECT)
    links.offer(name, of_owner, [belongs, of_thing], sure=True)
    links.offer(name, of_owner.complement(), [belongs, of_thing.complement()], sure=True)
    if links.is_stated_or_denied(phrase):
        links.offer(name, of_thing, [of_owner, belongs], sure=noun.key == "owner")
        for thing, owner in links.owned_names(noun):
            links.equates(name, with_argument(of_thing, 0, thing.key), with_argument(of_owner, 0, owner), sure=True)


def _link_owned(links: Links, name: Name, meant: dict[str, str]) -> None:
    """Makes "Ann's manager" whoever the facts say it is, or else a thing of its own.

    `meant` maps each such name to the one thing that it was found to be, and is added to.
    """
    assert name.owned is not None
    noun, owner = name.owned
    owner = meant.get(owner, owner)
    links.use(relation(noun))
    kinds = [links.use(kind) for kind in kind_phrases(noun)]
    _link_kin(links, name.key, noun, owner)
    things = _things_owned(links, noun, kinds, owner)
    for thing in sorted(things - {name.key}):
        link_same(links, name, links.vocabulary.names.get(thing) or Name(thing, thing), sure=len(things) == 1)
    if len(things) == 1:
        (meant[name.key],) = things
    if things:
        return
    links.offer(LinkName.OWNED_NAME, _belongs(noun, name.key, owner), [], sure=True)
    for kind in kinds:
        links.offer(LinkName.OWNED_NAME, of(kind, name.key), [], sure=True)
    if links.is_concluded(relation(noun)) or relation(noun).key in links.tabled:
        another = (_belongs(noun, OBJECT, owner), Compare(Comparator.UNEQUAL, OBJECT, name.key))
        link_same(links, name, OBJECT, sure=False, provided=another)


def _link_kin(links: Links, relative: str, noun: Nominal, owner: str) -> None:
    """Offers that Ann's daughter may be what a rule means by Ann's child."""
    if noun.key in senses.KIN and links.is_written(relation(wider := Nominal((), plain_word(senses.KIN[noun.key])))):
        body = [_belongs(noun, relative, owner)]
        links.offer(LinkName.OWNED_NAME, _belongs(wider, relative, owner), body, sure=False)


def _things_owned(links: Links, noun: Nominal, kinds: list[Phrase], owner: str) -> set[str]:
    """Returns the things that facts call the `noun` of `owner`, and those of the right `kinds` that `owner` holds."""
    facts = links.facts
    things = {str(thing) for thing, its_owner in facts.get(relation(noun).key, ()) if its_owner == owner}
    if not kinds:
        return things
    for holding in _HOLDING:
        for holder, thing in facts.get(holding.key, ()):
            if holder == owner and all((thing,) in facts.get(kind.key, ()) for kind in kinds):
                things.add(str(thing))
    return things


def _link_relation(links: Links, phrase: Phrase, noun: Nominal) -> None:
    """Links `phrase`, which is such as "is the manager of", to the other ways of having a manager."""
    for other in links.phrases():
        had = _object_had(other)
        if had is not None and had.key.endswith(noun.key):
            _link_had(links, other, had, noun)
    if any(map(_is_role, links.vocabulary.spellings[phrase.key])):
        _link_held(links, noun)
        _link_named_role(links, noun)
    for verb in _verbs_behind(noun.key):
        for operator in ("do", "did"):
            _link_agent_noun(links, phrase, Phrase(operator, (Verb(verb, verb), HOLE)))


def _object_had(phrase: Phrase) -> Nominal | None:
    """Returns the "valid licence" of "holds a valid licence", or None if `phrase` has another form."""
    if phrase.operator != "do" or phrase.part is not None or phrase.adverbs:
        return None
    match phrase.pieces:
        case (verb, Nominal() as had) if verb.key in _OWNING_VERBS:
            return had
    return None


def _is_role(phrase: Phrase) -> bool:
    """Returns whether `phrase` was written as a possessive or with "the", and not as "is a friend of"."""
    first = phrase.pieces[0]
    return isinstance(first, Kind) and first.nominal.determiner == "role"


def _not_lacked(links: Links, had: Nominal) -> list[Absent]:
    """Returns the conditions that keep "Sef's passport is missing" from giving "Sef has a passport"."""
    if any(word.key in LACKING for word in had.modifiers):
        return []
    return [Absent(of(quality, OBJECT)) for quality in _LACKED if links.is_stated(quality)]


def _link_had(links: Links, phrase: Phrase, had: Nominal, noun: Nominal) -> None:
    """Offers that whoever's child is ill has an ill child."""
    count = len(words_of(had)) - len(words_of(noun))
    qualities = [links.use(being(word)) for word in had.modifiers[:count]]
    if words_of(had)[count:] != words_of(noun) or len(qualities) != count:
        return
    name, having = LinkName.HAS_OWNED, of(phrase, SUBJECT)
    adjectives, _ = had.split()
    sure = len(adjectives) >= count or all(map(links.is_written, qualities))
    owning = [_belongs(noun, OBJECT, SUBJECT), *(of(quality, OBJECT) for quality in qualities)]
    links.offer(name, having, [*owning, *_not_lacked(links, had)], sure)
    if len(qualities) != 1:
        return
    (quality,) = qualities
    of_part = replace(quality, part=plain_word(noun.key))
    if links.is_known(of_part):
        links.equates(name, having, of(of_part, SUBJECT), sure)
    if links.is_stated(phrase):
        for thing, owner in links.owned_names(noun):
            links.offer(name, of(quality, thing.key), [of(phrase, owner)], sure)


def _link_held(links: Links, noun: Nominal) -> None:
    """Offers that a licence which Ann holds is Ann's licence."""
    kinds = kind_phrases(noun)
    if not kinds or not all(map(links.is_known, kinds)):
        return
    for holding in filter(links.is_known, _HOLDING):
        body = [Literal(holding.key, (SUBJECT, OBJECT)), *(of(kind, OBJECT) for kind in kinds)]
        links.offer(LinkName.HELD, _belongs(noun, OBJECT, SUBJECT), body, sure=True)


def _link_named_role(links: Links, noun: Nominal) -> None:
    """Links "Ann's manager is Eve", where "Eve" is read as an attribute, to "Eve is Ann's manager"."""
    names = links.vocabulary.names.values()
    if not any(name.owned for name in names):
        return
    for name in names:
        if name.proper and links.is_written(attribute := being(Word(name.key, name.text))):
            named = _belongs(noun, name.key, SUBJECT)
            body = [_belongs(noun, OBJECT, SUBJECT), of(attribute, OBJECT)]
            links.offer(LinkName.OWNED_IS_NAMED, named, body, sure=True)
            links.offer(LinkName.OWNED_IS_NAMED, of(attribute, name.key), [named], sure=True)


def _link_agent_noun(links: Links, role: Phrase, action: Phrase) -> None:
    """Links "is the owner of" to "owns". For any other verb, the link is ambiguous."""
    if not links.is_known(action):
        return
    being_one, doing = Literal(role.key, (OBJECT, SUBJECT)), Literal(action.key, (OBJECT, SUBJECT))
    sure = action.key == _OWNS.key
    if sure or not links.is_stated(action):
        links.offer(LinkName.AGENT_NOUN, doing, [being_one], sure)
    if sure or not links.is_stated(role):
        links.offer(LinkName.AGENT_NOUN, being_one, [doing], sure)


def _verbs_behind(noun: str) -> list[str]:
    """Returns the verbs that a noun such as "owner", "manager" or "supervisor" may be made from."""
    if not noun.endswith(("er", "or")):
        return []
    stems = [noun[:-1], noun[:-2], noun[:-2] + "e", noun[:-3]]
    return [stem for stem in stems if stem in inflection.lemmas(stem).get("verb", ())]
