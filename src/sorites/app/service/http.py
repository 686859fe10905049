"""Defines the HTTP routes. Each hands its work to a process of its own."""

from collections.abc import Sequence
from dataclasses import asdict
from importlib.metadata import version
from types import FrameType
from typing import Any

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send

from sorites.app.service import jobs, schemas
from sorites.app.service.isolation import BusyError, Isolation, TooHeavyError
from sorites.app.service.page_routes import page_router
from sorites.app.service.responses import FILE_TYPES, Abandoned, Limits, Runner, file_response, json_response
from sorites.errors import ReadError, SoritesError

_FAILURES: dict[int | str, dict[str, Any]] = {
    413: {"description": "The body is too large."},
    422: {"model": schemas.Failure, "description": "The request is unreadable, invalid or too heavy."},
    429: {"model": schemas.Failure, "description": "It is heavy, and so are several others."},
}


class Server(uvicorn.Server):
    def __init__(self, isolation: Isolation, limits: Limits, hosts: Sequence[str]) -> None:
        super().__init__(
            uvicorn.Config(
                _app(isolation, limits, hosts),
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


class _BodyLimits:
    """Gives the routes that take files the larger limit."""

    def __init__(self, app: ASGIApp, limits: Limits) -> None:
        self._for_text, self._for_files = (RequestBodyLimitMiddleware(app, limit) for limit in limits)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope.get("path", "")
        takes_files = path == "/api/decide" or path.startswith("/page/")
        await (self._for_files if takes_files else self._for_text)(scope, receive, send)


def _app(isolation: Isolation, limits: Limits, hosts: Sequence[str]) -> FastAPI:
    # FastAPI's own pages of documentation load their scripts from a CDN.
    app = FastAPI(title="Sorites", version=version("sorites"), docs_url=None, redoc_url=None)
    app.add_middleware(_BodyLimits, limits=limits)
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=hosts)
    app.exception_handler(SoritesError)(_refused)
    app.exception_handler(400)(_undecodable)
    app.exception_handler(RequestValidationError)(_invalid)
    run = Runner(isolation, limits)

    @app.post("/api/prove", response_model=schemas.Proved, responses=_FAILURES, operation_id="prove")
    def prove(request: schemas.ProveRequest, abandoned: Abandoned) -> Response:
        """Answers a question, as `sorites prove --json` does."""
        return json_response(run(jobs.prove, request, abandoned))

    @app.post("/api/check", response_model=schemas.Checked, responses=_FAILURES, operation_id="check")
    def check(request: schemas.CheckRequest, abandoned: Abandoned) -> Response:
        """Says how each sentence is read or why it is refused, and looks for faults in the rulebook."""
        return json_response(run(jobs.check, request, abandoned))

    @app.post("/api/interview", response_model=schemas.InterviewStep, responses=_FAILURES, operation_id="interview")
    def interview(request: schemas.InterviewRequest, abandoned: Abandoned) -> Response:
        """Takes the replies so far, and gives the next question or the verdict. It keeps nothing between requests."""
        return json_response(run(jobs.interview, request, abandoned))

    as_files: dict[int | str, dict[str, Any]] = {200: {"content": {FILE_TYPES[form]: {} for form in ("csv", "xlsx")}}}

    @app.post("/api/decide", response_model=schemas.Decided, responses=_FAILURES | as_files, operation_id="decide")
    def decide(request: schemas.DecideRequest, abandoned: Abandoned) -> Response:
        """Decides each row of some tables, as `sorites decide` does."""
        return file_response(run(jobs.decide_as_file, request, abandoned), request.format, "decisions")

    app.include_router(page_router(run, limits))
    return app


async def _refused(_: Request, error: SoritesError) -> Response:
    kind = {ReadError: "unreadable", TooHeavyError: "too_heavy", BusyError: "busy"}.get(type(error), "invalid")
    refusals = list(map(asdict, error.refusals)) if isinstance(error, ReadError) else []
    failure = {"error": kind, "detail": str(error), "refusals": refusals}
    return json_response(failure, 429, {"Retry-After": "5"}) if kind == "busy" else json_response(failure, 422)


async def _invalid(request: Request, error: RequestValidationError) -> Response:
    faults = [f"{'.'.join(map(str, one['loc'][1:])) or 'the body'}: {one['msg']}" for one in error.errors()[:10]]
    if "json" not in request.headers.get("content-type", ""):
        faults = ["send JSON, with the header 'Content-Type: application/json'"]
    elif error.errors()[0]["type"] == "json_invalid":
        faults = ["the body is not valid JSON"]
    return await _refused(request, SoritesError("; ".join(faults)))


async def _undecodable(request: Request, _: Exception) -> Response:
    return await _refused(request, SoritesError("the body is not valid JSON in UTF-8"))
