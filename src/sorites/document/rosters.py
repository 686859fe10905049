"""Reads a list of bare names under a heading as facts: "Orla" under "## Banned" becomes "Orla is banned."

Where the heading does not show what is said of the names, and the rulebook speaks of one of them, the names are left
as sentences for the grammar to refuse. Taken for titles, they would be dropped.
"""

import re
from collections.abc import Sequence

from sorites.document.headings import HeadingKind, is_title
from sorites.document.language import EnglishChecks
from sorites.document.lines import TextLine

_WORD = r"(?:(?:Dr|Mr|Mrs|Ms|Prof)\. )?[^\W\d_a-z][\w'-]*"
_NAME = rf"{_WORD}(?: (?:{_WORD}|\d+|van|von|de|al)){{0,3}}"
_SEPARATOR = re.compile(r",? and |[,;] ")
_NAMES = re.compile(rf"({_NAME}(?:(?:{_SEPARATOR.pattern}){_NAME})*)[,;.]?(?: and)?")
_LABELLED = re.compile(r"([^\W\d_][\w -]{2,40}): (.+)")


def with_rosters_read(lines: Sequence[TextLine], english: EnglishChecks) -> list[TextLine]:
    """Returns `lines`, with each line of names that stands under a heading written out as a sentence."""
    read = list(lines)
    above = TextLine(0)  # the latest line that has a heading or text, and is no line of names
    place = 0
    while place < len(read):
        line = read[place]
        run = _run_from(read, place, english) if line.text and _may_head(above, line, english) else []
        if run:
            if _is_roster(read, run, english):
                _write_out(read, run, above, english)
            place, above = run[-1], TextLine(0)
        elif ": " in line.text:
            read[place], above = _with_label_read(line, read, english), TextLine(0)
        elif line.heading or line.text:
            above = line
        place += 1
    return read


def _may_head(above: TextLine, line: TextLine, english: EnglishChecks) -> bool:
    """A line that is not marked as a heading may head a list, but not a line that it could wrap onto."""
    if above.heading is None and line.marker is None:
        return False
    return bool(_heading_of(above)) and (above.heading is not None or is_title(_heading_of(above), english))


def _heading_of(line: TextLine) -> str:
    if line.heading is not None:
        return "" if line.heading.label else line.heading.text
    return "" if line.is_marked or line.text.endswith(".") else line.text.removesuffix(":")


def _names_in(text: str, english: EnglishChecks) -> list[str]:
    """Returns the names that `text` consists of, or none if it has anything else."""
    found = _NAMES.fullmatch(text)
    if found is None or english.reads(text):
        return []
    return _SEPARATOR.split(found[1])


def _run_from(lines: Sequence[TextLine], start: int, english: EnglishChecks) -> list[int]:
    """Returns the places of the lines of names that follow one another from `start`, with markers of one style."""
    run = []
    for place in range(start, len(lines)):
        line = lines[place]
        if not line.text and line.heading is None and lines[start].marker:
            continue
        if line.label or line.run_in or line.style != lines[start].style or not _names_in(line.text, english):
            break
        run.append(place)
    return run


def _is_roster(lines: Sequence[TextLine], run: Sequence[int], english: EnglishChecks) -> bool:
    """Tells a list of names from a subtitle, and from a table of contents."""
    names = [name for place in run for name in _names_in(lines[place].text, english)]
    marker = lines[run[0]].marker
    if len(names) == 1 and not (marker and marker.is_bullet):
        following = next((line for line in lines[run[0] + 1 :] if line.text or line.heading), TextLine(0))
        if following.text or not _is_spoken_of(names, lines):
            return False
    return _are_names(names, lines, english)


def _are_names(names: Sequence[str], lines: Sequence[TextLine], english: EnglishChecks) -> bool:
    """Returns whether one of them has a word that the dictionary lacks, or is used as a name by a sentence."""
    if not {line.heading.text for line in lines if line.heading}.isdisjoint(names):
        return False
    said = [word.lower() for name in names for word in name.split()]
    if any(english.carries_logic(word) for word in said if len(word) > 1 and word not in ("may", "will")):
        return False
    return not all(map(english.is_word, said)) or _is_spoken_of([one for one in names if one[-1] != "s"], lines)


def _is_spoken_of(names: Sequence[str], lines: Sequence[TextLine]) -> bool:
    """Returns whether a line that is more than a list of names has one of `names`."""
    if not names:
        return False
    mention = re.compile(rf"\b(?:{'|'.join(map(re.escape, names))})\b")
    return any(mention.search(line.text) and not _NAMES.fullmatch(line.text.split(": ")[-1]) for line in lines)


def _write_out(lines: list[TextLine], run: Sequence[int], above: TextLine, english: EnglishChecks) -> None:
    heading = _heading_of(above)
    predicate = english.predicate_for(heading)
    listed = {place: _names_in(lines[place].text, english) for place in run}
    if not predicate:
        if above.heading is not None and above.heading.text.lower() in ("people", "names"):
            return
        if not _is_spoken_of([name for names in listed.values() for name in names], lines):
            return
    for place, names in listed.items():
        lines[place] = lines[place]._replace(text=_sentences(names, predicate))
    if above.heading is None or above.heading.kind is HeadingKind.CAPTION:
        # It only leads into the names, and must not limit the rules that come after them.
        lines[lines.index(above)] = TextLine(above.number)


def _with_label_read(line: TextLine, lines: Sequence[TextLine], english: EnglishChecks) -> TextLine:
    """Writes out a line such as "Banned: Orla, Finch"."""
    found = _LABELLED.fullmatch(line.text)
    if found is None or not is_title(found[1], english):
        return line
    names, predicate = _names_in(found[2], english), english.predicate_for(found[1])
    if not predicate or not names or not _are_names(names, lines, english):
        return line
    return line._replace(text=_sentences(names, predicate))


def _sentences(names: Sequence[str], predicate: str) -> str:
    return " ".join(f"{name} {predicate}".strip() + "." for name in names)
