"""Holds what the frames know about the sentence that they read, and makes its provisions."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from sorites.english.lexicon.inflection import VerbForm
from sorites.prose import subjects, words
from sorites.prose.clauses import Clause, clause_of
from sorites.prose.conditions import Claim, Condition, Joint, all_of, any_of, denial
from sorites.prose.coordination import clauses_in
from sorites.prose.frames.markers import IF
from sorites.prose.layout import Passage
from sorites.prose.losses import denial_in
from sorites.prose.outcomes import Mood, Outcome, hedge_in, outcome_of
from sorites.prose.phrasing import Phrasing, UnreadError
from sorites.prose.provisions import Force, Provision
from sorites.prose.words import LIST, bare, matched

ELIGIBLE = Outcome("you are eligible", Mood.PERMISSION)  # for a requirement that does not say what it is for
TOO_MANY_CONDITIONS = "it has more conditions than one frame can place"

STILL_LOGICAL = re.compile(rf"(?i)\b(?:{IF}|unless|except|but|however|otherwise)\b|;")
# A conclusion with one of these has more in it than its frame has taken.
_UNPLACED = re.compile(r"\b(?:although|though|apart from|whereas|even then)\b|, (?:as|so|and neither|nor) | - sooner")
_ELLIPTICAL = re.compile(rf"(?:also )?(?:{'|'.join(words.AUXILIARIES)})(?: not| too| also)?")
_COMMANDS = frozenset(
    "apply ask book call check complete contact do file fill keep pay register report send tell use write".split()
)
_SAME_OUTCOME = re.compile(r"(?i)(?:you (?:can|must|should) (?:also )?)?do (?:this|so)|this (?:also )?applies")
# Words that stand in a conclusion, and are a condition all the same.
_PROVISO = re.compile(
    r"(?i)(?P<main>.+?),? (?P<proviso>(?:after|upon) (?:\d|one|two|three|six|twelve|complet).*"
    r"|at (?:the )?(?:age (?:of )?)?\d\d"
    r"|(?:with|subject to) (?:[\w']+ ){0,4}(?:approval|permission|consent|authori[sz]ation)\b.*)"
)
_LACK = re.compile(r"(?i)(?P<main>.+?),? (?:without (?P<thing>.+)|until (?P<clause>your? .+))")


@dataclass
class Context:
    passage: Passage
    earlier: Sequence[Provision] = ()  # those of the sentence before it
    before: str = ""  # the text of that sentence
    is_about_them: bool = False  # whether "they" are whoever asks
    left_out: list[Passage] = field(default_factory=list)  # the items of its list that state no condition
    amends: bool = False  # whether its provisions take the place of the `earlier` ones

    def phrasing(self, usual: Joint) -> Phrasing:
        return Phrasing(self.passage.items, usual, self.left_out, self.is_about_them)

    def ruling(self, outcome: Outcome, condition: Condition) -> Provision:
        """Returns the provision by which `condition` is enough for the outcome, or for its denial."""
        return Provision(Force.BAR if outcome.is_denied else Force.GRANT, outcome, condition, self.passage)

    def requirement(self, outcome: Outcome, condition: Condition, given: Condition | None, verb: str = "") -> Provision:
        """Returns a requirement that binds only where what is `given` holds. Its `verb` may have a hedge."""
        outcome = replace(outcome, hedge=hedge_in(verb), is_denied=False)
        return Provision(
            Force.REQUIREMENT, outcome, any_of(denial(given), condition) if given else condition, self.passage
        )

    def concluding(self, main: str, condition: Condition | None) -> list[Provision]:
        """Returns the provisions of a main clause, whose own subject and last words may set further conditions."""
        both = clauses_in(main) if LIST not in main else None
        if both and both.joint is Joint.ALL and "but" not in main.split() and all(map(_has_auxiliary, both.parts)):
            return [one for part in both.parts for one in self.concluding(part, condition)]
        main = main.removeprefix("even ")
        main = re.sub(r", (?:however|though|on the other hand)(?:,|$)", "", main)
        outcome, clause = self.outcome(main), clause_of(main)
        if clause and re.match(r"(?i)(?:everyone|everybody|anyone|anybody) else\b", clause.subject):
            return self._for_the_rest(clause, condition)
        if clause and is_about_a_kind(clause):
            member = self.phrasing(Joint.ANY).member(clause.subject)
            if condition is not None and isinstance(member, Claim) and len(clause.subject.split()) <= 2:
                member = replace(member, audience=True)
            condition = all_of(member, condition)
            if not subjects.is_person(clause.subject) and not _ELLIPTICAL.fullmatch(clause.predicate):
                outcome = replace(outcome_of(f"they {clause.predicate}"), further_words=clause.subject)
        if outcome.is_denied and (lack := matched(_LACK, outcome.text)):
            needed = self.phrasing(Joint.ANY).condition(lack["clause"] or f"you have {lack['thing']}")
            needs = self._needs(lack["thing"], condition, is_denied=False)
            return [self.requirement(replace(outcome, text=lack["main"]), needed, condition), *needs]
        if outcome.mood is not Mood.DUTY and not outcome.is_denied and (found := matched(_PROVISO, outcome.text)):
            outcome = replace(outcome, text=found["main"])
            is_age = found["proviso"].startswith("at ")
            proviso = f"you are at least {found['proviso'][-2:]}" if is_age else f"this is {found['proviso']}"
            condition = all_of(condition, Claim(subjects.as_you(proviso)))
        provisions = [self.ruling(outcome, all_of(condition))]
        granted = self.earlier[0].outcome if self.earlier and self.earlier[0].force is Force.GRANT else None
        if lost := denial_in(outcome, granted):  # To lose a thing is not to get it.
            provisions.append(self.ruling(lost, all_of(condition)))
        if outcome.mood is Mood.PERMISSION and (lack := matched(_LACK, outcome.text)):
            provisions += self._needs(lack["thing"], condition, is_denied=True)
        return provisions

    def _for_the_rest(self, clause: Clause, condition: Condition | None) -> list[Provision]:
        """Reads "Everyone else must apply", which is about those whom the sentence before is not."""
        earlier = [one for one in self.earlier if not one.is_implied]
        if len(earlier) != 1 or earlier[0].force is Force.REQUIREMENT or len(clause.subject.split()) > 2:
            raise UnreadError("it is unclear whom its 'else' leaves out")
        return self.concluding(
            f"you {subjects.for_you(clause.predicate)}", all_of(denial(earlier[0].condition), condition)
        )

    def _needs(self, thing: str, condition: Condition | None, is_denied: bool) -> list[Provision]:
        """What can or cannot be done "without a permit" also says whether one is needed."""
        if condition is None or not re.match(r"an? ", thing):
            return []
        return [self.ruling(Outcome(f"you need {thing}", Mood.DUTY, is_denied), condition)._replace(is_implied=True)]

    def _echoed(self, predicate: str) -> Outcome:
        """Returns the conclusion of "Private sales do not", which is that of the sentence before."""
        before = words.spelt_out(self.before)
        if not self.earlier and (clause_of(before) is None or STILL_LOGICAL.search(before)):
            raise UnreadError("it only points back to a sentence that is not read")
        said = self.earlier[0].outcome if self.earlier else outcome_of(before)
        if said.is_denied and not re.search(r"\b(?:not|cannot|never)\b", before):
            raise UnreadError("it is unclear what it affirms or denies")  # The one before says "exempt" or "banned".
        return replace(said, is_denied=predicate.endswith("not"))

    def outcome(self, main: str) -> Outcome:
        main = re.sub(r",? (?:even (?:if|though)|regardless of) [^,]*,?", "", main).rstrip(" -–—")
        if (
            STILL_LOGICAL.search(blank := words.masked(main))
            or _UNPLACED.search(blank)
            or main.endswith((" and", " or"))
        ):
            raise UnreadError(TOO_MANY_CONDITIONS)
        if _SAME_OUTCOME.fullmatch(main):
            main = re.sub(r"(?i)^in \w+ \w+,? ", "", words.spelt_out(self.before))
        if LIST in main:  # The list says what follows, and not when.
            items = "; ".join(words.spelt_out(item.text).rstrip(".;,") for item in self.passage.items)
            main = main.replace(LIST, f"({items})")
        clause = clause_of(main)
        if clause and _ELLIPTICAL.fullmatch(clause.predicate):
            return self._echoed(clause.predicate)
        if main.lower().startswith("do not ") and is_imperative(main[7:]):
            return outcome_of(f"you cannot {main[7:]}")
        if is_imperative(main):
            return outcome_of(f"you should {main[0].lower()}{main[1:]}")
        if clause and _may_be_asker(clause.subject) and not is_third_party(clause):
            return outcome_of(f"you {subjects.for_you(clause.predicate)}")
        if (clause is None and not re.match(r"(?i)an? ", main)) or re.search(r"(?i)\bnot matter$", main):
            raise UnreadError("it is unclear what follows from its condition")
        return outcome_of(main)


def _has_auxiliary(text: str) -> bool:
    clause = clause_of(text)
    return clause is not None and clause.verb in words.AUXILIARIES


def is_about_a_kind(clause: Clause) -> bool:
    """Returns whether a clause's subject is a condition. One word such as "loans" is mostly just the topic."""
    if subjects.is_reader(clause.subject) or is_third_party(clause):
        return False
    is_singled_out = re.match(r"are (?:\w+ )?(?:exempt|banned|prohibited|excluded)\b", clause.predicate) is not None
    return subjects.sets_condition(clause.subject) or (is_singled_out and subjects.is_generic(clause.subject))


def is_third_party(clause: Clause) -> bool:
    """In "Landlords must give you notice", the landlords are not whoever asks."""
    is_kind = subjects.is_person(clause.subject) and not subjects.is_reader(clause.subject)
    return is_kind and re.search(r"\byour?\b", clause.predicate) is not None


def _may_be_asker(subject: str) -> bool:
    return subject != "they" and (subjects.is_reader(subject) or subjects.may_be_asker(subject))


def is_imperative(text: str) -> bool:
    first, second, *_ = [*text.lower().split(), "", ""]
    if first in _COMMANDS:
        clause = clause_of(text)
        return (
            clause is None
            or second in words.DETERMINERS
            or second in ("us", "for")
            or clause.verb not in words.AUXILIARIES
        )
    is_verb = VerbForm.BASE in words.verb_forms(first) and bare(first) not in {*words.AUXILIARIES, "even"}
    return is_verb and (second in words.DETERMINERS or second in ("this", "these"))
