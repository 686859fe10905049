"""Defines the HTTP routes. Each hands its work to a process of its own."""

import asyncio
import json
from collections.abc import AsyncIterator, Sequence
from dataclasses import asdict
from importlib.metadata import version
from importlib.resources import files
from threading import Event
from types import FrameType
from typing import Annotated, Any

import uvicorn
from fastapi import Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.middleware.trustedhost import TrustedHostMiddleware

from sorites.app.service import jobs, schemas
from sorites.app.service.isolation import BusyError, Isolation, TooHeavyError
from sorites.errors import ReadError, SoritesError
from sorites.explain.html import stylesheet

_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
_FAILURES: dict[int | str, dict[str, Any]] = {
    413: {"description": "The body is too large."},
    422: {"model": schemas.Failure, "description": "The request is unreadable, invalid or too heavy."},
    429: {"model": schemas.Failure, "description": "It is heavy, and so are several others."},
}


class Server(uvicorn.Server):
    def __init__(self, isolation: Isolation, max_bytes: int, hosts: Sequence[str]) -> None:
        super().__init__(
            uvicorn.Config(
                _app(isolation, max_bytes, hosts),
                log_level="warning",
                timeout_keep_alive=75,
                timeout_graceful_shutdown=3,
            )
        )
        self._isolation = isolation

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self._isolation.stopping.set()
        super().handle_exit(sig, frame)
        self.force_exit = False  # A second Ctrl-C would cut off the requests, each with a traceback.


async def _abandoned(request: Request) -> AsyncIterator[Event]:
    async def watch() -> None:
        await request.receive()  # The body has been read, so this is the client's leaving.
        event.set()

    event, watching = Event(), asyncio.create_task(watch())
    try:
        yield event
    finally:
        watching.cancel()


Abandoned = Annotated[Event, Depends(_abandoned, scope="function")]


def _app(isolation: Isolation, max_bytes: int, hosts: Sequence[str]) -> FastAPI:
    # FastAPI's own pages of documentation load their scripts from a CDN.
    app = FastAPI(title="Sorites", version=version("sorites"), docs_url=None, redoc_url=None)
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=max_bytes)
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=hosts)
    app.exception_handler(SoritesError)(_refused)
    app.exception_handler(400)(_undecodable)
    app.exception_handler(RequestValidationError)(_invalid)

    @app.post("/api/prove", response_model=schemas.Proved, responses=_FAILURES, operation_id="prove")
    def prove(request: schemas.ProveRequest, abandoned: Abandoned) -> Response:
        """Answers a question, as `sorites prove --json` does."""
        return _json(isolation.run(jobs.prove, jobs.Request(**dict(request)), abandoned=abandoned))

    @app.post("/api/check", response_model=schemas.Checked, responses=_FAILURES, operation_id="check")
    def check(request: schemas.CheckRequest, abandoned: Abandoned) -> Response:
        """Says how each sentence is read or why it is refused, and looks for faults in the rulebook."""
        return _json(isolation.run(jobs.check, request.rulebook, request.world, request.today, abandoned=abandoned))

    @app.post("/api/interview", response_model=schemas.InterviewStep, responses=_FAILURES, operation_id="interview")
    def interview(request: schemas.InterviewRequest, abandoned: Abandoned) -> Response:
        """Takes the replies so far, and gives the next question or the verdict. It keeps nothing between requests."""
        asked = jobs.Request(**request.model_dump(exclude={"replies"}))
        return _json(isolation.run(jobs.interview, asked, request.replies, abandoned=abandoned))

    @app.post("/page/answer", include_in_schema=False)
    def explore(request: schemas.ProveRequest, abandoned: Abandoned) -> Response:
        return _json(isolation.run(jobs.explore, jobs.Request(**dict(request)), abandoned=abandoned))

    assets = {one.name: one.read_text(encoding="utf-8") for one in (files(__package__) / "static").iterdir()}
    assets["proof.css"] = stylesheet()

    @app.get("/", include_in_schema=False)
    @app.get("/page/{name}", include_in_schema=False)
    async def asset(name: str = "index.html") -> Response:
        if name not in assets:
            return Response("Not Found", 404)
        return Response(assets[name], headers=_PAGE_HEADERS, media_type=_TYPES[name.rpartition(".")[2]])

    return app


def _json(content: Any, status: int = 200, headers: dict[str, str] | None = None) -> Response:
    """Returns a JSON response in ASCII, since JSON can spell half of a surrogate pair, and UTF-8 cannot."""
    return Response(json.dumps(content), status, headers, "application/json")


async def _refused(_: Request, error: SoritesError) -> Response:
    kind = {ReadError: "unreadable", TooHeavyError: "too_heavy", BusyError: "busy"}.get(type(error), "invalid")
    refusals = list(map(asdict, error.refusals)) if isinstance(error, ReadError) else []
    failure = {"error": kind, "detail": str(error), "refusals": refusals}
    return _json(failure, 429, {"Retry-After": "5"}) if kind == "busy" else _json(failure, 422)


async def _invalid(request: Request, error: RequestValidationError) -> Response:
    faults = [f"{'.'.join(map(str, one['loc'][1:])) or 'the body'}: {one['msg']}" for one in error.errors()[:10]]
    if "json" not in request.headers.get("content-type", ""):
        faults = ["send JSON, with the header 'Content-Type: application/json'"]
    elif error.errors()[0]["type"] == "json_invalid":
        faults = ["the body is not valid JSON"]
    return await _refused(request, SoritesError("; ".join(faults)))


async def _undecodable(request: Request, _: Exception) -> Response:
    return await _refused(request, SoritesError("the body is not valid JSON in UTF-8"))
