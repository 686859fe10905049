"""Builds the noun phrases that need no verb phrase: names, letters, pronouns, and a determiner with its nominal."""

from collections.abc import Sequence
from itertools import pairwise

from sorites.english.lexicon import inflection, words
from sorites.english.parse import nouns
from sorites.english.parse.chart import Node
from sorites.english.parse.nouns import OF, THING
from sorites.english.parse.statement import Form, Mention
from sorites.english.parse.tokens import Token
from sorites.english.phrases import Name, Nominal, Piece, Word
from sorites.english.trouble import MisparseError, TroubleError

WE = Name("we", "we", plural=True)

_FORMS = {form.name.lower(): form for form in Form} | {
    "mass": Form.NAME,
    "the_one": Form.ANY,
    "those": Form.EVERY,
    "another": Form.INDEFINITE,
    "no_other": Form.NO,
    "some": Form.INDEFINITE,
    "the_other": Form.DEFINITE,
}
_FURTHER = ("different", "fourth", "further", "other", "second", "third")


def simple_mention(tokens: Sequence[Token], node: Node) -> Mention:
    """Builds the noun phrase at `node` without its restriction, which descriptions.py adds."""
    if node.label == "compound_name":
        return _compound_name(tokens, node)
    if node.label == "lettered":
        return _lettered(tokens, node, nouns.nominal(tokens, node.children[0]))
    first = tokens[node.start]
    if node.label == "name" and nouns.is_lettered_noun(tokens, node.start, node.end):
        return _lettered(tokens, node, Nominal((), Word(*inflection.singular_noun(first.word))))
    form = _FORMS.get(node.label)
    if form is None:
        raise MisparseError  # the node is a list, and only one noun phrase fits here
    if form is Form.LETTER:
        return _lettered(tokens, node, None)
    if form in (Form.PRONOUN, Form.REFLEXIVE, Form.YOU):
        return Mention(form, first.offset, first.word)
    if node.label == "the_other":
        text = _text(tokens, node)
        which = Word(text[len("the ") :], "")
        return Mention(Form.DEMONSTRATIVE, first.offset, text, nominal=Nominal((which,), THING.head))
    if form in (Form.NAME, Form.DEFINITE, Form.DEMONSTRATIVE):
        return _named(tokens, node, form)
    return _description(tokens, node, form)


def _text(tokens: Sequence[Token], node: Node) -> str:
    return nouns.join_words(tokens[node.start : node.end]).text


def _nominal_child(node: Node) -> Node | None:
    for child in node.children:
        if child.label in ("singular", "plural"):
            return child
    return None


def _lettered(tokens: Sequence[Token], node: Node, noun: Nominal | None) -> Mention:
    """Builds a variable such as "X" or "a role R"."""
    letter = tokens[node.end - 1]
    name = Name(letter.word, letter.text, proper=True)
    return Mention(Form.LETTER, tokens[node.start].offset, letter.text.upper(), name, noun)


def _named(tokens: Sequence[Token], node: Node, form: Form) -> Mention:
    """Builds a phrase that can name one thing, such as "Ann", "the plum tart" or "parcel 3"."""
    described = _nominal_child(node)
    noun = None
    if described is not None:
        noun = nouns.nominal(tokens, described)
        if described.end != node.end:
            noun = None  # an identifier follows the noun
    start, article = node.start, ""
    if form is Form.DEFINITE:
        start, article = node.start + 1, "the "
    named = tokens[start : node.end]
    if len(named) > 2 and any(nouns.is_lettered_noun(tokens, at, at + 2) for at in range(start, node.end - 1)):
        raise MisparseError
    key, written, _ = nouns.join_words(named, as_name=True)
    proper = any(token.proper for token in named)
    if described is None:
        text = article + written
        proper = proper or not inflection.lemmas(key)
    else:
        text = _text(tokens, node)
    if key == "former":
        raise MisparseError
    if key in ("we", "us") and written != "US":
        return Mention(form, tokens[start].offset, "we", WE)
    if form is Form.NAME and not nouns.COMPARING_MODIFIERS.isdisjoint(text.split()):
        raise MisparseError
    plural = noun is not None and noun.plural
    return Mention(form, tokens[node.start].offset, text, Name(key, text, plural, proper, noun), noun)


def _description(tokens: Sequence[Token], node: Node, form: Form) -> Mention:
    """Builds a phrase that ranges over things, such as "every member", "a red car" or "someone"."""
    offset, text = tokens[node.start].offset, _text(tokens, node)
    noun = THING
    if described := _nominal_child(node):
        noun = nouns.nominal(tokens, described)
    other = node.label in ("another", "no_other")
    if noun.modifiers:
        if _hides_a_clause(noun):
            raise MisparseError
        if _means_another(tokens, noun, node.start):
            other = True
            noun = noun._replace(modifiers=noun.modifiers[1:])
        if nouns.has_comparing_modifier(noun):
            advice = words.REFUSED["other"]
            raise TroubleError(offset, f"'{text}' is not read here: {advice.reason}", advice.rewrite)
    return Mention(form, offset, text, nominal=noun, other=other, definite=node.label == "the_one")


def _hides_a_clause(noun: Nominal) -> bool:
    """Returns whether a name follows a common noun, as in "every file Bob owns", where it starts a relative clause."""
    pairs = pairwise((*noun.modifiers, noun.head))
    return any(one.text.islower() and not one.adjective and other.text.istitle() for one, other in pairs)


def _means_another(tokens: Sequence[Token], noun: Nominal, start: int) -> bool:
    """Returns whether the first modifier means "another".

    "A second person" is another person if one came before. With no check before it, "a second check" is a kind of
    check.
    """
    if noun.modifiers[0].key not in _FURTHER:
        return False
    if noun.is_anything and start > 0:
        return True
    spellings = (noun.head.text, inflection.pluralise(noun.head.text))
    return any(token.word in spellings for token in tokens[:start])


def _compound_name(tokens: Sequence[Token], node: Node) -> Mention:
    """Builds a name with a preposition in it, such as "the door of the vault"."""
    owned, owner = (simple_mention(tokens, child) for child in node.children[::2])
    if owned.name is None or owned.form in (Form.DEMONSTRATIVE, Form.LETTER):
        raise MisparseError
    return _joined_by(owned, tokens[node.children[1].start].word, owner)


def attach_object(pieces: tuple[Piece | Mention, ...], new: Mention) -> tuple[Piece | Mention, ...]:
    """Returns `pieces` with the object `new` added.

    If they end in a noun phrase and "of", the two phrases may become one. So "the head of security" has the same key as
    an object that it has as a subject.
    """
    if len(pieces) < 2 or pieces[-1] != OF:
        return (*pieces, new)
    owned = pieces[-2]
    if not isinstance(owned, Mention) or owned.form is Form.LETTER:
        return (*pieces, new)
    if owned.name and new.form in (Form.NAME, Form.DEFINITE, Form.BARE) and not new.restricted:
        return (*pieces[:-2], _joined_by(owned, "of", new))
    if _is_ownable(owned) and new.form is not Form.GAP:
        return (*pieces[:-2], _owned_by(owned, new))
    return (*pieces, new)


def _is_ownable(mention: Mention) -> bool:
    """Returns whether `mention` is "the" with a common noun."""
    if mention.form is not Form.DEFINITE or mention.nominal is None:
        return False
    return mention.name is not None and not mention.name.proper


def _owned_by(owned: Mention, owner: Mention) -> Mention:
    text = f"{owned.text} of {owner.text}"
    return Mention(Form.POSSESSED, owned.offset, text, nominal=owned.nominal, owner=owner, definite=True)


def _joined_by(owned: Mention, preposition: str, owner: Mention) -> Mention:
    """Joins two phrases into a possessive ("the fee of Ann"), or else into one name ("the Bank of England")."""
    assert owned.name is not None
    owner_name = owner.name or Name(owner.text.casefold(), owner.text, nominal=owner.nominal)
    if preposition == "of" and _is_ownable(owned):
        if owner.name is None:
            owner = Mention(Form.NAME, owner.offset, owner.text, owner_name)
        return _owned_by(owned, owner)
    text = f"{owned.text} {preposition} {owner.text}"
    name = owned.name._replace(key=f"{owned.name.key} {preposition} {owner_name.key}", text=text, nominal=None)
    return Mention(Form.NAME, owned.offset, text, name, parts=(owned, owner))
