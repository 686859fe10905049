"""Looks up the figures that a sentence mentions, by their names or by what was done."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from sorites.english.calculation import clauses
from sorites.english.calculation.clauses import Words
from sorites.english.calculation.glossary import Figure, figure_phrase, key_of
from sorites.english.calculation.matcher import Branch
from sorites.english.calculation.rules import define
from sorites.english.calculation.state import State, Thing
from sorites.english.calculation.things import THINGS, nouns_of
from sorites.english.lexicon import numbering, quantities, words
from sorites.english.phrases import HOLE, Name, Nominal, Phrase, Slot, Vocabulary, Word, kind_phrases
from sorites.english.roles import AMOUNT, TIME, Cast, cast_of
from sorites.english.trouble import MisparseError, TroubleError
from sorites.english.writer import Writer
from sorites.logic import ANY, Literal, Positive, Term, Variable
from sorites.logic.expressions import Expression
from sorites.logic.formulas import Formula, conjunction, mapped, subformulas

TODAY = Name("today", "today")
_TIMES = frozenset((*quantities.MONTH_NAMES, "fortnight", "decade", "century"))  # None of these names a figure.


def of_its_own(state: State, phrase: Phrase) -> tuple[Phrase, Term]:
    """Returns the wording and the subject of a figure that belongs to nothing, as the main grammar has them."""
    assert phrase.part is not None
    name = (
        TODAY if phrase.part.key == TODAY.key else Name(phrase.part.key, f"the {phrase.part.text or phrase.part.key}")
    )
    state.entries.append(name)
    return replace(phrase, part=Word(name.key, "")), name.key


def look_up(state: State, phrase: Phrase, *owners: Term) -> Variable:
    """Returns the variable for a figure, and makes it an input of the present expression."""
    state.calculates = True
    for item in state.items:
        if item.literal.predicate == phrase.key and (item.literal.args[0], *item.literal.args[2:]) == owners:
            known = item.literal.args[1]
            assert isinstance(known, Variable)
            return known
    variable = state.variable()
    state.items.append(Positive(state.said(phrase, owners[0], variable, *owners[1:])))
    vocabulary = Vocabulary({phrase.key: [phrase]})
    shown = [Variable(state.label(owner)) for owner in owners]
    sought = Writer(vocabulary).sought(Literal(phrase.key, (shown[0], ANY, *shown[1:])))
    state.labels[variable] = sought if sought and (phrase.part is None or phrase.part.text) else shown[0].name
    return variable


def today(state: State) -> Variable:
    return look_up(state, *of_its_own(state, figure_phrase(TODAY.key)))


def is_known(state: State, name: str) -> bool:
    return state.glossary.find(name) is not None


def check_name(state: State, name: str) -> None:
    """Raises MisparseError for the "partner" of "whose partner is 65", and for a version or a code."""
    noun = key_of(name).split()[-1]
    is_thing = not is_known(state, name) and (noun in words.PEOPLE or noun in state.glossary.instances)
    if name in _TIMES or numbering.dimension_of(key_of(name)) is not None or (is_thing and not name.endswith("s")):
        raise MisparseError


def named_figure(state: State, name: str, owner: Thing | None = None) -> Variable:
    check_name(state, name)
    state.guesses |= not is_known(state, name)
    found = state.glossary.find(name) or Figure(figure_phrase(name), is_owned=True)
    return figure_of(state, found, owner)


def figure_of(state: State, found: Figure | Phrase, owner: Thing | None) -> Variable:
    if isinstance(found, Phrase):
        return look_up(state, found, (owner or state.focus or state.own_subject()).term)
    if found.phrase.arity != 2:
        raise MisparseError
    if not found.is_owned:
        return look_up(state, *of_its_own(state, found.phrase))
    return look_up(state, _worded(found), (owner or _likely_owner(state, found)).term)


def _worded(figure: Figure) -> Phrase:
    assert figure.phrase.part is not None
    return figure.phrase if figure.phrase.part.text else figure_phrase(figure.name)


def _likely_owner(state: State, figure: Figure) -> Thing:
    """A figure that no owner is given for belongs to the nearest thing that has such figures, or else the subject."""
    nearest = [one for one in (state.focus, state.subject, *reversed(state.things)) if one is not None]
    return next((one for one in nearest if nouns_of(state, one) & figure.owners), state.focus or state.own_subject())


def owner_in(state: State, branch: Branch, name: str) -> Thing | None:
    """Returns the owner that the branch gives a figure. "Its" goes to a thing that has such figures."""
    if (mention := branch.one(*THINGS)) is None:
        return None
    owner, figure = state.thing(mention), state.glossary.find(name)
    if mention.label != "pronoun" or not isinstance(figure, Figure) or nouns_of(state, owner) & figure.owners:
        return owner
    return next((one for one in reversed(state.things) if one.noun in figure.owners), owner)


def pair_phrase(state: State, branch: Branch, name: str) -> tuple[Phrase, list[Term]]:
    """Returns the wording of a figure that two things have, as a debt of one to another, and those things."""
    first, second = branch.all(*THINGS)[0], branch.all("second")[0]
    terms = [state.thing(first).term, state.thing(second.children[-1]).term]
    if terms[0] == terms[1]:  # In "the investor's stake in it", the pronoun is for the other thing.
        others = [one.term for one in state.things if one.term != terms[0]]
        if len(others) != 1 or "pronoun" not in (first.label, second.children[-1].label):
            raise MisparseError
        terms[second.children[-1].label == "pronoun"] = others[0]
    preposition, known = state.lexemes[second.start].word, state.glossary.exactly(name)
    if known is None or (known.phrase.arity != 3 and not known.is_defined and not known.is_stated):
        return replace(figure_phrase(name), pieces=(Slot(), Word(preposition, preposition), HOLE)), terms
    if known.phrase.arity != 3:
        raise MisparseError
    is_reversed = preposition != known.phrase.units[1] == state.lexemes[first.start - 1].word
    return known.phrase, terms[::-1] if is_reversed else terms


def reference(state: State, branch: Branch) -> Expression:
    name = state.name(branch.all("FIGURE")[0])
    if branch.one("second"):
        phrase, terms = pair_phrase(state, branch, name)
        return look_up(state, phrase, *terms)
    if branch.label == "figure_had" and not is_known(state, name):
        raise MisparseError
    return named_figure(state, name, owner_in(state, branch, name))


class Deed(NamedTuple):
    """One wording in which the rulebook says that something was done, with a figure."""

    formula: Formula
    literal: Literal  # in the formula


def deeds(state: State, clause: Words, figure: Variable, is_date: bool, counted: str = "") -> list[Deed]:
    """Returns the ways of meeting `clause` that give `figure` the amount or the date which the clause leaves out."""
    formula = clauses.condition(state, clause)
    phrases = {entry.key: entry for entry in state.entries if isinstance(entry, Phrase)}
    literals = [part for part in subformulas(formula) if isinstance(part, Literal) and part.predicate in phrases]
    verbal = [(one, cast) for one in literals if (cast := cast_of(phrases[one.key].frame)) is not None]
    if not verbal or any(one.negated for one, _ in verbal):
        raise MisparseError
    for literal, cast in verbal:
        found = []
        for frame in state.glossary.frames:
            if wider := _as_stated(state, literal, cast, frame, figure, TIME if is_date else AMOUNT, counted):
                found.append(Deed(_replacing(formula, literal, conjunction(list(wider))), wider[0]))
        if found:
            state.entries = [entry for entry in state.entries if entry.key != literal.key]
            return found
    literal, cast = verbal[0]
    alike = (
        one for frame in state.glossary.frames if (one := cast_of(frame)) and (TIME if is_date else AMOUNT) in one.roles
    )
    if any(one.verb[1] == cast.verb[1] for one in alike):
        reason = f"the rulebook gives {'dates' if is_date else 'amounts'} with this verb, but in other words"
        raise TroubleError(0, reason, "Use the same words in the rule as in the facts.")
    phrase = phrases[literal.key]
    unstated = state.said(replace(phrase, pieces=(*phrase.pieces, Slot(counted, is_date))), *literal.args, figure)
    return [Deed(_replacing(formula, literal, unstated), unstated)]


def _replacing(formula: Formula, old: Literal, new: Formula) -> Formula:
    return mapped(formula, lambda literal: new if literal == old else literal, {})


def _as_stated(
    state: State, literal: Literal, cast: Cast, frame: Phrase, figure: Variable, role: str, counted: str
) -> list[Literal]:
    """Returns `frame` about the things of `literal`, and what those have to be. It is empty if they do not match."""
    stated = cast_of(frame)
    if stated is None or _verb(stated) != _verb(cast) or not isinstance(place := stated.roles.get(role), int):
        return []
    if counted and stated.counted and not stated.counted.endswith(counted):
        return []
    args: dict[int, Term] = {position: state.variable() for position in range(frame.arity)}
    args[place] = figure
    kinds: list[Literal] = []
    for name, filler in cast.roles.items():
        theirs = stated.filler(name, isinstance(filler, Nominal) and stated.describes(filler, name))
        if isinstance(filler, int) and isinstance(theirs, int):
            args[theirs] = literal.args[filler]
        elif isinstance(filler, Nominal) and isinstance(theirs, int):
            kinds += [state.said(kind, args[theirs]) for kind in kind_phrases(filler)]
        elif isinstance(filler, int) or not stated.describes(filler, name):
            return []
    return [state.said(frame, *args.values()), *kinds]


def _verb(cast: Cast) -> Sequence[str]:
    """The "for" of "worked for 5 hours" and the "of" of "a fee of $5" make no other verb."""
    return [word for word in cast.verb if word not in ("for", "of", "on", "at")]


def done_figure(state: State, clause: Callable[[], Words], is_date: bool, label: str, counted: str = "") -> Variable:
    """Returns the variable for "the hours that Ann worked", or "the date on which it was sent back"."""
    figure = state.variable()
    with state.nested(hidden=True) as scope:
        found = deeds(state, clause(), figure, is_date, counted)
    found = [deed._replace(formula=conjunction([scope.formula, deed.formula])) for deed in found]
    state.calculates, state.labels[figure] = True, label
    literal = found[0].literal
    if (
        len(found) == 1
        and found[0].formula == literal
        and len(state.things_among(literal.args)) + 1 == len(literal.variables)
    ):
        state.items.append(Positive(literal))
        return figure
    things = state.things_among(term for deed in found for term in clauses.variables_of(deed.formula))
    text = f"{label} is \0{figure.name}\0"
    state.items.append(Positive(define(state, [*things, figure], text, [(deed.formula, []) for deed in found])))
    return figure
