"""Runs the job for an HTTP request within the server's limits, and makes a response of its result."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable
from threading import Event
from typing import Annotated, Any, NamedTuple, TypeVar

from fastapi import Depends, Request, Response

from sorites.app.service import jobs, schemas
from sorites.app.service.isolation import Isolation
from sorites.errors import LimitError

T = TypeVar("T")

FILE_TYPES = {
    "json": "application/json",
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
_WITH_FILES = 8  # times the usual limit on time


class Limits(NamedTuple):
    text: int  # bytes of a request that holds no files, and of a rulebook in one that may
    upload: int  # bytes of a request that may hold files

    def check_text(self, text: str) -> None:
        if len(text.encode(errors="replace")) > self.text:
            raise LimitError(f"the rulebook is larger than the {self.text:,} bytes that this server takes")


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


class Runner:
    def __init__(self, isolation: Isolation, limits: Limits) -> None:
        self._isolation, self._limits = isolation, limits

    def __call__(self, job: Callable[..., T], body: schemas.CheckRequest, abandoned: Event, *further: Any) -> T:
        self._limits.check_text(body.rulebook)
        request = jobs.Request(**body.model_dump(include=set(jobs.Request._fields)))
        patience = _WITH_FILES if request.files else 1
        return self._isolation.run(job, request, *further, abandoned=abandoned, patience=patience)

    def upload(self, job: Callable[..., T], upload: schemas.Upload, abandoned: Event) -> T:
        return self._isolation.run(job, upload.model_dump(), abandoned=abandoned, patience=_WITH_FILES)


def json_response(content: Any, status: int = 200, headers: dict[str, str] | None = None) -> Response:
    """Returns a JSON response in ASCII, since JSON can spell half of a surrogate pair, and UTF-8 cannot."""
    return Response(json.dumps(content), status, headers, "application/json")


def file_response(body: bytes, form: str, name: str) -> Response:
    headers = {} if form == "json" else {"Content-Disposition": f'attachment; filename="{name}.{form}"'}
    return Response(body, headers=headers, media_type=FILE_TYPES[form])
