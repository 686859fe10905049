"""Edits that settle how the items of a list are joined, or which words they share."""

import re
from collections.abc import Iterator

from sorites.english.lexicon import inflection
from sorites.english.rewrites.edits import RefusedText, Rewrite, as_sentence, spliced, uncapitalised
from sorites.english.trouble import Cause

_BLOCK = re.compile(r":? (?:\[• (?P<bullets>[^\[\]]+)\]\.?|\([a1i]\) (?P<lettered>.+))$")
_ITEM_MARK = re.compile(r"•|\((?:[a-z\d]|[ivx]{2,4})\)")
_IN_FIGURE = r"(?! (?:more|less|fewer|over|under|above|below|older|younger|after|before|equal|she|her)\b)"
_VERB = r"(?:are|can|cannot|do|get|have|may|must|need|pay|qualify|receive|shall|should|will)\b"
_ADJECTIVE_FIRST = re.compile(r"(?P<shared>(?:[\w-]+ ){1,2}?)(?P<one>\w+s) (?P<joiner>and|or) (?P<other>\w+)\b")
_NOUN_LAST = re.compile(r"(?P<one>[\w-]+) (?P<joiner>and|or) (?P<other>[\w-]+) (?P<shared>\w+)\b")
_CLAUSE_LAST = re.compile(rf"(\w+) (?:and|or) (\w+) ((?:who|that|which|with) \w+ .+?) ({_VERB}.*)")
_SECOND_NOUN = re.compile(r"\ban? (?P<shared>[\w-]+) \w+ or (?!an? )(?P<other>\w+)")


def grouped_both_ways(refused: RefusedText) -> Iterator[Rewrite]:
    """Yields the sentence with a comma before each "or", and then before each "and". A comma marks the outer list."""
    if refused.cause is not Cause.UNGROUPED or _BLOCK.search(refused.text):
        return
    before, rest = refused.text[: refused.offset], refused.text[refused.offset :]
    listed, then, after = rest.partition(", then ")
    for outer, inner in (("or", "and"), ("and", "or")):
        grouped = re.sub(rf",? {outer}\b{_IN_FIGURE}", f", {outer}", listed.replace(f", {inner} ", f" {inner} "))
        change = f"the comma before '{outer}' keeps together what '{inner}' joins"
        yield Rewrite((before + grouped + then + after,), change)


def joined_both_ways(refused: RefusedText) -> Iterator[Rewrite]:
    """Yields the sentence with its list on one line, joined by "and" and then by "or"."""
    block = _BLOCK.search(refused.text)
    if refused.cause is not Cause.OPEN_LIST or not block or "[" in refused.text[: block.start()]:
        return
    items = [item.strip(" ,;.") for item in _ITEM_MARK.split(block["bullets"] or block["lettered"])]
    items = [uncapitalised(item) if item.startswith(("The ", "It ", "They ", "You ")) else item for item in items]
    lead_in = re.sub(r" the following appl(?:y|ies)$", "", refused.text[: block.start()])
    comma = "," if any(re.search(rf" (?:and|or)\b{_IN_FIGURE}", item) for item in items) else ""
    for joiner, change in (("and", "takes every item together"), ("or", "takes any one item as enough")):
        yield Rewrite((as_sentence(f"{lead_in} {f'{comma} {joiner} '.join(items)}"),), change)


def shared_both_ways(refused: RefusedText) -> Iterator[Rewrite]:
    """Yields the sentence with the doubtful words given to both items of its list, and then to one alone."""
    if refused.cause is not Cause.SHARED_WORDS:
        return
    text = refused.text
    if refused.offset == 0 and (found := _CLAUSE_LAST.fullmatch(text)):
        one, other, clause, claim = found.groups()
        second = as_sentence(f"{other} {clause} {claim}")
        yield Rewrite((f"{one} {clause} {claim}", second), f"says '{clause}' of both")
        yield Rewrite((f"{one} {claim}", second), f"says it of {other} alone")
    elif found := _ADJECTIVE_FIRST.match(text, refused.offset):
        shared, one, joiner, other = uncapitalised(found["shared"]), found["one"], found["joiner"], found["other"]
        both = f"{shared}{one} {joiner} {shared}{other}"
        yield Rewrite((spliced(text, *found.span(), both),), f"repeats '{shared.strip()}'")
        yield Rewrite((spliced(text, *found.span(), f"{other} {joiner} {shared}{one}"),), f"keeps it to {one}")
    elif found := _SECOND_NOUN.search(text):
        for words, change in ((f"{found['shared']} ", f"repeats '{found['shared']}'"), ("", "keeps it to the first")):
            phrase = words + found["other"]
            yield Rewrite(
                (spliced(text, *found.span("other"), f"{inflection.indefinite_article(phrase)} {phrase}"),), change
            )
    elif found := _NOUN_LAST.match(text, refused.offset):
        end = found.end("one")
        yield Rewrite((spliced(text, end, end, f" {found['shared']}"),), f"repeats '{found['shared']}'")
