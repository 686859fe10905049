"""Adds what follows a verb to a predication: a figure, an attribute, a kind or an object.

Each `add_` function takes the `stem`, which is the predication as built so far, and returns it with one node added.
"""

from collections.abc import Sequence

from sorites.english.lexicon import inflection, words
from sorites.english.parse import figures, nouns
from sorites.english.parse.chart import Node
from sorites.english.parse.nouns import OF, THE_SAME
from sorites.english.parse.positions import offset_of, word_after
from sorites.english.parse.simple_mentions import attach_object, simple_mention
from sorites.english.parse.state import BuildState
from sorites.english.parse.statement import Clause, Form, Junction, Mention, Phrasing, Predicates, Predication
from sorites.english.parse.tokens import Token
from sorites.english.parse.verbs import negate
from sorites.english.phrases import AGE, Bound, Kind, Name, Nominal, Slot, Verb, Word, as_part
from sorites.english.trouble import MisparseError
from sorites.logic import Comparator

FIGURE_LABELS = ("quantity", *figures.EXCEEDING, "reference", "timed_reference", *figures.TIMINGS)

# Figures


def add_figure(state: BuildState, stem: Predication, node: Node) -> Predication:
    """Adds a number, an amount or a date, with any words that compare with it."""
    tokens = state.tokens
    token = tokens[node.start]
    if node.label in figures.EXCEEDING:
        past = token.word in ("exceeded", "did")
        stem = stem._replace(operator="was" if past else "be")
    if node.label == "reference" or node.children[-1].label in ("possessed", "owned_by", "definite", "mass"):
        return _add_reference(state, stem, node)
    if node.label in figures.TIMINGS:
        pieces = figures.timing(node, tokens)
    elif node.label == "quantity":
        pieces = figures.quantity(node, _counted_noun(tokens, node), tokens)
    else:
        pieces = figures.exceeding(node, _counted_noun(tokens, node), tokens)
    if isinstance(pieces[0], Bound):
        figures.check_place(stem.pieces, pieces[0], token, word_after(tokens, node))
    if node.label == "timing" and token.values and stem.pieces and not _takes_bare_date(stem, token):
        raise MisparseError  # a date needs a preposition, except straight after "is"
    return stem.plus(*pieces)


def _takes_bare_date(stem: Predication, date: Token) -> bool:
    """Returns whether `date` says when, as in "was born January 31st, 2014"."""
    last = stem.pieces[-1]
    return stem.operator == "was" and len(stem.pieces) == 1 and isinstance(last, Word) and date.can_be("DATE")


def _counted_noun(tokens: Sequence[Token], node: Node) -> Nominal | None:
    """Returns the "credits" of "120 credits", if the figure at `node` counts something."""
    for child in node.children:
        if child.label == "counted":
            return nouns.nominal(tokens, child.children[0])
    return None


def _add_reference(state: BuildState, stem: Predication, node: Node) -> Predication:
    """Adds a comparison with the value of something else, as in "exceeds its limit"."""
    tokens = state.tokens
    other = state.nested.mention(state, node.children[-1])
    if stem.compared or not _has_a_value(tokens, stem, node, other):
        raise MisparseError
    if word_after(tokens, node) in ("of", "'s"):
        raise MisparseError
    if stem.pieces and isinstance(stem.pieces[-1], Word) and tokens[node.start - 1].can_be("NOUN"):
        state.penalty += 1
    comparator = figures.EXCEEDING.get(node.label, node.children[0].label)
    relation = figures.RELATIONS.get(comparator, Comparator.EQUAL)
    if other.form is Form.DEFINITE and other.text.endswith(" age") and not stem.pieces:
        stem = stem._replace(part=AGE)  # as in "is over the voting age"
    slot = Slot(timed=node.label == "timed_reference")
    return stem._replace(pieces=(*stem.pieces, slot), compared=(relation, other))


def _has_a_value(tokens: Sequence[Token], stem: Predication, node: Node, other: Mention) -> bool:
    """Returns whether `other` can be compared with: "the limit", "its fee", or the Y of "costs less than Y"."""
    if other.nominal is not None and words.names_figure(other.nominal.key):
        return True
    if other.form is Form.POSSESSED and tokens[node.start].word != "by":
        return True
    follows_verb = bool(stem.pieces) and isinstance(stem.pieces[-1], Verb)
    return follows_verb and tokens[node.children[-1].start - 1].word == "than"


# What follows "be"


def add_identity(state: BuildState, stem: Predication, node: Node) -> Predication:
    """Adds "the same as Y", "different from Y" or "the same age as Y"."""
    tokens = state.tokens
    other = state.nested.mention(state, node.children[-1])
    if node.label == "different":
        return stem.plus(THE_SAME)._replace(same_as=other, negated=not stem.negated)
    if len(node.children) == 1:
        return stem.plus(THE_SAME)._replace(same_as=other)
    noun = nouns.nominal(tokens, node.children[0])
    text = tokens[node.start + 2].text
    measure = Mention(Form.POSSESSED, offset_of(tokens, node), text, nominal=noun, owner=other)
    return stem.plus(Slot())._replace(part=as_part(noun), compared=(Comparator.EQUAL, measure))


def add_kind(state: BuildState, stem: Predication, node: Node) -> Predication:
    """Adds "a member" or "the author". The second may instead name a thing that the subject is identical to."""
    tokens = state.tokens
    noun = nouns.nominal(tokens, node.children[0])
    named = None
    if tokens[node.start].word == "the":
        named = simple_mention(tokens, node._replace(label="definite"))
    elif nouns.has_comparing_modifier(noun):
        raise MisparseError
    kind = Kind(noun._replace(determiner=node.label))
    return stem._replace(pieces=(*stem.pieces, kind), same_as=named)


def add_attribute(state: BuildState, stem: Predication, node: Node) -> Predication:
    """Adds an adjective, or a name or a letter that may instead be a thing that the subject is identical to."""
    if stem.adverbs and not stem.pieces:
        adverb = stem.adverbs[-1].key
        if "adj" in inflection.lemmas(adverb) and adverb not in words.FACTIVE_ADVERBS:
            raise MisparseError  # "pretty tall" is one attribute, and has a parse as such
    word = nouns.attribute(state.tokens, node)
    first = state.tokens[node.start]
    named = None
    if node.end == node.start + 1 and first.can_be("LETTER"):
        named = Mention(Form.LETTER, first.offset, word.text.upper(), Name(word.key, word.text, proper=True))
    elif first.proper or first.can_be("NAME"):
        named = Mention(Form.NAME, first.offset, word.text, Name(word.key, word.text, proper=True))
    return stem._replace(pieces=(*stem.pieces, word), same_as=named)


# Objects


def add_gap(state: BuildState, stem: Predication, node: Node) -> Predication:
    """Adds the object that a relative clause or a question leaves out."""
    offset = state.tokens[node.start - 1].offset + 1
    return stem.plus(Mention(Form.GAP, offset, "it"))


def add_owner(state: BuildState, stem: Predication, node: Node) -> Predication:
    """Adds "of Ann", for the possessive of "is Ann's father"."""
    return stem.plus(OF, state.nested.mention(state, node.children[0]))


def add_object(state: BuildState, stem: Predication, node: Node) -> Predication:
    tokens = state.tokens
    if node.label == "definite" and tokens[node.start + 1].word == "same":
        if word_after(tokens, node) == "as":
            raise MisparseError
        if state.joint_subject and node.children[0].label == "singular":  # as in "X and Y live in the same town"
            noun = nouns.nominal(tokens, node.children[0])
            return stem.plus(_the_same(noun._replace(modifiers=noun.modifiers[1:]), offset_of(tokens, node)))
    if node.label == "indefinite" and len(node.children) == 1:
        sized = figures.split_off_figure(tokens, node.children[0])
        if sized and len(sized.pieces) == 1:  # "a 10% discount" is a discount of 10%
            thing = state.nested.mention(state, node._replace(children=(sized.nominal,)))
            return stem.plus(thing, OF, *sized.pieces)
    mention = state.nested.mention(state, node)
    if mention.form is Form.NO:
        stem = negate(tokens, stem, node)
        mention = mention._replace(form=Form.ANY)
    return stem._replace(pieces=attach_object(stem.pieces, mention))


def add_shared_object(state: BuildState, stem: Predication, node: Node) -> Predication:
    """Reads "works in the same team as Bob" as "works in any team that Bob works in"."""
    noun = nouns.nominal(state.tokens, node.children[0])
    offset = offset_of(state.tokens, node)
    same_claim = add_gap(state, stem, node.children[0])._replace(negated=False)
    other = state.nested.subject(state, node.children[-1])
    also = Predication(clause=Clause(other, same_claim), offset=offset)
    return stem.plus(_the_same(noun, offset, also))


def _the_same(noun: Nominal, offset: int, *further: Predicates) -> Mention:
    """Returns a mention of any one thing of the kind `noun`, of which `further` holds too."""
    kind = Predication("be", (Kind(noun),), offset=offset, phrasing=Phrasing.GUESSED)
    restriction = Junction((kind, *further))
    return Mention(Form.ANY, offset, "the same", nominal=noun, restriction=restriction, restricted=True)


def add_introduced_name(state: BuildState, stem: Predication, node: Node) -> Predication:
    """Adds the name in "has a manager, Eve" or "keeps a cat called Fig". What is said of it becomes an aside."""
    tokens = state.tokens
    noun = nouns.nominal(tokens, node.children[0])
    named = state.nested.mention(state, node.children[1])
    if stem.negated or _may_be_a_list(tokens, node):
        raise MisparseError
    is_one = Predication("be", (Kind(noun._replace(determiner="kind")),), offset=named.offset)
    state.asides.append(Clause(named, is_one))
    if stem.pieces == (Verb("have", "have"),) and stem.operator == "do":
        owner = Mention(Form.IMPLIED, named.offset + 1, "it")
        _, bare_noun = noun.split()
        state.asides.append(Clause(named, is_one._replace(pieces=(Kind(bare_noun), OF, owner))))
    return stem.plus(named)


def _may_be_a_list(tokens: Sequence[Token], node: Node) -> bool:
    """Returns whether the name may be the next item of a list, as in "has a manager, Eve and Bob"."""
    comma_before = tokens[node.children[0].end].word == ","
    comma_after = tokens[node.end - 1].word == ","
    joiner_after = node.end < len(tokens) and tokens[node.end].can_be("JOINER")
    return comma_before and joiner_after and not comma_after
