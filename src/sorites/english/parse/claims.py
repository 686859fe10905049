"""Builds a verb phrase into claims, one for each item of a list, and settles how far each "not" reaches."""

from collections.abc import Callable, Sequence

from sorites.english.lexicon import inflection
from sorites.english.parse import complements, figures, verbs
from sorites.english.parse.chart import Node
from sorites.english.parse.lists import LISTS, joined
from sorites.english.parse.normal_forms import normalise
from sorites.english.parse.nouns import OF
from sorites.english.parse.positions import offset_of
from sorites.english.parse.shared_words import check_last_items, check_shared_words
from sorites.english.parse.state import BuildState
from sorites.english.parse.statement import Junction, Knowledge, Mention, Predicates, Predication, leaves
from sorites.english.parse.tokens import Token
from sorites.english.phrases import Kind, Verb
from sorites.english.trouble import MisparseError, TroubleError

CONDITIONAL_WORDS = ("if", "when", "whenever", "where", "once", "unless", "provided", "except")

# By a node's label, the function that adds it to one claim. Any other label is that of an object.
_ADDERS: dict[str, Callable[[BuildState, Predication, Node], Predication]] = {
    **dict.fromkeys(verbs.VERB_LABELS, verbs.add_verb),
    **dict.fromkeys(["NOT", "no_longer", "early_not"], verbs.add_negation),
    **dict.fromkeys(["FILLER", "FLOATING", "SELF", "pause"], verbs.add_filler),
    **dict.fromkeys(["known_to", "known_so"], verbs.add_knowledge),
    **dict.fromkeys(["word", "PREP"], verbs.add_word),
    "adverb": verbs.add_adverb,
    **dict.fromkeys(complements.FIGURE_LABELS, complements.add_figure),
    **dict.fromkeys(["same", "different"], complements.add_identity),
    **dict.fromkeys(["kind", "role"], complements.add_kind),
    **dict.fromkeys(["attribute", "ADJECTIVE"], complements.add_attribute),
    "gap": complements.add_gap,
    "owner": complements.add_owner,
    "shared_with": complements.add_shared_object,
    "introduced": complements.add_introduced_name,
}


def extend(state: BuildState, stem: Predication, nodes: Sequence[Node]) -> Predicates:
    """Returns `stem` with `nodes` added in turn. A list among them gives a copy of the claim for each of its items."""
    for position, node in enumerate(nodes):
        if expand := _EXPANDERS.get(node.label):
            return expand(state, stem, node, nodes[position + 1 :])
        if node.label == "kind" and not stem.negated:
            sized = figures.split_off_figure(state.tokens, node.children[0])
            if sized:  # "is a 20-year-old refugee" makes two claims
                plain = node._replace(children=(sized.nominal,))
                is_one = extend(state, stem, (plain, *nodes[position + 1 :]))
                return Junction((is_one, normalise(stem._replace(pieces=sized.pieces))))
        stem = _add(state, stem, node)
    return _finish(stem)


def _add(state: BuildState, stem: Predication, node: Node) -> Predication:
    if stem.pieces and isinstance(last := stem.pieces[-1], Mention) and last.restricted:
        state.penalty += 1  # in "a loan that is held by Ann", "by Ann" goes with the nearer verb
    if node.label == "kind" and _ends_too_soon(state.tokens, node):
        state.penalty += 1
    add = _ADDERS.get(node.label, complements.add_object)
    return add(state, stem, node)


def _ends_too_soon(tokens: Sequence[Token], kind: Node) -> bool:
    """Returns whether `kind` ends in an adjective, with its noun still to come: "a keen" of "a keen gamer"."""
    if kind.end == len(tokens) or not tokens[kind.end - 1].can_be("ADJECTIVE"):
        return False
    following = tokens[kind.end].word  # the lexicon lists some nouns in -er only as comparatives
    return following.endswith("er") and set(inflection.lemmas(following)) == {"adj"}


def _finish(claim: Predication) -> Predication:
    if claim.same_as is not None:
        only_identifies = len(claim.pieces) == 1 and claim.operator in ("be", "was") and not claim.adverbs
        if not only_identifies:
            claim = claim._replace(same_as=None)
    if claim.pieces == (Verb("do", "do"),):
        raise TroubleError(claim.offset, "'do' stands for another verb here", "Repeat that verb.")
    return normalise(claim)


# Nodes that stand for other nodes, or for several claims. Each function also adds the `rest` of the nodes.


def _expand_predicate(state: BuildState, stem: Predication, node: Node, rest: Sequence[Node]) -> Predicates:
    stem = stem._replace(offset=offset_of(state.tokens, node))
    return extend(state, stem, (*node.children, *rest))


def _expand_children(state: BuildState, stem: Predication, node: Node, rest: Sequence[Node]) -> Predicates:
    return extend(state, stem, (*node.children, *rest))


def _expand_clause(state: BuildState, stem: Predication, node: Node, rest: Sequence[Node]) -> Predicates:
    """Builds an item that has a subject of its own, as in "meets all of the following: they are ..."."""
    return Predication(clause=state.nested.clauses(state, node), offset=offset_of(state.tokens, node))


def _expand_share(state: BuildState, stem: Predication, node: Node, rest: Sequence[Node]) -> Predicates:
    """Reads "pays 4% interest" as "pays interest of 4%"."""
    tokens = state.tokens[node.start : node.end]
    if not any(token.can_be("AMOUNT") for token in tokens) or tokens[-1].can_be("ADJECTIVE"):
        raise MisparseError
    figure, substance = node.children
    return extend(state, _add(state, stem, substance).plus(OF), (figure, *rest))


def _expand_age(state: BuildState, stem: Predication, node: Node, rest: Sequence[Node]) -> Predicates:
    """Reads "is a 52-year-old" as "is 52 years old"."""
    age = figures.exactly(state.tokens[node.end - 1])
    return extend(state, stem.plus(age, figures.OLD), rest)


def _expand_outside(state: BuildState, stem: Predication, node: Node, rest: Sequence[Node]) -> Predicates:
    """Reads "is outside 2 to 8" as "is below 2 or above 8"."""
    sides = [extend(state, stem.plus(side), rest) for side in figures.outside(node, state.tokens)]
    return Junction(tuple(sides), either=not stem.negated, offset=offset_of(state.tokens, node))


def _expand_relation(state: BuildState, stem: Predication, node: Node, rest: Sequence[Node]) -> Predicates:
    """Reads "is Ann's father" as "is the father of Ann"."""
    owner, roles = node.children[0], node.children[-1]
    return extend(state, stem, (roles, Node("owner", owner.start, owner.end, (owner,)), *rest))


def _expand_addition(state: BuildState, stem: Predication, node: Node, rest: Sequence[Node]) -> Predicates:
    """Reads "is a porter who has a key" as "is a porter and has a key"."""
    offset = offset_of(state.tokens, node)
    if stem.negated or stem.knowledge is Knowledge.NOT_KNOWN or stem.operator != "be":
        if not state.tokens[node.start].can_be("WHO"):
            raise MisparseError
        raise TroubleError(offset, "it is not clear what 'who' or 'that' adds to", "Split it.")
    if node.label == "addition":
        added = extend(state, Predication("be", offset=offset), node.children)
    else:
        added = state.nested.relative(state, node)
    return Junction((stem._replace(same_as=None), added))


def _expand_list(state: BuildState, stem: Predication, node: Node, rest: Sequence[Node]) -> Predicates:
    """Builds one claim for each item of the list at `node`."""
    tokens = state.tokens
    connective, items = joined(node, tokens, _implied_connective(tokens, stem, node))
    offset = offset_of(tokens, node)
    inline = node.label != "block"
    if inline:
        check_shared_words(tokens, items, subject=False)
        if stem.pieces and _mixes_figures_and_things(items):
            state.penalty += 2
    if connective == "nor":
        stem = verbs.negate(tokens, stem, node)
    parts = [extend(state, stem, (item, *rest)) for item in items]
    parts = _with_shared_ending(state, parts)
    if connective == "none" and not stem.negated:
        return Junction(tuple(parts), either=True, offset=offset, denial="none")
    if inline:
        check_last_items(parts, connective, offset)
    if stem.negated and connective in ("and", "but", "none"):
        if connective != "none" and stem.operator in ("do", "did") and not stem.pieces:
            raise MisparseError  # in "do not owe a fine and have a card", the second verb stands on its own
        raise _unclear_negation(offset)
    if inline and _first_not_covers_all(tokens, node, connective, items, parts):
        stem = verbs.negate(tokens, stem, node)
        parts[1:] = [extend(state, stem, (item, *rest)) for item in items[1:]]
    return Junction(tuple(parts), either=connective == "or" and not stem.negated, offset=offset)


_EXPANDERS: dict[str, Callable[[BuildState, Predication, Node, Sequence[Node]], Predicates]] = {
    **dict.fromkeys(LISTS, _expand_list),
    **dict.fromkeys(["item", "shared_ending", "reduced", "sized"], _expand_children),
    **dict.fromkeys(["clause", "known", "denied"], _expand_clause),
    **dict.fromkeys(["relative", "object_relative", "stacked", "addition"], _expand_addition),
    "predicate": _expand_predicate,
    "share_of": _expand_share,
    "years_old": _expand_age,
    "outside": _expand_outside,
    "relation": _expand_relation,
}

# Lists


def _implied_connective(tokens: Sequence[Token], stem: Predication, node: Node) -> str:
    """Returns "and" for the list after "A manager may:", which allows each item. Otherwise it returns ""."""
    if stem.operator not in ("can", "may") or stem.pieces or stem.negated:
        return ""
    if any(token.word in CONDITIONAL_WORDS or token.can_be("WHO") for token in tokens[: node.start]):
        return ""
    return "and"


def _mixes_figures_and_things(items: Sequence[Node]) -> bool:
    """Returns whether some items start with a figure and others do not, which is seldom meant."""
    starts = {item.children[0].label == "quantity" for item in items if item.label == "item"}
    return len(starts) > 1 and not any(item.children[0].label == "reference" for item in items)


def _with_shared_ending(state: BuildState, parts: list[Predicates]) -> list[Predicates]:
    """Gives each item the ending of the last, if this build takes the second way.

    That is the second way to read "is the spouse or a child of Y" and "can read and edit files".
    """
    claims = [part for part in parts if isinstance(part, Predication) and part.pieces]
    if len(claims) < len(parts):
        return parts
    *earlier, last = claims
    head, *ending = last.pieces
    if not ending or any(len(one.pieces) > 1 or type(one.pieces[0]) is not type(head) for one in earlier):
        return parts
    owned = isinstance(head, Kind) and ending[0] == OF
    transitive = isinstance(head, Verb) and isinstance(ending[0], Mention)
    if not (owned or transitive) or not state.takes_second_way():
        return parts
    return [*(one.plus(*ending)._replace(same_as=None) for one in earlier), last]


def _first_not_covers_all(
    tokens: Sequence[Token], node: Node, connective: str, items: Sequence[Node], parts: Sequence[Predicates]
) -> bool:
    """Returns whether the "not" of the first item covers the others, as in "is not red or blue".

    Refuses "is not big and red", where it may or may not.
    """
    if _first_item(items[0]).label in ("predicate", "clause"):
        return False  # each item has a verb of its own
    first_negated, *others_negated = (all(claim.negated for claim in leaves(part)) for part in parts)
    if not first_negated:
        if connective == "or" and tokens[items[0].start].word == "not":
            raise MisparseError  # the "not" of "not under 18 or over 65" is no part of "not under"
        return False
    if all(others_negated):
        return False
    if connective == "and":
        raise _unclear_negation(offset_of(tokens, node))
    if connective != "or" or tokens[node.start].word == "either":
        return False
    if any(others_negated):
        raise MisparseError
    return True


def _first_item(node: Node) -> Node:
    """Returns `node`, or if it is a list, its first item that is not itself a list."""
    while node.label in LISTS:
        node = next(child for child in node.children if child.label != "opener")
    return node


def _unclear_negation(offset: int) -> TroubleError:
    return TroubleError(
        offset,
        "it is not clear whether the negation covers each part, the first, or only the parts together",
        "Negate each part: 'is not big and is not red', or 'is neither big nor red'.",
    )
