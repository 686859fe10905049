"""From a parse to a Statement: clauses, verb phrases, and the reach of "not" over lists."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from sorites.english import lexicon, words
from sorites.english.lexicon import Form as VerbForm
from sorites.english.phrases import Kind, Nominal, Verb, Word
from sorites.english.syntax.chart import Node
from sorites.english.syntax.nouns import Nouns
from sorites.english.syntax.statement import (
    Clause,
    Clauses,
    Form,
    Junction,
    Mention,
    Predicates,
    Predication,
    Statement,
    leaves,
)
from sorites.english.syntax.tokens import Token
from sorites.english.trouble import MisparseError, TroubleError

T = TypeVar("T")

_VERB_FORMS = {
    "verb": [VerbForm.BASE],
    "present": [VerbForm.THIRD, VerbForm.BASE],
    "past": [VerbForm.PAST],
    "done": [VerbForm.PARTICIPLE, VerbForm.GERUND],
}
_OPERATORS = {"be": "be", "was": "was", "been": "was", "do": "do", "did": "did", "present": "do", "past": "did"}
_AUXILIARIES = ("be", "was", "perfect", "do", "did", "modal")


class Builder:
    """Raises TroubleError for English that is not read, and MisparseError for a parse that is not English."""

    def __init__(self, tokens: Sequence[Token], second_way: bool = False) -> None:
        self._tokens = tokens
        self._nouns = Nouns(tokens)
        # Some parses can be taken two ways: "glass" is one thing or a kind, "containing" is simple or progressive.
        self._second_way = second_way
        self.has_two_ways = False

    def statement(self, nodes: Sequence[Node]) -> Statement:
        if nodes[0].label == "general":
            return Statement(self._clauses(nodes[0].children[-1].children[0]), general=True)
        if nodes[0].label == "terse_conditions":
            return Statement(self._terse(nodes[1].children[0]), self._terse(nodes[0].children[0]))
        parts = {node.label: self._clauses(node.children[0]) for node in nodes}
        return Statement(parts["conclusions"], parts.get("conditions"), parts.get("exceptions"))

    def _offset(self, node: Node) -> int:
        return self._tokens[min(node.start, len(self._tokens) - 1)].offset

    def _terse(self, node: Node) -> Clauses:
        if node.label == "list":
            return self._junction(node, self._terse)
        token = self._tokens[node.start]
        if token.proper:
            raise MisparseError
        return Clause(Mention(Form.LETTER, -1, "X"), Predication("be", (Word(token.word, token.word),)))

    # Lists

    def _connective(self, node: Node) -> str:
        """One of and, but, or and nor."""
        joiners = {self._tokens[child.end - 1].word for child in node.children if child.label == "joiner"}
        joiners = {"and" if joiner == "as" else joiner for joiner in joiners}
        opener = self._tokens[node.start].word if node.children[0].label == "opener" else ""
        if joiners == {"and", "but"}:
            return "but"
        if len(joiners) > 1:
            raise TroubleError(
                self._offset(node),
                "'and' and 'or' are mixed with nothing to group them",
                "Write one rule for each alternative.",
            )
        (joiner,) = joiners
        if (opener or joiner == "nor") and opener != {"and": "both", "or": "either", "nor": "neither"}.get(joiner):
            raise MisparseError
        return joiner

    def _junction(self, node: Node, build: Callable[[Node], T | Junction[T]]) -> Junction[T]:
        connective = self._connective(node)
        if connective == "nor":
            raise MisparseError
        return Junction(tuple(map(build, _items(node))), connective == "or", self._offset(node))

    # Clauses

    def _clauses(self, node: Node) -> Clauses:
        if node.label == "list":
            return self._junction(node, self._clauses)
        if node.label == "known":
            inner = self._clauses(node.children[-1])
            if not isinstance(inner, Clause) or inner.known is not None:
                raise MisparseError
            return replace(inner, known=len(node.children) == 1)
        nodes = list(node.children)
        subject = nodes.pop(1 if nodes[0].label in _AUXILIARIES else 0)  # a question puts its auxiliary first
        if nodes[0].label == "pause" and not any(child.label == "relative" for child in subject.children):
            raise MisparseError  # only a long subject is set off by a comma
        return self._distribute(subject, nodes)

    def _distribute(self, subject: Node, predicates: Sequence[Node], negated: bool = False) -> Clauses:
        offset = self._offset(subject)
        if subject.label == "either":
            return Junction(tuple(self._distribute(one, predicates) for one in subject.children), True, offset)
        if subject.label == "list":
            self._nouns.check_shared_words(_items(subject), subject=True)
            connective = self._connective(subject)
            parts = tuple(self._distribute(member, predicates, connective == "nor") for member in _items(subject))
            kinds = all(clause.subject.form in (Form.BARE, Form.EVERY) for clause in leaves(Junction(parts)))
            return Junction(parts, connective == "or" and not kinds, offset)
        if subject.children and subject.children[0].label == "list":  # "every cat and dog"
            nominals, rest = _items(subject.children[0]), subject.children[1:]
            self._nouns.check_shared_words(nominals, subject=True)
            copies = [subject._replace(start=one.start, children=(one, *rest)) for one in nominals]
            return Junction(tuple(self._distribute(copy, predicates) for copy in copies), False, offset)
        mention = self._mention(subject, as_subject=True)
        built = self._extend(Predication(negated=negated or mention.form is Form.NO, offset=offset), predicates)
        if mention.form is Form.NO and any(claim.operator == "must" for claim in leaves(built)):
            raise TroubleError(offset, "'no ... must' may forbid, or may only excuse", "Use 'must not' or 'may not'.")
        return Clause(mention, built)

    # Verb phrases

    def _extend(self, stem: Predication, nodes: Sequence[Node]) -> Predicates:
        """`stem` with the words of `nodes` added, once for each item of a list."""
        for number, node in enumerate(nodes):
            rest = nodes[number + 1 :]
            if node.label == "list":
                return self._extend_each(stem, node, rest)
            if node.label in ("predicate", "item", "shared_ending"):
                stem = replace(stem, offset=self._offset(node)) if node.label == "predicate" else stem
                return self._extend(stem, (*node.children, *rest))
            if node.label == "relative":  # "is a porter who has a key"
                if stem.negated or stem.unknown or stem.operator != "be":
                    raise TroubleError(self._offset(node), "it is not clear what 'who' or 'that' adds to", "Split it.")
                return Junction((stem, *self._relative(node)))
            stem = self._add(stem, node)
        return stem

    def _relative(self, node: Node) -> list[Predicates]:
        stem = Predication(offset=self._offset(node))
        return [self._extend(stem, [child]) for child in node.children if child.label != "WHO"]

    def _extend_each(self, stem: Predication, node: Node, rest: Sequence[Node]) -> Predicates:
        items, connective, offset = _items(node), self._connective(node), self._offset(node)
        self._nouns.check_shared_words(items, subject=False)
        if connective == "nor":
            stem = self._negate(stem, node)
        parts = [self._extend(stem, (item, *rest)) for item in items]
        denials = [all(claim.negated for claim in leaves(part)) for part in parts]
        if stem.negated and connective in ("and", "but") and stem.operator in ("do", "did") and not stem.pieces:
            raise MisparseError  # in "do not owe a fine and have a card", the second verb stands on its own
        # A "not" that opens a list under one auxiliary may reach over the rest of it.
        spreading = items[0].label != "predicate" and denials[0] and not all(denials)
        if (stem.negated and connective in ("and", "but")) or (spreading and connective == "and"):
            raise TroubleError(
                offset,
                "it is not clear whether the negation covers each part, the first, or only the parts together",
                "Negate each part: 'is not big and is not red', or 'is neither big nor red'.",
            )
        if spreading and connective == "or":
            if any(denials[1:]):
                raise MisparseError
            stem = self._negate(stem, node)
            parts[1:] = [self._extend(stem, (item, *rest)) for item in items[1:]]
        return Junction(tuple(parts), connective == "or" and not stem.negated, offset)

    def _negate(self, stem: Predication, node: Node) -> Predication:
        if stem.negated:
            raise TroubleError(self._offset(node), "two negations meet here", "Say it without either.")
        return replace(stem, negated=True)

    def _add(self, stem: Predication, node: Node) -> Predication:
        label, token = node.label, self._tokens[node.start]
        if label in ("NOT", "no_longer"):
            if any(word.key not in words.FACTIVE_ADVERBS for word in stem.adverbs):
                raise MisparseError
            return self._negate(replace(stem, adverbs=()), node)
        if label == "FLOATING" and stem.negated:
            raise TroubleError(token.offset, f"'not {token.word}' does not say which", "State it of each in turn.")
        if label in ("FILLER", "FLOATING", "pause"):
            return stem
        if label == "known_to":
            return replace(stem, operator="", unknown=True)
        if label == "adverb":
            return replace(stem, adverbs=(*stem.adverbs, Word(token.word, token.word)))
        if label == "modal":
            return replace(stem, operator=token.word)
        if label == "perfect":
            return replace(stem, operator="did", perfect=True)
        if label == "copula" and not stem.operator:
            return replace(stem, operator="be")
        operator = _OPERATORS.get(label, stem.operator or "do")
        if label in _OPERATORS and label not in _VERB_FORMS:
            return replace(stem, operator=operator)
        if label in _VERB_FORMS:
            forms = lexicon.verb_forms(token.word)
            lemma = next((forms[form] for form in _VERB_FORMS[label] if form in forms), None)
            if lemma is None:
                raise MisparseError
            return replace(stem, operator=operator, pieces=(*stem.pieces, Verb(*lemma)))
        if token.word == "without" and stem.negated:
            raise TroubleError(token.offset, "'not ... without' may state a condition", "Use 'unless' or 'if'.")
        if label in ("word", "copula", "PREP"):
            text = " ".join(word.word for word in self._tokens[node.start : node.end])
            return replace(stem, pieces=(*stem.pieces, Word(text, text)))
        if label == "attribute":
            last = stem.adverbs[-1].key if stem.adverbs and not stem.pieces else ""
            if "adj" in lexicon.lemmas(last) and last not in words.FACTIVE_ADVERBS:
                raise MisparseError  # "pretty tall" is one attribute, and has a parse as such
            return replace(stem, pieces=(*stem.pieces, self._nouns.attribute(node)))
        if label in ("kind", "role"):
            nominal = self._nouns.nominal(node.children[0])
            return replace(stem, pieces=(*stem.pieces, Kind(replace(nominal, determiner=label))))
        mention = self._mention(node)
        if mention.form is Form.NO:
            stem, mention = self._negate(stem, node), replace(mention, form=Form.ANY)
        return replace(stem, pieces=self._nouns.attach(stem.pieces, mention))

    # Noun phrases that hold verb phrases

    def _mention(self, node: Node, as_subject: bool = False) -> Mention:
        mention = self._nouns.mention(node)
        if node.label == "mass" and as_subject and self._takes_second_way():
            return self._restricted(replace(mention, form=Form.BARE, name=None), [], mass=True)
        if mention.name is not None or mention.nominal is None:
            return mention
        modifiers = [child for child in node.children if child.label in _POSTMODIFIERS]
        return self._restricted(mention, modifiers, mass=False)

    def _takes_second_way(self) -> bool:
        self.has_two_ways = True
        return self._second_way

    def _restricted(self, mention: Mention, modifiers: Sequence[Node], mass: bool) -> Mention:
        nominal = mention.nominal
        assert nominal is not None
        stem = Predication("be", offset=mention.offset)
        kind: Predicates = replace(stem, pieces=(Kind(nominal),), guessed=_is_unusual(nominal))
        parts: list[Predicates] = []
        if mass:
            adjectives, noun = nominal.split()
            parts += [replace(stem, pieces=(adjective,)) for adjective in adjectives]
            text = " ".join(word.text for word in (*noun.modifiers, noun.head))
            kind = replace(stem, pieces=(Word(noun.key, text),), guessed=True)
        for node in modifiers:
            guess = replace(stem, guessed=True, offset=self._offset(node))
            relational = self._tokens[node.start].word == "of"
            if node.label == "relative":
                parts += self._relative(node)
            elif node.label == "described":
                parts.append(self._extend(stem, node.children))
            elif node.label in ("having", "lacking"):
                owning = replace(guess, operator="do", pieces=(Verb("have", "have"),), negated=node.label == "lacking")
                parts.append(self._extend(owning, node.children))
            elif node.label == "doing" and not self._takes_second_way():
                parts.append(self._extend(replace(guess, operator="do"), node.children))
            elif node.label == "doing":
                parts.append(self._extend(guess, (node.children[0]._replace(label="word"), *node.children[1:])))
            elif node.label == "placed" and not nominal.is_anything and (relational or self._takes_second_way()):
                kind = self._extend(replace(guess, pieces=(Kind(nominal),), guessed=not relational), node.children)
            elif self._tokens[node.start].word == "with":
                raise MisparseError
            else:
                parts.append(self._extend(guess, node.children))
        return replace(mention, restriction=Junction((kind, *parts)), restricted=bool(modifiers))


_POSTMODIFIERS = ("relative", "described", "having", "lacking", "placed", "reduced", "doing")


def _items(node: Node) -> list[Node]:
    return [child for child in node.children if child.label not in ("joiner", "opener")]


def _is_unusual(nominal: Nominal) -> bool:
    """In "Files users own ...", two nouns would pass for a compound, so one like it has to be met elsewhere."""
    return any(word.key.endswith("s") and not word.adjective and word.text.islower() for word in nominal.modifiers)
