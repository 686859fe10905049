"""Reads a rulebook that calculates, in rounds: what its sentences give shows how the others are to be read."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from typing import NamedTuple

from sorites.document.sentences import Sentence
from sorites.english.calculation.glossary import Glossary, key_of, singular
from sorites.english.calculation.guards import unworked
from sorites.english.calculation.lookups import Introduction, LookUp, introduces, introduction
from sorites.english.calculation.matcher import Branch
from sorites.english.calculation.resolver import Parse, Resolved, parse, resolve
from sorites.english.calculation.screening import may_have_figure
from sorites.english.calculation.state import AmbiguityError, Preceding, Reader, Surroundings
from sorites.english.calculation.things import THINGS
from sorites.english.frames.provisions import Frame, Override, Repeal, SubjectTo
from sorites.english.lexicon import words
from sorites.english.phrases import Name
from sorites.english.resolve.translation import NO_MEANING, Meaning, merged
from sorites.english.trouble import TroubleError
from sorites.logic import Aggregate, Compute, Value, World
from sorites.logic.expressions import Operation
from sorites.logic.functions import Calculation

Outcome = Meaning | TroubleError
Parses = dict[Hashable, dict[str, Parse | TroubleError]]  # by the words of a glossary, and then by text
_ROUNDS = 6
_SAMPLED_ROWS = 2  # These show what a look-up table gives. The rest can wait until the glossary is settled.
_ADJUSTING = ("adjusts", "bounds_figure", "caps", "waived", "adjusts_for")
_GIVING = ("gives", "gives_last", "charges", "holding", "prefixed")
_REQUIRING = re.compile(r"(?i)\bonly\b|^(?:in order )?to (?!find|calculate|get|work out)")
_WITH_FIGURES = re.compile(
    r"\d|(?i:\b(?:plus|minus|less|times|multiplied|divided|twice|half|doubled?|halved|subtracted|percent"
    r"|of the \w+s|number|sum|total)\b)"
)


class Tabled(NamedTuple):
    """What the tables of facts may give."""

    headers: Collection[str] = ()
    titles: Collection[str] = ()
    references: Collection[str] = ()


class Calculated(NamedTuple):
    outcomes: list[list[Outcome]]  # for each sentence, one for each of its statements
    frames: dict[int, Frame]  # those that still hold
    glossary: Glossary
    calculates: bool


def works_out(meaning: Meaning) -> bool:
    """Returns whether it does more with figures than to state, copy or compare them."""
    for item in (item for rule in meaning.rules for item in rule.functions):
        is_operation = isinstance(item.function, Calculation) and isinstance(item.function.expression, Operation)
        if isinstance(item, Aggregate) or (isinstance(item, Compute) and is_operation):
            return True
    return False


def _claims_in(meaning: Meaning) -> int:
    return len({rule.head for rule in meaning.rules if isinstance(rule.head.predicate, str)})


def _splits_a_figure(plain: Meaning) -> bool:
    """Returns whether one rule concludes an amount and something else, as if "and $15" were a claim of its own."""
    has_amount = any(isinstance(term, Value) for rule in plain.rules if rule.body for term in rule.head.args)
    return has_amount and _claims_in(plain) > 1


class CalculatingReader:
    def __init__(
        self,
        sentences: Sequence[Sentence],
        frames: Mapping[int, Frame],
        plain: Sequence[Sequence[Outcome]],
        world: World,
        reader_for: Callable[[Sequence[Meaning]], Reader],
        tabled: Tabled,
        parses: Parses,
    ) -> None:
        """`plain` has what the main grammar makes of each sentence's statements. `parses` is kept between readings."""
        self._sentences, self._frames, self._plain = sentences, frames, plain
        self._world, self._reader_for, self._tabled = world, reader_for, tabled
        self._kept = parses
        self._parses: dict[str, Parse | TroubleError] = {}
        self._mentioned: dict[str, bool] = {}  # the figures that sentences give, and whether something has them
        self._has_sections = False  # whether headings say whose some figure is
        texts = " ".join(sentence.text for sentence in sentences)
        self._is_in_euros = bool(re.search(r"€|\beuros?\b|\bEUR\b", texts)) and not re.search(r"\$|dollar|USD", texts)
        self._is_sampled = False  # whether some rows of a table have been put off
        self._defined: set[str] = set()  # the keys of those that rules give

    def read(self) -> Calculated:
        facts = [one for own in self._plain for one in own if isinstance(one, Meaning)]
        meanings: Sequence[Meaning] = facts
        glossary = self._glossary(meanings)
        for text in self._texts():
            self._survey(text, glossary)
        self._survey_sections(glossary)
        glossary = self._glossary(meanings)
        for _ in range(_ROUNDS):
            known, self._parses = len(self._defined), self._kept.setdefault(glossary.words, {})
            read = self._reader_for(meanings)
            found = self._round(glossary, read, _SAMPLED_ROWS)
            meanings = [one for own in found.outcomes for one in own if isinstance(one, Meaning)]
            before, glossary = glossary, self._glossary(meanings)
            is_settled = before.state == glossary.state and known == len(self._defined)
            if is_settled or not (found.calculates or any(map(works_out, meanings)) or self._mentioned):
                break
        if self._is_sampled:
            self._parses = self._kept.setdefault(glossary.words, {})
            found = self._round(glossary, read, len(self._sentences))
            glossary = self._glossary([one for own in found.outcomes for one in own if isinstance(one, Meaning)])
        return found._replace(glossary=glossary)

    def _texts(self) -> list[str]:
        texts = [sentence.text for sentence in self._sentences if sentence.row is None]
        return list(dict.fromkeys([*texts, *(text for frame in self._frames.values() for text in frame.statements)]))

    def _glossary(self, meanings: Sequence[Meaning]) -> Glossary:
        glossary = Glossary(meanings, *self._tabled)
        glossary.is_in_euros = self._is_in_euros
        for name, is_owned in self._mentioned.items():
            glossary.mention(name, is_owned)
        return glossary

    def _parse(self, text: str, glossary: Glossary) -> Parse | TroubleError:
        if text not in self._parses:
            try:
                self._parses[text] = parse(text, glossary)
            except TroubleError as trouble:
                self._parses[text] = trouble.with_traceback(None)
        return self._parses[text]

    def _survey(self, text: str, glossary: Glossary) -> None:
        """Notes the figures that a sentence seems to give, before anything is known of them."""
        parsed = self._parse(text, glossary) if _WITH_FIGURES.search(text) else None
        if not isinstance(parsed, Parse) or not parsed.trees:
            return
        for branch in parsed.trees[0][1].walk():
            holder = branch.one("figure") or branch
            if branch.label in _GIVING and (name := holder.one("FIGURE")) and not holder.one("second"):
                said = _name(parsed, name)
                if key_of(said).split()[-1] not in words.PEOPLE and _WITH_FIGURES.search(
                    _name(parsed, _value_of(branch))
                ):
                    is_owned = branch.label in _GIVING[3:] or holder.one(*THINGS) is not None
                    self._mentioned[said] = self._mentioned.get(said, False) or is_owned
        self._parses.clear()

    def _survey_sections(self, glossary: Glossary) -> None:
        """Under "Rules for contractors", "the allowance" is that of each contractor."""
        for name in self._mentioned:
            giving = [one for one in self._sentences if one.headings and one.text.lower().startswith(f"the {name} ")]
            titles = {one.headings[-1].text.lower() for one in giving}
            kinds = [title for title in titles if not glossary.instances.isdisjoint(map(singular, title.split()))]
            if kinds and (len(titles) > 1 or re.search(r"\b(?:for|only)\b", kinds[0])):
                self._mentioned[name] = self._has_sections = True

    # One round

    def _round(self, glossary: Glossary, read: Reader, most_rows: int) -> Calculated:
        adjusting = self._adjusting(glossary)
        totals, done = Counter(adjusting.values()), Counter[str]()
        found = Calculated([], dict(self._frames), glossary, self._has_sections)
        preceding, tables = Preceding(), self._tables(glossary, most_rows)
        for place, sentence in enumerate(self._sentences):
            stages = {name: (done[name], total) for name, total in totals.items()}
            surroundings = Surroundings(glossary, self._world, read, preceding, stages)
            if place in tables:
                results = [self._table_part(tables[place], surroundings)]
            else:
                results = self._sentence(place, surroundings, place in adjusting, found.frames)
            done.update([adjusting[place]] if place in adjusting else [])
            found.outcomes.append([one.meaning if isinstance(one, Resolved) else one for one in results])
            for result, plain in zip(results, [*self._plain[place], None], strict=False):
                preceding = self._after(result, preceding, glossary)
                if isinstance(result, Resolved) and self._shows_calculation(result, plain, glossary):
                    found = found._replace(calculates=True)
                if isinstance(result, AmbiguityError) and isinstance(plain, Meaning) and _splits_a_figure(plain):
                    found = found._replace(calculates=True)
            found = found._replace(calculates=True) if sentence.row else found
        return found

    def _shows_calculation(self, result: Resolved, plain: Outcome | None, glossary: Glossary) -> bool:
        """The main grammar's reading of "gets 10% of the price" stands, unless something gives a price."""
        if not isinstance(plain, Meaning) or result.is_marked:
            return result.calculates
        if works_out(result.meaning) and _claims_in(plain) > _claims_in(result.meaning):
            return True  # The main grammar has split "is the sum of their tips and $15" in two.
        inputs = [
            literal
            for rule in result.meaning.rules
            if rule.functions
            for literal in rule.positive
            if len(literal.args) > 1
        ]
        is_given = all(
            not isinstance(one.predicate, str) or one.predicate in glossary.stated or self._tabled.headers
            for one in inputs
        )
        return works_out(result.meaning) and is_given

    def _sentence(
        self, place: int, surroundings: Surroundings, is_adjusting: bool, frames: dict[int, Frame]
    ) -> list[Resolved | Outcome]:
        text, frame = self._sentences[place].text, frames.get(place + 1)
        if frame is None:
            return [self._statement(text, self._plain[place][0], surroundings, is_adjusting)]
        if is_adjusting and frame.provisions == (Override(),) and len(frame.statements) == 1:
            del frames[place + 1]  # A cap prevails over the figure that it caps, with or without "however".
            return [self._statement(frame.statements[0], self._plain[place][0], surroundings, is_adjusting)]
        is_firm = any(isinstance(one, Override | SubjectTo | Repeal) for one in frame.provisions) or _REQUIRING.search(
            text
        )
        is_reworded = not frame.provisions and len(frame.statements) == 1
        if not is_firm and not is_reworded:
            # "Up to a maximum of" and "a / b" look like a requirement and a choice, and are arithmetic here.
            whole = self._statement(text, NO_MEANING, surroundings, is_adjusting)
            if isinstance(whole, Resolved) and (whole.figure or not frame.provisions) and works_out(whole.meaning):
                del frames[place + 1]
                return [whole]
        pairs = zip(frame.statements, self._plain[place], strict=True)
        return [self._statement(statement, plain, surroundings, is_adjusting) for statement, plain in pairs]

    def _statement(
        self, text: str, plain: Outcome, surroundings: Surroundings, is_adjusting: bool = False
    ) -> Resolved | Outcome:
        if isinstance(plain, Meaning) and (plain.gloss is not None or not _may_bear(text, surroundings.glossary)):
            return plain
        if re.search(r"\bor (?:better|worse)\b", text):  # Neither word names a figure.
            return plain
        if surroundings.preceding.description:
            text = re.sub(rf"\b[Ss]uch an? {surroundings.preceding.kind}\b", surroundings.preceding.description, text)
        parsed = self._parse(text, surroundings.glossary)
        if isinstance(parsed, Parse):
            fitting = [one for one in parsed.trees if (_adjustment(one[1]) is not None) == is_adjusting]
            found = better(resolve(parsed._replace(trees=fitting), surroundings), plain)
        else:
            found = plain if isinstance(plain, Meaning) else parsed
        if isinstance(found, Meaning):
            return unworked(text, found, surroundings.glossary) or found
        return found

    def _after(self, result: Resolved | Outcome, preceding: Preceding, glossary: Glossary) -> Preceding:
        if isinstance(result, TroubleError):
            return Preceding()
        meaning = result.meaning if isinstance(result, Resolved) else result
        figure, kind = (result.figure, result.kind) if isinstance(result, Resolved) else ("", "")
        if figure and any(rule.body or not rule.head.is_ground for rule in meaning.rules):
            self._defined.add(key_of(figure))
        tested = result.tested if isinstance(result, Resolved) else ""
        return Preceding(_topic(meaning, glossary), figure, kind, meaning, getattr(result, "description", ""), tested)

    # Sentences that adjust what others give

    def _adjusting(self, glossary: Glossary) -> dict[int, str]:
        """Returns the figure that each such sentence is about, by the sentence's place."""
        found: dict[int, str] = {}
        last = ""
        for place, sentence in enumerate(self._sentences):
            frame = self._frames.get(place + 1)
            is_marked = (
                frame is not None and frame.statements and any(isinstance(one, Override) for one in frame.provisions)
            )
            parsed = (
                None
                if sentence.row or not _may_bear(sentence.text, glossary)
                else self._parse(frame.statements[0] if frame and is_marked else sentence.text, glossary)
            )
            if not isinstance(parsed, Parse) or not parsed.trees:
                continue
            trees = [tree for cost, tree in parsed.trees if cost <= parsed.trees[0][0] + 2]
            branch = next(filter(None, map(_adjustment, trees)), None)
            named = next((one for one in (branch or trees[0]).walk() if one.label in ("FIGURE", "result")), None)
            known = glossary.exactly(_name(parsed, named)) if named and named.label == "FIGURE" else None
            last = known.name if known else last if branch and named and named.label == "result" else ""
            if branch is not None and last in self._defined and not self._is_no_adjustment(sentence, parsed, branch):
                found[place] = last
        return found

    def _is_no_adjustment(self, sentence: Sentence, parsed: Parse, branch: Branch) -> bool:
        """A limit on a ratio is a requirement, and a "minimum fee" that others mention is a figure of its own."""
        if re.search(r"(?i)\b(?:must|maximum|minimum)\b.*%\.?$", sentence.text):
            return True
        if branch.label != "bounds_figure":
            return False
        name = _name(parsed, branch._replace(start=branch.start + 1, end=branch.all("FIGURE")[0].end))
        return any(name in other.text.lower() for other in self._sentences if other is not sentence)

    # Tables

    def _tables(self, glossary: Glossary, most_rows: int) -> dict[int, list[str] | TroubleError]:
        """Returns the sentences that each row stands for, by its place. One that leads into a table stands for none."""
        found: dict[int, list[str] | TroubleError] = {}
        for start, sentence in enumerate(self._sentences):
            if sentence.row is None or not sentence.row.is_first:
                continue
            rows = [sentence.row]
            for following in self._sentences[start + 1 :]:
                if following.row is None or following.row.is_first:
                    break
                rows.append(following.row)
            table = LookUp(rows, self._introduction(start, found), glossary)
            for row in range(len(rows)):
                if row >= most_rows and not table.lists_things:
                    found[start + row], self._is_sampled = [], True
                    continue
                try:
                    found[start + row] = table.sentences(row)
                except TroubleError as trouble:
                    found[start + row] = trouble.with_traceback(None)
        return found

    def _introduction(self, start: int, found: dict[int, list[str] | TroubleError]) -> Introduction | None:
        for place in range(start - 1, max(-1, start - 5), -1):
            sentence = self._sentences[place]
            if sentence.row is not None:
                break
            if introduces(sentence.text, self._sentences[start].row, is_next=place == start - 1):
                try:
                    found[place] = []
                    return introduction(sentence.text)
                except TroubleError as trouble:
                    found[place] = trouble.with_traceback(None)
                    break
        return None

    def _table_part(self, texts: list[str] | TroubleError, surroundings: Surroundings) -> Resolved | Outcome:
        if isinstance(texts, TroubleError):
            return texts
        meanings, figure = [], ""
        for text in texts:
            result = self._statement(
                text, surroundings.read(f"{text}.") if not re.match("For an? ", text) else _UNREAD, surroundings
            )
            if isinstance(result, TroubleError):
                return TroubleError(0, f'the row is taken as "{text}", and {result.reason}', result.rewrite)
            meanings.append(result.meaning if isinstance(result, Resolved) else result)
            figure = result.figure if isinstance(result, Resolved) else figure
        return Resolved(merged(meanings), True, figure, "")


_UNREAD = TroubleError(
    0, "that cannot be read", "Give each cell an amount, a band such as '10 to under 20', or a name."
)


def read_one(text: str, surroundings: Surroundings) -> Outcome:
    """Reads one more statement of a rulebook that has been found to calculate."""
    try:
        result = better(resolve(parse(text, surroundings.glossary), surroundings), surroundings.read(text))
    except TroubleError as trouble:
        return trouble.with_traceback(None)
    return result.meaning if isinstance(result, Resolved) else result


def better(result: Resolved | TroubleError | None, plain: Outcome) -> Resolved | Outcome:
    """Returns this package's reading if it has figures in it, and else the main grammar's, if that has one."""
    if isinstance(result, Resolved) and result.calculates:
        return result
    if isinstance(result, AmbiguityError):
        return result
    if isinstance(plain, Meaning) or result is None:
        return plain
    return result


def _may_bear(text: str, glossary: Glossary) -> bool:
    """Returns whether the text has a figure or the name of one. If not, the main grammar's reading stands."""
    return may_have_figure(text) or any(
        singular(word) in glossary.nouns for word in re.findall(r"[\w-]+", text.lower())
    )


def _name(parsed: Parse, branch: Branch) -> str:
    return " ".join(lexeme.word for lexeme in parsed.lexemes[branch.start : branch.end]).replace(" 's", "'s")


def _value_of(giving: Branch) -> Branch:
    return next((one for one in giving.walk() if one.label in ("expression", "AMOUNT")), giving)


def _adjustment(tree: Branch) -> Branch | None:
    return tree.children[0].one(*_ADJUSTING)


def _topic(meaning: Meaning, glossary: Glossary) -> Name | None:
    """Returns what a fact is about, if it names nothing else of that kind, for which a pronoun might stand as well."""
    subjects = {rule.head.args[0] for rule in meaning.rules if rule.head.args}
    names = {entry.key: entry for entry in meaning.entries if isinstance(entry, Name)}
    if (
        len(subjects) != 1
        or any(rule.body for rule in meaning.rules)
        or (topic := names.get(str(subjects.pop()))) is None
    ):
        return None
    kinds = glossary.kinds_of.get(topic.key, set())
    for other in names.keys() - {topic.key}:
        its = glossary.kinds_of.get(other, set())
        if its & kinds or (any(map(words.may_be_person, its)) and any(map(words.may_be_person, kinds))):
            return None
    return topic
