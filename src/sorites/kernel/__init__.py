"""Proof steps and their checks. With `logic`, this is all that a checked answer trusts."""

from sorites.kernel.answers import CheckedAnswer, judge, judge_each
from sorites.kernel.checks import check
from sorites.kernel.derivations import applied_rule

__all__ = ["CheckedAnswer", "applied_rule", "check", "judge", "judge_each"]
