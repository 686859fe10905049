"""What became of each sentence: its meaning, or why it is refused."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING, NamedTuple, cast

from sorites.document.sentences import Sentence
from sorites.english.calculation.screening import may_calculate
from sorites.english.candidates import Candidate, parse
from sorites.english.choice import Evidence
from sorites.english.disambiguation import Disambiguator, in_context
from sorites.english.frames.framing import frames_of
from sorites.english.frames.provisions import PLACEHOLDER, Exclusion, Frame
from sorites.english.quoting import is_quoting, quoting_meaning
from sorites.english.resolve.evidence import Seen, Sign
from sorites.english.resolve.translation import Meaning, merged
from sorites.english.trouble import Cause, TroubleError
from sorites.errors import Refusal, SoritesError
from sorites.logic import World

if TYPE_CHECKING:
    from sorites.english.calculation.glossary import Glossary
    from sorites.english.calculation.reader import Parses, Tabled
    from sorites.english.calculation.state import Reader, Surroundings
    from sorites.english.rewrites.adviser import Adviser
    from sorites.tables.sheets import Sheet


class SentenceResult(NamedTuple):
    """It has either a meaning or a refusal."""

    sentence: Sentence
    meaning: Meaning | None
    refusal: Refusal | None


class ConflictError(SoritesError):
    """A sentence that has a meaning, and cannot stand with the rest of the rulebook or with its tables."""

    def __init__(self, sentence: int, trouble: TroubleError, reworded: str | None = None) -> None:
        """The trouble's offset is in the sentence, or in the `reworded` text that was read in its place."""
        super().__init__(sentence, trouble, reworded)
        self.sentence, self.trouble, self.reworded = sentence, trouble, reworded
        self.sentences = [sentence]


class UnitsError(ConflictError):
    """Figures would be added or compared whose units do not convert."""


class CycleError(ConflictError):
    """A figure would be worked out from itself."""

    def __init__(self, sentence: int, trouble: TroubleError, others: Collection[int] = ()) -> None:
        """The `others` are further sentences of the cycle."""
        super().__init__(sentence, trouble)
        self.sentences = sorted({sentence, *others})


class ConflictRefusal(Refusal):
    """A refusal that keeps its cause, for `check`. It has no further fields, and so the same JSON as any other."""

    conflict: ConflictError
    sources: list[str]  # of each sentence in the conflict


def refusal_of(sentence: Sentence, trouble: TroubleError, reworded: str | None = None) -> Refusal:
    offset = max(0, trouble.offset)
    if reworded is not None and reworded != sentence.text:  # The same words are looked for in the sentence.
        offset = max(0, sentence.text.lower().find(" ".join(reworded[offset:].lower().rstrip(".").split()[:2])))
    return Refusal(sentence.text, *sentence.place(offset), offset, trouble.reason, trouble.rewrite, sentence.origin)


Outcome = Meaning | TroubleError
_FOR_WHOM = re.compile(r"(?i)\bfor (.+?)(?: only)?$")


class SentenceReader:
    """Takes the frames off some sentences, and has the grammar parse what is left, once."""

    def __init__(self, sentences: Sequence[Sentence], world: World, sheets: Sequence["Sheet"] = ()) -> None:
        self.sentences, self.world, self._sheets = sentences, world, sheets
        # The words of a quoted clause must not be taken for frames or arithmetic, so those readers get a blank.
        self._quoting = {place for place, one in enumerate(sentences) if is_quoting(one.text)}
        if self._quoting:
            sentences = [one.blank() if place in self._quoting else one for place, one in enumerate(sentences)]
        self._unquoted = sentences
        self.frames = self._all_frames = frames_of(sentences)
        self.glossary: Glossary | None = None  # There is one once the rulebook is found to calculate.
        self._parses: Parses = {}
        statements = list(sentences)
        if self.frames or any(sentence.row or sentence.is_withheld for sentence in sentences):
            statements = [
                sentence._replace(text=text)
                for number, sentence in enumerate(sentences, 1)
                for text in self._statements(number)
            ]
        self._disambiguator = Disambiguator(statements, world)
        self._framing_signs = _framing_signs(sentences, self.frames, world)

    def _statements(self, number: int) -> tuple[str, ...]:
        if number in self._all_frames:
            return self._all_frames[number].statements
        sentence = self._unquoted[number - 1]
        return () if sentence.row or sentence.is_withheld else (sentence.text,)

    def meanings(self, hints: Collection[Sign] = ()) -> list[Meaning]:
        """Returns every meaning that any sentence may have."""
        calculated: list[Meaning] = []
        if may_calculate(self._unquoted, ()):
            outcomes = self._outcomes(self._disambiguator.choose(self._framing_signs.union(hints)), hints)
            calculated = [one for own in outcomes for one in own if isinstance(one, Meaning)]
        return [*self._disambiguator.meanings(hints), *calculated]

    def _outcomes(self, chosen: Sequence[Outcome], hints: Collection[Sign]) -> Sequence[Sequence[Outcome]]:
        """Returns the outcome of each statement of each sentence, with any arithmetic read as such."""
        self.frames, self.glossary = self._all_frames, None
        each = iter(chosen)
        plain = [[next(each) for _ in self._statements(number)] for number in range(1, len(self.sentences) + 1)]
        refused = (
            one
            for one, own in zip(self._unquoted, plain, strict=True)
            if any(isinstance(part, TroubleError) for part in own)
        )
        if not may_calculate(self._unquoted, refused):
            return plain
        from sorites.english.calculation.reader import CalculatingReader

        reader_for = partial(self._plain_reader, hints=hints)
        found = CalculatingReader(
            self._unquoted, self.frames, plain, self.world, reader_for, self.tabled, self._parses
        ).read()
        if not self._sheets:  # Only with tables is the rulebook read again.
            self._parses.clear()
        if not found.calculates:
            return [
                list(map(_clearer, own, others)) if len(own) == len(others) else own
                for own, others in zip(plain, found.outcomes, strict=True)
            ]
        self.frames, self.glossary = found.frames, found.glossary
        return found.outcomes

    @cached_property
    def tabled(self) -> "Tabled":
        from sorites.english.calculation.reader import Tabled

        if not self._sheets:
            return Tabled()
        from sorites.tables.headings import header_names, referring_names, row_nouns

        return Tabled(header_names(self._sheets), row_nouns(self._sheets), referring_names(self._sheets))

    def results(self, hints: Collection[Sign]) -> list[SentenceResult]:
        chosen = self._disambiguator.choose(self._framing_signs.union(hints))

        @cache
        def adviser() -> "Adviser":
            from sorites.english.rewrites.adviser import Adviser  # Only a refusal needs it.

            return Adviser(chosen, hints, self.world)

        results = []
        for position, (sentence, own) in enumerate(zip(self.sentences, self._outcomes(chosen, hints), strict=True)):
            frame = self.frames.get(position + 1)
            if position in self._quoting:
                own = [quoting_meaning(sentence.text, self.world)]
            troubles = [(place, one) for place, one in enumerate(own) if isinstance(one, TroubleError)]
            if sentence.excess is not None:
                offset, limit = sentence.excess
                results.append(
                    SentenceResult(
                        sentence, None, refusal_of(sentence, TroubleError(offset, limit.reason, limit.rewrite))
                    )
                )
            elif troubles:
                text, trouble = frame.statements[troubles[0][0]] if frame else sentence.text, troubles[0][1]
                if text == sentence.text and any(trouble is one for one in chosen):
                    trouble = adviser().advised(trouble, self.sentences, position)
                results.append(SentenceResult(sentence, None, refusal_of(sentence, trouble, text)))
            else:
                meanings = cast(Sequence[Meaning], own)
                meaning = merged(meanings) if frame or sentence.is_withheld else meanings[0]
                results.append(SentenceResult(sentence, meaning, None))
        return results

    def _plain_reader(self, meanings: Sequence[Meaning], hints: Collection[Sign]) -> "Reader":
        evidence = Evidence(([Candidate(0, meaning)] for meaning in meanings), hints)

        @cache
        def read(text: str, variables: frozenset[str] = frozenset()) -> Outcome:
            found = in_context(text, self.world, evidence).outcome
            if isinstance(found, TroubleError):
                return found
            fitting = [one for one in found if variables.isdisjoint(entry.key for entry in one.meaning.entries)]
            return evidence.choose(fitting or found, counted=False)

        return read

    def further(self, meanings: Sequence[Meaning], hints: Collection[Sign]) -> Callable[[str], Outcome]:
        """Returns a function that reads one more sentence in the light of `meanings`, such as a frame's condition."""
        read = self._plain_reader(meanings, hints)
        if self.glossary is None:
            return read
        from sorites.english.calculation.reader import read_one
        from sorites.english.calculation.state import Surroundings

        return cache(partial(read_one, surroundings=Surroundings(self.glossary, self.world, read)))

    def surroundings(self, meanings: Sequence[Meaning], hints: Collection[Sign]) -> "Surroundings":
        """Returns what a question about figures is read in the light of."""
        from sorites.english.calculation.glossary import Glossary
        from sorites.english.calculation.state import Surroundings

        return Surroundings(
            self.glossary or Glossary(meanings, *self.tabled), self.world, self._plain_reader(meanings, hints)
        )


def _framing_signs(sentences: Sequence[Sentence], frames: Mapping[int, Frame], world: World) -> frozenset[Sign]:
    """Returns the wordings of those whom exceptions and headings describe, which show how the facts are meant."""
    described = [
        who for frame in frames.values() for one in frame.provisions if isinstance(one, Exclusion) for who in one.who
    ]
    headings = {heading.text for sentence in sentences for heading in sentence.headings}
    described += [found[1] for text in headings if (found := _FOR_WHOM.search(text))]
    signs: set[Sign] = set()
    for who in described:
        outcome = parse(f"{who[0].upper()}{who[1:]} {PLACEHOLDER}", world).outcome
        if not isinstance(outcome, TroubleError):
            signs.update(sign for sign in outcome[0].meaning.signs if sign[0] is Seen.PREDICATE)
    return frozenset(signs)


def _clearer(plain: Outcome, calculated: Outcome) -> Outcome:
    """Returns the main grammar's outcome, unless it is a refusal and the arithmetic has two groupings."""
    return (
        calculated
        if isinstance(plain, TroubleError) and getattr(calculated, "cause", None) is Cause.ARITHMETIC
        else plain
    )
