"""Limits rules to what their headings and labels describe: "Rules for contractors", "Over 65:", "Tier 2:"."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sorites.compile.policy.defeaters import Defeater, Draft, Policy
from sorites.compile.policy.things import stem
from sorites.compile.results import ConflictError
from sorites.document.headings import HeadingKind
from sorites.document.sentences import Sentence
from sorites.english.arguments import slots
from sorites.english.frames.provisions import PLACEHOLDER, Provision, SectionScope
from sorites.english.lexicon import words
from sorites.english.patterns import being_a
from sorites.english.phrases import Phrase
from sorites.english.resolve.terms import YOU
from sorites.english.resolve.translation import Meaning
from sorites.english.splitting import is_sentence
from sorites.english.trouble import TroubleError
from sorites.logic import Absent, Defeat, Defined, Literal, Positive, Predicate, Rule, Variable, renamed, renamed_rule

_AGE = re.compile(
    r"(?i)(?:if you are |ages? |aged )?((?:under|over) \d+|\d+ (?:and|or) (?:over|under|older|younger))s?"
)
_AGES = re.compile(r"(?i)(?:ages?|aged) (\d+ ?(?:-|–|to) ?\d+|\d+\+)")
_CONDITION = re.compile(r"(?i)(?:if|when) (?:you|they|your) .+")
_STATE = re.compile(r"(?i)(?:if|when|where|unless) (.+)")
_GRADED = re.compile(r"(?i)(tier|grade|level|band|class|zone|year|category|plan|group) (\w{1,3})")
_FOR = re.compile(
    r"(?i)(?:(?:\w+ )?(?:rules?|conditions|terms|provisions|policy|benefits|requirements|eligibility|fees|rates"
    r"|charges|prices) )?"
    r"(?:that |which )?(?:only )?(?:for|(?:applicable|appl(?:y|ies|ying))(?: only)? to|specific to)"
    r" (?P<who>.+?)(?: only)?|(?P<only>.+?) only"
)
_ANYONE = re.compile(
    r"(?i)\b(?:you|anyone|anybody|everyone|everybody|no[ -]one|nobody|someone|whoever|people|person|those)\b"
)
_NUMBERED = re.compile(r"(?i)^(?:(?:part|section|chapter|rule) \w+[:.]|\d+(?:\.\d+)*\.?) +")
# A rulebook is often addressed to these, so as a heading one names nobody in particular unless the facts use it.
_AUDIENCES = words.PEOPLE & frozenset(
    "applicant client customer employee member participant resident user worker".split()
)
_BROAD = _AUDIENCES | {"staff", "student", "visitor"}


class _Limit(NamedTuple):
    """What a heading may say of the subjects of the rules under it."""

    text: str
    meaning: Meaning
    is_marked: bool  # Its words or its place show that it limits them.
    is_stated: bool = False  # A sentence says that it does.


def apply_headings(policy: Policy, provisions: Mapping[int, Sequence[Provision]]) -> set[str]:
    """Returns the texts of the headings that limit some rule for sure."""
    limits: dict[tuple[str, bool], _Limit | None] = {}
    applied: set[str] = set()
    scopes = [(number, one.who) for number, its in provisions.items() for one in its if isinstance(one, SectionScope)]
    for number, who in scopes:
        if not policy.sentences[number - 1].headings or _limit(policy, f"for {who}", True) is None:
            reason = "it is not clear which rules it limits, or to whom"
            raise ConflictError(
                number, TroubleError(0, reason, "Put the rules under a heading such as '## For members only'.")
            )
    for draft in list(policy.drafts):
        sentence, subject = policy.sentences[draft.rule.sentence - 1], draft.rule.head.args[:1]
        is_general = subject == (YOU.key,) or any(isinstance(term, Variable) for term in subject)
        if not is_general or isinstance(draft.rule.head.predicate, Defined):
            continue
        said = [(f"for {who}", True) for number, who in scopes if _is_under(sentence, policy.sentences[number - 1])]
        for mark in [*said, *_marks_of(sentence)[: -1 if said else None]]:
            if mark not in limits:
                limits[mark] = _limit(policy, *mark)
            if (limit := limits[mark]) is not None and _apply(policy, limit._replace(is_stated=mark in said), draft):
                applied.add(limit.text)
    return applied


def _is_under(sentence: Sentence, other: Sentence) -> bool:
    return sentence.headings[: len(other.headings)] == other.headings


def _marks_of(sentence: Sentence) -> list[tuple[str, bool]]:
    """Returns the headings and the label of a sentence, each with whether it stands right before its rules."""
    close = (HeadingKind.RUN_IN, HeadingKind.CAPTION)
    marks = [(heading.text, heading.kind in close) for heading in sentence.headings]
    return [*marks, (sentence.label, True)] if sentence.label else marks


def _limit(policy: Policy, text: str, is_close: bool) -> _Limit | None:
    title = _NUMBERED.sub("", text).strip(" :")
    described, is_marked = _as_subject(policy, title)
    meaning = policy.read(f"{described} {PLACEHOLDER}") if described else None
    if not isinstance(meaning, Meaning) or not all(rule.body for rule in meaning.rules):
        return None
    return _Limit(text, meaning, is_marked or (is_close and _is_person(_noun(meaning))))


def _as_subject(policy: Policy, title: str) -> tuple[str, bool]:
    """Returns a noun phrase for those that a title describes, and whether it can be nothing but a limit."""
    if found := _AGE.fullmatch(title) or _AGES.fullmatch(title):
        return f"Anyone who is aged {found[1].lower()}", True
    if _CONDITION.fullmatch(title):
        return f"{title}, you", True
    if (found := _STATE.fullmatch(title)) and is_sentence(found[1]):
        return f"{title}, anything", True
    if found := _GRADED.fullmatch(title):
        noun, grade = found[1].lower(), found[2].upper()
        is_named = any(name.key.partition(" ")[0] == noun for name in policy.vocabulary.names.values())
        has_figure = any(
            phrase[0].part is not None and phrase[0].part.key == noun for phrase in policy.vocabulary.spellings.values()
        )
        if is_named:
            return f"Anyone who is in {noun.capitalize()} {grade}", True
        return (f"Anyone whose {noun} is {grade}", True) if has_figure else ("", False)
    if found := _FOR.fullmatch(title):
        return (found["who"] or found["only"]).capitalize(), True
    return title.capitalize() if title[-1:].isalpha() else "", False


def _noun(meaning: Meaning) -> Phrase | None:
    return next((entry for entry in meaning.entries if isinstance(entry, Phrase) and entry.kind is not None), None)


def _is_person(noun: Phrase | None) -> bool:
    return noun is not None and noun.kind is not None and words.may_be_person(noun.kind.head.key)


def _apply(policy: Policy, limit: _Limit, draft: Draft) -> bool:
    """Returns whether the heading limits the rule for sure."""
    is_sure = _is_sure(policy, limit, draft.rule)
    if is_sure is None or (not is_sure and draft.rule.head.args[0] == YOU.key):
        return False
    draft.rule = renamed_rule(draft.rule, {YOU.key: Variable("you")})  # Under "Students", "you" is any student.
    sentence, subject = draft.rule.sentence, draft.rule.head.args[0]
    rules = policy.adopt(limit.meaning, sentence)
    bodies = [renamed(rule.body, {rule.head.args[0]: subject}) for rule in rules]
    if is_sure:
        _note_subkind(policy, limit, draft.rule)
    if (
        is_sure
        and len(rules) == 1
        and all(set(one.variables) == {rules[0].head.args[0]} for one in rules[0].conditions)
    ):
        draft.added += bodies[0]
        return True
    parameter = Variable("P0")
    bodies = [renamed(rule.body, {rule.head.args[0]: parameter}) for rule in rules]
    described = Literal(Defined((parameter,), tuple(bodies)), (parameter,))
    for body in bodies:
        policy.add(Rule(described, body), sentence)
    if is_sure:
        draft.added.append(Positive(described.at((subject,))))
        return True
    source = policy.sentences[sentence - 1].source
    advice = words.Advice(
        f"the answer depends on whether the heading '{limit.text}' limits the rule of {source}",
        f"If it does, write 'For {limit.text.lower()} only' as the heading. If not, give it other words.",
    )
    outside = Rule(Literal(described.predicate, (parameter,)), (Absent(described),))
    policy.apply(Defeater(Defeat.HEADING, sentence, [outside], [draft], advice=advice))
    return False


def _note_subkind(policy: Policy, limit: _Limit, rule: Rule) -> None:
    """Beside rules about "a trader", the heading "Food traders" shows that a food trader is a trader."""
    narrow, anyone = _noun(limit.meaning), (Variable("X"),)
    if narrow is None or narrow.kind is None or narrow.key == (broad := being_a(narrow.kind.head.key)).key:
        return
    link = Rule(Literal(broad.key, anyone), (Positive(Literal(narrow.key, anyone)),))
    if broad.key in policy.sought and all(draft.rule[:2] != link[:2] for draft in policy.drafts):
        policy.add(link, rule.sentence)


def _is_sure(policy: Policy, limit: _Limit, rule: Rule) -> bool | None:
    """Returns whether the heading surely limits the rule, or None if it only names its topic."""
    noun = _noun(limit.meaning)
    if noun is None or noun.kind is None:
        return True if limit.is_marked else None
    described = {literal.predicate for one in limit.meaning.rules for literal in one.conditions}
    if rule.head.predicate in described:  # The rule says who they are.
        return None
    is_used = all(one in policy.concluded or one in policy.sought or _is_bound(limit, one) for one in described)
    heading_noun, kinds = noun.kind.head.key, [kind.kind.head.key for kind in policy.kinds(rule) if kind.kind]
    worded = [literal for literal in rule.literals if policy.vocabulary.find(literal.predicate) is not None]
    if any(
        stem(heading_noun) in policy.thing(literal) for literal in worded
    ):  # It can only narrow the rule's own noun.
        is_narrower = not described.issubset(literal.predicate for literal in rule.conditions)
        return True if is_narrower and heading_noun in kinds and is_used else None
    if limit.is_stated and is_used:
        return True
    phrase = policy.vocabulary.find(rule.head.predicate)
    if is_used and not kinds and phrase is not None and phrase.part is not None and slots(phrase):
        return True  # "The fee is $30" says nothing else about whose fee it is.
    are_people = _is_person(noun) and any(map(words.may_be_person, kinds))
    if is_used and not are_people and _share_an_instance(policy, noun, policy.kinds(rule)):
        return True  # The facts show that a taxi is one sort of vehicle.
    if not _is_person(noun):
        return True if limit.is_marked and is_used and not kinds else None
    is_of_anyone = not kinds and _ANYONE.search(policy.sentences[rule.sentence - 1].text) is not None
    is_broad = is_of_anyone or not _BROAD.isdisjoint(kinds)
    if not is_broad and not any(map(words.may_be_person, kinds)):
        return None
    if not is_used and (heading_noun in _AUDIENCES or not (is_of_anyone or limit.is_marked)):
        return None
    return limit.is_marked or is_broad


def _share_an_instance(policy: Policy, noun: Phrase, kinds: Sequence[Phrase]) -> bool:
    facts = {draft.rule.head for draft in policy.drafts if not draft.rule.body}
    named = [fact.args for fact in facts if fact.predicate == noun.key]
    return any(Literal(kind.key, args) in facts for kind in kinds for args in named)


def _is_bound(limit: _Limit, predicate: Predicate) -> bool:
    return any(isinstance(one, Phrase) and one.key == predicate and one.bounds for one in limit.meaning.entries)
