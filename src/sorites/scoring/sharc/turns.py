"""Decides each turn of ShARC as the interview would, and counts how often that is right."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import product
from random import Random
from typing import Any, NamedTuple

from sorites.errors import LimitError, ReadError
from sorites.logic import Answer
from sorites.problems.sharc import Label, Turn
from sorites.prose.conditions import claims_in
from sorites.prose.matching import Match
from sorites.prose.provisions import Status
from sorites.prose.reader import read_passages
from sorites.queries.documents import PublishedText, unsaid_lists
from sorites.scoring.sharc.replies import Matcher

_MOST_LISTS = 3  # that are tried both ways


class Decided(NamedTuple):
    label: Label | None  # None for a turn that is unread
    reason: str = ""


@lru_cache(maxsize=1024)
def _published(text: str) -> PublishedText:
    return PublishedText(read_passages(text))


def decide(turn: Turn, rng: Random) -> Decided:
    """The replies are shuffled first, so that nothing can be learnt from their order."""
    document, replies = _published(turn.text), [*turn.history, *turn.evidence]
    rng.shuffle(replies)
    try:
        match = document.match(turn.question)
        conditions = [one.condition for one in match.matter.provisions]
        matched = Matcher(conditions).match(replies)
        # The text was chosen for whoever asks, so they are taken to be its audience unless a reply says otherwise.
        known = {
            one.text: one.audience
            for condition in conditions
            for one in claims_in(condition)
            if one.audience is not None
        } | matched.known
        lists = unsaid_lists(match.matter)[:_MOST_LISTS]
        labels = {
            _label(document, match, known | dict(zip(lists, ways, strict=True)))
            for ways in product((True, False), repeat=len(lists))
        }
    except (ReadError, LimitError):
        return Decided(None, "no conclusion fits the question")
    if len(labels) > 1:
        return Decided(None, "a list does not say all or any")
    (label,) = labels
    if matched.unmatched:
        return Decided(None, "a reply fits no condition")
    return Decided(label)


def _label(document: PublishedText, match: Match, known: dict[str, bool]) -> Label:
    """ShARC says Yes where every stated requirement is met, so that is what it counts as here."""
    progress = document.progress(match, known=known)
    if progress.relevant():
        return Label.ASK
    query = progress.concluded()
    return Label.YES if query.compiled.prover.answer(query.question).answer is Answer.TRUE else Label.NO


def copied(turn: Turn) -> Label:
    """Returns the shortcut's answer: the last reply in the file's own order, or else that there is more to ask."""
    replies = [*turn.history, *turn.evidence]
    return Label.ASK if not replies else Label.YES if replies[-1].holds else Label.NO


@dataclass
class Scores:
    turns: int = 0
    answered: int = 0
    right: int = 0
    shortcut_right: int = 0
    answered_past_shortcut: int = 0
    right_past_shortcut: int = 0  # of the turns that the shortcut gets wrong
    unread: Counter[str] = field(default_factory=Counter)
    statuses: Counter[Status] = field(default_factory=Counter)
    texts: int = 0

    def as_dict(self) -> dict[str, Any]:
        sentences, hard = self.statuses.total(), self.turns - self.shortcut_right
        return {
            "format": "sharc",
            "scenario": "replaced by evidence",
            "texts": self.texts,
            "questions": self.turns,
            "unread": self.unread.total(),
            "unread_reasons": dict(self.unread.most_common()),
            "answer_accuracy": _share(self.right, self.turns),
            "accuracy_of_answered": _share(self.right, self.answered),
            "shortcut_accuracy": _share(self.shortcut_right, self.turns),
            "where_shortcut_fails": {
                "questions": hard,
                "answer_accuracy": _share(self.right_past_shortcut, hard),
                "accuracy_of_answered": _share(self.right_past_shortcut, self.answered_past_shortcut),
            },
            "sentences": sentences,
            "statuses": {status.value: _share(self.statuses[status], sentences) for status in Status},
        }


def _share(part: int, whole: int) -> float | None:
    return part / whole if whole else None


def score(turns: Iterable[Turn], seed: int) -> Scores:
    scores, rng, texts = Scores(), Random(f"replies {seed}"), set[str]()
    for turn in turns:
        label, reason = decide(turn, rng)
        is_easy = copied(turn) is turn.label
        scores.turns += 1
        scores.answered += label is not None
        scores.right += label is turn.label
        scores.shortcut_right += is_easy
        scores.answered_past_shortcut += label is not None and not is_easy
        scores.right_past_shortcut += label is turn.label and not is_easy
        if label is None:
            scores.unread[reason] += 1
        if turn.text not in texts:
            texts.add(turn.text)
            scores.statuses.update(_published(turn.text).counts())
    scores.texts = len(texts)
    return scores
