"""Finds out whether an answer hangs on a sentence that a reader was too unsure of to read.

Such a sentence may state any claim that shares a word with it, and one with a word like "not" or "only" may also take
such a claim away. Each of those becomes unknown in a second model. An answer that is the same in both models stands.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from sorites.compile.compiled import CompiledRulebook
from sorites.engine.model import Model
from sorites.english.arguments import slots
from sorites.english.lexicon import inflection
from sorites.english.lexicon.words import FUNCTION_WORDS
from sorites.english.phrases import Phrase, Vocabulary
from sorites.errors import Refusal
from sorites.logic import Literal, Rule, Term, Theory, Unknown, Variable, World

_STRANGER = "someone else"


class Withheld(NamedTuple):
    """A sentence that keeps its number and gives no rules, with the little that is known of what it may say."""

    refusal: Refusal
    subject: str = ""  # the name that it states facts of; without one, it may be about anyone
    may_deny: bool = True

    @property
    def words(self) -> set[str]:
        """The words that a claim may share with the sentence, as they are written and in their dictionary forms."""
        written = set(_words(self.refusal.sentence))
        forms = {form for word in written for its in inflection.lemmas(word).values() for form in its}
        return (written | forms) - FUNCTION_WORDS - {"be", "have", "do"}


def refusals_about(
    goal: Literal, withheld: Sequence[Withheld], compiled: CompiledRulebook, vocabulary: Vocabulary
) -> list[Refusal]:
    """Returns a refusal for each sentence that could change the answer about `goal`."""
    if not _could_change(goal, withheld, compiled, vocabulary):
        return []
    # Two sentences may change together an answer that neither changes alone.
    blamed = [one for one in withheld if _could_change(goal, [one], compiled, vocabulary)] or withheld
    return [
        replace(one.refusal, reason=f"the answer may depend on this sentence, and {one.refusal.reason}")
        for one in blamed
    ]


def _could_change(
    goal: Literal, withheld: Sequence[Withheld], compiled: CompiledRulebook, vocabulary: Vocabulary
) -> bool:
    given: list[Literal] = []
    taken: list[Literal] = []
    for sentence in withheld:
        words = sentence.words
        phrases = [its[0] for key, its in vocabulary.spellings.items() if words.intersection(_words(key))]
        if any(map(slots, phrases)):  # No model has every figure that the sentence might give.
            return True
        claims = [claim for phrase in phrases for claim in _claims(phrase, sentence, vocabulary)]
        given += claims
        taken += claims if sentence.may_deny else ()
    # A sentence that may be about anyone may be about whoever is asked of, or someone whom no other sentence names.
    entities = [term for term in goal.args if type(term) is str]
    entities += [_STRANGER] if not goal.is_ground and not all(one.subject for one in withheld) else []
    plain, cautious = compiled.prover.model, Model(_cautious(compiled, given, taken).extended(entities=entities))
    if plain.theory.world is World.CLOSED and not cautious.possible[goal.signature].matching(goal.args):
        return bool(plain.possible[goal.signature].matching(goal.args))
    return any(_standing(one, plain) != _standing(one, cautious) for one in (goal, goal.complement()))


def _claims(phrase: Phrase, sentence: Withheld, vocabulary: Vocabulary) -> list[Literal]:
    """Returns the patterns of all that `sentence` may say with `phrase`."""
    anything = tuple(Variable(f"X{place}") for place in range(phrase.arity))
    if not sentence.subject or phrase.arity != 1:
        return [Literal(phrase.key, anything)]
    words = sentence.words
    named = [key for key in vocabulary.names if words.intersection(_words(key))]
    return [Literal(phrase.key, (key,)) for key in dict.fromkeys([sentence.subject.lower(), *named])]


def _cautious(compiled: CompiledRulebook, given: Sequence[Literal], taken: Sequence[Literal]) -> Theory:
    """Returns the theory in which the `given` claims may hold, and the `taken` ones may not."""
    theory = compiled.theory
    rules = [*theory.written, *(one.rule for one in compiled.ambiguities if one.certain)]
    unsure = [one.rule for one in compiled.ambiguities if not one.certain]
    unsure += map(Rule, [*given, *(claim.complement() for claim in taken)])
    sure: list[Rule] = []
    for rule in rules:
        (unsure if any(_overlap(rule.head, claim) for claim in taken) else sure).append(rule)
    return Theory(sure, theory.world, theory.entities, theory.tabled, list(map(Unknown, unsure)))


def _overlap(head: Literal, claim: Literal) -> bool:
    pairs = zip(head.args, claim.args, strict=False)
    return head.predicate == claim.predicate and all(a == b or Variable in (type(a), type(b)) for a, b in pairs)


def _standing(pattern: Literal, model: Model) -> list[set[tuple[Term, ...]]]:
    """Returns the rows that match `pattern` and surely hold, and those that may."""
    return [set(rows[pattern.signature].matching(pattern.args)) for rows in (model.sure, model.possible)]


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", text.lower())
