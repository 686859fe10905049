"""Defines the routes that only the page uses. They are no part of the API, and may change with it."""

import json
from importlib.resources import files
from typing import Annotated, Literal

from fastapi import APIRouter, Response
from pydantic import Field
from typing_extensions import TypedDict

from sorites.app.service import page_answers, page_readings, schemas
from sorites.app.service.responses import Abandoned, Limits, Runner, file_response, json_response
from sorites.explain.html import stylesheet

_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


class _Asked(schemas.CheckRequest):
    question: str = ""
    reader: schemas.ReaderName = "grammar"
    prover: Literal["exact", "neural"] = "exact"
    assume: schemas.Assumptions = ()
    replies: schemas.Replies = ()
    files: schemas.Uploads = ()
    columns: schemas.Columns | None = None
    key: schemas.Keys = ()
    claims: schemas.Claims = ()


class _AboutRow(_Asked):
    source: str


class _Expectation(TypedDict):
    question: str
    answer: str


class _Expecting(_Asked):
    expected: Annotated[list[_Expectation], Field(max_length=1000)]


class _Comparing(schemas.DecideRequest):
    proposed: str


def page_router(run: Runner, limits: Limits) -> APIRouter:
    router = APIRouter(include_in_schema=False)

    @router.post("/page/open")
    def opened(upload: schemas.Upload, abandoned: Abandoned) -> Response:
        return json_response(run.upload(page_readings.opened, upload, abandoned))

    @router.post("/page/read")
    def reading(request: _Asked, abandoned: Abandoned) -> Response:
        return json_response(run(page_readings.reading, request, abandoned))

    @router.post("/page/answer")
    def answer(request: _Asked, abandoned: Abandoned) -> Response:
        return json_response(run(page_answers.answer, request, abandoned))

    @router.post("/page/row")
    def row_answer(request: _AboutRow, abandoned: Abandoned) -> Response:
        return json_response(run(page_answers.row_answer, request, abandoned, request.source))

    @router.post("/page/interview")
    def interview_step(request: _Asked, abandoned: Abandoned) -> Response:
        return json_response(run(page_answers.interview_step, request, abandoned))

    @router.post("/page/expected")
    def expectations(request: _Expecting, abandoned: Abandoned) -> Response:
        return json_response(run(page_answers.expectations, request, abandoned, request.expected))

    @router.post("/page/compare")
    def comparison(request: _Comparing, abandoned: Abandoned) -> Response:
        limits.check_text(request.proposed)
        return file_response(
            run(page_answers.comparison, request, abandoned, request.proposed), request.format, "changes"
        )

    assets = {one.name: one.read_text(encoding="utf-8") for one in (files(__package__) / "static").iterdir()}
    assets["proof.css"] = stylesheet()
    assets["limits.js"] = f"export const LIMITS = {json.dumps(limits._asdict())};"

    @router.get("/")
    @router.get("/page/{name}")
    async def asset(name: str = "index.html") -> Response:
        if name not in assets:
            return Response("Not Found", 404)
        return Response(assets[name], headers=_HEADERS, media_type=_TYPES[name.rpartition(".")[2]])

    return router
