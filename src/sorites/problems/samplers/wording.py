"""Words generated facts and rules. Conditions keep their order, since it breaks ties between failure chains."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Protocol

from sorites.english.lexicon import inflection
from sorites.english.lexicon.adjectives import is_bound
from sorites.logic import Absent, BodyItem, Literal, Rule, Term, Variable
from sorites.problems.samplers.theories import SOMEONE
from sorites.problems.samplers.vocabulary import WordClass


class Wording(Protocol):
    def sentences(self, rules: Sequence[Rule]) -> list[tuple[str, list[Rule]]]:
        """Returns English sentences for `rules`, each with the rules that it states."""

    def statement(self, literal: Literal) -> str: ...


class Templates:
    """Words rules in RuleTaker's few forms and, if `varied`, also in those of PrOntoQA and of everyday rulebooks."""

    def __init__(self, rng: Random, parts: Mapping[str, WordClass], varied: bool) -> None:
        self._rng, self._parts, self._varied = rng, parts, varied
        self._people = WordClass.ANIMAL not in parts.values()

    def sentences(self, rules: Sequence[Rule]) -> list[tuple[str, list[Rule]]]:
        return [(self._rule(rule) if rule.body else self.statement(rule.head), [rule]) for rule in rules]

    def statement(self, literal: Literal) -> str:
        return as_sentence(self.clause(literal))

    def clause(self, literal: Literal) -> str:
        return f"{self.name(literal.args[0])} {self._predicate(literal)}"

    def name(self, entity: Term) -> str:
        if isinstance(entity, Variable):
            return entity.name
        assert isinstance(entity, str)
        return f"the {entity}" if self._parts[entity] is WordClass.ANIMAL else entity

    def _predicate(self, literal: Literal, plural: bool = False, kinds_plural: bool = False) -> str:
        word, part = literal.key, self._parts[literal.key]
        if part is WordClass.VERB:
            verb = word if plural else inflection.conjugate(word, inflection.VerbForm.THIRD)
            denied = f"{'do' if plural else 'does'} not {word}"
            return f"{denied if literal.negated else verb} {self.name(literal.args[1])}"
        if part is WordClass.KIND:
            word = inflection.pluralise(word) if kinds_plural else f"{inflection.indefinite_article(word)} {word}"
        copula = "are" if plural else "is"
        return f"{copula} not {word}" if literal.negated else f"{copula} {word}"

    def _rule(self, rule: Rule) -> str:
        head, conditions = rule.head, list(map(as_written, rule.body))
        forms = [self._conditional(conditions, head)]
        if all(literal.args[0] == SOMEONE for literal in (*conditions, head)):
            forms += self._described(conditions, head)
            if self._varied:
                forms += self._relative(conditions, head)
        return as_sentence(self._rng.choice(forms))

    def _conditional(self, conditions: list[Literal], head: Literal) -> str:
        clauses: list[str] = []
        mentioned, short = False, self._rng.random() < 0.9
        for before, literal in zip([None, *conditions], [*conditions, head], strict=True):
            subject = literal.args[0]
            if subject != SOMEONE:
                clauses.append(f"{self.name(subject)} {self._predicate(literal)}")
            elif not mentioned:
                clauses.append(f"{'someone' if self._people else 'something'} {self._predicate(literal)}")
            elif short and literal is not head and before and self._shares_its_verb(before, literal):
                clauses.append(self._predicate(literal).removeprefix("is "))
            else:
                clauses.append(f"{'they' if self._people else 'it'} {self._predicate(literal, self._people)}")
            mentioned |= subject == SOMEONE
            short &= not literal.negated  # In "is not red and big", the reach of "not" is unclear.
        opening, joint = "if", " then "
        if self._varied:
            opening, joint = self._rng.choice([("if", " then "), ("if", ", then "), ("whenever", ", ")])
        return f"{opening} {' and '.join(clauses[:-1])}{joint}{clauses[-1]}"

    def _shares_its_verb(self, before: Literal, literal: Literal) -> bool:
        """Returns whether the second of two conditions may do without its own "is"."""
        return self._is_quality(before) and self._is_quality(literal)

    def _is_quality(self, literal: Literal) -> bool:
        return literal.args == (SOMEONE,) and self._parts[literal.key] is WordClass.ADJECTIVE

    def _described(self, conditions: list[Literal], head: Literal) -> list[str]:
        """Returns wordings such as "All big, red things are round" and "Every tall poet is a singer", if any fit."""
        *qualities, last = conditions
        if any(one.negated for one in conditions) or not all(map(self._is_quality, qualities)):
            return []
        adjectives = ", ".join(one.key for one in conditions if self._is_quality(one))
        if self._is_quality(last):
            noun = "person" if self._people else "thing"
        elif self._parts[last.key] is WordClass.KIND:
            noun = last.key
        else:
            return []
        one, many = f"{adjectives} {noun}".strip(), f"{adjectives} {inflection.pluralise(noun)}".strip()
        if qualities and is_bound(qualities[-1].key, [noun]):  # A strong swimmer need not be strong.
            whole, that = ("person", "who") if self._people else ("thing", "that")
            one = f"{adjectives} {whole} {that} {self._predicate(last)}"
            many = f"{adjectives} {inflection.pluralise(whole)} {that} {self._predicate(last, True, True)}"
        forms = [f"{many} {self._predicate(head, True, True)}"]
        if not head.negated:
            forms.append(f"all {forms[0]}")
        if self._varied and head.negated:
            forms.append(f"no {one} {self._predicate(head.complement())}")
        elif self._varied:
            forms += [f"{word} {one} {self._predicate(head)}" for word in ("every", "each")]
        return forms

    def _relative(self, conditions: list[Literal], head: Literal) -> list[str]:
        described = " and ".join(map(self._predicate, conditions))
        anyone, someone, they = (
            ("anyone who", "someone", "they") if self._people else ("anything that", "something", "it")
        )
        later = " and ".join(self._predicate(literal, self._people) for literal in conditions)
        return [f"{anyone} {described} {self._predicate(head)}", f"{someone} {self._predicate(head)} if {they} {later}"]


def as_written(condition: BodyItem) -> Literal:
    return condition.literal.complement() if isinstance(condition, Absent) else condition.literal


def as_sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."
