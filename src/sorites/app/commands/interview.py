"""Defines `sorites interview`."""

import os
import sys
from typing import Annotated

import typer

from sorites.app import options, terminal
from sorites.app.endpoint import with_endpoint_options
from sorites.app.loading import check_output, inputs, rulebook_with
from sorites.errors import FileError, SoritesError
from sorites.explain import text
from sorites.explain.verdict import explanation_of
from sorites.files import is_same
from sorites.integrations.llm.endpoint import Endpoint
from sorites.logic import World
from sorites.printable import printable_line
from sorites.queries.interview.progress import Asked, Reply
from sorites.queries.interview.replies import load_replies, save_replies
from sorites.queries.interview.steps import Step
from sorites.queries.interview.wording import ReplyError, ReplyKind
from sorites.rulebook import Rulebook

UNFINISHED = 1  # the exit status
_HINTS = {ReplyKind.YES_OR_NO: "yes/no", ReplyKind.FIGURE: "a figure", ReplyKind.DATE: "a date"}
_HELP = "You can also reply \"don't know\", or type 'why', 'back' or 'quit'."


@with_endpoint_options
def interview(
    rulebook: options.RulebookArgument,
    question: Annotated[str, typer.Argument(help="A yes/no question, or one for a figure.")],
    facts: options.FactsOption = None,
    column: options.ColumnOption = None,
    key: options.KeyOption = None,
    assume: options.AssumeOption = None,
    load: Annotated[str | None, typer.Option(metavar="FILE", help="Start from these saved replies.")] = None,
    save: Annotated[str | None, typer.Option(metavar="FILE", help="Keep the replies here, after each one.")] = None,
    today: options.TodayOption = None,
    world: options.WorldOption = World.CLOSED,
    reader: options.ReaderOption = "grammar",
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the last step as JSON, and ask on standard error.")
    ] = False,
    endpoint: Endpoint | None = None,
) -> None:
    """Ask for what the rules need to know, until one question is settled."""
    originals = [rulebook, *(facts or ())]
    if "-" in (*originals, load, save):
        raise FileError("an interview uses standard input and output itself, so its files need names")
    if save:
        check_output(save, originals)
    given = inputs(rulebook, facts, column, key, assume, today, reader)
    book = rulebook_with(rulebook, given, world, None, reader, endpoint)
    if save and os.path.isfile(save) and os.path.getsize(save) and not (load and is_same(load, save)):
        raise FileError(f"{save}: it exists already; add --load to go on from it, or choose another name")
    conversation = _Conversation(book, question, save, to_errors=as_json)
    step = conversation.run(load_replies(load) if load else [])
    if as_json:
        terminal.print_json(step.as_dict())
    elif step.verdict is not None:
        terminal.warn(f"question: {warning}" for warning in step.verdict.warnings if warning not in conversation.warned)
        terminal.print_proof(text.lines(explanation_of(step.verdict)))
    if step.verdict is None:
        kept = f" Its replies are in {printable_line(save)}." if save and step.replies else ""
        typer.echo(f"The interview is not finished.{kept}", err=True)
        raise typer.Exit(UNFINISHED)


class _Conversation:
    def __init__(self, book: Rulebook, question: str, save: str | None, to_errors: bool) -> None:
        self._book, self._question, self._save, self._to_errors = book, question, save, to_errors
        self.warned: set[str] = set()

    def run(self, replies: list[Reply]) -> Step:
        """Asks until the answer is settled or the user leaves, and returns the last step."""
        step = self._step(replies)
        if step.next is None:
            return step
        self._say(f"{_HELP}\n")
        while (asked := step.next) is not None:
            typed = self._typed(asked, len(step.replies) + 1)
            command = typed.lower()
            if command in ("quit", "q", "exit"):
                break
            if command in ("why", "why?", "?"):
                self._say(f"   {printable_line(asked.why)}")
            elif command in ("back", "b", "undo") and step.replies:
                step = self._step(list(step.replies[:-1]))
            elif command in ("back", "b", "undo"):
                self._say("   This is the first question.")
            else:
                step = self._after(step, Reply(asked.text, typed))
        if step.verdict is not None:
            self._say("")
        return step

    def _after(self, step: Step, reply: Reply) -> Step:
        try:
            return self._step([*step.replies, reply])
        except ReplyError as error:
            self._say(f"   {printable_line(str(error))}")
            return step
        except SoritesError:  # The question is refused, given this reply, which is kept all the same.
            self._keep([*step.replies, reply])
            raise

    def _step(self, replies: list[Reply]) -> Step:
        step = self._book.interview(self._question, replies)
        self._keep(replies)
        terminal.warn(warning for warning in step.warnings if warning not in self.warned)
        self.warned.update(step.warnings)
        return step

    def _keep(self, replies: list[Reply]) -> None:
        if self._save and (replies or os.path.exists(self._save)):
            save_replies(self._save, self._question, replies)

    def _typed(self, asked: Asked, number: int) -> str:
        typer.echo(f"{number}. {printable_line(asked.text)} [{_HINTS[asked.kind]}] ", nl=False, err=self._to_errors)
        try:
            line = sys.stdin.buffer.readline().decode(errors="replace") if sys.stdin else ""
        except KeyboardInterrupt:
            line = ""
        if not line or not sys.stdin.isatty():  # A terminal would have shown the line, and its end.
            self._say(printable_line(line.strip()))
        return line.strip() if line else "quit"

    def _say(self, line: str) -> None:
        typer.echo(line, err=self._to_errors)
