"""Tries edits on the refused sentences of one rulebook, and keeps those that the grammar reads back."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cached_property

from sorites.document.paragraphs import ITEM
from sorites.document.sentences import Sentence
from sorites.english.candidates import Candidate
from sorites.english.choice import Evidence
from sorites.english.disambiguation import in_context
from sorites.english.frames.framing import frames_of
from sorites.english.frames.provisions import Frame, Requirement
from sorites.english.phrases import Name
from sorites.english.resolve.evidence import Sign
from sorites.english.resolve.translation import Meaning
from sorites.english.rewrites import lists, parts, pronouns, wording
from sorites.english.rewrites.edits import RefusedText, Rewrite
from sorites.english.splitting import numbered, split
from sorites.english.trouble import TroubleError
from sorites.logic import World

MOST_ADVISED = 100  # refusals in one rulebook; the rest get their general advice
_LONGEST_EDITED = 600  # characters
_LONGEST_QUOTED = 400  # characters, of all the rewrites of one sentence together
_MOST_READINGS = 16  # of edits of one sentence
_MOST_STEPS = 3  # edits in one rewrite
_MOST_SHOWN = 3
_SHOWN = re.compile(r'"([^"]+)" \((.+)\)')

# Each yields the alternatives of one kind of edit. The first kind to give a readable sentence is the one shown.
_EDITORS: tuple[Callable[[RefusedText], Iterator[Rewrite]], ...] = (
    wording.dates_both_ways,
    lists.grouped_both_ways,
    lists.joined_both_ways,
    lists.shared_both_ways,
    pronouns.pronoun_replaced,
    parts.report_stated,
    wording.swapped_words,
    wording.should_as_if,
    parts.brackets_dropped,
    parts.remark_lifted_out,
    parts.split_in_two,
)


class Adviser:
    """Rewrites the refused sentences of one rulebook. It does no work until it is asked about one."""

    def __init__(self, outcomes: Sequence[Meaning | TroubleError], hints: Collection[Sign], world: World) -> None:
        """The meanings among `outcomes`, and the `hints`, are the evidence by which a rewrite is read back."""
        self._outcomes, self._hints, self._world = outcomes, hints, world
        self._advised = 0
        self._readings_left = 0

    @cached_property
    def _evidence(self) -> Evidence:
        return Evidence(([Candidate(0, one)] for one in self._outcomes if isinstance(one, Meaning)), self._hints)

    def advised(self, trouble: TroubleError, sentences: Sequence[Sentence], position: int) -> TroubleError:
        """Returns the `trouble` of the sentence at `position`, with its rewrites as the advice if it has any."""
        text = sentences[position].text
        self._advised += 1
        if self._advised > MOST_ADVISED or len(text) > _LONGEST_EDITED:
            return trouble
        self._readings_left = _MOST_READINGS
        previous = sentences[position - 1].text if position else ""
        rewrites = self._rewrites(RefusedText(text, max(0, trouble.offset), trouble.cause, previous), _MOST_STEPS)
        return TroubleError(trouble.offset, trouble.reason, shown(rewrites) or trouble.rewrite, trouble.cause)

    def _rewrites(self, refused: RefusedText, steps: int) -> list[Rewrite]:
        for editor in _EDITORS:
            mended = (self._mended(rewrite, refused.previous, steps - 1) for rewrite in editor(refused))
            if found := [rewrite for rewrite in mended if rewrite is not None]:
                return found[:_MOST_SHOWN]
        return []

    def _mended(self, rewrite: Rewrite, previous: str, steps: int) -> Rewrite | None:
        """Returns `rewrite` if it is read, with up to `steps` further edits where its sentences need them."""
        sentences: list[str] = []
        changes = [rewrite.change]
        for text in rewrite.sentences:
            if self._readings_left <= 0:
                return None
            outcome = self._read(text)
            if isinstance(outcome, Meaning):
                if _names(outcome, rewrite.variable) or not _stands_as_written(text):
                    return None
                sentences.append(text)
                continue
            refused = RefusedText(text, max(0, outcome.offset), outcome.cause, sentences[-1] if sentences else previous)
            further = self._rewrites(refused, steps) if steps and not rewrite.variable else []
            if len(further) != 1:  # a choice between two is the writer's, and is offered once the first edit is made
                return None
            sentences += further[0].sentences
            changes.append(further[0].change)
        return Rewrite(tuple(sentences), "; ".join(dict.fromkeys(changes)))

    def _read(self, text: str) -> Meaning | TroubleError:
        """Reads `text` beside the rulebook's other sentences."""
        self._readings_left -= 1
        found = in_context(text, self._world, self._evidence).outcome
        return found if isinstance(found, TroubleError) else self._evidence.choose(found, counted=False)


def _names(meaning: Meaning, phrase: str) -> bool:
    """Returns whether `meaning` takes `phrase` for the name of a thing."""
    return any(isinstance(entry, Name) and entry.text.lower() == phrase.lower() for entry in meaning.entries)


def _stands_as_written(text: str) -> bool:
    """Returns whether `text`, if pasted, would reach the grammar as it is: not cut up, skipped or reworded."""
    sentences = numbered([text]) if ITEM in text else split(text)  # one with a list is never quoted
    if [sentence.text for sentence in sentences] != [text]:
        return False
    return all(frame.statements == (text,) and _is_harmless(frame) for frame in frames_of(sentences).values())


def _is_harmless(frame: Frame) -> bool:
    """Returns whether `frame` is only that of a "must", which refuses no rulebook. Any other provision may."""
    return all(isinstance(one, Requirement) and one.is_implied for one in frame.provisions)


def quoted_in(advice: str) -> list[tuple[str, str]]:
    """Returns the text and the change of each rewrite, if `advice` is what `shown` makes of some. Else it has none."""
    found = [_SHOWN.fullmatch(part) for part in re.split(r'(?<=\)) or (?=")', advice)]
    return [(one[1], one[2]) for one in found if one] if all(found) else []


def shown(rewrites: Sequence[Rewrite]) -> str:
    """Returns each rewrite in quotation marks with what it changes, or the changes alone if they cannot be quoted."""
    texts = [" ".join(rewrite.sentences) for rewrite in rewrites]
    if sum(map(len, texts)) <= _LONGEST_QUOTED and not any(ITEM in text or '"' in text for text in texts):
        return " or ".join(f'"{text}" ({rewrite.change})' for text, rewrite in zip(texts, rewrites, strict=True))
    if len(rewrites) == 1:
        return f"It is read after an edit that {rewrites[0].change}."
    return ""
