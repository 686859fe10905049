"""Has the main grammar read a clause, with a letter in the place of each thing that the sentence has named."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from sorites.english.calculation.state import State
from sorites.english.calculation.terminals import AUXILIARIES, DETERMINERS, PREPOSITIONS, forms_of, is_plural
from sorites.english.frames.provisions import PLACEHOLDER
from sorites.english.lexicon import inflection
from sorites.english.lexicon.inflection import VerbForm
from sorites.english.lexicon.words import ANY_THING, FUNCTION_WORDS
from sorites.english.phrases import Phrase, Word
from sorites.english.resolve.translation import Meaning
from sorites.english.trouble import MisparseError, TroubleError
from sorites.logic import Literal, Term, Variable
from sorites.logic.formulas import (
    TRUE,
    Conclusion,
    Exists,
    ForAll,
    Formula,
    Implication,
    conjunction,
    mapped,
    subformulas,
)
from sorites.lowering.alternatives import VARIABLE_LETTERS

_STAND_IN = "Zz9"  # the subject of the half of a rule that is only there to make it whole
# This is what is left of "How much is Al's charge?" when no figure fits, and Al is taken for the subject.
_ASKED_FOR = re.compile(r"(?:is|are|was|were)'s (.+)")
_ANOTHER = re.compile(r"\banother (\w+)")
_SINGULARS = {"are": "is", "were": "was", "have": "has", "do": "does"}


class Letter(NamedTuple):
    term: Term


Words = Sequence[str | Letter]


def joined(words: Sequence[str]) -> str:
    return re.sub(r" (?='s\b|[,)])|(?<=\() ", "", " ".join(words))


def _lettered(words: Words) -> tuple[str, dict[Term, Term]]:
    """Returns the text of a clause, and what each of its letters stands for."""
    terms = list(dict.fromkeys(word.term for word in words if isinstance(word, Letter)))
    if len(terms) > len(VARIABLE_LETTERS):
        raise MisparseError
    letters = dict(zip(terms, VARIABLE_LETTERS, strict=False))
    said = [letters[word.term] if isinstance(word, Letter) else word for word in words]
    if said[1:2] == ["'s"] and re.match(r"\w+(?:ing|ed) ", said[2]):  # "X's waiting period" is not "X is waiting".
        said[:3] = ["the", said[2], "of", said[0]]
    text = joined(said)
    return text, {Variable(letter): term for term, letter in letters.items()}


def _additional(state: State, found: re.Match[str]) -> str:
    """Where no home is named, "owns another home" is a plain claim, and follows no particular one."""
    is_named = (
        found[1] in state.glossary.instances
        or found[1] in ANY_THING
        or any(one.noun == found[1] for one in state.things)
    )
    return found[0] if is_named else f"an additional {found[1]}"


def _takes_possessive_for_verb(meaning: Meaning, clause: Words) -> bool:
    """Returns whether "X's artist fee", which is no clause, has been read as "X is artist fee"."""
    owned = {word for mark, word in pairwise(clause) if mark == "'s" and isinstance(word, str)}
    claims = (one for one in meaning.entries if isinstance(one, Phrase) and one.part is None)
    firsts = (one.pieces[0] for one in claims if one.operator == "be")
    return any(isinstance(first, Word) and first.key.split()[0] in owned for first in firsts) and not any(
        word in AUXILIARIES for word in clause
    )


def _meaning(state: State, text: str, clause: Words) -> Meaning:
    letters = frozenset(letter.lower() for letter in VARIABLE_LETTERS if _STAND_IN in text)
    meaning = state.read(_ANOTHER.sub(lambda found: _additional(state, found), text), letters)
    if isinstance(meaning, Meaning) and not letters.isdisjoint(entry.key for entry in meaning.entries):
        raise MisparseError
    if isinstance(meaning, Meaning) and _takes_possessive_for_verb(meaning, clause):
        raise MisparseError
    if isinstance(meaning, TroubleError):
        quoted = joined([word for word in clause if isinstance(word, str)])
        offset = state.text.find(text[meaning.offset :].split(",")[0].rstrip("."))
        if owned := _ASKED_FOR.fullmatch(quoted):
            reason = f"no figure of the rulebook is called '{owned[1]}'"
            raise TroubleError(max(0, state.text.find(owned[1])), reason, "Use the words of the rulebook.")
        reason = f"in '{quoted}', {meaning.reason}"
        raise TroubleError(
            offset if offset > 0 else max(0, state.text.find(quoted)), reason, meaning.rewrite, meaning.cause
        )
    skipped = (PLACEHOLDER, _STAND_IN.lower())
    state.entries += [entry for entry in meaning.entries if entry.key not in skipped]
    state.signs.update(sign for sign in meaning.signs if not any(part in skipped for part in sign[1:]))
    return meaning


def _implication(meaning: Meaning) -> Implication:
    if len(meaning.formulas) != 1 or not isinstance(rule := meaning.formulas[0], Implication) or rule.exception:
        raise MisparseError
    return rule


def variables_of(formula: Formula) -> list[Variable]:
    found: list[Variable] = []
    for part in subformulas(formula):
        if isinstance(part, Exists | ForAll):
            found += sorted(part.variables)
        elif isinstance(literal := getattr(part, "literal", part), Literal):
            found += literal.variables
    return list(dict.fromkeys(found))


def _renaming(state: State, formulas: Sequence[Formula], letters: dict[Term, Term]) -> dict[Term, Term]:
    """The main grammar's own variables get new names, so that those of two clauses stay apart."""
    own = dict.fromkeys(one for formula in formulas for one in variables_of(formula) if one not in letters)
    return letters | {variable: state.variable() for variable in own}


def _same(literal: Literal) -> Formula:
    return literal


def condition(state: State, words: Words) -> Formula:
    text, letters = _lettered(words)
    formula = _implication(_meaning(state, f"If {text}, then {_STAND_IN} {PLACEHOLDER}.", words)).condition
    terms = _renaming(state, [formula], letters)
    formula = mapped(formula, _same, terms)
    own = frozenset(new for old, new in terms.items() if old not in letters and isinstance(new, Variable))
    return Exists(own, formula) if own else formula


def conclusions(state: State, words: Words) -> list[Conclusion]:
    text, letters = _lettered(words)
    rule = _implication(_meaning(state, f"If {_STAND_IN} {PLACEHOLDER}, then {text}.", words))
    parts = [(conjunction(list(one.literals)), conjunction([one.subject, one.objects])) for one in rule.conclusions]
    terms = _renaming(state, [formula for pair in parts for formula in pair], letters)
    found = []
    for heads, given in parts:
        literals = tuple(one for one in subformulas(mapped(heads, _same, terms)) if isinstance(one, Literal))
        found.append(Conclusion(literals, TRUE, mapped(given, _same, terms)))
    return found


def state_fact(state: State, text: str) -> None:
    meaning = _meaning(state, f"{text[0].upper()}{text[1:]}.", [text])
    state.rules += meaning.rules
    state.ambiguities += meaning.ambiguities


def name_of(state: State, text: str) -> Term:
    """Returns the key that the main grammar gives a name."""
    meaning = state.read(f"{_STAND_IN} depends on {text}.")
    if isinstance(meaning, TroubleError) or len(meaning.rules) != 1 or len(meaning.rules[0].head.args) != 2:
        raise MisparseError
    key = meaning.rules[0].head.args[1]
    state.entries += [entry for entry in meaning.entries if entry.key == key]
    return key


def in_singular(words: Words) -> list[str | Letter]:
    """Returns a predicate that was said of several things as it is said of one."""
    found, expects_verb = list(words), True
    for place, word in enumerate(found):
        if not isinstance(word, str):
            expects_verb = False
        elif word in ("and", "or", "but"):
            following = [*found[place + 1 : place + 3], "", ""]
            is_sure = following[0] in AUXILIARIES or following[1] in DETERMINERS | PREPOSITIONS
            expects_verb = is_sure and found[0] not in AUXILIARIES - {"is", "was", "has"}
        elif expects_verb and (word in AUXILIARIES or forms_of(word)):
            found[place], expects_verb = _third_person(word), False
    found = [word for word in found if word not in ("each", "both", "all") or word is not found[0]]
    return _with_one_of_a_kind(found)


def _with_one_of_a_kind(words: list[str | Letter]) -> list[str | Letter]:
    """Returns "is a junior" for "is juniors"."""
    start, end = 2 if words[1:2] == ["not"] else 1, words.index("of") if "of" in words else len(words)
    nominal = [word for word in words[start:end] if isinstance(word, str)]
    is_bare = len(nominal) == end - start and 0 < len(nominal) < 4 and FUNCTION_WORDS.isdisjoint(nominal)
    if words[0] not in ("is", "was") or not is_bare or not all(map(str.isalpha, nominal)):
        return words
    if not is_plural(nominal[-1]) or (noun := inflection.plural_noun(nominal[-1])) is None:
        return words
    nominal[-1] = noun.text
    return [*words[:start], inflection.indefinite_article(nominal[0]), *nominal, *words[end:]]


def _third_person(verb: str) -> str:
    if verb in AUXILIARIES or VerbForm.BASE not in forms_of(verb):
        return _SINGULARS.get(verb, verb)
    return inflection.conjugate(verb, VerbForm.THIRD)


def affirmed(clause: Words) -> Words | None:
    """Returns "X paid" for "X did not pay", or None if the clause denies nothing."""
    place = next((place for place, word in enumerate(clause) if word in ("not", "never")), None)
    if place is None or place + 1 == len(clause):
        return None
    if clause[place - 1] in ("do", "does", "did"):
        return [*clause[: place - 1], *uninverted(str(clause[place - 1]), clause[place + 1 :])]
    return [*clause[:place], *clause[place + 1 :]]


def uninverted(auxiliary: str, rest: Words) -> list[str | Letter]:
    """Returns "pays" for the "does ... pay" of a question."""
    if auxiliary not in ("do", "does", "did") or not isinstance(verb := rest[0], str):
        return [_SINGULARS.get(auxiliary, auxiliary), *rest]
    if verb == "have":
        return ["had" if auxiliary == "did" else "has", *rest[1:]]
    return [inflection.conjugate(verb, VerbForm.PAST if auxiliary == "did" else VerbForm.THIRD), *rest[1:]]
