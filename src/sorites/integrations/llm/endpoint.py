"""Describes where a language model is, and how to ask it."""

import os
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any
from urllib.parse import urlsplit

from sorites.errors import SoritesError


class EndpointError(SoritesError):
    """Stops the run, since no later request would fare better."""


@dataclass(frozen=True)
class Endpoint:
    """Names an OpenAI-compatible chat endpoint. The key is read from the environment when needed, and is not stored."""

    url: str
    model: str
    _: KW_ONLY
    key_variable: str = "OPENAI_API_KEY"
    replies: str | os.PathLike[str] | None = None  # a file that keeps each reply, so that none is paid for twice
    concurrency: int = 4
    timeout: float = 300
    retries: int = 5
    parameters: Mapping[str, Any] = field(default_factory=dict)  # of each request, such as max_tokens
    answer_only: bool = False  # as a reasoner, it is asked for one word and no proof

    def __post_init__(self) -> None:
        try:
            parts = urlsplit(self.url)
            usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except (ValueError, AttributeError):
            usable = False
        if not usable or not self.url.isprintable():
            raise SoritesError("the endpoint is a URL such as http://127.0.0.1:8000/v1")
        if parts.username is not None:
            raise SoritesError(f"the endpoint's URL must hold no password; put the key into {self.key_variable}")
        if self.concurrency < 1 or self.retries < 0 or not 0 < self.timeout <= 86_400:
            raise SoritesError("the concurrency is at least 1, the retries at least 0, and the timeout at most a day")
        if taken := sorted({"model", "messages", "stream", "n"}.intersection(self.parameters)):
            raise SoritesError(f"the request's '{taken[0]}' cannot be set as a parameter")

    @property
    def address(self) -> str:
        parts = urlsplit(self.url)
        return parts._replace(
            path=parts.path.rstrip("/").removesuffix("/chat/completions") + "/chat/completions"
        ).geturl()

    def key(self) -> str:
        key = os.environ.get(self.key_variable, "").strip()
        if not (key.isascii() and key.isprintable()):
            raise EndpointError(f"{self.key_variable} holds a character that no key has")
        return key
