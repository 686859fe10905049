"""What is missing: the smallest sets of further facts that would make a question true."""

from collections.abc import Iterator
from typing import NamedTuple

from sorites.engine.abduction import FactSet, propose
from sorites.engine.prover import Prover
from sorites.english.assumptions import Overridden
from sorites.english.links.bounds import framed
from sorites.english.links.collector import general
from sorites.english.links.units import slots
from sorites.english.phrases import Phrase
from sorites.english.reading import Inquiry
from sorites.english.records import BLANK
from sorites.logic import WORDING, Answer, Condition, Literal, Question, Rule, Theory, World
from sorites.proof.kernel import judge

MAX_SETS = 20
NOT_EXHAUSTIVE = "The search was not exhaustive."
ANYONE = "something else"  # stands for a thing that the rulebook does not name


class Missing(NamedTuple):
    sets: list[list[str]]  # smallest first; just the empty one, if the question is true already
    complete: bool  # or else the search stopped at a limit, and there may be more


def lead_in(sets: list[list[str]], complete: bool) -> str:
    """What to say before listing them. Nothing, if the question is true already."""
    if sets:
        return "It would be true with any one of these:" if sets[0] else ""
    return (
        "Short of the claim itself, no further facts would make it true."
        if complete
        else "No further facts were found."
    )


def missing(inquiry: Inquiry) -> Missing:
    """The kernel checks that each set makes the question true."""
    (goal, denied), model = inquiry.question, inquiry.setting.prover.model
    theory = model.theory
    wanted = Condition(goal.complement()) if denied and theory.world is World.OPEN else Condition(goal, denied)
    restated = set(_restatements(theory, wanted.literal))

    def may_assume(fact: Literal) -> bool:
        known = inquiry.vocabulary.spellings.get(fact.predicate)
        if not known or {fact, fact.complement()} & restated or slots(known[0]) or fact.predicate not in written:
            return False
        frame = _frame(known[0], fact) if known[0].bounds else None  # a figure that is known is not missing
        return frame is None or not model.sure[frame.signature].matching(frame.args)

    defined = inquiry.vocabulary.definitions  # the parts of a question are written too
    rules = (rule for rule in theory.sampled if rule.sentence != WORDING or rule.head.predicate in defined)
    written = {literal.predicate for rule in rules for literal in rule.literals}
    proposed, complete = propose(model, wanted, may_assume, ANYONE)
    found: list[FactSet] = []
    for facts in proposed:
        if len(found) == MAX_SETS:
            complete = False
            break
        if _suffices(inquiry, facts):
            found.append(facts)
        else:
            complete = False
    return Missing([sorted(map(inquiry.writer.sentence, facts)) for facts in found], complete)


def _frame(phrase: Phrase, fact: Literal) -> Literal:
    """What gives the figure that `fact` sets a bound on."""
    return framed(phrase).pattern(general(phrase).match(fact.args, {}) or {})


def _restatements(theory: Theory, goal: Literal) -> Iterator[Literal]:
    """The goal, and what says the same in the other voice."""
    yield goal
    for rule in theory.concluding(goal):
        if rule.sentence == WORDING and len(rule.body) == 1 and (binding := rule.head.match(goal.args, {})) is not None:
            yield rule.body[0].literal.pattern(binding)


def _suffices(inquiry: Inquiry, facts: FactSet) -> bool:
    theory, supposed = inquiry.setting.theory, [Rule(fact) for fact in sorted(facts)]
    filled = Overridden(supposed, inquiry.vocabulary)
    kept = theory.tabled.without(rule for rule in filled.among(theory.tabled) if rule.head.predicate.startswith(BLANK))
    wider = Theory([*theory.written, *supposed], theory.world, theory.entities, kept)
    question: Question = inquiry.question
    return judge(wider, question, Prover(wider).prove(question)) is Answer.TRUE
