"""Resolves a question that asks for a figure, or that compares figures."""

from sorites.english.arithmetic import Sense, applied, written
from sorites.english.calculation import aggregates, clauses, conditions, dates, figures
from sorites.english.calculation.amounts import step_of
from sorites.english.calculation.clauses import Letter, Words
from sorites.english.calculation.glossary import singular
from sorites.english.calculation.matcher import Branch
from sorites.english.calculation.mentions import with_letters
from sorites.english.calculation.quantifiers import counted_words
from sorites.english.calculation.rules import as_term, define
from sorites.english.calculation.state import State, Thing
from sorites.english.calculation.terminals import forms_of
from sorites.english.calculation.things import THINGS, introduce, nominal_of, relation_between, subject_of
from sorites.english.lexicon import inflection
from sorites.english.phrases import Phrase
from sorites.english.trouble import MisparseError, TroubleError
from sorites.logic import Answering, Comparator, Compare, Literal, Positive, Question, Rule, Variable
from sorites.logic.expressions import Expression
from sorites.logic.formulas import Asked, Or
from sorites.logic.functions import Fold
from sorites.lowering.alternatives import LoweringError
from sorites.lowering.rules import lower_question

_YES_OR_NO = ("asked_test", "asked_be", "asked_pair", "asked_do", "who")


def resolve_question(state: State, branch: Branch) -> Question:
    state.is_asking = True
    if branch.label in _YES_OR_NO:
        return _whether(state, branch)
    row = Thing(state.variable())
    if branch.label == "claim":
        state.things.append(row)
    with state.nested() as scope, state.working() as items:
        expression = _asked_for(state, branch, row)
        value = as_term(state, expression)
    if not isinstance(value, Variable):
        raise MisparseError
    things = [row.term] if branch.label == "claim" else []
    literal = items[0].literal
    if len(items) > 1 or scope.conditions or not isinstance(items[0], Positive):
        text = f"{written(expression, state.label)} is \0{value.name}\0"
        literal = define(state, [*things, value], text, [(scope.formula, items)])
    elif isinstance(literal.predicate, str) and not _is_given(state, literal.predicate):
        raise MisparseError
    return _answering(state, literal, value)


def _is_given(state: State, key: str) -> bool:
    """Returns whether anything gives or uses the figure. Otherwise "What is Ann's manager?" asks for a thing."""
    phrase = next(entry for entry in state.entries if isinstance(entry, Phrase) and entry.key == key)
    return key in state.glossary.vocabulary.spellings or (
        phrase.part is not None and figures.is_known(state, phrase.part.key)
    )


def _answering(state: State, literal: Literal, value: Variable) -> Question:
    """The goal holds of an exact value. If there are two, its negation holds of each as well."""
    goal, other = Literal(Answering(literal.predicate, literal.args.index(value)), literal.args), state.variable()
    rival = Positive(literal.at(tuple(other if term == value else term for term in literal.args)))
    state.rules.append(Rule(goal, (Positive(literal), Compare(Comparator.EQUAL, value, value))))
    state.rules.append(Rule(goal.complement(), (Positive(literal), rival, Compare(Comparator.UNEQUAL, value, other))))
    return Question(goal.pattern({}))


def _clause(state: State, branch: Branch) -> tuple[Words, str]:
    """Returns "Ann pays" for "does Ann pay", with its words."""
    auxiliary, mention, rest = branch.children
    if (
        state.name(auxiliary) not in ("is", "are", "was", "were")
        and not forms_of(state.words(rest)[0])
        and state.words(rest)[0] not in ("have", "be")
    ):
        raise MisparseError
    thing, subject = subject_of(state, mention)
    clause = [*subject, *clauses.uninverted(state.name(auxiliary), with_letters(state, rest, thing))]
    return clause, clauses.joined([state.label(word.term) if isinstance(word, Letter) else word for word in clause])


def _asked_for(state: State, branch: Branch, row: Thing) -> Expression:
    label, inverted = branch.label, branch.one("inverted")
    if label in ("how_much", "how_many_units"):
        found = state.expression(branch.children[-1])
        return applied(Sense.IN_UNIT, found, step_of(state, branch.children[0])) if label == "how_many_units" else found
    if label in ("figure_of", "figure_split", "claim"):
        name = " ".join(map(state.name, branch.all("FIGURE", "NOUN", "PARTICIPLE")))
        if not figures.is_known(state, name):
            raise MisparseError
        return figures.named_figure(state, name, row if label == "claim" else state.thing(branch.all(*THINGS)[0]))
    if label == "how_old":
        thing = state.thing(branch.children[0])
        if len(branch.children) > 1:
            return dates.age(state, thing, state.expression(branch.children[1]))
        return figures.named_figure(state, "age", thing)
    if label in ("how_many", "how_many_objects"):
        return _how_many(state, branch)
    assert inverted is not None
    clause, words = _clause(state, inverted)
    counted = aggregates.counted_in(state, branch)
    if label == "times_done":
        return aggregates.over_deeds(state, Fold.COUNT, f"the number of times that {words}", lambda: clause)
    if branch.one("in_all"):
        return aggregates.over_deeds(state, Fold.SUM, f"the total that {words}", lambda: clause, counted)
    lead = "the date on which" if label == "date_done" else "the amount that"
    found = figures.done_figure(state, lambda: clause, label == "date_done", f"{lead} {words}", counted)
    return applied(Sense.IN_UNIT, found, step_of(state, unit)) if (unit := branch.one("UNIT")) else found


def _how_many(state: State, branch: Branch) -> Expression:
    several, said = branch.children[0], branch.children[1:]
    noun = nominal_of(state, several)[-1]
    if noun not in state.glossary.instances and figures.is_known(state, noun):
        raise MisparseError
    named = [one.name for key, one in state.glossary.figures.items() if noun in map(singular, key.split())]
    if noun not in state.glossary.instances and named:  # To count them would give 0.
        raise state.trouble(several, f"no {noun} is named, so none can be counted", f"Ask for the {named[0]}.")

    def further(thing: Thing) -> None:
        if branch.label == "how_many_objects":
            clause, _ = _clause(state, said[0])
            related = (
                relation_between(state, thing, state.resolved[said[0].children[1]], "of")
                if clause[1:] == ["has"]
                else None
            )
            state.require(related or clauses.condition(state, [clause[0], *conditions.with_object(clause[1:], thing)]))
        elif said:
            conditions.require_of(state, thing, said[0])

    words = counted_words(state, several, branch.end)
    if branch.label == "how_many_objects":
        words = f"{aggregates.label_of(state, several)} that {_clause(state, said[0])[1]}"
    return aggregates.count(state, several, f"the number of {words}", further)


def _ask_of_pair(state: State, branch: Branch) -> None:
    """Resolves "Are Ann and Bob classmates?", where the rulebook says who is a classmate of whom."""
    names, role = (
        state.quote(branch.children[0].start, branch.children[0].end).split(" and "),
        " ".join(nominal_of(state, branch)),
    )
    if len(names) != 2 or "," in names[0]:
        raise MisparseError
    one, other = (Letter(clauses.name_of(state, name)) for name in names)
    formula = clauses.condition(state, [one, "is", inflection.indefinite_article(role), role, "of", other])
    if not isinstance(formula, Literal) or formula.predicate not in state.glossary.stated:
        raise MisparseError
    state.calculates = True
    state.require(Or((formula, formula.at(formula.args[::-1]))))


def _whether(state: State, branch: Branch) -> Question:
    sought = None
    with state.nested() as scope:
        if branch.label == "asked_test":
            conditions.require_comparison(state, lambda: state.expression(branch.children[0]), branch.children[1])
        elif branch.label == "who":
            state.subject = thing = introduce(state, nominal_of(state, branch), is_new=True)
            thing.is_plural, sought = branch.one("KINDS") is not None, thing.term
            conditions.require_of(state, thing, branch.children[-1])
        elif branch.label == "asked_pair":
            _ask_of_pair(state, branch)
        elif branch.label == "asked_be":
            thing, subject = subject_of(state, branch.children[0])
            verb = clauses.uninverted(state.lexemes[0].word, with_letters(state, branch.children[1], thing))
            state.require(clauses.condition(state, [*subject, *verb]))
        else:
            auxiliary, mention, said = branch.children
            thing, subject = subject_of(state, mention)
            is_plain = state.name(auxiliary) in ("do", "does")
            conditions.require_of(
                state, thing, said, subject if is_plain else [*subject, state.name(auxiliary)], is_plain
            )
    if state.guesses:
        raise MisparseError
    try:
        question, lowered = lower_question([Asked(scope.formula, sought)], state.world)
    except LoweringError as error:
        raise TroubleError(0, error.reason, error.rewrite) from None
    state.rules += [*lowered.rules, *lowered.definitions]
    return question
