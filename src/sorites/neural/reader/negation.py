"""Rewords the denials that the tagger cannot tag, since it only marks single words as denied.

"No big person is not kind" says that nobody is both big and not kind. The tagger reads "A big person is not
kind" in its place, and the conclusion of that is then reversed.
"""

import re

_PERSON = r"(?:person|people|folks?|individuals?|one|man|men|woman|women)"
_DESCRIBED = rf"(?=(?:[\w-]+,? ){{0,6}}{_PERSON}\b)"
_WILL_NOT = r"(?: will never|'ll never| will not| won't| can never| can't| cannot| never)"
# Each opening says that there is nobody of some kind, and has words that speak of everybody of that kind instead.
_OPENINGS = [
    (r"(?:there(?: is|'s) )?(?:nobody|no one)(?= (?:who|that|with)\b)", "Anyone"),
    (rf"(?:there(?: is|'s) (?:no|not a single|not one)|there isn't an?|not a single|not one|no) {_DESCRIBED}", "A "),
    (rf"(?:there (?:are no|aren't any)|none of the) {_DESCRIBED}", "All "),
    (rf"you{_WILL_NOT} (?:meet|find|see) (?=an? |someone |anyone |{_DESCRIBED})", ""),
    (r"it(?: is|'s) (?:impossible|not possible) for ", ""),
    (r"(?:you|one|a person|someone) (?:can't|cannot|can never) be ", "Someone who is "),
]
# With these, the opening is about the sentence and not about people: "No wonder", "Nobody who looks can doubt".
_ABOUT_THE_SENTENCE = re.compile(
    r"(?i)\b(wonder|matter|doubts?|den(y|ies)|knows?|says?|thinks?|believes?|surprised?)\b"
)
# After an opening, these bring in the conclusion.
_LAST_STEPS = [
    (r"\b(?:without (?:them )?(?:also )?being|can (?:keep|stop) \w+ from being|can (?:avoid|help) being)\b", "is not"),
    (r"\b(?:and (?:yet )?not (?:also )?be|not to (?:also )?be)\b", "is not"),
]


def without_double_denials(text: str) -> str:
    """Returns `text` without two denials that stand together."""
    return re.sub(r"(?i)\bnever not\b", "always", text)


def of_everybody(text: str) -> str | None:
    """If `text` says that nobody is of some kind, returns a rule whose conclusion is the reverse of what it means."""
    text = text.replace("’", "'")
    if _ABOUT_THE_SENTENCE.search(text):
        return None
    for opening, replacement in _OPENINGS:
        if found := re.match(opening, text, re.IGNORECASE):
            text = replacement + text[found.end() :]
            for last_step, plain in _LAST_STEPS:
                text = re.sub(last_step, plain, text)
            return text[0].upper() + text[1:]
    return None
