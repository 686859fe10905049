"""Links that follow from what a relation is: marriage is mutual, "older than" chains, and places lie within places."""

from sorites.compile.links.collector import OBJECT, Links
from sorites.compile.links.kinds import LinkName
from sorites.english.arguments import SUBJECT, general
from sorites.english.lexicon import senses, words
from sorites.english.patterns import atoms, pattern
from sorites.english.phrases import HOLE, SLOT, Phrase
from sorites.logic import Literal, World


def link_relations(links: Links, world: World) -> None:
    relations = [one for one in links.phrases() if one.pieces[-1] == HOLE and one.arity == 2 and one.part is None]
    containing = [one for one in relations if is_containment(one, one.key in links.tabled) and links.is_stated(one)]
    _link_residence(links)
    for phrase in relations:
        match [phrase.operator, *(atom.key for atom in atoms(phrase))]:
            case ["be" | "was", "a", noun, "of", _] if noun in senses.ALWAYS_MUTUAL:
                _link_mutual(links, phrase)
            case ["be" | "was", word, to, _] if word in senses.ALWAYS_MUTUAL and words.MUTUAL_QUALITIES.get(word) == to:
                _link_mutual(links, phrase)
                _link_bare(links, phrase, word)
            case ["be", comparative, "than", _] if comparative.endswith("er") and comparative != "other":
                _link_comparative(links, phrase, comparative, world)
        if containing and _is_locating(phrase):
            for within in containing:
                _link_place(links, phrase, within, containing)


def _link_residence(links: Links) -> None:
    """Whoever lives in Wales may be a resident of it. A rulebook that has both as conditions keeps them apart."""
    lives, resident = pattern("do live in <object>"), pattern("be a resident of <object>")
    if links.is_written(lives) and links.is_written(resident):
        for one, other in ((lives, resident), (resident, lives)):
            if not links.is_concluded(other) and links.is_stated(one):
                links.offer(LinkName.RESIDENT, general(other), [general(one)], sure=other is lives)


def is_containment(phrase: Phrase, is_column: bool = False) -> bool:
    """Returns whether `phrase` says that one place lies in another, as "is in" and "is a town in" do.

    In a table, "is the town of" says whose town each is. To follow it would join every two rows that share a town.
    """
    match [phrase.operator, *(atom.key for atom in atoms(phrase))]:
        case ["be", "in" | "within", last] | ["be", "located" | "situated", "in" | "within", last]:
            return last == SLOT
        case ["do", "lie", "in" | "within", last]:
            return last == SLOT
        case ["be", "a", *_, noun, "in" | "of" as preposition, last]:
            return last == SLOT and noun in senses.PLACE_NOUNS and not (is_column and preposition == "of")
    return False


def _is_locating(phrase: Phrase) -> bool:
    said = [atom.key for atom in atoms(phrase)]
    if phrase.operator not in ("be", "was", "do", "did"):
        return False
    if said[0] == "a" and said[-2:] == ["in", SLOT]:  # "is a shop in"
        return not is_containment(phrase)
    return said in (["in", SLOT], ["a", "resident", "of", SLOT]) or (
        said[1:] == ["in", SLOT] and said[0] in senses.LOCATING
    )


def _has_own_rule(links: Links, phrase: Phrase) -> bool:
    """Returns whether the rulebook derives `phrase` from itself. It then says for itself how the relation behaves."""
    return any(
        rule.head.predicate == phrase.key and any(one.predicate == phrase.key for one in rule.positive)
        for rule in links.rules
    )


def _link_mutual(links: Links, phrase: Phrase) -> None:
    if not _has_own_rule(links, phrase):
        literal = general(phrase)
        links.implies(LinkName.MUTUAL, literal, literal.at(literal.args[::-1]), sure=True)


def _link_bare(links: Links, phrase: Phrase, word: str) -> None:
    """Links "is married to Ann" to "is married"."""
    bare = pattern(f"{phrase.operator} {word}")
    if word in ("married", "engaged") and links.is_known(bare):
        links.offer(LinkName.MUTUAL, general(bare), [general(phrase)], sure=True)


def _link_comparative(links: Links, phrase: Phrase, comparative: str, world: World) -> None:
    """Comparisons that come only from figures are closed already, so a chain needs one that is stated."""
    literal, is_stated = general(phrase), links.is_stated(phrase)
    for pair in senses.CONVERSES:
        if comparative in pair and links.is_stated(
            converse := pattern(f"be {pair[pair[0] == comparative]} than {SLOT}")
        ):
            links.offer(LinkName.CONVERSE, literal, [Literal(converse.key, literal.args[::-1])], sure=True)
            is_stated = True
    if is_stated and not _has_own_rule(links, phrase):
        steps = [literal.at((SUBJECT, OBJECT)), literal.at((OBJECT, literal.args[1]))]
        links.offer(LinkName.CHAIN, literal, steps, sure=True)
        if world is World.OPEN:  # If Ann is taller than Bo, he is not taller than she is.
            links.offer(LinkName.CONVERSE, literal.at(literal.args[::-1]).complement(), [literal], sure=True)


def _link_place(links: Links, phrase: Phrase, within: Phrase, containing: list[Phrase]) -> None:
    """Links "lives in Cardiff" and "Cardiff is in Wales" to "lives in Wales"."""
    if _has_own_rule(links, phrase):
        return
    literal = general(phrase)
    if phrase.key != within.key and is_containment(phrase):
        links.offer(LinkName.PLACE_WITHIN, literal, [general(within)], sure=True)
    if any(_may_meet(links, inner, within) for inner in (phrase, *containing) if inner is phrase or inner != within):
        steps = [literal.at((SUBJECT, OBJECT)), Literal(within.key, (OBJECT, literal.args[1]))]
        links.offer(LinkName.PLACE_WITHIN, literal, steps, sure=True)


def _may_meet(links: Links, phrase: Phrase, within: Phrase) -> bool:
    """Returns whether a place of `phrase` may be one that lies `within` another. Of a table, few facts are at hand."""
    is_partly_known = within.key in links.tabled or phrase.key in links.tabled or phrase.key not in links.facts
    if is_partly_known and phrase.key != within.key:
        return True
    inner = {row[0] for row in links.facts.get(within.key, ())}
    return any(row[1] in inner for row in links.facts.get(phrase.key, ()))
