"""Links that compare: whoever's age is 20 is at least 18, because 20 is at least 18."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from sorites.english import words
from sorites.english.links.collector import Links, general
from sorites.english.phrases import AGE, SEVERAL, Bound, Definition, Limit, Phrase, is_argument
from sorites.english.quantities import CLOCK, DATE
from sorites.logic import OPPOSITES, Condition, Literal, Term, Variable, World

_STRICT = {">=": ">", "<=": "<"}
_VALUE, _OTHER = Variable("N0"), Variable("M")


def link_bounds(links: Links, world: World) -> None:
    by_frame: dict[str, list[Phrase]] = {}
    for phrase in links.written.values():
        if phrase.bounds:
            by_frame.setdefault(links.use(phrase.frame).key, []).append(phrase)
    if not by_frame:
        return
    sought = {literal.signature for rule in links.rules for literal, _ in rule.body}
    given = Counter(
        (rule.head.predicate, rule.head.args[:-1]) for rule in links.rules if rule.head.predicate in by_frame
    )
    repeated = {key for (key, _), count in given.items() if count > 1}
    worked_out = repeated | {rule.head.predicate for rule in links.rules if rule.body}
    for key, phrases in by_frame.items():
        for phrase in phrases:
            _link_met(links, phrase, key in repeated, general(phrase).signature in sought)
            _link_undated(links, phrase)
            if len(phrase.bounds) > 1:
                continue
            if world is World.OPEN or general(phrase, negated=True).signature in sought:
                _link_missed(links, phrase, key in worked_out)
            if links.is_stated(phrase) or links.is_stated(phrase, negated=True):
                for other in phrases:
                    if other is not phrase and len(other.bounds) == 1:
                        _link_stated(links, phrase, other)


def framed(phrase: Phrase) -> Literal:
    """The frame of `phrase`, with the variables of `general(phrase)` and one more for each bound."""
    own, figures = iter(general(phrase).args), (Variable(f"N{number}") for number in range(len(phrase.pieces)))
    places = (piece for piece in phrase.pieces if isinstance(piece, Bound) or is_argument(piece))
    args = (next(own), *(next(figures if isinstance(piece, Bound) else own) for piece in places))
    return Literal(phrase.frame.key, args)


def _tests(limits: Iterable[Limit], term: Term) -> list[Literal]:
    return [Literal(relation, (term, value.term)) for relation, value in limits]


def _surely(bound: Bound) -> list[Limit]:
    return [Limit(_STRICT[one.relation], one.value) if bound.vague else one for one in bound.limits]


def _link_met(links: Links, phrase: Phrase, repeated: bool, in_rule: bool) -> None:
    head, frame, bounds = general(phrase), framed(phrase), phrase.bounds
    figures = [Variable(f"N{number}") for number in range(len(bounds))]
    body: list[Literal | Condition] = [frame]
    body += [test for bound, figure in zip(bounds, figures, strict=True) for test in _tests(_surely(bound), figure)]
    first = bounds[0].limits[0]
    timed = first.value.dimension in (DATE, CLOCK)
    if repeated and phrase.part is None and len(bounds) == 1 and first.relation != "=" and not timed:
        several = _several(links, head, frame)
        body.append(Condition(several, absent=True))
        links.offer(head, [several], sure=False, advice=words.SUM)
    links.offer(head, body, sure=True)
    if any(bound.vague for bound in bounds):
        tests = [test for bound, figure in zip(bounds, figures, strict=True) for test in _tests(bound.limits, figure)]
        links.offer(head, [frame, *tests], sure=False, advice=words.RANGE_ENDS)
    if (in_rule or phrase.operator in ("can", "may")) and len(bounds) == 1 and first.relation == "=":
        before = phrase.units[: phrase.pieces.index(bounds[0])][-2:]  # "since 2020", "in the last 6 months"
        lasting = before[-1:] in (("since",), ("until",)) or before in (("in", "{}"), ("within", "{}"), ("for", "{}"))
        if lasting or (phrase.part in (None, AGE) and not timed):
            test = Literal("!=" if lasting else ">", (_VALUE, first.value.term))
            links.offer(head, [frame, test], sure=False, advice=words.EXACTLY)


def _link_undated(links: Links, phrase: Phrase) -> None:
    """What happened in 2020 happened."""
    if (
        links.is_stated(phrase)
        and phrase.pieces[-1] in phrase.bounds
        and phrase.bounds[-1].slot.timed
        and phrase.pieces[1:]
    ):
        undated = links.use(replace(phrase, pieces=phrase.pieces[:-1]))
        links.offer(general(undated), [general(phrase)], sure=phrase.operator in ("did", "was", "must"))


def _several(links: Links, head: Literal, frame: Literal) -> Literal:
    """Where someone paid $20 and paid $50, "paid over $60" may be about the sum."""
    other = frame.at(tuple(_OTHER if term == _VALUE else term for term in frame.args))
    body = (frame, other, Literal("!=", (_VALUE, _OTHER)))
    several = Literal(f"{SEVERAL} {frame.predicate}", head.args)
    links.vocabulary.add(Definition(several.predicate, tuple(head.variables), (tuple(map(Condition, body)),)))
    links.offer(several, body, sure=False, advice=words.SUM)
    return several


def _link_missed(links: Links, phrase: Phrase, may_have_several: bool) -> None:
    (bound,), head = phrase.bounds, general(phrase)
    if phrase.operator in words.CLASSES["MODAL"] or (
        bound.exact is not None and phrase.part is None and may_have_several
    ):
        return
    guard = [Condition(head, absent=True)] if may_have_several else []
    for limits, sure in [(bound.limits, True), *([(tuple(_surely(bound)), False)] if bound.vague else [])]:
        for relation, value in limits:
            test = Literal(OPPOSITES[relation], (_VALUE, value.term))
            links.offer(head.complement(), [framed(phrase), test, *guard], sure, advice=words.RANGE_ENDS)


def _link_stated(links: Links, stated: Phrase, other: Phrase) -> None:
    """Whoever is over 21 is over 18, is not under 16, and may or may not be over 30."""
    given, head = general(stated), general(other)
    limits, wanted = stated.bounds[0].limits, _surely(other.bounds[0])
    met = [_implying(limits, limit) for limit in wanted]
    missed = [_implying(limits, Limit(OPPOSITES[relation], value)) for relation, value in other.bounds[0].limits]
    firm = stated.operator not in words.CLASSES["MODAL"]
    if all(met):
        links.offer(head, [given, *filter(None, met)], firm)
        links.offer(given.complement(), [head.complement(), *filter(None, met)], firm)
    elif test := next(filter(None, missed), None):
        links.offer(head.complement(), [given, test], firm)
    else:
        links.offer(head, [given], sure=False)
    if links.is_stated(stated, negated=True):
        contrary = [Limit(OPPOSITES[relation], value) for relation, value in limits]
        missed = [_implying(contrary, Limit(OPPOSITES[one.relation], one.value)) for one in wanted]
        if test := next(filter(None, missed if len(limits) == 1 else ()), None):
            links.offer(head.complement(), [given.complement(), test], firm)
        else:
            links.offer(head, [given.complement()], sure=False)


def _implying(limits: Iterable[Limit], wanted: Limit) -> Literal | None:
    """A true comparison which shows that whatever keeps to `limits` keeps to `wanted`."""
    for relation, value in limits:
        directions = "<>" if wanted.relation == "!=" else wanted.relation[0]
        if relation[0] in directions and relation[0] in "<>":
            needed = relation[0] + ("=" if len(relation) == 1 or wanted.relation in _STRICT else "")
            if (test := Literal(needed, (value.term, wanted.value.term))).passes:
                return test
    return None
