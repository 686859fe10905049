"""Logic to English. What it writes for a rule of plain English reads back as the same rule."""

from itertools import count

from sorites.english import lexicon, quantities
from sorites.english.lexicon import Form
from sorites.english.meaning.bodies import renamed, variables_in
from sorites.english.meaning.terms import possessive
from sorites.english.phrases import (
    SEVERAL,
    Bound,
    Definition,
    Kind,
    Name,
    Nominal,
    Phrase,
    Piece,
    Slot,
    Verb,
    Vocabulary,
    as_part,
    is_argument,
    relation,
)
from sorites.english.records import BLANK, UNKNOWN
from sorites.english.words import PROHIBITING_MODALS
from sorites.logic import (
    ANY,
    UNKNOWN_VALUE,
    Condition,
    Literal,
    Question,
    Rule,
    Term,
    Value,
    Variable,
    World,
    is_value,
    value_of,
)

_ANYTHING = "something"
_AMOUNTS = {"<": "less than", "<=": "at most", ">": "more than", ">=": "at least", "=": "equal to", "!=": "other than"}
_TIMES = _AMOUNTS | {"<": "before", "<=": "no later than", ">": "after", ">=": "no earlier than"}


class Writer:
    def __init__(self, vocabulary: Vocabulary, world: World = World.CLOSED, brackets: bool = False) -> None:
        self._vocabulary, self._world = vocabulary, world
        self._brackets = brackets  # around each name, to show where it ends
        self._predicates: dict[tuple[str, bool, bool], list[str | Piece]] = {}

    def rule(self, rule: Rule) -> str:
        head = self.clause(rule.head)
        if rule.body:
            return f"If {' and '.join(map(self.condition, rule.body))}, then {head}."
        if variables := dict.fromkeys(rule.head.variables):
            return f"For every {' and '.join(variable.name for variable in variables)}, {head}."
        return self.sentence(rule.head)

    def sentence(self, literal: Literal) -> str:
        text = self.clause(literal)
        first = self._vocabulary.names.get(literal.row[0]) if literal.args and literal.is_ground else None
        identifier = first is not None and first.proper and not text.startswith("the ") and text.startswith(first.text)
        return (text if identifier else text[:1].upper() + text[1:]).rstrip(".?") + "."

    def question(self, question: Question) -> str:
        return self.sentence(question.goal.complement() if question.denied else question.goal)

    def condition(self, condition: Condition) -> str:
        """A plain "not" means absence in a closed world and proved falsehood in an open one. The other is spelt out."""
        literal, absent = condition
        phrase = self._phrase(literal)
        plain_is_absence = self._world is World.CLOSED and not (phrase and phrase.operator in PROHIBITING_MODALS)
        if absent and plain_is_absence and not literal.negated:
            return self.clause(literal.complement())
        if absent:
            return f"it is not known that {self.clause(literal)}"
        return (
            f"it is known that {self.clause(literal)}" if literal.negated and plain_is_absence else self.clause(literal)
        )

    def clause(self, literal: Literal) -> str:
        if literal.is_test:
            return self._test(literal)
        if (definition := self._vocabulary.definitions.get(literal.predicate)) is not None:
            return self._defined(definition, literal)
        if literal == UNKNOWN:
            return "what an empty cell would say is not known"
        if literal.predicate.startswith(BLANK):
            return f"the '{literal.predicate.split('|')[1]}' cell of {self.term(literal.args[0])} is empty"
        phrase = self._phrase(literal)
        if phrase is None:  # a doubt about two names is its own description
            return literal.predicate
        subject, *objects = literal.args
        name = self._vocabulary.names.get(subject) if isinstance(subject, str) else None
        lead = self.term(subject)
        if is_value(subject) and isinstance(kind := phrase.pieces[0], Kind):  # in answer to "What is Ann's age?"
            return f"{lead} is the {as_part(kind.nominal).text} of {self.term(objects[0])}"
        if phrase.part is not None and phrase.part.text:
            lead = self._owned(subject, phrase.part.text)
        key = (literal.predicate, name is not None and name.plural, literal.negated)
        if key not in self._predicates:
            self._predicates[key] = _predicate(phrase, *key[1:])
        fillers = iter(objects)
        parts = (one if isinstance(one, str) else self._argument(one, next(fillers)) for one in self._predicates[key])
        return " ".join([lead, *parts])

    def wording(self, literal: Literal) -> str:
        """A claim about anything, as "is a member" or "X's licence is valid"."""
        text = self.clause(literal)
        if literal.predicate in self._vocabulary.definitions and not text.startswith(f"{_ANYTHING} "):
            return self.clause(literal.at(tuple(Variable("X") if term == ANY else term for term in literal.args)))
        return (
            f"X{text.removeprefix(_ANYTHING)}"
            if text.startswith(f"{_ANYTHING}'")
            else text.removeprefix(f"{_ANYTHING} ")
        )

    def sought(self, literal: Literal) -> str | None:
        """What a pattern leaves open, if that has a name: "Ann's age", "Ann's manager" or "when Ann joined"."""
        phrase = self._phrase(literal)
        if phrase is None or literal.negated or not literal.args:
            return None
        (subject, *objects), first, last = literal.args, phrase.pieces[0], phrase.pieces[-1]
        if subject == ANY and isinstance(first, Kind) and phrase.key == relation(first.nominal).key:
            return None if objects == [ANY] else self._owned(objects[0], as_part(first.nominal).text)
        places = zip(filter(is_argument, phrase.pieces), objects, strict=True)
        slots = [piece for piece, term in places if isinstance(piece, Slot) and term == ANY]
        if not slots:
            return None
        if phrase.part is not None and phrase.part.text and len(phrase.pieces) == 1:
            return self._owned(subject, phrase.part.text)
        text = self.clause(literal)
        if slots == [last] and objects[-1] == ANY and (slots[0].timed or len(phrase.pieces) == 2):
            rest = text.removesuffix(f" {self._argument(last, ANY)}")
            if slots[0].timed:
                return f"when {rest}"
            if isinstance(first, Verb):
                return (
                    f"how many {lexicon.pluralise(slots[0].counted)} {rest}" if slots[0].counted else f"how much {rest}"
                )
        return f"the {'date' if slots[0].timed else 'figure'} in '{text}'"

    def _owned(self, owner: Term, noun: str) -> str:
        name = self._vocabulary.names.get(owner) if isinstance(owner, str) else None
        return f"{possessive(name or Name('', self.term(owner)))} {noun}"

    def term(self, term: Term) -> str:
        if not isinstance(term, str):
            return _ANYTHING if term == ANY else term.name
        if is_value(term):
            return value_of(term).text
        text = name.text if (name := self._vocabulary.names.get(term)) else term
        return f"[{text}]" if self._brackets else text

    def _argument(self, piece: Piece, term: Term) -> str:
        if not isinstance(piece, Slot):
            return self.term(term)
        if isinstance(term, str):
            return _timed(value_of(term)) if piece.timed else self.term(term)
        figure = "..." if term == ANY else term.name
        return (
            f"on {figure}"
            if piece.timed
            else f"{figure} {lexicon.pluralise(piece.counted)}"
            if piece.counted
            else figure
        )

    def _test(self, literal: Literal) -> str:
        """A negated one is a test that failed."""
        left, right = map(self.term, literal.args)
        values = [value_of(term) for term in literal.args if isinstance(term, str) and is_value(term)]
        if not values and literal.predicate in ("=", "!="):
            return f"{left} is {'' if (literal.predicate == '=') != literal.negated else 'not '}{right}"
        if literal.negated and literal.predicate in ("<=", ">=") and any(map(_is_time, values)):
            return f"{left} is {'after' if literal.predicate == '<=' else 'before'} {right}"
        comparison = (_TIMES if any(map(_is_time, values)) else _AMOUNTS)[literal.predicate]
        verb = "may be" if UNKNOWN_VALUE in literal.args else "is not" if literal.negated else "is"
        return f"{left} {verb} {comparison} {right}"

    def _defined(self, definition: Definition, literal: Literal) -> str:
        names: dict[Term, Term] = dict(zip(definition.parameters, literal.args, strict=True))
        if definition.key.startswith(SEVERAL):
            frame = definition.bodies[0][0].literal
            figure = self.sought(frame.at(tuple(names.get(term, ANY) for term in frame.args)))
            return f"{'at most' if literal.negated else 'more than'} one figure is given for {figure}"
        if ANY in literal.args:
            return self._of_something(definition, literal)
        own = [one for one in variables_in(list(definition.bodies)) if one not in names]
        if (
            len(own) == 1
            and not literal.negated
            and (text := self._with_one_subject(definition, names | {own[0]: ANY}))
        ):
            return text
        # Its own letters must differ from those of a definition around it, and from names such as "T1".
        letters = (Variable(f"T{number or ''}") for number in count())
        free = (one for one in letters if one not in literal.args and one.name.lower() not in self._vocabulary.names)
        fresh: dict[Term, Variable] = dict(zip(own, free, strict=False))
        bodies = [renamed(body, {**names, **fresh}) for body in definition.bodies]
        text = ", or ".join(" and ".join(map(self.condition, body)) for body in bodies)
        if listed := " and ".join(one.name for one in fresh.values()):
            return f"there is {'no' if literal.negated else 'some'} {listed} such that ({text})"
        return f"it is not so that ({text})" if literal.negated else text

    def _of_something(self, definition: Definition, literal: Literal) -> str:
        """An open place is one thing throughout, which "something ... and something ..." would not say."""
        alone = len(variables_in(list(definition.bodies))) == 1 and not literal.negated
        if alone and (text := self._with_one_subject(definition, {definition.parameters[0]: ANY})):
            return text
        lettered = {place: Variable(f"X{place or ''}") for place, term in enumerate(literal.args) if term == ANY}
        text = self._defined(
            definition, literal.at(tuple(lettered.get(n, term) for n, term in enumerate(literal.args)))
        )
        return f"there is some {' and '.join(one.name for one in lettered.values())} such that ({text})"

    def _with_one_subject(self, definition: Definition, names: dict[Term, Term]) -> str | None:
        """As "something is a cat and is red", if what `names` leaves open is the subject throughout."""
        bodies, lead = [renamed(body, names) for body in definition.bodies], f"{_ANYTHING} "
        conditions = [one for body in bodies for one in body]
        if any(one.predicate in self._vocabulary.definitions or ANY in one.args[1:] for one, _ in conditions):
            return None
        clauses = [list(map(self.condition, body)) for body in bodies]
        if not all(one.startswith(lead) for body in clauses for one in body):
            return None
        return lead + ", or ".join(" and ".join(one.removeprefix(lead) for one in body) for body in clauses)

    def _phrase(self, literal: Literal) -> Phrase | None:
        spellings = self._vocabulary.spellings.get(literal.predicate)
        return None if not spellings else spellings[0] if len(spellings) == 1 else min(spellings, key=_awkwardness)


def _predicate(phrase: Phrase, plural: bool, negated: bool) -> list[str | Piece]:
    """Its words, and the places of its arguments."""
    if phrase.part is not None and phrase.part.text:
        text = phrase.part.text
        plural = text.endswith("s") and not text.endswith(("ss", "us", "is")) and " of " not in text
    parts = [piece if is_argument(piece) else _piece(piece, plural, negated) for piece in phrase.pieces]
    auxiliary, form = _auxiliary(phrase, plural, negated)
    # After a modal, "be" or "have" comes before the adverbs' place; a main verb comes after it.
    if isinstance(first := phrase.pieces[0], Verb):
        parts[0] = lexicon.conjugate(first.text, form)
    return [*auxiliary, *(adverb.text for adverb in phrase.adverbs), *parts]


def _is_time(value: Value) -> bool:
    return value.dimension in (quantities.DATE, quantities.CLOCK)


def _timed(value: Value) -> str:
    return f"{'at' if value.dimension == quantities.CLOCK else 'on'} {value.text}"


def _bound(bound: Bound) -> str:
    if (exact := bound.exact) is not None:
        return _timed(exact) if bound.slot.timed else exact.text
    (_, low), (_, high) = bound.limits[0], bound.limits[-1]
    if len(bound.limits) == 2 and low.text == high.text:
        return f"in {low.text}"
    if len(bound.limits) == 2 and bound.limits[0].relation == ">=":
        return f"between {low.text} and {high.text}" + ("" if bound.vague else " inclusive")
    return " and ".join(f"{(_TIMES if _is_time(low) else _AMOUNTS)[one]} {value.text}" for one, value in bound.limits)


def _awkwardness(phrase: Phrase) -> int:
    """Prefers a spelling that shows the singular, and whether it takes an article."""
    nominals = [piece.nominal if isinstance(piece, Kind) else piece for piece in phrase.pieces]
    return sum(one.plural + 2 * (one.determiner == "any") for one in nominals if isinstance(one, Nominal))


def _auxiliary(phrase: Phrase, plural: bool, negated: bool) -> tuple[list[str], Form]:
    """The words before the main verb, and the form that the verb then takes."""
    denial = ["not"] if negated else []
    if phrase.perfect:
        been = ["been"] if phrase.operator == "was" else []
        return ["have" if plural else "has", *denial, *been], Form.PARTICIPLE
    match phrase.operator:
        case "be":
            return ["are" if plural else "is", *denial], Form.BASE
        case "was":
            return ["were" if plural else "was", *denial], Form.BASE
        case "do" if negated:
            return ["do" if plural else "does", "not"], Form.BASE
        case "do":
            return [], Form.BASE if plural else Form.THIRD
        case "did":
            return (["did", "not"], Form.BASE) if negated else ([], Form.PAST)
        case "can" if negated:
            return ["cannot"], Form.BASE
        case modal:
            return [modal, *denial], Form.BASE


def _piece(piece: Piece, plural_subject: bool, negated: bool) -> str:
    if isinstance(piece, Bound | Slot):
        return _bound(piece) if isinstance(piece, Bound) else piece.key
    if isinstance(piece, Kind):
        return _nominal(piece.nominal, plural_subject, "" if plural_subject else "a")
    if not isinstance(piece, Nominal):
        return piece.text
    determiner = piece.determiner
    if determiner == "any" and not negated:
        determiner = "" if piece.plural else "a"
    if piece.is_anything and not piece.modifiers and determiner in ("a", "any"):
        return ("any" if negated else "some") + ("thing" if piece.head.key == "thing" else "one")
    return _nominal(piece, piece.plural, determiner)


def _nominal(nominal: Nominal, plural: bool, determiner: str) -> str:
    head = lexicon.pluralise(nominal.head.text) if plural else nominal.head.text
    text = " ".join([*(word.text for word in nominal.modifiers), head])
    return f"{lexicon.indefinite_article(text) if determiner == 'a' else determiner} {text}".lstrip()
