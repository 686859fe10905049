"""Finds the provisions that a question is about. They are matched by their words, so the match is always shown."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import NamedTuple, TypeVar

from rapidfuzz.fuzz import ratio

from sorites.english.lexicon.inflection import VerbForm
from sorites.errors import SoritesError
from sorites.prose import words
from sorites.prose.clauses import addressed
from sorites.prose.conditions import Claim, all_of
from sorites.prose.layout import Passage, Title
from sorites.prose.outcomes import Mood, Outcome, outcome_of, topic_of
from sorites.prose.precedence import in_precedence
from sorites.prose.provisions import Force, PassageReading, Provision, Status
from sorites.prose.words import AUXILIARIES, bare

_OFFERED = 5  # conclusions that a refusal lists
_LEAST_SHARE = 0.34  # of the words of the question, or of the conclusion, that the other must have
_ANAPHOR = re.compile(r"\b(?:it|one|this|them)$")
# "This funding" and "my company" are the text's own matter and whoever asks, whatever it calls them.
_POINTING = re.compile(r"(?i)\b(?:use (?=this ))?(?:this|these|my|our) [\w-]+")
# A question with one of these may ask the opposite of a conclusion whose other words it shares.
_REVERSING = re.compile(r"\b(?:avoid|free$|without|skip|escape|instead|opt|waived?|forbidden|illegal|unlawful)\b")
# That someone needs a licence does not say that they can get one.
_NEEDS_THING = re.compile(r"\b(?:need|(?:must|need to|have to) (?:have|hold|get|obtain|apply for)) an? ")
_NEEDED_TO = re.compile(r"you (?:\w+ )?need an? [\w -]+? to (?P<purpose>(?P<verb>\w+).*)")
_ROOT = 5  # letters, which "enrol" and "enrolment" share
_SLIP = 60  # the likeness, in percent, from which two words may be one that is misspelt
_NOT_YES_OR_NO = re.compile(r"(?i)(?:who|what|which|when|where|why|how)\b")

_Key = TypeVar("_Key")


class UnmatchedError(SoritesError):
    """No conclusion of the text fits a question, or several do."""

    def __init__(self, reason: str, advice: str) -> None:
        super().__init__(reason, advice)
        self.reason, self.advice = reason, advice


class Matter(NamedTuple):
    """One conclusion, with every provision that grants, bars or limits it."""

    outcome: Outcome
    provisions: Sequence[Provision]

    @property
    def is_granted(self) -> bool:
        return any(one.force is Force.GRANT for one in self.provisions)


class Match(NamedTuple):
    matter: Matter
    is_denied: bool  # whether the question asks for the opposite, as "Am I banned?" does
    strange_words: Sequence[str]  # those of the question that neither the matter nor its headings have
    is_loose: bool = False  # whether only the words around the conclusion are like the question's


def asked_in(question: str) -> Outcome:
    """Returns what a yes/no question, or a statement, claims of the person who asks it."""
    tokens = words.tokens(re.sub(r"(?i)^should (?=you apply\b)", "can ", addressed(question).strip(" ?.")))
    if len(tokens) > 2 and bare(tokens[0]) in AUXILIARIES:
        first, *rest = tokens
        verbs = (place for place, token in enumerate(rest) if place and _starts_predicate(token))
        place = 1 if bare(rest[0]) in words.PRONOUNS else next(verbs, 1)
        helper = [] if bare(first) in ("do", "does") and rest[place : place + 1] != ["not"] else [first.lower()]
        tokens = [*rest[:place], *helper, *rest[place:]]
    return outcome_of(" ".join(tokens))


def _starts_predicate(token: str) -> bool:
    is_verb = words.is_surely_verb(token) and VerbForm.THIRD not in words.verb_forms(token)
    return is_verb or bare(token) in (
        "be",
        "not",
        "eligible",
        "able",
        "entitled",
        "allowed",
        "for",
        "a",
        "an",
        "tax",
        "duty",
    )


@lru_cache(maxsize=1 << 14)
def _heading_topic(headings: tuple[Title, ...]) -> frozenset[str]:
    return frozenset().union(*(topic_of(one.text) for one in headings))


def _by_rarest_word(topics: Mapping[_Key, frozenset[str]]) -> dict[str, list[_Key]]:
    """Files each key under one of its words, or "" if it has none. A topic that holds all its words has that one."""
    uses = Counter(word for topic in topics.values() for word in topic)
    filed: dict[str, list[_Key]] = defaultdict(list)
    for key, topic in topics.items():
        filed[min(sorted(topic), key=uses.__getitem__, default="")].append(key)
    return filed


def _fits_mood(asked: Mood, provision: Provision) -> bool:
    """That you can do a thing does not say that you must, and that you need not does not say that you cannot."""
    own = provision.outcome.mood
    if asked is Mood.DUTY:
        return own is not Mood.PERMISSION
    if asked is not Mood.PERMISSION or own is not Mood.DUTY:
        return True
    is_for_all = provision.condition == all_of()
    return not (provision.force is Force.BAR or is_for_all or _NEEDS_THING.search(provision.outcome.text))


class Index:
    """Finds provisions by the words of their conclusions, and by their sections."""

    def __init__(self, readings: Sequence[PassageReading]) -> None:
        self._readings = readings
        self.provisions = [one for reading in readings for one in reading.provisions]
        cores = [one.outcome.core for one in self.provisions]
        self._by_word = _by_rarest_word(dict(enumerate(cores)))
        self._general: dict[tuple[Title, ...], list[int]] = defaultdict(list)  # those that name nothing, by section
        for place, core in enumerate(cores):
            if not core:
                self._general[self.provisions[place].passage.headings].append(place)
        self._sections = _by_rarest_word({headings: _heading_topic(headings) for headings in self._general})

    def match(self, question: str) -> Match:
        """Raises UnmatchedError."""
        if _NOT_YES_OR_NO.match(question.strip()):
            raise UnmatchedError("a document answers only yes/no questions", self._advice(self.provisions))
        asked = asked_in(question)
        fitting = [one for one in self.provisions if _fits_mood(asked.mood, one)]
        if not fitting:
            raise UnmatchedError("no sentence that was read concludes this", self._advice(self.provisions))
        scores = [_score(asked, one) for one in fitting]
        if not any(scores):
            scores = self._by_context(asked, fitting)
        if not any(scores):
            scores = [_score(asked_in(_POINTING.sub("this", question)), one) for one in fitting]
        best = [one for one, score in zip(fitting, scores, strict=True) if score == max(scores) > 0]
        if not best:
            raise UnmatchedError("no sentence that was read concludes this", self._advice(self.provisions))
        matter = self.matter_of(best[0], asked)
        if fuller := self._fuller(matter, [one for one, score in zip(fitting, scores, strict=True) if score], asked):
            matter = self.matter_of(fuller, asked)
        if rivals := [one for one in best[1:] if one not in matter.provisions]:
            raise UnmatchedError("several conclusions fit it equally well", self._advice([best[0], *rivals]))
        known = frozenset().union(*(_all_words(one.passage) for one in matter.provisions))
        strange = [bare(word) for word in question.split() if topic_of(addressed(word)) - known]
        if contrasted := _reversing(asked, matter) or _contrasted(question, best[0].outcome.text, strange):
            raise UnmatchedError(
                f"the text does not speak of {contrasted!r}", self._advice([best[0], *self.provisions])
            )
        settled = in_precedence([_for_its_purpose(one, asked) for one in matter.provisions])
        return Match(matter._replace(provisions=settled), asked.is_denied, strange, is_loose=not _score(asked, best[0]))

    def _by_context(self, asked: Outcome, fitting: Sequence[Provision]) -> list[float]:
        """Scores the provisions by all that their sections say, for a question that is worded like no conclusion."""
        around: dict[tuple[Title, ...], frozenset[str]] = defaultdict(frozenset)
        for reading in self._readings:
            around[reading.passage.headings] |= _all_words(reading.passage)
        scores = []
        for one in fitting:
            same_kind = (asked.mood is Mood.DUTY) == (one.outcome.mood is Mood.DUTY)
            is_fit = same_kind and (asked.mood is Mood.DUTY or asked.action == one.outcome.action)
            shared = sum(_shared(asked.topic, its) for its in (around[one.passage.headings], _all_words(one.passage)))
            scores.append(is_fit * shared * (1 - 0.05 * one.is_implied))
        return scores

    def _fuller(self, matter: Matter, fitting: Sequence[Provision], asked: Outcome) -> Provision | None:
        """Returns the one provision beside a matter that says what is granted, if the matter's own only limit it."""
        sections = {one.passage.headings for one in matter.provisions}
        others = [
            one
            for one in fitting
            if one.passage.headings in sections
            and one not in matter.provisions
            and one.force is not Force.BAR
            and not one.is_implied
            and asked.topic <= one.outcome.topic
            and one.outcome.mood is matter.outcome.mood
        ]
        if matter.is_granted or len({one.outcome.topic for one in others}) != 1:
            return None
        fuller = self.matter_of(others[0], asked)
        return others[0] if all(one in fuller.provisions or one.is_implied for one in matter.provisions) else None

    def matter_of(self, first: Provision, asked: Outcome) -> Matter:
        """Returns `first` with the provisions whose conclusions name nothing more than it and the question do."""
        topic = first.outcome.topic | asked.topic
        around = topic | _heading_topic(first.passage.headings)
        places = {place for word in around for place in self._by_word.get(word, ())}
        named = [one for one in map(self.provisions.__getitem__, sorted(places)) if _is_same(first, one, topic, around)]
        sections = {one.passage.headings for one in (first, *named)}
        near = (one for word in ("", *around) for one in self._sections.get(word, ()) if _heading_topic(one) <= around)
        places = {place for headings in {*sections, *near} for place in self._general.get(headings, ())}
        general = [self.provisions[place] for place in sorted(places)]
        # "You must be over 18" limits what is granted, and "students are exempt" what is demanded.
        general = [one for one in general if (one.outcome.mood is Mood.DUTY) == (first.outcome.mood is Mood.DUTY)]
        if first.outcome.action and first.outcome.mood is not Mood.DUTY:
            general = []
        chosen = [
            one for one in (*named, *general) if one is first or (_fits_mood(asked.mood, one) and not one.is_implied)
        ]
        chosen = sorted(chosen if first in chosen else [first, *chosen], key=lambda one: one.passage.line)
        naming = max(chosen, key=lambda one: (one.force is Force.GRANT, not one.outcome.hedge, bool(one.outcome.topic)))
        titles = [one.text for one in naming.passage.headings if topic_of(one.text)]
        if titles and not topic_of(naming.outcome.text):  # Several parts of one text may each only say "eligible".
            return Matter(replace(naming.outcome, text=f"{naming.outcome.text} ({titles[-1]})"), chosen)
        return Matter(naming.outcome, chosen)

    def matters(self) -> list[Matter]:
        """Returns a matter for each conclusion, so that every provision is in one."""
        matters: list[Matter] = []
        placed: set[int] = set()
        for provision in sorted(self.provisions, key=lambda one: not one.outcome.topic):
            if id(provision) not in placed and not provision.is_implied:
                matters.append(self.matter_of(provision, provision.outcome))
                placed.update(map(id, matters[-1].provisions))
        matters = [one._replace(provisions=in_precedence(one.provisions)) for one in matters]
        return sorted(matters, key=lambda matter: matter.provisions[0].passage.line)

    def bearing_on(self, matter: Matter) -> list[PassageReading]:
        """Returns the sentences that may be rules and played no part, if they share the matter's section or words."""
        used = {id(passage) for one in matter.provisions for passage in (one.passage, *one.limited_by)}
        sections = {one.passage.headings for one in matter.provisions}
        topic = frozenset().union(*(one.outcome.topic for one in matter.provisions))
        found = []
        for reading, its_words in self._rule_like:
            passage = reading.passage
            is_near = passage.headings in sections
            is_about = not topic.isdisjoint(its_words) or bool(
                re.search(r"(?i)eligib|qualif|criteri|except", passage.text)
            )
            is_limit = reading.status is Status.UNREAD or any(
                one.force is not Force.GRANT for one in reading.provisions
            )
            if id(passage) not in used and (is_near or (is_about and is_limit)):
                found.append(reading)
        return found

    @cached_property
    def _rule_like(self) -> list[tuple[PassageReading, frozenset[str]]]:
        readings = (one for one in self._readings if one.status is not Status.BACKGROUND)
        return [(one, topic_of(one.passage.whole_text)) for one in readings]

    def _advice(self, provisions: Sequence[Provision]) -> str:
        texts = list(dict.fromkeys(one.outcome.text for one in provisions if not one.is_implied))
        if not texts:
            return "No rule was found; `sorites read --reader document` shows why."
        return f"Ask about one of these: {'; '.join(map(repr, texts[:_OFFERED]))}."


def _for_its_purpose(provision: Provision, asked: Outcome) -> Provision:
    """Limits "You need a licence to sell wine" to those who want to, if the question does not say that it is so."""
    found = words.matched(_NEEDED_TO, provision.outcome.text)
    if found is None or provision.condition != all_of() or VerbForm.BASE not in words.verb_forms(found["verb"]):
        return provision
    if topic_of(found["purpose"]) <= asked.topic:
        return provision
    return provision._replace(condition=Claim(f"you want to {found['purpose']}"))


def _reversing(asked: Outcome, matter: Matter) -> str | None:
    """Returns a word such as the "avoid" of "Can I avoid the fee?", if none of the matter's sentences has it."""
    passages = [one.passage for one in matter.provisions]
    said = " ".join([*(one.text for one in passages), *(title.text for one in passages for title in one.headings)])
    return next((word for word in _REVERSING.findall(asked.text) if word not in said.lower()), None)


def _contrasted(question: str, conclusion: str, strange: Sequence[str]) -> str | None:
    """Returns a word that stands where the conclusion has another, as "proxy" does in "by proxy" against "by post"."""
    asked, said = ([bare(word) for word in addressed(text).split()] for text in (question, conclusion))
    for place, word in enumerate(asked):
        if word not in strange:
            continue
        for side in (-1, 1):
            beside = asked[place + side] if 0 <= place + side < len(asked) else ""
            is_telling = beside in words.PREPOSITIONS - {"to", "for", "of"} if side < 0 else bool(words.content(beside))
            rivals = [said[at - side] for at, one in enumerate(said) if one == beside and 0 <= at - side < len(said)]
            if is_telling and any(
                topic_of(rival) and rival not in asked and ratio(rival, word) < _SLIP for rival in rivals
            ):
                return word
    return None


def _shared(asked: frozenset[str], said: frozenset[str]) -> int:
    return len({word[:_ROOT] for word in asked} & {word[:_ROOT] for word in said})


def _all_words(passage: Passage) -> frozenset[str]:
    return topic_of(passage.whole_text) | _heading_topic(passage.headings)


def _is_same(first: Provision, other: Provision, topic: frozenset[str], around: frozenset[str]) -> bool:
    """Returns whether two conclusions are one. The other may be put more briefly, and may not name something else."""
    own, its = first.outcome.core, other.outcome.core
    if (first.outcome.mood is Mood.DUTY) != (other.outcome.mood is Mood.DUTY):
        return False
    if first.outcome.mood is not Mood.DUTY and first.outcome.action != other.outcome.action:
        return False
    if other.passage.headings == first.passage.headings and its <= around and _ANAPHOR.search(other.outcome.text):
        return True
    if _are_namesakes(first, other):
        return False
    is_wider = bool(its) and its <= own and other.force is not Force.GRANT  # A wider bar covers the narrower case.
    is_apart = _heading_topic(other.passage.headings) - around and its != own
    return its <= around and (2 * len(its & topic) >= len(own) or is_wider) and not is_apart


def _are_namesakes(one: Provision, other: Provision) -> bool:
    """Returns whether each says "this grant", under a heading that names a grant of its own."""
    if not one.passage.headings or not other.passage.headings or " this " not in other.outcome.text:
        return False
    titles = [each.passage.headings[-1].text for each in (one, other)]
    if any(not words.DETERMINERS.isdisjoint(title.lower().split()) for title in titles):
        return False  # "Who can get the grant" and "Extending your grant" are about one grant.
    own, its = map(topic_of, titles)
    is_head = all(topic_of(title.split()[-1]) <= other.outcome.core for title in titles)
    return is_head and other.outcome.core <= own & its and bool(own - its) and bool(its - own)


def _score(asked: Outcome, provision: Provision) -> float:
    """Returns how well a provision's conclusion fits a question, or 0 if it does not."""
    wanted, own = asked.topic, provision.outcome.topic
    headed = _heading_topic(provision.passage.headings)
    same_mood = (asked.mood is Mood.DUTY) == (provision.outcome.mood is Mood.DUTY)
    action = provision.outcome.action
    if action and action.isdisjoint(wanted) and not (same_mood and asked.mood is Mood.DUTY):
        return 0
    if asked.action - own and asked.mood is not Mood.DUTY and own:
        return 0
    lean = 0.2 * same_mood - 0.05 * provision.is_implied
    in_heading = len(wanted & headed) / len(wanted) if wanted else 0
    if not own or not wanted:  # One of the two only says "eligible", and so may be about anything.
        return 0.25 + 0.5 * in_heading + 0.1 * (not own and not wanted) + lean if same_mood else 0
    shared = len(wanted & own)
    if max(shared / len(wanted), shared / len(own), in_heading) < _LEAST_SHARE:
        return 0
    return shared / len(wanted) + 0.5 * shared / len(own) + 0.25 * in_heading + lean
