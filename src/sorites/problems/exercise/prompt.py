"""Writes the prompt, which has the same form whatever the answer is, and so does not give it away."""

from sorites.logic import World
from sorites.problems.problem import Problem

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
_CLASSICAL_LOGIC = (
    'Use classical logic. "Or" includes both, unless it says "but not both". The answer is true if the question holds'
    " in every case that fits the sentences, false if it holds in none, and otherwise unknown."
)
_CLASSICAL_FORMAT = f"""{_CLASSICAL_LOGIC}

Write "Proof:", and then only the steps that you need, one a line.
A step cites one rule and the premises that it needs: a fact's number, or else a claim that you have shown, in words.
sentR & sentF & <claim> -> <claim>
To reason by cases, suppose a claim, reach a contradiction, and conclude the opposite. Suppositions may be nested.
Suppose <claim>
sentR & <claim> -> contradiction
So <the opposite claim>
For unknown, give instead two cases that fit every sentence: one in which the question holds, and one in which it does \
not. List all that the question's subject is. Whatever you leave out is taken to be false.
Case: <claim>; <claim>
End with the line {_ANSWERS[World.OPEN]}."""
_MEANINGS = {
    World.CLOSED: "A claim that cannot be proved is false.",
    World.OPEN: "Rules run forwards only. If neither a claim nor its negation can be proved, the answer is unknown.",
}


def prompt_for(asked: Problem) -> str:
    sentences = "\n".join([f"sent{number}: {text}" for number, text in enumerate(asked.sentences, 1)])
    task = "Say whether the question holds, given these sentences, and prove your answer."
    form = _CLASSICAL_FORMAT if asked.is_classical else _FORMATS[asked.world]
    return f"{task}\n\n{sentences}\n\nQuestion: {asked.question}\n\n{form}"


def short_prompt_for(asked: Problem) -> str:
    """Returns a prompt that asks for no proof, for models that are too small to follow the format of one."""
    meaning = _CLASSICAL_LOGIC if asked.is_classical else _MEANINGS[asked.world]
    words = "true or false" if asked.world is World.CLOSED else "true, false or unknown"
    claim = asked.question.rstrip(".")
    return f'{" ".join(asked.sentences)}\n\n{meaning}\nIs "{claim}" {words}? Reply with one word.'
