"""Takes the frame off each sentence that has one."""

import re
from collections.abc import Sequence

from sorites.document.comments import REPEALED
from sorites.document.headings import HeadingKind
from sorites.document.sentences import Sentence
from sorites.english.frames.citations import Labels, is_trailing_fact
from sorites.english.frames.groups import with_names
from sorites.english.frames.provisions import Frame, Repeal
from sorites.english.frames.rewording import Slashes

# A sentence with none of these has no frame. Most have none, and need no closer look. Nearly all start a word.
_TELLING = re.compile(
    r'" (?:of|for|in|to|with|if|when) |'
    r"[/~:]|\(see |, not an? |day(?: to| through|[-–])"
    r"|\b(?:only|must|shall|requi|prereq|need|ha(?:s|ve) to|m(?:in|ax)imum|limit|restrict|confin|reserv|exclu|exce"
    r"|exempt|however|n(?:ever|one)theless|even|but|yet|despite|spite|notwithstanding|regardless|irrespective"
    r"|whether|though|subject to|instead|unless|appl|extend|waive|disqual|bars|vice|mandatory|compulsory"
    r"|optional|excused|released"
    r"|not (?:for|avail|open|pay|cov|bound|if|when|where|offer|give|paid|grant|award|incl|hold|the case)"
    r"|no (?:matter|time|account|case|circumst)|replace|supersede|repeal|revoke|ceased|lapsed|expired|struck"
    r"|bounds|closed to|forbid|denied|refused|unavail|suspended for|cancel|withheld|forfeited|without|until|save "
    r"|birthday|whatever|in (?:lieu|place of)|rather than|apart from|aside|barring|minus|other (?:than|way)"
    r"|this (?:section|part|morning|afternoon|evening)|in any |those who|said|or better|or worse"
    r"|in question|at issue|concerned|prevail|precedence|priority over|overrid|no effect|of them|and each "
    rf"|the same|converse|reverse|opposite|back again|both ways|too\b|at all|{REPEALED})"
)
_REPEALED_LABEL = re.compile(
    rf"(?i)(?:^|[(\[]|[-–—:] ){REPEALED}\b(?: rules?| provisions?| polic\w+)?(?:$|[)\]]| on | in | \d)"
)
_LONE_MARK = re.compile(
    rf"(?i)[(\[]{REPEALED}(?:, {REPEALED}| (?:in|on) [\w ]*\d{{4}})?\.?[)\]]\.?"
    rf"|this rule (?:(?:is|was|has been) (?:now )?)?{REPEALED}\.?$"
)
_GOING_ON = re.compile(r"(?:But|Except\w*|However|It|Such|That|Their|These|They|This)\b")
_MOST_MARKED = 50  # sentences that are looked back over, for the start of a line


def frames_of(sentences: Sequence[Sentence]) -> dict[int, Frame]:
    """Returns the frames, by the numbers of their sentences."""
    labels, slashes = Labels(sentences), Slashes([sentence.text for sentence in sentences])
    frames: dict[int, Frame] = {}
    for number, sentence in enumerate(sentences, 1):
        if (
            (sentence.label or sentence.headings)
            and _is_marked_repealed(sentence)
            and not is_trailing_fact(sentences, number)
            and not _is_past_its_mark(sentences, number)
        ):
            frames[number] = Frame((), (Repeal(),))
        elif number > 1 and (statements := with_names(sentence.text, sentences[number - 2].text)):
            frames[number] = Frame(statements)
        elif sentence.row is not None or not _TELLING.search(sentence.text.lower()):
            continue
        elif (rest := _after_trailing_mark(sentences, number)) is not None:
            frames[number - 1] = Frame((), (Repeal(),))
            frames[number] = _frame(rest, labels, slashes) if rest else Frame(())
        elif (frame := _frame(sentence.text, labels, slashes)) != Frame((sentence.text,)):
            frames[number] = frame
    return frames


def _after_trailing_mark(sentences: Sequence[Sentence], number: int) -> str | None:
    """Returns what follows a "[Repealed]" that ends the line of the sentence before, if this one starts with that."""
    sentence, mark = sentences[number - 1], _LONE_MARK.match(sentences[number - 1].text)
    if mark is None or number == 1 or sentences[number - 2].places[-1][1] != sentence.line:
        return None
    rest = sentence.text[mark.end() :].strip()
    return rest if not rest or sentence.place(mark.end() + 1)[0] > sentence.line else None


def _is_marked_repealed(sentence: Sentence) -> bool:
    return any(_REPEALED_LABEL.search(mark) for mark in (sentence.label, *(one.text for one in sentence.headings)))


def _is_past_its_mark(sentences: Sequence[Sentence], number: int) -> bool:
    """Returns whether a new rule has started a line since a "[Repealed]" or "Repealed:" that is all of a label."""
    sentence = sentences[number - 1]
    marks = [one for one in sentence.headings if _REPEALED_LABEL.search(one.text)]
    if any(one.kind is not HeadingKind.RUN_IN for one in marks) or re.search(r"\d", sentence.label):
        return False
    for place in range(number - 1, max(0, number - _MOST_MARKED), -1):
        own, before = sentences[place], sentences[place - 1]
        if (before.label, before.headings) != (sentence.label, sentence.headings):
            return False
        if own.line > before.places[-1][1] and not _GOING_ON.match(own.text):
            return own.places[0][2] == 1  # One that starts further in has a mark of its own, or is indented.
    return False


def _frame(text: str, labels: Labels, slashes: Slashes) -> Frame:
    # Its patterns take longer to compile than a small rulebook takes to answer, and most rulebooks need none.
    from sorites.english.frames.wording import frame_of

    return frame_of(text, labels, slashes)
