"""What the transport sends again, how often and how soon, against a local fake."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from email.utils import formatdate

import pytest
from support.fake_endpoint import Raw, chat, in_turn, serving

from sorites.errors import SoritesError
from sorites.integrations.llm.client import Client
from sorites.integrations.llm.endpoint import Endpoint, EndpointError
from sorites.integrations.llm.transport import RejectionError, RequestError, Transport, _QuotaError

REQUEST = {"messages": [{"role": "user", "content": "Hello"}]}


@contextmanager
def connected(*replies, retries):
    with serving(in_turn(*replies)) as server:
        endpoint = Endpoint(server.url, "fake", key_variable="SORITES_TEST_KEY", retries=retries)
        with closing(Transport(endpoint)) as transport:
            yield server, transport


def record_waits(transport, monkeypatch):
    """Makes the transport skip its waits, and returns the list that they are added to."""
    waits = []
    monkeypatch.setattr(transport.stopped, "wait", lambda seconds: waits.append(seconds) if seconds else None)
    return waits


@pytest.mark.parametrize(
    ("status", "error", "sent"),
    [
        *((status, RequestError, 3) for status in (408, 409, 425, 500, 503)),
        (429, _QuotaError, 3),
        *((status, RejectionError, 1) for status in (400, 413, 422)),
        *((status, EndpointError, 1) for status in (401, 404)),
    ],
)
def test_only_a_passing_fault_is_sent_again(monkeypatch, status, error, sent):
    with connected(Raw(status), retries=2) as (server, transport):
        record_waits(transport, monkeypatch)
        with pytest.raises(SoritesError, match=f"HTTP {status}") as caught:
            transport.post(REQUEST)
    assert (caught.type, len(server.requests)) == (error, sent)


def test_the_wait_doubles_up_to_half_a_minute(monkeypatch):
    with connected(Raw(500), retries=9) as (_, transport):
        waits = record_waits(transport, monkeypatch)
        with pytest.raises(RequestError):
            transport.post(REQUEST)
    for wait, longest in zip(waits, [0.5, 1, 2, 4, 8, 16, 30, 30, 30], strict=True):
        assert longest / 2 <= wait <= longest
    assert len(set(waits[-3:])) == 3


def test_a_retry_after_date_holds_back_other_requests_too():
    until = int(time.time()) + 3
    busy = Raw(429, headers=[("Retry-After", formatdate(until, usegmt=True))])
    with connected(busy, "Hello", retries=0) as (_, transport):
        with pytest.raises(RequestError):
            transport.post(REQUEST)
        transport.post(REQUEST)
        assert time.time() >= until - 0.05


def test_stopping_ends_a_wait_and_sends_nothing_more():
    busy = Raw(429, headers=[("Retry-After", "30")])
    with connected(busy, retries=5) as (server, transport), ThreadPoolExecutor(1) as pool:
        future = pool.submit(transport.post, REQUEST)
        while not (server.requests or future.done()):
            time.sleep(0.01)
        transport.stopped.set()
        with pytest.raises(RequestError, match="the run was stopped"):
            future.result(timeout=10)
        with pytest.raises(RequestError, match="the run was stopped"):
            transport.post(REQUEST)
    assert len(server.requests) == 1


def test_the_usual_retries_outlast_a_quota_of_a_minute(monkeypatch):
    with connected(Raw(429), retries=Endpoint.retries) as (_, transport):
        waits = record_waits(transport, monkeypatch)
        with pytest.raises(RequestError):
            transport.post(REQUEST)
    assert sum(waits) > 60


def test_a_wait_in_milliseconds_is_honoured():
    with connected(Raw(429, headers=[("retry-after-ms", "900")]), "Hi", retries=1) as (server, transport):
        transport.post(REQUEST)
    assert server.requests[1]["at"] - server.requests[0]["at"] >= 0.9


@pytest.mark.parametrize("reason", ["error", "abort", "insufficient_system_resource"])
def test_a_reply_that_the_server_broke_off_is_asked_for_again(monkeypatch, reason):
    with connected(chat("Answer: true", reason), "Answer: false", retries=1) as (_, transport):
        record_waits(transport, monkeypatch)
        assert transport.post(REQUEST)["choices"][0]["message"]["content"] == "Answer: false"


@pytest.mark.parametrize(
    "reply", [Raw(400, "Your credit balance is too low"), Raw(429, '{"code": "insufficient_quota"}')]
)
def test_an_account_with_no_credit_stops_the_run(reply):
    with connected(reply, retries=3) as (server, transport), pytest.raises(EndpointError, match="no credit"):
        transport.post(REQUEST)
    assert len(server.requests) == 1


def test_the_limit_on_tokens_is_renamed_for_a_model_that_asks():
    complaint = Raw(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")
    with connected(complaint, "Hi", retries=0) as (server, transport):
        for _ in range(2):
            transport.post({**REQUEST, "max_tokens": 9})
    limits = [(one.get("max_tokens"), one.get("max_completion_tokens")) for one in server.requests]
    assert limits == [(9, None), (None, 9), (None, 9)]


def test_rejections_that_start_in_the_middle_of_a_run_stop_it():
    with serving(in_turn("Hi", Raw(400))) as server, pytest.raises(EndpointError, match="one request after another"):
        client = Client(Endpoint(server.url, "fake", key_variable="SORITES_TEST_KEY", concurrency=1))
        list(client.complete((str(number), [{"role": "user", "content": str(number)}]) for number in range(60)))
    assert len(server.requests) < 40
