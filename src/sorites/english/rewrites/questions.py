"""Rewrites a question that is refused for its wording."""

import re
from collections.abc import Callable, Iterator

from sorites.english.rewrites import parts, wording
from sorites.english.rewrites.adviser import shown
from sorites.english.rewrites.edits import RefusedText, Rewrite
from sorites.english.trouble import TroubleError

_LONGEST_EDITED = 300  # characters
_LEAD_IN = re.compile(
    r"(?i)(?:(?:please|can you|could you) )*(?:tell me|check|confirm|i wonder|i want to know|do you know)"
    r" (?:whether|if|that) (?P<claim>.+?)[?.]?"
)


def advised_question(trouble: TroubleError, text: str, is_read: Callable[[str], bool]) -> TroubleError:
    """Returns `trouble`, with edits of the question as its advice if any of them `is_read`."""
    refused = RefusedText(text, max(0, trouble.offset), trouble.cause, "")
    editors = (_without_lead_in, wording.dates_both_ways, wording.swapped_words, parts.brackets_dropped)
    for editor in editors if len(text) <= _LONGEST_EDITED else ():
        edits = (one._replace(sentences=(" ".join(one.sentences).replace("?.", "?"),)) for one in editor(refused))
        if rewrites := [one for one in edits if is_read(one.sentences[0])]:
            return TroubleError(trouble.offset, trouble.reason, shown(rewrites) or trouble.rewrite, trouble.cause)
    return trouble


def _without_lead_in(refused: RefusedText) -> Iterator[Rewrite]:
    if found := _LEAD_IN.fullmatch(refused.text):
        claim = found["claim"]
        yield Rewrite((f"{claim[0].upper()}{claim[1:]}.",), "asks it as a statement")
