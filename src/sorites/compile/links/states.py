"""Links the ways of saying that something is so now: "has been so since May", "got so" and "its status is so"."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from sorites.compile.links.collector import Links, of
from sorites.compile.links.kinds import LinkName
from sorites.english.arguments import general
from sorites.english.lexicon import inflection, senses
from sorites.english.lexicon.inflection import VerbForm
from sorites.english.patterns import pattern, plain_word, words_of
from sorites.english.phrases import Bound, Kind, Nominal, Phrase, Slot, Verb, Word, being, relation
from sorites.logic import Absent, Literal
from sorites.logic.values import compares


def link_states(links: Links) -> None:
    for phrase in links.written.values():
        if phrase.bounds:
            _link_none(links, phrase)
        if phrase.operator in ("do", "did", "was") and len(phrase.pieces) > 1 and links.is_stated(phrase):
            for present in _lasting(phrase):
                _link_present(links, LinkName.SINCE, phrase, present)
            for present in _reached(phrase):
                _link_present(links, LinkName.BECAME, phrase, present)
        if phrase.operator == "did" and phrase.units[0] in senses.ONE_OFF_VERBS and not phrase.bounds:
            _link_one_off(links, phrase)
    _link_statuses(links)


def _link_one_off(links: Links, done: Phrase) -> None:
    """Links "failed the test" to the condition "fails the test", unless the rulebook states both."""
    doing = replace(done, operator="do", perfect=False)
    if links.is_used(doing) and not links.is_stated_or_denied(doing) and links.is_stated_or_denied(done):
        links.offer(LinkName.ONE_OFF, general(doing), [general(done)], sure=True)
        links.offer(LinkName.ONE_OFF, general(doing, negated=True), [general(done, negated=True)], sure=True)


def _link_present(links: Links, name: LinkName, earlier: Phrase, present: Phrase) -> None:
    """A change may have been undone, so it gives the present only where the rulebook does not deny that."""
    given = general(earlier)
    state = Literal(links.use(present).key, given.args[: present.arity])
    may_be_undone = (name is LinkName.BECAME or earlier.units[-2] == "for") and links.is_stated(present, negated=True)
    links.offer(name, state, [given, Absent(state.complement())] if may_be_undone else [given], sure=True)


def _lasting(phrase: Phrase) -> Iterator[Phrase]:
    """Yields "is a member" for "has been a member since 2020", and "lives here" for "has lived here since 2020"."""
    *state, since, time = phrase.pieces
    if since.key not in ("since", "for") or not state or not isinstance(time, Slot | Bound) or not phrase.perfect:
        return
    if since.key == "for" and not _is_span(time):
        return
    first, *rest = state
    if phrase.operator == "was":
        yield replace(phrase, operator="be", pieces=tuple(state), perfect=False)
        if " " not in first.key and (ongoing := inflection.verb_forms(first.key).get(VerbForm.GERUND)):
            yield replace(phrase, operator="do", pieces=(Verb(*ongoing), *rest), perfect=False)
    elif isinstance(first, Verb) and first.text in senses.LASTING_VERBS:
        yield replace(phrase, operator="do", pieces=tuple(state), perfect=False)


def _is_span(time: Slot | Bound) -> bool:
    """Returns False for a count, as in "has been booked for 3 guests", and for a limit that is no length of time."""
    if isinstance(time, Slot):
        return not time.counted and not time.timed
    return time.limits[0].value.dimension in ("days", "months")


def _reached(phrase: Phrase) -> Iterator[Phrase]:
    """Yields "is banned" for "got banned", and "is a citizen" for "has become a citizen". A dated change gives none."""
    verb, state, *rest = phrase.pieces
    if verb.key not in ("get", "become") or any(isinstance(piece, Slot | Bound) for piece in phrase.pieces):
        return
    if verb.key == "become" and phrase.operator != "did":
        return
    if isinstance(state, Nominal) and verb.key == "become":
        state = Kind(state._replace(determiner="kind")) if state.determiner else plain_word(state.key)
    elif not isinstance(state, Word) or not _is_quality(words_of(state)[-1], verb.key):
        return
    present = replace(phrase, operator="be", pieces=(state, *rest), perfect=False)
    yield present
    if phrase.operator == "did":
        yield replace(present, operator="was")


def _is_quality(word: str, verb: str) -> bool:
    """After "get", only a participle is sure to be a state: "got light" and "got fine" may have an object."""
    if VerbForm.PARTICIPLE in inflection.verb_forms(word) and word not in inflection.lemmas(word).get("noun", ()):
        return True
    parts = set(inflection.lemmas(word))
    return "adj" in parts and (verb == "become" or "noun" not in parts)


def _link_statuses(links: Links) -> None:
    """Links "Ann's status is banned" to "Ann is banned", whether "banned" was read as a quality or as a name."""
    owned = {name.key: name.owned for name in links.vocabulary.names.values() if name.owned}
    owners = {key: owner for key, (noun, owner) in owned.items() if noun.head.key == "status"}
    if owners:
        for rule in links.rules:
            head, phrase = rule.head, links.vocabulary.find(rule.head.predicate)
            if phrase and phrase.operator == "be" and phrase.arity == 1 and head.args[0] in owners:
                links.offer(LinkName.STATUS, head.at((owners[str(head.args[0])],)), [head], sure=True)
    for naming in filter(_names_status, links.written.values()):
        for value, owner in sorted(links.facts.get(naming.key, ()), key=str):
            if links.is_known(quality := being(plain_word(str(value)))):
                links.offer(LinkName.STATUS, of(quality, owner), [Literal(naming.key, (value, owner))], sure=True)


def _names_status(phrase: Phrase) -> bool:
    """Returns whether `phrase` is such as "is the marital status of"."""
    first = phrase.pieces[0]
    return isinstance(first, Kind) and first.nominal.head.key == "status" and phrase.key == relation(first.nominal).key


def _link_none(links: Links, bounded: Phrase) -> None:
    """Links "has no income" to "income is under $500", and "earns nothing" to "earns less than $500"."""
    *lead, bound = bounded.pieces
    if not isinstance(bound, Bound) or bound.slot.timed or bounded.adverbs:
        return
    if bounded.part is not None and not lead and words_of(bounded.part)[-1] in senses.AMOUNTS:
        denials = [pattern(f"do have {bounded.part.key}")]
    elif bounded.part is None and len(lead) == 1 and lead[0].key in senses.AMOUNTS and not bound.slot.counted:
        denials = [pattern(f"{bounded.operator} {lead[0].key} {noun}") for noun in ("thing", "money")]
    else:
        return
    is_met = all(compares(way, limit._replace(amount=Decimal(0)), limit) for way, limit in bound.limits)
    for denial in denials:
        if links.is_stated(denial, negated=True):
            links.offer(LinkName.NONE_IS_ZERO, general(bounded, not is_met), [general(denial, True)], sure=True)
