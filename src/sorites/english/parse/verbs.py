"""Adds verbs, adverbs, negations and prepositions to a predication.

Each `add_` function takes the `stem`, which is the predication as built so far, and returns it with one node added.
"""

from collections.abc import Sequence

from sorites.english.lexicon import inflection, words
from sorites.english.lexicon.inflection import VerbForm
from sorites.english.parse.chart import Node
from sorites.english.parse.positions import offset_of, word_after, word_before
from sorites.english.parse.state import BuildState
from sorites.english.parse.statement import Knowledge, Mention, Phrasing, Predication, word_keys
from sorites.english.parse.tokens import Token, objection
from sorites.english.phrases import Verb, Word
from sorites.english.trouble import MisparseError, TroubleError

_VERB_FORMS = {
    "verb": [VerbForm.BASE],
    "present": [VerbForm.THIRD, VerbForm.BASE],
    "past": [VerbForm.PAST],
    "done": [VerbForm.PARTICIPLE, VerbForm.GERUND],
}
_OPERATORS = {"be": "be", "was": "was", "been": "was", "do": "do", "did": "did", "present": "do", "past": "did"}
VERB_LABELS = frozenset({"modal", "perfect", "copula", *_OPERATORS, *_VERB_FORMS})

# After these words, "to" starts their own complement. After any other, "must ... to enter" states a purpose.
_ORDERING = frozenset(
    "advise allow ask authorise authorize enable encourage help instruct invite order permit remind require teach"
    " tell train warn".split()
)
_TAKES_INFINITIVE = frozenset(
    "able agree allowed asked authorised authorized available continue eligible entitled fit free invited liable need"
    " permitted prepared qualified ready refuse required seen undertake willing".split()
)


def negate(tokens: Sequence[Token], stem: Predication, node: Node) -> Predication:
    """Negates `stem`, and refuses a double negation at `node`."""
    if stem.negated:
        raise TroubleError(offset_of(tokens, node), "two negations meet here", "Say it without either.")
    return stem._replace(negated=True)


def add_negation(state: BuildState, stem: Predication, node: Node) -> Predication:
    if any(word.key not in words.FACTIVE_ADVERBS for word in stem.adverbs):
        raise MisparseError
    if node.label == "early_not" and state.tokens[0].word != "why":
        raise MisparseError
    return negate(state.tokens, stem._replace(adverbs=()), node)


def add_filler(state: BuildState, stem: Predication, node: Node) -> Predication:
    """Drops a word that changes nothing, such as "also", or the "both" of "have both paid"."""
    if node.label == "FLOATING" and stem.negated:
        token = state.tokens[node.start]
        raise TroubleError(token.offset, f"'not {token.word}' does not say which", "State it of each in turn.")
    return stem


def add_knowledge(state: BuildState, stem: Predication, node: Node) -> Predication:
    """Adds "known to" or "not known to". The verb after it sets the operator afresh."""
    if node.label == "known_to":
        return stem._replace(operator="", knowledge=Knowledge.NOT_KNOWN)
    return stem._replace(operator="", knowledge=Knowledge.KNOWN)


def add_adverb(state: BuildState, stem: Predication, node: Node) -> Predication:
    token = state.tokens[node.start]
    if stem.negated and token.word in ("always", "automatically", "necessarily"):
        raise objection(token, words.REFUSED["sometimes"])
    return stem._replace(adverbs=(*stem.adverbs, Word(token.word, token.word)))


def add_verb(state: BuildState, stem: Predication, node: Node) -> Predication:
    """Adds an auxiliary, which sets the operator, or a main verb, which is a piece as well."""
    label, token = node.label, state.tokens[node.start]
    if label == "modal":
        return stem._replace(operator=token.word)
    if label == "perfect":
        return stem._replace(operator="did", phrasing=Phrasing.PERFECT)
    if stem.pieces and _states_a_purpose(state.tokens, stem, token):
        raise TroubleError(token.offset, words.NECESSARY.reason, words.NECESSARY.rewrite)
    if label == "copula":
        if stem.operator:
            return stem.plus(Word("be", "be"))
        return stem._replace(operator="be")
    operator = _OPERATORS.get(label, stem.operator or "do")
    if label not in _VERB_FORMS:
        return stem._replace(operator=operator)
    forms = inflection.verb_forms(token.word)
    for form in _VERB_FORMS[label]:
        if form in forms:
            return stem._replace(operator=operator, pieces=(*stem.pieces, Verb(*forms[form])))
    raise MisparseError


def _states_a_purpose(tokens: Sequence[Token], stem: Predication, verb: Token) -> bool:
    """Returns whether `verb` is the "enter" of "must pay to enter", which makes paying a necessary condition."""
    keys = word_keys(stem.pieces)
    if stem.negated or keys[-1] != "to" or keys in (["to"], ["have", "to"]):
        return False
    if verb.word != "be" and not verb.can_be("VERB"):
        return False
    if keys[0] in _ORDERING or keys[-2] in _TAKES_INFINITIVE:
        return False  # as in "must ask Bob to leave" and "must be able to swim"
    starts_with_name = tokens[0].can_be("NAME", 1) and not tokens[0].can_be("NOUNS")
    if starts_with_name and stem.operator == "do":
        return False
    return stem.operator in ("must", "shall") or keys[0] in ("need", "required") or keys[:2] == ["have", "to"]


def add_word(state: BuildState, stem: Predication, node: Node) -> Predication:
    """Adds a word that stays as it is written, such as a preposition or a participle."""
    tokens = state.tokens
    token = tokens[node.start]
    if token.word == "without" and stem.negated:
        raise TroubleError(token.offset, "'not ... without' may state a condition", "Use 'unless' or 'if'.")
    if token.word == "than" and not _follows_a_comparative(tokens, node):
        raise MisparseError
    state.penalty += _word_penalty(stem, token)
    if stem.speaks_of_knowledge:
        if not stem.operator and token.word == "have":  # as in "is known to have paid"
            return stem._replace(operator="did", phrasing=Phrasing.PERFECT)
        if stem.phrasing is Phrasing.PERFECT and not stem.pieces:
            label = "been" if token.word == "been" else "done"
            return add_verb(state, stem, node._replace(label=label))
    text = " ".join([one.word for one in tokens[node.start : node.end]])
    return stem.plus(Word(text, text))


def _follows_a_comparative(tokens: Sequence[Token], than: Node) -> bool:
    """Returns whether "than" is an ordinary word here, as in "is older than Ann"."""
    before = word_before(tokens, than.start)
    return before.endswith("er") and before not in words.REFUSED and word_after(tokens, than) != "or"


def _word_penalty(stem: Predication, token: Token) -> int:
    """Returns how unlikely it is that `token` is a word of its own after `stem`."""
    if not stem.pieces:
        return 0
    last = stem.pieces[-1]
    if token.word == "by" and isinstance(last, Verb) and stem.operator == "did":
        return 2  # in "was signed by Ann and witnessed by Bob", the second verb is passive too
    if isinstance(last, Mention) and token.can_be("UNLISTED", 1):
        return 1  # the "bursary" of "the travel bursary" only looks like an adjective
    return 0
