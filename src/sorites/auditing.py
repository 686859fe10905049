"""Audits a reasoner from Python."""

import os
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from sorites.integrations.llm.endpoint import Endpoint

if TYPE_CHECKING:
    from sorites.scoring.audit.report import AuditReport


def audit(
    reasoner: str | os.PathLike[str] | Endpoint | Callable[[list[str], str], Any],
    *,
    samplers: Sequence[str] | None = None,
    depths: range = range(7),
    count: int = 20,
    seed: int = 0,
    max_sentences: int | None = None,
    released: bool = False,
    vocab: str | os.PathLike[str] | None = None,
    data: str | os.PathLike[str] | Sequence[str | os.PathLike[str]] = (),
    limit: int | None = None,
) -> "AuditReport":
    """Runs `sorites audit` on a name, a folder, an Endpoint, or a function of the sentences and the question."""
    # These are imported here so that `import sorites` does not load Numba.
    from sorites.problems.simplelogic.words import vocabulary
    from sorites.reasoners import choose_reasoner
    from sorites.scoring.audit.plan import Plan
    from sorites.scoring.audit.report import AuditReport
    from sorites.scoring.audit.results import examine
    from sorites.scoring.audit.suite import build_suite

    source = os.fspath(reasoner) if isinstance(reasoner, os.PathLike) else reasoner
    if isinstance(samplers, str):
        samplers = [samplers]
    files = [os.fspath(data)] if isinstance(data, str | os.PathLike) else [os.fspath(path) for path in data]
    words = vocabulary(None if vocab is None else os.fspath(vocab))
    plan = Plan(samplers, files, depths, count, seed, limit, max_sentences, released, words)
    name = source if isinstance(source, str) else getattr(source, "__name__", type(source).__name__)
    name = source.model if isinstance(source, Endpoint) else name
    chosen, suite = choose_reasoner(source), build_suite(plan)
    return AuditReport(suite, [examine(name, chosen, suite)])
