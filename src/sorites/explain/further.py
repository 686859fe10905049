"""What --why-not and --missing add to an answer."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sorites.explain.reasons import Reason

NOT_EXHAUSTIVE = "The search was not exhaustive."
NEEDED_FIGURES = "It needs these figures, which nothing gives:"
IN_THE_WAY = "These stated facts stand in the way:"


class Obstacle(NamedTuple):
    """A stated fact that makes a condition fail."""

    fact: str
    source: str
    nearest: str | None = None  # the nearest figure with which that condition would be met

    @property
    def text(self) -> str:
        nearest = f" The nearest that would meet the condition is {self.nearest}." if self.nearest else ""
        return f"{self.fact} ({self.source}){nearest}"


class Missing(NamedTuple):
    sets: list[list[str]]  # smallest first; just the empty one, if the question is true already
    complete: bool  # or else the search stopped at a limit, and there may be more

    @property
    def figures(self) -> list[str]:
        """The figures that the answer needs, and that nothing gives."""
        return []

    @property
    def obstacles(self) -> list[Obstacle]:
        """The stated facts that stand in the way, whether or not further facts could get round them."""
        return []


class _FullerMissing(Missing):
    """Keeps more beside the tuple, whose two fields callers unpack."""

    _figures: list[str]
    _obstacles: list[Obstacle]

    @property
    def obstacles(self) -> list[Obstacle]:
        return self._obstacles

    @property
    def figures(self) -> list[str]:
        return self._figures


class Suggestion(NamedTuple):
    """Further facts that would make a question true. They can be assumed only if they name all that they are about."""

    facts: list[str]
    is_assumable: bool


class Suggestions(NamedTuple):
    sets: list[Suggestion]
    complete: bool
    figures: Sequence[str] = ()  # those that the answer needs, and that nothing gives
    asks_for_figure: bool = False  # Then no fact makes it true.
    obstacles: Sequence[Obstacle] = ()

    @property
    def lead_in(self) -> str:
        """What to say before listing them, which is nothing if the question is true already."""
        if self.sets:
            return "It would be true with any one of these:" if self.sets[0].facts else ""
        if self.figures or self.asks_for_figure:
            return ""
        if self.complete:
            return "Short of the claim itself, no further facts would make it true."
        return "No further facts were found."

    def as_missing(self) -> Missing:
        sets = [one.facts for one in self.sets]
        if not self.figures and not self.obstacles:
            return Missing(sets, self.complete)
        missing = _FullerMissing(sets, self.complete)
        missing._figures, missing._obstacles = list(self.figures), list(self.obstacles)
        return missing


class Further(NamedTuple):
    """Each part is None unless it was asked for."""

    why_not: list[Reason] | None = None
    missing: Suggestions | None = None

    def fields(self) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        if self.why_not is not None:
            fields["why_not"] = [reason._asdict() for reason in self.why_not]
        if self.missing is not None:
            fields["missing"], fields["missing_complete"] = self.missing.as_missing()
            fields["missing_figures"] = list(self.missing.figures)
            fields["obstacles"] = [one._asdict() for one in self.missing.obstacles]
        return fields
