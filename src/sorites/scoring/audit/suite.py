"""Draws the problems of an audit. They depend on its settings and seed, and not on the reasoner."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count as counting
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from sorites.errors import SoritesError
from sorites.logic import World
from sorites.problems.formats import load
from sorites.problems.problem import Problem, sample
from sorites.problems.samplers.classical import ClassicalSampler
from sorites.problems.samplers.dials import Dials
from sorites.problems.samplers.lanes import LaneSampler
from sorites.problems.samplers.stream import QuestionSampler
from sorites.problems.simplelogic.sampler import Sampler
from sorites.problems.simplelogic.settings import Balance, Settings
from sorites.scoring.audit import variants
from sorites.scoring.audit.items import Item, PuzzleItem, TextItem
from sorites.scoring.audit.plan import Plan
from sorites.scoring.audit.shortcut import Shortcut
from sorites.scoring.audit.surface import SurfaceShortcut
from sorites.scoring.audit.text_variants import edits_of
from sorites.scoring.audit.trials import Track, untracked

_EDITED_ONE_IN = 4
_SHORTCUT_SHARE = 25  # it learns from this many times as many puzzles as it is tested on
_SURFACE_SHARE = 2  # the same for other problems, which take far longer to draw

_SAMPLERS: dict[str, QuestionSampler] = {
    "ruletaker": LaneSampler(Dials()),
    "ruletaker-open": LaneSampler(Dials(), World.OPEN),
    "classical": ClassicalSampler(Dials()),
}


class Case(NamedTuple):
    sampler: str  # or the path of a file
    depth: int | None
    item: Item
    shortcut_is_right: bool
    edits: Mapping[str, Item]  # of "flipped", "renamed" and "reordered"; only some cases have any


@dataclass(frozen=True)
class Suite:
    plan: Plan
    cases: list[Case] = field(default_factory=list)
    unrestricted: list[Item] = field(default_factory=list)  # of any size, where `cases` are limited in size
    left_out: list[str] = field(default_factory=list)  # samplers that reach none of the depths
    sources: list[dict[str, Any]] = field(default_factory=list)  # the settings of all but SimpleLogic's samplers


def build_suite(plan: Plan, track: Track = untracked) -> Suite:
    suite, last_error = Suite(plan), SoritesError("none of the problems is so small")
    for name in track(plan.samplers, "Sampling", len(plan.samplers)):
        before = len(suite.cases)
        if name in _SAMPLERS:
            _add_generated(suite, name)
        else:
            assert plan.settings is not None
            try:
                _add_puzzles(suite, replace(plan.settings, samplers=(name,), balance=Balance.BOTH))
            except SoritesError as error:
                last_error = error
        if len(suite.cases) == before:
            suite.left_out.append(name)
    for path in track(plan.files, "Reading", len(plan.files)):
        _add_file(suite, path)
    if not suite.cases:
        raise last_error
    return suite


def _add_puzzles(suite: Suite, settings: Settings) -> None:
    seed, sampler = suite.plan.seed, Sampler(settings, strict=False)
    suite.cases.extend(_puzzle_cases(sampler, suite.plan.count, seed))
    if settings.max_sentences:
        whole = Sampler(replace(settings, max_sentences=None), strict=False).within("test")
        examples = whole.examples(f"coverage {seed}", 2 * len(whole.depths))
        suite.unrestricted.extend(PuzzleItem(one.puzzle, settings.chain_limit) for one in examples)


def _puzzle_cases(sampler: Sampler, count: int, seed: int) -> Iterator[Case]:
    size, settings = count * len(sampler.depths), sampler.settings
    shortcut = Shortcut(sampler.within("train").examples(f"shortcut {seed}", _SHORTCUT_SHARE * size))
    rng = Random(f"edits {settings.samplers} {seed}")
    for place, example in enumerate(sampler.within("test").examples(f"audit {seed}", size)):
        puzzle, edits = example.puzzle, {}
        if place < size / _EDITED_ONE_IN:  # These are the first rounds, each of which has every depth and label.
            edits["renamed"] = variants.renamed(rng, puzzle, settings.words)
            edits["reordered"] = variants.reordered(rng, puzzle)
            if flipped := variants.flipped(rng, puzzle, sampler.depths[-1]):
                edits["flipped"] = flipped
        items = {name: PuzzleItem(one, settings.chain_limit) for name, one in edits.items()}
        is_guessed = shortcut.guess(puzzle) == example.label
        yield Case(example.sampler, example.depth, PuzzleItem(puzzle, settings.chain_limit), is_guessed, items)


def _add_generated(suite: Suite, name: str) -> None:
    plan, sampler = suite.plan, _SAMPLERS[name]
    depths = [depth for depth in plan.depths if depth or name != "classical"]

    def drawn(use: str, count: int) -> Iterator[Problem]:
        for depth in depths:
            theories = (sampler.questions(f"{use}-{plan.seed}-{depth}-{number}", depth) for number in counting())
            yield from islice((one.problem for questions in theories for one in questions), count)

    suite.sources.append(sampler.settings | {"name": name, "depth": f"{plan.depths[0]}-{plan.depths[-1]}"})
    shortcut = SurfaceShortcut(drawn("shortcut", _SURFACE_SHARE * plan.count))
    _add_problems(suite, name, [(one, shortcut) for one in drawn("audit", plan.count)])


def _add_file(suite: Suite, path: str) -> None:
    """Counting is fitted to alternate theories of the file, and guesses at the others."""
    problems = load(path)
    halves = {theory: place % 2 for place, theory in enumerate(dict.fromkeys(one.sentences for one in problems))}
    shortcuts = [SurfaceShortcut(one for one in problems if halves[one.sentences] != half) for half in (0, 1)]
    chosen = sample(problems, suite.plan.limit or len(problems), suite.plan.seed)
    suite.sources.append({"name": path, "problems": len(problems)})
    _add_problems(suite, path, [(one, shortcuts[halves[one.sentences]]) for one in chosen])


def _add_problems(suite: Suite, name: str, problems: Sequence[tuple[Problem, SurfaceShortcut]]) -> None:
    plan, rng = suite.plan, Random(f"edits {suite.plan.seed}")
    for problem, shortcut in problems:
        if plan.max_sentences and len(problem.sentences) > plan.max_sentences:
            continue
        item = TextItem.of(problem)
        edits = edits_of(rng, item, plan.words) if rng.randrange(_EDITED_ONE_IN) == 0 else {}
        suite.cases.append(Case(name, problem.depth, item, shortcut.guess(problem) is problem.answer, edits))
    if plan.max_sentences:
        others = sample([problem for problem, _ in problems], 2 * len(plan.depths), plan.seed)
        suite.unrestricted.extend(map(TextItem.of, others))
