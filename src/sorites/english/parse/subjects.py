"""Joins a subject to its verb phrases. A subject that is a list gives one clause for each of its items."""

from collections.abc import Sequence
from itertools import combinations, permutations

from sorites.english.lexicon import words
from sorites.english.parse import nouns
from sorites.english.parse.chart import Node
from sorites.english.parse.claims import CONDITIONAL_WORDS, extend
from sorites.english.parse.descriptions import build_left_out, build_relative, build_subject, narrow
from sorites.english.parse.lists import LISTS, joined
from sorites.english.parse.positions import offset_of
from sorites.english.parse.run_on_subjects import check_second_subjects
from sorites.english.parse.shared_words import check_shared_words
from sorites.english.parse.state import BuildState
from sorites.english.parse.statement import (
    DESCRIPTIONS,
    Clause,
    Clauses,
    Form,
    Junction,
    Mention,
    Predicates,
    Predication,
    leaves,
)
from sorites.english.parse.tokens import Token
from sorites.english.phrases import Kind, Name, Piece, Word, as_part
from sorites.english.trouble import MisparseError, TroubleError


def distribute(
    state: BuildState, subject: Node, predicates: Sequence[Node], concluded: bool, negated: bool = False
) -> Clauses:
    """Builds the clauses that say `predicates` of each thing in `subject`.

    `concluded` is set on the "then" side of a rule, and for a fact. `negated` is set after "neither" and "none of".
    """
    they = state.last_names is not None and state.tokens[subject.start].word == "they"
    if they or subject.label == "each_of_them":  # as in "A and B are wines, and they all ..."
        if state.last_names is None or not concluded:
            raise MisparseError
        return distribute(state, state.last_names, predicates, concluded)
    if subject.label == "some" and concluded:
        raise MisparseError
    if subject.label == "pair":
        return _over_pair(state, subject, predicates, concluded)
    if subject.label in ("either", "neither"):
        neither = subject.label == "neither"
        parts = [distribute(state, one, predicates, concluded, neither) for one in subject.children]
        return Junction(tuple(parts), either=not neither, offset=offset_of(state.tokens, subject))
    if subject.label in LISTS:
        return _over_list(state, subject, predicates, concluded)
    if subject.children and subject.children[-1].label == "either_owned":
        return _over_possessions(state, subject, predicates, concluded)
    if subject.children and subject.children[0].label in LISTS:
        return _over_nouns(state, subject, predicates, concluded)
    return _single_clause(state, subject, predicates, concluded, negated)


def _single_clause(
    state: BuildState, subject: Node, predicates: Sequence[Node], concluded: bool, negated: bool
) -> Clause:
    offset = offset_of(state.tokens, subject)
    mention = build_subject(state, subject)
    asides, verb_phrase = [], []
    for node in predicates:
        if node.label == "except":
            mention = narrow(mention, build_left_out(state, node)._replace(denial="except"))
        elif node.label == "aside":
            asides.append(node)
        else:
            verb_phrase.append(node)
    with_no = mention.form is Form.NO
    claims = extend(state, Predication(negated=negated or (with_no and concluded), offset=offset), verb_phrase)
    if with_no and any(claim.operator == "must" for claim in leaves(claims)):
        raise TroubleError(offset, "'no ... must' may forbid, or may only excuse", "Use 'must not' or 'may not'.")
    for aside in asides:
        if not concluded or negated or _is_conditional(state.tokens):
            raise MisparseError
        claims = Junction((_remark(state, aside), claims))
    return Clause(mention, claims)


def _remark(state: BuildState, aside: Node) -> Predicates:
    """Builds what is said in passing in "Fleur, who is 18, ..." and "Fleur, a nurse, ..."."""
    (remark,) = aside.children
    if remark.label == "apposition":
        return extend(state, Predication("be", offset=offset_of(state.tokens, remark)), remark.children)
    return build_relative(state, remark)


def _is_conditional(tokens: Sequence[Token]) -> bool:
    return any(token.word in CONDITIONAL_WORDS for token in tokens)


def _over_pair(state: BuildState, subject: Node, predicates: Sequence[Node], concluded: bool) -> Clauses:
    """Reads "both pupils" as "the first pupil and the other pupil"."""
    tokens = state.tokens
    if subject.children[0].label == "NUMERAL" and tokens[subject.start + 1].word != "two":
        raise MisparseError
    noun = nouns.nominal(tokens, subject.children[-1])
    offset = offset_of(tokens, subject)
    state.joint_subject = not concluded
    claims = extend(state, Predication(offset=offset), predicates)
    state.joint_subject = False
    text = f"both {as_part(noun).text}"
    clauses = []
    for position, which in enumerate(("first", "other")):
        one = noun._replace(modifiers=(Word(which, which),), plural=False)
        clauses.append(Clause(Mention(Form.DEMONSTRATIVE, offset + position, text, Name("", ""), one), claims))
    return Junction(tuple(clauses))


def _over_possessions(state: BuildState, subject: Node, predicates: Sequence[Node], concluded: bool) -> Clauses:
    """Reads "whose son or daughter" as "whose son or whose daughter"."""
    *owner, possessions = subject.children
    copies = [subject._replace(children=(*owner, noun)) for noun in possessions.children]
    parts = [distribute(state, copy, predicates, concluded) for copy in copies]
    return Junction(tuple(parts), either=True, offset=offset_of(state.tokens, subject))


def _over_nouns(state: BuildState, subject: Node, predicates: Sequence[Node], concluded: bool) -> Clauses:
    """Reads "every cat and dog" as "every cat and every dog"."""
    listed, *rest = subject.children
    connective, nominals = joined(listed, state.tokens)
    check_shared_words(state.tokens, nominals, subject=True)
    if subject.label == "indefinite" and (connective != "or" or not concluded):
        raise MisparseError
    copies = [subject._replace(start=one.start, children=(one, *rest)) for one in nominals]
    parts = [distribute(state, copy, predicates, concluded) for copy in copies]
    either = not concluded and subject.label == "any"
    return Junction(tuple(parts), either, offset_of(state.tokens, subject))


def _over_list(state: BuildState, subject: Node, predicates: Sequence[Node], concluded: bool) -> Clauses:
    """Builds the clauses of a subject such as "Ann and Bob" or "cats or dogs"."""
    tokens = state.tokens
    offset = offset_of(tokens, subject)
    connective, items = joined(subject, tokens)
    check_shared_words(tokens, items, subject=True)
    if items[0].label in ("bare", "every"):
        if any(tokens[item.start].can_be("OWN") for item in items):
            raise TroubleError(offset, "the list holds a kind and what is theirs", "Write one sentence for each.")
        if connective == "or" and items[-1].label == "name":
            raise MisparseError  # in "Drivers living in Leeds or York", York is not a subject

    state.joint_subject = connective == "and" and not concluded
    negated = connective in ("nor", "none")
    parts = tuple([distribute(state, item, predicates, concluded, negated) for item in items])
    state.joint_subject = False
    check_second_subjects(state, items, parts, connective)

    clauses = list(leaves(Junction(parts)))
    state.last_names = None
    if connective == "and":
        if concluded and not _is_conditional(tokens) and all(map(_is_about_one_name, clauses)):
            state.last_names = subject
        asking = tokens[0].word == "are"
        if together := _as_mutual(parts, stating=concluded and not asking):
            return together
    # "Cats or dogs may enter" lets both in.
    all_kinds = all(clause.subject.form in (Form.BARE, Form.EVERY) for clause in clauses)
    return Junction(parts, either=connective == "or" and not all_kinds, offset=offset)


def _is_about_one_name(clause: Clause) -> bool:
    """Returns whether the subject is a name and there is no object, so that "they" can stand for nothing else."""
    return clause.subject.name is not None and not any(claim.objects for claim in leaves(clause.predicates))


def _as_mutual(parts: Sequence[Clauses], stating: bool) -> Clauses | None:
    """Reads "Ann and Bob are cousins" as a relation between them, or returns None if the predicate is not mutual.

    A statement makes each the cousin of the other. In a condition or a question, either way round is enough.
    """
    clauses = [part for part in parts if isinstance(part, Clause) and part.subject.form not in DESCRIPTIONS]
    if len(clauses) < len(parts):
        return None
    claim = clauses[0].predicates
    if not isinstance(claim, Predication) or len(claim.pieces) != 1 or claim.operator not in ("be", "was"):
        return None
    (said,) = claim.pieces
    preposition = _mutual_preposition(said)
    if preposition is None:
        if stating and isinstance(said, Kind) and all(one.subject.form is Form.LETTER for one in clauses):
            reason = "it may be said of each, or of the two together"
            raise TroubleError(claim.offset, reason, "Write 'X is a ... of Y', or one rule for each.")
        return None

    def related(one: Clause, other: Clause) -> Clause:
        return Clause(one.subject, claim.plus(Word(preposition, preposition), other.subject))

    if stating:
        relations = tuple(related(one, other) for one, other in permutations(clauses, 2))
        if claim.negated:
            return Junction(relations)
        return Junction((*parts, *relations))
    both_ways = [(related(one, other), related(other, one)) for one, other in combinations(clauses, 2)]
    return Junction(tuple(Junction(ways, either=not claim.negated) for ways in both_ways))


def _mutual_preposition(said: Piece | Mention) -> str | None:
    """Returns the "of" of "cousin of" or the "to" of "married to", or None if `said` is not a mutual relation."""
    if isinstance(said, Kind) and said.nominal.head.key in words.MUTUAL_NOUNS:
        return "of"
    if isinstance(said, Word):
        return words.MUTUAL_QUALITIES.get(said.key)
    return None
