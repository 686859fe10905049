"""Counts, sums, means, least and greatest, over things and over what was done."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from decimal import Decimal

from sorites.english.arithmetic import Sense, applied
from sorites.english.calculation import clauses, figures
from sorites.english.calculation.clauses import Letter, Words
from sorites.english.calculation.glossary import Figure, key_of
from sorites.english.calculation.matcher import Branch
from sorites.english.calculation.mentions import with_letters
from sorites.english.calculation.rules import as_term, described, rules_for
from sorites.english.calculation.state import State, Thing
from sorites.english.calculation.things import (
    RESTRICTIONS,
    THINGS,
    give_kind,
    introduce,
    nominal_of,
    relate,
    subject_in,
    subject_of,
)
from sorites.english.calculation.things import described as described_thing
from sorites.english.lexicon import quantities
from sorites.english.lexicon.units import PLAIN
from sorites.english.trouble import MisparseError
from sorites.logic import Aggregate, BodyItem, Literal, Term, Value, Variable
from sorites.logic.expressions import Expression, Operator
from sorites.logic.formulas import TRUE, Conclusion, Formula, Unless, conjunction
from sorites.logic.functions import Aggregation, Fold

ONE = Value(Decimal(1), "", "1")
FOLDS = {"total": Fold.SUM, "average": Fold.MEAN, "greatest": Fold.GREATEST, "least": Fold.LEAST}
_HAD = ("achieved", "obtained", "recorded", "held", "gained")  # "The scores achieved by them" are their scores.

Member = tuple[Formula, Sequence[Term], Expression]  # further conditions, what tells it from the others, and its value


def aggregate(state: State, fold: Fold, label: str, members: Callable[[], Sequence[Member]]) -> Variable:
    """Returns the variable for the result. `members` describes them, in a scope of their own."""
    with state.nested(hidden=True) as scope, state.working() as items:
        found = [(formula, key, as_term(state, value)) for formula, key, value in members()]
    width = max(len(key) for _, key, _ in found)
    used = [term for formula, _, _ in found for term in clauses.variables_of(conjunction([scope.formula, formula]))]
    group = state.things_among([*used, *(term for item in items for term in item.literal.args)])
    rules = []
    for formula, key, value in found:
        head = Literal("", (*group, *key, *[ONE] * (width - len(key)), value))
        rules += rules_for(state, Conclusion((head,)), conjunction([scope.formula, formula]), items)
        state.formulas.pop()
    parameters = [*group, *(state.variable() for _ in range(width + 1))]
    member, value_words = (state.label(parameters[place]) for place in (len(group), -1))
    text = f"{member} counts towards {label}"
    if fold is not Fold.COUNT:
        text = f"{value_words} counts towards {label}" if width > 1 else f"{text}, with {value_words}"
    predicate = replace(described(state, parameters, text, rules), title=state.pieces(label, parameters))
    result = state.variable()
    state.rules += [rule._replace(head=Literal(predicate, rule.head.args)) for rule in rules]
    item: BodyItem = Aggregate(Aggregation(fold, predicate, width + 1, PLAIN), (*group, result))
    state.items.append(item)
    state.calculates, state.labels[result] = True, label
    return result


def label_of(state: State, branch: Branch) -> str:
    said = with_letters(state, branch, None, introducing=False)
    return clauses.joined([state.label(word.term) if isinstance(word, Letter) else word for word in said])


def member_of(state: State, branch: Branch) -> Thing:
    return described_thing(state, branch, is_member=True)


def count(state: State, branch: Branch, label: str, further: Callable[[Thing], None] = lambda _: None) -> Variable:
    """Returns the number of the things that `branch` describes, and that `further` puts more conditions on."""

    if quantities.unit(nominal_of(state, branch)[-1]) and nominal_of(state, branch)[-1] not in state.glossary.instances:
        raise MisparseError  # Days are measured, and are not things to be counted.

    def members() -> list[Member]:
        further(thing := member_of(state, branch))
        return [(TRUE, [thing.term], ONE)]

    return aggregate(state, Fold.COUNT, label, members)


def stated_number(state: State, several: Branch) -> Expression | None:
    """Returns the figure of "its items", if the facts give their number and do not name them."""
    nominal, mention = nominal_of(state, several), several.one(*THINGS)
    name = " ".join(nominal)
    if mention is None or len(several.children) > 2 or nominal[-1] in state.glossary.instances:
        return None
    return figures.named_figure(state, name, state.thing(mention)) if figures.is_known(state, name) else None


def number_of(state: State, several: Branch) -> Expression:
    return stated_number(state, several) or count(state, several, f"the number of {label_of(state, several)}")


def fold_of(branch: Branch) -> Fold:
    return FOLDS[branch.all(*FOLDS)[0].label] if branch.one(*FOLDS) else Fold.SUM


def _only_figure(state: State, thing: Thing, branch: Branch) -> Expression:
    """Returns what "the sum of the payments" adds up."""
    own = [one for one in state.glossary.figures.values() if thing.noun in one.owners]
    own = [one for one in own if one.name in ("amount", "value")] or own
    if len(own) != 1:
        raise state.trouble(branch, "it does not say which figure is meant", "Write 'the sum of the amounts of ...'.")
    return figures.figure_of(state, own[0], thing)


def folded(state: State, branch: Branch, lead: str = "") -> Expression:
    fold = Fold.MEAN if branch.label == "averaged" else fold_of(branch)
    return _folded(state, branch, fold, lead + label_of(state, branch))


def _leave_out(state: State, thing: Thing, branch: Branch) -> None:
    """Resolves "excluding injured players"."""
    with state.nested() as scope:
        if branch.one("KINDS"):
            nominal = nominal_of(state, branch)
            give_kind(state, thing, [*nominal[:-1], "thing"] if nominal[-1] in (thing.noun, "one") else nominal, False)
        for restriction in branch.all(*RESTRICTIONS):
            state.restrict(thing, restriction)
    if not scope.conditions:
        raise MisparseError
    state.require(Unless(scope.closed))


def _sole_owner(state: State, name: str) -> str:
    """Where only players have scores, "the average score" is that of the players."""
    figure = state.glossary.find(name)
    owners = figure.owners & state.glossary.instances if isinstance(figure, Figure) else set()
    return min(owners) if len(owners) == 1 else "thing"


def _folded(state: State, branch: Branch, fold: Fold, label: str) -> Expression:
    def members() -> list[Member]:
        # The same words may describe the members of two aggregates.
        state.forget_hidden()
        name = branch.one("FIGURE")
        if branch.label == "folded_all":
            thing = introduce(state, [_sole_owner(state, state.name(branch.all("FIGURE")[0]))], is_new=True)
        elif branch.label == "folded_own":
            owner, nominal = state.thing(branch.all(*THINGS)[0]), nominal_of(state, branch)
            relate(state, thing := introduce(state, nominal, is_new=True, is_bare=True), nominal, owner, "of", branch)
        elif (verb := branch.one("PARTICIPLE")) and name is not None and state.name(verb) not in _HAD:
            raise MisparseError
        else:
            thing = member_of(state, branch.all("several")[0])
        state.focus = thing
        if (left_out := branch.one("left_out")) is not None:
            _leave_out(state, thing, left_out)
        if (chain := branch.one("chain")) is not None:
            return [(TRUE, [thing.term], state.expression(chain))]
        if name is None:
            return [(TRUE, [thing.term], _only_figure(state, thing, branch))]
        if branch.label == "folded_all" and not figures.is_known(state, state.name(name)):
            raise MisparseError
        return [(TRUE, [thing.term], figures.named_figure(state, state.name(name), thing))]

    return aggregate(state, fold, label, members)


def clause_of(state: State, branch: Branch) -> tuple[Thing, Words]:
    """Returns the subject and the words of "the customer used", "worked by Ann" or, of the subject, "driven"."""
    mention = subject_in(branch) if branch.one(*THINGS, "part", "names") else None
    thing, subject = (
        subject_of(state, mention, existential=True)
        if mention
        else (owner := state.focus or state.own_subject(), [Letter(owner.term)])
    )
    if (participle := branch.one("PARTICIPLE")) is not None and not branch.one("GAPPED"):
        return thing, [*subject, "has", state.name(participle)]
    said = with_letters(state, branch.all("GAPPED")[0], thing)
    return thing, [
        *subject,
        *(clauses.in_singular(said) if mention and (thing.is_plural or state.name(mention) == "they") else said),
    ]


def counted_in(state: State, branch: Branch) -> str:
    noun = branch.one("NOUN")
    return "" if noun is None else key_of(state.name(noun))


def over_deeds(state: State, fold: Fold, label: str, clause: Callable[[], Words], counted: str = "") -> Variable:
    """Each deed is told from the others by all that is stated of it, such as its date."""

    def members() -> list[Member]:
        figure = state.variable()
        is_date = fold is Fold.COUNT
        found = figures.deeds(state, clause(), figure, is_date, counted)
        return [(deed.formula, deed.literal.args, ONE if is_date else figure) for deed in found]

    return aggregate(state, fold, label, members)


def aggregate_of(state: State, branch: Branch) -> Expression:
    label = label_of(state, branch)
    if branch.label == "count":
        return number_of(state, branch.children[0])
    if branch.label == "count_among":
        kind = nominal_of(state, branch)
        return count(state, branch.children[1], label, lambda thing: give_kind(state, thing, kind, everywhere=False))
    if branch.label == "count_those":
        several, said = branch.children
        relative = Branch("relative", (said,), said.start, said.end)
        return count(state, several, label, lambda thing: state.restrict(thing, relative))
    if branch.label == "percentage_of":
        several = branch.children[0]
        whole = several._replace(children=several.children[:-1], end=several.children[-1].start)
        if not whole.one("KINDS"):
            raise MisparseError
        all_label = f"the number of {label_of(state, whole)}"
        part = count(state, several, f"the number of {label_of(state, several)}")
        return applied(Sense.AS_PERCENT, applied(Operator.DIVIDE, part, count(state, whole, all_label)))
    if branch.label in ("times_done", "folded_done"):
        fold = Fold.COUNT if branch.label == "times_done" else fold_of(branch)
        return over_deeds(state, fold, label, lambda: clause_of(state, branch)[1], counted_in(state, branch))
    if branch.label == "spread":
        members = branch._replace(children=tuple(branch.others(*FOLDS)))
        words = label_of(state, members._replace(start=members.children[0].start))
        ends = [_folded(state, members, fold, f"the {fold.value} {words}") for fold in (Fold.GREATEST, Fold.LEAST)]
        return applied(Operator.SUBTRACT, *ends)
    return folded(state, branch)
