"""Finds the frame of a published sentence: what it concludes, on which conditions, and with what force."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from sorites.english.lexicon.inflection import VerbForm
from sorites.prose import subjects, words
from sorites.prose.clauses import clause_of
from sorites.prose.conditions import Claim, Condition, Joint, all_of, any_of, denial
from sorites.prose.coordination import clauses_in
from sorites.prose.layout import Passage
from sorites.prose.outcomes import Mood, Outcome, hedge_in, outcome_of, topic_of
from sorites.prose.phrasing import MUST, REMARK, Phrasing, UnreadError, is_embedded, without_label
from sorites.prose.provisions import Force, Provision
from sorites.prose.words import LIST, bare, matched

ELIGIBLE = Outcome("you are eligible", Mood.PERMISSION)  # for a requirement that does not say what it is for

_OPENER = re.compile(
    r"(?i)(?:(?:however|also|but|and|so|in addition|additionally|note|please note|remember|for example"
    r"|please keep in mind|even(?= your? ))(?: that)?[,:]? |as (?:stated|set out|described) in .*?, (?=you\b))+"
)
_IF = r"(?:if|as long as|so long as|provided that|providing|provided(?= you| the)|on condition that|in cases where)"
_WHEN = r"(?:whenever|when|once|where)"
_LEADING = re.compile(rf"(?i)(?P<word>only if|{_IF}|{_WHEN}|unless) (?P<rest>.+)")
_CONCESSION = re.compile(r"(?i),? (?:even (?:if|though|when)|regardless of|whether or not|no matter) [^,\u2630]*$")
_REASON = re.compile(r"(?i),? (?:because|since|as) (?=the \w+ .*\b(?:is|are)\b|this\b)[^\u2630]*$")
_PURPOSE_FIRST = re.compile(
    rf"(?i)(?:in order )?to (?P<purpose>.+?)(?:, (?P<subject>[^,]+?)| (?P<pronoun>you|your [\w -]+?|applicants|they))"
    rf" (?P<verb>{MUST}|should|(?:will |usually |may |also )*need)(?P<colon>:?) (?P<rest>.+)"
)
_PURPOSE_LIST = re.compile(
    rf"(?i)(?:in order )?to (?P<purpose>(?:qualify|be|get|apply|claim|receive)\b[^,]*?),? {LIST}"
)
_OBLIGES = re.compile(rf"(?i)(?P<subject>.+?) (?P<verb>{MUST}):? (?P<rest>.+)")
_NEEDS = re.compile(r"(?i)(?P<subject>you) (?P<verb>(?:will |usually |may |also )*need) (?P<rest>(?!to ).+)")
_PURPOSE_LAST = re.compile(
    r"(?i)(?P<rest>.+?),? (?:(?:in order to|to(?= (?:qualify|be eligible|be considered|be entitled|get|claim|receive)\b))"
    r" (?P<purpose>.+)|before (?P<clause>you (?:can |are (?:eligible|able) )?.+))"
)
_FOR_CASE = re.compile(
    r"(?i)for (?!example|instance|more|further|the purposes?|information)(?P<case>[^,]+), (?P<main>.+)"
)
_BAN = re.compile(r"(?i)there is a ban on (?P<what>[^\u2630]+)")
_ONLY_THOSE = re.compile(r"(?i)only (?P<who>.+?) (?P<rest>(?:are|is|can|may|will|qualify|get)\b.*)")
_FOLLOWING_SUBJECT = re.compile(
    rf"(?i)the following (?P<kind>.*?) ?(?P<rest>\b(?:are|is|can|cannot|may|must|will|do|qualify|count)\b.*?) {LIST}"
)
_INCLUDES = re.compile(
    rf"(?i)(?P<what>.+?),? (?:includes?|are|is|including|such as|for example|like|can be|covers?) {LIST}"
)
_INCLUDES_INLINE = re.compile(
    r"(?i)(?P<what>(?:the )?(?:\w+ )?(?:eligible|qualifying) [\w -]+?) (?:includes?|are) (?P<rest>.+)"
)
_BENEFICIARY = re.compile(
    r"(?i)(?P<what>.+?) (?:(?:paid|granted|available|given|open|offered|awarded|payable|limited|restricted|provided)"
    r"(?: \w+ly)?(?: only)? (?:to|for)|(?:is|are)(?: only)? for|(?:designed|intended) (?:to (?:assist|help)|for)"
    r"|(?:provides?|offers?|gives?) [\w -]+? (?:to|for)|(?:program|programme|scheme|benefit|payment) for) (?P<who>.+)"
)
_EXCEPTION = re.compile(
    rf"(?i)(?:this|that|it|these|the above)(?: rules?)? (?:does|do|will) not apply (?P<word>{_IF}|{_WHEN}|to) (?P<rest>.+)"
)
_SAME_OUTCOME = re.compile(r"(?i)(?:you (?:can|must|should) (?:also )?)?do (?:this|so)|this (?:also )?applies")
_NO_CONDITIONAL = re.compile(
    r"(?i)\b(?:check|see|ask|know|find out|decide|determine|as|even|(?:tell|ask) you|confirm)$"
)
_ADVERSE = re.compile(
    r"(?i)\b(?:affect|stop|reduc|fine[ds]?\b|penalt|lose|special rules|different|go (?:up|down)|chang)"
)
_BANNED = re.compile(r"(?i)\b(?:banned|prohibited|restricted|ineligible|excluded|forbidden|not|no)\b")
_STILL_LOGICAL = re.compile(rf"(?i)\b(?:{_IF}|unless|except|but|however|otherwise)\b|;")


class Frames:
    """Reads one sentence. `earlier` are the provisions of the sentence before it, and `before` is that one's text."""

    def __init__(self, passage: Passage, earlier: Sequence[Provision], before: str) -> None:
        self._passage, self._earlier, self._before = passage, earlier, before
        self._is_about_them = False
        self.left_out: list[Passage] = []
        self.amended: list[Provision] = []  # what takes the place of `earlier`, if this sentence limits them

    def provisions(self) -> list[Provision]:
        """Returns nothing if no frame fits. Raises UnreadError if one does, and the sentence is unsafe to take."""
        text = words.spelt_out(without_label(self._passage.text) or self._passage.text).rstrip(" .:;!")
        text = re.sub(r", whether [^,]*,", "", text)
        if not self._passage.items and re.search(r"(?i)\bthe following\b[^:]*$", text):
            raise UnreadError("it speaks of a list, and has none")
        if remark := REMARK.search(words.masked(text)):
            text = text[: remark.start()] if clause_of(text[: remark.start()]) and " - " not in remark[0][1:] else text
        if self._passage.items:
            text = f"{text} {LIST}"
        if opener := _OPENER.match(text):
            text = text[opener.end() :]
        if concession := _CONCESSION.search(words.masked(text)):
            text = text[: concession.start()]
        if text.endswith("?") or not text:
            return []
        if (found := matched(_EXCEPTION, text)) is not None:
            return self._exception(found["word"], found["rest"])
        return self._sentence(words.lowered(text), None)

    def _phrasing(self, usual: Joint) -> Phrasing:
        return Phrasing(self._passage.items, usual, self.left_out, self._is_about_them)

    def _sentence(self, text: str, given: Condition | None) -> list[Provision]:
        """`given` is the condition that a leading "if" has set on the rest."""
        frames: list[Callable[[str, Condition | None], list[Provision]]] = [
            self._purpose_first,
            self._leading_condition,
            self._leading_scope,
            self._trailing_condition,
            self._only_those,
            self._obligation,
            self._list_of_cases,
            self._ban,
            self._kind,
            self._beneficiary,
        ]
        return next(filter(None, (frame(text, given) for frame in frames)), [])

    def _provision(self, force: Force, outcome: Outcome, condition: Condition) -> Provision:
        return Provision(force, outcome, condition, self._passage)

    def _concluding(self, main: str, condition: Condition) -> list[Provision]:
        """Returns the provision by which `condition` is enough for `main`, or for its denial."""
        both = clauses_in(main) if LIST not in main else None
        if both and both.joint is Joint.ALL and "but" not in main.split():
            return [one for part in both.parts for one in self._concluding(part, condition)]
        main = main.removeprefix("even ")
        outcome = self._outcome(main)
        clause = clause_of(main)
        if clause and not subjects.is_reader(clause.subject) and _sets_condition(clause.subject):
            condition = all_of(self._phrasing(Joint.ANY).member(clause.subject), condition)
        return [self._provision(Force.BAR if outcome.is_denied else Force.GRANT, outcome, condition)]

    def _outcome(self, main: str) -> Outcome:
        if _STILL_LOGICAL.search(words.masked(main)):
            raise UnreadError("it has more conditions than one frame can place")
        if _SAME_OUTCOME.fullmatch(main):
            main = re.sub(r"(?i)^in \w+ \w+,? ", "", words.spelt_out(self._before))
        if LIST in main:  # The list says what follows, and not when.
            items = "; ".join(words.spelt_out(item.text).rstrip(".;,") for item in self._passage.items)
            main = main.replace(LIST, f"({items})")
        clause = clause_of(main)
        if _is_imperative(main):
            main = f"you should {main[0].lower()}{main[1:]}"
        elif clause and _may_be_asker(clause.subject):
            return outcome_of(f"you {subjects.for_you(clause.predicate)}")
        elif clause is None and not re.match(r"(?i)an? ", main):
            raise UnreadError("it is unclear what follows from its condition")
        return outcome_of(main)

    def _requirement(
        self, outcome: Outcome, condition: Condition, given: Condition | None, verb: str = ""
    ) -> Provision:
        outcome = replace(outcome, hedge=hedge_in(verb))
        return self._provision(Force.REQUIREMENT, outcome, any_of(denial(given), condition) if given else condition)

    def _exception(self, word: str, rest: str) -> list[Provision]:
        if not self._earlier:
            raise UnreadError("it is an exception, and the rule that it limits is not read")
        phrasing = self._phrasing(Joint.ANY)
        exception = phrasing.member(rest) if word == "to" and rest != LIST else phrasing.condition(rest)
        for one in self._earlier:
            is_waived = one.force is Force.REQUIREMENT
            limited = any_of(one.condition, exception) if is_waived else all_of(one.condition, denial(exception))
            self.amended.append(one._replace(condition=limited, limited_by=(*one.limited_by, self._passage)))
        return self.amended

    def _purpose_first(self, text: str, given: Condition | None) -> list[Provision]:
        """Reads "To get X, you must Y"."""
        if found := matched(_PURPOSE_FIRST, text):
            subject, verb, rest = found["subject"] or found["pronoun"], found["verb"], found["rest"]
            if re.search(rf"(?i)\b(?:{_IF}|{_WHEN})\b", subject) or re.match(r"(?i)(?:check|find|see)\b", rest):
                raise UnreadError("it has more conditions than one frame can place")
            required = self._phrasing(Joint.ALL).obligation(subject, f"have {rest}" if verb.endswith("need") else rest)
            provisions = [self._requirement(_purpose(found["purpose"]), required, given, verb)]
            if topic_of(found["purpose"]) and LIST not in rest:
                duty, wish = outcome_of(f"{subject} {verb} {rest}"), Claim(f"you want to {found['purpose']}")
                provisions.append(self._provision(Force.GRANT, duty, all_of(given, wish))._replace(is_implied=True))
            return provisions
        if found := matched(_PURPOSE_LIST, text):
            return [
                self._requirement(_purpose(found["purpose"]), self._phrasing(Joint.ALL).obligation("", LIST), given)
            ]
        return []

    def _leading_condition(self, text: str, given: Condition | None) -> list[Provision]:
        """Reads "If X, Y"."""
        found = matched(_LEADING, text)
        parts = found and _before_main_clause(found["rest"])
        if not found or not parts:
            return []
        (clauses, main), word = parts, found["word"].lower()
        if "the following" in clauses and main.endswith(LIST):
            clauses, main = f"{clauses} {LIST}", main.removesuffix(LIST).strip()
        if clause_of(clauses) is None or (word in ("when", "where", "once") and not _is_rule_like(main)):
            return []
        if (clause := clause_of(clauses)) and re.match(r"(?i)(?:the|an) (?:applicant|claimant)$", clause.subject):
            clauses, main = subjects.as_you(clauses), subjects.as_you(main)
        condition = self._phrasing(Joint.ANY).condition(clauses)
        if word == "only if":
            return [self._requirement(self._outcome(main), condition, given)]
        condition = all_of(given, denial(condition) if word == "unless" else condition)
        if _has_marker(main) or matched(_PURPOSE_FIRST, main):
            return self._sentence(main, condition)
        if re.search(r"\bonly\b", main) and LIST in main:
            raise UnreadError("it is unclear what its 'only' limits")
        if not re.search(r"following (?:may|can|will)|provide", main) and (
            listed := self._list_of_cases(main, condition)
        ):
            return listed
        required = [] if main.startswith("they ") else self._obligation(main, condition)
        if required and (LIST in main or matched(_PURPOSE_LAST, main)):
            return required
        # To have to be or have something is a requirement. To have to do something is only a duty.
        is_state = re.search(rf"{MUST} (?:be|have|hold|live|work|meet)\b", main) is not None
        duties = self._concluding(main, condition)
        return [*required, *(one._replace(is_implied=True) for one in duties)] if required and is_state else duties

    def _leading_scope(self, text: str, given: Condition | None) -> list[Provision]:
        """Reads "For bulk orders, Y"."""
        found = matched(_FOR_CASE, text)
        if found is None or clause_of(found["case"]) or clause_of(found["main"]) is None:
            return []
        condition = all_of(given, self._phrasing(Joint.ANY).member(found["case"]))
        if _has_marker(found["main"]) or LIST in text:
            return self._sentence(found["main"], condition)
        return self._concluding(found["main"], condition) if _is_rule_like(found["main"]) else []

    def _trailing_condition(self, text: str, given: Condition | None) -> list[Provision]:
        """Reads "Y if X", "Y only if X" and "Y unless X"."""
        parts = _around_marker(text)
        if parts is None:
            return []
        main, word, clauses = parts
        if "the following" in main and clauses.endswith(LIST) and "following" not in clauses and clauses != LIST:
            return self._list_of_cases(f"{main} {LIST}", all_of(given, self._conditions(clauses[:-2], Joint.ANY)))
        if (
            word == "unless"
            and (obliges := matched(_OBLIGES, main))
            and subjects.is_reader(obliges["subject"])
            and not given
        ):
            return self._obligation(text, given)
        if reason := _REASON.search(words.masked(clauses)):
            clauses = clauses[: reason.start()]
        if (clause := clause_of(main)) and clause.subject != "you" and subjects.is_person(clause.subject):
            is_theirs = subjects.is_generic(clause.subject) or subjects.is_reader(clause.subject)
            clauses = subjects.as_you(clauses) if is_theirs else clauses
            self._is_about_them = is_theirs
        is_only = re.search(r"\bonly\b", words.masked(main)) is not None
        main = re.sub(r",? (?:but )?only\b", "", main, count=1)
        outcome = self._outcome(main)
        is_cause = outcome.is_denied or outcome.mood is Mood.DUTY or word == "because" or _ADVERSE.search(main)
        condition = self._conditions(clauses, Joint.ANY if is_cause or word == "unless" else Joint.UNSAID)
        if word == "unless" and outcome.is_denied:
            return [self._requirement(replace(outcome, is_denied=False), condition, given, main)]
        if is_only and not outcome.is_denied and outcome.mood is not Mood.DUTY:
            return [self._requirement(outcome, condition, given)]
        condition = all_of(given, denial(condition) if word == "unless" else condition)
        if matched(_OBLIGES, main) and matched(_PURPOSE_LAST, main):
            return self._obligation(main, condition)
        return self._concluding(main, condition)

    def _conditions(self, text: str, usual: Joint) -> Condition:
        """Reads what follows an "if", with any "unless" or "as long as" after it."""
        marks = re.finditer(
            rf"(?i),? (?:(?P<unless>unless|except (?:if|when|where))|(?P<joint>and |or |but )?(?:only )?{_IF}) ",
            words.masked(text),
        )
        mark = next(marks, None)
        if mark is None or mark["joint"] in ("and ", "or "):
            return self._phrasing(usual).condition(text)
        if not mark["unless"] and not mark["joint"] and mark[0].strip(", ").lower() == "if":
            raise UnreadError("it has more conditions than one frame can place")
        first = self._phrasing(usual).condition(text[: mark.start()])
        second = self._conditions(text[mark.end() :], Joint.ANY if mark["unless"] else usual)
        return all_of(first, denial(second) if mark["unless"] else second)

    def _only_those(self, text: str, given: Condition | None) -> list[Provision]:
        if (found := matched(_ONLY_THOSE, text)) is None:
            return []
        outcome = outcome_of(f"you {subjects.for_you(found['rest'])}")
        return [self._requirement(outcome, self._phrasing(Joint.ANY).member(found["who"]), given)]

    def _obligation(self, text: str, given: Condition | None) -> list[Provision]:
        """Reads "You must X", and "You must X to get Y"."""
        found = matched(_OBLIGES, f"you {text}" if re.match(r"(?i)must\b", text) else text) or matched(_NEEDS, text)
        if found is None or re.search(r"\b(?:not|no|may|might|only)\b", f"{found['subject']} {found['verb']}"):
            return []
        subject, verb, rest = found["subject"], found["verb"], found["rest"]
        if (
            is_embedded(subject)
            or subject.lower() in ("we", "this", "there")
            or bare(subject.split()[0]) in words.PREPOSITIONS
        ):
            return []
        if subject.lower() == "it" and (before := re.search(r"(?i)\b(your [\w -]+?) must\b", self._before)):
            subject = before[1]
        purpose, outcome = matched(_PURPOSE_LAST, rest), ELIGIBLE
        if purpose and LIST not in rest:
            rest = purpose["rest"]
            outcome = _purpose(purpose["purpose"]) if purpose["purpose"] else outcome_of(purpose["clause"])
        elif verb.endswith("need") and LIST in rest:
            return []
        phrasing, infinitives = self._phrasing(Joint.ALL), f"have {rest}" if verb.endswith("need") else rest
        is_listing = LIST in rest or f"{verb}:" in text
        if subjects.is_generic(subject) and not subjects.is_reader(subject) and not is_listing and not purpose:
            return self._kind(text, given)
        if any(re.match(r"(?i)(?:if|when|whenever) ", item.text) for item in self._passage.items) and len(rest) > 2:
            return self._concluding(text[:-2], all_of(given, phrasing.cases()))
        if is_listing and subjects.is_generic(subject) and not subjects.is_reader(subject):
            outcome, subject = replace(outcome, further_words=subject), "you" if subjects.is_person(subject) else "they"
        return [self._requirement(outcome, phrasing.obligation(subject, infinitives), given, verb)]

    def _list_of_cases(self, text: str, given: Condition | None) -> list[Provision]:
        """Reads a list of the things or people that something holds of."""
        if LIST not in text and (found := matched(_INCLUDES_INLINE, text)):
            outcome = Outcome("this is eligible", Mood.PERMISSION, further_words=found["what"])
            return [self._provision(Force.GRANT, outcome, all_of(given, Claim(f"this is about {found['rest']}")))]
        if not text.endswith(LIST) or not _are_cases(self._passage.items):
            return []
        if found := matched(_FOLLOWING_SUBJECT, text):
            is_person = subjects.is_person(found["kind"].rpartition(" of ")[2] or "things")
            outcome = outcome_of(f"{'you' if is_person else 'they'} {found['rest']}")
        elif (found := matched(_INCLUDES, text)) and clause_of(found["what"]) is None:
            is_banned = _BANNED.search(found["what"]) is not None
            what = _BANNED.sub("", found["what"]).replace("  ", " ")
            claim = "this is allowed" if is_banned else f"this is among {what}"
            outcome = Outcome(claim, Mood.PERMISSION if is_banned else Mood.FACT, is_banned, further_words=what)
        else:
            main = re.sub(r"(?i),? (?:including|such as|for example|(?:any of )?the following[\w ]*)$", "", text[:-2])
            if clause_of(main) is None and not _is_imperative(main):
                return []
            if bare(main.split()[-1]) in {*words.AUXILIARIES, "also", "you", "to", "either", "and", "or", "but"}:
                return []
            outcome = self._outcome(f"{main} this" if bare(main.split()[-1]) in words.PREPOSITIONS else main)
            if outcome.mood is Mood.FACT or re.search(rf"(?i)\b{MUST}\b", main):
                return []
        cases = self._phrasing(Joint.ANY).cases()
        return [self._provision(Force.BAR if outcome.is_denied else Force.GRANT, outcome, all_of(given, cases))]

    def _ban(self, text: str, given: Condition | None) -> list[Provision]:
        if (found := matched(_BAN, text)) is None:
            return []
        outcome = Outcome("this is allowed", Mood.PERMISSION, is_denied=True)
        return [self._provision(Force.BAR, outcome, all_of(given, Claim(f"this is about {found['what']}")))]

    def _kind(self, text: str, given: Condition | None) -> list[Provision]:
        """Reads "Pregnant women are eligible", where the subject is the condition."""
        clause = clause_of(text)
        if clause is None or LIST in text or subjects.is_reader(clause.subject) or not _sets_condition(clause.subject):
            return []
        outcome = self._outcome(text)
        is_described = len(clause.subject.split()) > 3 and clause.verb in words.AUXILIARIES
        is_ruling = outcome.is_denied or subjects.is_person(clause.subject)
        if outcome.mood is Mood.FACT and not outcome.hedge and not (is_described and is_ruling):
            return []
        if not subjects.is_person(clause.subject):
            outcome = replace(outcome_of(f"they {clause.predicate}"), further_words=clause.subject)
        condition = all_of(given, self._phrasing(Joint.ANY).member(clause.subject))
        return [self._provision(Force.BAR if outcome.is_denied else Force.GRANT, outcome, condition)]

    def _beneficiary(self, text: str, given: Condition | None) -> list[Provision]:
        """Reads "X is paid to veterans who ...". That says whom it is for, and not that they all get it."""
        found = matched(_BENEFICIARY, text)
        if found is None or not subjects.is_person(found["who"]) or subjects.is_reader(found["who"]):
            return []
        if _STILL_LOGICAL.search(words.masked(text)) or _BANNED.search(words.masked(found["what"])):
            return []
        clause = clause_of(text)
        name = clause.subject if clause and len(clause.subject) <= len(found["what"]) else found["what"]
        outcome = Outcome(f"you can get {name}", Mood.PERMISSION, further_words=text[: -len(found["who"])])
        return [self._requirement(outcome, self._phrasing(Joint.UNSAID).member(found["who"]), given)]


def _purpose(infinitive: str) -> Outcome:
    if infinitive.startswith("be eligible"):
        return Outcome(f"you are {infinitive[3:]}", Mood.PERMISSION)
    return Outcome(
        f"you {infinitive}" if infinitive.startswith("qualify") else f"you can {infinitive}", Mood.PERMISSION
    )


def _may_be_asker(subject: str) -> bool:
    is_kind = subjects.is_person(subject) and subjects.is_generic(subject)
    return subject != "they" and (subjects.is_reader(subject) or is_kind)


def _sets_condition(subject: str) -> bool:
    """Returns whether a subject limits its sentence to some people, or to some things of a kind."""
    if not subjects.is_generic(subject) or re.search(r" - |: ", words.masked(subject)):
        return False
    return subjects.is_person(subject) or any(
        bare(word) in words.PREPOSITIONS | words.RELATIVES for word in subject.split()
    )


def _is_imperative(text: str) -> bool:
    first, second, *_ = [*words.lowered(text.lower()).split(), "", ""]
    is_verb = VerbForm.BASE in words.verb_forms(first) and first not in words.AUXILIARIES and first != "even"
    clause = clause_of(text)
    return is_verb and (second in words.DETERMINERS or second in ("us", "for") or clause is None or first == "contact")


def _is_rule_like(main: str) -> bool:
    return bool(re.search(r"(?i)\b(?:can|cannot|may|must|will|need|should|stop|eligible|entitled|qualify|get)\b", main))


def _are_cases(items: Sequence[Passage]) -> bool:
    """Returns whether most items name things, and are not clauses, actions or amounts."""
    others = 0
    for item in items:
        text = words.spelt_out(words.lowered(item.text))
        first, second, *_ = [*text.split(), ""]
        is_clause = bare(first) in ("you", "your", "they", "it", "there") and clause_of(text) is not None
        is_action = VerbForm.BASE in words.verb_forms(first) and (second in words.DETERMINERS or first in ("be", "get"))
        others += is_clause or is_action or first[0] in "$£€"
    return others < len(items) / 2


def _before_main_clause(text: str) -> tuple[str, str] | None:
    """Parts what follows a leading "if" into the condition and the main clause."""
    blank = words.masked(text)
    for comma in re.finditer(r",(?: then)? | then ", blank):
        rest = text[comma.end() :]
        clause = clause_of(rest)
        is_listed = bare(rest.split()[0]) in ("and", "or", "but") if rest.split() else True
        is_main = clause is not None and not re.search(r",|\b(?:and|or(?! more))\b", words.masked(clause.subject))
        is_more = clause is not None and re.search(r", (?:then )?you (?:can|may|will|must)\b", blank[comma.end() :])
        if not is_listed and not is_more and clause_of(text[: comma.start()]) and (is_main or _is_imperative(rest)):
            return text[: comma.start()], rest
    start = re.compile(
        r"(?<!\band)(?<!\bor)(?<!\bbut)(?<!\bthat) (?=(?:you|they|we|it) (?:can|cannot|may|might|will|must|could|should|need)\b)"
    )
    found = next((one for one in start.finditer(blank) if clause_of(text[: one.start()])), None)
    return found and (text[: found.start()], text[found.end() :])


def _around_marker(text: str) -> tuple[str, str, str] | None:
    """Returns what is before the word that starts a trailing condition, that word, and what is after it."""
    blank = words.masked(text)
    for markers in (rf"{_IF}|unless|except (?:if|when|where)", rf"{_WHEN}|because(?= {LIST})"):
        found = re.search(rf"(?i),? (?:for example,? )?(?P<word>{markers}):? ", blank)
        if found is None:
            continue
        main, word, rest = text[: found.start()], found["word"].lower(), text[found.end() :]
        is_temporal = word in ("when", "where", "once", "whenever")
        if word == "if" and _NO_CONDITIONAL.search(main):
            return None
        if is_temporal and (not _is_rule_like(main) or (rest != LIST and clause_of(rest) is None)):
            return None
        return main, "unless" if word.startswith("except") else word, rest
    return None


def _has_marker(text: str) -> bool:
    return _around_marker(text) is not None
