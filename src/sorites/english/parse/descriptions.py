"""Builds whole noun phrases, with the relative clauses, other postmodifiers and exceptions that restrict them."""

from collections.abc import Sequence

from sorites.english.lexicon import words
from sorites.english.parse import figures
from sorites.english.parse.chart import Node
from sorites.english.parse.claims import extend
from sorites.english.parse.lists import LISTS, joined
from sorites.english.parse.normal_forms import normalise
from sorites.english.parse.nouns import THE_SAME
from sorites.english.parse.positions import has_child, offset_of
from sorites.english.parse.possessives import POSSESSIVE_LABELS, partitive, possessive
from sorites.english.parse.shared_words import check_shared_words
from sorites.english.parse.simple_mentions import simple_mention
from sorites.english.parse.state import BuildState
from sorites.english.parse.statement import Clause, Form, Junction, Mention, Phrasing, Predicates, Predication
from sorites.english.parse.tokens import Token
from sorites.english.phrases import Kind, Nominal, Verb, Word
from sorites.english.trouble import MisparseError, TroubleError

_RELATIVES = ("relative", "object_relative", "fronted_relative", "stacked")
_POSTMODIFIERS = (*_RELATIVES, "described", "having", "lacking", "placed", "reduced", "doing", "sized", "except")


def build_subject(state: BuildState, node: Node) -> Mention:
    """Builds a noun phrase that stands as a subject."""
    if node.children and node.label not in ("definite", "name", "mass", *POSSESSIVE_LABELS):
        first, *rest = node.children
        if first.label in ("singular", "plural") and (sized := figures.split_off_figure(state.tokens, first)):
            # "A 20-year-old refugee" is a refugee who is 20 years old.
            mention = build_mention(state, node._replace(children=(sized.nominal, *rest)), as_subject=True)
            if _is_restrictable(mention):
                return narrow(mention, normalise(Predication("be", sized.pieces)))
            return mention
    return build_mention(state, node, as_subject=True)


def build_mention(state: BuildState, node: Node, as_subject: bool = False) -> Mention:
    """Builds a noun phrase. For a subject, call `build_subject`."""
    if node.label in POSSESSIVE_LABELS:
        return possessive(state, node)
    if node.label == "share":
        return partitive(state, node)
    if node.label == "share_of_kind":  # "none of the pupils who ..." is read as "no pupils who ..."
        quantifier, *rest = node.children
        return build_subject(state, node._replace(label=quantifier.label, children=tuple(rest)))
    if node.label == "implied":
        return Mention(Form.IMPLIED, offset_of(state.tokens, node) - 1, "it")
    mention = simple_mention(state.tokens, node)
    if node.label == "mass" and as_subject and state.takes_second_way():
        return _as_material(mention)
    if not _is_restrictable(mention):
        return mention
    modifiers = [child for child in node.children if child.label in _POSTMODIFIERS]
    return _restrict(state, mention, modifiers, as_subject)


def _is_restrictable(mention: Mention) -> bool:
    """Returns whether `mention` is a variable with a noun, and not a name or a pronoun."""
    return mention.nominal is not None and (mention.name is None or mention.form is Form.LETTER)


def _as_material(mention: Mention) -> Mention:
    """Reads the subject of "Glass is fragile" as anything that is glass."""
    assert mention.nominal is not None
    adjectives, noun = mention.nominal.split()
    text = " ".join(word.text for word in (*noun.modifiers, noun.head))
    material = Predication("be", (Word(noun.key, text),), phrasing=Phrasing.GUESSED, offset=mention.offset)
    qualities = [Predication("be", (adjective,), offset=mention.offset) for adjective in adjectives]
    return mention._replace(form=Form.BARE, name=None, restriction=Junction((material, *qualities)))


# Restrictions


def _restrict(state: BuildState, mention: Mention, modifiers: Sequence[Node], as_subject: bool) -> Mention:
    """Gives `mention` its restriction: first that it is of its kind, and then what each postmodifier says."""
    noun = mention.nominal
    assert noun is not None
    kind: Predicates = _is_of_kind(noun, mention.offset, guessed=_may_be_two_nouns(noun))
    parts = []
    for node in modifiers:
        offset = offset_of(state.tokens, node)
        with_a_thing = node.label == "having" and node.children[-1].label == "indefinite"
        if with_a_thing and not as_subject and words.may_be_person(noun.head.key):
            raise MisparseError  # in "stops a visitor with a torch", either party may have the torch
        with_of = state.tokens[node.start].word == "of"
        if node.label == "placed" and not noun.is_anything and (with_of or state.takes_second_way()):
            # The phrase completes the noun: "a member of the club" is one predicate.
            stem = _is_of_kind(noun, offset, guessed=not (as_subject and with_of))
            kind = extend(state, stem, node.children)
        else:
            parts.append(_postmodifier(state, node, offset))
    return mention._replace(restriction=Junction((kind, *parts)), restricted=bool(modifiers))


def _is_of_kind(noun: Nominal, offset: int, guessed: bool) -> Predication:
    if guessed:
        return Predication("be", (Kind(noun),), phrasing=Phrasing.GUESSED, offset=offset)
    return Predication("be", (Kind(noun),), offset=offset)


def _may_be_two_nouns(noun: Nominal) -> bool:
    """Returns whether a plural is among the modifiers. In "files users own", two nouns only pass for a compound."""
    return any(word.key.endswith("s") and not word.adjective and word.text.islower() for word in noun.modifiers)


def _postmodifier(state: BuildState, node: Node, offset: int) -> Predicates:
    """Builds what a phrase after a noun says of the thing, supplying the verb where the phrase has none."""
    if node.label in _RELATIVES:
        return build_relative(state, node)
    if node.label == "except":
        return build_left_out(state, node)._replace(denial="except")
    if node.label == "sized":
        _check_size(state.tokens, node)
    if node.label in ("described", "sized"):
        return extend(state, Predication("be", offset=offset), node.children)
    guess = Predication("be", phrasing=Phrasing.GUESSED, offset=offset)
    if node.label in ("having", "lacking"):
        owning = guess._replace(operator="do", pieces=(Verb("have", "have"),), negated=node.label == "lacking")
        return extend(state, owning, node.children)
    if node.label == "doing":
        return _present_participle(state, guess, node)
    if state.tokens[node.start].word == "with":
        raise MisparseError
    if node.label == "reduced":
        guess = guess._replace(phrasing=Phrasing.TENSELESS)
    return extend(state, guess, node.children)


def _check_size(tokens: Sequence[Token], node: Node) -> None:
    """Rejects a figure after a noun that does not give its size."""
    first = tokens[node.start]
    if first.can_be("NUMBER") and node.end == node.start + 1:
        raise MisparseError  # "parcel 3" is a name
    if first.word == "of" and any(has_child(child, "counted") for child in node.children):
        raise MisparseError  # "a member of 3 clubs" is not 3 clubs


def _present_participle(state: BuildState, stem: Predication, node: Node) -> Predicates:
    """Reads "containing nuts" as "contains nuts" or, the second way, as "is containing nuts"."""
    if state.tokens[node.start].word == "exceeding":
        raise MisparseError
    if not state.takes_second_way():
        return extend(state, stem._replace(operator="do"), node.children)
    as_written = [child._replace(label="word") if child.label == "done" else child for child in node.children]
    return extend(state, stem, as_written)


# Relative clauses


def build_relative(state: BuildState, node: Node) -> Predicates:
    """Builds what a relative clause says of the noun before it."""
    offset = offset_of(state.tokens, node)
    if node.label == "object_relative":
        return Predication(clause=state.nested.clauses(state, node._replace(label="clause")), offset=offset)
    if node.label == "stacked":  # as in "a book you reserved that is ready"
        first, *rest = node.children
        second = node._replace(label="relative", children=tuple(rest))
        return Junction((build_relative(state, first), build_relative(state, second)))
    if node.label == "fronted_relative":
        return _fronted_relative(state, node, offset)
    if has_child(node, "joiner"):
        return _listed_relatives(state, node, offset)
    children = _without_pronouns(node)
    if children[0].label in _RELATIVES:
        return build_relative(state, children[0])
    if children[0].label in ("sized", "having"):
        return _postmodifier(state, children[0], offset)
    return extend(state, Predication(offset=offset), children)


def _without_pronouns(relative: Node) -> tuple[Node, ...]:
    return tuple([child for child in relative.children if child.label != "WHO"])


def _fronted_relative(state: BuildState, node: Node, offset: int) -> Predication:
    """Reads "in which it is stored" as "which it is stored in"."""
    preposition, subject, *predicates = node.children
    gap = Node("gap", preposition.end + 1, preposition.end + 1)
    claims = extend(state, Predication(offset=offset), (*predicates, preposition, gap))
    return Predication(clause=Clause(build_subject(state, subject), claims), offset=offset)


def _listed_relatives(state: BuildState, node: Node, offset: int) -> Predicates:
    """Builds "who has a card and who has paid"."""
    pronouns = {state.tokens[child.start].word for child in node.children if child.label == "WHO"}
    if len(pronouns) > 1:
        state.penalty += 1  # in "who walks a dog that is old and that ...", the second "that" goes with the first
    children = _without_pronouns(node)
    connective, items = joined(Node("list", children[0].start, node.end, children), state.tokens)
    parts = [build_relative(state, item._replace(label="relative", children=(item,))) for item in items]
    return Junction(tuple(parts), either=connective == "or", offset=offset)


# Exceptions


def build_left_out(state: BuildState, node: Node) -> Junction[Predication]:
    """Builds the alternatives that hold of whatever an "except" phrase leaves out."""
    (listed,) = node.children
    items = [listed]
    if listed.label in LISTS:
        items = joined(listed, state.tokens).items
    if len(items) > 1:
        check_shared_words(state.tokens, items, subject=True)
    parts = [_being(build_subject(state, item)) for item in items]
    return Junction(tuple(parts), either=True, offset=offset_of(state.tokens, node))


def _being(excepted: Mention) -> Predicates:
    """Returns the claim that a thing is the one that `excepted` names, or one of those that it describes."""
    if excepted.restriction is None:
        return Predication("be", (THE_SAME,), same_as=excepted, offset=excepted.offset, phrasing=Phrasing.GUESSED)
    noun = excepted.nominal
    if excepted.form is Form.NO or noun is None:
        raise MisparseError
    assert isinstance(excepted.restriction, Junction)
    kind, *rest = excepted.restriction.parts
    if isinstance(kind, Predication) and not noun.is_anything:
        # "Except holidays" may name no kind of the subject at all, so another sentence has to confirm that kind.
        phrasing = Phrasing.SIMPLE if noun.head.key in words.PEOPLE else Phrasing.GUESSED
        kind = kind._replace(phrasing=phrasing)
    return Junction((kind, *rest))


def narrow(mention: Mention, further: Predicates) -> Mention:
    """Returns `mention` with `further` added to its restriction."""
    if mention.restriction is None or mention.form is Form.NO:
        raise unclear_exception(mention)
    return mention._replace(restriction=Junction((mention.restriction, further)), restricted=True)


def unclear_exception(mention: Mention) -> TroubleError:
    """Returns the refusal of an exception to a name, or to a phrase with "no"."""
    return TroubleError(
        mention.offset,
        "it is not clear what holds of those that are left out",
        "Put the exception into a rule, with 'unless' or 'who is not'.",
    )
