"""Rewrites the many ways of giving an age or a measure into one, so that they have the same predicate."""

from typing import NamedTuple

from sorites.english.lexicon import quantities, words
from sorites.english.parse.figures import OLD
from sorites.english.parse.statement import Form, Mention, Phrasing, Predication, word_keys
from sorites.english.phrases import AGE, Bound, Kind, Limit, Piece, Word, as_part
from sorites.english.trouble import MisparseError, TroubleError
from sorites.logic import Comparator

_COPULAS = {"do": "be", "did": "was"}  # by the operator of a main verb, the form of "be" in the same tense
_REACHING = (["reach"], ["turn"], ["attain"])
_BEFORE_AGE: tuple[list[str], ...] = ([], ["aged"], ["of"], ["be"], ["be", "aged"])
_LINKING = ("amount", "come", "drop", "equal", "fall", "go", "lie", "reach", "remain", "rise", "stand", "total")


class _AroundBound(NamedTuple):
    """The pieces of a claim, cut at its first bound."""

    before: tuple[Piece | Mention, ...]
    keys: list[str]  # of the pieces before it, with "" for each that is not a word
    bound: Bound
    after: tuple[Piece | Mention, ...]


def normalise(claim: Predication) -> Predication:
    """Gives "is aged 18" and "has an income of $5" the form of "X's age is 18" and "X's income is $5"."""
    bounds = [piece for piece in claim.pieces if isinstance(piece, Bound)]
    if not bounds:
        return claim
    _check_needs_no_arithmetic(claim, bounds)
    position = claim.pieces.index(bounds[0])
    before, after = claim.pieces[:position], claim.pieces[position + 1 :]
    cut = _AroundBound(before, word_keys(before), bounds[0], after)
    if cut.bound.slot.counted and after == (Word("long", "long"),):  # "is 41 pages long" is "is 41 pages"
        return claim._replace(pieces=claim.pieces[:-1])
    if cut.keys in _REACHING and cut.bound.exact is not None and claim.operator in _COPULAS:
        # Whoever has reached 18 is at least 18.
        cut = cut._replace(bound=Bound((Limit(Comparator.AT_LEAST, cut.bound.exact),), cut.bound.slot))
        if after == (OLD,) or cut.keys == ["turn"]:
            return _with_copula(claim, "be", cut.bound)._replace(part=AGE)
    if after[:1] == (OLD,) or cut.keys[-1:] == ["aged"]:
        return _as_age(claim, cut)
    _check_is_one_measure(claim, cut)
    if claim.operator not in _COPULAS or after:
        return claim
    return _without_linking_verb(claim, cut) or _as_measure_of_part(claim, cut) or claim


def _with_copula(claim: Predication, copula: str, bound: Bound) -> Predication:
    """Replaces the verb phrase of `claim` by "is" or "was" and `bound`."""
    if claim.phrasing is Phrasing.PERFECT:
        return claim._replace(operator="be", phrasing=Phrasing.SIMPLE, pieces=(bound,))
    return claim._replace(operator=copula, pieces=(bound,))


def _as_age(claim: Predication, cut: _AroundBound) -> Predication:
    """Reads "is aged 18" and "is 18 years old" as "X's age is 18"."""
    if cut.keys not in _BEFORE_AGE or cut.after not in ((), (OLD,)):
        raise MisparseError
    if "be" in cut.keys:  # as in "must be 18 years old"
        return claim._replace(pieces=(cut.before[0], cut.bound), part=AGE)
    return claim._replace(pieces=(cut.bound,), part=AGE)


def _without_linking_verb(claim: Predication, cut: _AroundBound) -> Predication | None:
    """Reads "falls below $5" as "is below $5", or returns None for a verb that says more than "is"."""
    if not cut.keys or cut.keys[0] not in _LINKING or cut.keys[1:] not in ([], ["to"], ["at"]):
        return None
    if cut.bound.slot.timed or cut.bound.slot.counted:
        return None
    return _with_copula(claim, _COPULAS[claim.operator], cut.bound)


def _as_measure_of_part(claim: Predication, cut: _AroundBound) -> Predication | None:
    """Reads "has an income of $5" as "X's income is $5", or returns None for a claim of another form."""
    if claim.phrasing is Phrasing.PERFECT or cut.keys not in (["have", ""], ["have", "", "of"]):
        return None
    owned = cut.before[1]
    if not isinstance(owned, Mention) or owned.nominal is None:
        return None
    if owned.restricted or owned.form not in (Form.INDEFINITE, Form.BARE):
        return None
    if owned.nominal.head.key in words.PEOPLE:
        raise MisparseError  # in "has a child under 5", the figure belongs to the child
    copula = _COPULAS[claim.operator]
    return claim._replace(operator=copula, pieces=(cut.bound,), part=as_part(owned.nominal), phrasing=Phrasing.SIMPLE)


def _check_is_one_measure(claim: Predication, cut: _AroundBound) -> None:
    """Rejects a parse that has run a figure together with words that it does not measure."""
    before, keys, bound, after = cut
    if len(after) == 2 and isinstance(after[1], Mention) and after[1].text == "age":
        raise MisparseError  # "of age" is part of the figure
    if after or keys[-1:] != ["of"]:
        return
    kind_of_size = claim.operator == "be" and len(before) == 2 and isinstance(before[0], Kind)
    if kind_of_size and not claim.negated and not bound.slot.counted:
        raise MisparseError  # "is a field of 3 hectares" says two things
    if len(before) > 3 and isinstance(before[-2], Mention) and keys[-3] == "of":
        raise MisparseError  # "has a depth of 9 m and a length of 20 m" does not speak of a depth of a length


def _check_needs_no_arithmetic(claim: Predication, bounds: list[Bound]) -> None:
    """Refuses a comparison with a figure that would first have to be worked out."""
    dimensions = [bound.limits[0].value.dimension for bound in bounds]
    date_and_time = quantities.CLOCK in dimensions and quantities.DATE in dimensions
    if date_and_time and not all(bound.exact for bound in bounds):
        raise TroubleError(claim.offset, "a time and a date are not compared as one", "Compare the date alone.")
    last = bounds[-1]
    if dimensions[-1] != "%" or claim.operator != "be" or last.exact:
        return
    after = claim.pieces[claim.pieces.index(last) + 1 :]
    if len(after) < 2 or not isinstance(whole := after[1], Mention):
        return
    if whole.form is Form.POSSESSED or words.names_figure(whole.text):  # as in "is over 30% of their income"
        raise TroubleError(claim.offset, *words.QUANTITY)
