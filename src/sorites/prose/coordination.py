"""Parts a condition at each "and" and "or" that surely joins two clauses or two predicates.

Leaving one alone is safe, since the clause is then asked whole. So nouns and adjectives are never parted, and nor is
anything whose grouping is in doubt.
"""

import re
from itertools import pairwise
from typing import NamedTuple

from sorites.english.lexicon import inflection
from sorites.english.lexicon.inflection import VerbForm
from sorites.prose import words
from sorites.prose.clauses import Clause, clause_of
from sorites.prose.conditions import Joint
from sorites.prose.words import ADVERBS, AUXILIARIES, LIST, bare

_JOINTS = {"and": Joint.ALL, "but": Joint.ALL, "or": Joint.ANY}
_STARTS_CLAUSE = (words.PRONOUNS | {"your", "their", "the", "his", "her", "its"}) - {"i"}
_ONLY_LIST = re.compile(rf"(?i)(?:(?:you|they|it) )?(?:also |either |both )?{LIST}")
_POINTS_TO_LIST = re.compile(
    r"(?i)(?:at least )?\w+ (?:or more )?(?:(?:of )?the following|of these)\b|these (?:\w+ )?(?:apply|are true)"
)
_CLAUSE_START = 8  # words within which a new clause must show its verb


class Coordination(NamedTuple):
    joint: Joint
    parts: list[str]


class _Cut(NamedTuple):
    end: int  # of the part before, in tokens
    start: int  # of the part after
    joint: Joint | None  # None for a bare comma
    has_subject: bool
    is_punctuated: bool


def clauses_in(text: str) -> Coordination | None:
    """Returns the clauses that `text` joins, each with its subject, or None if it is to be kept whole."""
    tokens = words.tokens(text)
    cuts = _chosen(_cuts(tokens, infinitive=False))
    if cuts is None:
        return None
    joint, chosen = cuts
    parts = _parts(tokens, chosen)
    for place, cut in enumerate(chosen, 1):
        if not cut.has_subject and (before := clause_of(parts[place - 1])):
            parts[place] = f"{before.subject} {parts[place]}"
    return None if _lose_their_joint(parts) or _share_an_object(parts) else Coordination(joint, parts)


def infinitives_in(text: str) -> Coordination | None:
    """Returns the predicates that follow one "must", or None if there is just one."""
    tokens = words.tokens(text)
    cuts = _chosen(_cuts(tokens, infinitive=True))
    if cuts is None:
        return None
    parts = _parts(tokens, cuts[1])
    return None if _lose_their_joint(parts) or _share_an_object(parts) else Coordination(cuts[0], parts)


def _share_an_object(parts: list[str]) -> bool:
    """In "get rent from, or own land in, France", the first part is not whole without the end of the last."""
    return any(re.search(r"\b(?:from|to|of|with|at|into)$", part) for part in parts[:-1])


def _lose_their_joint(parts: list[str]) -> bool:
    """In "be ill, pregnant, or have a child", the "or" also joins what is before it."""
    return any(
        re.search(r"^[^,]*(?:, (?!for example|such as|which|including)[^, ]+(?: [^, ]+){0,2})+$", words.masked(part))
        and not re.search(r"\b(?:and|or)\b", part)
        for part in parts[:-1]
    )


def _parts(tokens: list[str], cuts: list[_Cut]) -> list[str]:
    starts, ends = [0, *(cut.start for cut in cuts)], [*(cut.end for cut in cuts), len(tokens)]
    parts = [" ".join(tokens[start:end]).rstrip(",;") for start, end in zip(starts, ends, strict=True)]
    return [re.sub(r"^(?:either|both|if|when|where|while) ", "", part) for part in parts]


def _chosen(cuts: list[_Cut]) -> tuple[Joint, list[_Cut]] | None:
    """Returns the outermost cuts and their joint. Among mixed joints, a new subject or a comma marks the outer ones."""
    while cuts and cuts[-1].joint is None:
        cuts = cuts[:-1]
    for outer in (cuts, [cut for cut in cuts if cut.has_subject], [cut for cut in cuts if cut.is_punctuated]):
        joints = {cut.joint for cut in outer if cut.joint is not None}
        if len(joints) == 1:
            return joints.pop(), outer
    return None


def _cuts(tokens: list[str], infinitive: bool) -> list[_Cut]:
    cuts: list[_Cut] = []
    start = 0
    for place in range(1, len(tokens)):
        joint, is_punctuated = _JOINTS.get(bare(tokens[place])), tokens[place - 1].endswith((",", ";"))
        if (joint is None and not is_punctuated) or place <= start:
            continue
        following = place + 1 if joint else place
        before, after = tokens[start:place], tokens[following:]
        if not cuts or cuts[-1].has_subject:
            clause = Clause("", " ".join(before)) if infinitive else clause_of(" ".join(before).rstrip(",;"))
            if clause is None:
                continue
            before = words.tokens(clause.predicate)
        verb = Clause("", " ".join(before)).verb
        inside = {bare(token) for token in before}
        if inside & words.SUBORDINATORS or not after:
            continue
        has_subject = (
            not infinitive
            and _starts_clause(after)
            and (joint is not None or bare(after[0]) == "you" or tokens[place - 1].endswith(";"))
        )
        if has_subject or (not inside & words.RELATIVES and _starts_predicate(after, before, verb, infinitive)):
            cuts.append(_Cut(place, following, joint, has_subject, is_punctuated))
            start = following
    return cuts


def _starts_clause(tokens: list[str]) -> bool:
    if bare(tokens[0]) in ("if", "when", "where", "while"):
        tokens = tokens[1:]
    text = " ".join(tokens)
    if _ONLY_LIST.fullmatch(text) or _POINTS_TO_LIST.match(text):
        return True
    if not tokens or bare(tokens[0]) not in _STARTS_CLAUSE:
        return False
    clause = clause_of(text)
    if clause is None or len(clause.subject.split()) > _CLAUSE_START:
        return False
    is_pronoun = bare(tokens[0]) in words.PRONOUNS
    is_plain = not re.search(r"\b(?:who|that|which|you|they|and|or)\b|,", words.masked(clause.subject))
    return is_pronoun or (is_plain and (clause.verb in AUXILIARIES or _is_present(clause.verb)))


def _is_present(verb: str) -> bool:
    forms = words.verb_forms(verb)
    return words.is_surely_verb(verb) and (VerbForm.PARTICIPLE not in forms or VerbForm.BASE in forms)


def _starts_predicate(after: list[str], before: list[str], verb: str, infinitive: bool) -> bool:
    """Returns whether `after` starts with a verb that stands beside `verb`, the main one of `before`."""
    first, *rest = [token for token in after if bare(token) not in ADVERBS] or [""]
    word, earlier = bare(first), [bare(token) for token in before]
    if len([word for word in earlier if word not in ADVERBS]) < 2 or not rest:
        return False  # The two verbs may share an object, as in "sell or give away your home".
    if not first.islower():
        return False
    if earlier[-2] in ("a", "an", "the") and inflection.lemmas(earlier[-1]).keys() & {"adj", "noun"} == {"adj"}:
        return False  # Its noun is still to come, as in "a higher or further education course".
    is_denied = "not" in earlier or "cannot" in earlier or "never" in earlier
    if word in (("be", "have") if infinitive else AUXILIARIES):
        takes_infinitives = verb in words.MODALS or verb in ("do", "does", "did")
        return not (word in ("have", "do") and takes_infinitives) and not (infinitive and is_denied)
    if is_denied and verb in ("do", "does") and bare(after[0]) != "not":
        return False
    has_infinitive = any(one == "to" and VerbForm.BASE in words.verb_forms(two) for one, two in pairwise(earlier))
    if not words.is_surely_verb(first) or bare(rest[0]) in ("of", "and", "or") or has_infinitive:
        return False
    forms = words.verb_forms(first)
    if infinitive:
        return VerbForm.BASE in forms and not is_denied
    if verb in words.MODALS or verb in ("did", "was", "were", "had"):
        return False
    own = {"are": {VerbForm.BASE}, "is": {VerbForm.THIRD}}.get(verb) or words.verb_forms(verb)
    if VerbForm.PAST in own and VerbForm.BASE not in own:
        return VerbForm.PAST in forms and bare(rest[0]) in words.DETERMINERS | {"it", "them"}
    return bool(forms & own & {VerbForm.BASE, VerbForm.THIRD})
