"""Resolves a whole statement: what leads into it, what it concludes, and on what conditions."""

from itertools import pairwise

from sorites.english.calculation import clauses, conclusions, conditions, figures
from sorites.english.calculation.amounts import ZERO
from sorites.english.calculation.clauses import Letter
from sorites.english.calculation.glossary import key_of, singular
from sorites.english.calculation.matcher import Branch
from sorites.english.calculation.mentions import with_letters
from sorites.english.calculation.state import Scope, State, Thing
from sorites.english.calculation.tests import Comparison, require_test
from sorites.english.calculation.things import RESTRICTIONS, THINGS, introduce, nominal_of, relation_between, subject_of
from sorites.english.lexicon import inflection, words
from sorites.english.trouble import MisparseError
from sorites.logic import Comparator, Compare, Variable
from sorites.logic.formulas import Exists, Formula, Or, Unless, mapped

_LEADS = ("when", "unless", "about", "otherwise", "in_force", "KIND")


def resolve_statement(state: State, branch: Branch) -> None:
    if branch.children[0].label == "defines":
        _definition(state, branch.children[0])
        return
    earlier: list[Formula] = []
    for rule in branch.children:
        if rule is not branch.children[0]:  # It carries the subject on, but not the conditions.
            subject = state.subject
            state.scopes, state.is_otherwise = (
                [Scope(list(subject.kinds) if subject else [], state.scopes[0].things)],
                False,
            )
            state.preceding = state.preceding._replace(figure=state.given)
            if any(_has_own_subject(state, one) for one in rule.others("when", "unless", "otherwise")):
                state.start_afresh()
                earlier = _said_of(state.own_subject(), subject, earlier) if _is_generic(subject) else []
        _rule(state, rule, earlier)


def _is_generic(thing: Thing | None) -> bool:
    return thing is not None and isinstance(thing.term, Variable)


def _said_of(subject: Thing, former: Thing | None, formulas: list[Formula]) -> list[Formula]:
    terms = {former.term: subject.term} if former else {}
    return [mapped(formula, lambda literal: literal, terms) for formula in formulas]


def _rule(state: State, branch: Branch, earlier: list[Formula]) -> None:
    said = branch.others(*_LEADS)
    leads = [one for one in branch.all(*_LEADS) if one.start < said[0].start]
    provisos = [one for one in branch.all(*_LEADS) if one.start > said[0].start]
    if len([one for one in provisos if one.label == "when"]) > 1:
        raise MisparseError
    is_dated = any(one.label == "in_force" for one in (*leads, *provisos))
    if is_dated and (said[0].one("named", "names") or any(one.label == "in_force" for one in provisos[1:])):
        raise MisparseError  # The date says when something was done.
    state.is_rule = bool(leads or provisos)
    if said[0].label == "pair":
        _pair(state, said[0], [*leads, *provisos])
        return
    for lead in leads:
        _lead(state, lead)
    _bring_in_subject(state, said[0])
    for proviso in provisos:
        _lead(state, proviso)
    base = state.scopes[0]
    own = frozenset(one.term for one in base.things if one is not state.subject and isinstance(one.term, Variable))
    met = Exists(own, base.formula) if own else base.formula
    if state.is_otherwise and earlier:
        base.conditions.append(Unless(Or(tuple(earlier))))
        state.is_otherwise, state.calculates = False, True
    elif state.is_otherwise and state.preceding.kind and not (state.subject and state.subject.noun):
        introduce(state, [state.preceding.kind])
    earlier.append(met)
    _connect(state, branch)
    for before, conclusion in pairwise(said):
        if conclusion.label == "plain" and state.lexemes[before.end].word == "," and before.end + 1 == conclusion.start:
            raise MisparseError  # It is no clause, but says more of the figure before it.
    for conclusion in said:
        if conclusion is not said[0] and _has_own_subject(state, conclusion):
            if provisos or any(one.label != "in_force" for one in leads):
                raise MisparseError
            state.start_afresh()
            for lead in leads:
                _lead(state, lead)
        _conclusion(state, conclusion)


def _has_own_subject(state: State, branch: Branch) -> bool:
    """Returns whether it is about "a guest" or a name, and so not about what the clause before it was."""
    mention = (branch.one("figure") or branch).one(*THINGS, "names")
    if mention is None or mention.label in ("named", "names"):
        return mention is not None and not state.is_rule
    return mention.label == "several" or (mention.label == "described" and not mention.one("definite"))


def _lead(state: State, branch: Branch) -> None:
    match branch.label:
        case "when":
            with state.nested() as scope:
                conditions.require(state, branch.children[0])
            state.scopes[0].conditions += scope.conditions
            state.scopes[0].things += scope.things
        case "unless":
            state.require(Unless(conditions.formula_of(state, lambda: conditions.require(state, branch.children[0]))))
        case "about":
            state.thing(branch.children[0]).is_awaited = True
        case "otherwise":
            state.is_otherwise = True
        case "in_force":
            limits = {"DATE": Comparator.AT_LEAST, "until": Comparator.AT_MOST, "before": Comparator.LESS}
            days = [
                (limits[one.label], state.value(one.children[0] if one.children else one)) for one in branch.children
            ]
            require_test(state, lambda: [[Comparison(figures.today(state), *day) for day in days]])
        case _ if singular(state.words(branch)[-1]) not in words.DOCUMENTS:
            raise MisparseError


def _bring_in_subject(state: State, branch: Branch) -> None:
    """The conditions that follow may refer to what the conclusion names first."""
    holder = branch.one("figure") or branch
    if branch.label in ("roster", "gives_last"):
        return
    for mention in (*holder.all(*THINGS, "part"), *(one.children[-1] for one in holder.all("second"))):
        if branch.label == "concludes":
            subject_of(state, mention)
        elif holder.one("second") and _is_only_a_role(state, mention):
            state.resolved[mention] = introduce(state, nominal_of(state, mention), is_bare=True)
        else:
            state.thing(mention)
    if branch.label == "concludes" and (state.is_rule or state.scopes[0].conditions):
        for outcome in branch.children[1:]:
            if outcome.label == "predicate" or not _has_figures(state, outcome):
                with_letters(state, outcome, state.subject)


def _has_figures(state: State, branch: Branch) -> bool:
    has_value = any(lexeme.value is not None for lexeme in state.lexemes[branch.start : branch.end])
    return has_value or any(one.label == "FIGURE" and figures.is_known(state, state.name(one)) for one in branch.walk())


def _is_only_a_role(state: State, mention: Branch) -> bool:
    """In "the debt of a borrower to a lender", the nouns only tell the two apart, unless facts say who is one."""
    if (
        mention.label != "described"
        or not mention.one("indefinite")
        or mention.all(*RESTRICTIONS)
        or mention in state.resolved
    ):
        return False
    nominal, glossary = nominal_of(state, mention), state.glossary
    return len(nominal) == 1 and nominal[0] not in glossary.tabled.union(*glossary.kinds_of.values())


def _connect(state: State, branch: Branch) -> None:
    """Relates "the customer" to the order that the rule is about, where the sentence does not say how."""
    subject, base = state.subject, state.scopes[0]
    for thing in base.things:
        if subject is None or thing is subject or not thing.is_awaited:
            continue
        shared = [formula for formula in base.conditions if {thing.term} < set(clauses.variables_of(formula))]
        if not shared and not any(
            one.start > 0 and state.resolved.get(one) is thing
            for one in branch.children[0].walk()
            if one.label == "second"
        ):
            if (found := relation_between(state, thing, subject, "of")) is None:
                raise state.trouble(
                    branch,
                    f"it does not say which {thing.noun} is meant",
                    f"Write 'its {thing.noun}', or say how the two are related.",
                )
            base.conditions.insert(0, found)


def _conclusion(state: State, branch: Branch) -> None:
    match branch.label:
        case "gives" | "gives_again":
            conclusions.check_has_figures(state, branch)
            if branch.one("parts") and not any(
                figures.is_known(state, state.name(one)) for one in branch.children[1].walk() if one.label == "FIGURE"
            ):
                raise MisparseError  # "The kit consists of a helmet and gloves."
            if branch.label == "gives_again":
                state.preceding = state.preceding._replace(figure=state.given or state.preceding.figure)
            head = conclusions.head_of(
                state, branch.children[0] if branch.label == "gives" else branch._replace(children=())
            )
            conclusions.give_cases(state, head, branch.children[-1])
        case "gives_last":
            with state.nested(hidden=True), state.working():  # The working names the subject that "its" is of.
                for mention in (
                    one for one in branch.children[0].walk() if one.label == "described" and one.one("indefinite")
                ):
                    state.in_condition = False
                    state.thing(mention)
            conclusions.give_cases(state, conclusions.head_of(state, branch.children[1]), branch.children[0])
        case "charges":
            conclusions.give_cases(state, conclusions.head_of(state, branch), branch.all("expression")[0])
        case "waives":
            if not figures.is_known(state, state.name(branch.children[0])):
                raise MisparseError
            conclusions.give(state, conclusions.head_of(state, branch), lambda: ZERO, is_fallback=state.is_otherwise)
        case "gives_by_band":
            conclusions.give_by_band(state, branch)
        case "adjusts" | "bounds_figure" | "caps" | "waived" | "adjusts_for":
            conclusions.adjust(state, branch)
        case "concludes":
            conclusions.conclude_of(state, branch.children[0], branch.children[1:])
        case "roster":
            _roster(state, branch)
        case "plain" if state.is_rule:
            conclusions.conclude_words(state, with_letters(state, branch, None))
        case "plain":
            clauses.state_fact(state, state.quote(branch.start, branch.end))
        case _:
            raise MisparseError


def _roster(state: State, branch: Branch) -> None:
    """Resolves "The trustees are Leif, Noor and Prue"."""
    names = branch.children[-1]
    description = state.quote(branch.start, names.start - 1).replace("The ", "the ", 1)
    clauses.state_fact(state, f"{state.quote(names.start, names.end)} are {description}")


def _pair(state: State, branch: Branch, leads: list[Branch]) -> None:
    """Resolves "Two pupils are classmates if ... both of them". The conditions have to hold of each of the two."""
    first, second = (introduce(state, nominal_of(state, branch), is_new=is_new) for is_new in (False, True))
    state.require(Compare(Comparator.UNEQUAL, first.term, second.term))
    if len(leads) != 1 or leads[0].label != "when":
        raise MisparseError
    said = leads[0].children[0]
    differing: list[Thing] = []
    for thing in (first, second):
        state.subject = thing
        clause = _with_own_object(state, _without_there(state, said) or with_letters(state, said, None), differing)
        pronouns = [place for place, word in enumerate(clause) if word == Letter(thing.term)]
        if len(pronouns) != 1 or {"same", "both", "different"}.isdisjoint(state.words(said)):
            raise MisparseError
        before, after = clause[: pronouns[0]], clause[pronouns[0] + 1 :]
        before = before[:-2] if before[-2:] == ["both", "of"] else before
        after = after[1:] if after[:1] == ["both"] else after
        state.require(
            clauses.condition(state, [*before, Letter(thing.term), *(after if before else clauses.in_singular(after))])
        )
    role = " ".join(nominal_of(state, branch._replace(children=branch.children[1:])))
    state.calculates = True
    conclusions.conclude_words(
        state, [Letter(first.term), "is", inflection.indefinite_article(role), role, "of", Letter(second.term)]
    )


def _with_own_object(state: State, clause: list[str | Letter], others: list[Thing]) -> list[str | Letter]:
    """In "they represent different companies", each of the two has one that is not among the `others`."""
    if "different" not in clause[:-1]:
        return clause
    place = clause.index("different")
    if not isinstance(noun := clause[place + 1], str) or singular(noun) not in state.glossary.instances:
        raise MisparseError
    own = introduce(state, [singular(noun)], is_new=True)
    for other in others:
        state.require(Compare(Comparator.UNEQUAL, own.term, other.term))
    others.append(own)
    return [*clause[:place], Letter(own.term), *clause[place + 2 :]]


def _without_there(state: State, said: Branch) -> list[str | Letter]:
    """Returns "both may open the same room" for "there is a room that both of them may open"."""
    spelt = state.words(said)
    if spelt[0] != "there":
        return []
    joint = next((place for place, word in enumerate(spelt) if word in ("that", "which", "whom")), None)
    if joint is None or spelt[1:3] not in (["is", "a"], ["is", "an"]):
        raise MisparseError
    shared = state.introduced.get(said.start) or introduce(state, spelt[3:joint], is_new=True)
    state.introduced[said.start] = shared
    return [*with_letters(state, said._replace(start=said.start + joint + 1), shared), Letter(shared.term)]


def _definition(state: State, branch: Branch) -> None:
    """Resolves 'A "major work" is a painting whose ...': whatever fits the description is one."""
    term, description, related = branch.children[0], branch.children[-1], branch.one("related")
    name = " ".join(nominal_of(state, Branch("", (term._replace(label="KIND"),), 0, 0)))
    is_marked = term.label == "QUOTED" or "means" in state.words(branch)
    is_stated = any(key_of(name).split()[-1] in kinds for kinds in state.glossary.kinds_of.values()) and " " not in name
    if description.label not in ("described", "several") or not (
        is_marked or (description.all(*RESTRICTIONS) and not is_stated)
    ):
        raise MisparseError
    if nominal_of(state, description)[-1] in ("amount", "sum", "total", "number", "date", "day"):
        raise MisparseError
    state.is_rule, state.calculates = True, True
    subject, more = state.own_subject(), list[str | Letter]()
    if related is not None:
        other = introduce(state, nominal_of(state, related.children[0]), is_new=True)
        more = [state.lexemes[related.start].word, Letter(other.term)]
    if state.thing(description) is not subject:
        raise MisparseError
    conclusions.conclude_words(state, [Letter(subject.term), "is", inflection.indefinite_article(name), name, *more])
