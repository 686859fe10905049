"""Wraps an endpoint as a reasoner, which is given the same prompt that generated problems have."""

from collections.abc import Iterator, Sequence
from contextlib import closing

from sorites.integrations.llm.client import Client
from sorites.integrations.llm.endpoint import Endpoint
from sorites.problems.exercise.prompt import prompt_for, short_prompt_for
from sorites.problems.exercise.reply import Reply, read_reply, read_short_reply
from sorites.problems.problem import Problem
from sorites.scoring.reasoner import Attempt


class EndpointReasoner:
    def __init__(self, endpoint: Endpoint) -> None:
        self._client = Client(endpoint)
        self._prompt = short_prompt_for if endpoint.answer_only else prompt_for
        self._read = read_short_reply if endpoint.answer_only else read_reply

    def attempt(self, problems: Sequence[Problem]) -> Iterator[Attempt]:
        asked = ((problem.id, [{"role": "user", "content": self._prompt(problem)}]) for problem in problems)
        with closing(self._client.complete(asked)) as completions:
            for text, trouble, reason in completions:
                reply = self._read(text) if trouble is None else Reply(trouble, reason=reason)
                yield Attempt(reply.answer, refusal=reply.reason, reply=reply)
