"""Defines the tools that an agent gets over the Model Context Protocol."""

from collections.abc import Callable
from importlib.metadata import version
from typing import Any, cast

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

from sorites.app.service import jobs
from sorites.app.service.isolation import Isolation
from sorites.app.service.schemas import (
    AnyReaderName,
    AnyWorldName,
    Assumptions,
    Checked,
    Claims,
    Decided,
    InterviewStep,
    Proved,
    QuestionText,
    ReaderName,
    Replies,
    Rows,
    RulebookText,
    Today,
    WhyNot,
    WorldName,
)
from sorites.errors import SoritesError

_INSTRUCTIONS = """Sorites answers questions about rules written in English, with proofs that are checked.
Write plain sentences, such as "Ann is a nurse.", "Ann is 34 years old.", "Every nurse who has a badge can enter the \
ward." and "A member can borrow books unless they are suspended." It knows no synonyms, so say one thing one way.
Rules may work out amounts, totals and dates: "A driver's fee is their hours times $6.50." Ask "What is Ann's fee?", \
and read `value`. What it cannot read it refuses, and suggests a rewrite. Rules run forwards only, unless `world` is \
"classical", which also reasons by contraposition and by cases.
In the closed world, whatever cannot be proved is false, so heed each warning: it may point at a slip in the wording.
For a policy as it is published, set `reader` to "document". Where facts are lacking, use `interview`."""


class _StrictServer(MCPServer):
    async def call_tool(self, name: str, arguments: dict[str, Any], *others: Any, **named: Any) -> Any:
        """Refuses an unknown argument. The SDK would drop it, so a misspelling could change the answer."""
        for tool in await self.list_tools():
            known = tool.input_schema["properties"]
            if tool.name == name and (strange := sorted(arguments.keys() - known)):
                raise ToolError(f"there is no argument '{strange[0]}'; {name} takes {', '.join(known)}")
        return await super().call_tool(name, arguments, *others, **named)


def create_server(isolation: Isolation) -> MCPServer:
    server = _StrictServer("sorites", instructions=_INSTRUCTIONS, version=version("sorites"), log_level="WARNING")
    tool = server.tool(annotations=ToolAnnotations(read_only_hint=True, idempotent_hint=True, open_world_hint=False))

    def run(job: Callable[..., Any], *arguments: Any) -> Any:
        try:
            return isolation.run(job, *arguments)
        except SoritesError as error:
            raise ToolError(str(error)) from error

    @tool
    def check_rulebook(rulebook: RulebookText, world: AnyWorldName = "closed", today: Today = None) -> Checked:
        """Shows how each sentence is read or why it is refused. Finds contradictions, cycles and unmet conditions."""
        return cast(Checked, run(jobs.check, jobs.Request(rulebook, world=world, today=today)))

    @tool
    def prove(
        rulebook: RulebookText,
        question: QuestionText,
        world: AnyWorldName = "closed",
        assume: Assumptions = (),
        today: Today = None,
        reader: AnyReaderName = "grammar",
    ) -> Proved:
        """Answers a question about a rulebook, with a checked proof whose steps cite its lines."""
        request = jobs.Request(rulebook, question, world, assume=assume, today=today, reader=reader)
        return cast(Proved, run(jobs.prove, request))

    @tool
    def why_not(
        rulebook: RulebookText,
        question: QuestionText,
        world: WorldName = "closed",
        assume: Assumptions = (),
        today: Today = None,
    ) -> WhyNot:
        """For a yes/no question that is not proved: the conditions that fail, and the facts that would make it true.

        For a figure that is unknown: the figures that it needs.
        """
        fields = run(
            jobs.prove, jobs.Request(rulebook, question, world, assume=assume, today=today, why_not=True, missing=True)
        )
        if "why_not" not in fields:
            raise ToolError("this takes a yes/no question, such as 'Is Ann eligible?'")
        return cast(WhyNot, {name: fields[name] for name in WhyNot.__annotations__})

    @tool
    def interview(
        rulebook: RulebookText,
        question: QuestionText,
        replies: Replies = (),
        world: WorldName = "closed",
        assume: Assumptions = (),
        today: Today = None,
        reader: ReaderName = "grammar",
    ) -> InterviewStep:
        """Gives the next thing to ask the user, or the verdict. Call it again with each reply added."""
        request = jobs.Request(rulebook, question, world, assume=assume, today=today, reader=reader, replies=replies)
        return cast(InterviewStep, run(jobs.interview, request))

    @tool
    def decide(
        rulebook: RulebookText, rows: Rows, claims: Claims = (), world: WorldName = "closed", today: Today = None
    ) -> Decided:
        """Decides claims, or works out figures, for each row of a table, with checked reasons."""
        request = jobs.Request(rulebook, world=world, today=today, rows=rows, claims=claims)
        return cast(Decided, run(jobs.decide, request))

    return server
