"""An answer with its reasons, in English. Text, JSON, HTML, diagrams and a table's reasons are all written from this.

Its nodes cite each other by index, as the steps of a proof do, so a lemma is shared and a cycle needs no special form.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple, Protocol

from sorites.document.sentences import Sentence
from sorites.kernel import CheckedAnswer
from sorites.logic import Answer

if TYPE_CHECKING:
    from sorites.explain.figures import FigureValue
    from sorites.kernel.entailment import CheckedEntailment


class NodeKind(StrEnum):
    FACT = "fact"
    ASSUMPTION = "assumption"
    RULE = "rule"
    WORDING = "wording"  # It follows from the meaning of words alone.
    COMPARISON = "comparison"
    CALCULATION = "calculation"
    UNPROVABLE = "unprovable"
    SUPPOSITION = "supposition"  # in classical logic, of what is to be refuted
    CASE = "case"  # in classical logic, a model or one of its facts
    PROPOSED = "proposed"  # A model cited this sentence, and the kernel has not accepted the proof.


class Checking(StrEnum):
    """What the kernel made of an answer."""

    CHECKED = "checked"
    GUESSED = "guessed"  # It is checked, but against a reading that a model guessed.
    DOCUMENT = "document"  # It is checked, but against what was found in a text that was not written for Sorites.
    UNCHECKED = "unchecked"
    REJECTED = "rejected"


class Authorship(StrEnum):
    """Who wrote a checked proof, where a model was asked for it."""

    MODEL = "model"
    BOTH = "model and engine"  # The engine showed that what the model took to be unprovable is so.
    ENGINE = "engine"  # The model gave a failure chain, which is no refutation.


class Citation(NamedTuple):
    number: int
    sentence: Sentence


class Ground(NamedTuple):
    """The nodes by which one sentence gives a claim, or fails to. One that cites nothing is a matter of wording."""

    citation: Citation | None
    premises: tuple[int, ...]


class ExplanationNode(Protocol):
    """One claim of an explanation."""

    @property
    def kind(self) -> NodeKind: ...

    @property
    def claim(self) -> str:
        """The claim as a sentence."""

    @property
    def note(self) -> str:
        """Where the claim comes from, if nothing is shown below it."""

    @property
    def tentative(self) -> bool: ...

    @property
    def citation(self) -> Citation | None:
        """The sentence that gives the claim."""

    @property
    def nearest_sentence(self) -> Sentence | None:
        """The sentence that a reader would look at first, even if it only fails to give the claim."""

    @property
    def grounds(self) -> Sequence[Ground]: ...

    @property
    def is_shown(self) -> bool:
        """Whether it is worth a reader's time. The kernel also needs claims that go without saying."""

    @property
    def is_evident(self) -> bool:
        """Whether its premises speak for themselves, so that no rule has to be cited for it."""

    @property
    def tells_why_absent(self) -> bool:
        """Whether a reader is told why it is not so, as for a requirement that is met or an exception set aside."""

    @property
    def is_opened(self) -> bool:
        """Whether a reader is shown the rules that fail to give it, even where its absence is a condition."""

    @property
    def is_whole(self) -> bool:
        """Whether it is about every row of a relation. What it rests on would tell a reader no more."""

    @property
    def is_routine(self) -> bool:
        """Whether it only says what kind of thing a figure is of, which one worked sum need not say twice."""

    @property
    def circle(self) -> int | None:
        """The same number for claims that could each only be supported by the next, in a circle."""


def premises_of(node: ExplanationNode) -> list[int]:
    return [index for ground in node.grounds for index in ground.premises]


class Listing(NamedTuple):
    """The answer to a question that asks who, which or what."""

    proved: list[str]
    undecided: list[str]
    contradictory: list[str]


class Proposal(NamedTuple):
    """A model's answer that the kernel rejected, or had no reading to check against."""

    answer: Answer
    reason: str
    is_rejected: bool
    bad_node: int | None = None


class Unused(NamedTuple):
    """A sentence of a document that may bear on an answer, and played no part in it."""

    line: int
    text: str
    status: str


class DocumentNotes(NamedTuple):
    """What an answer from a published text has to say besides its proof."""

    taken_as: str  # the conclusion that the question was matched with
    hedges: Sequence[str]  # of the sentences that the proof cites
    is_unopposed: bool  # whether nothing rules the conclusion out, where nothing grants it
    unused: Sequence[Unused]
    warnings: Sequence[str]


@dataclass(frozen=True)
class Explanation:
    question: str
    evidence: "CheckedAnswer | CheckedEntailment | Proposal"
    nodes: Sequence[ExplanationNode]
    conclusions: Sequence[int]  # the nodes that bear directly on the question
    roots: Sequence[int]  # those of them that explain the answer; the others only rule out a contradiction
    basis: str = ""  # why the answer is what it is, in a few words
    listing: Listing | None = None
    assumptions: Sequence[Sentence] = ()  # those that it uses
    negative_cycle: Sequence[Sentence] = ()  # the sentences that leave it undecided
    is_guessed: bool = False
    asks_for_figure: bool = False
    value: "FigureValue | None" = None
    document: DocumentNotes | None = None
    authorship: Authorship | None = None

    @property
    def answer(self) -> Answer:
        """A rejected proof supports nothing."""
        return Answer.UNKNOWN if self.status is Checking.REJECTED else self.evidence.answer

    @property
    def status(self) -> Checking:
        if isinstance(self.evidence, Proposal):
            return Checking.REJECTED if self.evidence.is_rejected else Checking.UNCHECKED
        if self.document is not None:
            return Checking.DOCUMENT
        return Checking.GUESSED if self.is_guessed else Checking.CHECKED
