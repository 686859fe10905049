"""Defines `sorites grade`."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

import typer

from sorites.app import options, terminal
from sorites.errors import SoritesError, needing
from sorites.files import check_writable, is_same
from sorites.problems.layouts import Layout, Records

if TYPE_CHECKING:
    from sorites.scoring.grading.submissions import Submission

_BATCH = 2000  # completions


def grade(
    problems: Annotated[str, typer.Argument(help="A file or folder from `sorites generate`, or a benchmark file.")],
    completions: Annotated[str, typer.Argument(help='JSON Lines or Parquet, of {"id", "completion"}.')],
    as_json: Annotated[bool, typer.Option("--json", help="Print each grade, as one object a line.")] = False,
    output: Annotated[
        str | None, typer.Option("--output", "-o", help="Write each grade to a .jsonl or .parquet file.")
    ] = None,
    thinking: Annotated[bool, typer.Option("--thinking", help="The prompts ended in an open <think>.")] = False,
    partial_credit: Annotated[
        bool, typer.Option("--partial-credit", help="Reward valid steps towards the goal in a proof that is not valid.")
    ] = False,
    ray: options.RayOption = False,
) -> None:
    """Grade language models' replies: the answer, and every step of the proof."""
    from sorites.problems.records import records
    from sorites.scoring.grading.submissions import graded, submissions

    if output is not None and (as_json or is_same(output, problems) or is_same(output, completions)):
        raise SoritesError("give --json or -o, not both" if as_json else f"{output}: that would overwrite the input")
    path = "-" if as_json else output
    if ray:
        path = options.shard_folder(output)
    layout = Layout.PARQUET if ray else Layout.of(path or "-")
    if not ray and path not in (None, "-"):
        check_writable(str(path))
    given = submissions(problems, completions)
    batches = [given[start : start + _BATCH] for start in range(0, len(given), _BATCH)]
    summary = _Summary()
    tracked = batches if path == "-" else terminal.tracked(batches, "Grading", len(batches))
    blocks = (summary.add(graded(batch, thinking, partial_credit)) for batch in tracked)
    if ray:
        with needing("ray", "--ray"):
            from sorites.integrations.ray import write_shards
        write_shards(str(path), batches, partial(_shard, thinking=thinking, partial_credit=partial_credit))
        summary.add(records(str(path)))
    elif path is None:
        for _ in blocks:  # Grading is lazy, and only the summary is wanted.
            pass
    else:
        layout.write(path, (layout.pack(block, _table) for block in blocks))
    typer.echo("\n".join(summary.lines()), err=path == "-")


def _shard(batch: "Sequence[Submission]", thinking: bool, partial_credit: bool) -> Any:
    from sorites.scoring.grading.submissions import graded

    return _table(graded(batch, thinking, partial_credit))


def _table(grades: Records) -> Any:
    from sorites.scoring.grading.columns import grade_table

    return grade_table(grades)


class _Summary:
    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._reward = 0.0

    def add(self, grades: Iterable[Mapping[str, Any]]) -> list[Mapping[str, Any]]:
        kept = list(grades)
        self._reward += sum(one["reward"] for one in kept)
        self._counts.update(map(_outcome, kept))
        return kept

    def lines(self) -> Iterator[str]:
        total = self._counts.total()
        noun = "completion" if total == 1 else "completions"
        yield f"mean reward {self._reward / total:.3f} over {total:,} {noun}"
        for outcome in _OUTCOMES:
            yield f"{self._counts[outcome]:>9,}  {self._counts[outcome] / total:6.1%}  {outcome}"


_PROVED = "right, with a valid proof"
_UNPROVED = "right, without one"
_WRONG = "wrong"
_OUTCOMES = (_PROVED, _UNPROVED, _WRONG, "unparseable", "unfinished")


def _outcome(grade: Mapping[str, Any]) -> str:
    if grade["answer"] is None:
        return str(grade["status"])
    if not grade["answer_correct"]:
        return _WRONG
    return _PROVED if grade["proof_valid"] else _UNPROVED
