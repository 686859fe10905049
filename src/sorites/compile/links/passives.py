"""Links the passive voice to the active: what was made by Acme, Acme made."""

from collections.abc import Mapping, Sequence

from sorites.compile.links.collector import OBJECT, Links
from sorites.compile.links.kinds import LinkName
from sorites.english.arguments import general
from sorites.english.lexicon import inflection, words
from sorites.english.lexicon.inflection import VerbForm
from sorites.english.phrases import HOLE, Phrase, Piece, Verb, is_argument
from sorites.logic import Literal

_ACTIVE_OPERATORS = {"be": "do", "was": "did"}


def link_passive(links: Links, phrase: Phrase, by_key: Mapping[str, Phrase]) -> None:
    """Links `phrase`, if it is a passive, to its active forms. Across tenses, or with no "by", the link is unsure."""
    if phrase.part:
        return
    if phrase.pieces[0].key == "be" and len(phrase.pieces) > 1:  # This is a modal, as in "must be signed".
        _, participle, *rest = phrase.pieces
        own_operator, operators = phrase.operator, [phrase.operator]
    elif phrase.operator in _ACTIVE_OPERATORS:
        participle, *rest = phrase.pieces
        own_operator, operators = _ACTIVE_OPERATORS[phrase.operator], ["do", "did"]
    else:
        return
    if (verb := _verb_of(participle)) is None:
        return
    passive = general(phrase)
    others, agent = _without_agent(rest)
    for operator in operators:
        same_tense = operator == own_operator
        if same_tense:
            _link_contained(links, passive, Phrase(operator, (verb, HOLE)), others, by_key)
        active = _active(operator, verb, others, by_key)
        if active is None:
            continue
        if agent is None:
            done = Literal(active.key, (OBJECT, *passive.args))
            links.offer(LinkName.AGENTLESS_PASSIVE, passive, [done], sure=same_tense and operator == "did")
        else:
            done = Literal(active.key, (passive.args[agent], *passive.args[:agent], *passive.args[agent + 1 :]))
            links.equates(LinkName.PASSIVE, done, passive, sure=same_tense)


def _verb_of(participle: Piece) -> Verb | None:
    """Returns the verb whose past participle this is, or None."""
    if " " in participle.key:
        return None
    lemma = inflection.verb_forms(participle.key).get(VerbForm.PARTICIPLE)
    if lemma is None:
        return None
    return Verb(*lemma)


def _without_agent(pieces: list[Piece]) -> tuple[list[Piece], int | None]:
    """Returns `pieces` without the first "by" that has a hole after it, and the position of that argument or None."""
    for place in range(len(pieces) - 1):
        if pieces[place].key == "by" and pieces[place + 1] == HOLE:
            return pieces[:place] + pieces[place + 2 :], 1 + sum(map(is_argument, pieces[:place]))
    return pieces, None


def _active(operator: str, verb: Verb, others: Sequence[Piece], by_key: Mapping[str, Phrase]) -> Phrase | None:
    """Returns the active form that the rulebook has. Its object may follow a particle, as in "took out a loan"."""
    if active := by_key.get(Phrase(operator, (verb, HOLE, *others)).key):
        return active
    if others and others[0].key in words.CLASSES["PREP"] and HOLE not in others[1:2]:
        return by_key.get(Phrase(operator, (verb, others[0], HOLE, *others[1:])).key)
    return None


def _link_contained(
    links: Links, passive: Literal, holding: Phrase, others: Sequence[Piece], by_key: Mapping[str, Phrase]
) -> None:
    """Links "is included in the plan" to "the plan includes it"."""
    is_containing = holding.pieces[0].key in ("include", "contain")
    is_in_something = len(others) == 2 and others[0].key == "in" and others[1] == HOLE
    if is_containing and is_in_something and holding.key in by_key:
        links.equates(LinkName.CONTAINED_IN, Literal(holding.key, passive.args[::-1]), passive, sure=True)
