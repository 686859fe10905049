"""Defines the options that name a language model, which several commands share."""

import inspect
import json
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

import typer

from sorites.errors import SoritesError
from sorites.integrations.llm.endpoint import Endpoint

LLM = "llm"  # in place of a prover's or a reader's name
REPLIES = "sorites-replies.jsonl"


def _option(*names: str, **settings: Any) -> Any:
    return typer.Option(*names, rich_help_panel="Language model", **settings)


def _endpoint(
    url: Annotated[
        str | None,
        _option("--endpoint", envvar="OPENAI_BASE_URL", metavar="URL", help="Such as http://127.0.0.1:8000/v1."),
    ] = None,
    model: Annotated[str | None, _option(metavar="NAME", help="As the endpoint knows it.")] = None,
    key_variable: Annotated[
        str, _option(metavar="NAME", help="The variable that holds the key.")
    ] = Endpoint.key_variable,
    replies: Annotated[
        str | None,
        _option(metavar="FILE", help=f"Keeps raw replies, and reuses them. To reason, the default is {REPLIES}."),
    ] = None,
    concurrency: Annotated[int, _option(min=1, max=1024, help="Requests at once.")] = Endpoint.concurrency,
    timeout: Annotated[float, _option(help="Seconds for one request.")] = Endpoint.timeout,
    retries: Annotated[int, _option(min=0, help="After a 429, a 5xx, a timeout or garbage.")] = Endpoint.retries,
    max_tokens: Annotated[int | None, _option(min=1, help="By default, the endpoint's own.")] = None,
    temperature: Annotated[float | None, _option(min=0, max=10, help="By default, the endpoint's own.")] = None,
    parameter: Annotated[
        list[str] | None, _option(metavar="NAME=VALUE", help="Any other field of the request.")
    ] = None,
    answer_only: Annotated[bool, _option("--answer-only", help="To reason: ask for one word, and no proof.")] = False,
) -> Endpoint:
    if not url or not model:
        raise SoritesError(f"'{LLM}' needs --endpoint URL and --model NAME; there is no default")
    named = {"max_tokens": max_tokens, "temperature": temperature}
    parameters = dict(map(_parameter, parameter or ())) | {name: one for name, one in named.items() if one is not None}
    return Endpoint(
        url,
        model,
        key_variable=key_variable,
        replies=replies,
        concurrency=concurrency,
        timeout=timeout,
        retries=retries,
        parameters=parameters,
        answer_only=answer_only,
    )


def _parameter(text: str) -> tuple[str, Any]:
    """Parses NAME=VALUE. The value is read as JSON if it can be, and otherwise as text."""
    name, equals, value = text.partition("=")
    if not (name and equals):
        raise typer.BadParameter("write it as NAME=VALUE, such as top_p=0.9", param_hint="--parameter")
    try:
        return name, json.loads(value)
    except (ValueError, RecursionError):
        return name, value


def with_endpoint_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the language model's options to `command`, since Typer has no option groups.

    The command is passed `endpoint` if one of its reasoners, or its reader, is 'llm'.
    """
    shared, own = inspect.signature(_endpoint).parameters, inspect.signature(command)

    @wraps(command)
    def run(**given: Any) -> None:
        settings = {name: given.pop(name, parameter.default) for name, parameter in shared.items()}
        reasons = LLM in (given.get("prover"), *given.get("reasoners", ()))
        if not reasons and given.get("reader") not in (LLM, f"document+{LLM}"):
            if settings["model"] or settings["replies"]:
                raise SoritesError(f"--model and --replies go with a reasoner or reader called '{LLM}'")
            return command(**given)
        settings["replies"] = settings["replies"] or (REPLIES if reasons else None)
        return command(**given, endpoint=_endpoint(**settings))

    kept = [parameter for name, parameter in own.parameters.items() if name != "endpoint"]
    run.__signature__ = own.replace(parameters=[*kept, *shared.values()])  # type: ignore[attr-defined]
    run.__annotations__ = {one.name: one.annotation for one in (*kept, *shared.values())}
    return run
