"""Conditions that count: "more than half of the members", "no other player", "at least two of the following"."""

from collections.abc import Callable, Sequence

from sorites.english.arithmetic import Sense, applied
from sorites.english.calculation import aggregates, clauses
from sorites.english.calculation.aggregates import ONE, Member
from sorites.english.calculation.amounts import amount_of, constant
from sorites.english.calculation.bounds import COMPARATORS
from sorites.english.calculation.clauses import Letter, Words
from sorites.english.calculation.glossary import singular
from sorites.english.calculation.matcher import Branch
from sorites.english.calculation.mentions import with_letters
from sorites.english.calculation.state import State, Thing
from sorites.english.calculation.tests import Comparison, Comparisons, require_test
from sorites.english.calculation.things import nominal_of, relation_between
from sorites.english.lexicon import inflection
from sorites.english.trouble import MisparseError
from sorites.logic import Comparator, Value, Variable
from sorites.logic.expressions import Expression
from sorites.logic.formulas import ForAll, Formula, Not, Unless
from sorites.logic.functions import Fold

Further = Callable[[Thing], None]  # It requires what is said of one of the things.
_HALF = constant("0.5")._replace(text="half")


def require(state: State, branch: Branch, further: Further) -> None:
    if branch.label in ("no", "nobody"):
        _require_none(state, branch._replace(label="described", children=branch.children[:-1]), further)
        return
    quantity, several = branch.children[:2]
    if quantity.label == "all":
        require_all(state, several, further)
    elif quantity.label == "not_all":
        with state.nested(hidden=True) as scope:
            require_all(state, several, further)
        state.require(Not(scope.closed))
        state.calculates = True
    elif quantity.label == "some":
        with state.nested(hidden=True) as scope:
            further(aggregates.member_of(state, several))
        state.require(scope.closed)
        state.calculates |= "of" in state.words(branch)[:3]
    elif quantity.label == "none":
        _require_none(state, several, further)
    else:
        _require_count(state, quantity, several, further, counted_words(state, several, branch.end))


def counted_words(state: State, several: Branch, end: int) -> str:
    """Returns "members that voted for it", for "the members" and what is said of them."""
    things = aggregates.label_of(state, several).removeprefix("the ")
    if end == several.end or state.words(several._replace(start=several.end, end=end)) == ["are", "there"]:
        return things
    return f"{things} that {aggregates.label_of(state, several._replace(start=several.end, end=end))}"


def _require_none(state: State, branch: Branch, further: Further) -> None:
    with state.nested(hidden=True) as scope:
        further(aggregates.member_of(state, branch))
    state.require(Unless(scope.closed))


def require_all(state: State, branch: Branch, further: Further) -> None:
    leading = state.words(branch._replace(start=max(0, branch.start - 3), end=branch.start + 1))
    if branch.label == "several" and {"all", "each", "every"}.isdisjoint(leading):
        raise MisparseError
    with state.nested(hidden=True) as scope:
        thing = aggregates.member_of(state, branch)
        with state.nested(hidden=True) as said:
            further(thing)
    own = frozenset(one.term for one in scope.things if isinstance(one.term, Variable))
    state.require(ForAll(own, scope.formula, said.closed))


def _bound(state: State, branch: Branch) -> tuple[Comparator, Value]:
    """Returns the comparator and the number of "at least 3", or of "more than half"."""
    if branch.label == "majority":
        return Comparator.GREATER, _HALF
    if branch.label == "at_least_so_many":
        if state.lexemes[branch.end].word not in ("different", "distinct", "separate"):
            raise MisparseError
        return Comparator.AT_LEAST, amount_of(state, branch.children[0])
    parts = list(branch.walk())
    comparator = next((COMPARATORS[one.label] for one in parts if one.label in COMPARATORS), None)
    limit = next(one for one in parts if one.label in ("NUMBER", "FRACTION", "PERCENT"))
    if comparator is None and limit.label != "NUMBER":
        raise state.ambiguity(
            branch, "it does not say whether more than that would do", "Write 'at least' or 'exactly'."
        )
    return comparator or Comparator.EQUAL, amount_of(state, limit)


def _require_count(state: State, quantity: Branch, several: Branch, further: Further, words: str) -> None:
    comparator, limit = _bound(state, quantity)

    def build() -> Comparisons:
        counted = aggregates.count(state, several, f"the number of {words}", further)
        right: Expression = limit
        if not any(one.label == "NUMBER" for one in quantity.walk()):
            state.forget_hidden()
            whole = aggregates.count(state, several, f"the number of {aggregates.label_of(state, several)}")
            right = applied(Sense.SHARE, limit, whole)
        return [[Comparison(counted, comparator, right)]]

    require_test(state, build)


def require_objects(state: State, clause: Callable[[], Words], branch: Branch) -> None:
    """Resolves "attended at least 3 sessions", where the sessions are named one by one."""
    several, glossary = branch.all("several")[0], state.glossary
    noun = singular(nominal_of(state, several)[-1])
    is_counted = glossary.exactly(noun) is not None or any(
        noun in frame.key for frame in glossary.frames if "{#" + noun in frame.key
    )
    if is_counted or not (noun in glossary.instances or any(noun in kinds for kinds in glossary.kinds_of.values())):
        raise MisparseError
    said, after = clause(), branch.one("PHRASE")
    if after is not None and not _goes_with_verb(state, branch.children[0], after):
        raise MisparseError
    rest = with_letters(state, after, None) if after else []

    def further(thing: Thing) -> None:
        owner = next((one for one in state.things if said[0] == Letter(one.term)), None) or Thing(
            getattr(said[0], "term", "")
        )
        related = relation_between(state, thing, owner, "of") if list(said[1:]) == ["has"] else None
        state.require(related or clauses.condition(state, [*said, Letter(thing.term), *rest]))

    words = clauses.joined([state.label(word.term) if isinstance(word, Letter) else word for word in (*said, *rest)])
    quantity = branch.one("at_least_so_many") or branch._replace(
        children=branch.children[1 : branch.children.index(several)]
    )
    _require_count(state, quantity, several, further, f"{aggregates.label_of(state, several)} that {words}")


def _goes_with_verb(state: State, verb: Branch, phrase: Branch) -> bool:
    """Returns whether the facts have the preposition after this verb and its object."""
    lemmas = {lemma.key for lemma in inflection.verb_forms(state.words(verb)[-1]).values()}
    stated = (one for one in state.glossary.stated.values() if one.units[0] in lemmas)
    return any(state.words(phrase)[0] in one.units[2:] for one in stated)


def require_several_of(state: State, formulas: Sequence[Formula], quantity: Branch, branch: Branch) -> None:
    comparator, limit = _bound(state, quantity)

    def members() -> list[Member]:
        return [
            (formula, [constant(str(place))._replace(text=f"condition {place}")], ONE)
            for place, formula in enumerate(formulas, 1)
        ]

    def build() -> Comparisons:
        label = f"the number of listed conditions that {state.label(state.own_subject().term)} meets"
        return [[Comparison(aggregates.aggregate(state, Fold.COUNT, label, members), comparator, limit)]]

    require_test(state, build)
