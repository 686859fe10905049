"""Words clauses as English. Any literal of a clause may become a condition, so a rule may have to be run backwards."""

from collections.abc import Sequence
from random import Random

from sorites.english.lexicon import inflection
from sorites.problems.phrasebook import SLOT
from sorites.problems.samplers.cases import Statement
from sorites.problems.samplers.vocabulary import WordClass, WordSupply

_STEM = 6  # letters; the reader takes words that share so many to be related, and then refuses to say `unknown`


class ClauseWording:
    def __init__(self, rng: Random, variables: int, entities: int) -> None:
        self._rng = rng
        words = WordSupply(rng, share_invented=rng.choice([0, 0, 0.3, 1]))
        self.names = [words.fresh(WordClass.NAME) for _ in range(entities)]
        phrases: dict[str, str] = {}
        while len(phrases) < variables:
            part = WordClass.KIND if rng.random() < 0.3 else WordClass.ADJECTIVE
            word = words.fresh(part)
            phrase = f"{inflection.indefinite_article(word)} {word}" if part is WordClass.KIND else word
            phrases.setdefault(word[:_STEM], phrase)
        # Everyday words come first from the supply, and must not all go to the first lane.
        self._phrases = rng.sample(list(phrases.values()), variables)
        self.wordings = [(f"{SLOT} is {phrase}", f"{SLOT} is not {phrase}") for phrase in self._phrases]

    def claim(self, entity: int, literal: int) -> str:
        return f"{self.names[entity]} is {self._phrase(literal)}"

    def sentence(self, statement: Statement) -> str:
        first, *converse = statement.clauses
        if statement.entity is not None:
            return f"{self.claim(statement.entity, *first)}."
        literals = self._rng.sample(first, len(first))
        return self._equivalence(*literals) if converse else self._clause(literals)

    def _phrase(self, literal: int) -> str:
        return "not " * (literal < 0) + self._phrases[abs(literal) - 1]

    def _equivalence(self, one: int, other: int) -> str:
        """Words a clause of two literals, of which just one holds."""
        first, second = self._phrase(abs(one)), self._phrase(abs(other))
        if (one < 0) == (other < 0):
            return f"Everyone is either {first} or {second}, but not both."
        return f"Someone is {first} if and only if they are {second}."

    def _clause(self, literals: Sequence[int]) -> str:
        rng = self._rng
        cut = max(0, len(literals) - rng.choice([1, 1, 1, 2, 2, 3]))
        conditions, conclusions = [-one for one in literals[:cut]], literals[cut:]
        # The verb is repeated, so that the reach of "not" is never in doubt.
        described = " and is ".join(map(self._phrase, conditions))
        either = " or is ".join(map(self._phrase, conclusions))
        if not conditions:
            return f"Everyone is {either}."
        forms = [f"If someone is {described}, then they are {' or they are '.join(map(self._phrase, conclusions))}."]
        if len(conclusions) == 1 and conclusions[0] < 0:
            forms.append(f"No one who is {described} is {self._phrase(-conclusions[0])}.")
        else:
            forms.append(f"{rng.choice(['Everyone', 'Anyone'])} who is {described} is {either}.")
        if len(conclusions) == 2:
            usual, exception = map(self._phrase, conclusions)
            forms.append(f"Anyone who is {described} is {usual} unless they are {exception}.")
        return rng.choice(forms)
