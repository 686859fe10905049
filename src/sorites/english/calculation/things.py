"""What each noun phrase of a calculating sentence stands for: a name, or a variable with conditions on it."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import cast

from sorites.english.calculation import clauses
from sorites.english.calculation.clauses import Letter
from sorites.english.calculation.glossary import key_of, singular
from sorites.english.calculation.matcher import Branch
from sorites.english.calculation.state import State, Thing
from sorites.english.calculation.terminals import is_plural
from sorites.english.lexicon import inflection, words
from sorites.english.phrases import Nominal, Phrase, Word, relation
from sorites.english.resolve.terms import YOU
from sorites.english.trouble import MisparseError, TroubleError
from sorites.logic import Comparator, Compare, Literal, Positive, Rule, Variable
from sorites.logic.formulas import Formula, subformulas
from sorites.lowering.alternatives import VARIABLE_LETTERS

THINGS = (
    "named",
    "pronoun",
    "described",
    "several",
    "owned",
    "superlative",
    "best",
    "best_count",
    "another_one",
    "the_first",
    "the_second",
)
_HUMAN = words.PEOPLE - words.ALSO_FIRMS
RESTRICTIONS = ("relative", "whose", "whose_part", "relative_having", "aged", "gap", "fronted", "belonging", "phrase")


def thing_of(state: State, branch: Branch) -> Thing:
    if branch not in state.resolved:
        state.resolved[branch] = thing = _resolved(state, branch)
        if state.subject is None and state.focus is None:
            state.subject = thing
    return state.resolved[branch]


def _resolved(state: State, branch: Branch) -> Thing:
    match branch.label:
        case "named":
            return _named(state, state.quote(branch.start, branch.end))
        case "pronoun":
            return _pronoun(state, branch)
        case "owned":
            return _owned(state, branch)
        case "the_first" | "the_second" if pair := pair_in_scope(state):
            return pair[branch.label == "the_second"]
        case "another_one" if state.things:
            return _unlike_others(state, introduce(state, [state.things[-1].noun or "thing"], is_new=True))
        case "described" if branch.one("definite"):
            return _definite(state, branch)
        case "described" | "several" if not (state.in_condition and is_universal(state, branch)):
            return described(state, branch)
        case "superlative" | "best" | "best_count":
            state.choose_best(thing := described(state, branch), branch)
            return thing
    raise MisparseError


def pair_in_scope(state: State) -> list[Thing]:
    """Returns the two things of one kind that "the first" and "the second" tell apart, if there are just those."""
    counts = Counter(thing.noun for thing in state.things)
    pair = [thing for thing in state.things if counts[thing.noun] > 1]
    return pair if len(pair) == 2 else []


def is_universal(state: State, branch: Branch) -> bool:
    first = state.lexemes[branch.start].word
    return branch.label == "several" or first in ("each", "every", "everyone", "everybody")


def _named(state: State, text: str) -> Thing:
    if len(text) == 1 and text in VARIABLE_LETTERS and text.lower() not in state.glossary.kinds_of:
        if not (lettered := [thing for thing in state.things if thing.noun == text]):
            lettered = [Thing(state.variable(), text)]
            state.things += lettered
            state.scopes[0].things += lettered
        return lettered[0]
    if text.startswith("The "):
        text = f"the {text[4:]}"
    return Thing(clauses.name_of(state, text))


def _pronoun(state: State, branch: Branch) -> Thing:
    if state.lexemes[branch.start].word in ("you", "your") and state.subject is None:
        if state.is_asking or not any(word.word in ("if", "of", "times", "plus", "per") for word in state.lexemes):
            state.entries.append(YOU)
            return Thing(YOU.key)
        state.own_subject().noun = "you"
    if state.lexemes[branch.start].word == "it" and state.subject is not None and state.subject.noun in _HUMAN:
        others = [one for one in state.things if one.noun and not words.may_be_person(one.noun)]
        if len(others) == 1:
            return others[0]
    if state.subject is not None or state.is_rule:
        return state.own_subject()
    if state.preceding.description.split()[1:] == [state.preceding.kind] and state.preceding.topic is None:
        return introduce(state, [state.preceding.kind])  # After "A machine's cost is ...", "its" is a machine's.
    if state.preceding.topic is None:
        word = state.lexemes[branch.start].text
        raise state.trouble(branch, f"it is not clear what '{word}' stands for", "Repeat the name or the noun.")
    state.entries.append(state.preceding.topic)
    return Thing(state.preceding.topic.key)


def nominal_of(state: State, branch: Branch) -> list[str]:
    """Returns the words of a description's noun, in the singular."""
    kind = branch.one("KIND", "KINDS")
    if kind is None and branch.one("other", "anyone") and "else" in state.words(branch)[:3] and _has_kind(state):
        return [cast(Thing, state.subject).noun]  # Beside "a player", "nobody else" is no other player.
    if kind is None:
        return ["thing" if state.lexemes[branch.start].word == "anything" else "person"]
    said = [lexeme.text if lexeme.offset else lexeme.word for lexeme in state.lexemes[kind.start : kind.end]]
    last = state.lexemes[kind.end - 1].word
    plural = inflection.plural_noun(last) if is_plural(last) else None
    return [*said[:-1], plural.text if plural else last]


def _has_kind(state: State) -> bool:
    return state.subject is not None and state.subject.noun in state.glossary.instances


def antecedent(state: State, nominal: Sequence[str], qualifier: str, determiner: str) -> Thing | None:
    """Returns the thing that "the pupil", "that other person" or "the examining teacher" refers back to."""
    candidates = [thing for thing in state.things if thing.noun == singular(nominal[-1])]
    modifiers = {word for word in nominal[:-1] if not word.endswith("ing")}
    candidates = [thing for thing in candidates if modifiers <= thing.modifiers]
    if not candidates:
        return None
    if qualifier in ("second", "other"):
        return candidates[1] if len(candidates) > 1 else None
    if qualifier == "first" or len(nominal) > 1:
        return candidates[0]
    return state.subject if state.subject in candidates and determiner != "that" else candidates[-1]


def _definite(state: State, branch: Branch) -> Thing:
    nominal, determiner = nominal_of(state, branch), branch.children[0]
    qualifier = determiner.children[0].label if determiner.children else ""
    thing = antecedent(state, nominal, qualifier, state.lexemes[branch.start].word)
    if thing is not None:
        for restriction in branch.all(*RESTRICTIONS):
            state.restrict(thing, restriction)
        return thing
    noun = singular(nominal[-1])
    if len(branch.children) == 2 and _is_column_of_subject(state, nominal):
        return _belonging_to(state, nominal, state.own_subject(), branch)
    if (
        branch.one("belonging")
        and noun not in state.glossary.instances | state.glossary.headers
        and _role(nominal).key not in state.glossary.stated
    ):
        raise MisparseError  # "The warranty on Frostline" is a part of it.
    key, is_restricted = " ".join(nominal).casefold(), bool(branch.all(*RESTRICTIONS))
    is_unknown = noun not in state.glossary.kinds and not (state.is_rule and state.subject is None)
    if not is_restricted and (key in state.glossary.kinds_of or is_unknown):
        return _named(state, f"the {' '.join(nominal)}")
    return described(state, branch, is_awaited=True)


def _is_column_of_subject(state: State, nominal: Sequence[str]) -> bool:
    """Returns whether it is like "the co-signer", in a rule about the rows of a table that has such a column."""
    key, subject = key_of(" ".join(nominal)), state.subject
    is_nested = any(header.startswith(f"{key} ".replace("-", " ")) for header in state.glossary.headers)
    return is_nested and subject is not None and subject.noun not in ("", key) and isinstance(subject.term, Variable)


def _kind_formula(state: State, thing: Thing, nominal: Sequence[str], *more: str | Letter) -> Formula:
    text = " ".join(nominal)
    return clauses.condition(state, [Letter(thing.term), "is", inflection.indefinite_article(text), text, *more])


def introduce(
    state: State, nominal: Sequence[str], is_awaited: bool = False, is_new: bool = False, is_bare: bool = False
) -> Thing:
    """Brings in a thing of some kind. It may be the subject that a figure with no owner has implied."""
    noun, subject = singular(nominal[-1].casefold()), state.subject
    awaited = [] if is_new or is_awaited else [one for one in state.things if one.is_awaited and one.noun == noun]
    is_subject = subject is None or (not subject.noun and isinstance(subject.term, Variable))
    if awaited:
        thing, awaited[0].is_awaited = awaited[0], False
    elif is_subject and not is_new and state.focus is None and not state.is_asking:
        thing = state.own_subject()
        thing.is_awaited = is_awaited
    else:
        thing = Thing(state.variable(), is_awaited=is_awaited)
        state.things.append(thing)
        state.scopes[-1].things.append(thing)
    thing.noun, thing.modifiers = noun, thing.modifiers.union(nominal[:-1])
    if not is_bare:
        give_kind(state, thing, nominal, everywhere=thing is state.subject)
    return thing


def give_kind(state: State, thing: Thing, nominal: Sequence[str], everywhere: bool) -> None:
    if nominal[-1] in words.ANY_THING and len(nominal) == 1:
        return
    if nominal[-1] in words.ANY_THING:
        formula = clauses.condition(state, [Letter(thing.term), "is", " ".join(nominal[:-1])])
    else:
        formula = _kind_formula(state, thing, nominal)
    state.scopes[0 if everywhere else -1].conditions.append(formula)
    literals = [part for part in subformulas(formula) if isinstance(part, Literal) and part.args == (thing.term,)]
    thing.kinds = thing.kinds or literals[-1:]


def described(state: State, branch: Branch, is_awaited: bool = False, is_member: bool = False) -> Thing:
    """Brings in the thing of a description. The member of an aggregate is always a new one."""
    nominal, possessor = nominal_of(state, branch), branch.one("pronoun", "named", "described", "owned")
    is_other = any(
        one.label in ("other", "another") for part in branch.others(*RESTRICTIONS, *THINGS) for one in part.walk()
    )
    owner = None if possessor is None else state.thing(possessor)
    belonging = branch.one("belonging")
    has_rivals = any(one.noun == singular(nominal[-1]) and not one.is_awaited for one in state.things)
    substance = _substance(state, branch)
    is_bare = owner is not None or belonging is not None or substance is not None
    thing = introduce(state, nominal, is_awaited, is_member or owner is not None or (is_other and has_rivals), is_bare)
    thing.is_plural = branch.label == "several" or state.lexemes[branch.start].word == "those"
    if is_member:
        state.focus = thing
    if owner is not None:
        relate(state, thing, nominal, owner, "of", branch)
    for restriction in branch.all(*RESTRICTIONS):
        if restriction is substance:
            kind = _kind_formula(state, thing, nominal, *state.words(restriction))
            state.scopes[0 if thing is state.subject else -1].conditions.append(kind)
        elif restriction is belonging and owner is None:
            preposition = state.lexemes[restriction.start].word
            relate(state, thing, nominal, state.thing(restriction.children[0]), preposition, branch)
        else:
            state.restrict(thing, restriction)
    if has_rivals and (is_other or (not is_member and any(one.label == "different" for one in branch.walk()))):
        return _unlike_others(state, thing)
    if is_other and not is_member:
        state.is_otherwise = True
        _include_former_kind(state, thing)
    return thing


def _substance(state: State, branch: Branch) -> Branch | None:
    """Returns the "of furniture" of "an item of furniture", which is part of the kind's name."""
    for first in branch.all(*RESTRICTIONS)[:1]:
        preposition, *rest = state.words(first)
        if first.label == "phrase" and preposition == "of" and len(rest) == 1 and rest[0].isalpha():
            return first
    return None


def _include_former_kind(state: State, thing: Thing) -> None:
    """After a rule for "an upland holding", the words "other holdings" show that it is a holding."""
    for entry in state.preceding.meaning.entries if state.preceding.meaning else ():
        if isinstance(entry, Phrase) and entry.kind and entry.kind.modifiers and entry.kind.head.key == thing.noun:
            state.rules += [Rule(kind, (Positive(state.said(entry, thing.term)),)) for kind in thing.kinds]


def _unlike_others(state: State, thing: Thing) -> Thing:
    for other in state.things:
        if other is not thing and other.noun == thing.noun:
            state.require(Compare(Comparator.UNEQUAL, thing.term, other.term))
    return thing


def _owned(state: State, branch: Branch) -> Thing:
    """Resolves "its trip" and "the customer of the order"."""
    return _belonging_to(state, nominal_of(state, branch), state.thing(branch.others("KIND")[0]), branch)


def _belonging_to(state: State, nominal: Sequence[str], owner: Thing, branch: Branch) -> Thing:
    """A second mention is of the same thing, unless the first was in another case of the rule."""
    mark = f"of {owner.term}"
    for thing in (one for scope in state.scopes for one in scope.things):
        if thing.noun == singular(nominal[-1]) and mark in thing.modifiers:
            return thing
    glossary, key = state.glossary, key_of(" ".join(nominal)).replace("-", " ")
    if (
        singular(nominal[-1]) not in glossary.instances
        and _role(nominal).key not in glossary.stated
        and key not in glossary.headers
    ):
        raise MisparseError  # It is only a part of its owner, as a warranty is, with no name of its own.
    thing = introduce(state, nominal, is_new=True, is_bare=True)
    thing.modifiers |= {mark}
    relate(state, thing, nominal, owner, "of", branch)
    return thing


def _role(nominal: Sequence[str]) -> Phrase:
    modifiers = tuple(Word(word.casefold(), word) for word in nominal[:-1])
    return relation(Nominal(modifiers, Word(singular(nominal[-1]), nominal[-1])))


def nouns_of(state: State, thing: Thing) -> set[str]:
    return {thing.noun} if isinstance(thing.term, Variable) else state.glossary.kinds_of.get(thing.term, set())


def relate(state: State, thing: Thing, nominal: Sequence[str], owner: Thing, preposition: str, branch: Branch) -> None:
    """Requires `thing` to be of its kind and to belong to `owner`, in whichever words the facts say that."""
    glossary, noun = state.glossary, singular(nominal[-1])
    is_column = key_of(" ".join(nominal)).replace("-", " ") in (
        glossary.references if noun in glossary.tabled else glossary.headers
    )
    for length in (len(nominal), 1):
        if _role(nominal[-length:]).key in glossary.stated or (is_column and length == len(nominal)):
            state.require(state.said(_role(nominal[-length:]), thing.term, owner.term))
            if length < len(nominal):
                give_kind(state, thing, [*nominal[:-1], "thing"], everywhere=False)
            return
    give_kind(state, thing, nominal, everywhere=thing is state.subject)
    if (found := relation_between(state, thing, owner, preposition)) is not None:
        state.require(found)
    elif preposition != "of":
        formula = clauses.condition(state, [Letter(thing.term), "is", preposition, Letter(owner.term)])
        if glossary.facts and not glossary.headers and getattr(formula, "predicate", "") not in glossary.stated:
            raise MisparseError
        state.require(formula)
    elif noun in glossary.instances and glossary.facts:
        reason = f"the facts do not show in one way which {inflection.pluralise(nominal[-1])} are meant"
        raise state.trouble(branch, reason, "Use the facts' own verb, as in 'the orders that the customer placed'.")
    else:
        state.require(state.said(_role(nominal), thing.term, owner.term))


def relation_between(state: State, thing: Thing, owner: Thing, preposition: str) -> Formula | None:
    """Returns the one way in which the facts or the columns relate things of these two kinds."""
    glossary, owners = state.glossary, nouns_of(state, owner)
    for noun in sorted(owners - {""}):
        if _role([noun]).key in glossary.stated or (noun in glossary.references and thing.noun in glossary.tabled):
            return state.said(_role([noun]), owner.term, thing.term)
    found = glossary.relations([thing.noun], owners)
    worded = {(key, forwards) for key, forwards in found if forwards and preposition in glossary.stated[key].units}
    if len(chosen := worded or found) != 1 or (preposition not in ("of", "in", "on", "at", "for") and not worded):
        return None
    ((key, is_forwards),) = chosen
    return state.said(glossary.stated[key], *((thing.term, owner.term) if is_forwards else (owner.term, thing.term)))


def subject_in(branch: Branch) -> Branch:
    """Raises MisparseError for a list of names, which only a fact may have as its subject."""
    if (found := branch.one(*THINGS, "part")) is None:
        raise MisparseError
    return found


def subject_of(state: State, branch: Branch, existential: bool = False) -> tuple[Thing, list[str | Letter]]:
    """Returns the thing that a clause is about, and the words for its subject, which may be a part of that thing."""
    if existential and branch.label == "several" and branch not in state.resolved:
        state.resolved[branch] = described(state, branch)  # "What companies donated" is what any of them did.
    if (
        branch.label == "described"
        and branch.one("definite")
        and len(branch.children) == 2
        and state.subject is not None
    ):
        nominal = nominal_of(state, branch)
        is_part = any(
            phrase.part and phrase.part.text == " ".join(nominal) for phrase in state.glossary.stated.values()
        )
        if is_part and antecedent(state, nominal, "", "the") is None and nominal[-1] not in state.glossary.instances:
            return state.subject, [Letter(state.subject.term), "'s", " ".join(nominal)]
    if branch.label not in ("part", "owned"):
        thing = state.thing(branch)
        return thing, [Letter(thing.term)]
    owner = state.thing(branch.others("KIND")[0])
    with suppress(MisparseError, TroubleError):
        thing = _owned(state, branch)
        return thing, [Letter(thing.term)]
    return owner, [Letter(owner.term), "'s", " ".join(nominal_of(state, branch))]
