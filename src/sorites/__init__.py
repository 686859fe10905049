"""Deduction over rules written in English, with proofs that are checked."""

from sorites.auditing import audit
from sorites.errors import ReadError, SoritesError
from sorites.logic import Answer
from sorites.rulebook import Rulebook, read
from sorites.verdict import Verdict

__all__ = ["Answer", "ReadError", "Rulebook", "SoritesError", "Verdict", "audit", "read"]
