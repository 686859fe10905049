"""Writes random rulebooks in the English that the manual describes, and works out their answers without Sorites."""

import operator
from typing import NamedTuple

NAMES = ["Ana", "Ben", "Cleo"]


class Trait(NamedTuple):
    affirmed: str
    denied: str
    question: str
    # A rule's conditions are of its own stratum or a lower one, and strictly lower if they are negated. So there is
    # recursion but no cycle through negation, and firing the rules a stratum at a time gives the model.
    stratum: int


TRAITS = [
    Trait("is a pilot", "is not a pilot", "Is {} a pilot?", 0),
    Trait("has paid", "has not paid", "Has {} paid?", 0),
    Trait("is tall", "is not tall", "Is {} tall?", 1),
    Trait("can vote", "cannot vote", "Can {} vote?", 1),
    Trait("is insured", "is not insured", "Is {} insured?", 2),
    Trait("sings", "does not sing", "Does {} sing?", 2),
]
COMPARISONS = {"over": operator.gt, "under": operator.lt, "at least": operator.ge, "at most": operator.le}
AGES = [17, 18, 19]


class Rule(NamedTuple):
    conclusion: Trait
    # Each condition is its wording and a function that says whether it holds of a name.
    conditions: list
    joiner: str
    exception: Trait | None


class RandomRulebook:
    """Has a `text`, and gives the answer that each question about one name and one trait should get."""

    def __init__(self, rng, world):
        self._rng, self._world = rng, world
        pairs = [(name, trait) for name in NAMES for trait in TRAITS]
        self._proved = set(stated := rng.sample(pairs, rng.randint(2, 7)))
        self._denied = rng.sample(pairs, rng.randint(0, 4))
        self._ages = {name: rng.choice(AGES) for name in NAMES}
        self._supervisions = [rng.sample(NAMES, 2) for _ in range(2)]
        rules = [self._rule() for _ in range(rng.randint(2, 6))]

        sentences = [f"{name} {trait.affirmed}." for name, trait in stated]
        sentences += [f"{name} {trait.denied}." for name, trait in self._denied]
        sentences += [f"{name} is {age} years old." for name, age in self._ages.items()]
        sentences += [self._supervision(boss, worker) for boss, worker in self._supervisions]
        sentences += [self._sentence(rule) for rule in rules]
        rng.shuffle(sentences)
        self.text = rng.choice([" ", "\n"]).join(sentences)

        for stratum in sorted({trait.stratum for trait in TRAITS}):
            self._fire([rule for rule in rules if rule.conclusion.stratum == stratum])

    def answer(self, name, trait):
        is_denied = (name, trait) in self._denied
        if (name, trait) in self._proved:
            return "contradictory" if is_denied else "true"
        return "false" if is_denied or self._world == "closed" else "unknown"

    def _supervision(self, boss, worker):
        return self._rng.choice([f"{boss} supervises {worker}.", f"{worker} is supervised by {boss}."])

    def _rule(self):
        rng = self._rng
        conclusion = rng.choice(TRAITS)
        lower = [trait for trait in TRAITS if trait.stratum < conclusion.stratum]
        others = [trait for trait in TRAITS if trait.stratum <= conclusion.stratum and trait != conclusion]
        trait = rng.choice(others)
        choices = [self._affirmed(trait), self._aged(rng.choice(list(COMPARISONS)), rng.choice(AGES))]
        lower = [one for one in lower if one != trait]
        exception = None
        if lower and rng.random() < 0.3:
            exception = rng.choice(lower)
        elif lower:
            choices.append(self._negated(rng.choice(lower)))
        conditions = rng.sample(choices, rng.randint(1, 2))
        # A relative clause would take in whatever followed it, so it stands alone.
        if exception is None and rng.random() < 0.2:
            conditions = [self._supervising(rng.choice([conclusion, *others]))]
        return Rule(conclusion, conditions, rng.choice(["and", "or"]), exception)

    def _affirmed(self, trait):
        return trait.affirmed, lambda name: (name, trait) in self._proved

    def _negated(self, trait):
        if self._world == "open":
            return trait.denied, lambda name: (name, trait) in self._denied
        return trait.denied, lambda name: (name, trait) not in self._proved

    def _aged(self, comparison, limit):
        return f"is {comparison} {limit} years old", lambda name: COMPARISONS[comparison](self._ages[name], limit)

    def _supervising(self, trait):
        def holds(name):
            return any(boss == name and (worker, trait) in self._proved for boss, worker in self._supervisions)

        return f"supervises someone who {trait.affirmed}", holds

    def _sentence(self, rule):
        wordings = [wording for wording, _ in rule.conditions]
        clauses = f" {rule.joiner} ".join(f"X {wording}" for wording in wordings)
        conclusion = rule.conclusion.affirmed
        if rule.exception:
            return f"If {clauses}, then X {conclusion} unless X {rule.exception.affirmed}."
        phrases = f" {rule.joiner} ".join(wordings)
        return self._rng.choice(
            [
                f"If {clauses}, then X {conclusion}.",
                f"X {conclusion} if {clauses}.",
                f"Anyone who {phrases} {conclusion}.",
            ]
        )

    def _fire(self, rules):
        before = None
        while len(self._proved) != before:
            before = len(self._proved)
            for rule in rules:
                self._proved.update([(name, rule.conclusion) for name in NAMES if self._applies(rule, name)])

    def _applies(self, rule, name):
        if (name, rule.exception) in self._proved:
            return False
        results = [holds(name) for _, holds in rule.conditions]
        return all(results) if rule.joiner == "and" else any(results)
