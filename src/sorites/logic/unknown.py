"""Facts that may or may not hold, as an empty cell or an ambiguous wording gives them.

The well-founded semantics already has a third truth value. So an unknown fact becomes a rule with one more condition,
which is undefined because it holds only if it does not. Whatever hangs on the fact is then undefined too, and all else
is settled as before.
"""

from collections.abc import Sequence
from typing import NamedTuple

from sorites.logic.origins import FromLink
from sorites.logic.predicates import Undefined
from sorites.logic.rules import Absent, Positive, Rule
from sorites.logic.terms import Literal

UNDEFINED = Literal(Undefined(), ())
_UNDEFINED_RULE = Rule(UNDEFINED, (Absent(UNDEFINED),), FromLink("unknown fact"))


class Unknown(NamedTuple):
    """Wherever the body of `rule` holds, its head is not known to be false. That does not make it true."""

    rule: Rule

    def guarded(self) -> Rule:
        return self.rule._replace(body=(*self.rule.body, Positive(UNDEFINED)))


def rules_for(unknowns: Sequence[Unknown]) -> list[Rule]:
    return [_UNDEFINED_RULE, *map(Unknown.guarded, unknowns)] if unknowns else []
