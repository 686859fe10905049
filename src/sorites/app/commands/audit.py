"""Defines `sorites audit`."""

import sys
from contextlib import redirect_stdout
from typing import Annotated

import typer

from sorites.app import options, terminal
from sorites.app.endpoint import LLM, with_endpoint_options
from sorites.files import check_writable
from sorites.integrations.llm.endpoint import Endpoint
from sorites.problems.simplelogic.words import vocabulary
from sorites.reasoners import choose_reasoner


@with_endpoint_options
def audit(
    reasoners: Annotated[
        list[str],
        typer.Argument(help="exact, neural, looped, llm, a model's folder, or FILE.py:FUNCTION. Several are compared."),
    ],
    count: Annotated[int, typer.Option("--count", "-n", min=2, help="Problems for each sampler and depth.")] = 20,
    seed: Annotated[int, typer.Option(help="The same seed gives the same problems.")] = 0,
    sampler: Annotated[
        list[str] | None,
        typer.Option(help="Repeatable. Default: SimpleLogic's eight. Or ruletaker, ruletaker-open, classical."),
    ] = None,
    data: Annotated[list[str] | None, typer.Option(metavar="FILE", help="Problems of your own; repeatable.")] = None,
    limit: Annotated[int | None, typer.Option(min=1, help="Take a random sample of this many from each file.")] = None,
    depth: Annotated[str, typer.Option(help="A depth or a range of them.")] = "0-6",
    max_sentences: options.MaxSentencesOption = None,
    released: options.ReleasedOption = False,
    vocab: options.VocabOption = None,
    as_json: options.JsonOption = False,
    html: Annotated[str | None, typer.Option(metavar="FILE", help="Also write a page with a heat map.")] = None,
    endpoint: Endpoint | None = None,
) -> None:
    """Test whether a reasoner reasons, under distribution shift."""
    from sorites.scoring.audit.plan import Plan

    depths, words = options.number_range(depth, "--depth"), vocabulary(vocab)
    plan = Plan(sampler or None, data or (), depths, count, seed, limit, max_sentences, released, words)
    if html:
        check_writable(html)
    from rich.console import Console

    from sorites.scoring.audit.report import AuditReport
    from sorites.scoring.audit.results import examine
    from sorites.scoring.audit.suite import build_suite

    with redirect_stdout(sys.stderr):  # A user's function may print.
        chosen = dict(
            (endpoint.model, choose_reasoner(endpoint)) if endpoint and name == LLM else (name, choose_reasoner(name))
            for name in reasoners
        )
        suite = build_suite(plan, terminal.tracked)
        results = [examine(name, reasoner, suite, terminal.tracked) for name, reasoner in chosen.items()]
    report = AuditReport(suite, results)
    if as_json:
        terminal.print_json(report.as_dict())
    else:
        Console(width=None if sys.stdout.isatty() else 120).print(report)
    if html:
        terminal.write_document(html, [report.html()])
