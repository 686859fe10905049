"""Supplies the adjectives that predicates are named with."""

import re

from sorites.english.lexicon.words import FUNCTION_WORDS, REFUSED
from sorites.errors import FileError
from sorites.files import read_text
from sorites.problems.simplelogic.puzzle import TEMPLATE_WORDS, WORD

ADJECTIVES = tuple(
    """
    absurd active agile alert aloof artistic astute athletic awkward bashful bitter bland blunt bold brisk candid
    capable casual chatty cheeky civil clumsy cordial crafty creative crisp cruel cunning cynical daring decent devout
    diligent discreet dizzy dreamy drowsy earnest eloquent energetic envious faithful feeble festive fickle fluent
    formal frank frugal fussy gallant genial giddy gloomy graceful grateful greedy grim gruff grumpy hardy hasty haughty
    hearty heroic hopeful humble idle jealous jolly jovial keen lanky lavish lenient lively lucid meek mellow merry
    mild moody naive neat nimble noble nosy obedient orderly patient pensive petty pious placid playful plucky pompous
    practical prompt prudent punctual quaint quirky radiant rational reckless regal resolute restless robust rowdy
    rustic sane sarcastic serene shrewd skilful sleek slender sly smug sober solemn spry steady stern stoic stout
    strict sturdy suave subtle sullen swift tactful tame tender tense thrifty timid tolerant tranquil upbeat valiant
    vain vigilant vivid wary weary witty
    """.split()
)
_MOST = 30_000  # about the size of BERT's own vocabulary


def vocabulary(path: str | None) -> tuple[str, ...]:
    """Returns the words in a file that has one a line, or by default ADJECTIVES.

    They are lower-cased, as BERT's are.
    """
    if path is None:
        return ADJECTIVES
    lines: dict[str, int] = {}
    for number, line in enumerate(read_text(path).splitlines(), 1):
        if not (word := line.strip().lower()):
            continue
        if not re.fullmatch(WORD, word):
            raise FileError(f"{path}, line {number}: {word[:40]!r} is not one word of letters, digits and hyphens")
        if word in FUNCTION_WORDS or word in REFUSED or word in TEMPLATE_WORDS or word.isdigit():
            raise FileError(f"{path}, line {number}: '{word}' has a meaning of its own, and cannot name a predicate")
        if lines.setdefault(word, number) != number:
            raise FileError(f"{path}, line {number}: '{word}' is already on line {lines[word]}")
    if not 0 < len(lines) <= _MOST:
        raise FileError(f"{path}: it holds {len(lines):,} words, and a vocabulary has 1 to {_MOST:,}")
    return tuple(lines)
