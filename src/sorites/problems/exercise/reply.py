"""Finds the part of a completion that counts, and its answer. Every pattern here takes linear time."""

import html
import re
from collections import Counter
from enum import StrEnum
from typing import Any, NamedTuple

from sorites.errors import SoritesError
from sorites.logic import Answer

MAX_CHARACTERS = 1_000_000  # after the thinking

_MARKUP = str.maketrans(
    dict.fromkeys("*`$_\ufeff\u200b")
    | dict.fromkeys("→⇒⟶⟹⊢", "->")
    | {"∧": "&", "’": "'", "\u00a0": " ", "\uff1a": ":", "\r": "\n"}
)
_LATEX = {r"\\(?:to|implies|(?:long)?rightarrow)\b": "->", r"\\(?:land|wedge)\b": "&", r"\\[a-z]{1,12}\{|[\\{}]": ""}
_ARROW = re.compile(r"[-=–—‑]{1,3}>")
_TAG = re.compile(r"(?i)<(?:/?(?:answer|p|li|[ou]l|pre)|br ?/?)>")
_INLINE_TAG = re.compile(r"(?i)</?(?:b|i|em|strong|code)>")
_ANSWER = re.compile(r"""answer["']? {0,3}:[^\w]{0,20}(\w{0,20})""")
_ANSWER_HEADING = re.compile(r"(?im)^[ #]{0,8}(?:final )?answer {0,3}$(?=\W{1,20}(?:true|false|unknown)\W{0,4}$)")
_LINE_START = re.compile(r"[^\w\n]{0,20}(?:final )?")
_ANOTHER = re.compile(
    r"[^\w\n]{1,8}(?:(?:or|and|nor|maybe|perhaps|no|wait|actually|rather|i mean|sorry|it is|it's)[^\w\n]{1,8}){0,3}"
    r"(?:answer:[^\w\n]{0,8})?(true|false|unknown)\b"
)
_ENCLOSED = re.compile(
    r"(?i)(?:(?<![</])answer(?: is)?\W{0,12}?)?(?:\\boxed\{(?:\\text(?:bf)?\{)?|<answer>)\s{0,8}"
    r"(?=(?:true|false|unknown|uncertain)\b)"
)
_ANSWER_IN_PROSE = re.compile(r"(?m)\banswer is(?=[^\w\n]{1,8}(?:true|false|unknown)[^\w\n?]{0,8}$)")
_ANSWER_WORD = re.compile(r"\b(?:true|false|unknown|not|cannot)\b|n't\b")
_ANSWERS = {answer.value: answer for answer in (Answer.TRUE, Answer.FALSE, Answer.UNKNOWN)}


class Status(StrEnum):
    """Says how far a reply got. Only the caller that requested the reply can know the last three."""

    ANSWERED = "answered"
    UNPARSEABLE = "unparseable"
    UNFINISHED = "unfinished"  # still thinking
    EMPTY = "empty"
    CUT_OFF = "cut_off"
    FAILED = "failed"


class Reply(NamedTuple):
    status: Status
    answer: Answer | None = None
    text: str = ""  # what follows the thinking, without its markup
    reason: str = ""  # why there is no answer


def counted(statuses: Counter[Status]) -> dict[str, int]:
    return {status.value: statuses[status] for status in Status}


def summarised(statuses: Counter[Status]) -> str:
    return ", ".join(f"{count:,} {name.replace('_', ' ')}" for name, count in counted(statuses).items() if count)


def text_of(completion: Any) -> str:
    """Returns the text of a string, None, a chat message, or the assistant's last message in a list of them."""
    if completion is None or isinstance(completion, str):
        return completion or ""
    messages = [completion] if isinstance(completion, dict) else completion
    if isinstance(messages, list | tuple) and all(isinstance(one, dict) and "role" in one for one in messages):
        content = next((one.get("content") for one in reversed(messages) if one["role"] == "assistant"), None)
        if isinstance(content, list) and all(isinstance(part, dict) for part in content):
            return "".join(str(part.get("text") or "") for part in content if part.get("type") == "text")
        if isinstance(content, str | None):
            return content or ""
    raise SoritesError(f"a completion is text or a list of chat messages, not {completion!r:.60}")


def has_reasoning_apart(completion: Any) -> bool:
    """Returns whether a trainer has already moved the last message's thinking into a field of its own."""
    message = completion[-1] if isinstance(completion, list | tuple) and completion else completion
    return isinstance(message, dict) and any(map(message.get, ("reasoning_content", "reasoning", "thinking")))


def after_thinking(completion: str, thinking: bool = False) -> str | None:
    """Returns the text after `</think>`, or None if the thinking never ends. With `thinking`, the prompt opened it."""
    _, closed, text = completion.rpartition("</think>")
    return None if "<think>" in text or (thinking and not closed) else text


def read_reply(completion: str, thinking: bool = False) -> Reply:
    text = after_thinking(completion, thinking)
    if text is None:
        return Reply(Status.UNFINISHED, reason="its thinking does not end with </think>")
    if len(text) > MAX_CHARACTERS:
        return Reply(Status.UNPARSEABLE, reason=f"it is longer than {MAX_CHARACTERS:,} characters")
    text = _plain(_ENCLOSED.sub("\nAnswer: ", text) if "boxed" in text or "<" in text else text)
    lowered = text.lower().replace("uncertain", "unknown")
    found = _last_answer(lowered)
    if not isinstance(found, Answer):
        found = _last_answer(_ANSWER_IN_PROSE.sub("answer:", _ANSWER_HEADING.sub("answer:", lowered)))
    if isinstance(found, Answer):
        return Reply(Status.ANSWERED, found, text)
    return Reply(Status.UNPARSEABLE, reason=found)


def read_short_reply(completion: str) -> Reply:
    """Reads the reply to a prompt that asks for one word. Any text will do that has just one answer, and no "not"."""
    reply = read_reply(completion)
    if reply.status is not Status.UNPARSEABLE:
        return reply
    said = set(_ANSWER_WORD.findall((after_thinking(completion) or "").lower().replace("uncertain", "unknown")))
    if len(said) == 1 and (answer := _ANSWERS.get(said.pop())):
        return Reply(Status.ANSWERED, answer)
    return Reply(Status.UNPARSEABLE, reason="it does not give just one of true, false and unknown")


def _plain(text: str) -> str:
    if "<" in text:
        text = _INLINE_TAG.sub("", _TAG.sub("\n", text))
    if "&amp;" in text or "&gt;" in text:
        text = re.sub(r"&(?:amp|gt);", lambda entity: html.unescape(entity[0]), text)
    if "\\" in text:
        for pattern, meaning in _LATEX.items():
            text = re.sub(pattern, meaning, text, flags=re.IGNORECASE)
    return _ARROW.sub("->", text.translate(_MARKUP))


def _last_answer(text: str) -> Answer | str:
    """Returns the last answer that `text` gives, or the reason why it gives none."""
    found = list(_ANSWER.finditer(text))
    for place, match in reversed(list(enumerate(found))):
        if match[1] in _ANSWERS:
            if text.startswith("?", match.end()):
                return "its last answer line is a question"
            said = {match[1]}
            if rival := _ANOTHER.match(text, match.end()):
                said.add(rival[1])
            if place and (rival := _ANOTHER.match(text, found[place - 1].end())) and rival.end() == match.end():
                said.add(found[place - 1][1])  # The reply says something like "Answer: true or Answer: false".
            return _ANSWERS[match[1]] if len(said) == 1 else "its last answer line gives more than one answer"
        opening = text[max(0, match.start() - 30) : match.start()].rpartition("\n")[2]
        if _LINE_START.fullmatch(opening):
            return "its last answer line says neither true, false nor unknown"
    return "it has no line such as 'Answer: true'"
