"""Puts many conversations to an endpoint, a few at a time, and asks for nothing that it has a reply to."""

import json
from collections.abc import Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from hashlib import sha256
from threading import Lock
from typing import Any, NamedTuple

from sorites.errors import SoritesError
from sorites.integrations.llm.endpoint import Endpoint, EndpointError
from sorites.integrations.llm.log import ReplyLog
from sorites.integrations.llm.transport import RejectionError, RequestError, Transport, choice_in
from sorites.problems.exercise.reply import Status, text_of

Messages = list[dict[str, str]]

_MOST_FAILURES = 8  # in a row, each after all its retries
_MOST_REJECTIONS = 30  # in a row, since a few prompts may just be too long


class Completion(NamedTuple):
    text: str
    trouble: Status | None = None
    reason: str = ""


class Client:
    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint, self._log, self._lock = endpoint, ReplyLog(endpoint.replies), Lock()
        self._has_replied, self._failures, self._rejections = False, 0, 0
        self._fatal: SoritesError | None = None

    def complete(self, conversations: Iterable[tuple[str, Messages]]) -> Generator[Completion, None, None]:
        """Yields a completion for each conversation, in order.

        Each conversation comes with a name for the log. Raises EndpointError if the endpoint is unusable.
        """
        transport, pool = Transport(self._endpoint), ThreadPoolExecutor(self._endpoint.concurrency)
        futures: dict[str, Future[Completion]] = {}
        digests = []
        self._fatal = None
        try:
            for name, messages in conversations:
                request = {"model": self._endpoint.model, "messages": messages, **self._endpoint.parameters}
                digest = sha256(json.dumps([self._endpoint.address, request], sort_keys=True).encode()).hexdigest()
                digests.append(digest)
                if digest not in futures:
                    futures[digest] = pool.submit(self._completion, transport, name, digest, request)
            for number, digest in enumerate(digests, 1):
                completion = futures[digest].result()
                if self._fatal is not None:
                    raise self._fatal
                if number == len(digests) and not self._has_replied:
                    raise EndpointError(f"no request got a reply. The last: {completion.reason}")
                yield completion
        finally:
            transport.stopped.set()
            pool.shutdown(cancel_futures=True)  # Requests that are under way are paid for, so their replies are kept.
            transport.close()

    def _completion(self, transport: Transport, name: str, digest: str, request: dict[str, Any]) -> Completion:
        try:
            if choice_in(response := self._log.responses.get(digest)) is None:
                response = transport.post(request)
                text, trouble, _ = _read(response)
                self._log.keep(
                    digest, response, {"id": name, "completion": None if trouble else text, "request": request}
                )
                self._failures = self._rejections = 0
            self._has_replied = True
            return _read(response)
        except SoritesError as error:
            with self._lock:
                self._fatal = self._fatal or (self._too_many(error) if isinstance(error, RequestError) else error)
                if self._fatal is not None:
                    transport.stopped.set()
            return Completion("", Status.FAILED, str(error))

    def _too_many(self, error: RequestError) -> EndpointError | None:
        """Counts a failed request, and returns the error that ends the run if too many have failed."""
        if isinstance(error, RejectionError):
            self._rejections += 1
            hopeless = self._rejections >= _MOST_REJECTIONS
        else:
            self._failures += 1
            hopeless = self._failures >= _MOST_FAILURES
        return EndpointError(f"one request after another fails. The last: {error}") if hopeless else None


def _read(response: Any) -> Completion:
    choice = choice_in(response) or {}
    try:
        text = text_of({"role": "assistant", "content": choice["message"].get("content")})
    except SoritesError:
        text = ""
    if choice.get("finish_reason") in ("length", "content_filter"):
        cause = "at the limit on tokens" if choice["finish_reason"] == "length" else "by a content filter"
        return Completion(text, Status.CUT_OFF, f"the reply was cut off {cause}")
    return Completion(text) if text.strip() else Completion("", Status.EMPTY, "the reply has no content")
