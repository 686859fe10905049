"""`sorites mcp`, through the SDK's own client, which holds each result to its tool's schema."""

import asyncio
import json
import sys

from mcp import Client, StdioServerParameters
from support.command import sorites as run
from support.server import HEAVY, HEAVY_QUESTION

BOOK = "Every member who has paid can vote.\nInes is a member."
ASKED = {"rulebook": BOOK, "question": "Can Ines vote?"}


async def conversation():
    server = StdioServerParameters(command=sys.executable, args=["-m", "sorites", "mcp", "--timeout", "3"])
    async with Client(server) as client:
        tools = {tool.name: tool for tool in (await client.list_tools()).tools}
        assert list(tools) == ["check_rulebook", "prove", "why_not", "interview", "decide"]
        assert all(tool.output_schema["required"] and tool.annotations.read_only_hint for tool in tools.values())

        async def result(tool, **arguments):
            return (await client.call_tool(tool, arguments)).structured_content

        async def error(tool, **arguments):
            reply = await client.call_tool(tool, arguments)
            assert reply.is_error
            return reply.content[0].text

        checked = await result("check_rulebook", rulebook=f"{BOOK}\nMost members have paid.")
        assert (checked["ok"], [one["line"] for one in checked["refusals"]]) == (False, [3])

        why = await result("why_not", **ASKED)
        assert (why["answer"], why["missing"]) == ("false", [["Ines has paid."]])
        assert why["why_not"][0]["conditions"] == ["nothing shows that Ines has paid"]
        assert "nothing states or concludes 'has paid'" in why["rulebook_warnings"][0]

        assert "the limit of 3 s" in await error("prove", rulebook=HEAVY, question=HEAVY_QUESTION)
        assert "line 1, column 1" in await error("prove", rulebook="Most cats purr.", question="Is Tom a cat?")
        assert "no argument 'assumptions'" in await error("prove", **ASKED, assumptions=["Ines has paid."])
        assert "yes/no" in await error("why_not", rulebook=BOOK, question="Who can vote?")

        lease = {"rulebook": "The deadline is 10 days after today.", "question": "When is the deadline?"}
        assert (await result("prove", **lease, today="2031-03-05"))["value"]["amount"] == "2031-03-15"
        assert (await result("why_not", **lease))["missing_figures"] == ["today's date"]

        asked = (await result("interview", **ASKED))["next"]["question"]
        ended = await result("interview", **ASKED, replies=[{"question": asked, "reply": "yes"}])
        assert (asked, ended["verdict"]["answer"]) == ("Has Ines paid?", "true")

        rows = [{"member": "Ann", "paid": "yes"}, {"member": "Bob", "paid": "no"}]
        decided = await result("decide", rulebook=BOOK, rows=rows, claims=["can vote"])
        assert [(one["name"], one["answer"]) for one in decided["decisions"]][:2] == [("Ann", "true"), ("Bob", "false")]
        assert "rows" in await error("decide", rulebook=BOOK, rows=["members.csv"])

        printed = run("prove", "-", "Can Ines vote?", "--assume", "Ines has paid.", "--json", stdin=BOOK).stdout
        assert await result("prove", **ASKED, assume=why["missing"][0]) == json.loads(printed)


def test_an_agent_checks_proves_and_asks_why_not():
    asyncio.run(conversation())
