"""Words generated theories in more ways than a prover could learn, for training the rewriter in front of it."""

import re
from collections.abc import Mapping, Sequence
from random import Random

from sorites.english.lexicon import inflection
from sorites.logic import Literal, Rule, Term
from sorites.problems.samplers.everyday import Everyday
from sorites.problems.samplers.theories import SOMEONE, about
from sorites.problems.samplers.vocabulary import WordClass, invented
from sorites.problems.samplers.wording import as_sentence, as_written

MODALS = ("can", "can", "may", "must")
PREPOSITIONS = tuple("about at by for from in into near of on over than through to under with".split())
_ANY_PERSON = ("person", "person", "person", "person", "individual", "man or woman", "woman or man", "boy or girl")


class Loose(Everyday):
    """Adds "barks", "is afraid of", "has a tail", lists with commas, two conclusions, and SimpleLogic's bare rules."""

    def __init__(self, rng: Random, parts: Mapping[str, WordClass], share_idioms: float) -> None:
        super().__init__(rng, parts, share_idioms)
        verbs = [word for word in parts if parts[word] is WordClass.VERB and word not in self._prepositions]
        self._intransitive = {word for word in sorted(self._abilities) if rng.random() < 0.5}
        self._prepositions = {word: rng.choice(PREPOSITIONS) for word in self._prepositions}
        self._copular = {word: rng.choice(PREPOSITIONS) for word in verbs if rng.random() < share_idioms}
        self._articles = {word: rng.choice(["", "", "a ", "the "]) for word in self._copular}
        self._epithets = {word: invented(rng, WordClass.ADJECTIVE, 2) for word in self._epithets}
        names = [word for word in parts if parts[word] is WordClass.NAME and rng.random() < share_idioms / 3]
        self._forenames = {word: invented(rng, WordClass.NAME, 2) for word in names}
        plain_verbs = [word for word in verbs if word not in self._copular and rng.random() < share_idioms]
        self._modals = {
            word: rng.choice(MODALS) for word in [*sorted(self._abilities - self._intransitive), *plain_verbs]
        }
        self._has_indefinite_objects = rng.random() < 0.25
        self._says_never = rng.random() < 0.05
        self._is_bare = rng.random() < 0.15

    def name(self, entity: Term) -> str:
        if isinstance(entity, str) and entity in self._forenames:
            return f"{self._forenames[entity]} {entity}"
        return super().name(entity)

    def particle(self, predicate: str) -> str:
        """Returns the word that belongs to a predicate's name, such as "can" or "through", if it has one."""
        return self._modals.get(predicate) or self._prepositions.get(predicate) or self._copular.get(predicate, "")

    def _predicate(self, literal: Literal, plural: bool = False, kinds_plural: bool = False) -> str:
        word, denial = literal.key, "not " * literal.negated
        if word in self._modals:
            text = " ".join([f"{self._modals[word]} {denial}{word}", *map(self.name, literal.args[1:])])
        elif word in self._intransitive and literal.negated:
            text = f"{'do' if plural else 'does'} not {word}"
        elif word in self._intransitive:
            text = word if plural else inflection.conjugate(word, inflection.VerbForm.THIRD)
        elif word in self._copular:
            relation = f"{self._articles[word]}{word} {self._copular[word]}"
            text = f"{'are' if plural else 'is'} {denial}{relation} {self.name(literal.args[1])}"
        else:
            text = super()._predicate(literal, plural, kinds_plural)
        if self._says_never:
            text = re.sub(r"^(is|are) not ", r"\1 never ", text)
        if self._has_indefinite_objects and any(self._parts[str(one)] is WordClass.ANIMAL for one in literal.args[1:]):
            text = self._with_indefinite_object(text)
        return text

    def _with_indefinite_object(self, predicate: str) -> str:
        verb, _, thing = predicate.rpartition(" the ")
        *epithet, noun = thing.split()
        many = " ".join([*epithet, inflection.pluralise(noun)])
        one = f"{inflection.indefinite_article(thing)} {thing}"
        return f"{verb} {self._rng.choice([one, one, many, thing])}"

    def _joined(self, conditions: Sequence[Literal], plural: bool) -> str:
        text = super()._joined(conditions, plural)
        denials = re.fullmatch(r"(is|are) not (.*) and \1 not (.*)", text) if len(conditions) == 2 else None
        if denials and self._rng.random() < 0.5:
            text = "{} neither {} nor {}".format(*denials.groups())
        elif len(conditions) > 2 and self._rng.random() < 0.3:
            text = text.replace(" and ", ", ", len(conditions) - 2).replace(" and ", self._last_joint(), 1)
        elif len(conditions) == 2 and conditions[0].negated != conditions[1].negated and self._rng.random() < 0.3:
            text = text.replace(" and ", " but ")
        elif text.startswith(("is ", "are ")) and " and " in text and " not " not in text and self._rng.random() < 0.1:
            copula, _, rest = text.partition(" ")
            text = f"{copula} not only {rest.replace(' and ', self._rng.choice([' but ', ' but also ']), 1)}"
        return text

    def _last_joint(self) -> str:
        return self._rng.choice([" and ", " and ", ", and "])

    def _facts(self, facts: Sequence[Rule]) -> str:
        rng, subject = self._rng, self.name(facts[0].head.args[0])
        *qualities, kind = claims = [about(fact.head, SOMEONE) for fact in facts]
        is_phrase = self._parts[kind.key] is WordClass.KIND and all(map(self._is_quality, qualities))
        if is_phrase and not any(claim.negated for claim in claims) and rng.random() < 0.6:
            phrase = " ".join(claim.key for claim in claims)
            return as_sentence(f"{subject} is {inflection.indefinite_article(phrase)} {phrase}")
        if rng.random() < 0.25:
            again = rng.choice([subject, subject, "he", "she", "it"])
            first, *later = map(self._predicate, claims)
            return as_sentence(self._last_joint().join([f"{subject} {first}", *(f"{again} {one}" for one in later)]))
        return super()._facts(facts)

    def side_by_side(self, facts: Sequence[Rule]) -> str:
        """Returns one sentence for facts about any subjects."""
        return as_sentence(self._last_joint().join(self.clause(fact.head) for fact in facts))

    def _by_pronoun(self, conditions: list[Literal], head: Literal) -> list[str]:
        forms = super()._by_pronoun(conditions, head)
        if all(self._is_quality(one) and not one.negated for one in conditions) and len(conditions) < 3:
            subject = self._rng.choice(["anyone", "everyone"] if self._people else ["anything", "everything"])
            forms.append(f"{subject} {' and '.join(one.key for one in conditions)} {self._predicate(head)}")
        return forms

    def _clauses(self, literals: Sequence[Literal], people: bool, first: str = "") -> list[str]:
        """Now and then says "a person" and later "that person" or "he or she", where a pronoun would stand."""
        if self._rng.random() < 0.8:
            return super()._clauses(literals, people, first)
        if first.startswith(("a ", "an ")):
            noun = first.split()[-1]
        else:
            nouns = [one for one in _ANY_PERSON if self._parts.keys().isdisjoint(one.split())] if people else ["thing"]
            noun = self._rng.choice(nouns)
            first = f"{inflection.indefinite_article(noun)} {noun}"
        later = self._rng.choice([f"the {noun}", f"that {noun}", *["he", "she", "he or she"][: 3 * people]])
        clauses = super()._clauses(literals, False, first)
        return [f"{later} {one.removeprefix('it ')}" if one.startswith("it ") else one for one in clauses]

    def _rule(self, rule: Rule) -> str:
        literals = [*map(as_written, rule.body), rule.head]
        if self._is_bare and all(self._is_quality(one) and not one.negated for one in literals):
            return f"If {' and '.join(one.key for one in literals[:-1])}, {rule.head.key}."
        *others, last, head = literals
        is_new = all(one.key != last.key for one in (*others, head))
        if last.negated and is_new and self._rng.random() < 0.25:
            return self._with_exception(rule, last.complement())
        return super()._rule(rule)

    def _with_exception(self, rule: Rule, exception: Literal) -> str:
        """Words a rule with "unless" for its last condition, whoever that is about."""
        rest = rule._replace(body=rule.body[:-1])
        if not rest.body:
            first, second = self._clauses([rule.head, exception], self._people)
            opening, closing = self._clauses([exception, rule.head], self._people)
            return as_sentence(self._rng.choice([f"{first} unless {second}", f"unless {opening}, {closing}"]))
        *_, ending = self._clauses([*map(as_written, rest.body), rule.head, exception], self._people)
        opening = self._conditional(list(map(as_written, rest.body)), rule.head)
        return as_sentence(f"{opening}{self._rng.choice(['', ','])} unless {ending}")

    def generic(self, kind: str, claim: Literal) -> str:
        """Returns a rule as short as "Birds can fly", which is easily taken for a fact about someone named Birds."""
        return as_sentence(f"{inflection.pluralise(kind)} {self._predicate(claim, True, True)}")

    def with_conclusion(self, sentence: str, first: Literal, second: Literal) -> str | None:
        """Returns a rule's sentence with a second conclusion, or None if it does not end with the first."""
        if first.negated or first.args[0] != SOMEONE or second.args[0] != SOMEONE:
            return None
        for plural in (True, False):
            if sentence.endswith(f" {self._predicate(first, plural, plural)}."):
                more = self._predicate(second, plural, plural)
                is_short = self._shares_its_verb(first, second) and self._rng.random() < 0.5
                return f"{sentence[:-1]} and {more.partition(' ')[2] if is_short else more}."
        return None
