"""Works out what each pronoun and each "the dish" stands for. Where that would be a guess, it refuses."""

from typing import NamedTuple

from sorites.english.lexicon import words
from sorites.english.parse.statement import (
    DESCRIPTIONS,
    Form,
    Mention,
    Predication,
    Statement,
    mentions,
)
from sorites.english.phrases import Kind, Phrase, Word
from sorites.english.resolve.agreement import (
    agrees,
    describes,
    identity,
    is_antecedent,
    is_person,
    is_plural,
    is_spent,
    is_variable,
    is_weather,
    likeliest,
    may_be_person,
    may_be_weather,
    noun_of,
)
from sorites.english.resolve.evidence import Consultation, Seen
from sorites.english.resolve.uses import Use, clause_uses
from sorites.english.trouble import TroubleError

_CASES = {"him": "he", "her": "she", "them": "they"}
_ORDINALS = {"first": 0, "second": 1, "third": 2, "fourth": 3, "other": 1, "same": 0, "former": 0, "latter": 1}


class Rival(NamedTuple):
    """An object that a pronoun was not taken for. The reading holds only if the rulebook has no use for it."""

    pronoun: Use
    candidate: Use
    chosen: Mention


class References:
    def __init__(self, statement: Statement, consultation: Consultation) -> None:
        zones = [(statement.conclusions, False), (statement.conditions, True), (statement.exceptions, True)]
        found = [use for clauses, conditional in zones for use in clause_uses(clauses, conditional, None)]
        self.uses = sorted({use.mention.offset: use for use in reversed(found)}.values(), key=_offset)
        self._every_use = found
        self._consultation = consultation
        self._is_plain = statement.conditions is None and statement.exceptions is None
        self._first_subject = found[0].mention
        self.antecedents: dict[int, Mention] = {}
        self.rivals: list[Rival] = []
        self._by_pronoun: dict[str, Mention] = {}
        implied = [use for use in self.uses if use.mention.form is Form.IMPLIED]
        for use in [*(use for use in self.uses if use not in implied), *implied] if implied else self.uses:
            earlier = [old for old in self.uses if old.mention.offset < use.mention.offset]
            if (antecedent := self._resolve(use, earlier)) is not None:
                self.antecedents[use.mention.offset] = antecedent

    def referent(self, mention: Mention) -> Mention:
        return self.antecedents.get(mention.offset, mention)

    def anaphors(self, mention: Mention) -> list[Use]:
        return [use for use in self.uses if _is(self.antecedents.get(use.mention.offset), mention)]

    def use(self, mention: Mention) -> Use:
        return next(use for use in self.uses if use.mention.offset == mention.offset)

    def claims_about(self, mention: Mention) -> list[Predication]:
        subjects = (use for use in self._every_use if use.subject is None and not use.owning)
        return [use.claim for use in subjects if _is(self.referent(use.mention), mention)]

    def distinct_from(self, mention: Mention) -> list[Mention]:
        """What "another person" is other than."""
        earlier = [use for use in self.uses if use.mention.offset < mention.offset]
        assert mention.nominal is not None
        noun = mention.nominal.head.key
        alike = [old.mention for old in earlier if is_antecedent(old.mention) and noun_of(old.mention) == noun]
        subjects = [self.referent(old.mention) for old in earlier if old.subject is None]
        if mention.nominal.is_anything or words.may_be_person(noun):
            people = [one for one in subjects if one.nominal is None or may_be_person(one)]
            subjects = people or ([] if is_person(mention) else subjects)
        main = self.referent(self._first_subject)
        if alike or (any(_is(one, main) for one in subjects) and mention.nominal.is_anything):
            return alike or [main]
        if len({identity(one) for one in subjects}) != 1:
            raise _unclear(mention)
        return subjects[:1]

    def _resolve(self, use: Use, earlier: list[Use]) -> Mention | None:
        mention = use.mention
        if mention.form is Form.REFLEXIVE and use.subject is not None:
            return self._reflexive(use, earlier)
        if mention.form is Form.GAP:
            head = mention.owner or use.head
            return self.referent(head) if head else None
        if mention.form is Form.IMPLIED:
            objects = [old for old in self.uses if old.subject is not None and not old.conditional]
            if (
                use.conditional
                and use.claim.is_guessed
                and isinstance(use.claim.pieces[0], Word)
                and not use.claim.same_as
            ):
                described = [
                    old for old in objects if old.mention.form in DESCRIPTIONS
                ]  # "may borrow a book unless reserved"
                self.rivals += [Rival(use, old, self._first_subject) for old in described]
            return self.referent(self._first_subject)
        if mention.form is Form.PRONOUN:
            return None if is_weather(use) or self._stands_for_nothing(use, earlier) else self._pronoun(use, earlier)
        if mention.form in (Form.DEFINITE, Form.DEMONSTRATIVE, Form.NAME):
            return self._description(use, earlier)
        if mention.form in DESCRIPTIONS and use.subject is None and mention.nominal is not None and not mention.other:
            twins = [old for old in earlier if old.subject is None and old.mention.nominal == mention.nominal]
            twins = [] if use.conditional and (mention.restricted or use.head is not None) else twins
            twins = [old for old in twins if not (old.mention.restricted and mention.restricted)]
            if any(old.mention.form in DESCRIPTIONS and old.conditional != use.conditional for old in twins):
                raise TroubleError(
                    mention.offset,
                    f"'{mention.text}' may be the one already mentioned, or another",
                    "Use 'it', 'they' or 'the ...' for the same one, and 'another' or letters for two.",
                )
        return None

    def _stands_for_nothing(self, use: Use, earlier: list[Use]) -> bool:
        """In "If it is cold, the heater is on", it is not the heater. In "If it is cold, a pie is heated", it is."""
        if not may_be_weather(use):
            return False
        things = [old.mention for old in earlier if old.mention.text != "it" and agrees("it", old.mention)]
        # In "Ann stays in when it is dark", it is not Ann. If a fact says that she is dark, the question is refused.
        if any(not (use.conditional and _may_be_someone(one)) for one in things):
            return False
        if self._is_plain:
            return self._consultation.topic("it") is None
        return not (is_variable(self._first_subject) and agrees("it", self._first_subject))

    def _reflexive(self, use: Use, earlier: list[Use]) -> Mention:
        """In "likes someone other than herself" it reaches past the noun that it narrows."""
        assert use.subject is not None
        if use.claim.same_as is use.mention:
            return self.referent(self.use(use.subject).subject or use.subject)
        return self.referent(use.subject)

    def _description(self, use: Use, earlier: list[Use]) -> Mention | None:
        mention = use.mention
        if any(describes(part, old.mention) for part in mention.parts for old in earlier):
            raise _unclear(mention)  # after "a dog", "the key to the dog" is no name
        if mention.form is Form.DEFINITE and mention.nominal is None and mention.name is not None:  # a defined term
            alike = (old.mention for old in earlier if is_antecedent(old.mention) and old.mention.nominal is not None)
            return next((one for one in alike if one.nominal and one.nominal.key == mention.name.key), None)
        if mention.nominal is None or mention.form is Form.NAME:
            return None
        if (
            mention.nominal.modifiers
            and mention.nominal.modifiers[0].key in _ORDINALS
            and (chosen := self._counted_off(mention, earlier)) is not None
        ):
            return chosen
        fitting = [old.mention for old in earlier if describes(mention, old.mention)]
        if len(fitting) > 1 and mention.form is Form.DEFINITE:
            fitting = [one for one in fitting if not one.other] or fitting
            fitting = [one for one in fitting if one.nominal and one.nominal.head == mention.nominal.head] or fitting
            fitting = [one for one in fitting if one.form is not Form.POSSESSED] or fitting[-1:]
        if len(fitting) > 1 and use.subject is not None:  # nothing is a sister of itself
            fitting = [one for one in fitting if not _is(one, self.referent(use.subject))]
        if not fitting and use.claim.same_as is not mention:
            fitting = [old.mention for old in earlier if describes(mention, old.mention, any_number=True)]
            fitting = fitting or self._said_to_be(mention)
        if len(fitting) > 1:
            raise _unclear(mention)
        if (
            not fitting
            and mention.form is Form.DEMONSTRATIVE
            and mention.text.split()[-1] not in words.DOCUMENTS
            and mention.nominal.head.key not in words.PERIODS
        ):
            raise _unclear(mention)
        return fitting[0] if fitting else None

    def _counted_off(self, mention: Mention, earlier: list[Use]) -> Mention | None:
        """As in "the first person" and "the other part"."""
        assert mention.nominal is not None
        word = mention.nominal.modifiers[0].key
        alike = [old.mention for old in earlier if is_antecedent(old.mention)]
        if mention.name is not None:
            alike = [one for one in alike if noun_of(one) == noun_of(mention)]
        wanted = {"same": 1, "other": 2, "latter": 2, **({} if mention.name else {"former": 2})}.get(word)
        if len(alike) == wanted or (wanted is None and word != "former" and len(alike) > max(1, _ORDINALS[word])):
            return alike[_ORDINALS[word]]
        if word == "former" and mention.name:
            return None  # "the former owner"
        if wanted is not None or alike:
            raise _unclear(mention)
        return None

    def _said_to_be(self, definite: Mention) -> list[Mention]:
        """After "if someone is a parent", "the parent" is that someone."""
        found = {}
        for use in self._every_use:
            first, subject = use.claim.pieces[:1], self.referent(use.mention)
            if use.subject is None and first and isinstance(first[0], Kind) and use.claim.offset < definite.offset:
                named = first[0].nominal.head.key == noun_of(definite) and first[0].nominal.determiner == "kind"
                if named and is_variable(subject) and not use.claim.negated and use.conditional:
                    found[subject.offset] = subject
        return list(found.values())

    def _pronoun(self, use: Use, earlier: list[Use]) -> Mention:
        pronoun = _CASES.get(use.mention.text, use.mention.text)
        barred = {identity(other) for word, other in self._by_pronoun.items() if word != pronoun}
        if use.subject is not None and not use.owning:
            barred.add(identity(self.referent(use.subject)))
        if use.head is not None and not use.owning:
            barred.add(identity(self.referent(use.head)))
        if use.claim.same_as is not None and use.subject is not None:  # "someone other than its author"
            barred.add(identity(self.referent(use.subject)))
        if pronoun in self._by_pronoun and identity(self._by_pronoun[pronoun]) not in barred:
            return self._by_pronoun[pronoun]
        candidates: dict[str | int, Use] = {}
        for old in sorted(earlier, key=lambda old: old.subject is not None):
            referent = self.referent(old.mention)
            if (
                identity(referent) not in barred
                and (agrees(pronoun, referent) or self._may_be_it(pronoun, old))
                and not is_spent(old, use)
            ):
                candidates.setdefault(identity(referent), old._replace(mention=referent))
        # The subject of a relative clause is no more likely to be meant than an object is.
        for key, old in candidates.items():
            if (
                old.subject is None
                and old.head is not None
                and not _is(old.mention, self.referent(self._first_subject))
            ):
                candidates[key] = old._replace(
                    subject=old.head, in_subject=old.mention in mentions(self._first_subject)
                )
        if not earlier and use.conditional and agrees(pronoun, self._first_subject):  # "Unless it is insured, a boat"
            candidates[0] = self.use(self._first_subject)
        if not candidates and self._is_plain and (name := self._consultation.topic(pronoun)):
            chosen = Mention(Form.NAME, -2, name.text, name, name.nominal)
        else:
            chosen = self._choose(use, pronoun, likeliest(pronoun, list(candidates.values())))
        main = self.use(self._first_subject)
        if (
            pronoun == "it"
            and use.conditional
            and noun_of(main.mention) in words.ALSO_FIRMS
            and not _is(chosen, main.mention)
            and use.subject is None
        ):
            self.rivals.append(Rival(use, main._replace(subject=chosen), chosen))
        if not use.owning or use.subject is None:
            self._by_pronoun[pronoun] = chosen
        return chosen

    def _may_be_it(self, pronoun: str, old: Use) -> bool:
        """A patient may be an animal, and a client a program, if nothing else in the sentence could be "it"."""
        nominal = old.mention.nominal
        if pronoun != "it" or old.subject is not None or nominal is None or nominal.plural or nominal.is_anything:
            return False
        first = next(use.mention.offset for use in self.uses if use.mention.text == "it")
        objects = (use.mention for use in self.uses if use.subject is not None and use.mention.offset < first)
        others = [*objects, *(use.mention for use in self.uses if use.mention.form is Form.PRONOUN)]
        if not all(one.text == "it" or (one.name is None and one.form is not Form.PRONOUN) for one in others):
            return False
        things = [one.nominal for one in others if one.nominal is not None and agrees("it", one)]
        return not any(
            self._consultation.shows((Seen.STATED, Phrase("be", (Kind(one.split()[1]),)).key)) for one in things
        )

    def _choose(self, use: Use, pronoun: str, candidates: list[Use]) -> Mention:
        """A subject pronoun carries on an earlier subject, and a rule's variable before a named thing."""
        if use.owning and use.subject is not None:
            return self._owner(use, candidates)
        subjects = [old for old in candidates if old.subject is None]
        variables = [old for old in subjects if is_variable(old.mention)]
        pool = variables or subjects if use.subject is None else variables
        if len(pool) != 1:
            countable = [old for old in candidates if old.mention.form is not Form.BARE or is_plural(old.mention)]
            countable = [old for old in countable if old.mention.name is None or not variables] or countable
            if len(countable) != 1:
                raise _unclear(use.mention)
            only = countable[0]
            personal = pronoun != "it" and only.mention.form in DESCRIPTIONS and only.subject is not None
            if personal and not (is_plural(only.mention) or may_be_person(only.mention)):
                raise _unclear(use.mention)
            return only.mention
        chosen = pool[0].mention
        for other in (old for old in candidates if old.subject is not None):
            named, indefinite = other.mention.name, other.mention.nominal
            if named is None:
                if (
                    indefinite is None
                    or indefinite.is_anything
                    or (other.mention.restricted and other.conditional and not other.in_subject)
                ):
                    raise _unclear(use.mention)
                if pronoun == "it" and self._is_plain and _may_be_someone(chosen):  # "Ann has a pass, but it ..."
                    raise _unclear(use.mention)
                self.rivals.append(Rival(use, other, chosen))
            elif other.mention.form is Form.LETTER:
                raise _unclear(use.mention)
            elif not variables:
                if pronoun == "it" or chosen.form is not Form.NAME or other.mention.form is Form.NAME:
                    raise _unclear(use.mention)
            elif chosen.nominal is not None and not chosen.nominal.is_anything and pronoun == "it":
                self.rivals.append(Rival(use, other, chosen))
        return chosen

    def _owner(self, use: Use, candidates: list[Use]) -> Mention:
        """In "pays their dues" the owner is the clause's subject, so nothing else may be a likely one."""
        assert use.subject is not None
        subject = self.referent(use.subject)
        subjects = [old.mention for old in candidates if old.subject is None]
        if identity(subject) not in (identity(old.mention) for old in candidates):
            pool = subjects or [old.mention for old in candidates]
            firm = use.mention.text == "it" and noun_of(subject) in words.ALSO_FIRMS  # "a contractor loses its permit"
            if len(pool) != 1 or firm:
                raise _unclear(use.mention)
            return pool[0]
        others = [other for other in subjects if identity(other) != identity(subject)]
        if use.mention.text != "it" and not (may_be_person(subject) or is_plural(subject) or subject.name):
            people = [old.mention for old in candidates if may_be_person(old.mention)]
            if len(people) == 1:
                return people[0]
        singular = not is_plural(subject) and any(is_plural(other) for other in others)
        if (any(map(is_variable, others)) and not is_plural(subject)) or (singular and not is_variable(subject)):
            raise _unclear(use.mention)
        return subject


def _may_be_someone(mention: Mention) -> bool:
    return mention.form is Form.NAME and mention.nominal is None and mention.text.isalpha()


def _offset(use: Use) -> int:
    return use.mention.offset


def _is(one: Mention | None, other: Mention) -> bool:
    return one is not None and one.offset == other.offset


def _unclear(mention: Mention) -> TroubleError:
    return TroubleError(
        mention.offset,
        f"it is not clear what '{mention.text}' refers to",
        "Repeat the name or the noun that is meant.",
    )
