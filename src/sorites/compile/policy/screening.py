"""Applies a rulebook's provisions, if a quick look shows that it may have any."""

from collections.abc import Callable, Mapping, Sequence

from sorites.compile.stated import Stated
from sorites.document.sentences import Sentence
from sorites.english.frames.provisions import Frame
from sorites.english.phrases import Phrase
from sorites.english.resolve.translation import Meaning
from sorites.english.trouble import TroubleError
from sorites.logic import World

Reader = Callable[[str], Meaning | TroubleError]  # It reads one more sentence, in the light of the rulebook.

# A conclusion with none of these as its main word makes no exception by its own words.
_EXCEPTING = frozenset(
    "able allowed banned barred blocked denied disqualified eligible entitled excepted excluded excused exempt exempted"
    " forbidden forfeit ineligible liable lose obliged permitted precluded prevented prohibited qualify"
    " refused released relieved required suspended unable".split()
)


def with_provisions(
    stated: Stated, sentences: Sequence[Sentence], frames: Mapping[int, Frame], world: World, read: Reader
) -> Stated:
    """Raises ConflictError for a provision that cannot be read, or that is about no rule."""
    excepting = {key for key, spellings in stated.vocabulary.spellings.items() if _may_except(spellings[0])}
    if not frames and not excepting and not any(sentence.headings or sentence.label for sentence in sentences):
        return stated
    # These are imported only now, so that a rulebook with no provision starts sooner.
    from sorites.compile.policy.applying import apply_provisions
    from sorites.compile.policy.defeaters import Policy

    return apply_provisions(Policy(stated, sentences, world, read), frames, excepting)


def _may_except(phrase: Phrase) -> bool:
    main = phrase.units[0]
    if main in ("have", "need"):
        return phrase.units[1:2] == ("to",) or (main == "need" and phrase.arity == 1)
    return main in _EXCEPTING
