"""Writes a proof as the reply that earns full reward."""

from sorites.engine.prover import Prover
from sorites.kernel.steps import Derivation, Proof, Refutation, Step
from sorites.logic import Answer, World
from sorites.problems.formal import Claim, Formal
from sorites.problems.phrasebook import Phrasebook


def proof_for(formal: Formal) -> Proof:
    """Returns the engine's proof or refutation of the question."""
    goal, prover = formal.question.goal, Prover(formal.theory)
    failing = [goal, goal.complement()] if formal.theory.world is World.OPEN else [goal]
    proved = [side for side in (goal, goal.complement()) if prover.model.is_true(side)]
    return prover.certify(proved or failing)


def write_solution(proof: Proof, answer: Answer, phrasebook: Phrasebook) -> str:
    """Returns `proof` as a reply. It must have only ground steps, and conclude only what the answer needs."""
    claims = [(step.literal, isinstance(step, Derivation)) for step in proof.steps]
    # In a negative cycle, the engine may settle a claim more than once. The earliest step needs none of the others.
    steps: dict[Claim, Step] = dict(zip(reversed(claims), reversed(proof.steps), strict=True))
    roots = [claims[index] for index in proof.conclusions]
    refuting = not roots[0][1]

    def is_fact(claim: Claim) -> bool:
        return claim[1] and not steps[claim].premises

    def needs_line(premise: Claim) -> bool:
        """Returns whether a derivation's premise gets a line. A failure gets one only if the whole proof refutes."""
        _, provable = premise
        return not is_fact(premise) if provable else refuting

    def written_out(claim: Claim) -> list[Claim]:
        cited = [claims[index] for index in steps[claim].premises]
        if not claim[1]:
            return cited
        return [one for one in cited if needs_line(one)]

    def worded(index: int, provable: bool) -> str:
        """Returns in English the condition that step `index` meets, if `provable`, or else the one that it breaks."""
        literal, holds = claims[index]
        return phrasebook.write(literal if holds == provable else literal.complement())

    def premise(index: int) -> str:
        step = steps[claims[index]]
        return f"sent{step.sentence}" if isinstance(step, Derivation) and not step.premises else worded(index, True)

    reached = dict.fromkeys(roots)
    pending = list(roots)
    for claim in pending:
        pending += [one for one in dict.fromkeys(written_out(claim)) if one not in reached]
        reached.update(dict.fromkeys(pending[len(reached) :]))
    lines = []
    # A derivation comes after its premises, and a failure before its reasons.
    for claim in [
        *sorted((one for one in reached if one[1]), key=claims.index),
        *(one for one in reached if not one[1]),
    ]:
        step = steps[claim]
        text = phrasebook.write(step.literal)
        if isinstance(step, Derivation):
            lines.append(f"{' & '.join([f'sent{step.sentence}', *map(premise, step.premises)])} -> {text}")
        elif isinstance(step, Refutation):
            reasons = {f"sent{sentence} needs {worded(index, False)}": None for sentence, index in step.obstacles}
            lines.append(f"FAIL {text}: {'; '.join(reasons) or 'no rule'}")
    return "\n".join(["Proof:", *lines, f"Answer: {answer}"])
