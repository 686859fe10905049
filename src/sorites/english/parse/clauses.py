"""Builds clauses and lists of clauses, including those of questions."""

from sorites.english.parse.chart import Node
from sorites.english.parse.claims import CONDITIONAL_WORDS, extend
from sorites.english.parse.denials import check_reach, denied
from sorites.english.parse.descriptions import build_mention, build_subject
from sorites.english.parse.lists import LISTS, joined
from sorites.english.parse.nouns import OF, THING
from sorites.english.parse.positions import has_child, offset_of
from sorites.english.parse.run_on_subjects import check_set_off_subject
from sorites.english.parse.state import BuildState
from sorites.english.parse.statement import Clause, Clauses, Form, Junction, Mention, Phrasing, Predication, leaves
from sorites.english.parse.subjects import distribute
from sorites.english.phrases import AGE, Kind, Nominal, Word
from sorites.english.trouble import MisparseError

_AUXILIARIES = ("be", "was", "perfect", "do", "did", "modal", "early_not")


def build_clauses(state: BuildState, node: Node, concluded: bool = False) -> Clauses:
    """Builds a clause or a list of them. `concluded` is set on the "then" side of a rule, and for a fact."""
    if node.label in LISTS:
        return _listed_clauses(state, node, concluded)
    if node.label == "known":  # "it is known that ...", or "it is not known that ..."
        inner = build_clauses(state, node.children[-1], concluded)
        if not isinstance(inner, Clause) or inner.known is not None:
            raise MisparseError
        return inner._replace(known=not has_child(node, "NOT"))
    if node.label == "denied":  # "it is not the case that ..."
        inner = build_clauses(state, node.children[0], concluded)
        if concluded:
            check_reach(state.tokens, node)
            return denied(inner, offset_of(state.tokens, node))
        return Junction((inner,), either=True, offset=offset_of(state.tokens, node), denial="none")
    if node.label == "contrast":
        return _contrast(state, node, concluded)
    if node.label == "there":  # "there is a ..."
        return Clause(build_subject(state, node.children[0]), Predication("be", (Kind(THING),)))
    return _subject_and_predicates(state, node, concluded)


def _listed_clauses(state: BuildState, node: Node, concluded: bool) -> Clauses:
    connective, items = joined(node, state.tokens)
    if connective == "nor":
        raise MisparseError
    parts = tuple([build_clauses(state, item, concluded) for item in items])
    offset = offset_of(state.tokens, node)
    if connective == "none":
        return Junction(parts, either=True, offset=offset, denial="none")
    return Junction(parts, either=connective == "or", offset=offset)


def _contrast(state: BuildState, node: Node, concluded: bool) -> Clauses:
    """Builds "Ann is a nurse, while Bob is a porter". With any other verb, "while" may speak of time."""
    both = Junction(tuple([build_clauses(state, child, concluded) for child in node.children]))
    if state.tokens[0].word in CONDITIONAL_WORDS:
        raise MisparseError
    for clause in leaves(both):
        if clause.subject.name is None or any(claim.operator != "be" for claim in leaves(clause.predicates)):
            raise MisparseError
    return both


def _subject_and_predicates(state: BuildState, node: Node, concluded: bool) -> Clauses:
    predicates = list(node.children)
    position = 0
    while predicates[position].label in _AUXILIARIES:  # a question puts its auxiliary before its subject
        position += 1
    subject = predicates.pop(position)
    if predicates[0].label == "pause" and not has_child(subject, "relative"):
        raise MisparseError  # only a long subject is set off by a comma
    if predicates[0].label == "pause":
        check_set_off_subject(state.tokens, subject)
    if subject.label == "implied" and predicates[0].label == "reduced":  # as in "unless escorted"
        stem = Predication("be", offset=offset_of(state.tokens, node), phrasing=Phrasing.GUESSED)
        return Clause(build_mention(state, subject), extend(state, stem, predicates))
    return distribute(state, subject, predicates, concluded)


def build_open_question(state: BuildState, node: Node) -> Clause:
    """Builds a question that starts with "who", "what", "which" or "how old"."""
    offset = offset_of(state.tokens, node)
    first, *rest = node.children
    mention = build_subject(state, first)
    if node.label == "asking_age":  # it is read as "What is the age of Ann?"
        age = Kind(Nominal((), AGE, determiner="role"))
        return Clause(Mention(Form.ASKED, offset, "how old", nominal=THING), Predication("be", (age, OF, mention)))
    if node.label == "asking":
        return Clause(mention, extend(state, Predication(offset=offset), rest))
    return Clause(mention, Predication(clause=build_clauses(state, rest[0]), offset=offset))


def build_terse(state: BuildState, node: Node) -> Clauses:
    """Builds one side of "If smart and cautious, then sad", whose adjectives are all said of one variable."""
    if node.label in LISTS:
        connective, items = joined(node, state.tokens)
        if connective in ("nor", "none"):
            raise MisparseError
        parts = tuple([build_terse(state, item) for item in items])
        return Junction(parts, either=connective == "or", offset=offset_of(state.tokens, node))
    token = state.tokens[node.start]
    if token.proper:
        raise MisparseError
    return Clause(Mention(Form.LETTER, -1, "X"), Predication("be", (Word(token.word, token.word),)))
