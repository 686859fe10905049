"""Supplies words for generated problems: everyday ones at first, and then as many invented ones as are needed."""

from collections.abc import Container, Mapping
from enum import Enum, auto
from itertools import count
from random import Random

from sorites.english.lexicon import inflection


class WordClass(Enum):
    ADJECTIVE = auto()
    KIND = auto()
    VERB = auto()
    NAME = auto()
    ANIMAL = auto()


EVERYDAY = {
    WordClass.ADJECTIVE: "agile big bold brave busy calm careful cheerful clever cold curious eager fierce gentle green"
    " happy honest hungry lazy loud loyal lucky modest nice noisy polite proud quick quiet red rich rough shy sleepy"
    " strong tall tidy wise young",
    WordClass.KIND: "artist baker climber dancer farmer gardener hunter inventor musician painter poet rider sailor"
    " singer swimmer teacher tourist weaver writer",
    WordClass.VERB: "admire avoid chase feed follow greet help like need protect see teach trust visit",
    WordClass.NAME: "Aisha Amara Bruno Carmen Chen Dmitri Elena Farid Greta Hiro Imani Jonas Kofi Leila Mateo Nadia"
    " Olga Pavel Rosa Sanjay Tomas Ursula Viktor Yara Zoltan",
    WordClass.ANIMAL: "badger beaver camel donkey eagle ferret giraffe heron lizard otter panda parrot tiger"
    " turtle zebra",
}
# An ending shows what part of speech an invented word is, as it does in English.
_ENDINGS = {
    WordClass.ADJECTIVE: ("ish", "ive", "able", "ic"),
    WordClass.KIND: ("pus", "ling", "er", "on"),
    WordClass.VERB: ("ify", "ate"),
    WordClass.NAME: ("a", "o", "in"),
    WordClass.ANIMAL: ("et", "ock", "er"),
}


def invented(rng: Random, part: WordClass, syllables: int) -> str:
    middle = "".join(rng.choice("aeiou") + rng.choice("bdgklmnprtv") for _ in range(syllables))
    ending = rng.choice(_ENDINGS[part])
    word = rng.choice("b br d dr f g gl j k l m n p pl r sn t v w z".split()) + middle + ending
    return word.capitalize() if part is WordClass.NAME else word


class WordSupply:
    """Hands out words without repeating one. `share_invented` of them are invented even while others remain."""

    def __init__(self, rng: Random, share_invented: float, shunned: Container[str] = ()) -> None:
        self._rng, self._share_invented = rng, share_invented
        usable = {part: [word for word in words.split() if word not in shunned] for part, words in EVERYDAY.items()}
        self._unused = {part: rng.sample(words, len(words)) for part, words in usable.items()}
        self.parts: dict[str, WordClass] = {}

    def fresh(self, part: WordClass) -> str:
        if self._unused[part] and self._rng.random() >= self._share_invented:
            word = self._unused[part].pop()
        else:
            # Longer words are tried as the short ones run out.
            word = next(filter(self._is_new, (invented(self._rng, part, 1 + tries // 3) for tries in count())))
        self.parts[word] = part
        return word

    def _is_new(self, word: str) -> bool:
        taken = word.lower() in self.parts or word.capitalize() in self.parts
        return not taken and not inflection.lemmas(word.lower())


class FavouringSupply(WordSupply):
    """Takes `share` of its words from `favoured`, for as long as those last."""

    def __init__(self, rng: Random, favoured: Mapping[WordClass, str], share: float) -> None:
        super().__init__(rng, share_invented=0.3, shunned=" ".join(favoured.values()).split())
        self._favoured, self._share = favoured, share

    def fresh(self, part: WordClass) -> str:
        left = [word for word in self._favoured.get(part, "").split() if word not in self.parts]
        if not left or self._rng.random() >= self._share:
            return super().fresh(part)
        word = self._rng.choice(left)
        self.parts[word] = part
        return word
