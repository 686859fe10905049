"""Words generated theories as people would write them, for training a prover."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from random import Random

from sorites.english.lexicon import inflection
from sorites.logic import Literal, Rule, Term
from sorites.problems.samplers.theories import SOMEONE, about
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


class Idiomatic(Templates):
    """Words rules as `Templates` does, but `share_idioms` of the words take "can", a preposition or an epithet."""

    def __init__(self, rng: Random, parts: Mapping[str, WordClass], varied: bool, share_idioms: float) -> None:
        super().__init__(rng, parts, varied)
        self._people = rng.random() < 0.5  # RuleTaker calls animals "someone", and people "something".
        self._is_terse = rng.random() < 0.5  # It then writes "is a poet and not tall".
        chosen = [word for word in parts if rng.random() < share_idioms]
        self._abilities = {word for word in chosen if parts[word] is WordClass.ADJECTIVE}
        self._prepositions = {word: rng.choice(_PREPOSITIONS) for word in chosen if parts[word] is WordClass.VERB}
        self._epithets = {word: rng.choice(_EPITHETS) for word in chosen if parts[word] is WordClass.ANIMAL}

    def name(self, entity: Term) -> str:
        if isinstance(entity, str) and entity in self._epithets:
            return f"the {self._epithets[entity]} {entity}"
        return super().name(entity)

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

    def _shares_its_verb(self, before: Literal, literal: Literal) -> bool:
        if not self._is_terse:
            return super()._shares_its_verb(before, literal)
        return all(one.args == (SOMEONE,) and one.key not in self._abilities for one in (before, literal))

    def _described(self, conditions: list[Literal], head: Literal) -> list[str]:
        if conditions[-1].key in self._abilities:
            return []
        forms = super()._described(conditions, head)
        if head.negated and forms:  # RuleTaker and PrOntoQA mean these as "none", though people may mean "not all".
            forms.append(f"all {forms[0]}")
            forms += [f"{self._rng.choice(['every', 'each'])} {one}" for one in self._denials_of_one(forms, head)]
        return forms

    def _denials_of_one(self, forms: Sequence[str], head: Literal) -> list[str]:
        """Turns "no poet is tall" into "poet is not tall"."""
        affirmed, denied = self._predicate(head.complement()), self._predicate(head)
        return [form.removeprefix("no ").removesuffix(affirmed) + denied for form in forms if form.startswith("no ")]


class Everyday(Idiomatic):
    """Adds forms to those of `--wording varied`. A rule's conditions keep their order."""

    def __init__(
        self, rng: Random, parts: Mapping[str, WordClass], share_idioms: float, share_joined: float = 0.4
    ) -> None:
        super().__init__(rng, parts, True, share_idioms)
        self._share_joined = share_joined

    def sentences(self, rules: Sequence[Rule]) -> list[tuple[str, list[Rule]]]:
        """Words each rule, and joins `share_joined` of the neighbouring facts about one subject."""
        groups: list[list[Rule]] = []
        for rule in rules:
            if groups and _may_join(groups[-1][-1], rule) and self._rng.random() < self._share_joined:
                groups[-1].append(rule)
            else:
                groups.append([rule])
        return [(self._rule(group[0]) if group[0].body else self._facts(group), group) for group in groups]

    def _facts(self, facts: Sequence[Rule]) -> str:
        claims = [about(fact.head, SOMEONE) for fact in facts]
        return as_sentence(f"{self.name(facts[0].head.args[0])} {self._joined(claims, plural=False)}")

    def _rule(self, rule: Rule) -> str:
        head, conditions = rule.head, list(map(as_written, rule.body))
        is_general = all(literal.args[0] == SOMEONE for literal in (*conditions, head))
        if self._rng.random() < 0.15 and (trailing := self._conclusion_first(conditions, head, is_general)):
            return as_sentence(trailing)
        families = [[self._conditional(conditions, head), self._without_then(conditions, head)]]
        if is_general:
            described = self._described(conditions, head)
            families += [self._by_pronoun(conditions, head), described, described, self._by_noun(conditions, head)]
            families.append(self._with_unless(conditions, head))
        return as_sentence(self._rng.choice(self._rng.choice([family for family in families if family])))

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
            if is_short and self._shares_its_verb(before, literal):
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
        """Returns wordings that end with their last condition, if it is a denial."""
        *others, last = conditions
        if not last.negated or not others or last.key == head.key:
            return []
        forms = [*self._by_noun(others, head), *self._by_pronoun(others, head)]
        proviso = last.complement()
        they = f"unless they {self._predicate(proviso, True)}"
        endings = [they] if self._people else [they, f"unless it {self._predicate(proviso)}"]
        return [f"{form} {ending}" for form in forms if not form.startswith("no") for ending in endings]


def _may_join(first: Rule, second: Rule) -> bool:
    return not first.body and not second.body and first.head.args[0] == second.head.args[0]
