"""From a parse to noun phrases: their words, their keys, and the checks on lists of them."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from sorites.english import lexicon
from sorites.english.phrases import Name, Nominal, Piece, Word
from sorites.english.syntax.chart import Node
from sorites.english.syntax.statement import Form, Mention
from sorites.english.syntax.tokens import Token
from sorites.english.trouble import MisparseError, TroubleError

_FORMS = {form.name.lower(): form for form in Form} | {"mass": Form.NAME}
_THING = Nominal((), Word("thing", "thing"))


class Nouns:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self._tokens = tokens

    def _word(self, start: int, end: int, as_name: bool = False) -> Word:
        tokens = [token for token in self._tokens[start:end] if token.word != ","]
        texts = [token.text if token.proper or as_name else token.word for token in tokens]
        key = " ".join(token.word for token in tokens)
        return Word(key.replace(" 's", "'s"), " ".join(texts).replace(" 's", "'s"))

    def attribute(self, node: Node) -> Word:
        word = self._word(node.start, node.end)
        if "'s " in word.key:
            raise _possessive(self._tokens[node.start])
        return word

    def nominal(self, node: Node) -> Nominal:
        *modifier_nodes, last = node.children
        token = self._tokens[last.start]
        plural = node.label == "plural"
        lemma = lexicon.plural_noun(token.word) if plural else lexicon.singular_noun(token.word)
        assert lemma is not None
        text = token.text[: len(lemma.text)] if token.proper and token.word.startswith(lemma.text) else lemma.text
        modifiers = tuple(map(self._modifier, modifier_nodes))
        return Nominal(modifiers, Word(lemma.key, text), plural)

    def _modifier(self, node: Node) -> Word:
        possessive = self._tokens[node.end - 1].word == "'s"
        if possessive and not self._names_a_kind(node.start):
            raise _possessive(self._tokens[node.start])
        adjective = not possessive and self._tokens[node.children[-1].start].can_be("ADJECTIVE")
        return self._word(node.start, node.end)._replace(adjective=adjective)

    def _names_a_kind(self, position: int) -> bool:
        """In "a valid driver's licence" and "children's books" the possessive names a kind, and no owner."""
        owner = self._tokens[position]
        start = position
        while start and self._tokens[start - 1].can_be("ADJECTIVE"):
            start -= 1
        before = self._tokens[start - 1].word if start else ""
        if before in ("a", "an", "no", "any"):
            return start > 1 and not owner.proper
        return before != "the" and not owner.can_be("NAME", 1) and owner.can_be("NOUNS")

    def mention(self, node: Node) -> Mention:
        first = self._tokens[node.start]
        if node.label == "compound_name":
            owned, owner = map(self.mention, node.children[::2])
            if owned.name is None or owned.form in (Form.DEMONSTRATIVE, Form.LETTER):
                raise MisparseError
            return _joined(owned, self._tokens[node.children[1].start].word, owner)
        form = _FORMS[node.label]
        text = self._word(node.start, node.end).text
        described = [child for child in node.children if child.label in ("singular", "plural")]
        nominal = self.nominal(described[0]) if described else None
        if form is Form.LETTER:
            return Mention(form, first.offset, first.text.upper(), Name(first.word, first.text, proper=True))
        if form in (Form.PRONOUN, Form.REFLEXIVE):
            return Mention(form, first.offset, first.word)
        if form not in (Form.NAME, Form.DEFINITE, Form.DEMONSTRATIVE):
            if nominal and _hides_a_clause(nominal):
                raise MisparseError  # "every file Bob owns"
            return Mention(form, first.offset, text, nominal=nominal or _THING)
        start = node.start + (form is Form.DEFINITE)
        key = self._word(start, node.end).key
        if described and described[0].end != node.end:
            nominal = None
        proper = any(token.proper for token in self._tokens[start : node.end])
        if not described:
            text = ("the " if form is Form.DEFINITE else "") + self._word(start, node.end, as_name=True).text
            proper = proper or not lexicon.lemmas(key)
        plural = nominal is not None and nominal.plural
        return Mention(form, first.offset, text, Name(key, text, plural, proper, nominal), nominal)

    def attach(self, pieces: tuple[Piece | Mention, ...], new: Mention) -> tuple[Piece | Mention, ...]:
        """Adds an object. "The head of security" is one name here, just as it is where it is a subject."""
        owned = pieces[-2] if len(pieces) > 1 and pieces[-1] == Word("of", "of") else None
        fixed = new.form in (Form.NAME, Form.DEFINITE, Form.BARE) and not new.restricted
        if isinstance(owned, Mention) and owned.form in (Form.NAME, Form.DEFINITE) and fixed:
            return (*pieces[:-2], _joined(owned, "of", new))
        return (*pieces, new)

    def check_shared_words(self, items: Sequence[Node], subject: bool) -> None:
        """Refuses a list in which a word beside one item may belong to the others too."""
        first, last = items[0], items[-1]
        opening, closing = _leading_nominal(first), _leading_nominal(last)
        if closing is None or closing.start != last.start:
            return
        word = self._tokens[first.start]
        if len(closing.children) > 1 and first.end == first.start + 1:  # "gold and silver members"
            common = not word.proper and not word.can_be("NOUNS") and bool(lexicon.lemmas(word.word))
            adjectives = word.can_be("ADJECTIVE") and self._tokens[closing.start].can_be("ADJECTIVE")
            shared = common and (subject or adjectives)
        else:  # "senior doctors and nurses"
            described = opening is not None and len(opening.children) > 1 and len(closing.children) == 1
            shared = subject and described and self._tokens[(opening or first).start].can_be("ADJECTIVE")
        if shared or (subject and closing.end != last.end):  # "doctors and nurses who are on call"
            raise TroubleError(
                word.offset,
                "it is not clear whether the words beside one item of this list belong to the others too",
                "Write one sentence for each item.",
            )


def _leading_nominal(node: Node) -> Node | None:
    while node.label not in ("singular", "plural"):
        if not node.children or node.label in ("predicate", "kind", "attribute", "name", "definite"):
            return None
        node = node.children[0]
    return node


def _hides_a_clause(nominal: Nominal) -> bool:
    pairs = pairwise((*nominal.modifiers, nominal.head))
    return any(one.text.islower() and not one.adjective and other.text.istitle() for one, other in pairs)


def _joined(owned: Mention, preposition: str, owner: Mention) -> Mention:
    assert owned.name is not None
    key = owner.name.key if owner.name else owner.text.casefold()
    text = f"{owned.text} {preposition} {owner.text}"
    name = replace(owned.name, key=f"{owned.name.key} {preposition} {key}", text=text, nominal=None)
    return Mention(Form.NAME, owned.offset, text, name, parts=(owned, owner))


def _possessive(token: Token) -> TroubleError:
    return TroubleError(
        token.offset,
        "a possessive picks out one thing by its owner, which is not read",
        "Use a verb or 'of': 'Ann has a valid licence.' 'Ann is the manager of Bob.'",
    )
