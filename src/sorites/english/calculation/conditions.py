"""Resolves the conditions of a calculating sentence. Each is added to the present scope."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from sorites.english.arithmetic import Sense, applied
from sorites.english.calculation import aggregates, clauses, dates, figures, quantifiers, rankings
from sorites.english.calculation.amounts import amount_of
from sorites.english.calculation.bounds import COMPARATORS, comparisons
from sorites.english.calculation.clauses import Letter, Words
from sorites.english.calculation.matcher import Branch
from sorites.english.calculation.mentions import with_letters
from sorites.english.calculation.state import State, Thing
from sorites.english.calculation.terminals import AUXILIARIES, PREPOSITIONS, forms_of
from sorites.english.calculation.tests import Comparison, Comparisons, is_date, require_test
from sorites.english.calculation.things import (
    THINGS,
    introduce,
    is_universal,
    nominal_of,
    pair_in_scope,
    relate,
    relation_between,
    subject_in,
    subject_of,
)
from sorites.english.lexicon import inflection, quantities
from sorites.english.phrases import Phrase
from sorites.english.roles import AMOUNT, TIME, cast_of
from sorites.english.trouble import MisparseError
from sorites.logic import Comparator, Compare, Literal, Value, Variable
from sorites.logic.expressions import Expression, Operator, variables_of
from sorites.logic.formulas import Formula, Not, Or, Unless, conjunction, subformulas

_JOINERS = ("and", "or", "comma")


def require(state: State, branch: Branch) -> None:
    if branch.label == "conditions":
        _junction(state, branch, lambda part: require(state, part))
    elif branch.label == "plain":
        _plain_clause(state, branch)
    elif branch.label == "test_again":  # If it is no test, another parse has it as a clause.
        _condition(state, branch)
    else:
        state.attempt(lambda: _condition(state, branch), lambda: _plain_clause(state, branch))


def formula_of(state: State, resolve: Callable[[], None]) -> Formula:
    """Returns some conditions as one formula, for some values of the things that they bring in."""
    with state.nested() as scope:
        resolve()
    return scope.closed


def _junction(state: State, branch: Branch, resolve: Callable[[Branch], None]) -> None:
    parts, joiners = branch.others(*_JOINERS), {child.label for child in branch.all(*_JOINERS)}
    if joiners == {"comma"}:
        raise MisparseError
    if {"and", "or"} <= joiners or (joiners and _hides_other_joiner(state, parts, "and" if "or" in joiners else "or")):
        reason = "it mixes 'and' with 'or', and does not show which comes first"
        raise state.ambiguity(branch, reason, "Set the conditions out as a list, or write a sentence for each case.")
    if "or" in joiners:
        state.require(Or(tuple(formula_of(state, lambda part=part: resolve(part)) for part in parts)))  # type: ignore[misc]
        return
    for part in parts:
        resolve(part)


def _hides_other_joiner(state: State, parts: Sequence[Branch], joiner: str) -> bool:
    """Returns whether one of the parts is itself two clauses, joined by `joiner` with no "either" or "both"."""
    for part in parts:
        said = state.words(part)
        if {"either", "both", "(", "["}.isdisjoint(said):
            if part.label == "clause" and part.children[-1].one(joiner):
                return True
            pairs = pairwise(said)
            if any(one == joiner and other in (*AUXILIARIES, "they", "it") for one, other in pairs):
                return True
    return False


def _plain_clause(state: State, branch: Branch) -> None:
    state.require(clauses.condition(state, with_letters(state, branch, None)))


def _condition(state: State, branch: Branch) -> None:
    match branch.label:
        case "test":
            _test(state, *branch.children)
        case "test_again":
            _test_again(state, branch.children[0])
        case "as_not_before":
            raise MisparseError
        case "time_since" | "apart" | "adds_up" | "aged_on":
            require_comparison(state, lambda: _measured(state, branch), branch.all("bounds")[0])
        case "clause":
            subject, said = branch.children
            if subject.label in THINGS and is_universal(state, subject) and state.subject is not None:
                quantifiers.require_all(state, subject, lambda thing: require_of(state, thing, said))
            else:
                thing, words = subject_of(state, subject)
                require_of(
                    state, thing, said, words, is_plural=thing.is_plural or state.name(subject) in ("they", "you")
                )
        case "both":
            _require_of_both(state, branch.children[-1])
        case "block":
            _block(
                state,
                branch,
                lambda item: state.attempt(lambda: require(state, item), lambda: _plain_clause(state, item)),
            )
        case "of_subject":
            require_of(state, state.own_subject(), branch.children[0], is_plural=True)
        case _:
            what = branch.one("conditions")
            quantifiers.require(state, branch, lambda thing: require_of(state, thing, what) if what else None)


def _test(state: State, left: Branch, tested: Branch) -> None:
    figure = left.children[0].children[0] if left.children[0].children else left
    is_bare = figure.label == "figure" and (figure.start, figure.end) == (left.start, left.end)
    name = state.name(figure.all("FIGURE")[0]) if is_bare else ""
    beating = next((one for one in tested.walk() if one.label in ("is_best", "beats_all")), None)
    if beating is None:
        require_comparison(state, lambda: state.expression(left), tested)
        state.tested = name
        return
    if not is_bare or not figures.is_known(state, name) or (tested is not beating and len(tested.children) > 1):
        raise MisparseError
    thing = figures.owner_in(state, figure, name) or state.own_subject()
    if beating.label == "is_best":
        rankings.require_best(
            state, thing, beating._replace(label="has_best", children=(*figure.all("FIGURE"), *beating.children))
        )
    else:
        rankings.require_beating(state, thing, name, COMPARATORS[beating.children[0].label], beating.children[1])


def _test_again(state: State, tested: Branch) -> None:
    """Resolves "if it is above $100", where the last condition compared a figure."""
    name = state.tested or (state.preceding.tested if state.subject is None else "")
    if not name or not any(lexeme.value is not None for lexeme in state.lexemes[tested.start : tested.end]):
        raise MisparseError
    if state.subject is None and state.preceding.kind:
        introduce(state, [state.preceding.kind])
    require_comparison(state, lambda: figures.named_figure(state, name), tested)
    state.tested = name


def _measured(state: State, branch: Branch) -> Expression:
    """Returns the figure that a condition compares, where no one stretch of its words names it."""
    parts = branch.others("bounds")
    if branch.label == "adds_up":
        label = "folded_own" if branch.one("KINDS") else "folded"
        return aggregates.folded(state, Branch(label, tuple(parts), branch.start, parts[-1].end), "the sum of ")
    if branch.label == "aged_on":
        if not figures.is_known(state, "date of birth") and not figures.is_known(state, "birth date"):
            raise MisparseError
        return dates.age(state, state.thing(subject_in(branch)), state.expression(parts[-1]))
    ends = [*map(state.expression, parts), *([figures.today(state)] if branch.label == "time_since" else [])]
    if not is_date(state, ends[0]):
        raise MisparseError
    limit = next(filter(None, (one.value for one in state.lexemes[branch.start : branch.end])), None)
    if limit is not None and limit.dimension == quantities.MONTHS:
        # Six months and a day are more than six months, which a count of whole months would hide.
        if branch.label == "apart" or branch.all("bounds")[0].children[0].one("above", "at_most", "same"):
            raise MisparseError
        return applied(Sense.ELAPSED, *ends, dates.MONTH)
    time = applied(Operator.SUBTRACT, *ends[::-1])
    return applied(Operator.ABSOLUTE, time) if branch.label == "apart" else time


def _require_of_both(state: State, said: Branch) -> None:
    if not (pair := pair_in_scope(state)):
        raise MisparseError
    if state.name(said) in ("are different", "are distinct", "are not the same"):
        state.require(Compare(Comparator.UNEQUAL, pair[0].term, pair[1].term))
    else:
        for thing in pair:
            require_of(state, thing, said, is_plural=True)


def require_comparison(state: State, left: Callable[[], Expression], tested: Branch) -> None:
    def build() -> Comparisons:
        found = comparisons(state, expression := left(), tested)
        _check_is_about_figures(state, expression, found)
        state.limits.update({one.right.amount: left for way in found for one in way if isinstance(one.right, Value)})
        return found

    require_test(state, build)


def _check_is_about_figures(state: State, left: Expression, found: Comparisons) -> None:
    """Raises MisparseError for "their manager is their mentor", where nothing shows that these are figures."""
    sides = [left, *(one.right for way in found for one in way)]
    known = {figure.phrase.key for figure in state.glossary.figures.values()} | {
        one.key for one in state.glossary.frames
    }
    is_ordered = any(one.comparator not in (Comparator.EQUAL, Comparator.UNEQUAL) for way in found for one in way)
    is_known = any(one.literal.predicate in known or not isinstance(one.literal.predicate, str) for one in state.items)
    is_bare = all(isinstance(side, Variable) for side in sides) and not is_ordered
    if not state.items or (is_bare and not is_known):
        raise MisparseError


def _block(state: State, branch: Branch, resolve: Callable[[Branch], None]) -> None:
    items = branch.all("conditions", "of_subject")
    ways = {child.label for child in branch.all("and", "or", "all", "any", "none")}
    formulas = [formula_of(state, lambda item=item: resolve(item)) for item in items]  # type: ignore[misc]
    if (several := branch.one("several_of")) is not None:
        quantifiers.require_several_of(state, formulas, several.children[0], branch)
    elif "none" in ways:
        state.require(Unless(Or(tuple(formulas))))
    elif ways and ways <= {"or", "any"}:
        state.require(Or(tuple(formulas)))
    elif ways and ways <= {"and", "all"}:
        state.scopes[-1].conditions += formulas
    else:
        raise state.ambiguity(
            branch,
            "the list does not say whether all of it has to hold",
            "Write 'all of the following' or 'any of the following'.",
        )


def require_of(state: State, thing: Thing, branch: Branch, subject: Words = (), is_plural: bool | None = None) -> None:
    """Requires that a predicate, or a list of them, holds of `thing`. `subject` has the words for it."""
    subject, is_plural = subject or [Letter(thing.term)], thing.is_plural if is_plural is None else is_plural

    def said(words: Branch) -> Words:
        found = with_letters(state, words, thing)
        return [*subject, *(clauses.in_singular(found) if is_plural else found)]

    def plainly() -> None:
        state.require(clauses.condition(state, said(branch)))

    if branch.label == "conditions" and (verbs := _sharing_an_object(state, branch)):
        rest = with_letters(state, branch._replace(start=branch.start + 3), thing)
        ways = [
            clauses.condition(state, [*subject, *(clauses.in_singular([verb]) if is_plural else [verb]), *rest])
            for verb in verbs
        ]
        state.require(Or(tuple(ways)) if state.words(branch)[1] == "or" else conjunction(ways))
    elif branch.label == "conditions":
        _junction(state, branch, lambda part: require_of(state, thing, part, subject, is_plural))
    elif branch.label == "predicate":
        plainly()
    elif branch.label == "timed":
        state.attempt(lambda: _timed(state, said(branch.children[0]), branch), plainly)
    elif branch.label in ("counting", "counting_share", "counting_with"):
        state.attempt(lambda: quantifiers.require_objects(state, lambda: said(branch.children[0]), branch), plainly)
    elif len(subject) > 1:
        plainly()
    else:
        state.attempt(lambda: _having(state, thing, branch), plainly)


def _sharing_an_object(state: State, branch: Branch) -> list[str]:
    """Returns the verbs of "owns or rents a flat", if the rulebook never has the first without an object."""
    said = state.words(branch)
    if len(said) < 4 or said[1] not in ("and", "or") or not forms_of(said[0]) or not forms_of(said[2]):
        return []
    lemmas = {lemma.key for lemma in inflection.verb_forms(said[0]).values()}
    stated = [phrase for phrase in state.glossary.stated.values() if phrase.units[0] in lemmas]
    is_single = {"and", "or", "but"}.isdisjoint(said[3:])
    return [said[0], said[2]] if stated and is_single and all(len(phrase.pieces) > 1 for phrase in stated) else []


def _timed(state: State, clause: Words, branch: Branch) -> None:
    """Resolves "was sent back within 30 days of its delivery date", and "spent more than the limit"."""
    if (affirmed := clauses.affirmed(clause)) is not None:
        state.require(Not(formula_of(state, lambda: _timed(state, affirmed, branch))))
        return
    bounds = branch.children[1]
    is_bare = bounds.children[0].label == "equal" and state.lexemes[bounds.start].word != "on"
    if is_bare or not any(forms_of(word) or word == "due" for word in clause if isinstance(word, str)):
        raise MisparseError

    def build() -> Comparisons:
        stand_in = state.variable()
        found = comparisons(state, stand_in, bounds)
        limits = [one.right for way in found for one in way]
        has_value = any(lexeme.value is not None for lexeme in state.lexemes[bounds.start : bounds.end])
        is_guess = state.guesses and not has_value and not all(is_date(state, limit) for limit in limits)
        if is_guess or not any(any(variables_of(limit)) for limit in limits):
            raise MisparseError  # The main grammar reads a plain bound.
        dated = any(is_date(state, limit) for limit in limits) or _has_only_dates(state, clause)
        words = clauses.joined([state.label(word.term) if isinstance(word, Letter) else word for word in clause])
        figure = figures.done_figure(
            state, lambda: clause, dated, f"{'the date on which' if dated else 'what'} {words}"
        )
        return comparisons(state, figure, bounds)

    require_test(state, build)


def _has_only_dates(state: State, clause: Words) -> bool:
    """Returns whether the rulebook gives dates with the clause's verb, and no amounts."""
    verbs = {lemma.key for word in clause if isinstance(word, str) for lemma in inflection.verb_forms(word).values()}
    casts = [cast for frame in state.glossary.frames if (cast := cast_of(frame)) and cast.verb[1] in verbs]
    return bool(casts) and all(TIME in cast.roles and AMOUNT not in cast.roles for cast in casts)


def _having(state: State, thing: Thing, branch: Branch) -> None:
    match branch.label:
        case "relative_having":
            for part in branch.children:
                _having(state, thing, part)
        case "lacking":
            state.require(Not(formula_of(state, lambda: _having(state, thing, branch.children[0]))))
        case "block":
            _block(state, branch, lambda item: _listed(state, thing, item, branch))
        case "has_best":
            rankings.require_best(state, thing, branch)
        case "has_most" | "has_more":
            rankings.require_by_number(state, thing, branch)
        case "more_than" | "less_than" | "outdoes":
            _outdoing(state, thing, branch)
        case _:
            _has_figure(state, thing, branch)


def _listed(state: State, thing: Thing, item: Branch, block: Branch) -> None:
    if item.label == "of_subject":
        require_of(state, thing, item.children[0], is_plural=True)
    else:
        require(state, item)


def _outdoing(state: State, thing: Thing, branch: Branch) -> None:
    name = state.name(branch.all("FIGURE", "NOUN")[0])
    comparator = Comparator.GREATER if branch.label == "more_than" or branch.one("above") else Comparator.LESS
    mention = branch.one(*THINGS)
    if mention is not None and rankings.are_all_others(state, mention) and figures.is_known(state, name):
        rankings.require_beating(state, thing, name, comparator, mention)
        return
    rival = state.thing(mention) if mention else state.subject
    if rival is thing and state.subject is not None and state.subject.noun == thing.noun:
        rival = state.subject  # "No clerk earns more than that clerk."
    if rival is None or rival is thing or not figures.is_known(state, name):
        raise MisparseError
    require_test(state, lambda: [[rankings.compared(state, name, thing, comparator, rival)]])


def _has_figure(state: State, thing: Thing, branch: Branch) -> None:
    name = state.name(branch.all("FIGURE")[0])
    if (bounds := branch.one("bounds")) is not None and bounds.children[0].label == "equal":
        is_marked = branch.label == "has_figure" and not {"of", "is"}.isdisjoint(state.words(branch))
        if not is_marked and state.words(bounds)[0] != "exactly":
            raise MisparseError
    if branch.label != "has_figure" and not figures.is_known(state, name):
        raise MisparseError
    if branch.label != "has_beyond":
        require_comparison(state, lambda: figures.named_figure(state, name, thing), branch.others("FIGURE")[0])
        return
    comparator, limit = COMPARATORS[branch.all(*COMPARATORS)[0].label], amount_of(state, branch.children[0])
    if (unit := branch.one("UNIT")) is not None:
        limit = quantities.in_unit(limit.decimal, state.name(unit)) or limit
    require_test(state, lambda: [[Comparison(figures.named_figure(state, name, thing), comparator, limit)]])


def restrict(state: State, thing: Thing, branch: Branch) -> None:
    """Adds a relative clause or the like. One on the rule's subject holds throughout the rule."""
    subject = [Letter(thing.term)]
    with state.nested() as scope:
        match branch.label:
            case "relative":
                require_of(state, thing, branch.children[0])
            case "whose" | "aged":
                name = state.name(branch.children[0]) if branch.label == "whose" else "age"
                require_comparison(state, lambda: figures.named_figure(state, name, thing), branch.children[-1])
            case "whose_part":
                require_of(state, thing, branch.children[1], [*subject, "'s", *nominal_of(state, branch)], False)
            case "relative_having":
                state.attempt(lambda: _having(state, thing, branch), lambda: _phrase(state, thing, branch))
            case "gap" | "fronted":
                _object_relative(state, thing, branch)
            case "belonging":
                owner = state.thing(branch.children[0])
                relate(state, thing, [thing.noun], owner, state.lexemes[branch.start].word, branch)
            case _:
                _phrase(state, thing, branch)
    outer = state.scopes[0 if thing is state.subject and not state.in_condition else -1]
    outer.conditions += scope.conditions
    outer.things += scope.things


def _phrase(state: State, thing: Thing, branch: Branch) -> None:
    first, *rest = with_letters(state, branch, thing)
    verb: Words = {"with": ["has"], "without": ["does not have"]}.get(str(first), ["is", first])
    if isinstance(first, str) and first.endswith("ing") and forms_of(first):
        verb = clauses.uninverted("does", [inflection.lemmas(first)["verb"][0]])
    formula = clauses.condition(state, [Letter(thing.term), *verb, *rest])
    if verb[0] == "is" and forms_of(str(first)) and not _is_stated(state, formula):
        entries = len(state.entries)  # "The samples taken from it" may be those that were.
        past = clauses.condition(state, [Letter(thing.term), "was", first, *rest])
        if _is_stated(state, past):
            state.entries = [one for one in state.entries if one.key != getattr(formula, "predicate", None)]
            formula = past
        else:
            del state.entries[entries:]
    state.require(formula)


def _is_stated(state: State, formula: Formula) -> bool:
    """Returns whether the rulebook states the verb of this participle, in this tense."""
    keys = {part.predicate for part in subformulas(formula) if isinstance(part, Literal)}
    casts = [cast_of(entry) for entry in state.entries if isinstance(entry, Phrase) and entry.key in keys]
    stated = {(cast.verb, cast.tense) for phrase in state.glossary.stated.values() if (cast := cast_of(phrase))}
    return any((cast.verb, cast.tense) in stated for cast in casts if cast)


def _object_relative(state: State, thing: Thing, branch: Branch) -> None:
    """Puts the thing into the gap of "that the traveller submitted", or after the "to" of "to whom"."""
    mention = subject_in(branch)
    speaker, subject = subject_of(state, mention, existential=True)
    said = with_letters(state, branch.children[-1], speaker)
    if speaker.is_plural or state.name(mention) in ("they", "you"):
        said = clauses.in_singular(said)
    if branch.label == "fronted":
        said.append(state.lexemes[branch.start].word)
    related = relation_between(state, thing, speaker, "of") if list(said) == ["has"] and len(subject) == 1 else None
    state.require(related or clauses.condition(state, [*subject, *with_object(said, thing)]))


def with_object(said: Words, thing: Thing) -> Words:
    verbs = [
        place for place, word in enumerate(said) if isinstance(word, str) and word not in AUXILIARIES and forms_of(word)
    ]
    after = verbs[0] + 1 if verbs else 1
    if said[-1] not in PREPOSITIONS and after < len(said) and said[after] in PREPOSITIONS | {"late", "early"}:
        return [*said[:after], Letter(thing.term), *said[after:]]
    return [*said, Letter(thing.term)]
