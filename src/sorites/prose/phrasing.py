"""Reads the words of a condition, and the list that they may lead into."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations

from sorites.english.lexicon.inflection import VerbForm
from sorites.errors import SoritesError
from sorites.prose import subjects, words
from sorites.prose.clauses import affirmed, clause_of, finite
from sorites.prose.conditions import Claim, Condition, Group, Joint, all_of, any_of, claim, denial, joined, placed_in
from sorites.prose.coordination import clauses_in, infinitives_in
from sorites.prose.layout import Passage
from sorites.prose.words import LIST, bare, matched

MUST = (
    r"(?:(?:will |may |might )?(?:also |usually |normally |generally |still )*"
    r"(?:must|shall|needs? to|ha(?:ve|s) to|(?:is|are) (?:required|expected) to))"
    r"(?: (?:also|usually|normally|generally|still|first))*"
)
_OBLIGES = re.compile(rf"(?i)(?P<subject>.*?) ?\b{MUST}:? (?P<rest>.+)")
_QUANTITY = r"(?:at least |any )?(?:one|1)(?: or more)?|any|either|all|both|each|none|neither"
_FOLLOWING = re.compile(
    rf"(?i)(?P<before>.*?)\b(?:(?P<quantity>{_QUANTITY}) (?:of )?)?"
    r"(?:the following|these|(?<=all of )this|the (?:\w+ )?below)"
    rf"(?P<after>(?: [\w-]+){{0,5}}?) ?{LIST}"
)
_POINTS_ON = re.compile(rf"(?i)\b(?:{_QUANTITY}) of (?:the following|these)\b")
_COUNTED = re.compile(r"(?i)\b(?:[2-9]|two|three|four|five|most|some|half)(?: or more)? of (?:the following|these)")
_COUNTS = ("two", "2", "three", "3")
_AT_LEAST = re.compile(rf"at least (?P<least>{'|'.join(_COUNTS)}) of |(?P<more>{'|'.join(_COUNTS)}) or more of ")
_MOST_COUNTED = 6  # items, since each choice of them becomes a rule
_EMPTY_STEM = re.compile(r"(?i)(?:.*\b(?:meet|meets|satisfy|satisfies|fulfil+s?|do|does|have done|comply with))?")
_CRITERIA = re.compile(r"(?i)\b(?:requirement|condition|criteri|rule|test|qualification|duties|apply|applies|true)")
_TRAILING_JOINT = re.compile(r"(?i)(?P<text>.*?)[,;.]? (?P<joint>and|or|and/or)[,:]?")
_LEADING_JOINT = re.compile(r"(?i)(?P<joint>and|or),? (?P<text>.*)")
_LABEL = re.compile(r"[A-Z][A-Za-z/&-]*(?: [A-Za-z/&_-]+){0,3}:(?: (?=[A-Z])|$)")
REMARK = re.compile(r" [-–—] (?!.*\b(?:not|no|unless|only|if|must|except|but)\b)[a-z].*")
_LIMIT = re.compile(
    r"(?i)(?:an? |the )?(?P<end>minimum|maximum)(?: allowable| allowed| permitted| required)? (?P<name>[\w -]+?)"
    r"(?: (?:of|is)|:) (?P<figure>[$£€]?\d.*)"
)
_SHOWS = re.compile(
    rf"(?:show|prove|confirm|demonstrate)(?: us)?(?: that(?= )|(?= you))(?P<rest>(?: \w+){{0,2}} {LIST})"
)
_UNLESS = re.compile(r"(?i)(?P<rule>.+?),? (?:unless|except (?:if|when|where)) (?P<exception>.+)")
# In "to carers, or to people who are ill", the repeated preposition shows where the next kind starts.
_NEXT_KIND = re.compile(
    r",? (?:or|and|nor) (?:to|for|of) (?=those |people |anyone |an? \w+ \w+ing |\w+s (?:who|that|with|of) )"
)
_STARTS_SUBJECT = words.PRONOUNS | words.DETERMINERS - {"a", "an"} | {"someone", "anyone", "one", "neither"}
_RELATIVE = re.compile(r"(?i)(?P<kind>.+?),? (?:who|that(?= (?:are|is|have|has)\b))(?P<rest>[ ,].+)")


class UnreadError(SoritesError):
    """The frame of a sentence is found, and a part of it cannot be taken safely. The text says why."""


@dataclass
class Phrasing:
    """Reads the conditions of one sentence."""

    items: Sequence[Passage] = ()
    usual: Joint = Joint.UNSAID  # what its list means if nothing in the words says
    left_out: list[Passage] = field(default_factory=list)  # the items that state no condition
    is_about_them: bool = False  # whether "they" in its items are whoever asks

    def condition(self, text: str) -> Condition:
        """Reads one or more clauses, the last of which may end in the list."""
        if re.fullmatch(
            r"(?i)(?:you|they|it|this|that) (?:do|does|did|are|is|have|has|can|happens|applies)(?: not| so)?",
            text.strip(" ,;:."),
        ):
            raise UnreadError("its condition only points back to another sentence")
        if neither := re.fullmatch(r"neither (\w+) nor (.+)", text.strip(" ,;:.")):
            return denial(Claim(f"{neither[1]} or {neither[2]}"))
        text = re.sub(r"^(?:either|both) (?=you|your|the(?! following))", "", text.strip(" ,;:."))
        if starts_with_participle(text):
            text = f"it is {text}"
        if coordination := clauses_in(text):
            parts = [self._last_part(part, coordination.parts) for part in _with_list_in_place(coordination.parts)]
            return joined(coordination.joint, parts)
        if LIST in text:
            return self._list(text, "")
        return claim(re.sub(r"^(\w+) either ", r"\1 ", text))

    def _last_part(self, part: str, parts: Sequence[str]) -> Condition:
        if LIST in part and len(parts) > 1 and self.usual is Joint.ANY and len(part.split()) <= 2:
            # In "if you are X and you: ...", the list may only go on with the "and".
            return replace(self, usual=Joint.UNSAID).condition(part)
        return self.condition(part)

    def obligation(self, subject: str, infinitives: str) -> Condition:
        """Reads what follows "must". Whoever is not one of those that `subject` describes meets it."""
        subject = words.lowered(subject) or "you"
        if subjects.is_reader(subject):
            return self._required("you", subjects.as_you(infinitives) if subject != "you" else infinitives)
        if subjects.may_be_asker(subject):
            return any_of(denial(self.member(subject)), self._required("you", subjects.as_you(infinitives)))
        return self._required(subject, infinitives)

    def _required(self, subject: str, infinitives: str) -> Condition:
        infinitives = infinitives.strip(" ,;:.")
        if (found := matched(_UNLESS, infinitives)) and LIST not in found["rule"]:
            exception = replace(self, usual=Joint.ANY).condition(found["exception"])
            return any_of(self._required(subject, found["rule"]), exception)
        if coordination := infinitives_in(infinitives):
            return joined(coordination.joint, [self._required(subject, part) for part in coordination.parts])
        if shown := matched(_SHOWS, infinitives):
            return replace(self, usual=Joint.ALL).condition(shown["rest"])
        if LIST in infinitives:
            if not _awaits_items(infinitives):
                raise UnreadError("it is unclear what its list belongs to")
            return self._list(infinitives, subject)
        repeated = re.split(r",? (?:and )?(?:shall|must)(?: also)? ", infinitives)
        if (
            len(repeated) > 1
            and re.search(r"\band (?:shall|must) ", infinitives)
            and not re.search(r"\b(?:or|if|that|which|who) (?:\w+ ){0,3}(?:shall|must)\b", infinitives)
        ):
            return all_of(*(self._required(subject, part) for part in repeated))
        if re.search(rf"(?i)\b(?:{MUST})\b", words.masked(infinitives)):
            raise UnreadError("it has one requirement inside another")
        # Whoever "must be 66" may be older.
        return claim(finite(subject, re.sub(r"^be (?:aged )?(?=\d\d(?: years old)?$)", "be at least ", infinitives)))

    def member(self, phrase: str) -> Condition:
        """Reads a noun phrase as the condition that the case at hand is one of its kind."""
        if len(kinds := _NEXT_KIND.split(phrase)) > 1 and LIST not in phrase:
            return any_of(*map(self.member, kinds))
        found = matched(_RELATIVE, phrase)
        if found and not subjects.is_person(f"{found['kind']} {'who' * (' who' in phrase)}"):
            found = None
        if found is None or re.search(r"\b(?:and|or|of|with|for|from)\b|,|\bwho\b", words.masked(found["kind"])):
            if LIST in phrase:
                raise UnreadError("it is unclear what its list belongs to")
            return Claim(subjects.membership(phrase))
        if found["rest"].endswith(f" who {LIST}") and not found["rest"].startswith(","):
            described = self.member(phrase.removesuffix(f" who {LIST}"))
            return all_of(described, self._list(f"you {LIST}", ""))
        first, _, rest = found["rest"].partition(" ")
        if first in ("you", "we", "they") and LIST not in phrase:
            return Claim(subjects.membership(phrase))  # In "a child who you pay for", the child is the object.
        if first == "," or re.search(r"(?i)\bwho\b", rest):
            if LIST in phrase:
                return all_of(
                    Claim(subjects.membership(found["kind"])), self._list(LIST, ""), claim(f"this is so {rest[:-1]}")
                )
            return Claim(subjects.membership(phrase))
        described = self.condition(subjects.as_you(f"you {subjects.for_you(f'{first} {rest}')}"))
        kind = words.lowered(found["kind"])
        return described if subjects.is_reader(kind) else all_of(Claim(subjects.membership(kind)), described)

    def _list(self, text: str, obliged: str) -> Condition:
        """Reads the list that ends `text`. If anyone is `obliged`, the text is what follows their "must"."""
        if (counted := _AT_LEAST.search(text)) and len(self.items) <= _MOST_COUNTED:
            listed = self._list(f"{text[: counted.start()]}all of {text[counted.end() :]}", obliged)
            least = _COUNTS.index(counted["least"] or counted["more"]) // 2 + 2
            if isinstance(listed, Group) and len(listed.parts) == len(self.items) >= least:
                return any_of(*(all_of(*chosen) for chosen in combinations(listed.parts, least)))
        if not text.endswith(LIST) or _COUNTED.search(text):
            raise UnreadError("it is unclear how its list is to be counted, or what it belongs to")
        stem, quantity = _stem_and_quantity(text)
        texts, joints = zip(*map(_without_joint, self.items), strict=True)
        is_denied = quantity in ("none", "neither")
        if obliged and stem.split()[:1] == ["not"]:
            stem, is_denied = stem[3:].strip(), not is_denied
        elif stem and not obliged and (positive := affirmed(f"{stem} {LIST}"))[1]:
            stem, is_denied = positive[0].removesuffix(LIST).strip(), not is_denied
        parts = [self._item(stem, obliged, text, item) for text, item in zip(texts, self.items, strict=True)]
        if not any(parts):
            raise UnreadError("no item of its list is a condition")
        joint = Joint.ANY if is_denied else _said_joint(quantity, joints) or self._implied_joint(stem, obliged, texts)
        placed = [placed_in(part, item) for part, item in zip(parts, self.items, strict=True) if part]
        if any(joints) and all(parts) and not (is_denied or quantity or (obliged and joint is Joint.ALL)):
            runs = _runs(self.items, placed)
            # Before the last item, a lone "or" often joins them all, as in "a, b or c". After a "must" it may not.
            is_demanding = bool(obliged) and stem in ("", "you") and joint is Joint.ANY and not _is_series(self.items)
            if len(runs) > 1 and (len(runs[-1]) == 1 or is_demanding):
                return Group(Joint.UNSAID, tuple(joined(joint, run) for run in runs), self.items[0].line)
        listed = joined(joint, placed, self.items[0].line)
        return denial(listed) if is_denied else listed

    def _implied_joint(self, stem: str, obliged: str, texts: Sequence[str]) -> Joint:
        """A thing is seldom several kinds of thing at once, so a list of what it is or where it is has alternatives."""
        last = bare(stem.rpartition(" ")[2])
        are_kinds = sum(re.match(r"(?i)(?:an?|the|your) ", text) is not None for text in texts) > len(texts) / 2
        if last in words.PREPOSITIONS - {"to"} or ((last in words.COPULAS or last == "be") and are_kinds):
            return Joint.ANY if not obliged or last != "be" else Joint.UNSAID
        if obliged:
            return Joint.ALL
        starts = Counter(" ".join(words.spelt_out(text).lower().split()[:2]) for text in texts)
        start, count = starts.most_common(1)[0]
        are_alike = (
            count > 1 and 2 * count > len(texts) and re.fullmatch(r"you (?:get|receive|live|work)|get .*", start)
        )
        if last in ("a", "an", "get", "getting", "receive", "receiving") or are_alike:
            return Joint.ANY
        if stem and last not in words.AUXILIARIES | words.PRONOUNS and self.usual is Joint.UNSAID:
            are_ways = 2 * sum(bare(text.split()[0]) in words.PREPOSITIONS for text in texts) >= len(texts)
            return Joint.ANY if are_ways else self.usual
        return self.usual

    def _item(self, stem: str, obliged: str, text: str, item: Passage) -> Condition | None:
        """Reads one item. Returns None, and notes it, if it states no condition."""
        text = subjects.as_you(words.spelt_out(text)) if self.is_about_them else words.spelt_out(text)
        text = text if stem else without_label(text)
        text = f"{text.rstrip(':')} {LIST * bool(item.items)}".strip()
        inner = replace(self, items=item.items, usual=Joint.ALL if obliged else self.usual)
        if remark := REMARK.search(words.masked(text)):
            text = text[: remark.start()]
        text = re.sub(r"(?i)^(?:if|when|whenever|where) ", "", text)
        if not text:
            return None
        if limit := matched(_LIMIT, text):
            bound = "at least" if limit["end"].lower() == "minimum" else "at most"
            return Claim(f"your {limit['name']} is {bound} {limit['figure']}")
        # After an "if", "you have to travel" and "you are expected to recover" are circumstances, and demand nothing.
        may_demand = obliged or self.usual is Joint.ALL or re.search(r"(?i)\b(?:must|shall|needs? to be)\b", text)
        if may_demand and (found := matched(_OBLIGES, text)) and not is_embedded(found["subject"]):
            return inner.obligation(found["subject"], found["rest"])
        if text == LIST:
            return inner._list(text, obliged)
        return self._completed(inner, stem, obliged, text, item)

    def _completed(self, inner: "Phrasing", stem: str, obliged: str, text: str, item: Passage) -> Condition | None:
        """Reads an item with as much of its lead-in as it needs to be a clause."""
        own = words.lowered(text)
        first, forms = own.split()[0], words.verb_forms(own.split()[0])
        is_auxiliary = first in ("be", "not", *words.AUXILIARIES)
        is_verb = is_auxiliary or (words.is_surely_verb(first) and not first.endswith("ing"))
        clause = None if is_verb and (is_auxiliary or VerbForm.BASE in forms) else clause_of(own)
        starts_subject = bare(first) in _STARTS_SUBJECT
        if clause and not stem and (starts_subject or clause.verb in words.AUXILIARIES):
            if obliged and clause.verb in words.MODALS - {"must", "shall"} and clause.subject != "you":
                self.left_out.append(item)
                return None
            return inner.condition(own)
        if obliged:
            is_infinitive = first in ("be", "not") or (is_verb and VerbForm.BASE in forms)
            if is_infinitive and (not stem or first in ("be", "have")):
                return inner._required(obliged, own)
            if stem:
                return inner._required(obliged, f"{stem} {own}")
            return inner._required(obliged, own) if VerbForm.BASE in forms and not clause else inner.fragment(own)
        if stem in ("it", "they") and first == "you":
            return inner.condition(own)  # In "goods that you have owned", the goods are its object.
        if len(stem.split()) > 1:
            return inner.condition(f"{stem} {own}")
        if stem in ("", "you") and (is_verb or (stem and forms)):
            return inner.condition(f"you {subjects.for_you(own)}")
        return inner.condition(f"{stem} {own}") if stem else inner.fragment(own)

    def cases(self) -> Condition:
        """Reads the list as the things, places or occasions of which the case at hand may be any one."""
        parts = []
        are_people = 2 * sum(subjects.is_person(item.text) for item in self.items) > len(self.items)
        for item in self.items:
            text = words.spelt_out(_without_joint(item)[0])
            inner = replace(self, items=item.items, usual=Joint.ANY)
            if occasion := re.match(r"(?i)(?:if|when|whenever|where) |(?=you (?:are|have|were|get) )", text):
                parts.append(inner.condition(f"{text[occasion.end() :]} {LIST * bool(item.items)}"))
            elif item.items:
                parts.append(inner.fragment(words.lowered(words.spelt_out(item.whole_text))))
            elif not are_people and subjects.is_person(text) and " who " not in text:
                parts.append(Claim(f"this is about {words.lowered(text)}"))  # Among things, a stretcher is one too.
            else:
                parts.append(inner.fragment(words.lowered(text)))
        return joined(Joint.ANY, list(map(placed_in, parts, self.items)), self.items[0].line)

    def fragment(self, text: str) -> Condition:
        first = bare(text.split()[0])
        if first in words.PREPOSITIONS or first in ("aged", "born") or first[:1].isdigit():
            return self.condition(f"{'you are' if re.search(r'[0-9]{2}$|aged|born|years', text) else 'it is'} {text}")
        return self.member(text)


def _with_list_in_place(parts: list[str]) -> list[str]:
    """In "get one of these benefits and live in Wales:", the list belongs to the part that points to it."""
    pointing = [place for place, part in enumerate(parts) if _POINTS_ON.search(part)]
    if not parts[-1].endswith(f" {LIST}") or len(pointing) != 1 or len(parts[-1].split()) <= 3:
        return parts
    if re.search(rf"\b(?:either|both|here|below) {LIST}", parts[-1]):
        return parts
    moved = [*parts[:-1], parts[-1].removesuffix(f" {LIST}")]
    moved[pointing[0]] += f" {LIST}"
    return moved


def starts_with_participle(text: str) -> bool:
    """Returns whether a condition lacks its "it is", as in "if valued at $40" and "when ordered by a doctor"."""
    first, second, *_ = [*text.split(), "", ""]
    forms = words.verb_forms(first)
    return VerbForm.PARTICIPLE in forms and VerbForm.BASE not in forms and second in words.PREPOSITIONS


def _awaits_items(infinitives: str) -> bool:
    """Returns whether the items of a list can finish what follows a "must", as they cannot finish "use your lights"."""
    last = bare(_stem_and_quantity(infinitives)[0].rpartition(" ")[2]) if infinitives.endswith(LIST) else "?"
    return (
        len(infinitives.split()) <= 2
        or last in ("", "be", "a", "an", "been", *words.PREPOSITIONS)
        or words.is_surely_verb(last)
    )


def without_label(text: str) -> str:
    """Takes off a label such as "Income:", unless it may say whom the rest is for."""
    found = _LABEL.match(words.masked(text))
    if found is None:
        return text
    label = text[: found.end()].rstrip(": ").lower()
    has_logic = any(
        bare(word) in words.PREPOSITIONS - {"of"} or word in ("no", "not", "only") for word in label.split()
    )
    is_topic = not has_logic and clause_of(label) is None and not subjects.is_person(label) and "except" not in label
    return text[found.end() :] if is_topic else text


def is_embedded(subject: str) -> bool:
    """Returns whether the words before a "must" show that it is not the main verb."""
    clause = clause_of(subject)
    has_verb = clause is not None and VerbForm.PARTICIPLE not in words.verb_forms(clause.verb)  # "the sum requested"
    return has_verb or re.search(r"(?i)\b(?:if|when|unless|but|because)\b", words.masked(subject)) is not None


def _stem_and_quantity(text: str) -> tuple[str, str]:
    """Returns the words that go before each item of a list, and the word that says how many items must hold."""
    if found := matched(_FOLLOWING, text):
        is_empty = _EMPTY_STEM.fullmatch(found["before"]) and "," not in found["before"]
        if not is_empty and _CRITERIA.search(found["after"]):
            if len(found["before"].split()) > 3:
                raise UnreadError("it is unclear what its list belongs to")
            is_empty = True
        return "" if is_empty else found["before"], found["quantity"].lower()
    found = matched(
        re.compile(rf"(?i)(?P<stem>.*?) ?(?:\b(?P<quantity>either|both|one of|any of|all of) )?{LIST}"), text
    )
    assert found is not None
    if re.search(r"(?i)\b(?:requirements|conditions|criteria),? including$", found["stem"]):
        return "", "all"
    return re.sub(r"\b(?:also|,? for example)$", "", found["stem"]).strip(" ,"), found["quantity"].lower().removesuffix(
        " of"
    )


def _without_joint(item: Passage) -> tuple[str, str]:
    """Returns an item's text, and the "and" or "or" at either end of it."""
    text = item.text.strip(" ,;.")
    found = matched(_TRAILING_JOINT, text) or matched(_LEADING_JOINT, text)
    last = matched(_TRAILING_JOINT, item.asides[-1].text) if item.asides else None
    joint = (found or last or {"joint": ""})["joint"].lower()
    return found["text"] if found else text, joint


def _runs(items: Sequence[Passage], parts: Sequence[Condition]) -> list[list[Condition]]:
    """Returns the `parts` of a list, with those together whose items have an "and" or an "or" between them."""
    runs: list[list[Condition]] = []
    is_open = False
    for item, part in zip(items, parts, strict=True):
        is_leading = matched(_LEADING_JOINT, item.text) is not None
        if not runs or not (is_open or is_leading):
            runs.append([])
        runs[-1].append(part)
        is_open = any(matched(_TRAILING_JOINT, one.text.strip(" ,;.")) for one in (item, *item.asides[-1:]))
    return runs


def _is_series(items: Sequence[Passage]) -> bool:
    """Returns whether the items are punctuated as one sentence, in which the last joint stands for all."""
    return all(item.text.endswith((",", ";")) or _without_joint(item)[1] for item in items[:-1])


def _said_joint(quantity: str, joints: Sequence[str]) -> Joint | None:
    said = {Joint.ALL if joint == "and" else Joint.ANY for joint in joints if joint}
    if quantity:
        said.add(Joint.ALL if quantity in ("all", "both", "each") else Joint.ANY)
    if len(said) > 1:
        raise UnreadError("its list has both 'and' and 'or', and does not show how they group")
    return said.pop() if said else None
