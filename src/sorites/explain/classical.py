"""Explains a checked classical answer: a refutation as suppositions and what follows, and a model as a short case."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from sorites.document.sentences import Sentence
from sorites.explain.explanation import Citation, Explanation, Ground, NodeKind
from sorites.kernel.clauses import Clause, Given, Lemma, check_refutation
from sorites.kernel.entailment import CheckedEntailment, ClausalProof, Structure
from sorites.logic import Answer
from sorites.logic.first_order import (
    Atom,
    Connective,
    Proposition,
    Signed,
    Witness,
    atoms_in,
    joined,
    negation,
    substituted,
)

Wording = Callable[[Proposition, Callable[[Witness], str]], str]  # English or symbols

_BASES = {
    Answer.TRUE: "it holds in every case",
    Answer.FALSE: "it fails in every case",
    Answer.UNKNOWN: "it holds in one case and fails in another",
    Answer.CONTRADICTORY: "the sentences cannot all be true",
}
_MOST_FACTS = 12  # that one case lists


@dataclass(frozen=True)
class ClassicalNode:
    kind: NodeKind
    claim: str
    note: str = ""
    citation: Citation | None = None
    grounds: Sequence[Ground] = ()
    is_shown = is_evident = True
    tentative = tells_why_absent = is_opened = is_whole = is_routine = False
    circle = None

    @property
    def nearest_sentence(self) -> Sentence | None:
        return self.citation.sentence if self.citation else None


def explain_entailment(
    checked: CheckedEntailment, sentences: Sequence[Sentence], question: str, wording: Wording
) -> Explanation:
    story = _Story(checked, sentences, wording)
    if isinstance(checked.if_so, Structure) and isinstance(checked.if_not, Structure):
        roots = [story.case(checked.if_so, "holds"), story.case(checked.if_not, "fails")]
    else:
        roots = [story.refutation()]
    assumed = [sentences[number] for number in sorted(story.used) if sentences[number].is_assumed]
    return Explanation(question, checked, story.nodes, roots, roots, _BASES[checked.answer], assumptions=assumed)


def _as_formula(literal: Signed) -> Proposition:
    return literal[0] if literal[1] else negation(literal[0])


class _Story:
    def __init__(self, checked: CheckedEntailment, sentences: Sequence[Sentence], wording: Wording) -> None:
        self._checked, self._sentences, self._wording = checked, sentences, wording
        self.nodes: list[ClassicalNode] = []
        self.used: set[int] = set()
        self._names: dict[Witness, str] = {}
        self._introduced: set[Witness] = set()

    def _said(self, formula: Proposition) -> str:
        return self._wording(formula, self._name)

    def _name(self, witness: Witness) -> str:
        return self._names.setdefault(witness, f"Thing{len(self._names) + 1}")

    def _add(self, kind: NodeKind, claim: str, numbers: Iterable[int] = (), below: Sequence[int] = ()) -> int:
        """Adds a node that rests on the sentences with these `numbers`, and returns its index."""
        cited = [(number, self._sentences[number]) for number in sorted(numbers)]
        self.used.update(number for number, _ in cited)
        notes = [
            one.source if kind is NodeKind.FACT and len(cited) == 1 else f"{one.source}: {one.text}" for _, one in cited
        ]
        citation = Citation(cited[0][0] + 1, cited[0][1]) if cited else None
        grounds = [Ground(None, tuple(below))] if below else []
        self.nodes.append(ClassicalNode(kind, claim, f"({'; '.join(notes)})" if notes else "", citation, grounds))
        return len(self.nodes) - 1

    def case(self, model: Structure, outcome: str) -> int:
        """What the question speaks of is listed first."""
        asked = {atom.predicate for atom in atoms_in(self._checked.claim)}
        places: dict[object, int] = {one: place for place, one in enumerate(model.elements)}
        true = sorted(
            model.true, key=lambda one: (one.predicate not in asked, [places[x] for x in one.args], one.predicate)
        )
        facts = [f"{self._sentence(atom)}." for atom in true[:_MOST_FACTS]]
        facts += [f"{name} is {element}." for name, element in model.names.items() if name != element]
        more = len(true) - _MOST_FACTS
        facts.append(f"And {more:,} more." if more > 0 else "Nothing else is so." if facts else "Nothing is so.")
        below = [self._add(NodeKind.CASE, fact) for fact in facts]
        return self._add(NodeKind.CASE, f"A case in which it {outcome}:", below=below)

    def _sentence(self, formula: Proposition) -> str:
        text = self._said(formula)
        return text[0].upper() + text[1:] if " " in text.partition("(")[0].strip() and text[0].isalpha() else text

    def refutation(self) -> int:
        checked, is_true = self._checked, self._checked.answer is Answer.TRUE
        proof, supposed = (checked.if_not, negation(checked.claim)) if is_true else (checked.if_so, checked.claim)
        assert isinstance(proof, ClausalProof)
        clauses = check_refutation([*checked.premises, supposed], proof.steps)
        below = []
        if Given(len(checked.premises)) in [step for step in proof.steps if isinstance(step, Given)]:
            below.append(self._add(NodeKind.SUPPOSITION, f"Suppose {self._said(supposed)}."))
        *lemmas, last = (step for step in proof.steps if isinstance(step, Lemma))
        for lemma in lemmas:
            case = joined(Connective.AND, [negation(_as_formula(one)) for one in lemma.clause])
            below += self._introductions(case)
            steps = [
                self._add(NodeKind.SUPPOSITION, f"Suppose {self._said(case)}."),
                *self._chain(lemma, proof, clauses),
            ]
            conclusion = joined(Connective.OR, map(_as_formula, lemma.clause))
            below.append(self._add(NodeKind.RULE, f"{self._sentence(conclusion)}.", below=steps))
        below += self._chain(last, proof, clauses)
        if checked.answer is Answer.CONTRADICTORY:
            sources = ", ".join(dict.fromkeys(self._sentences[number].source for number in sorted(self.used)))
            return self._add(NodeKind.RULE, f"These clash: {sources}.", below=below)
        return self._add(NodeKind.RULE, f"{self._sentence(negation(supposed))}.", below=below)

    def _chain(self, lemma: Lemma, proof: ClausalProof, clauses: Sequence[Clause]) -> list[int]:
        """Tells of each atom that is settled. A larger formula is passed over, and its sentences are cited later."""
        unsaid: dict[Signed, set[int]] = {literal: set() for literal in lemma.clause}  # for each false literal
        told: list[int] = []
        for index in lemma.chain:
            step, clause = proof.steps[index], clauses[index]
            numbers = {number for literal in clause for number in unsaid.get(literal, ())}
            is_premise = isinstance(step, Given) and step.number < len(self._sentences)
            if isinstance(step, Given) and is_premise:
                numbers.add(step.number)
            left = [literal for literal in clause if literal not in unsaid]
            if not left and is_premise and isinstance(clause[0][0], Atom):
                return [*told, self._add(NodeKind.FACT, f"But {self._said(_as_formula(clause[0]))}.", numbers)]
            if not left:
                return [*told, self._add(NodeKind.RULE, "That is a contradiction.", numbers)]
            formula, truth = left[0]
            is_told = isinstance(formula, Atom) and (is_premise or len(clause) > 1)
            unsaid[formula, not truth] = set() if is_told else numbers
            if is_told:
                told += self._introductions(formula)
                text = (
                    self._sentence(_as_formula(left[0])) if is_premise else f"Then {self._said(_as_formula(left[0]))}"
                )
                told.append(self._add(NodeKind.FACT if is_premise else NodeKind.RULE, f"{text}.", numbers))
        raise AssertionError("the kernel has checked that the chain ends in a conflict")

    def _introductions(self, formula: Proposition) -> list[int]:
        """Says what each witness in `formula` stands for, the first time that it is met."""
        told = []
        for term in (term for atom in atoms_in(formula) for term in atom.args):
            if isinstance(term, Witness) and term not in self._introduced:
                self._introduced.add(term)
                told += self._introductions(term.of)
                example = substituted(term.of.body, term.of.variable, term)
                text = self._said(negation(example) if term.of.is_universal else example)
                described = f"such that {text}, if anything is" if any(atoms_in(example)) else "anything"
                told.append(self._add(NodeKind.SUPPOSITION, f"Let {self._name(term)} be {described}."))
        return told
