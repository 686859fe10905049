"""Settles on one meaning for each sentence, in the light of all the others."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sorites.document.sentences import Sentence
from sorites.english.candidates import Candidate, Outcome, Parsed, parse
from sorites.english.choice import Evidence
from sorites.english.lexicon import words
from sorites.english.phrases import Name, Nominal, Phrase
from sorites.english.resolve.evidence import Context, Seen, Sign, Topic
from sorites.english.resolve.persons import DENIALS
from sorites.english.resolve.translation import Meaning
from sorites.english.trouble import TroubleError
from sorites.logic import Value, World

_ROUNDS = 4  # of reading again with what the last round showed
_PERSONAL = frozenset({"he", "she", "they"})


class _Saying(NamedTuple):
    """Sentences that are alike in this are read alike."""

    text: str
    topic: Topic | None


class Disambiguator:
    """Parses each sentence once. The choice among its meanings comes later, when all the evidence is in."""

    def __init__(self, sentences: Sequence[Sentence], world: World) -> None:
        self._world = world
        self._labels = {one.label for one in sentences if one.label.partition(" ")[0] in words.PROVISIONS}
        self._alone: dict[_Saying, Parsed] = {}
        self._sayings: list[_Saying] = []
        for number, sentence in enumerate(sentences):
            saying = _Saying(sentence.text, None)
            parsed = self._alone.get(saying) or parse(sentence.text, world)
            if (Seen.TOPIC, "") in parsed.asked and number and _runs_on(sentences[number - 1], sentence):
                saying = _Saying(sentence.text, _topic(self._alone[self._sayings[-1]].outcome))
                parsed = parse(sentence.text, world, Context(topic=saying.topic))
            self._alone[saying] = parsed
            self._sayings.append(saying)

    def meanings(self, hints: Collection[Sign] = ()) -> list[Meaning]:
        """Returns every meaning that any sentence may have. `hints` are evidence from outside the sentences."""
        parsed, _ = self._in_context(hints)
        return [candidate.meaning for found in _candidates(parsed) for candidate in found]

    def choose(self, hints: Collection[Sign] = ()) -> list[Meaning | TroubleError]:
        """Returns, for each sentence, its one meaning or why it has none."""
        parsed, evidence = self._in_context(hints)
        chosen: dict[_Saying, Meaning | TroubleError] = {}
        for saying, (found, _) in parsed.items():
            outcome = found if isinstance(found, TroubleError) else evidence.choose(found, counted=True)
            if self._labels and self._cites_a_label(outcome):
                outcome = TroubleError(0, *words.CROSS_REFERENCE)
            chosen[saying] = outcome
        return [chosen[saying] for saying in self._sayings]

    def _cites_a_label(self, outcome: Meaning | TroubleError) -> bool:
        """Whether it says something like "Rule 1 is suspended", where there is a Rule 1."""
        return isinstance(outcome, Meaning) and any(entry.key in self._labels for entry in outcome.entries)

    def _in_context(self, hints: Collection[Sign]) -> tuple[dict[_Saying, Parsed], Evidence]:
        """Answers what sentences have asked about the rest of the rulebook, until that changes none of them."""
        parsed = self._alone
        candidates = _candidates(parsed)
        has_non_persons = not all(found[0].meaning.signs.isdisjoint(DENIALS) for found in candidates)
        asking = [saying for saying, its in parsed.items() if its.asked or has_non_persons]
        evidence = Evidence(candidates, hints)
        for _ in range(_ROUNDS):
            again = {saying: in_context(saying.text, self._world, evidence, saying.topic) for saying in asking}
            if all(its.outcome == parsed[saying].outcome for saying, its in again.items()):
                break
            parsed = parsed | again
            evidence = Evidence(_candidates(parsed), hints)
        return parsed, evidence


def _candidates(parsed: dict[_Saying, Parsed]) -> list[tuple[Candidate, ...]]:
    return [outcome for outcome, _ in parsed.values() if not isinstance(outcome, TroubleError)]


def in_context(text: str, world: World, evidence: Evidence, topic: Topic | None = None, asking: bool = False) -> Parsed:
    """Parses `text` with as much of `evidence` as it asks for, and with any sign that something is no person."""
    context = Context(frozenset(filter(evidence.shows, DENIALS)), topic)
    while True:
        parsed = parse(text, world, context, asking)
        shown = context.signs.union(filter(evidence.shows, parsed.asked))
        if shown == context.signs:
            return parsed._replace(asked=parsed.asked | shown)
        context = Context(shown, topic)


def _runs_on(before: Sentence, sentence: Sentence) -> bool:
    return before.origin == sentence.origin and 0 <= sentence.line - before.places[-1][1] <= 1


def _topic(outcome: Outcome) -> Topic | None:
    """After "Ann is 34.", "she" is Ann. After "Ann manages Eve.", it is refused."""
    if isinstance(outcome, TroubleError) or any(rule.body for rule in outcome[0].meaning.rules):
        return None
    entries = outcome[0].meaning.entries
    names = {entry.key: entry for entry in entries if isinstance(entry, Name)}
    subjects = [names.get(str(term)) for term in {rule.head.args[0] for rule in outcome[0].meaning.rules}]
    if len(subjects) != 1 or (first := subjects[0]) is None or first.plural:
        return None
    others = [name for name in names.values() if name is not first]
    pieces = [piece for entry in entries if isinstance(entry, Phrase) for piece in entry.pieces]
    objects = [piece for piece in pieces if isinstance(piece, Nominal)]
    nouns = [*objects, *(name.nominal for name in others if name.nominal)]
    phrases = {entry.key: entry for entry in entries if isinstance(entry, Phrase)}
    places = {
        next(term for term in rule.head.args[1:] if not isinstance(term, Value))
        for rule in outcome[0].meaning.rules
        if (units := phrases[rule.head.key].units).count("{}") == 1
        and len(rule.head.args) > 1
        and units[units.index("{}") - 1] == "in"
    }
    named = any(one.nominal is None and one.key not in places and not any(map(str.isdigit, one.key)) for one in others)
    people = named or any(noun.is_anything or words.may_be_person(noun.head.key) for noun in nouns)
    personal = frozenset() if people else _PERSONAL - ({"they"} if any(noun.plural for noun in nouns) else set())
    return Topic(first, personal | (frozenset() if others or any(one.determiner for one in objects) else {"it"}))
