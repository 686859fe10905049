"""Recognises the labels by which rules are known, such as "Rule 4:", "AC-1:" and "[R1]"."""

import re
from typing import NamedTuple

from sorites.document.spans import Span

_ID = r"(?:[A-Z]{0,6}[-.]?\d{1,4}(?:[.-]\d{1,4})*[a-z]?|[A-Z]|[IVX]{1,5})(?:\(\w{1,3}\))*"
_NOUN = (
    r"(?i:article|art\.|case|clause|condition|control|criterion|definition|fact|facts|note|para\.?|paragraph|policy"
    r"|provision|record|reg\.|regulation|requirement|rule|sec\.|section|standard|step|by-?e?-?law"
    r"|subsection|term|item)"
)
_ASIDE = r"(?: \([^()]{1,60}\))?"
_LABEL = re.compile(
    rf"(?:(?:[A-Z][a-z]+ ){{1,2}}{_ID}{_ASIDE}:"  # Harbour Order 4.1:
    rf"|(?:(?:[A-Z][a-z]+ )?{_NOUN} |§ ?){_ID}{_ASIDE}(?:[:.)]| [-–—])|§ ?{_ID}"  # Rule 4.  § 3
    rf"|(?:[A-Z][\w-]* )?{_NOUN}{_ASIDE}:"  # Fact:
    rf"|[A-Z]{{1,6}}[-.]?\d{{1,4}}(?:\.\d{{1,4}})*[a-z]?{_ASIDE}(?:[:.)]| [-–—])"  # AC-1:
    rf"|\[(?:{_NOUN} )?[\w.-]{{1,20}}\]:?|\([A-Z]{{1,6}}-?\d{{1,4}}\))(?= |$)"  # [R1]
)


class Label(NamedTuple):
    """A label as it is written, with its punctuation."""

    text: str
    span: Span

    @property
    def name(self) -> str:
        """Returns the form in which labels are compared, such as "rule 4"."""
        return self.text.strip(" :.)[]-–—").casefold()


def leading_label(text: str, line: int, column: int) -> Label | None:
    """Returns the label with which `text` starts, if there is one. The text stands at `line` and `column`."""
    if found := _LABEL.match(text):
        return Label(found[0], Span.of(found[0], line, column))
    return None
