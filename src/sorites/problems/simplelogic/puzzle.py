"""Represents a SimpleLogic problem as logic, in English, and in its authors' file layout.

The English is the paper's templates, except that a rule starts with "If" and the question has no "Query:".
"""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from sorites.logic import Answer, World
from sorites.problems.problem import Problem
from sorites.problems.simplelogic.chaining import chain_forward
from sorites.prooftree.tree import HYPOTHESIS, Tree, chain_tree

Clause = tuple[Sequence[str], str]  # conditions and conclusion

UNSTATED = -1  # a chain limit that only the whole file can tell
WORD = r"[^\W_]+(?:-[^\W_]+)*"
TEMPLATE_WORDS = ("alice", "is", "if", "and", ",", ".", "query", ":", "?")  # the last three for "Query: Alice is A?"
STATEMENT = re.compile(rf"(?i)Alice is ({WORD})\.")
RULE = re.compile(rf"(?i)If ({WORD})(?: and ({WORD}))?(?: and ({WORD}))?, ({WORD})\.")


class Puzzle(NamedTuple):
    facts: Sequence[str]
    rules: Sequence[Clause]
    query: str

    @property
    def size(self) -> int:
        return len(self.facts) + len(self.rules)

    @property
    def words(self) -> list[str]:
        in_rules = (word for conditions, conclusion in self.rules for word in (*conditions, conclusion))
        return list(dict.fromkeys([*self.facts, *in_rules, self.query]))

    @property
    def clauses(self) -> list[Clause]:
        """The clause of each sentence, in order. A fact has no conditions."""
        return [*(((), fact) for fact in self.facts), *self.rules]

    @property
    def sentences(self) -> tuple[str, ...]:
        facts = [f"Alice is {fact}." for fact in self.facts]
        return (*facts, *[f"If {' and '.join(conditions)}, {conclusion}." for conditions, conclusion in self.rules])

    @property
    def question(self) -> str:
        return f"Alice is {self.query}."

    @property
    def world(self) -> World:
        return World.CLOSED

    def proved(self) -> dict[str, int]:
        """Chains forward until a round proves the query. Returns each word proved, in order, with its sentence.

        Every proof is thus a shallowest one, and ties go to the earliest sentence.
        """
        proved = {fact: number for number, fact in enumerate(self.facts, 1)}
        if self.query in proved:
            return proved
        # A word that is neither a fact nor a conclusion is never true, so all such words share the last place.
        provable = dict.fromkeys([*proved, *[conclusion for _, conclusion in self.rules]])
        places, never = {word: place for place, word in enumerate(provable)}, len(provable)
        bodies, heads = [], [places[conclusion] for _, conclusion in self.rules]
        for conditions, _ in self.rules:
            body = 0
            for condition in conditions:
                body |= 1 << places.get(condition, never)
            bodies.append(body)
        known = [0] * (never + 1)
        rounds = chain_forward((1 << len(proved)) - 1, places.get(self.query, never), bodies, heads, len(heads), known)
        for before, after in pairwise(known[: rounds + 1]):
            new = after & ~before
            for rule, head in enumerate(heads):
                if new >> head & 1 and not bodies[rule] & ~before:
                    proved[self.rules[rule][1]] = len(self.facts) + 1 + rule
                    new ^= 1 << head
        return proved

    def proof(self) -> Tree | None:
        if self.query not in (proved := self.proved()):
            return None
        clauses, trees = self.clauses, dict[str, Tree]()
        for word, sentence in proved.items():
            conditions, _ = clauses[sentence - 1]
            trees[word] = Tree(sentence, [trees[condition] for condition in conditions])
        return Tree(HYPOTHESIS, [trees[self.query]])

    def problem(self, name: str, answer: Answer, depth: int | None, chain_limit: int, *proofs: Tree) -> Problem:
        return Problem(
            name,
            self.sentences,
            self.question,
            self.world,
            answer,
            depth,
            proofs,
            depth_is_of_proof=True,
            any_valid_proof=True,
            chain_limit=chain_limit,
        )


class Example(NamedTuple):
    """Holds a puzzle as a sampler drew it, with its label and depth."""

    sampler: str
    predicates: Sequence[str]  # including any that no sentence came to use
    puzzle: Puzzle
    label: bool
    depth: int
    chain: Sequence[int]  # for a false query, the sentences of the failing branch that gives its depth

    @property
    def answer(self) -> Answer:
        return Answer.TRUE if self.label else Answer.FALSE

    def problem(self, name: str, chain_limit: int) -> Problem:
        proof = (self.label and self.puzzle.proof()) or chain_tree(self.chain)
        return self.puzzle.problem(name, self.answer, self.depth, chain_limit, proof)

    def as_authors(self) -> dict[str, object]:
        facts, rules, query = self.puzzle
        label, depth = int(self.label), self.depth
        return {
            "preds": self.predicates,
            "rules": rules,
            "facts": facts,
            "query": query,
            "label": label,
            "depth": depth,
        }


def authors_problem(record: Mapping[str, Any], number: int) -> Problem:
    lists = [record["facts"], *(conditions for conditions, _ in record["rules"])]
    puzzle = Puzzle(record["facts"], record["rules"], record["query"])
    if not all(isinstance(words, list) for words in lists) or not all(isinstance(one, str) for one in puzzle.words):
        raise ValueError("its facts, and each rule's conditions, must be lists of words")
    if record["label"] not in (0, 1):
        raise ValueError(f"its label is {record['label']!r}, and not the number 0 or 1")
    answer = Answer.TRUE if record["label"] else Answer.FALSE
    return puzzle.problem(str(number), answer, record.get("depth"), UNSTATED)
