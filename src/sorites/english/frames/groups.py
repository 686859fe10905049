"""Puts the names in place of "All three" or "Each of them", after a sentence that lists them."""

import re

NAME = r"(?:[Tt]he )?[A-Z][\w-]*(?: [A-Z\d][\w-]*)*"
NAMES = rf"{NAME}(?:, {NAME})*,? and {NAME}"
_COUNTS = {word: count for count, word in enumerate("three four five six seven eight nine ten".split(), 3)}
_GROUP = re.compile(
    rf"(?:All (?P<count>{'|'.join(_COUNTS)})(?: of them)?|(?P<word>All|Both|Each) of them) (?P<rest>.+)"
)


def with_names(text: str, before: str) -> tuple[str, ...]:
    """Returns the statements that `text` stands for. There are none unless `before` only says what some things are."""
    if (group := _GROUP.fullmatch(text)) is None:
        return ()
    listing = re.fullmatch(rf"({NAMES}) are (?:[a-z-]+ )*([a-z-]+)\.?", before)
    if listing is None or re.search(r"\b(?:not|never|if|unless)\b|n't", text):  # "All three are not ..." is doubtful.
        return ()
    names, rest = re.split(r",? and |, ", listing[1]), group["rest"].removeprefix(f"{listing[2]} ")
    count = 2 if group["word"] == "Both" else _COUNTS.get(group["count"], len(names))
    if count != len(names):
        return ()
    subjects = names if group["word"] == "Each" else [listing[1]]
    return tuple(f"{subject[0].upper()}{subject[1:]} {rest}" for subject in subjects)
