"""Takes comments out of a text, and leaves all else at its line and column."""

import re

# A pattern for the words that mark a rule as no longer in force.
REPEALED = (
    r"(?:abolished|repealed|revoked|rescinded|deleted|withdrawn|obsolete|superseded|deprecated"
    r"|no longer (?:appl(?:y|ies|icable)|in (?:force|effect|use)|valid|current))"
)
_REPEALING = re.compile(
    rf"(?im)(?<=\.)( +)(?://|#|<!--|/\*) *({REPEALED})(?: (?:in|on) [\w ]*\d{{4}})?\.? *(?:-->|\*/)? *$"
)
_BLOCK_CLOSERS = {"<!--": "-->", "/*": "*/"}
_BLOCK_OPENER = re.compile(r"<!--|(?<!\S)/\*")
_LINE_COMMENT = re.compile(r"(?:^| )(?:#+(?: |$)|//)|^ *(?:%+|;+|--)(?: |$)|^ *\[(?://|comment)\]: ")


def with_repeals_kept(text: str) -> str:
    """Returns `text` with a mark, "[repealed]", for each comment after a sentence that says no more than that."""
    is_commented = any(opener in text for opener in (" //", " #", " <!--", " /*"))
    return _REPEALING.sub(r"\1[\2]", text) if is_commented else text


def without_block_comments(text: str) -> str:
    """Returns `text` with spaces in place of each block comment. One that is never closed stays, and is refused."""
    parts, start = [], 0
    while opener := _BLOCK_OPENER.search(text, start):
        closer = _BLOCK_CLOSERS[opener[0]]
        closed_at = text.find(closer, opener.end())
        if closed_at < 0:
            break
        end = closed_at + len(closer)
        parts.append(text[start : opener.start()])
        parts.append(re.sub(r".", " ", text[opener.start() : end]))
        start = end
    return "".join([*parts, text[start:]])


def without_line_comment(line: str) -> str:
    """Returns the part of `line` that comes before its comment."""
    if comment := _LINE_COMMENT.search(line):
        return line[: comment.start()]
    return line
