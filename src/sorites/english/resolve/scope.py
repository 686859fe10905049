"""Works out which variables belong to a part of a sentence, so that to deny it is to say that there are none."""

from sorites.english.parse.statement import Clause, Clauses, Form, Junction, Mention, Predicates, Predication, mentions
from sorites.english.resolve.literals import Literals, figure_in
from sorites.english.resolve.terms import variable_for
from sorites.english.trouble import TroubleError
from sorites.logic import Variable

Syntax = Clauses | Predicates


def own_variables(said: Literals, syntax: Syntax | Mention, strict: bool = True) -> frozenset[Variable]:
    """Returns the variables that start inside `syntax`, and are not spoken of outside it.

    If `strict`, raises TroubleError where "any", "every" or "no" starts one that is spoken of outside.
    """
    inside = {mention.offset: mention for mention in mentions(syntax)}
    starting = [mention for mention in inside.values() if said.introduces(mention)]
    # One that is spoken of again outside belongs to the whole rule: "Unless a number is locked, its holder ...".
    shared = [one for one in starting if any(use.mention.offset not in inside for use in said.references.anaphors(one))]
    for mention in shared if strict else ():
        _check_is_one_thing(mention)
    outer = {inner.offset for one in shared for inner in mentions(one)}
    own = {figure_in(claim) for claim in _claims(syntax) if claim.compared}
    for mention in inside.values():
        if mention.offset in outer:
            continue
        if mention in starting:
            own.add(variable_for(mention))
        elif said.is_lettered(mention) and _is_only_inside(said, mention, list(inside.values())):
            own.add(Variable(mention.text))
    return frozenset(own)


def _check_is_one_thing(mention: Mention) -> None:
    if mention.form in (Form.NO, Form.EVERY) or (mention.form is Form.ANY and not mention.definite):
        raise TroubleError(
            mention.offset,
            f"'{mention.text}' is no one thing, and is spoken of again as if it were",
            "Use a letter for it, and say first what it is: 'If X is a course and Ann has not passed X'.",
        )


def _is_only_inside(said: Literals, letter: Mention, inside: list[Mention]) -> bool:
    """Whether all uses of a letter are `inside`. One that is used once, with no noun, belongs to the whole rule."""
    count = sum(one.form is Form.LETTER and one.text == letter.text for one in inside)
    return count == said.letters[letter.text] and (count > 1 or letter.restriction is not None)


def uses_any(said: Literals, syntax: Syntax, variables: frozenset[Variable]) -> bool:
    referents = list(map(said.references.referent, mentions(syntax)))
    used = {*map(variable_for, referents), *(Variable(one.text) for one in referents)}
    return not used.isdisjoint(variables) or any(claim.compared for claim in _claims(syntax))


def _claims(syntax: Syntax | Mention | None) -> list[Predication]:
    """Returns its own claims, and not those that narrow its noun phrases."""
    if isinstance(syntax, Junction):
        return [claim for part in syntax.parts for claim in _claims(part)]
    if isinstance(syntax, Clause):
        return _claims(syntax.predicates)
    if isinstance(syntax, Predication):
        return _claims(syntax.clause) if syntax.clause else [syntax]
    return []
