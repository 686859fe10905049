"""Gives every list that has a lead-in one form, "[ one • two and • three ]", however it was laid out."""

from sorites.document.paragraphs import CLOSE, ITEM, OPEN
from sorites.english.lexicon import words
from sorites.english.parse.parts import Part

_ENUMERATORS = ("a b c d e f g h i j k l".split(), "i ii iii iv v vi vii viii".split(), list("123456789"))
_JOINERS = ("and", "or", "nor", "but")
_SHORTEST_LEAD_IN = 2  # words
_PUNCTUATION = (":", ";", ",", ".", "-", "–", "—")

_Separators = dict[int, int]  # the position of each separator between items, and how many parts it takes up


def mark_lists(parts: list[Part]) -> list[Part]:
    """Marks a list that runs on within the sentence like one that is set out on lines, and tidies both kinds."""
    texts = [part.text for part in parts]
    if ITEM not in texts and (separators := _enumerators(texts) or _after_colon(texts)):
        parts = _with_marks(parts, separators)
    return _tidied(parts)


def _enumerators(texts: list[str]) -> _Separators:
    """Finds "(a)", "(b)" and so on, provided that there are several and that they count up from the start."""
    positions = [at for at in range(len(texts) - 2) if texts[at] == "(" and texts[at + 2] == ")"]
    labels = [texts[position + 1] for position in positions]
    if len(labels) > 1 and any(labels == series[: len(labels)] for series in _ENUMERATORS):
        return dict.fromkeys(positions, 3)
    return {}


def _after_colon(texts: list[str]) -> _Separators:
    """Finds the sentence's only colon and the semicolons after it, or the commas if there are no semicolons."""
    if texts.count(":") != 1:
        return {}
    colon = texts.index(":")
    if colon < _SHORTEST_LEAD_IN and words.FUNCTION_WORDS.isdisjoint(text.lower() for text in texts):
        return {}  # "Excluded: escapees" is a label and its value, and no subject and verb.
    separator = ";" if ";" in texts[colon:] else ","
    return {position: 1 for position in range(colon, len(texts)) if texts[position] in (":", separator)}


def _with_marks(parts: list[Part], separators: _Separators) -> list[Part]:
    """Replaces each separator by a bullet, and puts brackets round the list."""
    end = _end_of_list(parts, max(separators))
    separators = {position: length for position, length in separators.items() if position != end - 1}
    first = min(separators, default=None)
    marked = []
    skip_until = 0
    for position, part in enumerate(parts):
        if position == end:
            marked.append(Part(CLOSE, part.offset))
        if position == first:
            marked.append(Part(OPEN, part.offset))
        if position in separators:
            marked.append(Part(ITEM, part.offset))
            skip_until = position + separators[position]
        if position >= skip_until:
            marked.append(part)
    if end == len(parts):
        marked.append(Part(CLOSE, parts[-1].offset))
    return marked


def _end_of_list(parts: list[Part], last_separator: int) -> int:
    """Returns the position of the "then" that follows the list, or else the end of the sentence."""
    for position in range(last_separator, len(parts)):
        if parts[position].text.lower() == "then":
            return position
    return len(parts)


def _tidied(parts: list[Part]) -> list[Part]:
    """Drops the punctuation before a list's marks, and puts each joining word before its bullet."""
    kept: list[Part] = []
    for part in parts:
        if part.text in (OPEN, ITEM, CLOSE):
            _append_mark(kept, part)
        elif part.text.lower() in _JOINERS and kept and kept[-1].text == ITEM:
            kept.insert(len(kept) - 1, part)
        else:
            kept.append(part)
    return kept


def _append_mark(kept: list[Part], mark: Part) -> None:
    joiner = []
    if mark.text != OPEN and kept and kept[-1].text.lower() in _JOINERS:
        joiner.append(kept.pop())
    while kept and kept[-1].text in _PUNCTUATION:
        kept.pop()
    if mark.text == ITEM and kept and kept[-1].text == OPEN:
        return  # the first item has no bullet
    if mark.text == CLOSE:
        kept += [mark, *joiner]  # the word joins the items of the list around this one
    else:
        kept += [*joiner, mark]
