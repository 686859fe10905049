"""The kernel rejects a classical refutation or model that has been tampered with."""

import pytest

from sorites.engine.classical.search import entailment
from sorites.errors import ProofError
from sorites.formulas.parser import parse_formula
from sorites.kernel.clauses import Given, Instance, Lemma, Naming
from sorites.kernel.entailment import CheckedEntailment, ClausalProof, judge_entailment
from sorites.logic import Answer, Variable
from sorites.logic.first_order import Atom, Witness

PREMISES = [
    parse_formula(text)
    for text in ("∃x Cat(x)", "∀x (Cat(x) → (Grey(x) ⊕ Old(x)))", "∀x (Grey(x) ↔ Shy(x))", "∀x (Old(x) → Shy(x))")
]
CLAIM = parse_formula("∃x Shy(x)")


def mutations(steps):
    for place, step in enumerate(steps):
        changed = [Given(len(PREMISES) + 1)]
        if isinstance(step, Given):
            changed.append(Given((step.number + 1) % len(PREMISES)))
        if isinstance(step, Instance):
            changed += [step._replace(individual="other"), step._replace(individual=Variable("x"))]
        if isinstance(step, Naming):
            changed.append(Instance(step.formula, Witness(step.formula)))
        if isinstance(step, Lemma):
            changed += [step._replace(chain=step.chain[:cut] + step.chain[cut + 1 :]) for cut in range(len(step.chain))]
            changed.append(step._replace(chain=(place,)))
        yield from ((*steps[:place], one, *steps[place + 1 :]) for one in changed)
    yield steps[:-1]
    yield ()


def test_each_change_to_a_refutation_is_rejected():
    checked = entailment(PREMISES, CLAIM)
    assert checked.answer is Answer.TRUE
    tampered = list(mutations(checked.if_not.steps))
    assert len(tampered) > 40
    for steps in tampered:
        with pytest.raises(ProofError):
            judge_entailment(PREMISES, CLAIM, checked.if_so, ClausalProof(steps))


def test_a_refutation_of_one_side_does_not_serve_for_the_other():
    checked = entailment(PREMISES, CLAIM)
    with pytest.raises(ProofError):
        judge_entailment(PREMISES, CLAIM, checked.if_not, checked.if_not)


def test_each_change_to_a_model_is_rejected():
    premises, claim = [parse_formula("Cat(rex) ∧ ∀x (Cat(x) → Grey(x)) ∧ ¬Old(rex)")], parse_formula("Shy(rex)")
    checked = entailment(premises, claim)
    model = checked.if_so
    assert checked.answer is Answer.UNKNOWN and len(model.true) == 3
    tampered = [model._replace(true=model.true ^ {atom}) for atom in (*model.true, Atom("Old", ("rex",)))]
    tampered += [model._replace(elements=()), model._replace(names={}), model._replace(names={"rex": "tom"})]
    for other in (*tampered, checked.if_not):
        with pytest.raises(ProofError):
            judge_entailment(premises, claim, other, checked.if_not)


def test_a_premise_may_not_speak_of_a_witness():
    checked = entailment(PREMISES, CLAIM)
    with pytest.raises(ProofError, match="witness"):
        judge_entailment([*PREMISES, Atom("Old", (Witness(CLAIM),))], CLAIM, checked.if_so, checked.if_not)


def test_only_the_kernel_makes_a_checked_answer():
    checked = entailment(PREMISES, CLAIM)
    with pytest.raises(TypeError):
        CheckedEntailment(object(), (), CLAIM, Answer.FALSE, checked.if_so, checked.if_not)
