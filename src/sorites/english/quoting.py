"""Reads sentences that quote clauses in braces, as the document reader writes them.

    {You can get the grant} if you are over 18 and {you are in supported housing} and not {you own your home}.
    {You are in supported housing}.
    Not {you own your home}.

A quoted clause is said of "you". Nothing looks inside it, and two are the same only if their words are.
"""

import re
from functools import lru_cache

from sorites.english.candidates import parse
from sorites.english.phrases import Entry, Vocabulary
from sorites.english.resolve.terms import YOU
from sorites.english.resolve.translation import NO_MEANING, Meaning
from sorites.english.trouble import TroubleError
from sorites.english.writer import Writer
from sorites.logic import Absent, BodyItem, Literal, Positive, Question, Quoted, Rule, Variable, World

_QUOTING = re.compile(r"(?i)(?:not )?\{")
_SENTENCE = re.compile(r"(?i)(?P<denial>not )?\{(?P<conclusion>[^{}]+)\}(?: if (?P<conditions>.+?))?[.?]?")
_CONDITION = re.compile(
    r"(?P<denial>not )?(?:\{(?P<quoted>[^{}]+)\}|(?P<clause>your? [^{}]+?))(?: and (?=\{|not |your? )|$)"
)
_SIMPLE = re.compile(r"your?(?: [\w$£€%',.-]+){2,7}")
# With one of these, a clause refers to something outside itself, or has logic that a single predicate would hide.
_NOT_SIMPLE = re.compile(
    r"\b(?:it|its|they|them|their|this|that|these|those|such|certain|other|who|which|not|no|but|if|any|some|same"
    r"|and|or(?! (?:over|older|more|under|less)$))\b|, "
)
_FORM = "Write '{conclusion} if {clause} and not {clause} and you are over 18.', with a sentence for each alternative."


def is_quoting(text: str) -> bool:
    return _QUOTING.match(text) is not None


def braced(text: str) -> str:
    return "{" + text.replace("{", "(").replace("}", ")") + "}"


def quoted(text: str) -> Literal:
    text = " ".join(text.split()).rstrip(".?")
    return Literal(Quoted(text.casefold(), text), (YOU.key,))


@lru_cache(maxsize=1 << 14)
def ordinary(clause: str) -> tuple[Literal, tuple[Entry, ...]] | None:
    """Returns the one literal that the grammar makes of a short clause about "you", with its words, if it makes one."""
    if not _SIMPLE.fullmatch(clause) or _NOT_SIMPLE.search(clause):
        return None
    found = parse(f"If {clause}, then you are ready.", World.CLOSED)
    if found.asked or isinstance(found.outcome, TroubleError):
        return None
    best, *others = found.outcome
    if any(other.cost == best.cost for other in others) or len(best.meaning.rules) != 1 or best.meaning.ambiguities:
        return None
    (rule,) = best.meaning.rules
    if len(rule.body) != 1 or not isinstance(rule.body[0], Positive) or not isinstance(rule.head.args[0], Variable):
        return None
    literal = rule.body[0].literal.pattern({rule.head.args[0]: YOU.key})
    entries = tuple(entry for entry in best.meaning.entries if entry.key != rule.head.predicate)
    is_plain = literal.is_ground and isinstance(literal.predicate, str)
    return (literal, entries) if is_plain and _is_faithful(clause, literal, entries) else None


def _is_faithful(clause: str, literal: Literal, entries: tuple[Entry, ...]) -> bool:
    """Returns whether a literal is written back in the clause's own words, or is a plain limit on a figure."""
    vocabulary = Vocabulary()
    for entry in (*entries, YOU):
        vocabulary.add(entry)
    if bounds := vocabulary.phrase(literal.predicate).bounds:
        # Published texts write "have worked for 12 months" where they mean at least that.
        return all(bound.exact is None for bound in bounds) and not re.search(r"\b(?:within|by)\b", clause)
    return Writer(vocabulary).clause(literal) == clause


def is_ordinary(clause: str) -> bool:
    return ordinary(clause) is not None


def quoting_meaning(text: str, world: World, asking: bool = False) -> Meaning | TroubleError:
    found = _SENTENCE.fullmatch(text)
    if found is None or (asking and found["conditions"]):
        return TroubleError(0, "a sentence that starts with a quoted clause has one form", _FORM)
    head = quoted(found["conclusion"])
    if asking:
        return NO_MEANING._replace(entries=(YOU,), question=Question(head, denied=bool(found["denial"])))
    body: list[BodyItem] = []
    entries: list[Entry] = [YOU]
    position, end = found.span("conditions")
    while position < end:
        condition = _CONDITION.match(text, position, end)
        read = condition and (
            (quoted(condition["quoted"]), ()) if condition["quoted"] else ordinary(condition["clause"])
        )
        if not condition or not read:
            return TroubleError(position, "this is neither a quoted clause nor a short one about 'you'", _FORM)
        literal, own = read
        denial = Absent(literal) if world is World.CLOSED else Positive(literal.complement())
        body.append(denial if condition["denial"] else Positive(literal))
        entries += own
        position = condition.end()
    rule = Rule(head.complement() if found["denial"] else head, tuple(body))
    return NO_MEANING._replace(rules=(rule,), entries=tuple(entries))
