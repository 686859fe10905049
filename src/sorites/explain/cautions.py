"""Words the warnings that name what may bear on an answer and played no part in it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from sorites.compile.bearing.bearings import Bearing
from sorites.compile.bearing.gists import dictionary_form
from sorites.compile.bearing.nearness import Nearness
from sorites.compile.questions import Query
from sorites.engine.graph import components
from sorites.english.lexicon import inflection
from sorites.english.lexicon.inflection import VerbForm
from sorites.english.patterns import words_of
from sorites.english.phrases import HOLE, Phrase, Verb
from sorites.english.spelling import spelt_out
from sorites.kernel.steps import Derivation, Proof, Refutation, UpperBound
from sorites.logic import ANY, WORDING, Answering, Literal, Predicate, Rule, Term

_REWORDED = (Nearness.WORDING, Nearness.UNUSED)
_OF_PEOPLE = re.compile(r"(?i)(?:if )?(?:(?:an?|any|all|each|every) )?(?:people|persons?|individuals?)\b")
_MOST = 5  # warnings about one answer
_ROWS = 2000  # things that are looked at, for a question that asks who
_QUOTED = 200  # characters of a sentence


class Cautions:
    """The warnings for the goals of one proof, which are all instances of one query."""

    def __init__(self, query: Query, proof: Proof) -> None:
        self._query, self._writer = query, query.writer
        self._bearings = query.compiled.bearings
        self._prospects = self._bearings.prospects(query.question.goal, query.vocabulary)
        self._missing: dict[int, Predicate] = {}  # by the step that finds the figure missing
        self._missing_of: dict[Term, set[Predicate]] = {}  # by subject
        self._vacuous: dict[Term, dict[Predicate, list[Literal]]] = {}  # by subject
        figures, ranges = self._prospects.figures, self._prospects.empty_ranges
        for index, step in enumerate(proof.steps if figures or ranges else ()):
            if type(step) is UpperBound:
                self._note_bound(index, step.literal.predicate)
            if type(step) is not Refutation or step.exceptions:
                continue
            predicate, args, _ = step.literal
            if predicate in figures and args[1] == ANY and not self._bearings.has_empty_cell(args[0], predicate):
                self._missing[index] = predicate
                self._missing_of.setdefault(args[0], set()).add(predicate)
            elif ranges and predicate in ranges:
                self._vacuous.setdefault(args[0] if args else ANY, {})[predicate] = ranges[predicate]
        self._proof = proof
        self._of_people: dict[Term, int] = {}  # the sentence that takes each subject for a person
        self._split: dict[Term, Derivation] = {}  # a fact about each subject that is only part of a description
        for step in proof.steps if self._bearings.has_idle_facts else ():
            if isinstance(step, Derivation) and not step.premises and self._is_split(step):
                self._split[step.literal.args[0]] = step
            if not isinstance(step, Derivation) or not step.premises or step.sentence == WORDING:
                continue
            if _OF_PEOPLE.match(query.sources[step.sentence - 1].text):
                self._of_people[step.literal.args[0]] = step.sentence
        self._are_possible = self._prospects.has_links or any(
            (self._missing, self._vacuous, self._of_people, self._split, self._prospects.unsaid)
        )

    def _note_bound(self, index: int, predicate: Predicate) -> None:
        """A bound on a whole relation does not say whom it is about, so it counts for everyone."""
        if predicate in self._prospects.figures:
            self._missing[index] = predicate
        elif predicate in (ranges := self._prospects.empty_ranges):
            self._vacuous.setdefault(ANY, {})[predicate] = ranges[predicate]

    def _is_split(self, step: Derivation) -> bool:
        return self._bearings.split_from(step.literal, step.sentence, self._query.vocabulary)

    def about(self, goal: Literal, conclusions: Sequence[int] | None = None, others: Sequence[int] = ()) -> list[str]:
        """Returns the warnings about `goal` or, if it asks who, about those that it might hold of.

        If the proof has other goals too, `conclusions` are the steps that settle this one, and `others` any more that
        are about it or its negation.
        """
        if not self._are_possible:
            return []
        found: dict[str, None] = {}
        unsaid = self._unsaid(self._proof.conclusions if conclusions is None else conclusions)
        own: Iterable[int] = self._missing
        if self._missing and conclusions is not None and not isinstance(goal.predicate, Answering):
            # What another goal of the proof lacks is no reason to warn about this one.
            own = self._behind([*conclusions, *others])
        missing = {self._missing[at] for at in own if at in self._missing}
        for instance in self._instances(goal):
            found |= dict.fromkeys(self._about_ground(instance, unsaid, missing))
            if len(found) >= _MOST:
                break
        return list(found)[:_MOST]

    def _behind(self, conclusions: Sequence[int]) -> Iterator[int]:
        """Returns the steps that the `conclusions` rest on, themselves included."""
        steps = self._proof.steps
        return (index for its in components(conclusions, lambda at: steps[at].premises) for index in its)

    def _unsaid(self, conclusions: Sequence[int]) -> list[tuple[Literal, Rule]]:
        """Returns the conditions that nothing states and that the `conclusions` turn on, each with a fact like it."""
        steps, unsaid = self._proof.steps, self._prospects.unsaid
        if not unsaid:
            return []
        behind = (steps[index] for index in self._behind(conclusions))
        failed = dict.fromkeys(step.literal.predicate for step in behind if type(step) is Refutation)
        return [unsaid[predicate] for predicate in failed if predicate in unsaid]

    def _instances(self, goal: Literal) -> Iterator[Literal]:
        if goal.is_ground:
            yield from [goal] if goal.args else []
        elif isinstance(goal.predicate, Answering):
            figures = self._query.compiled.prover.model.sure[goal.predicate.of, len(goal.args), False]
            stated = [row for row in figures.matching(goal.args) if figures[row] == 0]  # Nothing would change those.
            rows = self._query.compiled.prover.model.sure[goal.signature].matching(goal.args)
            yield from () if stated else map(goal.at, sorted(rows))
        elif len(goal.variables) == 1:
            for name in islice(sorted(self._query.compiled.theory.entities), _ROWS):
                instance = goal.at(tuple(name if term == ANY else term for term in goal.args))
                if self._query.question.admits(instance.row):
                    yield instance

    def _about_ground(
        self, goal: Literal, unsaid: Sequence[tuple[Literal, Rule]], missing: set[Predicate]
    ) -> Iterator[str]:
        named: set[tuple[int, ...]] = set()
        is_listing = not self._query.question.goal.is_ground and self._query.asks_who
        # Each set of missing figures takes a solving, which a figure that lacks none of its own can do without.
        if isinstance(goal.predicate, Answering):
            missing = self._missing_of.get(goal.args[0], set())
        for bearing in self._bearings.on(goal, self._prospects, () if is_listing else missing):
            if bearing.nearness is Nearness.FIGURE:
                yield from self._of_figure(bearing)
            elif bearing.sentences and bearing.sentences not in named:
                named.add(bearing.sentences)
                yield f"{self._quoted(bearing.sentences)} played no part, {self._why(bearing)}"
        for subject in (one for one in goal.args if one in self._of_people):
            if numbers := self._bearings.unlike_person(subject, self._query.vocabulary):
                name, source = self._writer.term(subject), self._query.sources[self._of_people[subject] - 1].source
                taken = f"{source} takes {name} for a person. If that is wrong, add: {name} is not a person."
                yield f"{self._quoted(numbers)} played no part, and {taken}"
        for step in (self._split[one] for one in goal.args if one in self._split):
            taken = f"is taken to mean '{self._writer.clause(step.literal)}', and the rest of it played no part"
            yield f"{self._quoted((step.sentence,))} {taken}. If that is wrong, use other words"
        for condition, fact in unsaid:
            if (fact.sentence,) not in named:
                unmet = f"does not meet '{self._writer.wording(condition.pattern({}))}', which nothing states"
                yield f"{self._quoted((fact.sentence,))} {unmet}. If it should, use the same words in both"
        for subject in (*goal.args, ANY):
            yield from map(self._of_vacuous, self._vacuous.get(subject, {}).values())

    def _quoted(self, numbers: tuple[int, ...]) -> str:
        sentences = [self._query.sources[number - 1] for number in dict.fromkeys(numbers)]
        texts = (one.text if len(one.text) <= _QUOTED else f"{one.text[:_QUOTED]}..." for one in sentences)
        return " and ".join(f'{one.source}: "{text}"' for one, text in zip(sentences, texts, strict=True))

    def _why(self, bearing: Bearing) -> str:
        assert bearing.given is not None
        given, sought = self._writer.clause(bearing.given), self._writer.clause(bearing.sought)
        if bearing.nearness is Nearness.RIVAL:
            return f"though it gives '{given}', which may bear on '{sought}'. If it does, use the same words in both"
        if bearing.nearness is Nearness.ENTITLEMENT:
            return f"and '{given}' is not proved. If the amount is due only then, say so in the rule that gives it"
        if bearing.nearness is Nearness.IDLE:
            return f"as no rule uses '{given}'. Nothing says whether '{sought}', and the answer could change with that"
        if bearing.nearness is Nearness.SPELLING:
            return f"and the answer could change if it means '{sought}'. Check the spelling"
        return f"and the answer could change if it means '{sought}'. If it does, add: {self._settling(bearing)}"

    def _settling(self, bearing: Bearing) -> str:
        """Returns a sentence that would make the suspected link a sure one."""
        suspect = bearing.suspect
        assert suspect is not None
        given, sought = suspect.given, suspect.sought
        if given and sought and bearing.nearness in _REWORDED and given.literal.args == sought.literal.args:
            pair = _differing(given.phrase, sought.phrase)
            if pair is not None:
                return f"'{pair[0].capitalize()}' means '{pair[1]}'."
        if bearing.nearness is Nearness.DIRECTION and sought and (doing := _doing(sought.phrase)):
            return f"{doing} someone is mutual."
        return self._writer.sentence(bearing.sought)

    def _of_figure(self, bearing: Bearing) -> Iterator[str]:
        pattern = bearing.sought.at((bearing.sought.args[0], ANY))
        if figure := self._writer.sought(pattern):
            yield f"nothing gives {figure}, and the answer could change with it"

    def _of_vacuous(self, kinds: list[Literal]) -> str:
        theory = self._query.compiled.theory
        rules = (rule for kind in kinds for rule in theory.concluding(kind) if rule.body and rule.sentence != WORDING)
        numbers = tuple(dict.fromkeys(rule.sentence for rule in rules))[:_MOST]
        described = " and ".join(map(self._writer.wording, kinds))
        warning = f"'all' or 'every' is met only because nothing is named that {described}"
        return f"{warning}; {self._quoted(numbers)} names no particular one" if numbers else warning


def _differing(one: Phrase, other: Phrase) -> tuple[str, str] | None:
    """Returns the one word of each phrase that the other lacks, if the phrases are otherwise the same."""
    first, second = spelt_out(one), spelt_out(other)
    pairs = [pair for pair in zip(first, second, strict=False) if pair[0] != pair[1]]
    if len(first) != len(second) or len(pairs) != 1 or first[0] != second[0] or not "".join(pairs[0]).isalpha():
        return None
    return pairs[0]


def _doing(phrase: Phrase) -> str | None:
    """Returns "Working with" for "works with", and "Being a friend of" for "is a friend of"."""
    first, *rest = phrase.pieces
    if phrase.pieces[-1] != HOLE or phrase.adverbs:
        return None
    said = [word for piece in rest[:-1] for word in words_of(piece)]
    if phrase.operator == "do" and isinstance(first, Verb):
        return " ".join([inflection.conjugate(dictionary_form(first.text), VerbForm.GERUND).capitalize(), *said])
    return " ".join(["Being", *words_of(first), *said]) if phrase.operator == "be" else None
