"""Deduction over rules written in English, with proofs that are checked."""

from importlib import import_module
from typing import TYPE_CHECKING

# Each is imported at its first use, so that a command or a trainer's worker starts with only what it needs.
_HOMES = {
    "Answer": "logic",
    "Endpoint": "integrations.llm.endpoint",
    "Grade": "scoring.grading.grader",
    "ReadError": "errors",
    "Rulebook": "rulebook",
    "SoritesError": "errors",
    "Verdict": "explain.verdict",
    "audit": "auditing",
    "compare": "comparing",
    "generate": "problems.generating",
    "grade": "scoring.grading.grader",
    "read": "rulebook",
}
__all__ = list(_HOMES)

if TYPE_CHECKING:
    from sorites.auditing import audit as audit
    from sorites.comparing import compare as compare
    from sorites.errors import ReadError as ReadError
    from sorites.errors import SoritesError as SoritesError
    from sorites.explain.verdict import Verdict as Verdict
    from sorites.integrations.llm.endpoint import Endpoint as Endpoint
    from sorites.logic import Answer as Answer
    from sorites.problems.generating import generate as generate
    from sorites.rulebook import Rulebook as Rulebook
    from sorites.rulebook import read as read
    from sorites.scoring.grading.grader import Grade as Grade
    from sorites.scoring.grading.grader import grade as grade
else:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'sorites' has no attribute {name!r}")
        return globals().setdefault(name, getattr(import_module(f"sorites.{_HOMES[name]}"), name))

    def __dir__() -> list[str]:
        return sorted({*globals(), *_HOMES})
