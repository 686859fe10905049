"""Answers questions about a published text, by way of the strict rules that its provisions come to."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial

from sorites.compile.driver import read_sentences
from sorites.compile.questions import Query, query_for
from sorites.compile.reading import Reading
from sorites.compile.results import refusal_of
from sorites.compile.unsaid import left_open
from sorites.document.sentences import Sentence
from sorites.english.phrases import Phrase
from sorites.english.quoting import braced, is_quoting, ordinary, quoted
from sorites.english.trouble import TroubleError
from sorites.errors import ReadError, shortened
from sorites.explain.checked import explain_checked
from sorites.explain.explanation import DocumentNotes, Explanation, Unused
from sorites.explain.verdict import Verdict
from sorites.logic import Literal, Rule, Theory, World
from sorites.prose import words
from sorites.prose.clauses import addressed
from sorites.prose.conditions import Joint, claim, claims_in, groups_in
from sorites.prose.matching import Index, Match, Matter, UnmatchedError
from sorites.prose.precedence import doubts_about
from sorites.prose.provisions import Force, PassageReading, Status
from sorites.prose.review import SentenceStatus, status_of
from sorites.prose.rewriting import ENOUGH, Rewrite, any_is_enough, rewrites
from sorites.queries.interview.needs import Claim, Figure, Need
from sorites.queries.interview.progress import Progress, Reply
from sorites.queries.interview.steps import Step, warnings_on

_MOST_LINES = 10  # that one warning names
_LONGEST_CITATION = 400  # characters


def literal_of(clause: str) -> Literal:
    """Returns the literal that a condition's words come to."""
    read = ordinary(clause)
    return read[0] if read else quoted(clause)


def unsaid_lists(matter: Matter) -> list[str]:
    """Returns the claim that would settle each of a matter's lists that does not say all or any."""
    groups = (group for one in matter.provisions for group in groups_in(one.condition))
    return list(dict.fromkeys(any_is_enough(group) for group in groups if group.joint is Joint.UNSAID))


class PublishedText:
    """Holds what became of each sentence. Only those that a question is about are ever compiled."""

    def __init__(self, readings: Sequence[PassageReading]) -> None:
        self.readings = readings
        self.index = Index(readings)

    def counts(self) -> dict[Status, int]:
        return {status: sum(one.status is status for one in self.readings) for status in Status}

    def statuses(self) -> list[SentenceStatus]:
        return list(map(status_of, self.readings))

    def match(self, question: str) -> Match:
        try:
            return self.index.match(question)
        except UnmatchedError as error:
            trouble = TroubleError(0, error.reason, error.advice)
            raise ReadError([refusal_of(Sentence(question, ((0, 0, 1),)), trouble)]) from None

    def check_facts(self, facts: Sequence[Sentence]) -> None:
        """Raises ReadError for a fact that is neither a quoted condition nor one that the grammar reads."""
        self._reading([], facts)

    def whole_reading(self, facts: Sequence[Sentence]) -> Reading:
        return self._reading([one for matter in self.index.matters() for one in rewrites(matter)], facts)

    def query(self, match: Match, facts: Sequence[Sentence], further: Sequence[Sentence] = ()) -> Query:
        """Returns the query for a match. While it is being asked, to meet every requirement is taken to be enough."""
        reading = self._reading(rewrites(match.matter), [*facts, *further])
        query = query_for(reading, f"{'not ' * match.is_denied}{braced(match.matter.outcome.text)}", cautious=False)
        return _with_enough(query, [Rule(quoted(ENOUGH))])

    def progress(
        self, match: Match, facts: Sequence[Sentence] = (), known: Mapping[str, bool] | None = None
    ) -> Progress:
        """Returns the start of an interview. `known` says of some conditions, by their words, whether they hold."""
        stated = []
        for number, (clause, holds) in enumerate((known or {}).items(), 1):
            literal = literal_of(clause)
            stated.append((Sentence(clause, ((0, number, 1),), "reply"), [literal if holds else literal.complement()]))
        return Progress(partial(self.query, match, facts), facts=stated)

    def verdict(self, question: str, facts: Sequence[Sentence]) -> Verdict:
        match = self.match(question)
        return self._verdict(question, match, self.progress(match, facts).concluded("nobody has said"))

    def standing_query(self, question: str, facts: Sequence[Sentence]) -> Query:
        """Returns the query in which every condition that the `facts` leave out is unknown."""
        return self.progress(self.match(question), facts).with_unknowns("nobody has said")

    def step(self, question: str, facts: Sequence[Sentence], replies: Sequence[Reply]) -> Step:
        match = self.match(question)
        progress = self.progress(match, facts)
        progress.take(replies)
        warnings = warnings_on(progress, replies)
        doubts = [*unsaid_lists(match.matter), *(text for one in match.matter.provisions for text in doubts_about(one))]
        last: list[Need] = [Claim(quoted(text)) for text in doubts]
        # How the text is meant is asked only when nothing else can matter.
        if relevant := sorted(progress.relevant(), key=lambda one: one.need in last):
            asked = progress.asking(relevant[0], _item_of(relevant[0].need, match.matter))
            return Step(question, replies, asked, None, [*self._warnings(match), *warnings])
        return Step(question, replies, None, self._verdict(question, match, progress.concluded()), warnings)

    def _verdict(self, question: str, match: Match, query: Query) -> Verdict:
        matter = match.matter
        is_unopposed = not matter.is_granted and query.compiled.prover.model.is_true(query.question.goal)
        query = _with_enough(query, left_open([quoted(ENOUGH)], "the text does not say"))
        explanation = explain_checked(query.compiled.prover.answer(query.question), query, question, is_guessed=False)
        unused = [
            Unused(one.passage.line, one.passage.whole_text, one.status.value) for one in self.index.bearing_on(matter)
        ]
        notes = DocumentNotes(
            matter.outcome.text,
            _hedges(explanation, matter),
            is_unopposed,
            unused,
            [*self._warnings(match), *_unused_warnings(unused)],
        )
        if is_unopposed:
            is_required = any(one.force is Force.REQUIREMENT for one in matter.provisions)
            standing = "every stated requirement is met" if is_required else "nothing that was read rules it out"
            explanation = replace(explanation, basis=f"{standing}, and the text does not say that this is enough")
        if explanation.answer == "unknown":  # The rules that fail to establish it would say the same again.
            explanation = replace(
                explanation,
                roots=[one for one in explanation.roots if explanation.nodes[one].citation][:1] or explanation.roots,
            )
        return Verdict(replace(explanation, document=notes))

    def _warnings(self, match: Match) -> list[str]:
        used = {id(one.passage) for one in match.matter.provisions}
        rewritten = (one for one in self.readings if one.rewrite and id(one.passage) in used)
        return [
            *_match_warnings(match),
            *(f"line {one.passage.line} is taken as a model's rewrite: {one.rewrite}" for one in rewritten),
        ]

    def _reading(self, rules: Sequence[Rewrite], facts: Sequence[Sentence]) -> Reading:
        """Reads the rewrites, and has proofs cite the sentences that they come from."""
        places = [((0, one.provision.passage.line, 1),) for one in rules]
        taken = [Sentence(one.text, place) for one, place in zip(rules, places, strict=True)]
        cited = [Sentence(_citation(one), place) for one, place in zip(rules, places, strict=True)]
        reading = read_sentences([*taken, *map(self._as_fact, facts)], World.CLOSED)
        return replace(reading, sources=[*cited, *facts])

    def _as_fact(self, sentence: Sentence) -> Sentence:
        """Returns a fact as the rules would have it: said to "you", and in braces if it is a quoted condition."""
        if is_quoting(sentence.text):
            return sentence
        text = addressed(sentence.text)
        said = claim(words.lowered(text))
        if said.text.casefold() in self._quoted:
            text = f"{'Not ' * said.is_denied}{braced(said.text)}."
        return sentence._replace(text=text[:1].upper() + text[1:], places=sentence.places[:1])

    @cached_property
    def _quoted(self) -> set[str]:
        claims = (one.text for provision in self.index.provisions for one in claims_in(provision.condition))
        return {text.casefold() for text in claims if not ordinary(text)}


def _item_of(need: Need, matter: Matter) -> Sentence | None:
    """Returns the item of a list that a need comes from, if it is from one."""
    for one in (one for provision in matter.provisions for one in claims_in(provision.condition)):
        literal, entries = ordinary(one.text) or (quoted(one.text), ())
        frames = [entry.frame.key for entry in entries if isinstance(entry, Phrase)]
        is_its = need == Claim(literal) or (isinstance(need, Figure) and need.pattern.predicate in frames)
        if is_its and one.item is not None:
            return Sentence(one.item.text, ((0, one.item.line, 1),))
    return None


def _citation(rule: Rewrite) -> str:
    passages = (rule.provision.passage, *rule.provision.limited_by)
    return " ".join(one.text if one.items else shortened(one.text, _LONGEST_CITATION) for one in passages)


def _with_enough(query: Query, rules: Sequence[Rule]) -> Query:
    """Returns the query with `rules` in place of whatever says that meeting the requirements is enough."""
    theory, enough = query.compiled.theory, quoted(ENOUGH)
    kept = [rule for rule in theory.written if rule.head != enough]
    return query._replace(
        compiled=query.compiled.with_theory(Theory([*kept, *rules], theory.world), query.compiled.vocabulary)
    )


def _hedges(explanation: Explanation, matter: Matter) -> list[str]:
    """Returns the hedges of the sentences by which the answer is what it is."""
    if explanation.answer == "unknown":
        return []
    cited = {node.citation.sentence.line for node in explanation.nodes if node.citation}
    if explanation.answer == "false":  # That a hedged grant does not apply is no less sure for the hedge.
        cited |= {one.citation.sentence.line for node in explanation.nodes for one in node.grounds if one.citation}
    deciding = (one for one in matter.provisions if one.passage.line in cited)
    is_granted = explanation.answer != "false"
    return list(
        dict.fromkeys(
            one.outcome.hedge for one in deciding if one.outcome.hedge and (one.force is Force.GRANT) == is_granted
        )
    )


def _unused_warnings(unused: Sequence[Unused]) -> list[str]:
    lines = ", ".join(dict.fromkeys(str(one.line) for one in unused[:_MOST_LINES]))
    more = " and more" if len(unused) > _MOST_LINES else ""
    return [f"some sentences may bear on it, and played no part; see line {lines}{more}"] if unused else []


def _match_warnings(match: Match) -> list[str]:
    if not match.strange_words:
        is_about_other = re.match(r"your (?:child|partner|spouse|employer|parent)\b", match.matter.outcome.text)
        return [f"it is taken to ask whether '{match.matter.outcome.text}'"] if is_about_other or match.is_loose else []
    strange = ", ".join(map(repr, match.strange_words))
    return [f"it is taken to ask whether '{match.matter.outcome.text}'; that part of the text does not have {strange}"]
