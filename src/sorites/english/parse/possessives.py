"""Builds the noun phrases that have an owner: "Ann's fee", "their fee", "the fee of Ann" and "any of its parts"."""

from collections.abc import Sequence

from sorites.english.lexicon import words
from sorites.english.parse import nouns
from sorites.english.parse.chart import Node
from sorites.english.parse.nouns import OF
from sorites.english.parse.positions import offset_of
from sorites.english.parse.simple_mentions import WE
from sorites.english.parse.state import BuildState
from sorites.english.parse.statement import Form, Mention, Phrasing, Predication
from sorites.english.parse.tokens import Token
from sorites.english.phrases import Kind, Nominal
from sorites.english.trouble import MisparseError

POSSESSIVE_LABELS = ("possessed", "owned_by", "whose", "possessor", "OWN")

_PRONOUNS = {"his": "he", "her": "she", "its": "it", "their": "they"}
_QUANTIFIERS = {"every": Form.EVERY, "any": Form.ANY, "no": Form.NO, "indefinite": Form.INDEFINITE}


def possessive(state: BuildState, node: Node) -> Mention:
    """Builds a node that has one of POSSESSIVE_LABELS."""
    tokens = state.tokens
    if node.label == "OWN":
        return _pronoun_owner(tokens[node.start])
    if node.label == "owned_by":
        return _with_of(state, node)
    if node.label == "whose":
        mention = Mention(Form.GAP, offset_of(tokens, node), "it")
        chain = node.children
    else:
        mention = state.nested.mention(state, node.children[0])
        if mention.form is Form.NAME and _is_plural_of_people(tokens[node.start]):
            raise MisparseError  # the first word of "Employees' spouses" is not a name
        chain = node.children[1:]
    for owned in chain:
        if owned.label == "either_owned":
            raise MisparseError
        mention = _possessed(tokens, owned, nouns.nominal(tokens, owned), mention)
    return mention


def _pronoun_owner(token: Token) -> Mention:
    """Returns the owner that a word such as "her" or "our" stands for."""
    if token.word == "our":
        return Mention(Form.NAME, token.offset, "we", WE)
    if token.word in _PRONOUNS:
        return Mention(Form.PRONOUN, token.offset, _PRONOUNS[token.word])
    return Mention(Form.YOU, token.offset, "you")


def _is_plural_of_people(token: Token) -> bool:
    singular = token.word.removesuffix("s")
    return not token.proper and singular != token.word and singular in words.PEOPLE


def _with_of(state: BuildState, node: Node) -> Mention:
    """Builds "the fee of a member"."""
    noun = nouns.nominal(state.tokens, node.children[0])
    owner = state.nested.mention(state, node.children[-1])
    if owner.name and any(not word.text.islower() for word in (*noun.modifiers, noun.head)):
        raise MisparseError  # "the Bank of England" is a name
    return _possessed(state.tokens, node, noun, owner)._replace(definite=True)


def _possessed(tokens: Sequence[Token], node: Node, noun: Nominal, owner: Mention) -> Mention:
    if nouns.has_comparing_modifier(noun):
        raise MisparseError
    text = " ".join(token.text for token in tokens[node.start : node.end])
    return Mention(Form.POSSESSED, offset_of(tokens, node), text, nominal=noun, owner=owner)


def partitive(state: BuildState, node: Node) -> Mention:
    """Reads "any of its parts" as "anything that is a part of it"."""
    whole = state.nested.mention(state, node.children[-1])
    assert whole.nominal is not None and whole.owner is not None
    offset = offset_of(state.tokens, node)
    noun = whole.nominal._replace(plural=False)
    role = Kind(noun._replace(determiner="role"))
    belongs = Predication("be", (role, OF, whole.owner), phrasing=Phrasing.GUESSED, offset=offset)
    form = _QUANTIFIERS[node.children[0].label]
    return Mention(form, offset, whole.text, nominal=noun, restriction=belongs, restricted=True)
