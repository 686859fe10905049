"""Tells at a glance whether a text may calculate. Most do not, and need none of this package's other modules."""

import re
from collections.abc import Iterable, Sequence

from sorites.document.sentences import Sentence

_CALCULATING = re.compile(
    r"(?i)\b(?:plus|minus|times|multipl\w+|divid\w+|otherwise|twice|half|majority|average|mean|means|highest|lowest"
    r"|(?:sum|total|number|product|greater|lesser|smaller|larger|least|ratio) of|oldest|youngest|ago|any other"
    r"|(?:days?|weeks?|months?|years?) (?:after|before|of|from)|(?:reduced|increased) by|capped"
    r"|combined|together|consists|subtract\w+|deduct(?:ed|ing)|rounded|today|doubled?|halved|tripled?|adding|most|totals?"
    r"|(?:per ?cent|thirds?|quarters?|fifths?|tenths?) of|extended by|forward by"
    r"|taken (?:off|away)|away from|\w+-scoring)\b"
    r"|\b(?:(?:not|never|cannot) (?:\w+ )?(?:exceeds?|above|below|(?:more|less|higher|lower) than)|limited to) [$£€]?\d"
    r"|\bexceeds? \D+ by |\d%?(?: [\w ]{1,20})? (?:(?:more|less|higher|lower) than|above|below) (?:its|their|the) "
    r"|\bis in the (?:past|future)\b|\bis (?:its|their) \w+ and [$£€]\d|\bis [$£€][\d,.]+ and (?:its|their) \w+\.?$"
    r"|% (?:of|more|less|added)|\d.* (?:for (?:each|every)|per) |[×÷*+=]"
)
_FIGURES = re.compile(r'(?i)[\d"]|\b(?:two|three|four|five|most|fewest|more|fewer|higher|lower|less|same|exceeds)\b')
_ONE_DIGIT = str.maketrans("123456789", "000000000")
_DIGIT = re.compile(r"\d")
_GIVES_FIGURE = re.compile(r"The [\w -]+ is [$£€]?\d")
_ASKS_FOR_FIGURE = re.compile(r"(?i)(?:what|how|when|(?:on|by) (?:what|which|when))\b")


def may_calculate(sentences: Sequence[Sentence], refused: Iterable[Sentence]) -> bool:
    """`refused` are those that the main grammar cannot read."""
    shapes = {sentence.text.translate(_ONE_DIGIT) for sentence in sentences}  # Facts in bulk differ only in numbers.
    if any(sentence.row is not None for sentence in sentences) or any(map(_CALCULATING.search, shapes)):
        return True
    if any(sentence.headings and _GIVES_FIGURE.match(sentence.text) for sentence in sentences):
        return True  # Its heading may say whose figure it is.
    if not (unread := list(refused)):
        return False
    return any(_FIGURES.search(one.text) for one in unread) or any(_DIGIT.search(one.text) for one in sentences)


def may_have_figure(text: str) -> bool:
    return bool(_CALCULATING.search(text) or _FIGURES.search(text))


def may_ask_for_figure(question: str) -> bool:
    return _ASKS_FOR_FIGURE.match(question) is not None
