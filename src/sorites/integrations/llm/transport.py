"""Sends one request to an endpoint, and retries it for as long as that could help."""

import json
import re
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from threading import Event
from typing import Any

import httpx
import tenacity

from sorites.errors import SoritesError
from sorites.integrations.llm.endpoint import Endpoint, EndpointError

MAX_BYTES = 20_000_000
LONGEST_WAIT = 600  # seconds
# The wait doubles from 0.25–0.5 s up to 15–30 s. Half of it is random, so that threads do not all return at once.
_BACKOFF = tenacity.wait_exponential(multiplier=0.25, max=15) + tenacity.wait_random_exponential(
    multiplier=0.25, max=15
)
# A quota is often counted by the minute, so five of these waits last longer than that.
_QUOTA_BACKOFF = tenacity.wait_exponential(multiplier=2, max=32) + tenacity.wait_random(0, 1)
_BROKEN_OFF = ("error", "abort", "aborted", "cancelled", "timeout", "insufficient_system_resource")  # finish reasons
_NO_CREDIT = re.compile(r"(?i)insufficient[_ ](?:quota|balance|credit|funds)|credit balance")
_THIS_REQUEST = (400, 413, 422)  # statuses that fault one request, such as a prompt that is too long
_PASSING = (408, 409, 425, 429)
_HINTS = {401: "; the key is read from {}", 403: "; the key is read from {}", 404: "; check the URL and the model"}
_DISTINCTIVE = 8  # a shorter key is a placeholder, such as "none", which a reply may hold by chance


class RequestError(SoritesError):
    """This request got no reply. Others may."""


class RejectionError(RequestError):
    """This request got no reply, and would get none if it were sent again."""


class _QuotaError(RequestError):
    """The endpoint limits the rate of requests, and does not say for how long."""


def _wait(state: tenacity.RetryCallState) -> float:
    is_quota = state.outcome is not None and isinstance(state.outcome.exception(), _QuotaError)
    return (_QUOTA_BACKOFF if is_quota else _BACKOFF)(state)


class Transport:
    """Posts requests from any thread. Redirects are not followed, so the key goes to the named host alone."""

    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint, self._key = endpoint, endpoint.key()
        headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {self._key}"} if self._key else {})
        limits = httpx.Limits(max_connections=endpoint.concurrency)
        try:
            self._client = httpx.Client(headers=headers, timeout=endpoint.timeout, limits=limits)
        except (ValueError, ImportError, OSError) as error:
            raise EndpointError(
                f"the environment's proxy or certificates cannot be used ({type(error).__name__})"
            ) from None
        self._not_before = 0.0  # A Retry-After holds back every thread.
        self._wants_completion_tokens = False  # OpenAI's reasoning models reject `max_tokens`.
        self.stopped = Event()

    def close(self) -> None:
        self._client.close()

    def post(self, request: dict[str, Any]) -> dict[str, Any]:
        """Returns a response with a message in it. Raises RequestError or EndpointError."""
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception(_may_pass),
            stop=tenacity.stop_after_attempt(self._endpoint.retries + 1),
            wait=_wait,
            sleep=self._sleep,
            reraise=True,
        )
        if "max_tokens" not in request:
            return retrying(self._attempt, request)
        if not self._wants_completion_tokens:
            try:
                return retrying(self._attempt, request)
            except RejectionError as error:
                if "max_completion_tokens" not in str(error) or "unsupported" not in str(error).lower():
                    raise
                self._wants_completion_tokens = True
        renamed = {"max_completion_tokens" if name == "max_tokens" else name: one for name, one in request.items()}
        return retrying(self._attempt, renamed)

    def _sleep(self, seconds: float) -> None:
        """Waits for `seconds`. Raises RejectionError as soon as the run is stopped."""
        if self.stopped.wait(seconds):
            raise RejectionError("the run was stopped")

    def _await_turn(self) -> None:
        """Waits out every Retry-After, including one that another thread is given in the meantime."""
        self._sleep(0)
        while (wait := self._not_before - time.monotonic()) > 0:
            self._sleep(wait)

    def _attempt(self, request: dict[str, Any]) -> dict[str, Any]:
        self._await_turn()
        response, text = self._exchange(request)
        status = response.status_code
        if response.is_success:
            with suppress(ValueError, RecursionError):
                if choice_in(found := json.loads(text)) is not None:
                    return dict(found)
            raise RequestError(f"the response is not a finished chat completion: {self._excerpt(text)}")
        complaint = f"HTTP {status}: {self._excerpt(text)}"
        if status < 500 and _NO_CREDIT.search(text):
            raise EndpointError(f"the account seems to have no credit left ({complaint})")
        if status in _THIS_REQUEST:
            raise RejectionError(complaint)
        if status < 500 and status not in _PASSING:
            raise EndpointError(
                f"the endpoint answered {complaint}{_HINTS.get(status, '').format(self._endpoint.key_variable)}"
            )
        if (wait := _retry_after(response.headers)) > LONGEST_WAIT:
            raise EndpointError(f"the endpoint asks for a wait of {wait:,.0f} s; run this again then ({complaint})")
        self._not_before = max(self._not_before, time.monotonic() + wait)
        raise _QuotaError(complaint) if status == 429 and not wait else RequestError(complaint)

    def _exchange(self, request: dict[str, Any]) -> tuple[httpx.Response, str]:
        late = RequestError(f"no reply came within {self._endpoint.timeout:g} s")
        deadline, body = time.monotonic() + self._endpoint.timeout, bytearray()
        try:
            with self._client.stream("POST", self._endpoint.address, content=json.dumps(request)) as response:
                for chunk in response.iter_bytes():  # httpx times each read, so a trickle would never time out
                    body += chunk
                    if time.monotonic() > deadline:
                        raise late
                    if len(body) > MAX_BYTES:
                        raise RejectionError(f"the response is longer than {MAX_BYTES:,} bytes")
        except httpx.TimeoutException:
            raise late from None
        except (httpx.InvalidURL, UnicodeError):
            raise EndpointError("the endpoint's URL is not valid") from None
        except httpx.HTTPError as error:
            raise RequestError(f"the connection failed: {self._excerpt(str(error))}") from None
        text = body.decode(errors="replace")
        return response, text.replace(self._key, "[key]") if len(self._key) >= _DISTINCTIVE else text

    def _excerpt(self, text: str) -> str:
        text = re.sub(rf"(?<!\w){re.escape(self._key)}(?!\w)", "[key]", text) if self._key else text
        return " ".join("".join(one if one.isprintable() else " " for one in text[:300]).split()) or "(no text)"


def _may_pass(error: BaseException) -> bool:
    """Returns whether the request that raised `error` is worth sending again."""
    return isinstance(error, RequestError) and not isinstance(error, RejectionError)


def choice_in(response: Any) -> dict[str, Any] | None:
    """Returns the first choice, if it has the shape of a chat completion's and the server did not break it off."""
    match response:
        case {"choices": [{"finish_reason": reason}, *_]} if reason in _BROKEN_OFF:
            return None
        case {"choices": [{"error": error}, *_]} if error:
            return None
        case {"choices": [{"message": dict() as message} as choice, *_]}:
            return dict(choice) if isinstance(message.get("content"), str | list | None) else None
    return None


def _retry_after(headers: httpx.Headers) -> float:
    """Returns the seconds that the headers ask for. Retry-After may give them as a date."""
    with suppress(ValueError):
        return max(0.0, float(headers.get("retry-after-ms", "")) / 1000)
    given = headers.get("retry-after", "")
    with suppress(ValueError):
        return max(0.0, float(given))
    with suppress(ValueError, OverflowError):
        return max(0.0, parsedate_to_datetime(given).timestamp() - time.time())
    return 0.0
