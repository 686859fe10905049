"""Words a generated rule twice: as people would write it, and in the one plain form that a prover already reads."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from random import Random
from typing import NamedTuple

from sorites.english.lexicon import inflection
from sorites.logic import Literal, Rule, Term
from sorites.problems.samplers.theories import SOMEONE
from sorites.problems.samplers.vocabulary import WordClass
from sorites.problems.samplers.wording import Templates, as_sentence, as_written

_PREPOSITIONS = ("through", "to", "with", "in", "on", "from")
_EPITHETS = ("bald", "spotted", "northern", "lesser", "striped")
_SINGULAR_SUBJECTS = {
    True: ("anyone who", "anybody who", "everyone who", "everybody who", "someone who", "a person who", "whoever"),
    False: ("anything that", "everything that", "something that", "a thing that", "whatever"),
}
_PLURAL_SUBJECTS = {
    True: ("people who", "all people who", "those who"),
    False: ("things that", "all things that", "things which"),
}
_NO_SUBJECTS = {True: ("nobody who", "no one who"), False: ("nothing that",)}


class Reworded(NamedTuple):
    """Holds two sentences that mean the same, and have their conditions in the same order."""

    everyday: str
    plain: str
    terms: str = ""  # the names and predicates that they share, as words
    leading_conclusion: str = ""  # the terms of the conclusion, if the everyday sentence starts with it


class Everyday(Templates):
    """Adds forms to those of `--wording varied`. In an `idiomatic` theory, some words take "can" or a preposition."""

    def __init__(self, rng: Random, parts: Mapping[str, WordClass], idiomatic: bool) -> None:
        super().__init__(rng, parts, varied=True)
        self._rule_taker = Templates(rng, parts, varied=False)
        self._people = self._people and rng.random() < 0.6
        chosen = [word for word in parts if idiomatic and rng.random() < 0.3]
        self._abilities = {word for word in chosen if parts[word] is WordClass.ADJECTIVE}
        self._prepositions = {word: rng.choice(_PREPOSITIONS) for word in chosen if parts[word] is WordClass.VERB}
        self._epithets = {word: rng.choice(_EPITHETS) for word in chosen if parts[word] is WordClass.ANIMAL}

    def name(self, entity: Term) -> str:
        if isinstance(entity, str) and entity in self._epithets:
            return f"the {self._epithets[entity]} {entity}"
        return super().name(entity)

    def reworded(self, rule: Rule) -> Reworded:
        if not rule.body:
            return Reworded(self.statement(rule.head), self.statement(rule.head))
        head, conditions = rule.head, list(map(as_written, rule.body))
        plain, terms = self._plain(conditions, head), _terms([*conditions, head])
        is_general = all(literal.args[0] == SOMEONE for literal in (*conditions, head))
        if self._rng.random() < 0.15 and (trailing := self._conclusion_first(conditions, head, is_general)):
            return Reworded(as_sentence(trailing), plain, terms, _terms([head]))
        families = [[self._conditional(conditions, head), self._without_then(conditions, head)]]
        if is_general:
            described = self._described(conditions, head)
            families += [self._by_pronoun(conditions, head), described, described, self._by_noun(conditions, head)]
            families.append(self._with_unless(conditions, head))
        everyday = as_sentence(self._rng.choice(self._rng.choice([family for family in families if family])))
        if everyday.startswith("If some") and " then " in everyday:
            return Reworded(everyday, everyday)
        return Reworded(everyday, plain, terms)

    def familiar(self, rule: Rule) -> Reworded:
        """Returns a sentence in RuleTaker's forms, which is its own plain wording."""
        words = {term for literal in rule.literals for term in (literal.key, *literal.args)}
        if words.isdisjoint([*self._abilities, *self._prepositions, *self._epithets]):
            ((text, _),) = self._rule_taker.sentences([rule])
        else:
            text = self._plain(list(map(as_written, rule.body)), rule.head) if rule.body else self.statement(rule.head)
        return Reworded(text, text)

    def _predicate(self, literal: Literal, plural: bool = False, kinds_plural: bool = False) -> str:
        if literal.key in self._abilities:
            return f"{'cannot' if literal.negated else 'can'} {literal.key}"
        text = super()._predicate(literal, plural, kinds_plural)
        if literal.key not in self._prepositions:
            return text
        target = self.name(literal.args[1])
        return f"{text.removesuffix(target)}{self._prepositions[literal.key]} {target}"

    def _is_quality(self, literal: Literal) -> bool:
        return super()._is_quality(literal) and literal.key not in self._abilities

    def _clauses(self, literals: Sequence[Literal], people: bool, first: str = "") -> list[str]:
        """Returns a clause for each literal. The variable is `first` or "someone" once, and then a pronoun."""
        clauses, is_mentioned = [], False
        for literal in literals:
            if literal.args[0] != SOMEONE:
                clauses.append(self.clause(literal))
            elif is_mentioned:
                clauses.append(f"{'they' if people else 'it'} {self._predicate(literal, people)}")
            else:
                clauses.append(f"{first or ('someone' if people else 'something')} {self._predicate(literal)}")
                is_mentioned = True
        return clauses

    def _plain(self, conditions: list[Literal], head: Literal) -> str:
        *before, conclusion = self._clauses([*conditions, head], people=False)
        return f"If {' and '.join(before)} then {conclusion}."

    def _without_then(self, conditions: list[Literal], head: Literal) -> str:
        first = self._rng.choice(["", "", "anyone" if self._people else "anything"])
        *before, conclusion = self._clauses([*conditions, head], self._people, first)
        return f"{self._rng.choice(['if', 'if', 'when'])} {' and '.join(before)}, {conclusion}"

    def _conclusion_first(self, conditions: list[Literal], head: Literal, is_general: bool) -> str:
        if head.args[0] != SOMEONE and any(one.args[0] == SOMEONE for one in conditions) and self._rng.random() < 0.5:
            return ""
        first = self._rng.choice(["", "", "a person" if self._people else "a thing"]) if is_general else ""
        conclusion, *after = self._clauses([head, *conditions], self._people, first)
        joint = self._rng.choice(["if", "if", "if", "when", "whenever", "provided that"])
        return f"{conclusion} {joint} {' and '.join(after)}"

    def _joined(self, conditions: Sequence[Literal], plural: bool) -> str:
        """Returns the conditions as one predicate, in which "is big and is red" may be "is big and red"."""
        is_short, predicates = self._rng.random() < 0.5, [self._predicate(conditions[0], plural, plural)]
        for before, literal in pairwise(conditions):
            predicate = self._predicate(literal, plural, plural)
            is_short &= not before.negated
            if is_short and self._is_quality(before) and self._is_quality(literal):
                predicate = predicate.partition(" ")[2]
            predicates.append(predicate)
        return " and ".join(predicates)

    def _by_pronoun(self, conditions: list[Literal], head: Literal) -> list[str]:
        choose, people = self._rng.choice, self._people
        one = f"{self._joined(conditions, False)} {self._predicate(head)}"
        forms = [
            f"{_SINGULAR_SUBJECTS[people][0]} {one}",
            f"{choose(_SINGULAR_SUBJECTS[people])} {one}",
            f"{choose(_PLURAL_SUBJECTS[people])} {self._joined(conditions, True)} {self._predicate(head, True, True)}",
        ]
        if head.negated:
            denied = f"{self._joined(conditions, False)} {self._predicate(head.complement())}"
            forms.append(f"{choose(_NO_SUBJECTS[people])} {denied}")
        return forms

    def _by_noun(self, conditions: list[Literal], head: Literal) -> list[str]:
        """Returns wordings such as "A tall poet who trusts Rosa is lucky", if the conditions start with a kind."""
        nouns = [place for place, one in enumerate(conditions) if not self._is_quality(one) or one.negated]
        if not nouns or conditions[nouns[0]].negated or self._parts[conditions[nouns[0]].key] is not WordClass.KIND:
            return []
        *qualities, kind = conditions[: nouns[0] + 1]
        rest, that = conditions[nouns[0] + 1 :], "who" if self._people else "that"
        bare = " ".join([*(quality.key for quality in qualities), kind.key])
        one, many = bare, bare.removesuffix(kind.key) + inflection.pluralise(kind.key)
        if rest:
            one, many = f"{one} {that} {self._joined(rest, False)}", f"{many} {that} {self._joined(rest, True)}"
        article, conclusion = inflection.indefinite_article(bare), self._predicate(head)
        forms = [f"{word} {one} {conclusion}" for word in (article, "every", "each", "any")]
        forms += [f"{word}{many} {self._predicate(head, True, True)}" for word in ("", "all ")]
        if head.negated:
            forms.append(f"no {one} {self._predicate(head.complement())}")
            forms.append(f"no {many} {self._predicate(head.complement(), True, True)}")
        if rest:
            *before, after = self._clauses([*rest, head], self._people, f"{article} {bare}")
            forms += [f"if {' and '.join(before)}{joint} {after}" for joint in (",", " then", ", then")]
        return forms

    def _with_unless(self, conditions: list[Literal], head: Literal) -> list[str]:
        """Returns wordings that end with their last condition, if it is a denial. Its words must occur only there."""
        *others, last = conditions
        if not last.negated or not others or set(_terms([last]).split()) & set(_terms([head]).split()):
            return []
        forms = [*self._by_noun(others, head), *self._by_pronoun(others, head)]
        proviso = last.complement()
        they = f"unless they {self._predicate(proviso, True)}"
        endings = [they] if self._people else [they, f"unless it {self._predicate(proviso)}"]
        return [f"{form} {ending}" for form in forms if not form.startswith("no") for ending in endings]


def _terms(literals: Sequence[Literal]) -> str:
    return " ".join(term for literal in literals for term in (literal.key, *literal.args) if isinstance(term, str))
