"""Builds a Statement from one parse of a sentence."""

from collections.abc import Sequence

from sorites.english.parse.chart import Node
from sorites.english.parse.claims import extend
from sorites.english.parse.clauses import build_clauses, build_open_question, build_terse
from sorites.english.parse.conditions import build_conditions, build_exceptions, check_no_second_rule
from sorites.english.parse.descriptions import build_mention, build_relative, build_subject
from sorites.english.parse.lists import joined
from sorites.english.parse.state import BuildState, NestedBuilders
from sorites.english.parse.statement import (
    DESCRIPTIONS,
    Clause,
    Clauses,
    Form,
    Junction,
    Mention,
    Predication,
    Statement,
    leaves,
)
from sorites.english.parse.subjects import distribute
from sorites.english.parse.tokens import Token
from sorites.english.phrases import Name
from sorites.english.trouble import MisparseError, TroubleError

_NESTED = NestedBuilders(mention=build_mention, subject=build_subject, relative=build_relative, clauses=build_clauses)


class Builder:
    """One attempt to build a parse. Its `penalty` can be read even after `statement` has raised an error."""

    def __init__(self, tokens: Sequence[Token], second_way: bool = False) -> None:
        self._state = BuildState(tokens, _NESTED, second_way)

    @property
    def penalty(self) -> int:
        """What to add to the cost of the parse, because it is English but unlikely."""
        return self._state.penalty

    @property
    def doubt(self) -> TroubleError | None:
        """Why the sentence must be refused, if the rest of the rulebook favours this parse."""
        return self._state.doubt

    @property
    def has_two_ways(self) -> bool:
        """Whether the parse has another meaning, which a Builder with `second_way` gives."""
        return self._state.has_two_ways

    def statement(self, nodes: Sequence[Node]) -> Statement:
        """Builds the parse whose top-level nodes are `nodes`.

        Raises TroubleError for English that is not read, and MisparseError for a parse that nobody would mean.
        """
        statement = _statement(self._state, [node for node in nodes if node.label != "preamble"])
        if self._state.asides:
            return _with_asides(statement, self._state.asides)
        return statement


def _statement(state: BuildState, nodes: Sequence[Node]) -> Statement:
    first, last = nodes[0], nodes[-1]
    if first.label == "general":  # "For every X, ..."
        return Statement(build_clauses(state, first.children[-1].children[0], concluded=True), general=True)
    if first.label == "terse_conditions":
        return Statement(build_terse(state, nodes[1].children[0]), build_terse(state, first.children[0]))
    if first.label == "following":
        return Statement(_the_following(state, first))
    if first.label.startswith("asking"):
        return Statement(build_open_question(state, first))

    (concluded,) = [node for node in nodes if node.label == "conclusions"]
    conclusions = build_clauses(state, concluded.children[0], concluded=True)
    if last.label == "echo":
        return Statement(Junction((conclusions, _echo(state, conclusions, concluded.children[0], last))))
    if last.label == "afterthought":
        return Statement(Junction((conclusions, _afterthought(state, conclusions, last))))
    if len(nodes) == 1:
        return Statement(conclusions)

    exceptions = build_exceptions(state, nodes, conclusions)
    for node in nodes:
        if node.label in ("conditions", "exceptions") and node.start > concluded.start:
            check_no_second_rule(state.tokens, node)
    conditions = build_conditions(state, nodes)
    return Statement(conclusions, conditions, exceptions, both_ways=any(node.label == "iff" for node in nodes))


def _with_asides(statement: Statement, asides: Sequence[Clause]) -> Statement:
    """Adds the facts that were stated in passing. Only a fact about one named subject may have any."""
    subjects = [clause.subject for clause in leaves(statement.conclusions)]
    if statement.conditions or statement.exceptions or any(subject.name is None for subject in subjects):
        raise MisparseError
    main_subjects = {subject.offset for subject in subjects} - {aside.subject.offset for aside in asides}
    if len(main_subjects) > 1:
        raise MisparseError
    return Statement(Junction((statement.conclusions, *dict.fromkeys(asides))))


def _the_following(state: BuildState, node: Node) -> Clauses:
    """Builds "The following are managers: ...", which says the same of each member of its list."""
    *predicates, members = [child for child in node.children if child.label != "NOUNS"]
    items = joined(members, state.tokens, unmarked="and").items
    return Junction(tuple([distribute(state, item, predicates, concluded=True) for item in items]))


def _echo(state: BuildState, conclusions: Clauses, clause: Node, echo: Node) -> Clauses:
    """Builds "..., and so are members", which repeats the verb phrase of `clause` for another subject."""
    if clause.label != "clause" or any(one.subject.form is Form.NO for one in leaves(conclusions)):
        raise MisparseError
    return distribute(state, echo.children[-1], clause.children[-1:], concluded=True)


def _afterthought(state: BuildState, conclusions: Clauses, node: Node) -> Clause:
    """Builds the end of "Kaya attends Elm Academy, which is a school", which is about the last name."""
    clause = list(leaves(conclusions))[-1]
    named = _closing_name(clause)
    if named is None or clause.subject.form in DESCRIPTIONS:
        raise MisparseError
    first = node.children[0]
    if first.label == "kind":
        return Clause(named, extend(state, Predication("be", offset=named.offset), node.children))
    if not state.tokens[first.start].word.startswith("wh"):
        raise MisparseError
    return Clause(named, build_relative(state, first))


def _closing_name(clause: Clause) -> Mention | None:
    """Returns the name that ends `clause`, if one does. A mass noun, as in "contains lactose", counts as a name."""
    claim = list(leaves(clause.predicates))[-1]
    if claim.same_as is not None:
        last = claim.same_as
    elif claim.pieces and isinstance(claim.pieces[-1], Mention):
        last = claim.pieces[-1]
    else:
        return None
    if last.form is Form.BARE and last.nominal and not last.nominal.plural:
        name = Name(last.text.casefold(), last.text, nominal=last.nominal)
        return Mention(Form.NAME, last.offset + 1, last.text, name, last.nominal)
    if last.name is None:
        return None
    return last
