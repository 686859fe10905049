"""Links between an object that is described ("has a dog") and one that is named ("has Rex")."""

from collections import Counter
from dataclasses import replace

from sorites.compile.links.collector import OBJECT, Links, of, with_argument
from sorites.compile.links.kinds import LinkName
from sorites.english.arguments import argument_position, general
from sorites.english.lexicon import adjectives, words
from sorites.english.phrases import Kind, Name, Nominal, Phrase, Verb, Word, kind_phrases
from sorites.english.resolve.persons import PERSONHOOD, names_person
from sorites.logic import Absent, Literal, Rule, Term

_MOST = 100_000  # predicates; a bound on those that are made by opening one object after another
_WHICH_OF_THEM = words.Advice(
    "the answer depends on whom a description such as 'for guests staying a week' takes in",
    "Make it a condition: 'If a guest stays a week, then parking is free for the guest.'",
)


class _Described:
    """One described object of one predicate, and the `frame` that is left when it is taken out."""

    def __init__(self, spellings: list[Phrase], place: int, nominal: Nominal) -> None:
        self.phrase = phrase = spellings[0]
        self.place = place
        self.nominal = nominal
        self.frame = phrase.opened(place)
        self.literal = general(phrase)
        self._position = argument_position(phrase, place)
        verb = phrase.pieces[0]
        is_possessing = isinstance(verb, Verb) and verb.key in words.POSSESSING_VERBS
        self.is_possessed = is_possessing and place == 1 and phrase.operator in ("do", "did")
        written = [piece for spelling in spellings for piece in spelling.pieces if isinstance(piece, Nominal)]
        is_bare = any(one.key == nominal.key and not one.determiner for one in written)
        # "Likes dogs" and "may borrow a book" can be about every one; "has a dog" and "bought a book" are about some.
        self.is_generic = not self.is_possessed and (is_bare or phrase.operator not in ("do", "did", "be", "was"))
        is_relational = isinstance(verb, Kind) and place == 2  # A holder of tickets holds a ticket.
        self.is_existential = self.is_possessed or is_relational or not is_bare

    @property
    def noun(self) -> Nominal:
        """Returns the object without its determiner: "dues" for "their dues"."""
        return self.nominal._replace(determiner="")

    @property
    def is_lacked(self) -> bool:
        """Returns whether the phrase says that there is no such thing, as "has a missing signature" does."""
        return self.is_possessed and any(word.key in adjectives.LACKING for word in self.nominal.modifiers)

    def framed(self, term: Term) -> Literal:
        """Returns the frame, with `term` in place of the description."""
        args = self.literal.args
        return Literal(self.frame.key, (*args[: self._position], term, *args[self._position :]))


def link_objects(links: Links) -> None:
    known = set(links.vocabulary.spellings)
    by_frame = _open_objects(links, known)
    if not by_frame:
        return
    names = _names_by_noun(links)
    has_passive = any("by" in phrase.units for phrase in links.written.values())
    for frame, sharing in by_frame.items():
        if frame in known or len(sharing) > 1 or has_passive:
            for described in sharing:
                links.use(described.phrase)
                links.use(described.frame)
                _link_named(links, described, names.get(described.noun.key, []))
                _link_instances(links, described)
        _link_descriptions(links, sharing)
        _link_misread_verbs(links, sharing)


def _open_objects(links: Links, known: set[str]) -> dict[str, list[_Described]]:
    """Returns every described object, by its frame. The frames that are opened in their turn are added to `known`."""
    by_frame: dict[str, list[_Described]] = {}
    pending = [spellings for spellings in links.vocabulary.spellings.values() if not spellings[0].bounds]
    shapes = Counter(spellings[0].shape for spellings in pending)
    for spellings in pending:
        for place, piece in enumerate(spellings[0].pieces):
            if not isinstance(piece, Nominal):
                continue
            described = _Described(spellings, place, piece)
            frame = described.frame
            by_frame.setdefault(frame.key, []).append(described)
            _link_qualified(links, described)
            # With two described objects, the facts may name both.
            if frame.key not in known and shapes[frame.shape] > 1 and len(known) < _MOST:
                known.add(frame.key)
                pending.append([frame])
    return by_frame


def _names_by_noun(links: Links) -> dict[str, list[Name]]:
    """Returns each name under its own words, and under those of its noun."""
    names: dict[str, list[Name]] = {}
    for name in links.vocabulary.names.values():
        names.setdefault(name.key, []).append(name)
        if name.nominal and name.nominal.key != name.key:
            names.setdefault(name.nominal.key, []).append(name)
    return names


def _link_named(links: Links, described: _Described, names: list[Name]) -> None:
    """Links the butter of "contains butter" to that of "Butter is a dairy product". A key may not be the key."""
    determiner = described.nominal.determiner
    for name in names:
        named = described.framed(name.key)
        is_same = not name.text.startswith("the ") and not determiner
        links.implies(LinkName.NAMED_OBJECT, named, described.literal, sure=is_same or determiner in ("a", "any"))
        links.implies(LinkName.NAMED_OBJECT, described.literal, named, sure=is_same)


def _link_instances(links: Links, described: _Described) -> None:
    """Links "has a dog" to "has Y" and "Y is a dog"."""
    whole, opened = described.literal, described.framed(OBJECT)
    kinds = [links.use(kind) for kind in kind_phrases(described.nominal)]
    instance = [of(kind, OBJECT) for kind in kinds]
    is_own = described.nominal.determiner == "their"
    fitting: list[Literal | Absent] = [*instance, *_not_impersonal(links, described.nominal)]
    links.offer(LinkName.INSTANCE, whole, [opened, *fitting], sure=described.is_existential and not is_own)
    links.offer(LinkName.INSTANCE, opened.complement(), [whole.complement(), *fitting], sure=not is_own)
    if is_own:
        _link_own(links, described)
    if described.is_generic and links.is_said_of_each(described.phrase, described.frame):
        return
    if described.is_generic and links.is_written(described.frame):
        links.offer(LinkName.GENERIC_OBJECT, opened, [whole, *instance], sure=False)
    if links.is_stated(described.phrase) and not described.is_lacked:
        # Another rule may follow the unnamed object further, so a stand-in for it is put among the ambiguities.
        stand_in = f"{whole.predicate} ({described.nominal.key})"
        links.offer(LinkName.UNNAMED_OBJECT, described.framed(stand_in), [whole], sure=False, shown=Rule(whole))
        for kind in kinds:
            links.offer(LinkName.UNNAMED_OBJECT, of(kind, stand_in), [whole], sure=False, shown=False)


def _not_impersonal(links: Links, nominal: Nominal) -> list[Absent]:
    """Returns the conditions that keep "a person" from matching what the rulebook denies to be one."""
    if not names_person(nominal):
        return []
    return [Absent(of(one, OBJECT).complement()) for one in PERSONHOOD.values() if links.is_stated(one, negated=True)]


def _link_own(links: Links, described: _Described) -> None:
    """Links "Ann has paid her dues" to "Ann has paid Ann's dues"."""
    for thing, owner in links.owned_names(described.noun):
        own = with_argument(described.literal, 0, owner)
        named = with_argument(described.framed(thing.key), 0, owner)
        links.equates(LinkName.OWN_OBJECT, own, named, sure=True)


def _link_qualified(links: Links, described: _Described) -> None:
    """Offers that the last words of "holds a permit issued by Leeds" may be about a permit that the facts name."""
    name, phrase = LinkName.OBJECT_QUALIFIED, described.phrase
    rest = phrase.pieces[described.place + 1 :]
    if not rest or not isinstance(rest[0], Word):
        return
    start = replace(phrase, pieces=described.frame.pieces[: described.place + 1])
    if not links.is_known(start):
        return
    kinds = [of(links.use(kind), OBJECT) for kind in kind_phrases(described.nominal)]
    args = described.framed(OBJECT).args
    holding, object_args = Literal(start.key, args[: start.arity]), args[start.arity - 1 :]
    if described.is_generic and links.is_stated(phrase):  # "Is free for guests staying a week" may be so for each.
        links.offer(name, holding, [described.literal, *kinds], sure=False, advice=_WHICH_OF_THEM)
    doing = Phrase("do", rest)
    if rest[0].key == "with":
        doing = Phrase("do", (Verb("have", "have"), *rest[1:]))
    for qualifier in filter(links.is_known, (doing, Phrase("be", rest), Phrase("was", rest))):
        links.offer(name, described.literal, [holding, Literal(qualifier.key, object_args), *kinds], sure=False)
    qualified_noun = Phrase("be", (Kind(described.nominal), *rest))
    if links.is_known(qualified_noun):
        links.offer(name, described.literal, [holding, Literal(qualified_noun.key, object_args)], sure=False)


def _link_misread_verbs(links: Links, sharing: list[_Described]) -> None:
    """Offers that the "book tokens" of "can claim for meals and book tokens" may be a second object, and no verb."""
    stated = [one for one in sharing if links.is_stated(one.phrase)]
    for described in sharing if stated else ():
        nominal, phrase = described.nominal, described.phrase
        if nominal.modifiers and phrase.arity == 1 and not links.is_stated(phrase):
            first, *rest = nominal.modifiers
            as_verb = Phrase(phrase.operator, (Verb(first.key, first.text), nominal._replace(modifiers=tuple(rest))))
            if links.is_stated(as_verb):
                links.offer(LinkName.NOUN_AS_VERB, described.literal, [general(as_verb)], sure=False)


def _link_descriptions(links: Links, sharing: list[_Described]) -> None:
    """Links the descriptions that fill one frame, as in "has a valid permit", "has a permit" and "has something"."""
    by_noun: dict[str, list[_Described]] = {}
    for described in sharing:
        by_noun.setdefault(described.nominal.head.key, []).append(described)
    for specific in sharing:
        for broad in by_noun[specific.nominal.head.key]:
            if _modifiers(broad.nominal) < _modifiers(specific.nominal):
                _link_broader(links, specific, broad)
        for broad in by_noun.get("thing", []):
            if broad is not specific and not broad.nominal.modifiers:
                links.implies(LinkName.BROADER_OBJECT, specific.literal, broad.literal, sure=True)


def _link_broader(links: Links, specific: _Described, broad: _Described) -> None:
    extra = _modifiers(specific.nominal) - _modifiers(broad.nominal)
    if specific.is_lacked and extra & adjectives.LACKING:
        return
    qualities, _ = specific.nominal.split()
    harmless = {word.key for word in qualities} - words.VOIDING - adjectives.ENDING
    if specific.nominal.head.key in adjectives.VOUCHERS:
        harmless -= adjectives.SPENT
    links.implies(LinkName.BROADER_OBJECT, specific.literal, broad.literal, specific.is_possessed and extra <= harmless)
    if broad.is_generic or extra == {"their"}:
        links.offer(LinkName.NARROWER_OBJECT, specific.literal, [broad.literal], sure=False)


def _modifiers(nominal: Nominal) -> set[str]:
    """Returns the words that narrow the noun. "Their" is one of them."""
    found = {word.key for word in nominal.modifiers}
    if nominal.determiner == "their":
        found.add("their")
    return found
