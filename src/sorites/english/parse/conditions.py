"""Builds the conditions and the exceptions of a rule from the top-level nodes of its sentence."""

from collections.abc import Sequence
from itertools import pairwise

from sorites.english.lexicon import words
from sorites.english.parse.chart import Node
from sorites.english.parse.clauses import build_clauses
from sorites.english.parse.descriptions import build_left_out, unclear_exception
from sorites.english.parse.positions import offset_of
from sorites.english.parse.state import BuildState
from sorites.english.parse.statement import DESCRIPTIONS, Clause, Clauses, Form, Junction, Mention, Predicates, leaves
from sorites.english.parse.tokens import Token
from sorites.english.phrases import Kind
from sorites.english.trouble import MisparseError, TroubleError

_SUBJECT_PRONOUNS = ("they", "it", "you", "he", "she")


def build_conditions(state: BuildState, nodes: Sequence[Node]) -> Clauses | None:
    """Joins all the conditions. In "if A, or if B" either is enough, and in "if A, provided that B" both are needed."""
    tokens = state.tokens
    parts = [build_clauses(state, node.children[0]) for node in nodes if node.label == "conditions"]
    joiners = [tokens[node.end - 1].word for node in nodes if node.label == "joiner"]
    if "nor" in joiners:
        raise MisparseError
    mixes_or_and_and = "or" in joiners and joiners.count("or") != len(parts) - 1
    if mixes_or_and_and or _has_condition_after_exception(nodes):
        raise TroubleError(0, "it is not clear how its several conditions are grouped", "Split it.")
    for before, node in pairwise(nodes):
        adjacent = before.label == "conditions" and node.label == "conditions"
        if adjacent and tokens[before.end].word in ("when", "where", "once"):
            raise TroubleError(offset_of(tokens, node), words.TIME.reason, words.TIME.rewrite)
    return _combine(parts, either="or" in joiners)


def _has_condition_after_exception(nodes: Sequence[Node]) -> bool:
    """Returns whether an "if" follows an "unless" that does not open the sentence, and so may belong to it."""
    labels = [node.label for node in nodes[1:]]
    return "exceptions" in labels and "conditions" in labels[labels.index("exceptions") :]


def build_exceptions(state: BuildState, nodes: Sequence[Node], conclusions: Clauses) -> Clauses | None:
    """Joins all the "unless" and "except" parts, any one of which blocks the `conclusions`."""
    parts = []
    for node in nodes:
        if node.label == "exceptions":
            parts.append(build_clauses(state, node.children[0]))
        elif node.label == "except":
            parts.append(_closing_except(state, node, conclusions))
    return _combine(parts, either=True)


def _combine(parts: Sequence[Clauses], either: bool) -> Clauses | None:
    if not parts:
        return None
    if len(parts) == 1:
        return parts[0]
    return Junction(tuple(parts), either)


def _closing_except(state: BuildState, node: Node, conclusions: Clauses) -> Clause:
    """Attaches an "except" at the end of a sentence to the subject or the last object, whichever is a whole kind."""
    clause = list(leaves(conclusions))[-1]
    offset = offset_of(state.tokens, node)
    left_out = build_left_out(state, node)
    subject, last_object = clause.subject, _closing_kind(clause)
    general_subject = subject.form in (*DESCRIPTIONS, Form.LETTER, Form.PRONOUN)
    if last_object and (not general_subject or _is_about_object(left_out, subject, last_object, offset)):
        return Clause(Mention(Form.GAP, offset, "it", owner=last_object), left_out)
    if not general_subject or subject.form is Form.NO:
        raise unclear_exception(subject)
    return Clause(Mention(Form.IMPLIED, offset, "it"), left_out)


def _closing_kind(clause: Clause) -> Mention | None:
    """Returns the object that ends `clause`, if it stands for a whole kind, as "every room" and "rooms" do."""
    pieces = list(leaves(clause.predicates))[-1].pieces
    if not pieces:
        return None
    last = pieces[-1]
    if not isinstance(last, Mention) or last.nominal is None:
        return None
    if last.form in (Form.EVERY, Form.ANY) or (last.form is Form.BARE and last.nominal.plural):
        return last
    return None


def _is_about_object(left_out: Predicates, subject: Mention, last_object: Mention, offset: int) -> bool:
    """Decides by its nouns whether an exception narrows the object or the subject, and refuses if they do not tell."""
    assert last_object.nominal is not None
    object_noun = last_object.nominal.head.key
    excepted = _head_nouns(left_out)
    if excepted and excepted <= words.PEOPLE and not words.may_be_person(object_noun):
        return False
    if subject.nominal is not None and excepted == {subject.nominal.head.key}:
        return False
    if excepted != {object_noun} and (last_object.form is Form.BARE or excepted & words.PEOPLE):
        raise TroubleError(
            offset,
            "the exception may be to the subject or to the object",
            "Put it right after its noun, or use 'unless': '... unless they are contractors.'",
        )
    return True


def _head_nouns(predicates: Predicates) -> set[str]:
    """Returns the keys of the nouns that `predicates` say a thing is, apart from "person" and "thing"."""
    first_pieces = [claim.pieces[0] for claim in leaves(predicates) if claim.pieces]
    kinds = [piece.nominal for piece in first_pieces if isinstance(piece, Kind)]
    return {kind.head.key for kind in kinds if not kind.is_anything}


def check_no_second_rule(tokens: Sequence[Token], conditions: Node) -> None:
    """Refuses "may enter unless they are banned, but must pay", whose last part may not be a condition at all."""
    said = [token.word for token in tokens[conditions.start : conditions.end]]
    for position, word in enumerate(said):
        if word == "[":
            return  # the punctuation of a list that is set out on lines starts no rule
        if word == ";" or (word == "," and _starts_a_rule(said, position)):
            raise TroubleError(
                tokens[conditions.start + position].offset,
                "what follows may be one more condition, or a rule of its own",
                "Start a new sentence here, or join it with a plain 'and'.",
            )


def _starts_a_rule(said: list[str], comma: int) -> bool:
    """Returns whether "and" or "but" and a modal follow the comma. After a list, only a modal of duty counts."""
    following = [word for word in said[comma + 1 : comma + 4] if word not in _SUBJECT_PRONOUNS]
    if len(following) < 2 or following[0] not in ("and", "but"):
        return False
    if "," in said[:comma]:
        return following[1] in words.PROHIBITING_MODALS
    return following[1] in words.CLASSES["MODAL"]
