"""Wraps an endpoint as a reasoner, which is given the same prompt that generated problems have."""

from collections.abc import Iterator, Sequence
from contextlib import closing

from sorites.integrations.llm.client import Client
from sorites.integrations.llm.endpoint import Endpoint
from sorites.problems.exercise.prompt import prompt_for
from sorites.problems.exercise.reply import Reply, read_reply
from sorites.problems.problem import Problem
from sorites.scoring.reasoner import Attempt


class EndpointReasoner:
    def __init__(self, endpoint: Endpoint) -> None:
        self._client = Client(endpoint)

    def attempt(self, problems: Sequence[Problem]) -> Iterator[Attempt]:
        asked = ((problem.id, [{"role": "user", "content": prompt_for(problem)}]) for problem in problems)
        with closing(self._client.complete(asked)) as completions:
            for text, trouble, reason in completions:
                reply = read_reply(text) if trouble is None else Reply(trouble, reason=reason)
                yield Attempt(reply.answer, refusal=reply.reason, reply=reply)
