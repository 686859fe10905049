"""Writes a defined predicate, whose own variables stand for some things, in English that needs no letters.

One thing becomes a relative clause: "there is no exam that Ann has not passed". Several are brought in one by one, and
then referred to: "a company published Emma and an author owns that company". A figure is called by what it measures.
"""

from collections import Counter
from collections.abc import Callable
from typing import Protocol

from sorites.english.lexicon import inflection
from sorites.english.phrases import Kind, Phrase, Slot, Vocabulary, is_argument
from sorites.logic import ANY, Body, BodyItem, Defined, Literal, Positive, Term, Variable, renamed
from sorites.lowering.alternatives import variables_in

SOMETHING = "something"

_GAP = Variable("\0")  # It is written in the place of the thing that a relative clause is about, and then cut out.
_ORDINALS = ("second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


class ClauseWriter(Protocol):
    """Writes single literals. It writes a variable as its name, so a variable can stand for any words."""

    def clause(self, literal: Literal) -> str: ...
    def condition(self, item: BodyItem, clause: Callable[[Literal], str] | None = None) -> str: ...
    def sought(self, literal: Literal) -> str | None: ...


class Quantified:
    """Writes one clause, with any others that are nested in it."""

    def __init__(self, writer: ClauseWriter, vocabulary: Vocabulary) -> None:
        self._writer, self._vocabulary = writer, vocabulary
        self._nouns: Counter[str] = Counter()  # how many things each has brought in so far

    def clause(self, literal: Literal) -> str:
        if type(literal.predicate) is not Defined:
            return self._writer.clause(literal)
        if (shared := self.of_one_subject(literal)) is not None:
            return f"{SOMETHING} {shared}"
        bodies, own = _opened(literal.predicate, literal.args)
        relatives = [self._relative(body, own, literal.negated) for body in bodies]
        if all(relatives) and relatives:
            return (" and " if literal.negated else ", or ").join(filter(None, relatives))
        text = ", or ".join(self._narrated(body, own) for body in bodies)
        return f"it is not so that ({text})" if literal.negated else text

    def of_one_subject(self, literal: Literal) -> str | None:
        """Returns "is a cat and is red", if one unnamed thing is the subject throughout."""
        assert isinstance(literal.predicate, Defined)
        bodies, own = _opened(literal.predicate, literal.args)
        if len(own) != 1 or literal.negated:
            return None
        alternatives = []
        for body in bodies:
            clauses = [self._with_gap(item, own[0]) or "" for item in body]
            if not all(clause.startswith(f"{_GAP.name} ") for clause in clauses):
                return None
            alternatives.append(" and ".join(clause.removeprefix(f"{_GAP.name} ") for clause in clauses))
        return ", or ".join(alternatives)

    def _with_gap(self, item: BodyItem, thing: Variable) -> str | None:
        """Returns the item with a gap for `thing`, or None unless it is a plain clause that has the thing once."""
        if isinstance(item.literal.predicate, Defined) or item.literal.args.count(thing) != 1:
            return None
        (opened,) = renamed([item], {thing: _GAP})
        return self._writer.condition(opened)

    def _relative(self, body: Body, own: list[Variable], negated: bool) -> str | None:
        """Returns "there is a car that Bo owns and that is red", if every item is about that one thing."""
        things = [variable for variable in variables_in([body]) if variable in own]
        if len(things) != 1 or self._figure_source(body, things[0]) is not None:
            return None
        texts = [self._with_gap(item, things[0]) for item in body]
        noun, clauses = None, []
        for item, text in zip(body, texts, strict=True):
            if text is None:
                return None
            if noun is None and self._kind_of(item, things[0]) is not None:
                noun = text.split(" ", 3)[-1]  # what follows "... is a"
            else:
                clauses.append(_as_relative(text))
        if noun is None:
            head = "nothing" if negated else SOMETHING
        else:
            head = f"{'no' if negated else inflection.indefinite_article(noun)} {noun}"
        return f"there is {head} {' and '.join(clauses)}".rstrip()

    def _narrated(self, body: Body, own: list[Variable]) -> str:
        """Returns the items one after another. Each thing gets "a" where it first comes, and "that" from then on."""
        items, first, later = list(body), dict[Term, Term](), dict[Term, Term]()
        figures: dict[BodyItem, Variable] = {}
        for variable in (variable for variable in variables_in([body]) if variable in own):
            if (source := self._figure_source(body, variable)) is None:
                first[variable], later[variable] = self._words_for(variable, items)
            elif sum(variable in item.literal.args for item in body) > 1 and source not in figures:
                figures[source] = variable
            else:
                first[variable], later[variable] = Variable("some figure"), Variable("that figure")
        clauses = []
        for item in sorted(items, key=lambda item: not isinstance(item, Positive)) if first or figures else items:
            new = {term: first.pop(term) for term in item.literal.args if term in first}
            if not _is_plainly_stated(item) or self._is_about_a_part(item, new):
                clauses += [f"there is {one.name}" for one in new.values() if isinstance(one, Variable)]
                new = {}
            if item in figures:
                (pattern,) = renamed([item], later | new | {figures[item]: ANY})
                later[figures[item]] = Variable(self._writer.sought(pattern.literal) or "that figure")
            else:
                clauses.append(self._writer.condition(_mentioning(item, new, later), self.clause))
        clauses += [f"there is {one.name}" for one in first.values() if isinstance(one, Variable)]
        return " and ".join(clauses)

    def _is_about_a_part(self, item: BodyItem, new: dict[Term, Term]) -> bool:
        """Whether it would bring in a thing as an owner, as in "something's income"."""
        phrase = self._vocabulary.find(item.literal.predicate)
        return phrase is not None and phrase.part is not None and item.literal.args[0] in new

    def _words_for(self, thing: Variable, items: list[BodyItem]) -> tuple[Variable, Variable]:
        """Returns the words that bring in a thing and that refer to it. An item that only gives its noun is removed."""
        for item in items:
            phrase = self._kind_of(item, thing)
            if phrase is not None and phrase.kind is not None:
                items.remove(item)
                return self._introduced(_noun(phrase))
        opening = next(item for item in items if thing in item.literal.args)
        if (phrase := self._kind_of(opening, thing)) is not None:  # "something is a trustee of X and that trustee ..."
            return Variable(SOMETHING), self._introduced(_noun(phrase))[1]
        return self._introduced("thing")

    def _introduced(self, noun: str) -> tuple[Variable, Variable]:
        """Returns the words that bring in one more thing of this kind, and those that refer back to it."""
        earlier = self._nouns[noun]
        self._nouns[noun] += 1
        if not earlier:
            first = SOMETHING if noun == "thing" else f"{inflection.indefinite_article(noun)} {noun}"
            return Variable(first), Variable(f"that {noun}")
        counted = f"{_ORDINALS[earlier - 1]} {noun}" if earlier <= len(_ORDINALS) else f"{noun} number {earlier + 1}"
        return Variable(f"{inflection.indefinite_article(counted)} {counted}"), Variable(f"the {counted}")

    def _kind_of(self, item: BodyItem, thing: Variable) -> Phrase | None:
        """Returns the item's phrase, if it says that the thing is a car, or a master of some ship."""
        literal, phrase = item.literal, self._vocabulary.find(item.literal.predicate)
        if phrase is None or not isinstance(item, Positive) or literal.negated or literal.args[0] != thing:
            return None
        is_plain = phrase.operator == "be" and phrase.part is None and not phrase.adverbs and not phrase.perfect
        return phrase if is_plain and isinstance(phrase.pieces[0], Kind) else None

    def _figure_source(self, body: Body, variable: Variable) -> BodyItem | None:
        """Returns the item that gives the variable a figure, if it stands for one."""
        for item in body:
            phrase = self._vocabulary.find(item.literal.predicate)
            if phrase is not None and isinstance(item, Positive):
                places = zip(filter(is_argument, phrase.pieces), item.literal.args[1:], strict=True)
                if any(isinstance(piece, Slot) and term == variable for piece, term in places):
                    return item
        return None


def _opened(definition: Defined, args: tuple[Term, ...]) -> tuple[list[Body], list[Variable]]:
    """Returns the bodies about `args`, and the variables that stand for unnamed things, an open place among them."""
    named: dict[Term, Term] = {one: arg for one, arg in zip(definition.parameters, args, strict=True) if arg != ANY}
    own = [variable for variable in variables_in(definition.bodies) if variable not in named]
    return [renamed(body, named) for body in definition.bodies], own


def _noun(phrase: Phrase) -> str:
    kind = phrase.pieces[0]
    assert isinstance(kind, Kind)
    return " ".join(word.text for word in (*kind.nominal.modifiers, kind.nominal.head))


def _as_relative(clause: str) -> str:
    """Turns a clause with a gap in it into a relative clause."""
    if clause.startswith(f"{_GAP.name}'s "):
        return "whose" + clause.removeprefix(f"{_GAP.name}'s")
    words = clause.replace(f"{_GAP.name}'s", "its").replace(_GAP.name, "").split()
    return " ".join(["which" if words[0] == "that" else "that", *words])


def _is_plainly_stated(item: BodyItem) -> bool:
    """Whether it can bring in a thing. Under a denial, "a car" would mean any car."""
    return isinstance(item, Positive) and not item.literal.negated and not isinstance(item.literal.predicate, Defined)


def _mentioning(item: BodyItem, new: dict[Term, Term], later: dict[Term, Term]) -> BodyItem:
    """Returns the item with words for its variables. Only the first mention of a `new` one brings it in."""
    return item.at(tuple([new.pop(term) if term in new else later.get(term, term) for term in item.literal.args]))
