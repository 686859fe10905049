"""Logic to English. What it writes for a rule reads back as the same rule."""

from sorites.english import lexicon
from sorites.english.lexicon import Form
from sorites.english.phrases import HOLE, Kind, Nominal, Phrase, Piece, Verb, Vocabulary
from sorites.english.words import PROHIBITING_MODALS
from sorites.logic import ANY, Condition, Literal, Question, Rule, Term, World


class Writer:
    def __init__(self, vocabulary: Vocabulary, world: World = World.CLOSED, brackets: bool = False) -> None:
        self._vocabulary, self._world = vocabulary, world
        self._brackets = brackets  # around each name, to show where it ends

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
        identifier = first is not None and first.proper and not text.startswith("the ")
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
        phrase = self._phrase(literal)
        if phrase is None:  # a question with several parts stands for itself
            return f"not all of: {literal.predicate}" if literal.negated else literal.predicate
        subject, *objects = literal.args
        name = self._vocabulary.names.get(subject) if isinstance(subject, str) else None
        plural = name is not None and name.plural
        fillers = iter(objects)
        texts = [
            self.term(next(fillers)) if piece == HOLE else _piece(piece, plural, literal.negated)
            for piece in phrase.pieces
        ]
        auxiliary, form = _auxiliary(phrase, plural, literal.negated)
        # After a modal, "be" or "have" comes before the adverbs' place; a main verb comes after it.
        if isinstance(phrase.pieces[0], Verb):
            texts[0] = lexicon.conjugate(texts[0], form)
        return " ".join([self.term(subject), *auxiliary, *(adverb.text for adverb in phrase.adverbs), *texts])

    def term(self, term: Term) -> str:
        if not isinstance(term, str):
            return "something" if term == ANY else term.name
        text = name.text if (name := self._vocabulary.names.get(term)) else term
        return f"[{text}]" if self._brackets else text

    def _phrase(self, literal: Literal) -> Phrase | None:
        spellings = self._vocabulary.spellings.get(literal.predicate)
        return min(spellings, key=_awkwardness) if spellings else None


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
