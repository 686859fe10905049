"""Makes the control characters in users' text harmless to a terminal."""

# Each stand-in is one character, so that a caret under the text still points at the right place. The ASCII controls
# have pictures of their own. The rest are the 8-bit controls, and the marks that break or reorder a line.
_WITHOUT_PICTURES = (*range(0x80, 0xA0), *range(0x2028, 0x202F), *range(0x2066, 0x206A))
_STAND_INS = {code: 0x2400 + code for code in range(0x20)} | {0x7F: 0x2421} | dict.fromkeys(_WITHOUT_PICTURES, 0xFFFD)


def printable_line(text: str) -> str:
    """Returns `text` as one line, with a visible stand-in for each control character."""
    if text.isprintable():
        return text
    return text.translate(_STAND_INS)


def printable(text: str) -> str:
    """Returns `text` with a visible stand-in for each control character but the newline."""
    return "\n".join(map(printable_line, text.split("\n")))
