"""Finds the frame that a sentence's own words give it."""

import re

from sorites.english.frames.citations import Labels
from sorites.english.frames.exceptions import exception_frame
from sorites.english.frames.provisions import Converse, Frame
from sorites.english.frames.requirements import requirement_frame
from sorites.english.frames.rewording import (
    Slashes,
    in_plainer_words,
    with_days_listed,
    with_second_exception,
    without_concession,
    without_need_not,
)

_VICE_VERSA = re.compile(
    r"(?i)(?P<rest>.+?),? \(?and (?:vice[ -]versa|the other way a?round|conversely"
    r"|back again|in reverse|(?:this|it) (?:works|runs|holds) both ways"
    r"|the (?:reverse|converse|opposite)(?: (?:also )?(?:is (?:also )?true|holds|applies))?)(?: too| as well)?\)?"
)


def frame_of(written: str, labels: Labels, slashes: Slashes) -> Frame:
    if written.endswith("?"):
        return Frame((written,))
    text = slashes.opened(written) if "/" in written else written
    if (conceded := without_concession(text))[1:] != text[1:]:
        text = conceded
    text = with_days_listed(in_plainer_words(without_need_not(text)))
    bare = text.rstrip(" .!;")
    if found := _VICE_VERSA.fullmatch(bare):
        return Frame((found["rest"],), (Converse(),))
    frame = exception_frame(bare, labels) or requirement_frame(bare) or Frame((bare,))
    if frame.statements == (bare,):  # The grammar reads it as it stands, and may have done so already.
        return frame._replace(statements=with_second_exception(text))
    return frame._replace(statements=tuple(map(without_need_not, frame.statements)))
