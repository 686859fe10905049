"""Makes the goals that ask for a figure of anything that has it, and puts them all to one theory."""

from collections.abc import Iterable, Sequence

from sorites.compile.questions import Query, compiled_for
from sorites.compile.reading import Reading
from sorites.english.arguments import slots
from sorites.english.figure_phrases import has_one_value, is_stage
from sorites.english.phrases import Phrase
from sorites.english.resolve.translation import NO_MEANING, Meaning, merged
from sorites.logic import Answering, Comparator, Compare, Literal, Positive, Predicate, Question, Rule, Variable

_THING, _FIGURE, _RIVAL = Variable("X"), Variable("Y"), Variable("Z")


def figures_given(reading: Reading) -> list[Phrase]:
    """Returns the figures that rules give to whatever meets them, in the order of the text."""
    heads = (rule.head for rule in reading.stated.rules if rule.head.args and not rule.head.negated)
    general = dict.fromkeys(head.predicate for head in heads if isinstance(head.args[0], Variable))
    phrases = filter(None, map(reading.compiled.vocabulary.find, general))
    calculates = reading.reader.glossary is not None
    return [
        one
        for one in phrases
        if one.arity == 2 and slots(one) == [1] and not is_stage(one) and (calculates or has_one_value(one))
    ]


def asking_for(figure: Predicate) -> Meaning:
    """Returns what "What is its fee?" means. If there are two values, the goal's negation holds of each as well."""
    given, rival = (Positive(Literal(figure, (_THING, value))) for value in (_FIGURE, _RIVAL))
    goal = Literal(Answering(figure, 1), (_THING, _FIGURE))
    rules = (
        Rule(goal, (given, Compare(Comparator.EQUAL, _FIGURE, _FIGURE))),
        Rule(goal.complement(), (given, rival, Compare(Comparator.UNEQUAL, _FIGURE, _RIVAL))),
    )
    return NO_MEANING._replace(rules=rules, question=Question(goal.pattern({})))


def figure_queries(reading: Reading, meanings: Sequence[Meaning]) -> list[Query]:
    """Returns a query for each meaning. They share a theory, so that it is solved only once."""
    questions = list(_questions(meanings))
    if not questions:
        return []
    whole = merged(meanings)
    query = compiled_for(whole._replace(rules=tuple(dict.fromkeys(whole.rules)), question=questions[0]), reading)
    compiled = query.compiled.held_to_one_value(*(question.goal for question in questions))
    return [query._replace(question=question, compiled=compiled) for question in questions]


def _questions(meanings: Sequence[Meaning]) -> Iterable[Question]:
    return (meaning.question for meaning in meanings if meaning.question is not None)
