"""Logic to English. What it writes for a rule of plain English reads back as the same rule."""

from collections.abc import Callable

from sorites.english.arithmetic import written
from sorites.english.lexicon import inflection
from sorites.english.lexicon.words import PROHIBITING_MODALS
from sorites.english.phrases import (
    HOLE,
    Kind,
    Name,
    Phrase,
    Piece,
    Slot,
    Verb,
    Vocabulary,
    as_part,
    is_argument,
    relation,
)
from sorites.english.quantified import SOMETHING, Quantified
from sorites.english.resolve.terms import YOU, possessive
from sorites.english.verb_phrases import Agreement, awkwardness, comparative, is_time, timed, verb_phrase
from sorites.logic import (
    ANY,
    OPPOSITES,
    UNKNOWN_VALUE,
    Absent,
    Answering,
    BodyItem,
    Comparator,
    Covered,
    Defeat,
    Defeated,
    Defined,
    Described,
    EmptyCell,
    FigureGiven,
    Literal,
    Predicate,
    Question,
    Quoted,
    Rule,
    SeveralFigures,
    Term,
    Unsaid,
    Value,
    Variable,
    World,
)
from sorites.logic.functions import Aggregation, Calculation, Possibly

_OPEN_FIGURE = "..."
_RULES_OUT = (
    "the requirement of {source} rules out {things}",
    "the requirement of {source} does not rule out {things}",
)
_DEFEATS = {  # Each is worded as it holds, and as it does not.
    Defeat.REQUIREMENT: _RULES_OUT,
    Defeat.DISPROOF: (
        "{things} is known to fail the requirement of {source}",
        "{things} is not known to fail the requirement of {source}",
    ),
    Defeat.EXCEPTION: (
        "the exception of {source} applies to {things}",
        "the exception of {source} does not apply to {things}",
    ),
    Defeat.HEADING: (
        "the heading above {source} leaves out {things}",
        "the heading above {source} does not leave out {things}",
    ),
}
_SINGULAR = Agreement()
_SOME_X = Variable("X")


class Writer:
    def __init__(self, vocabulary: Vocabulary, world: World = World.CLOSED, brackets: bool = False) -> None:
        self._vocabulary, self._world = vocabulary, world
        self._brackets = brackets  # around each name, to show where it ends
        self._predicates: dict[tuple[Predicate, Agreement, bool], list[str | Piece]] = {}

    def rule(self, rule: Rule) -> str:
        head = self.clause(rule.head)
        if rule.body:
            return f"If {' and '.join(map(self.condition, rule.body))}, then {head}."
        if variables := dict.fromkeys(rule.head.variables):
            return f"For every {' and '.join(variable.name for variable in variables)}, {head}."
        return self.sentence(rule.head)

    def sentence(self, literal: Literal) -> str:
        return self.as_sentence(self.clause(literal), literal)

    def as_sentence(self, text: str, literal: Literal) -> str:
        """Gives the clause for `literal` a capital and a full stop. An identifier keeps its case."""
        first = self._name(literal.args[0]) if literal.args and literal.is_ground else None
        identifier = first is not None and first.proper and not text.startswith("the ") and text.startswith(first.text)
        if not identifier:
            text = text[:1].upper() + text[1:]
        return text if text.endswith(_OPEN_FIGURE) else text.rstrip(".?") + "."

    def question(self, question: Question) -> str:
        return self.sentence(question.goal.complement() if question.denied else question.goal)

    def condition(self, item: BodyItem, clause: Callable[[Literal], str] | None = None) -> str:
        """A plain "not" means absence in a closed world and proved falsehood in an open one. The other is spelt out."""
        literal, clause = item.literal, clause or self.clause
        phrase = self._phrase(literal)
        if isinstance(literal.predicate, Defeated | Covered | Described):
            return clause(literal.complement() if isinstance(item, Absent) else literal)
        plain_is_absence = self._world is World.CLOSED and not (phrase and phrase.operator in PROHIBITING_MODALS)
        if isinstance(item, Absent):
            if plain_is_absence and not literal.negated:
                return clause(literal.complement())
            text = clause(literal)
            is_compound = isinstance(literal.predicate, Defined) and " and " in text
            return f"it is not known that ({text})" if is_compound else f"it is not known that {text}"
        if literal.negated and plain_is_absence:
            return f"it is known that {clause(literal)}"
        return clause(literal)

    def clause(self, literal: Literal) -> str:
        if literal.is_comparison:
            return self._comparison(literal)
        if not isinstance(literal.predicate, str):
            return self._auxiliary(literal)
        phrase = self._phrase(literal)
        if phrase is None:
            return literal.predicate
        subject = literal.args[0]
        if isinstance(subject, Value) and isinstance(kind := phrase.pieces[0], Kind):  # "What is Ann's age?"
            return f"{subject.text} is the {as_part(kind.nominal).text} of {self.term(literal.args[1])}"
        if phrase.part is None or not phrase.part.text:
            lead = self.term(subject)
        elif subject == ANY:
            lead = f"there is {SOMETHING} whose {phrase.part.text}"
        else:
            lead = self._owned(subject, phrase.part.text)
        return " ".join([lead, *self._said_of_subject(literal, phrase)])

    def _said_of_subject(self, literal: Literal, phrase: Phrase) -> list[str]:
        name = self._name(literal.args[0])
        agreement = _SINGULAR if name is None else Agreement(name.plural, name.possessive, name.key == YOU.key)
        key = (literal.predicate, agreement, literal.negated)
        if key not in self._predicates:
            self._predicates[key] = verb_phrase(phrase, agreement, literal.negated)
        objects = iter(literal.args[1:])
        return [one if isinstance(one, str) else self._argument(one, next(objects)) for one in self._predicates[key]]

    def wording(self, literal: Literal) -> str:
        """Returns a claim about anything, as "is a member" or "X's licence is valid"."""
        if isinstance(literal.predicate, Answering):
            phrase = self._vocabulary.find(literal.predicate.of)
            return (
                phrase.part.text
                if phrase and phrase.part
                else self.wording(Literal(literal.predicate.of, literal.args))
            )
        if isinstance(literal.predicate, Described):
            return self.clause(literal.at(tuple(_SOME_X if term == ANY else term for term in literal.args)))
        if isinstance(literal.predicate, Defined):
            shared = Quantified(self, self._vocabulary).of_one_subject(literal)
            return shared or self.clause(literal.at(tuple(_SOME_X if term == ANY else term for term in literal.args)))
        phrase = self._phrase(literal)
        if phrase is None or literal.args[0] != ANY:
            return self.clause(literal)
        if phrase.part is not None and phrase.part.text:
            return self.clause(literal.at((_SOME_X, *literal.args[1:])))
        return " ".join(self._said_of_subject(literal, phrase))

    def sought(self, literal: Literal) -> str | None:
        """Returns what a pattern leaves open, if that has a name: "Ann's age", "Ann's manager" or "when Ann joined"."""
        if isinstance(literal.predicate, Answering):
            return self.sought(Literal(literal.predicate.of, literal.args))
        if (
            isinstance(described := literal.predicate, Described)
            and described.pieces[-3:-2]
            and literal.args[-1:] == (ANY,)
        ):
            start, found, _ = self.clause(literal).rpartition(f" is {SOMETHING}")
            return start if found else None
        phrase = self._phrase(literal)
        if phrase is None or literal.negated or not literal.args:
            return None
        (subject, *objects), first = literal.args, phrase.pieces[0]
        if subject == ANY and isinstance(first, Kind) and phrase.key == relation(first.nominal).key:
            return None if objects == [ANY] else self._owned(objects[0], as_part(first.nominal).text)
        places = zip(filter(is_argument, phrase.pieces), objects, strict=True)
        slots = [piece for piece, term in places if isinstance(piece, Slot) and term == ANY]
        return self._sought_figure(literal, phrase, slots) if slots else None

    def _sought_figure(self, literal: Literal, phrase: Phrase, slots: list[Slot]) -> str:
        if phrase.part is not None and phrase.operator == "be" and phrase.pieces[0] == Slot():
            figure = self._owned(literal.args[0], phrase.part.text) if phrase.part.text else self.term(literal.args[0])
            if len(phrase.pieces) == 1 or phrase.pieces[2:] == (HOLE,):
                return " ".join([figure, *phrase.units[1:2], *map(self.term, literal.args[2:])])
        text, slot = self.clause(literal), slots[0]
        if slots == [phrase.pieces[-1]] and literal.args[-1] == ANY:
            rest = text.removesuffix(f" {self._argument(slot, ANY)}")
            if slot.timed:
                return f"when {rest}"
            if len(phrase.pieces) == 2 and isinstance(phrase.pieces[0], Verb):
                return f"how many {inflection.pluralise(slot.counted)} {rest}" if slot.counted else f"how much {rest}"
        return f"the {'date' if slot.timed else 'figure'} in '{text}'"

    def _owned(self, owner: Term, noun: str) -> str:
        if owner == ANY:
            return f"the {noun} of anything"
        return f"{possessive(self._name(owner) or Name('', self.term(owner)))} {noun}"

    def term(self, term: Term) -> str:
        if isinstance(term, Variable):
            return SOMETHING if term == ANY else term.name
        if isinstance(term, Value):
            return term.text
        text = name.text if (name := self._vocabulary.names.get(term)) else term
        return f"[{text}]" if self._brackets else text

    def _argument(self, piece: Piece, term: Term) -> str:
        if not isinstance(piece, Slot):
            return self.term(term)
        if not isinstance(term, Variable):
            return timed(term) if piece.timed and isinstance(term, Value) else self.term(term)
        figure = _OPEN_FIGURE if term == ANY else term.name
        if piece.timed:
            return f"on {figure}"
        return f"{figure} {inflection.pluralise(piece.counted)}" if piece.counted else figure

    def _comparison(self, literal: Literal) -> str:
        """A negated one is a comparison that failed."""
        (left, right), comparator = map(self.term, literal.args), Comparator(literal.key)
        values = [term for term in literal.args if isinstance(term, Value)]
        of_times = any(map(is_time, values))
        if not values and comparator in (Comparator.EQUAL, Comparator.UNEQUAL):
            is_same = (comparator is Comparator.EQUAL) != literal.negated
            return f"{left} is {right}" if is_same else f"{left} is not {right}"
        if literal.negated and of_times and comparator in (Comparator.AT_MOST, Comparator.AT_LEAST):
            return f"{left} is {comparative(OPPOSITES[comparator], of_times)} {right}"
        verb = "is not" if literal.negated else "is"
        if UNKNOWN_VALUE in literal.args:
            verb = "may be"
        return f"{left} {verb} {comparative(comparator, of_times)} {right}"

    def _auxiliary(self, literal: Literal) -> str:
        """Words a predicate that the compiler made up."""
        match literal.predicate:
            case Described(pieces=pieces):
                text = "".join(piece if isinstance(piece, str) else self.term(literal.args[piece]) for piece in pieces)
                if text.startswith(f"{SOMETHING}'s "):
                    text = text.replace(f"{SOMETHING}'s", f"there is {SOMETHING} whose", 1)
                return f"it is not so that {text}" if literal.negated else text
            case Calculation() | Aggregation() | Possibly():
                return self._function(literal)
            case Answering(of):
                return self.clause(Literal(of, literal.args, literal.negated))
            case Covered(of):
                figure = self.sought(Literal(of, (literal.args[0], ANY, *literal.args[1:])))
                return f"{'no other' if literal.negated else 'another'} rule gives {figure}"
            case Defined():
                return Quantified(self, self._vocabulary).clause(literal)
            case Defeated(by, _, source):
                things = " and ".join(map(self.term, literal.args))
                return _DEFEATS[by][literal.negated].format(source=source, things=things)
            case Quoted(text=text):
                return f"it is not so that {text}" if literal.negated else text
            case Unsaid(reason):
                return reason
            case EmptyCell(column):
                return f"the '{column}' cell of {self.term(literal.args[0])} is empty"
            case SeveralFigures(of, place):
                figure = self.sought(Literal(of, (*literal.args[:place], ANY, *literal.args[place:])))
                return f"{'at most' if literal.negated else 'more than'} one figure is given for {figure}"
            case FigureGiven(of, place):
                pattern = Literal(of, (*literal.args[:place], ANY, *literal.args[place:]))
                return f"{self.sought(pattern) or 'a figure'} is {'not ' * literal.negated}given"
        return "what an empty cell would say is not known"

    def working(self, literal: Literal) -> str:
        """Returns the sum that a calculation does with its inputs, such as "7 × $6.50"."""
        function = literal.predicate
        assert isinstance(function, Calculation)
        inputs: dict[Term, Term] = dict(zip(function.parameters, literal.args, strict=False))
        return written(function.written, lambda term: self.term(inputs[term]))

    def _function(self, literal: Literal) -> str:
        function, result = literal.predicate, self.term(literal.args[-1])
        if isinstance(function, Possibly):
            left, right = map(self.term, literal.args[:2])
            return f"a figure that is {left} may be {comparative(function.comparator, False)} {right}"
        if isinstance(function, Aggregation) and isinstance(function.members, Described):
            pieces = function.members.title
            title = "".join(piece if isinstance(piece, str) else self.term(literal.args[piece]) for piece in pieces)
            return f"{title} is {result}"
        return f"{result} = {self.working(literal)}"

    def _name(self, term: Term) -> Name | None:
        return self._vocabulary.names.get(term) if isinstance(term, str) else None

    def _phrase(self, literal: Literal) -> Phrase | None:
        spellings = self._vocabulary.spellings.get(literal.predicate) if isinstance(literal.predicate, str) else None
        return None if not spellings else spellings[0] if len(spellings) == 1 else min(spellings, key=awkwardness)
