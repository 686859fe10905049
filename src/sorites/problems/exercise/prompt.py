"""Writes the prompt, which has the same form whatever the answer is, and so does not give it away."""

from sorites.logic import World
from sorites.problems.problem import ProblemStatement

_SILENCE = {
    World.CLOSED: 'A claim that cannot be proved is false, so "not" holds of it.',
    World.OPEN: 'A claim with "not" needs a proof like any other. If neither a claim nor its negation can be proved,'
    " the answer is unknown, and both must be shown to fail.",
}
_BARRED = {World.CLOSED: ' A "not" condition fails if you prove its claim.', World.OPEN: ""}
_ANSWERS = {
    World.CLOSED: '"Answer: true" or "Answer: false"',
    World.OPEN: '"Answer: true", "Answer: false" or "Answer: unknown"',
}
_FORMATS = {
    world: f"""Rules run forwards only. {_SILENCE[world]}

Write "Proof:", and then only the steps that you need, one a line.
To prove a claim, cite a rule and a premise for each of its conditions: a fact's number, or else the condition in words.
sentR & sentF & <condition> -> <claim>
To show that a claim cannot be proved, give a failing condition for every rule that could conclude it, and for each \
thing that the rule could be about. Then show that each such condition fails.{_BARRED[world]}
FAIL <claim>: sentR needs <condition>; sentS needs <condition>
FAIL <claim>: no rule
End with the line {_ANSWERS[world]}."""
    for world in World
}


def prompt_for(asked: ProblemStatement) -> str:
    sentences = "\n".join([f"sent{number}: {text}" for number, text in enumerate(asked.sentences, 1)])
    task = "Say whether the question holds, given these sentences, and prove your answer."
    return f"{task}\n\n{sentences}\n\nQuestion: {asked.question}\n\n{_FORMATS[asked.world]}"
