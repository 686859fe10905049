"""Finds out which suspected links could change an answer, and which sentences they start from.

As with ambiguities, each suspected link is added as an unknown fact, and an answer that the cautious model leaves
undefined hangs on one. That model is solved only if some link would give a claim that is not proved already, so a
rulebook or a table with no near miss pays for nothing but the comparison of its wordings.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from sorites.compile.bearing.adjusters import Adjuster, adjusters_of, unadjusted
from sorites.compile.bearing.gists import Gist, gist_of
from sorites.compile.bearing.nearness import Nearness
from sorites.compile.bearing.rivals import Rival, entitlements_to, rivals_of
from sorites.compile.bearing.screening import has_loose_ends
from sorites.compile.bearing.suspects import SUSPECTED, Suspect, Suspects
from sorites.compile.bearing.unsaid import Unsaid, unsaid_in
from sorites.compile.bearing.uses import Uses, Wanted, of_anything
from sorites.document.sentences import Sentence
from sorites.engine.model import Model
from sorites.engine.prover import Prover
from sorites.engine.relation import Relation
from sorites.english.arguments import SUBJECT, slots
from sorites.english.lexicon import adjectives, words
from sorites.english.limits import is_upper
from sorites.english.patterns import being_a
from sorites.english.phrases import Phrase, Slot, Vocabulary
from sorites.english.trouble import TroubleError
from sorites.kernel import applied_rule
from sorites.kernel.steps import Derivation, Step
from sorites.logic import (
    ANY,
    UNKNOWN_VALUE,
    WORDING,
    Absent,
    Answering,
    Defined,
    EmptyCell,
    FigureGiven,
    Literal,
    Positive,
    Predicate,
    Rule,
    Term,
    Unknown,
    Variable,
    World,
)
from sorites.logic.terms import Binding

if TYPE_CHECKING:
    from sorites.compile.bearing.asides import Asides

_MOST_REMOTE = 20  # absences that are set against every unused quality
_ANYBODY = frozenset(being_a(noun).key for noun in ("applicant", "client", "customer", "person", "user"))


class Bearing(NamedTuple):
    """Something that may change an answer."""

    nearness: Nearness
    sentences: tuple[int, ...]  # those that state it; none, for a figure that is missing
    given: Literal | None
    sought: Literal
    suspect: Suspect | None = None


class Prospects(NamedTuple):
    """What could bear on one question, whichever subject it is asked of."""

    suspects: tuple[Suspect, ...]
    remote: tuple[Suspect, ...]  # These are tried only for an answer on which none of the `suspects` bears.
    leaves: Sequence[Gist]  # the conditions that only a fact can meet, which any unused fact is tried for last
    wanted: Wanted
    rivals: Sequence[Rival]
    figures: frozenset[Predicate]  # those that it compares
    empty_ranges: dict[Predicate, list[Literal]]  # each "all" that ranges over nothing, with the kinds that it names
    unsaid: Unsaid
    entitlements: Sequence[tuple[Literal, Literal]]  # each with the figure that it may be needed for

    @property
    def has_links(self) -> bool:
        return bool(self.suspects or self.remote or self.leaves or self.rivals or self.entitlements)


class Bearings:
    def __init__(self, prover: Prover) -> None:
        self._prover = prover
        self._has_loose_ends: bool | None = None
        self._adjusters: list[Adjuster] | None = None
        self._suspects: Suspects | None = None
        self._asides: Asides | None = None
        self._prospects: dict[Literal, Prospects] = {}
        self._cautious: dict[tuple[Suspect, ...], tuple[Prover, dict[Rule, Suspect]]] = {}

    @cached_property
    def _uses(self) -> Uses:
        return Uses(self._prover.theory)

    def aside_about(self, goal: Literal, sources: Sequence[Sentence], vocabulary: Vocabulary) -> TroubleError | None:
        """Returns why the answer about `goal` must be refused, if it ignores a sentence about its own thing."""
        if self._has_loose_ends is None:
            self._has_loose_ends = has_loose_ends(self._prover.model, vocabulary, sources)
        if not self._has_loose_ends:
            return None
        if self._asides is None:
            from sorites.compile.bearing.asides import Asides  # Its patterns are slow to compile.

            self._asides = Asides(self._prover, self._uses, vocabulary, sources)
        return self._asides.trouble_about(goal, vocabulary)

    def adjuster_of(self, goal: Literal, sources: Sequence[Sentence], vocabulary: Vocabulary) -> TroubleError | None:
        """Returns why the answer about `goal` must be refused, if a sentence seems to change a figure that it needs."""
        if self._adjusters is None:
            self._adjusters = adjusters_of(self._uses, self._prover.model, vocabulary, sources)
        subject = goal.args[0] if goal.args else ANY
        reaching = [one for one in self._adjusters if subject not in one.spared]
        return unadjusted(self._uses.behind([goal]), reaching, sources) if reaching else None

    def prospects(self, goal: Literal, vocabulary: Vocabulary) -> Prospects:
        pattern = of_anything(goal)
        if pattern not in self._prospects:
            self._prospects[pattern] = self._find_prospects(pattern, vocabulary)
        return self._prospects[pattern]

    def _find_prospects(self, pattern: Literal, vocabulary: Vocabulary) -> Prospects:
        self._suspects = index = self._suspects or Suspects(self._uses, vocabulary)
        model, wanted = self._prover.model, self._uses.behind([pattern, pattern.complement()])
        sought = [gist for one in wanted.patterns if (gist := gist_of(one, vocabulary))]
        found = {suspect.rule: suspect for gist in sought for suspect in index.near(gist, wanted)}
        live = tuple(suspect for rule, suspect in found.items() if _gives_more(rule, model))
        absent = [gist for gist in sought if self._is_excepting(gist.literal)][:_MOST_REMOTE]
        remote = tuple(one for gist in absent for one in index.unused(gist, wanted))
        idle = [gist for gist in self._idle(index.stated, wanted) if model.sure[gist.literal.signature]]
        concluded = [
            gist for gist in sought if self._is_concluded(gist.literal) and gist.literal.negated == pattern.negated
        ]
        rivals = [one for gist in concluded for one in rivals_of(gist, idle, of_anything(gist.literal) == pattern)]
        figures = frozenset(gist.literal.predicate for gist in sought if _is_plain_figure(gist))
        figures |= {gist.phrase.frame.key for gist in sought if _is_count_that_none_meets(gist)}
        ranges = {one.predicate: kinds for one in wanted.patterns if (kinds := _empty_range(one.predicate, model))}
        leaves = [gist for gist in sought if self._is_leaf(gist)][:_MOST_REMOTE] if self._uses.idle_facts else []
        unsaid = unsaid_in(wanted, self._uses, model, vocabulary)
        figures -= {pattern.predicate}
        entitlements = self._entitlements(pattern, concluded, self._idle(index.stated, wanted))
        return Prospects(live, remote, leaves, wanted, rivals, figures, ranges, unsaid, entitlements)

    def _entitlements(self, goal: Literal, concluded: list[Gist], idle: list[Gist]) -> list[tuple[Literal, Literal]]:
        asked = goal.predicate.of if isinstance(goal.predicate, Answering) else None
        figures = (one for one in concluded if one.literal.predicate == asked and one.phrase.part is not None)
        ruled = [one for one in idle if self._is_concluded(one.literal)]
        return [(given.literal, figure.literal) for figure in figures for given in entitlements_to(figure, ruled)]

    def _is_excepting(self, literal: Literal) -> bool:
        """Returns whether a sentence needs `literal` not to hold. A question's own unknown word has its own warning."""
        return literal.predicate in self._uses.absences and self._uses.conditions.covers(literal)

    def _is_concluded(self, literal: Literal) -> bool:
        return any(rule.sentence != WORDING for rule in self._uses.rules.get(literal.signature, ()))

    def _is_leaf(self, gist: Gist) -> bool:
        if gist.open_objects or slots(gist.phrase) or gist.phrase.bounds:
            return False
        return self._uses.own_conditions.covers(gist.literal) and not self._is_concluded(gist.literal)

    def _unused(self, goal: Literal, prospects: Prospects) -> tuple[Suspect, ...]:
        """Returns that each unused fact about the goal's subject may meet any condition that is left open for it."""
        model, subject = self._prover.model, goal.row[0]
        idle = self._uses.idle_facts.get(subject, ()) if prospects.leaves else ()
        explained = {one.rule.positive[0].predicate for one in prospects.suspects if one.nearness is Nearness.SPELLING}
        facts = [one for one in idle if not prospects.wanted.covers(one) and one.predicate not in explained | _ANYBODY]
        links = []
        for gist in prospects.leaves if facts else ():
            unmet = gist.literal.pattern({SUBJECT: subject})
            if not model.is_true(unmet) and not model.is_true(unmet.complement()):
                unlike = (fact for fact in facts[:_MOST_REMOTE] if not self._contrasts(fact, gist))
                links += [Rule(unmet, (Positive(fact),), SUSPECTED) for fact in unlike]
        return tuple(Suspect(link, Nearness.IDLE) for link in links)

    def _contrasts(self, fact: Literal, sought: Gist) -> bool:
        """Returns whether the fact is "lives in Kent", where somebody else is said to meet "lives in Wales"."""
        assert self._suspects is not None
        phrase = self._suspects.vocabulary.phrase(fact.predicate)
        is_same_verb = len(phrase.pieces) > 1 and phrase.units[0] == sought.phrase.units[0]
        return is_same_verb and _holds(of_anything(sought.literal), self._prover.model)

    def _idle(self, stated: Sequence[Gist], wanted: Wanted) -> list[Gist]:
        """Returns the claims that no rule has as a condition, and that the question does not depend on."""
        unused = (one for one in stated if not wanted.covers(one.literal) and not one.open_objects)
        return [one for one in unused if not self._uses.conditions.covers(one.literal)]

    def unlike_person(self, subject: Term, vocabulary: Vocabulary) -> tuple[int, ...]:
        """Returns the sentences that call `subject` something that no rule has and that seems to be no person."""
        facts = (one for one in self._uses.idle_facts.get(subject, ()) if not one.negated)
        kinds = [(one, kind) for one in facts if (kind := vocabulary.phrase(one.predicate).kind)]
        if any(words.may_be_person(kind.head.key) for _, kind in kinds):
            return ()
        return tuple(rule.sentence for one, _ in kinds[:1] for rule in self._prover.theory.concluding(one)[:1])

    def split_from(self, fact: Literal, sentence: int, vocabulary: Vocabulary) -> bool:
        """Returns whether `fact` is part of a description whose unused rest may change it, as in "a plastic gun"."""
        if len(fact.args) != 1 or fact.negated or (used := vocabulary.find(fact.predicate)) is None:
            return False
        idle = (one for one in self._uses.idle_facts.get(fact.args[0], ()) if len(one.args) == 1 and not one.negated)
        for other in islice(idle, _MOST_REMOTE):
            is_beside = any(rule.sentence == sentence for rule in self._prover.theory.concluding(other)[:_MOST_REMOTE])
            if is_beside and _may_change(vocabulary.phrase(other.predicate), used):
                return True
        return False

    @property
    def has_idle_facts(self) -> bool:
        return bool(self._uses.idle_facts)

    def has_empty_cell(self, subject: Term, figure: Predicate) -> bool:
        """Returns whether the figure is an empty cell of the subject's row. The answer already allows for that."""
        return any((subject,) in rows for rows in self._empty_cells.get(figure, ()))

    @cached_property
    def _empty_cells(self) -> dict[Predicate, list[Relation]]:
        found: dict[Predicate, list[Relation]] = {}
        for (predicate, _, _), rows in self._prover.model.sure.items():
            if isinstance(predicate, EmptyCell):
                found.setdefault(predicate.about, []).append(rows)
        return found

    def on(self, goal: Literal, prospects: Prospects, missing: Collection[Predicate]) -> Iterator[Bearing]:
        """Yields what may change the answer about the ground `goal`. Its proof found the `missing` figures lacking."""
        for suspects in filter(None, (prospects.suspects, prospects.remote, self._unused(goal, prospects))):
            if found := list(self._changing(goal, suspects)):
                yield from found
                break
        if missing:
            yield from self._changing(goal, tuple(map(_missing_figure, sorted(missing, key=str))))
        for rival in prospects.rivals:
            yield from self._of_rival(goal, rival)
        for entitlement, figure in prospects.entitlements:
            subject = {SUBJECT: goal.row[0]}
            if not self._prover.model.is_true(lacked := entitlement.pattern(subject)):
                sentences = tuple(
                    rule.sentence for rule in self._uses.rules[lacked.signature] if rule.sentence != WORDING
                )
                yield Bearing(Nearness.ENTITLEMENT, sentences[:1], lacked, figure.pattern(subject))

    def _changing(self, goal: Literal, suspects: tuple[Suspect, ...]) -> Iterator[Bearing]:
        (cautious, by_rule), plain = self._cautious_with(suspects), self._prover.model
        is_figure = isinstance(goal.predicate, Answering)  # In doubt, it has a range in place of this value.
        if plain.theory.world is World.CLOSED and not is_figure and not cautious.model.is_possible(goal):
            return
        for literal in (goal, goal.complement()):
            if len({(model.is_true(literal), model.is_possible(literal)) for model in (plain, cautious.model)}) == 1:
                continue
            steps = cautious.certify([literal]).steps
            for step in steps:
                if not isinstance(step, Derivation) or not step.tentative or step.sentence != WORDING:
                    continue
                rule = applied_rule(cautious.theory, step, [steps[index] for index in step.premises])
                if rule is not None and (suspect := by_rule.get(rule)) is not None:
                    given = step.premises[: len(suspect.rule.positive)]
                    sentences = tuple(number for index in given for number in _sentences_behind(steps, index))
                    stated = steps[given[0]].literal if given else None
                    if self._uses.defeating.isdisjoint(sentences):
                        yield Bearing(suspect.nearness, sentences, stated, step.literal, suspect)

    def _cautious_with(self, suspects: tuple[Suspect, ...]) -> tuple[Prover, dict[Rule, Suspect]]:
        if suspects not in self._cautious:
            by_rule = {Unknown(suspect.rule).guarded(): suspect for suspect in suspects}
            lacking = [one.rule.head for one in suspects if one.nearness is Nearness.FIGURE]
            certain = [_figure_given(head.predicate) for head in lacking]
            theory = self._prover.theory.extended(certain, unknowns=[Unknown(one.rule) for one in suspects])
            self._cautious[suspects] = (
                Prover(theory, rank=lambda rule: -1 if rule in by_rule else rule.sentence),
                by_rule,
            )
        return self._cautious[suspects]

    def _of_rival(self, goal: Literal, rival: Rival) -> Iterator[Bearing]:
        model, subject = self._prover.model, {SUBJECT: goal.row[0]}
        sought, given = rival.sought.literal.pattern(subject), rival.given.literal.pattern(subject)
        if rival.is_against != model.is_true(goal) or rival.is_against != _holds(sought, model):
            return
        for row in sorted(model.sure[given.signature].matching(given.args))[:1]:
            proof = self._prover.certify([given.at(row)])
            sentences = tuple(_sentences_behind(proof.steps, proof.conclusions[0]))
            if self._uses.defeating.isdisjoint(sentences):
                yield Bearing(Nearness.RIVAL, sentences, given.at(row), sought)


def _may_change(unused: Phrase, used: Phrase) -> bool:
    """Returns whether an adjective may undo its noun, or belong to the first word of a compound: "sick pay clerk"."""
    if used.kind is not None:
        return len(unused.units) == 1 and unused.units[0] in adjectives.QUALIFYING
    return unused.kind is not None and bool(unused.kind.modifiers) and len(used.units) == 1


def _holds(pattern: Literal, model: Model) -> bool:
    return bool(model.sure[pattern.signature].matching(pattern.args))


def _gives_more(rule: Rule, model: Model) -> bool:
    """Returns whether `rule` would conclude something that `model` lacks."""
    return any(not model.is_true(rule.head.pattern(binding)) for binding in _bindings(rule.positive, {}, model))


def _bindings(conditions: Sequence[Literal], binding: Binding, model: Model) -> Iterator[Binding]:
    if not conditions:
        yield binding
        return
    first = conditions[0]
    for row in model.sure[first.signature].matching(first.pattern(binding).args):
        if (wider := first.match(row, binding)) is not None:
            yield from _bindings(conditions[1:], wider, model)


def _sentences_behind(steps: Sequence[Step], index: int) -> list[int]:
    """Returns the sentence that gives a step or, if a link does, the sentences that give the link's conditions."""
    found, pending = [], [index]
    for at in pending:
        if not isinstance(step := steps[at], Derivation):
            continue
        if step.sentence != WORDING:
            found.append(step.sentence)
        else:
            pending += [premise for premise in step.premises if premise not in pending]
    return found


def _empty_range(predicate: Predicate, model: Model) -> list[Literal]:
    """Returns the kinds that the "all" of `predicate` ranges over, if it is an "all" and nothing is of those kinds."""
    if not isinstance(predicate, Defined) or len(predicate.bodies) != 1:
        return []
    (body,), parameters = predicate.bodies, predicate.parameters
    if not any(isinstance(item, Absent) for item in body):
        return []
    ranging = [item.literal for item in body if isinstance(item, Positive)]
    if len({one.args for one in ranging}) != 1 or len(ranging[0].args) != 1 or ranging[0].args[0] in parameters:
        return []
    smallest, *others = sorted((model.possible[one.signature] for one in ranging), key=len)
    members = (row for row in smallest if all(row in other for other in others))
    return [] if any(members) else [one.at((ANY,)) for one in ranging]


def _is_plain_figure(gist: Gist) -> bool:
    """A count, a date or a payment that is not given is taken to be none, and so is not missing."""
    phrase = gist.phrase
    if phrase.arity != 2 or slots(phrase) != [1] or phrase.bounds or gist.literal.negated:
        return False
    slot = next(piece for piece in phrase.pieces if isinstance(piece, Slot))
    return phrase.part is not None or (phrase.operator in ("be", "do") and not slot.counted and not slot.timed)


def _is_count_that_none_meets(gist: Gist) -> bool:
    """With no count, "has fewer than 2 claims" is not proved, although it would hold of someone who has none."""
    if gist.phrase.arity != 1 or len(gist.phrase.bounds) != 1 or gist.literal.negated:
        return False
    return bool(gist.phrase.bounds[0].slot.counted) and all(map(is_upper, gist.phrase.bounds[0].limits))


def _missing_figure(predicate: Predicate) -> Suspect:
    lacking = Absent(_figure_given(predicate).head)
    return Suspect(Rule(Literal(predicate, (SUBJECT, UNKNOWN_VALUE)), (lacking,), SUSPECTED), Nearness.FIGURE)


def _figure_given(predicate: Predicate) -> Rule:
    figure = Literal(predicate, (SUBJECT, Variable("N")))
    return Rule(Literal(FigureGiven(predicate), (SUBJECT,)), (Positive(figure),), SUSPECTED)
