"""Finds out whether an answer hangs on a link that the wording only suggests.

Each ambiguous link is added as an unknown fact. The well-founded model then leaves undefined every literal that some
choice of the links could change, and settles the rest as before.
"""

from collections.abc import Iterator, Sequence

from sorites.compile.links.collector import Ambiguity
from sorites.compile.links.kinds import LinkName
from sorites.engine.prover import Prover
from sorites.english.candidates import parse
from sorites.english.trouble import TroubleError
from sorites.english.writer import Writer
from sorites.kernel import applied_rule
from sorites.kernel.steps import Derivation
from sorites.logic import Defined, FromLink, Literal, Rule, Theory, Unknown, World
from sorites.lowering.alternatives import with_standard_variables

_ADD_THE_LINK = "If that is meant, say so in the rulebook. If not, use words that set the two apart."
_USE_ONE_WORDING = "If that is meant, use the same words in both places. If not, use words that set the two apart."


class Ambiguities:
    """The ambiguous links of one theory, with a cautious model in which each of them may or may not hold."""

    def __init__(self, theory: Theory, ambiguities: Sequence[Ambiguity]) -> None:
        self._ambiguities = ambiguities
        certain = [one.rule for one in ambiguities if one.certain]
        ambiguous = [one for one in ambiguities if not one.certain]
        self._by_rule = {Unknown(one.rule).guarded(): one for one in ambiguous}
        # Where several would explain a refusal, the link that was found last is named.
        ranks = {rule: -place for place, rule in enumerate(self._by_rule, 1)}
        cautious = theory.extended(certain, unknowns=[Unknown(one.rule) for one in ambiguous])
        self._cautious = Prover(cautious, rank=lambda rule: ranks.get(rule, rule.sentence))

    def bearing_on(self, goal: Literal, plain: Prover) -> Ambiguity | None:
        """Returns an ambiguity that could change the answer about `goal`, if there is one."""
        if not goal.is_ground:
            return self._bearing_on_pattern(goal, plain)
        cautious = self._cautious.model
        if plain.theory.world is World.CLOSED and not cautious.is_possible(goal):
            return None
        for literal in (goal, goal.complement()):
            standings = {(model.is_true(literal), model.is_possible(literal)) for model in (plain.model, cautious)}
            if len(standings) > 1:
                ambiguities = list(self._used_for(literal)) or self._ambiguities
                return next((ambiguity for ambiguity in ambiguities if ambiguity.shown), ambiguities[0])
        return None

    def _bearing_on_pattern(self, goal: Literal, plain: Prover) -> Ambiguity | None:
        """Returns the ambiguity that bears on the first row that may match `goal` and has one."""
        for row in sorted(self._cautious.model.possible[goal.signature].matching(goal.args)):
            if not plain.theory.constants.issuperset(row) and plain.model.depends_on_entities:
                continue
            if ambiguity := self.bearing_on(goal.at(row), plain):
                return ambiguity
        return None

    def _used_for(self, literal: Literal) -> Iterator[Ambiguity]:
        """Yields the ambiguities that the cautious proof of where `literal` stands makes use of."""
        steps = self._cautious.certify([literal]).steps
        for step in steps:
            if isinstance(step, Derivation) and step.tentative:
                rule = applied_rule(self._cautious.theory, step, [steps[index] for index in step.premises])
                if rule in self._by_rule:
                    yield self._by_rule[rule]


def describe(ambiguity: Ambiguity, writer: Writer) -> TroubleError:
    """Returns the refusal for an answer that depends on `ambiguity`."""
    shown = ambiguity.shown or ambiguity.rule
    if ambiguity.advice is not None:
        return TroubleError(0, *ambiguity.advice)
    if isinstance(shown.head.predicate, Defined) and shown.head.predicate.ambiguous:
        return TroubleError(
            0,
            f'the answer depends on whether it is enough that "{writer.clause(with_standard_variables(shown).head)}",'
            " or that has to be proved",
            "Use 'unless' where it is enough that nothing is known, and 'is not ...' where it has to be proved.",
        )
    if shown.origin == FromLink(LinkName.SHARED_STEM):
        return _sharing_a_word(with_standard_variables(shown), writer)
    if shown.body or shown.head.is_ground:
        link = writer.rule(with_standard_variables(shown))
        return TroubleError(
            0,
            f'the answer depends on something that the wording suggests and the rulebook does not say: "{link}"',
            _ADD_THE_LINK if _reads_back(link, shown) else _USE_ONE_WORDING,
        )
    return TroubleError(
        0,
        f'the answer depends on which thing is meant in "{writer.clause(shown.head)}"',
        "Give that thing a name and say what it is, or use the same words in the rule and in the fact.",
    )


def _reads_back(text: str, link: Rule) -> bool:
    """Returns whether `text`, if it were added to the rulebook, could be read as `link`."""
    outcome = parse(text, World.CLOSED).outcome
    if isinstance(outcome, TroubleError):
        return False
    readings = (rule for candidate in outcome for rule in candidate.meaning.rules)
    return any(rule.head.signature == link.head.signature for rule in readings)


def _sharing_a_word(link: Rule, writer: Writer) -> TroubleError:
    """Names the two wordings of `link`. As a rule it may be nonsense, since it does not know who plays which part."""
    given, sought = writer.clause(link.conditions[0]), writer.clause(link.head)
    reason = f'the answer depends on whether "{given}" bears on "{sought}", which says something like it in other words'
    return TroubleError(0, reason, _USE_ONE_WORDING)
