"""What the transport sends again, how often and how soon, against a local fake."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from email.utils import formatdate

import pytest
from support.fake_endpoint import Raw, in_turn, serving

from sorites.errors import SoritesError
from sorites.integrations.llm.endpoint import Endpoint, EndpointError
from sorites.integrations.llm.transport import RejectionError, RequestError, Transport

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
        *((status, RequestError, 3) for status in (408, 409, 425, 429, 500, 503)),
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
