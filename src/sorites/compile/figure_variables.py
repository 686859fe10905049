"""Rewrites the rules in which a letter or a possessive stands for a figure, and not for a thing.

One sentence does not show which is meant: "their relief is their gain" has the form of "their contact is their
manager". The rest of the rulebook does, by giving or comparing a figure in the same words.
"""

from collections.abc import Sequence

from sorites.english.arguments import argument_position
from sorites.english.lexicon import quantities
from sorites.english.limits import opposite
from sorites.english.patterns import with_piece
from sorites.english.phrases import AGE, HOLE, Bound, Kind, Phrase, Slot, Vocabulary, Word, as_part, relation
from sorites.logic import Absent, BodyItem, Compare, Literal, Positive, Rule, Term, Value, Variable

_EQUALLING = (("equal", HOLE.key), ("equal", "to", HOLE.key), ("equal to", HOLE.key))
_COPIED = Variable("N")


def with_figure_variables(rules: list[Rule], vocabulary: Vocabulary) -> list[Rule]:
    """Returns `rules` with figures in place of the things that are figures, and adds any new wording."""
    figures = {spellings[0].frame.key for spellings in vocabulary.spellings.values() if _has_slot(spellings[0])}
    if not figures:
        return rules
    rewriter = _FigureVariables(vocabulary, figures)
    return [one for rule in rules for one in rewriter.rewritten(rule)]


def _has_slot(phrase: Phrase) -> bool:
    return any(isinstance(piece, Slot | Bound) for piece in phrase.pieces)


def _figure(part: Word) -> Phrase:
    return Phrase("be", (Slot(),), part=part)


def _role(phrase: Phrase) -> Word | None:
    """Returns the "gain" of "Y is the gain of X", or None for a phrase of another form."""
    first = phrase.pieces[0]
    if (
        isinstance(first, Kind)
        and len(phrase.pieces) == 3
        and phrase.units == relation(first.nominal).units
        and phrase.operator == "be"
    ):
        return as_part(first.nominal)
    return None


class _FigureVariables:
    def __init__(self, vocabulary: Vocabulary, figures: set[str]) -> None:
        self._vocabulary = vocabulary
        self._figures = figures  # the keys of the wordings that give or compare a figure

    def rewritten(self, rule: Rule) -> list[Rule]:
        return [self._with_comparisons(one) for one in self._copying(rule) or [rule]]

    def _said(self, phrase: Phrase, *args: Term) -> Literal:
        if phrase not in self._vocabulary:
            self._vocabulary.add(phrase)
        return Literal(phrase.key, args)

    # "Their relief is their gain."

    def _copying(self, rule: Rule) -> list[Rule]:
        """Returns the rules that copy a figure, if that is what `rule` does."""
        phrase = self._vocabulary.find(rule.head.predicate) if len(rule.head.args) == 2 else None
        if phrase is None or rule.head.negated:
            return []
        role, (first, second) = _role(phrase), rule.head.args
        if phrase.part is None:
            return [] if role is None else self._copying_term(rule, _figure(role), second, first)
        if phrase.units in _EQUALLING:
            return self._copying_term(rule, _figure(phrase.part), first, second)
        if role is None or self._figures.isdisjoint((_figure(role).key, _figure(phrase.part).key)):
            return []
        return [self._copy(rule, (_figure(phrase.part), first), (_figure(role), second))]

    def _copying_term(self, rule: Rule, target: Phrase, owner: Term, source: Term) -> list[Rule]:
        """Returns the rules that give `owner` the figure that `source` stands for, if it stands for one."""
        is_figure = target.key in self._figures
        if isinstance(source, Variable):
            body = self._giving(rule.body, source, is_figure)
            return [] if body is None else [rule._replace(head=self._said(target, owner, source), body=tuple(body))]
        if (named := self._named_figure(source, is_figure)) is None:
            return []
        rules = [self._copy(rule, (target, owner), named)]
        if named[1] != source and not rule.body:  # "Bo's fee is Al's fee" gives each the other's.
            rules.append(self._copy(rule, named, (target, owner)))
        return rules

    def _copy(self, rule: Rule, target: tuple[Phrase, Term], source: tuple[Phrase, Term]) -> Rule:
        """Returns the rule that passes a figure, each end of which is a wording with its subject."""
        copied = _COPIED if all(_COPIED not in literal.args for literal in rule.literals) else Variable("N'")
        return rule._replace(head=self._said(*target, copied), body=(*rule.body, Positive(self._said(*source, copied))))

    def _named_figure(self, term: Term, is_figure: bool) -> tuple[Phrase, str] | None:
        """Returns the wording and the subject of the figure that "Ann's fee" or "the standard fee" names."""
        name = self._vocabulary.names.get(term) if isinstance(term, str) else None
        if name is None:
            return None
        if name.owned is None:
            phrase = _figure(Word(name.key, ""))
            return (phrase, name.key) if phrase.key in self._figures else None
        phrase = _figure(as_part(name.owned[0]))
        return (phrase, name.owned[1]) if is_figure or phrase.key in self._figures else None

    # "X sues Y for M and M is greater than $75,000."

    def _with_comparisons(self, rule: Rule) -> Rule:
        for literal in rule.conditions:
            if (
                len(literal.args) == 1
                and isinstance(subject := literal.args[0], Variable)
                and self._bare_bound(literal)
            ):
                rule = self._comparing(rule, subject) or rule
        return rule

    def _bare_bound(self, literal: Literal) -> Bound | None:
        """Returns the bound of a literal that says only how much its subject is."""
        phrase = self._vocabulary.find(literal.predicate)
        if phrase is None or len(phrase.pieces) > 1 or not isinstance(bound := phrase.pieces[0], Bound):
            return None
        is_bare = phrase.part is None or phrase.part.key in (AGE.key, "weight")  # which "is over 5 kg" implies
        return bound if is_bare and phrase.operator in ("be", "was") else None

    def _comparing(self, rule: Rule, variable: Variable) -> Rule | None:
        """Returns `rule` with the bounds on `variable` as comparisons, if a condition gives it a figure."""
        if variable in rule.head.args[:1]:
            return None
        body: list[BodyItem] = []
        for item in rule.body:
            bound = self._bare_bound(item.literal) if item.literal.args == (variable,) else None
            is_denied = isinstance(item, Absent) != item.literal.negated
            if bound is None or (is_denied and len(bound.limits) > 1):
                body.append(item)
                continue
            limits = map(opposite, bound.limits) if is_denied else bound.limits
            body += [Compare(limit.relation, variable, _as_written(limit.value)) for limit in limits]
        given = self._giving(body, variable, is_figure=False)
        return None if given is None else Rule(rule.head, tuple(given), rule.origin)

    def _giving(self, body: Sequence[BodyItem], variable: Variable, is_figure: bool) -> list[BodyItem] | None:
        """Returns `body` with a figure wherever it has `variable`, or None if some condition takes that for a thing.

        Unless it `is_figure` for sure, the rulebook must have each new wording already.
        """
        items: list[BodyItem] = []
        wordings: list[Phrase] = []
        for item in body:
            if isinstance(item, Compare) or variable not in item.literal.args:
                items.append(item)
                continue
            said = self._with_figure(item.literal, variable) if isinstance(item, Positive) else None
            if said is None or not (is_figure or said[0].key in self._figures):
                return None
            wordings.append(said[0])
            items.append(Positive(Literal(said[0].key, said[1])))
        for phrase in wordings:
            self._said(phrase)
        return items if wordings else None

    def _with_figure(self, literal: Literal, variable: Variable) -> tuple[Phrase, tuple[Term, ...]] | None:
        """Returns the wording and the arguments that say `literal` of a figure."""
        phrase = self._vocabulary.find(literal.predicate)
        if phrase is None or literal.negated:
            return None
        if (part := _role(phrase)) is not None:
            return (_figure(part), literal.args[::-1]) if literal.args[0] == variable else None
        for place, piece in enumerate(phrase.pieces):
            if piece == HOLE and literal.args[argument_position(phrase, place)] == variable:
                return with_piece(phrase, place, Slot()), literal.args
        return None


def _as_written(value: Value) -> Value:
    """Undoes the guess that the 5 of "is over 5" is an age."""
    return (quantities.amount_at(value.text, 0) or value) if value.dimension == quantities.MONTHS else value
