"""From a Statement to rules, or to a question. The result depends on the sentence and the world, and nothing else."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from sorites.english import words
from sorites.english.evidence import Proviso, Seen, Sign
from sorites.english.phrases import HOLE, Kind, Name, Nominal, Phrase, Piece, Word, kind_phrases
from sorites.english.references import References, Rival
from sorites.english.syntax import (
    DESCRIPTIONS,
    Clause,
    Clauses,
    Form,
    Junction,
    Mention,
    Predicates,
    Predication,
    Statement,
    leaves,
)
from sorites.english.trouble import TroubleError
from sorites.logic import Condition, Literal, Question, Rule, Term, Variable, World

MAX_RULES = 1024  # from one sentence
VARIABLE_LETTERS = "XYZWVU"  # other letters are variables only where a sentence repeats them

_Bodies = list[tuple[Condition, ...]]  # alternatives, of which one must be met
_ALWAYS: _Bodies = [()]
_WEATHER = Name("it", "it")


class Meaning(NamedTuple):
    rules: tuple[Rule, ...]
    entries: tuple[Phrase | Name, ...]
    signs: frozenset[Sign]
    provisos: tuple[Proviso, ...]
    question: Question | None = None


def statement_meaning(statement: Statement, world: World) -> Meaning:
    """Raises TroubleError for what lies outside the logic."""
    rules: list[Rule] = []
    parts = [_Translation(part, world) for part in _apart(statement)]
    for part in parts:
        rules += part.rules()
    return Meaning(
        tuple(dict.fromkeys(map(with_standard_variables, rules))),
        tuple(entry for part in parts for entry in part.entries),
        frozenset(sign for part in parts for sign in part.signs),
        tuple(proviso for part in parts for proviso in part.provisos),
    )


def question_meaning(statement: Statement, text: str) -> Meaning:
    translation = _Translation(statement, World.OPEN)
    questions = list(translation.questions())
    rules: tuple[Rule, ...] = ()
    if len(questions) > 1:
        if any(denied or goal.negated for goal, denied in questions):
            raise TroubleError(0, "it asks several things, and denies some", "Ask them one at a time.")
        whole = Literal(text, ())
        rules = (
            Rule(whole, tuple(Condition(goal) for goal, _ in questions)),
            *(Rule(whole.complement(), (Condition(goal.complement()),)) for goal, _ in questions),
        )
        questions = [Question(whole)]
    entries, signs = tuple(translation.entries), frozenset(translation.signs)
    return Meaning(rules, entries, signs, tuple(translation.provisos), questions[0])


def with_standard_variables(rule: Rule) -> Rule:
    """Renames variables X, Y, Z, ... in order of appearance, so that equal rules compare equal."""
    found = dict.fromkeys(v for literal in (*rule.literals[1:], rule.head) for v in literal.variables)
    names = [*VARIABLE_LETTERS, *(f"X{number}" for number in range(len(found)))]
    renamed: dict[Term, Term] = {variable: Variable(name) for variable, name in zip(found, names, strict=False)}

    def rename(literal: Literal) -> Literal:
        return literal.at(tuple(renamed.get(term, term) for term in literal.args))

    body = tuple(Condition(rename(literal), absent) for literal, absent in rule.body)
    return Rule(rename(rule.head), body, rule.sentence)


def _apart(statement: Statement) -> list[Statement]:
    """In "Cats and dogs may enter if they are small", "they" is each kind in turn."""
    conclusions = statement.conclusions
    if isinstance(conclusions, Junction) and not conclusions.either:
        clauses = list(leaves(conclusions))
        shared = len({clause.predicates for clause in clauses}) == 1
        if shared and all(clause.subject.form in DESCRIPTIONS for clause in clauses):
            return [replace(statement, conclusions=clause) for clause in clauses]
    return [statement]


def _all_of(parts: list[_Bodies]) -> _Bodies:
    bodies = _ALWAYS
    for part in parts:
        if len(bodies) * len(part) > MAX_RULES:
            raise TroubleError(0, f"its alternatives make more than {MAX_RULES} rules", "Split it.")
        bodies = [body + more for body, more in product(bodies, part)]
    return bodies


def _combined(junction: Junction[Clause] | Junction[Predication], parts: list[_Bodies], inverted: bool) -> _Bodies:
    return [body for part in parts for body in part] if junction.either != inverted else _all_of(parts)


class _Translation:
    def __init__(self, statement: Statement, world: World) -> None:
        self._statement, self._world = statement, world
        self._references = References(statement)
        self._is_rule = statement.general or not (statement.conditions is None and statement.exceptions is None)
        mentions = [use.mention for use in self._references.uses]
        self._letters = Counter(mention.text for mention in mentions if mention.form is Form.LETTER)
        self.entries: list[Phrase | Name] = []
        self.signs: set[Sign] = set()
        self.provisos: list[Proviso] = []

    def _provided(self, signs: list[Sign], wanted: bool, offset: int, reason: str, rewrite: str) -> None:
        self.provisos.append(Proviso(frozenset(signs), wanted, TroubleError(offset, reason, rewrite)))

    # Terms and literals

    def _term(self, mention: Mention) -> Term:
        mention = self._references.referent(mention)
        if mention.form is Form.LETTER and self._is_rule:
            if mention.text in VARIABLE_LETTERS or self._letters[mention.text] > 1:
                reason = f"{mention.text} reads as a variable here, and as a name elsewhere"
                self._provided([(Seen.NAME, mention.text.lower())], False, mention.offset, reason, "Rename one.")
                return Variable(mention.text)
        name = _WEATHER if mention.form is Form.PRONOUN else mention.name
        if name is None:
            return Variable(f"@{mention.offset}")
        self.entries.append(name)
        self.signs.add((Seen.NAME, name.key))
        return name.key

    def _is_variable(self, mention: Mention, affirmed_condition: bool) -> bool:
        """Whether an object is an argument. Otherwise it is part of the predicate, as in "needs a red label"."""
        if mention.form not in DESCRIPTIONS:
            return False
        assert mention.nominal is not None
        unspecified = affirmed_condition and mention.nominal.is_anything and not mention.nominal.modifiers
        tracked = mention.restricted or bool(self._references.anaphors(mention))
        return tracked or unspecified or mention.form is Form.EVERY

    def _phrase(self, claim: Predication, subject: Term, opened: list[Mention]) -> tuple[Phrase, tuple[Term, ...]]:
        pieces: list[Piece] = []
        args = [subject]
        for piece in claim.pieces:
            if not isinstance(piece, Mention):
                pieces.append(piece)
            elif piece in opened or piece.form not in (*DESCRIPTIONS, Form.OWN):
                pieces.append(HOLE)
                args.append(self._term(piece))
            else:
                pieces.append(_described(piece))
        phrase = Phrase(claim.operator, tuple(pieces), claim.adverbs, claim.perfect)
        self._check_identity(claim, phrase, args)
        return phrase, tuple(args)

    def _check_identity(self, claim: Predication, phrase: Phrase, args: list[Term]) -> None:
        """ "Clark is Superman" and "Ann is the manager" make two names one, which the logic cannot."""
        first = phrase.pieces[0]
        reason, rewrite = "it says that two names are one thing", "Use one name throughout."
        if isinstance(first, Word) and len(phrase.pieces) == 1 and not first.text.islower():
            if self._is_rule and first.text in (*VARIABLE_LETTERS, *self._letters):
                raise TroubleError(claim.offset, "whether two things are the same is not read", "Leave the test out.")
            self._provided([(Seen.SUBJECT, first.key)], False, claim.offset, reason, rewrite)
        if isinstance(first, Kind) and first.nominal.determiner == "role":
            owner = f" of {args[1]}" if phrase.units[1:] == ("of", HOLE.key) else ""
            self._provided([(Seen.NAME, first.nominal.key + owner)], False, claim.offset, reason, rewrite)

    def _literals(self, phrase: Phrase, args: tuple[Term, ...], affirmed: bool) -> list[Literal]:
        """An affirmed "is a full-time employee" is two literals. Denied, it has to stay one."""
        phrases = [phrase]
        if (kind := phrase.kind) is not None and (kind.modifiers or not kind.determiner):
            parts = kind_phrases(kind)
            phrases = parts if affirmed or len(parts) == 1 else phrases
        self.entries += phrases
        self.signs.update((Seen.PREDICATE, each.key) for each in phrases)
        if isinstance(args[0], str):
            self.signs.update([(Seen.SUBJECT, args[0]), *((Seen.SAID, args[0], each.key) for each in phrases)])
        return [Literal(each.key, args) for each in phrases]

    # Conditions

    def _conditions(self, clauses: Clauses | None, inverted: bool) -> _Bodies:
        if clauses is None:
            return _ALWAYS
        if isinstance(clauses, Junction):
            return _combined(clauses, [self._conditions(part, inverted) for part in clauses.parts], inverted)
        subject, doubted = clauses.subject, inverted != (clauses.known is False)
        term = self._term(subject)
        met = self._met(clauses.predicates, term, doubted, literally=clauses.known is not None)
        if subject.form not in DESCRIPTIONS:
            return met
        carried = any(not use.conditional for use in self._references.anaphors(subject))
        if doubted or subject.form in (Form.NO, Form.EVERY) or (subject.form is Form.BARE and not carried):
            raise TroubleError(
                subject.offset,
                "a condition about all or none of a kind is not read",
                "Name the exception, then rule it out: 'If a door is open, then the site is unsafe.'"
                " 'If the site is not unsafe, then ...'",
            )
        if not carried and subject.nominal is not None and not subject.nominal.is_anything:
            sought = [literal.predicate for body in met for literal, _ in body]
            self.signs.update((Seen.SOUGHT, subject.nominal.head.key, predicate) for predicate in sought)
        return _all_of([self._met(subject.restriction, term), met])

    def _met(
        self, predicates: Predicates | None, subject: Term, inverted: bool = False, literally: bool = False
    ) -> _Bodies:
        """The ways for `predicates` to hold of `subject` or, if `inverted`, not to be known to."""
        if predicates is None:
            return _ALWAYS
        if isinstance(predicates, Junction):
            parts = [self._met(part, subject, inverted, literally) for part in predicates.parts]
            return _combined(predicates, parts, inverted)
        claim = predicates
        explicit = literally or claim.unknown or self._world is World.OPEN or _is_prohibition(claim)
        negated = claim.negated and explicit
        absent = ((claim.negated and not explicit) or claim.unknown) != inverted
        affirmed = not (negated or absent)
        opened = [one for one in _objects(claim) if self._is_variable(one, affirmed)]
        for mention in opened:
            if not affirmed or mention.form is Form.EVERY:
                raise TroubleError(
                    mention.offset,
                    "a condition about all or none of a kind is not read",
                    "Name the exception, then rule it out: 'Anyone who has a bill that is unpaid is a debtor.'"
                    " 'Anyone who is not a debtor ...'",
                )
        literals = self._literals(*self._phrase(claim, subject, opened), affirmed)
        if claim.guessed and literals:
            self._provided(
                [(Seen.STATED, literals[-1].predicate)],
                True,
                claim.offset,
                "it is not clear what is meant here, as no fact or conclusion uses the same words",
                "Spell it out with 'who' or 'that', in the words of the facts: 'Every visitor who has a badge ...'",
            )
        own = tuple(Condition(literal._replace(negated=negated), absent) for literal in literals)
        return _all_of([[own], *map(self._instance_of, opened)])

    def _instance_of(self, mention: Mention) -> _Bodies:
        """The conditions on an object that is a variable."""
        assert mention.nominal is not None
        if self._references.anaphors(mention) and (kinds := kind_phrases(mention.nominal)):
            self._provided(
                [(Seen.STATED, kinds[-1].key)],
                True,
                mention.offset,
                f"the rule follows '{mention.text}' as a particular thing, and nothing is said to be one",
                "Name each one ('T1 is a ticket. Ann has T1.'), or say it in one phrase ('has a valid ticket').",
            )
        return self._met(mention.restriction, self._term(mention))

    # Conclusions

    def rules(self) -> list[Rule]:
        statement = self._statement
        shared = [self._conditions(statement.conditions, False), self._conditions(statement.exceptions, True)]
        rules = []
        for clause, claim in _claims(statement.conclusions):
            subject = self._references.referent(clause.subject)
            concluded = any(use.mention == subject and not use.conditional for use in self._references.uses)
            own = [self._met(subject.restriction, self._term(subject))] if concluded else []
            for heads, further in self._heads(clause, claim):
                for body in _all_of([*own, *shared, *further]):
                    rules += [Rule(head, tuple(dict.fromkeys(body))) for head in heads]
        for rival in self._references.rivals:
            self._guard_against(rival)
        return rules

    def _heads(self, clause: Clause, claim: Predication) -> Iterator[tuple[list[Literal], list[_Bodies]]]:
        """What a claim concludes, with the conditions that the conclusion's own noun phrases bring."""
        if clause.known is not None or claim.unknown:
            raise TroubleError(claim.offset, "what is known can only be a condition", "State the fact itself.")
        opened = [one for one in _objects(claim) if self._is_variable(one, False)]
        for mention in opened:
            conditional = any(use.conditional for use in self._references.anaphors(mention))
            if (mention.form is Form.INDEFINITE and not conditional) or (mention.form is Form.EVERY and claim.negated):
                raise TroubleError(
                    mention.offset,
                    f"'{mention.text}' may mean each such thing, or only some one of them",
                    "Use 'any' for each one. For some one, say it in one phrase: 'needs a red label'.",
                )
        term = self._term(clause.subject)
        free_choice = [one for one in _objects(claim) if one.form is Form.ANY and one not in opened]
        # "Can open any door" gives both "can open a door" and, for each door, "can open it".
        for variables in [opened, opened + free_choice] if free_choice and not claim.negated else [opened]:
            phrase, args = self._phrase(claim, term, variables)
            heads = [head._replace(negated=claim.negated) for head in self._literals(phrase, args, not claim.negated)]
            if not claim.negated:
                self._note_stated(phrase, heads)
            self._check_generic(clause, claim, heads)
            elsewhere = self._concluded_elsewhere(clause.subject, claim)
            yield heads, [*map(self._instance_of, variables), *(self._met(one.restriction, self._term(one)) for one in elsewhere)]

    def _concluded_elsewhere(self, subject: Mention, claim: Predication) -> list[Mention]:
        """Descriptions that other conclusions introduce, and that this claim or the conditions pick up."""
        references = self._references
        picked = [references.referent(one) for one in _objects(claim)]
        return [
            use.mention
            for use in references.uses
            if not use.conditional
            and use.mention.form in DESCRIPTIONS
            and use.mention not in (references.referent(subject), *_objects(claim))
            and (use.mention in picked or any(anaphor.conditional for anaphor in references.anaphors(use.mention)))
        ]

    def _note_stated(self, phrase: Phrase, heads: list[Literal]) -> None:
        self.signs.update((Seen.STATED, head.predicate) for head in heads)
        if phrase.operator == "be" and len(phrase.pieces) == 1 and isinstance(phrase.pieces[0], Word):
            self.signs.add((Seen.STATED, f"be {phrase.pieces[0].key.split()[-1]}"))  # hazardous waste is waste
        objects = [piece for piece in phrase.pieces if isinstance(piece, Nominal)]
        self.signs.update((Seen.DESCRIBED, nominal.head.key) for nominal in objects if nominal.modifiers)

    def _check_generic(self, clause: Clause, claim: Predication, heads: list[Literal]) -> None:
        """ "A dog is an animal" is about every dog, and "A dog is barking" about one."""
        subject = clause.subject
        if subject.form not in (Form.INDEFINITE, Form.BARE) or subject.nominal is None:
            return
        if any(use.conditional for use in self._references.anaphors(subject)):
            return
        trouble = TroubleError(
            subject.offset,
            f"'{subject.text}' may mean every one, or only some",
            "Start with 'every' or 'all', or name the one that is meant.",
        )
        first = claim.pieces[0]
        ongoing = claim.operator == "be" and isinstance(first, Word) and first.key.endswith("ing")
        event = claim.operator in ("did", "was") or (ongoing and subject.form is Form.INDEFINITE)
        someone = subject.text.startswith("some")
        triggered = self._is_rule and subject.form is Form.INDEFINITE and claim.operator not in ("can", "may")
        if not subject.restricted and (event or someone or (triggered and not claim.negated)):
            raise trouble
        for head in heads:
            sought: Sign = (Seen.SOUGHT, subject.nominal.head.key, head.predicate)
            if not subject.restricted:
                self.provisos.append(Proviso(frozenset([sought]), False, trouble))

    def _guard_against(self, rival: Rival) -> None:
        pronoun, (candidate, claim, _, _) = rival
        reason = f"'{pronoun.mention.text}' may refer to '{candidate.text}' as well as to the subject"
        rewrite = "Repeat the noun: 'If a nurse assists a surgeon and the nurse is certified, ...'"
        if candidate.name is not None:
            said = self._phrase(pronoun.claim, "", [])[0].key
            self._provided([(Seen.SAID, candidate.name.key, said)], False, pronoun.mention.offset, reason, rewrite)
        elif candidate.nominal is not None:
            frame = self._phrase(claim, "", [candidate])[0].key
            named: list[Sign] = [(Seen.STATED, each.key) for each in kind_phrases(candidate.nominal)]
            self._provided([*named, (Seen.STATED, frame)], False, pronoun.mention.offset, reason, rewrite)
            if pronoun.conditional and not candidate.nominal.modifiers:
                described: Sign = (Seen.DESCRIBED, candidate.nominal.head.key)
                self._provided([described], False, pronoun.mention.offset, reason, rewrite)

    # Questions

    def questions(self) -> Iterator[Question]:
        for clause, claim in _claims(self._statement.conclusions):
            general = [one for one in _objects(claim) if self._is_variable(one, False)]
            general += [clause.subject] if clause.subject.form in DESCRIPTIONS else []
            if general or clause.known is not None or claim.unknown:
                raise TroubleError(
                    general[0].offset if general else claim.offset,
                    "a question has to be about things that are named",
                    "Ask about one of them: 'Is Dana an employee?'",
                )
            (goal,) = self._literals(*self._phrase(claim, self._term(clause.subject), []), affirmed=False)
            yield Question(goal.complement()) if _is_prohibition(claim) else Question(goal, claim.negated)


def _claims(clauses: Clauses) -> Iterator[tuple[Clause, Predication]]:
    _refuse_alternatives(clauses)
    for clause in leaves(clauses):
        _refuse_alternatives(clause.predicates)
        for claim in leaves(clause.predicates):
            yield clause, claim


def _refuse_alternatives(formula: Clauses | Predicates) -> None:
    if isinstance(formula, Junction):
        if formula.either:
            raise TroubleError(
                formula.offset,
                "'or' does not say which alternative holds, so it can only join conditions",
                "State each that holds, or ask about each in turn.",
            )
        for part in formula.parts:
            _refuse_alternatives(part)


def _objects(claim: Predication) -> list[Mention]:
    return [piece for piece in claim.pieces if isinstance(piece, Mention)]


def _is_prohibition(claim: Predication) -> bool:
    return claim.negated and claim.operator in words.PROHIBITING_MODALS


def _described(mention: Mention) -> Nominal:
    assert mention.nominal is not None
    determiner = {Form.INDEFINITE: "a", Form.ANY: "any", Form.OWN: "their"}.get(mention.form, "")
    return replace(mention.nominal, determiner=determiner)
