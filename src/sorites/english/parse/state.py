"""The only state that is shared while one parse is built into a Statement."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sorites.english.parse.chart import Node
from sorites.english.parse.statement import Clause, Clauses, Mention, Predicates
from sorites.english.parse.tokens import Token
from sorites.english.trouble import TroubleError


class NestedBuilders(NamedTuple):
    """The functions that build a larger phrase which is nested in a smaller one.

    English is recursive: a clause has a verb phrase, whose object has a relative clause, and so on. The modules import
    each other one way only, from clauses down to words, and call back up through this table. builder.py fills it in.
    """

    mention: Callable[["BuildState", Node], Mention]
    subject: Callable[["BuildState", Node], Mention]
    relative: Callable[["BuildState", Node], Predicates]
    clauses: Callable[["BuildState", Node], Clauses]


@dataclass(slots=True)
class BuildState:
    """The inputs of one build, what it has found out, and what earlier clauses leave for later ones."""

    tokens: Sequence[Token]
    nested: NestedBuilders
    second_way: bool  # take the less likely meaning wherever the parse has two

    has_two_ways: bool = False
    penalty: int = 0  # is added to the cost of a parse that is English, but unlikely
    doubt: TroubleError | None = None  # refuses the sentence if this parse is the one that is chosen

    asides: list[Clause] = field(default_factory=list)  # extra facts, such as what "a cat called Fig" says of Fig
    joint_subject: bool = False  # the subject in hand is two things, so "the same town" is any town that they share
    last_names: Node | None = None  # the list of names that was the last subject, which "they" may stand for

    def takes_second_way(self) -> bool:
        """Records that the parse has two meanings here, and returns whether this build takes the second.

        For example, "glass" is one thing or a kind of thing, and "containing" is simple or progressive.
        """
        self.has_two_ways = True
        return self.second_way
