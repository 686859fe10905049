"""Finds the rules that a sentence cites, by their labels or their numbers."""

import re
from collections.abc import Sequence
from functools import cached_property

from sorites.document.sentences import Sentence
from sorites.english.candidates import parse
from sorites.english.phrases import Name
from sorites.english.trouble import TroubleError
from sorites.logic import World

_MOST_FACTS = 50  # that are looked back over, for the rule that they follow
_MOST_CITED = 100  # rules in one range
_NOUN = (
    r"(?:(?:rule|section|subsection|clause|paragraph|article|regulation|policy|policie|provision"
    r"|by-?e?-?law|condition|term|item|subparagraph|subclause|sub-clause)s? |§§? ?)"
)
_NUMBER = (
    r"(?:\d+(?:\.\d+)*[a-z]?(?:\(\w{1,3}\))*|\((?:[a-z]|\d{1,3}|[ivx]{2,5})\)|"
    r"(?-i:[A-Z]{1,6}-?\d+(?:\.\d+)*|[A-Z]))(?!\w)"
)
_CODE = r"(?-i:[A-Z]{1,6}-?\d+(?:\.\d+)*)(?!\w)"
_ONE = rf"(?:{_NOUN}{_NUMBER}|{_CODE})"
CITATION = (
    rf"{_ONE}(?:(?:,? and |,? or |, | to | through ){_NOUN}?{_NUMBER})*(?: above| below)?"  # a pattern: "rules 1 and 2"
)


def cited_in(citation: str) -> tuple[str, ...]:
    """Returns each label of a citation, with its noun: "rules 1 and 2" gives "rule 1" and "rule 2"."""
    noun, labels = "", []
    citation = re.sub(r"\b(\d+) (?:to|through) (?:[a-z]+ )?(\d+)\b(?![.(])", _each_number, citation)
    if re.search(r" (?:to|through) ", citation):  # No label has these words, so the range is refused.
        return (citation.lower(),)
    for part in re.finditer(rf"(?i)({_NOUN})?({_NUMBER})", citation):
        noun = (part[1] or noun).strip().lower().replace("policies", "policy").removesuffix("s")
        labels.append(f"{noun} {part[2].lower()}".strip())
    return tuple(labels)


def _each_number(found: re.Match[str]) -> str:
    numbers = range(int(found[1]), int(found[2]) + 1)
    return ", ".join(map(str, numbers)) if 0 < len(numbers) <= _MOST_CITED else found[0]


def is_trailing_fact(sentences: Sequence[Sentence], number: int) -> bool:
    """Returns whether it is a fact about someone that only happens to follow a marked rule, on a later line."""
    sentence = sentences[number - 1]
    marks = (sentence.label, sentence.marker, sentence.headings)
    if not any(marks) or not _is_named_fact(sentence.text):
        return False
    for place in range(number - 2, max(-1, number - 2 - _MOST_FACTS), -1):
        earlier = sentences[place]
        if (earlier.label, earlier.marker, earlier.headings) != marks:
            return False
        if not _is_named_fact(earlier.text):
            return earlier.places[-1][1] < sentence.line
    return number > _MOST_FACTS


def _is_named_fact(text: str) -> bool:
    outcome = parse(text, World.CLOSED).outcome
    if isinstance(outcome, TroubleError) or text.startswith(("The ", "You")):
        return False
    meaning = outcome[0].meaning
    names = {one.key for one in meaning.entries if isinstance(one, Name) and (one.nominal is None or one.owned)}
    return bool(meaning.rules) and all(not rule.body and rule.head.args[0] in names for rule in meaning.rules)


class Labels:
    """Knows which sentences each label stands over."""

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self._sentences = sentences

    def sentences_of(self, cited: str) -> list[int]:
        """Returns the numbers of the sentences that `cited` names. A section includes its subsections."""
        if cited in self._numbers:
            within = [label for label in self._numbers if label.startswith((f"{cited}.", f"{cited}("))]
            return sorted({number for label in (cited, *within) for number in self._numbers[label]})
        # "Rule 3" may be labelled "3." or "§ 3", but only if no two kinds of label have that number.
        wanted = cited if cited.count(" ") > 1 else _number_of(cited)
        alike = [label for label in self._numbers if re.match(rf"{re.escape(wanted)}(?:$|[.(])", _number_of(label))]
        if len({label.removesuffix(_number_of(label)) for label in alike}) != 1:
            return []
        return sorted({number for label in alike for number in self._numbers[label]})

    def has_all(self, cites: Sequence[str]) -> bool:
        return all(map(self.sentences_of, cites))

    @cached_property
    def say_what_applies(self) -> bool:
        """Whether any sentence says that something applies, so that "does not apply" may be a plain denial."""
        return any(re.search(r"(?<!not)(?<!n't)(?<!only) appl(?:ies|y) to", one.text) for one in self._sentences)

    @cached_property
    def _numbers(self) -> dict[str, list[int]]:
        numbers: dict[str, list[int]] = {}
        for number, sentence in enumerate(self._sentences, 1):
            if sentence.origin or is_trailing_fact(self._sentences, number):
                continue
            headed = [heading.label.name for heading in sentence.headings if heading.label]
            for label in filter(None, (sentence.label or sentence.marker.lower(), *headed)):
                numbers.setdefault(label.partition(" (")[0], []).append(number)
        return numbers


def _number_of(label: str) -> str:
    number = label.rpartition(" ")[2].lstrip("§")
    return number.strip("()") if number.startswith("(") else number
