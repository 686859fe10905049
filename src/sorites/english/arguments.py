"""Says where a phrase's arguments stand, and makes literals that have a variable for each."""

from sorites.english.phrases import Bound, Phrase, Slot, is_argument
from sorites.logic import Literal, Variable

SUBJECT = Variable("X")
_FIRST_OBJECTS = tuple(map(Variable, "ZWVU"))


def general(phrase: Phrase, negated: bool = False) -> Literal:
    """Returns `phrase` as said of any subject, with a variable in each hole and each slot."""
    count = phrase.arity - 1
    further = [Variable(f"X{number}") for number in range(count - len(_FIRST_OBJECTS))]
    return Literal(phrase.key, (SUBJECT, *_FIRST_OBJECTS[:count], *further), negated)


def bounded_figure(number: int) -> Variable:
    """Returns the variable that `framed` puts in place of a bound. Bounds are numbered from 0."""
    return Variable(f"N{number}")


def framed(phrase: Phrase) -> Literal:
    """Returns the frame of `phrase`, with the variables of `general(phrase)` and one more for each bound."""
    own = iter(general(phrase).args)
    args = [next(own)]
    bounds_seen = 0
    for piece in phrase.pieces:
        if isinstance(piece, Bound):
            args.append(bounded_figure(bounds_seen))
            bounds_seen += 1
        elif is_argument(piece):
            args.append(next(own))
    return Literal(phrase.frame.key, tuple(args))


def slots(phrase: Phrase) -> list[int]:
    """Returns the positions of the arguments that are figures."""
    arguments = [piece for piece in phrase.pieces if is_argument(piece)]
    return [position for position, piece in enumerate(arguments, 1) if isinstance(piece, Slot)]


def argument_position(phrase: Phrase, place: int) -> int:
    """Returns the position that the piece at `place` has among the arguments, or would have if it were one."""
    return 1 + sum(map(is_argument, phrase.pieces[:place]))
