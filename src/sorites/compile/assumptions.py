"""An assumption takes the place of the facts that say otherwise, so that "what if" is no contradiction."""

from collections.abc import Iterable

from sorites.compile.results import ConflictError
from sorites.compile.stated import Stated
from sorites.english.arguments import slots
from sorites.english.phrases import Vocabulary
from sorites.english.trouble import TroubleError
from sorites.logic import EmptyCell, FromAssumption, Literal, Quoted, Rule, Value
from sorites.logic.facts import Facts


def with_assumptions(stated: Stated) -> Stated:
    """Sets aside the facts that assumptions replace. Raises ConflictError if two assumptions disagree."""
    supposed = [rule for rule in stated.rules if type(rule.origin) is FromAssumption]
    if not supposed:
        return stated
    overridden, facts = Overridden(supposed, stated.vocabulary), stated.records.facts
    if (second := overridden.clashing()) is not None:
        trouble = TroubleError(0, "another assumption gives another figure for this", "Leave one out.")
        raise ConflictError(second.sentence, trouble)
    cells = overridden.among(facts)
    return stated._replace(
        rules=[rule for rule in stated.rules if not overridden.covers(rule)],
        records=stated.records._replace(facts=facts.without(cells)),
        set_aside=[*filter(overridden.covers, stated.rules), *cells],
    )


class Overridden:
    """Tells which facts some supposed facts take the place of."""

    def __init__(self, supposed: Iterable[Rule], vocabulary: Vocabulary) -> None:
        self._supposed = {rule for rule in supposed if not rule.body and rule.head.is_ground}
        self._vocabulary = vocabulary
        self._topics = {self._topic(rule.head) for rule in self._supposed}
        self._subjects = {rule.head.args[0] for rule in self._supposed}

    def clashing(self) -> Rule | None:
        """Returns an assumption that gives another figure for what an earlier one gave, if there is one."""
        figures: dict[Literal, Rule] = {}
        for rule in sorted(self._supposed, key=lambda rule: rule.sentence):
            exact = (
                any(isinstance(term, Value) for term in rule.head.args)
                and self._vocabulary.phrase(rule.head.predicate).part is not None
            )
            if exact and figures.setdefault(self._topic(rule.head), rule).head != rule.head:
                return rule
        return None

    def _topic(self, literal: Literal) -> Literal:
        """Returns a literal that is the same for a claim, its denial, and the claim with another figure."""
        phrase = self._vocabulary.find(literal.predicate)
        if phrase is not None and (phrase.bounds or slots(phrase)):
            return Literal(phrase.frame.key, tuple(term for term in literal.args if not isinstance(term, Value)))
        return Literal(literal.predicate, literal.args)

    def among(self, facts: Facts) -> list[Rule]:
        return list(filter(self.covers, facts.rules(self._subjects)))

    def covers(self, rule: Rule) -> bool:
        head = rule.head
        if rule.body or not head.args or head.args[0] not in self._subjects or rule in self._supposed:
            return False
        if isinstance(cell := head.predicate, EmptyCell):
            return any(topic.args[0] == head.args[0] and topic.predicate == cell.about for topic in self._topics)
        is_worded = head.predicate in self._vocabulary.spellings or isinstance(head.predicate, Quoted)
        return is_worded and self._topic(head) in self._topics
