"""Resolves what a calculating sentence concludes: figures with their cases, and plain claims."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from sorites.english.arithmetic import applied
from sorites.english.calculation import clauses, conditions, figures, rates
from sorites.english.calculation.amounts import ZERO
from sorites.english.calculation.clauses import Letter, Words
from sorites.english.calculation.expressions import followed_by
from sorites.english.calculation.glossary import figure_phrase, key_of
from sorites.english.calculation.matcher import Branch
from sorites.english.calculation.mentions import with_letters
from sorites.english.calculation.rules import as_term, define, rules_for
from sorites.english.calculation.state import State, Thing
from sorites.english.calculation.terminals import forms_of
from sorites.english.calculation.tests import is_date
from sorites.english.calculation.things import RESTRICTIONS, THINGS, give_kind, introduce, nominal_of, subject_of
from sorites.english.figure_phrases import is_light_verb
from sorites.english.lexicon import inflection, quantities
from sorites.english.phrases import AGE, Phrase, Word
from sorites.english.trouble import Cause, MisparseError, TroubleError
from sorites.logic import Absent, BodyItem, Comparator, Compare, Covered, Literal, Term, Value, Variable, World
from sorites.logic.expressions import Expression, Operator
from sorites.logic.formulas import TRUE, Conclusion, Exists, Formula, Or, Unless, conjunction

Head = Callable[[Term], Literal]  # From a value, it makes the claim that a figure has it.
_CASES = ("case", "fallback_case", "exception_case")
_PLAIN_PARTS = frozenset((*_CASES, "cases", "expression", "chain", "figure", "FIGURE"))


def conclude(state: State, conclusion: Conclusion, further: Formula = TRUE, items: Sequence[BodyItem] = ()) -> None:
    state.rules += rules_for(state, conclusion, conjunction([state.scopes[0].formula, further]), items)


def conclude_words(state: State, words: Words) -> None:
    for conclusion in clauses.conclusions(state, words):
        conclude(state, conclusion, _not_as_before(state) if state.is_otherwise else TRUE)


def _not_as_before(state: State) -> Formula:
    """Returns what "otherwise" means before a claim with no figure: the last sentence's claim does not hold."""
    before, subject = state.preceding.meaning, state.own_subject().term
    heads = {
        rule.head.pattern({})
        for rule in (before.rules if before else ())
        if rule.body and isinstance(rule.head.predicate, str)
    }
    if len(heads) != 1 or len((head := heads.pop()).variables) != 1:
        raise TroubleError(
            0, "it is not clear which case 'otherwise' sets aside", "Write the condition out, with 'unless'."
        )
    state.calculates = True
    return Unless(head.at(tuple(subject if isinstance(term, Variable) else term for term in head.args)))


# Figures


def stage_of(state: State, phrase: Phrase, offset: int = 0) -> Phrase:
    """Returns the wording that a sentence gives a figure in, if later sentences cap, reduce or round it.

    An `offset` of 1 gives the wording after this sentence's own adjustment.
    """
    assert phrase.part is not None
    done, total = state.adjustments.get(phrase.part.key, (0, 0))
    stage = done + offset if offset or state.is_adjusting else 0
    if stage >= total:
        return phrase
    suffix = " before any adjustment" if stage == 0 else f" after adjustment {stage}"
    return replace(phrase, part=Word(phrase.part.key + suffix, (phrase.part.text or phrase.part.key) + suffix))


def _names_only_the_figure(state: State, phrase: Phrase) -> bool:
    """Returns whether a known wording of a figure will do for the result of a calculation.

    Read plainly, "its fine is $2 per day overdue" gives "fine is ... overdue", which does not fit the total.
    """
    last = phrase.pieces[-1]
    is_counted = isinstance(last, Word) and re.search(rf"\b(?:per|each|every) \w+ {re.escape(last.text)}\b", state.text)
    return bool(phrase.part and phrase.part.text and phrase.arity == 2 and not is_counted)


def head_for(state: State, name: str, owner: Thing | None, offset: int = 0) -> Head:
    """Whose the figure is may show only once its expression is resolved."""
    figures.check_name(state, name)
    known = state.glossary.exactly(name)
    phrase = known.phrase if known and _names_only_the_figure(state, known.phrase) else figure_phrase(name)
    state.given, state.calculates = name, True

    def head(value: Term) -> Literal:
        if isinstance(value, Value) and key_of(name) == AGE.key:
            value = quantities.in_years(value)
        if (owner is not None and owner.term == figures.TODAY.key) or name in ("current date", "today"):
            return state.said(*figures.of_its_own(state, figure_phrase(figures.TODAY.key)), value)
        subject = owner or state.subject or (state.own_subject() if known and known.is_owned else None)
        if subject is None:
            return state.said(*figures.of_its_own(state, stage_of(state, phrase, offset)), value)
        return state.said(stage_of(state, phrase, offset), subject.term, value)

    return head


def head_of(state: State, branch: Branch, offset: int = 0) -> Head:
    if branch.label == "result" or not branch.one("FIGURE"):
        if not state.preceding.figure:
            raise MisparseError
        return head_for(state, state.preceding.figure, state.subject, offset)
    name = state.name(branch.all("FIGURE")[0])
    if branch.one("second"):
        phrase, (first, second) = figures.pair_phrase(state, branch, name)
        state.given, state.calculates = name, True
        return lambda value: state.said(phrase, first, value, second)
    mention = branch.one(*THINGS)
    return head_for(state, name, state.thing(mention) if mention else None, offset)


def give(
    state: State, head: Head, expression: Callable[[], Expression], further: Formula = TRUE, is_fallback: bool = False
) -> None:
    with state.nested() as scope, state.working() as items:
        state.bracket = None
        literal = head(as_term(state, expression(), always=True))
    if is_fallback:
        others = tuple(term for term in literal.args[:1] + literal.args[2:])
        items.insert(0, Absent(Literal(Covered(literal.predicate), others)))
    conclude(state, Conclusion((literal,)), conjunction([further, scope.formula]), items)


def give_cases(state: State, head: Head, branch: Branch) -> None:
    if branch.label != "cases":
        give(state, head, lambda: state.expression(branch), is_fallback=state.is_otherwise)
        return
    for whole in (one.children[0] for case in branch.children for one in case.all("expression")):
        if whole.label == "chain" and len(whole.children) == 1 and whole.children[0].label == "rate":
            rates.check_is_rate(state, whole.children[0])
    is_fallback, earlier = state.is_otherwise, list[Formula]()
    guards = [_guard(state, case, earlier) for case in branch.children]
    if len(guards) > 1 and any(guard is TRUE for guard, _ in guards[1:]):
        raise MisparseError
    if len(guards) > 1 and guards[0][0] is TRUE:
        is_default = state.lexemes[branch.children[0].end].word == "," and not branch.one("fallback_case")
        if not branch.one("exception_case") and not (
            is_default and state.lexemes[branch.children[0].end + 1].word in ("or", "but")
        ):
            raise MisparseError
        guards[0] = Unless(Or(tuple(earlier))), False
    for case, (guard, is_other) in zip(branch.children, guards, strict=True):
        expression = case.all("expression")[0]
        give(state, head, partial(state.expression, expression), guard, is_fallback or is_other)


def _guard(state: State, case: Branch, earlier: list[Formula]) -> tuple[Formula, bool]:
    """Returns the condition of one case, and whether it applies only where no other sentence gives the figure."""
    said, mention = case.one("conditions"), case.one(*THINGS)
    is_other = case.label == "fallback_case"
    if said is not None and said.children[0].label == "as_not_before" and len(said.children) == len(earlier) == 1:
        said, is_other = None, True
    with state.nested() as scope:
        if said is not None:
            state.is_rule = True
            conditions.require(state, said)
        if mention is not None:
            is_other = _narrow(state, mention)
    if not is_other:
        earlier += [scope.closed] if scope.conditions else []
        return scope.formula, False
    state.calculates = True
    return conjunction([scope.formula, *([_none_of(state, earlier)] if earlier else [])]), not earlier


def _none_of(state: State, cases: Sequence[Formula]) -> Formula:
    """Several cases get a name, since every way in which all of them can fail would else be a rule of its own."""
    if len(cases) < 3 or state.subject is None or state.world is World.OPEN:
        return Unless(Or(tuple(cases)))
    things = state.things_among(term for case in cases for term in clauses.variables_of(case))
    things = [term for term in things if any(one.term == term for one in state.scopes[0].things)]
    text = f"an earlier case gives the {state.given or 'figure'} of {state.label(state.subject.term)}"
    return Unless(define(state, things, text, [(conjunction([*state.subject.kinds, case]), []) for case in cases]))


def give_by_band(state: State, branch: Branch) -> None:
    """Resolves "The fee depends on the weight: $4 up to 5 kg, and $9 above 5 kg"."""
    target, key, bands = branch.children
    head = head_of(state, target)
    for band in bands.children:
        with state.nested() as scope:
            conditions.require_comparison(state, lambda: state.expression(key), band.all("bounds")[0])
        give(state, head, partial(state.expression, band.all("expression")[0]), scope.formula)


def _narrow(state: State, mention: Branch) -> bool:
    """Says of the subject what "for a covered appliance" does. Returns whether it is "for any other"."""
    subject, is_other = state.own_subject(), "other" in state.words(mention)[:2]
    if _follows_its_verb(state, mention):
        raise MisparseError
    if mention.label == "named":
        state.require(Compare(Comparator.EQUAL, subject.term, state.thing(mention).term))
        return False
    if mention.label not in ("described", "several") or (
        state.words(mention)[0] in ("each", "every") and subject.noun and not is_other
    ):
        raise MisparseError
    nominal = nominal_of(state, mention)
    subject.noun, subject.is_plural = subject.noun or key_of(nominal[-1]), mention.label == "several"
    give_kind(state, subject, nominal, everywhere=False)
    for restriction in mention.all(*RESTRICTIONS):
        state.restrict(subject, restriction)
    return is_other


def _follows_its_verb(state: State, mention: Branch) -> bool:
    """Returns whether the "for" before it is that of "who play for Red", where the facts have "plays for"."""
    verb = state.lexemes[mention.start - 2].word if mention.start > 1 else ""
    lemmas = {lemma.key for lemma in inflection.verb_forms(verb).values()} if forms_of(verb) else set()
    is_stated = any(one.units[0] in lemmas and "for" in one.units[1:3] for one in state.glossary.stated.values())
    return is_stated and not figures.is_known(state, verb)


def _arithmetic(branch: Branch) -> Iterator[Branch]:
    """Yields the branch and its parts, but for the things that it mentions and the conditions of its cases."""
    if branch.label not in (*THINGS, "second", "conditions"):
        yield branch
        for child in branch.children:
            yield from _arithmetic(child)


def check_has_figures(state: State, branch: Branch) -> None:
    """Raises MisparseError for "Ann's contact is her manager", where nothing shows that these are figures."""
    wholes = (case for case in _arithmetic(branch) if case.label in ("expression", "figure", "parts"))
    parts = [one for case in wholes for one in _arithmetic(case)]
    names = [state.name(one) for one in parts if one.label == "FIGURE"]
    if all(one.label in _PLAIN_PARTS for one in parts) and not any(figures.is_known(state, name) for name in names):
        raise MisparseError
    for one in (one for one in parts if one.label == "chain" and one.end - one.start == 1):
        if one.children[0].label == "figure" and not figures.is_known(state, state.name(one)):
            raise MisparseError  # "The fee is waived"


def adjust(state: State, branch: Branch) -> None:
    """Resolves "The fee is capped at $50", which changes what the other sentences give."""
    target = branch if branch.label in ("bounds_figure", "caps") else branch.children[0]
    name = state.name(one) if (one := target.one("FIGURE")) else state.preceding.figure
    known = state.glossary.exactly(name) if name else None
    if known is None or known.name not in state.adjustments:
        raise MisparseError
    state.is_adjusting = True
    if state.subject is None and target.label == "result" and state.preceding.kind:
        introduce(state, [state.preceding.kind])
    head, before = head_of(state, target, offset=1), stage_of(state, known.phrase)
    subject = (state.subject or state.own_subject()) if known.is_owned else None

    def earlier() -> Expression:
        return (
            figures.look_up(state, before, subject.term)
            if subject
            else figures.look_up(state, *figures.of_its_own(state, before))
        )

    def adjusted() -> Expression:
        found = earlier()
        if branch.label in ("bounds_figure", "caps"):
            limit = Branch("floor" if branch.one("at_least") else "cap", branch.children[-1:], branch.start, branch.end)
            return followed_by(state, found, limit)
        if branch.label == "waived":
            return applied(Operator.MULTIPLY, found, ZERO)
        for afterword in branch.others(*THINGS)[1:]:
            found = followed_by(state, found, afterword)
        return found

    whom = branch.one(*THINGS) if branch.label in ("waived", "adjusts_for") else None
    if whom is not None and (not known.is_owned or _narrow(state, whom)):
        raise MisparseError
    give(state, head, adjusted)
    base = state.scopes[0]
    if base.conditions:
        own = frozenset(one.term for one in base.things if one is not subject and isinstance(one.term, Variable))
        unmet, base.conditions = Unless(Exists(own, base.formula)), []
        give(state, head, earlier, unmet)


# What a subject has, gets or does


def conclude_of(state: State, mention: Branch, outcomes: Sequence[Branch]) -> None:
    if mention.label == "names":
        names = [part.strip() for part in state.quote(mention.start, mention.end).replace(" and ", ",").split(",")]
        subjects = [Thing(clauses.name_of(state, name.replace("The ", "the "))) for name in names if name]
        for outcome in outcomes:
            _outcome(
                state, [(one, [Letter(one.term)]) for one in subjects], state.quote(mention.start, mention.end), outcome
            )
        return
    thing, words = subject_of(state, mention)
    is_fact = not isinstance(thing.term, Variable) and not state.scopes[0].conditions
    text = (
        clauses.joined([state.label(thing.term), *(word for word in words if isinstance(word, str))]) if is_fact else ""
    )
    thing.is_plural |= state.name(mention) in ("they", "you")
    for outcome in outcomes:
        _outcome(state, [(thing, words)], text, outcome)


def _outcome(state: State, subjects: Sequence[tuple[Thing, Words]], text: str, branch: Branch) -> None:
    """`text` is the subject as it is written, if the sentence states plain facts."""

    def plainly(part: Branch = branch) -> None:
        thing, words = subjects[0]
        if text:
            _state_plainly(state, subjects, text, part)
        else:
            said = with_letters(state, part, thing)
            conclude_words(state, [*words, *(clauses.in_singular(said) if thing.is_plural else said)])

    def with_figures() -> None:
        for thing, words in subjects:
            _figures_of(state, thing, words, branch)

    if branch.label == "predicate":
        plainly()
    elif branch.label == "is_kind":
        details = branch.others("KIND", "KINDS")
        if not text or any(one.label == "phrase" for one in details[1:]):
            raise MisparseError
        first = details.pop(0) if details[0].label == "phrase" else branch.children[0]
        plainly(branch._replace(end=first.end))
        for detail in details:
            _outcome(state, subjects, text, detail)
    elif state.lexemes[branch.start].word in ("with", "whose"):
        with_figures()
    else:
        state.attempt(with_figures, plainly)


def _state_plainly(state: State, subjects: Sequence[tuple[Thing, Words]], text: str, part: Branch) -> None:
    """The main grammar may take "Weirside supplies" for a noun, but never "X supplies"."""
    try:
        clauses.state_fact(state, f"{text} {state.quote(part.start, part.end)}")
    except TroubleError as trouble:
        if len(subjects) > 1 or trouble.cause is Cause.TWO_WAYS:
            raise
        said = [
            Letter(word) if word in state.glossary.kinds_of and isinstance(word, str) else word
            for word in with_letters(state, part, subjects[0][0])
        ]
        if any(isinstance(word, Letter) and word.term == subjects[0][0].term for word in said):
            raise
        conclude_words(state, [*subjects[0][1], *said])


def _figures_of(state: State, thing: Thing, subject: Words, branch: Branch) -> None:
    verb = branch.one("VERB")
    said: Words = (
        ["has"] if verb is None else clauses.in_singular(state.words(verb)) if thing.is_plural else state.words(verb)
    )
    if branch.label == "performs":
        _performs(state, thing, [*subject, *said], branch.children[1])
        return
    if len(subject) > 1:
        raise MisparseError
    for part in [branch] if branch.label == "holding" else branch.others("VERB"):
        if part.label == "count_of":
            give_cases(state, head_for(state, state.name(part.children[0].children[1]), thing), part.children[0])
            continue
        name = state.name(part.all("FIGURE")[0])
        if part.label == "prefixed" and state.glossary.exactly(
            longer := f"{state.words(part)[0].split()[-1]} of {name}"
        ):
            name = longer
        head = head_for(state, name, thing)
        if part.label == "none":
            if not figures.is_known(state, name) or not isinstance(thing.term, Variable):
                raise MisparseError
            give(state, head, lambda: ZERO, is_fallback=state.is_otherwise)
        else:
            _check_holding(state, part, verb, thing)
            give_cases(state, head, part.all("cases", "AMOUNT")[0])
        if verb is not None:
            _note_wording(state, [*subject, *said, "a", name, "of $1"])


def _check_holding(state: State, part: Branch, verb: Branch | None, thing: Thing) -> None:
    """Raises MisparseError for "has a copy of the report", and for "sold 3 kg of apples"."""
    if part.label == "holding":
        check_has_figures(state, part.children[1])
    is_deed = verb is not None and not isinstance(thing.term, Variable)
    if is_deed or (
        part.label == "prefixed" and "of" in state.words(part) and state.value(part.children[0]).dimension == "%"
    ):
        raise MisparseError


def _note_wording(state: State, words: Words) -> None:
    """Makes the sentence's own verb known, so that a link can give the figure in those words too."""
    with suppress(MisparseError, TroubleError):
        clauses.conclusions(state, words)


def _performs(state: State, thing: Thing, clause: Words, cases: Branch) -> None:
    """Resolves "earns 15 credits", "pays 80% of the price" and "falls due 45 days after its issue date"."""
    parts = list(_arithmetic(cases))
    first = next(
        one
        for one in parts
        if one.label not in (*_CASES, "cases", "expression", "chain", "for_each", "whichever", "sum")
    )
    counted = first.children[1] if first.label == "counted" else None
    is_constant = (
        first.start == cases.start and first.end == cases.end and first.label in ("constant", "counted", "rate", "zero")
    )
    if all(one.label in _PLAIN_PARTS for one in parts) and state.lexemes[cases.start - 1].word != "on":
        raise MisparseError
    if state.lexemes[cases.start].word == "free":
        raise MisparseError  # What "ships free" does not ship nothing.
    check_has_figures(state, cases)
    if (
        is_constant
        and not state.is_otherwise
        and (not isinstance(thing.term, Variable) or (not state.is_rule and counted is None))
    ):
        raise MisparseError
    verbs = [word for word in clause if isinstance(word, str)]
    if counted is not None and any(map(is_light_verb, verbs)) and len(clause) - len(verbs) == 1 and "'s" not in verbs:
        give_cases(state, head_for(state, state.name(counted), thing), cases)
        _note_wording(state, [*clause, f"2 {state.name(counted)}"])
        return
    state.given = ""
    with state.nested(), state.working():
        rules = len(state.rules)
        is_timed = is_date(state, state.expression(next(one for one in parts if one.label == "expression")))
        del state.rules[rules:]
    state.forget_hidden()
    sample = "on 1 May 2000" if is_timed else f"2 {state.name(counted)}" if counted else "$1"
    stated = clauses.conclusions(state, [*(clause[:-1] if is_timed and clause[-1] == "on" else clause), sample])
    literals = [literal for one in stated for literal in one.literals]
    if len(literals) != 1 or len(literals[0].args) != 2 or not isinstance(literals[0].args[1], Value):
        raise MisparseError
    state.calculates = True
    give_cases(state, lambda value: literals[0].at((thing.term, value)), cases)
