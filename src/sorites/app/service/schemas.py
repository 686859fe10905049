"""The shapes of requests and results, for OpenAPI and for MCP. The tests hold real results to them."""

from typing import Annotated, Any, Literal, NotRequired

from pydantic import BaseModel, ConfigDict, Field, StrictBool, StrictFloat, StrictInt
from typing_extensions import TypedDict

RulebookText = Annotated[
    str,
    Field(
        description="Facts and rules in English, as text or Markdown.",
        examples=["Every member who has paid can vote. Ines is a member. Ines has paid."],
    ),
]
QuestionText = Annotated[
    str,
    Field(
        description="A statement, or a yes/no, who, which, what, how much or when question.",
        examples=["Can Ines vote?"],
    ),
]
WorldName = Annotated[
    Literal["closed", "open"], Field(description="Closed: what is not provable is false. Open: it is unknown.")
]
AnyWorldName = Annotated[
    Literal["closed", "open", "classical"],
    Field(description="Closed: what is not provable is false. Open: it is unknown. Classical: first-order logic."),
]
Assumptions = Annotated[tuple[str, ...], Field(description="Sentences to suppose. They override facts.")]
Today = Annotated[
    str | None,
    Field(description="Today's date, in place of the rulebook's. The clock is never read.", examples=["2031-03-05"]),
]
ReaderName = Annotated[
    Literal["grammar", "document"],
    Field(description="Grammar: strict rules. Document: a text as it is published, which may be HTML."),
]
AnyReaderName = Annotated[
    Literal["grammar", "document", "formulas"],
    Field(description="Grammar: strict rules. Document: a text as it is published. Formulas: first-order logic."),
]
Rows = Annotated[
    list[dict[str, Any]],
    Field(description="A table, as one object for each row.", min_length=1, max_length=10_000),
]
Claims = Annotated[
    tuple[str, ...], Field(description="Such as 'is eligible' or 'net pay'. The default is each last conclusion.")
]
AnswerName = Literal["true", "false", "unknown", "contradictory"]


class CheckRequest(BaseModel):
    model_config = ConfigDict(extra="forbid")  # a misspelt "world" would change the answer without a word

    rulebook: RulebookText
    world: AnyWorldName = "closed"
    today: Today = None


class ProveRequest(CheckRequest):
    question: QuestionText
    prover: Literal["exact", "neural"] = "exact"
    assume: Assumptions = ()
    why_not: bool = False
    missing: bool = False
    reader: AnyReaderName = "grammar"


class Reply(TypedDict):
    question: Annotated[str, Field(description="As an earlier step asked it.")]
    reply: Annotated[
        StrictBool | StrictInt | StrictFloat | str | None, Field(description="Yes, no, a figure, a date or don't know.")
    ]


Replies = Annotated[tuple[Reply, ...], Field(description="All the replies so far.")]


class InterviewRequest(CheckRequest):
    world: WorldName = "closed"
    question: QuestionText
    replies: Replies = ()
    assume: Assumptions = ()
    reader: ReaderName = "grammar"


class Upload(BaseModel):
    """A table, or a file of sentences, in any format that `--facts` takes. Give its `text` or its `base64`."""

    model_config = ConfigDict(extra="forbid")

    name: Annotated[str, Field(min_length=1, max_length=255, description="Only a label.", examples=["members.csv"])]
    text: str | None = None
    base64: str | None = None


Uploads = Annotated[tuple[Upload, ...], Field(max_length=20)]
Columns = Annotated[dict[str, str], Field(description="What a header means. With no wording, it is left out.")]
Keys = Annotated[tuple[str, ...], Field(description="The columns that identify a row, or 'row'.")]


class DecideRequest(CheckRequest):
    world: WorldName = "closed"
    files: Uploads = ()
    rows: Rows | None = None
    claims: Claims = ()
    columns: Columns = {}
    key: Keys = ()
    assume: Assumptions = ()
    format: Literal["json", "csv", "xlsx"] = "json"
    wide: Annotated[bool, Field(description="For CSV and XLSX: one row for each thing.")] = False
    reasons: Annotated[bool, Field(description="For JSON: if false, each reason is left empty.")] = True


class Refusal(TypedDict):
    """A sentence that is not read. A question has line 0."""

    sentence: str
    line: int
    column: int
    offset: int
    reason: str
    rewrite: str
    origin: str


class Failure(TypedDict):
    error: Literal["unreadable", "invalid", "too_heavy", "busy"]
    detail: str
    refusals: list[Refusal]


class _Sourced(TypedDict):
    sentence: int | None
    line: int | None
    source: str | None


class Obstacle(_Sourced):
    """A rule that could have concluded a claim, and the step that blocks it."""

    step: int


class Step(_Sourced):
    """It cites other steps by their indexes."""

    kind: Literal[
        "fact",
        "assumption",
        "rule",
        "wording",
        "comparison",
        "calculation",
        "unprovable",
        "proposed",
        "supposition",
        "case",
    ]
    text: str
    tentative: bool
    premises: list[int]
    obstacles: NotRequired[list[Obstacle]]


class Reason(TypedDict):
    """A rule that could have concluded a claim, and all its conditions that fail."""

    claim: str
    source: str
    applies: bool | None
    conditions: list[str]


class Figure(TypedDict):
    amount: Annotated[str, Field(description="A plain decimal in the unit, or an ISO date.")]
    unit: str | None
    text: str


class StatedObstacle(TypedDict):
    fact: str
    source: str
    nearest: Annotated[str | None, Field(description="The nearest figure that would meet the condition.")]


class UnusedSentence(TypedDict):
    """A sentence of a document that may bear on the answer, and played no part."""

    line: int
    text: str
    status: str


class _Answered(TypedDict):
    question: str
    answer: AnswerName
    checked: Annotated[bool, Field(description="Whether the kernel accepted the proof.")]
    warnings: Annotated[list[str], Field(description="Such as a sentence that may change this answer.")]


RulebookWarnings = Annotated[list[str], Field(description="Such as a condition that nothing meets.")]


class Verdict(_Answered):
    version: int
    status: Literal["checked", "document", "unchecked", "rejected"]
    proved_by: NotRequired[
        Annotated[Literal["model", "model and engine", "engine"], Field(description="Where a model was asked.")]
    ]
    taken_as: NotRequired[Annotated[str, Field(description="The conclusion of a document that was matched.")]]
    hedges: NotRequired[list[str]]
    unopposed: NotRequired[Annotated[bool, Field(description="Nothing rules it out, and nothing grants it.")]]
    unread: NotRequired[list[UnusedSentence]]
    answers: NotRequired[Annotated[list[str], Field(description="The names, for who, which or what.")]]
    value: NotRequired[Annotated[Figure | None, Field(description="The figure that is asked for, if it is known.")]]
    undecided: NotRequired[list[str]]
    contradictory: NotRequired[list[str]]
    proof: list[Step]
    conclusions: Annotated[list[int], Field(description="The indexes of the steps that settle the question.")]
    proof_text: str | None
    assumptions: list[str]
    cycle: list[int]
    trace: list[str]


class Proved(Verdict):
    rulebook_warnings: RulebookWarnings
    guesses: list[dict[str, Any]]
    why_not: NotRequired[list[Reason]]
    missing: NotRequired[list[list[str]]]
    missing_complete: NotRequired[bool]
    missing_figures: NotRequired[list[str]]
    obstacles: NotRequired[list[StatedObstacle]]
    reason: NotRequired[str]
    proposed_answer: NotRequired[AnswerName]
    bad_step: NotRequired[int | None]


class WhyNot(_Answered):
    rulebook_warnings: RulebookWarnings
    why_not: list[Reason]
    missing: Annotated[list[list[str]], Field(description="Sets of further facts. Any one would make it true.")]
    missing_complete: bool
    missing_figures: Annotated[list[str], Field(description="The figures that the answer needs, and nothing gives.")]
    obstacles: Annotated[list[StatedObstacle], Field(description="The stated facts that stand in the way.")]


class NextQuestion(TypedDict):
    question: str
    kind: Literal["yes_or_no", "figure", "date"]
    why: str


class InterviewStep(TypedDict):
    """It has the `next` question until it is `done`, and then the `verdict`."""

    version: int
    question: str
    replies: list[Reply]
    done: bool
    next: NextQuestion | None
    verdict: Verdict | None
    warnings: list[str]


class Decision(TypedDict):
    version: int
    name: str
    source: str
    question: str
    answer: Annotated[AnswerName | None, Field(description="Null if the question is refused for this row.")]
    reason: str
    checked: bool
    warnings: list[str]
    value: Figure | None


class Decided(TypedDict):
    version: int
    decisions: list[Decision]
    counts: dict[str, int]
    rulebook_warnings: RulebookWarnings


class Finding(TypedDict):
    kind: Literal[
        "contradiction", "cycle", "impossible", "unmet", "near-duplicate", "overlap", "gap", "two-values", "no-value"
    ]
    message: str
    sources: list[str]


class ReadSentence(TypedDict):
    line: int
    column: int
    text: str
    refused: bool
    rules: Annotated[list[str], Field(description="How it is read. Provisional, while any sentence is refused.")]


class Checked(TypedDict):
    version: int
    ok: bool
    refusals: list[Refusal]
    findings: list[Finding]
    warnings: list[str]
    sentences: list[ReadSentence]
