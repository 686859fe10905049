"""A proof as a tree of English sentences. Its length is linear in the proof's, however deep or shared that is."""

from collections import deque
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from sorites.engine.graph import components
from sorites.english.phrases import SEVERAL
from sorites.english.reading import ASSUMPTION, Inquiry
from sorites.english.records import BLANK, UNKNOWN
from sorites.english.text.sentences import Sentence
from sorites.logic import ANY, WORDING, Answer, Literal, World, is_value
from sorites.proof.steps import Comparison, Derivation, Proof, Refutation, Step

MAX_NESTING = 12  # a deeper branch is continued below, at the margin
_LISTED = 5  # exceptions named before the rest are counted


class Line(NamedTuple):
    branches: str
    claim: str = ""
    note: str = ""
    cites: Sentence | None = None

    @property
    def depth(self) -> int:
        return len(self.branches) // 3 if self.branches.endswith(("  ", "─ ")) else 0

    @property
    def text(self) -> str:
        return self.branches + "  ".join(filter(None, (self.claim, self.note)))


class _Branch(NamedTuple):
    step: int
    joint: str  # drawn before its first line
    margin: str  # and before the others
    expanded: bool


def is_shown(step: Step) -> bool:
    """That nobody has another age goes without saying, where their age is shown. So does that a cell is not empty."""
    if isinstance(step, Refutation) and step.literal.predicate.startswith((BLANK, SEVERAL)):
        return False
    listing = isinstance(step, Refutation) and any(any(map(is_value, row)) for row in step.exceptions)
    return step.literal != UNKNOWN and not listing


def empty_cells(inquiry: Inquiry, literal: Literal) -> Iterator[str]:
    """Those that keep a claim from being ruled out."""
    for rule in inquiry.setting.theory.concluding(literal):
        binding = rule.head.match(literal.args, {})
        for need in (need.pattern(binding) for need in rule.needs) if binding is not None else ():
            if need.predicate.startswith(BLANK) and inquiry.setting.prover.model.is_true(need):
                yield inquiry.writer.clause(need)


class Explanation:
    def __init__(self, inquiry: Inquiry, question: str, answer: Answer, proof: Proof, standing: str) -> None:
        self._inquiry, self._writer, self._proof = inquiry, inquiry.writer, proof
        self._question, self._answer, self._standing = question, answer, standing

    def lines(self, listing: str = "") -> Iterator[Line]:
        """The question, the answer or the `listing` of answers, and then the tree."""
        yield Line("", self._question.strip())
        assuming = ", on the assumptions" if self.assumptions() else ""
        ground = "" if listing else f"{self._ground()}{assuming}; "
        yield Line("", listing or self._answer.value, f"({ground}{self._standing}{assuming if listing else ''})")
        shown: set[int] = set()
        roots = deque((index, "") for index in self._roots()[:: -1 if listing else 1])
        continued: dict[int, int] = {}
        while roots:
            root, label = roots.popleft()
            yield Line("")
            pending: list[_Branch | Line] = [_Branch(root, label, "", True)]
            shown.discard(root)
            while pending:
                branch = pending.pop()
                if isinstance(branch, Line):
                    yield branch
                    continue
                branch = branch._replace(step=self._unrepeated(branch.step))
                step = self._proof.steps[branch.step]
                if not branch.expanded or not any(is_shown(self._proof.steps[index]) for index in step.premises):
                    yield self._line(branch, self._leaf_note(step) if branch.expanded else "")
                elif branch.step in shown:
                    place = f"[{continued[branch.step]}]" if branch.step in continued else "above"
                    yield self._line(branch, f"(see {place})")
                elif len(branch.margin) >= 3 * MAX_NESTING:
                    shown.add(branch.step)
                    continued[branch.step] = len(continued) + 1
                    roots.append((branch.step, f"[{len(continued)}] "))
                    pending.append(branch)
                else:
                    shown.add(branch.step)
                    yield self._line(branch)
                    pending += reversed(list(self._below(step, branch.margin)))
        if cycle := self.cycle():
            yield Line("")
            yield Line("", "These sentences make a cycle through negation:")
            yield from (Line("   ", "", self._source(number), self._sentence(number)) for number in cycle)

    def _unrepeated(self, index: int) -> int:
        """In place of a step that only rewords its one premise, and reads the same, that premise."""
        step = self._proof.steps[index]
        if len(step.premises) != 1 or (isinstance(step, Derivation) and step.sentence != WORDING):
            return index
        if isinstance(step, Refutation) and step.obstacles[0].sentence != WORDING:
            return index
        (premise,) = step.premises
        return premise if self.claim(self._proof.steps[premise]) == self.claim(step) else index

    def _line(self, branch: _Branch, note: str = "") -> Line:
        step = self._proof.steps[branch.step]
        number = step.sentence if isinstance(step, Derivation) else WORDING
        if isinstance(step, Refutation):
            number = next((one.sentence for one in step.obstacles if one.sentence != WORDING), self._denial(step))
        return Line(branch.joint, self.claim(step), note, self._sentence(number))

    def _sentence(self, number: int) -> Sentence | None:
        return None if number == WORDING else self._inquiry.sentences[number - 1]

    def _denial(self, step: Refutation) -> int:
        """The sentence that states the opposite, if one does."""
        denials = self._inquiry.setting.theory.concluding(step.literal.complement()) if step.literal.is_ground else []
        return next((rule.sentence for rule in denials if rule.sentence != WORDING and not rule.body), WORDING)

    def claim(self, step: Step) -> str:
        if isinstance(step, Comparison):
            return self._writer.sentence(step.literal._replace(negated=not step.holds))
        sentence = self._writer.sentence(step.literal)
        if isinstance(step, Derivation):
            return f"Undecided: {sentence}" if step.tentative else sentence
        lead = "Not established" if step.tentative else "Not provable"
        sought = self._writer.sought(step.literal)
        if not step.exceptions:
            return (
                f"{lead}: {sentence}" if sought is None else f"Not {'known' if step.tentative else 'given'}: {sought}."
            )
        places = [place for place, term in enumerate(step.literal.args) if term == ANY]
        cases = [" and ".join(self._writer.term(row[place]) for place in places) for row in sorted(step.exceptions)]
        more = [f"{len(cases) - _LISTED} more"] if len(cases) > _LISTED else []
        listed = ", ".join(cases[:_LISTED] + more)
        if sought is None or len(places) > 1:
            return f"{lead}, except for {listed}: {sentence}"
        return f"Only {listed} {'is' if len(cases) == 1 else 'are'} given for {sought}."

    def assumptions(self) -> list[int]:
        """The sentences that the proof uses, and that are only assumed."""
        used = {step.sentence for step in self._proof.steps if isinstance(step, Derivation)} - {WORDING}
        return sorted(number for number in used if self._inquiry.sentences[number - 1].origin == ASSUMPTION)

    def cycle(self) -> list[int]:
        """The sentences of the cycles through negation that leave the answer unknown."""
        if self._answer is not Answer.UNKNOWN:
            return []
        steps, found = self._proof.steps, set()
        for members in map(set, components(self._proof.conclusions, lambda index: steps[index].premises)):
            if len(members) > 1 and any(isinstance(steps[index], Derivation) for index in members):
                for step in (steps[index] for index in members):
                    if isinstance(step, Derivation):
                        found.add(step.sentence)
                    elif isinstance(step, Refutation):
                        found.update(sentence for sentence, cited in step.obstacles if cited in members)
        return sorted(found - {WORDING})

    def _conclusions(self) -> list[tuple[int, Step]]:
        return [(index, self._proof.steps[index]) for index in reversed(self._proof.conclusions)]

    def _roots(self) -> list[int]:
        """The conclusions that explain the answer. The others only rule out a contradiction."""
        derived = [(index, step) for index, step in self._conclusions() if isinstance(step, Derivation)]
        if proved := [index for index, step in derived if not step.tentative]:
            return proved
        if self._answer is Answer.UNKNOWN:
            undefined = {step.literal for _, step in derived}
            return [
                index
                for index, step in self._conclusions()
                if isinstance(step, Derivation) or step.literal not in undefined
            ]
        return [self._proof.conclusions[-1]]

    def _ground(self) -> str:
        if self._answer is Answer.CONTRADICTORY:
            return "both it and its negation are proved"
        if any(isinstance(step, Derivation) and not step.tentative for _, step in self._conclusions()):
            return "proved" if self._answer is Answer.TRUE else "proved false"
        if any(step.tentative for _, step in self._conclusions()) and self._answer is Answer.UNKNOWN:
            blank = any(step.literal.predicate.startswith(BLANK) for step in self._proof.steps)
            return "an empty cell leaves it undecided" if blank else "a cycle through negation leaves it undecided"
        if self._inquiry.setting.theory.world is World.OPEN:
            return "neither it nor its negation is provable"
        return "not provable" if self._answer is Answer.FALSE else "the opposite is not provable"

    def _source(self, number: int, verb: str = "") -> str:
        if number == WORDING:
            return "it does not follow from the wording" if verb else "by the wording alone"
        sentence = self._inquiry.sentences[number - 1]
        return f"{sentence.source}{verb}: {sentence.text}"

    def _leaf_note(self, step: Step) -> str:
        if isinstance(step, Comparison):
            return "(compared)"
        if isinstance(step, Refutation):
            if step.tentative and (cells := "; ".join(dict.fromkeys(empty_cells(self._inquiry, step.literal)))):
                return f"({cells})"
            if step.exceptions or any(is_shown(self._proof.steps[one.step]) for one in step.obstacles):
                return ""
            denial = self._sentence(self._denial(step))
            return f"({denial.source} says otherwise)" if denial else "(nothing states or concludes it)"
        if step.sentence == WORDING:
            return f"({self._source(WORDING)})"
        return f"({self._inquiry.sentences[step.sentence - 1].source})"

    def _below(self, step: Step, margin: str) -> Iterator[_Branch | Line]:
        steps = self._proof.steps
        if isinstance(step, Refutation):
            by_sentence = groupby(step.obstacles, key=lambda obstacle: obstacle.sentence)
            groups = [(number, [one.step for one in group]) for number, group in by_sentence]
        else:
            groups = [(step.sentence, list(step.premises))] if isinstance(step, Derivation) else []
        groups = [(number, [index for index in cited if is_shown(steps[index])]) for number, cited in groups]
        remaining = sum(len(cited) for _, cited in groups)
        phrase = self._inquiry.vocabulary.spellings.get(step.literal.predicate)
        # What a comparison or a question's "and" rests on needs no rule to be cited.
        evident = step.literal.predicate in self._inquiry.vocabulary.definitions or bool(phrase and phrase[0].bounds)
        for number, premises in groups:
            if premises and not (number == WORDING and evident):
                verb = " does not apply" if isinstance(step, Refutation) else ""
                yield Line(margin + "│  ", "", self._source(number, verb), self._sentence(number))
            for index in premises:
                remaining -= 1
                premise = steps[index]
                # A "not" condition that holds is a leaf; its evidence is in the proof's steps.
                expanded = isinstance(step, Refutation) or not isinstance(premise, Refutation) or premise.tentative
                expanded = expanded or self._compares(premise)
                joint, below = ("├─ ", "│  ") if remaining else ("└─ ", "   ")
                yield _Branch(index, margin + joint, margin + below, expanded)

    def _compares(self, step: Step) -> bool:
        return any(isinstance(self._proof.steps[index], Comparison) for index in step.premises)
