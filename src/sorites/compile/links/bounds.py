"""Links that compare: whoever's age is 20 is at least 18, because 20 is at least 18."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import combinations, permutations, product

from sorites.compile.links.age_bands import LAST_YEAR, with_last_year
from sorites.compile.links.collector import Links
from sorites.compile.links.kinds import LinkName
from sorites.compile.links.totals import subjects_of_telling_totals
from sorites.english.arguments import bounded_figure, framed, general
from sorites.english.figure_phrases import has_one_value
from sorites.english.lexicon import words
from sorites.english.lexicon.quantities import CLOCK, DATE
from sorites.english.limits import exclude_each_other, implying, is_inclusive, is_lower, is_upper, opposite, sure_limits
from sorites.english.phrases import AGE, HOLE, Bound, Limit, Phrase
from sorites.logic import Absent, BodyItem, Comparator, Compare, Literal, Predicate, SeveralFigures, Variable, World

_VALUE, _OTHER = bounded_figure(0), Variable("M")
_RANK = words.Advice(
    "the answer depends on whether a higher rank is a greater number or a smaller one",
    "Compare the number itself: 'is less than 20', or 'is more than 20'.",
)
_OVERNIGHT = words.Advice(
    "the answer depends on whether two times in a rule are the ends of one night",
    "Put them in one phrase: 'was made after 22:00 and before 06:00'.",
)
_TWO_GROUPS = words.Advice(
    "the answer depends on a rule with two limits that nothing can keep to at once",
    "Write 'or' between them, if either is enough.",
)


def link_bounds(links: Links, world: World) -> None:
    by_frame: dict[str, list[Phrase]] = {}
    for phrase in links.written.values():
        if phrase.bounds:
            by_frame.setdefault(links.use(phrase.frame).key, []).append(phrase)
    if not by_frame:
        return
    sought = {literal.signature for rule in links.rules for literal in rule.conditions}
    repeated = _repeated(links, by_frame)
    worked_out = repeated | {rule.head.predicate for rule in links.rules if rule.body}
    for frame, phrases in by_frame.items():
        may_clash = _may_clash(links, phrases)
        for phrase in phrases:
            if phrase.bounds[0].reversible:
                _link_rank(links, phrase)
                continue
            counted = _in_completed_years(links, phrase)
            _link_met(links, phrase, counted, is_repeated=frame in repeated)
            if general(phrase).signature in sought or phrase.operator in ("can", "may"):
                _link_beyond_exact(links, phrase)
            _link_undated(links, phrase)
            if len(phrase.bounds) > 1:
                continue
            if world is World.OPEN or may_clash or general(phrase, negated=True).signature in sought:
                _link_missed(links, phrase, counted[0], may_have_several=frame in worked_out)
            _link_to_other_bounds(links, phrase, phrases)
        if _is_timed(phrases[0].bounds[0]):
            _link_ends_apart(links, phrases)
        elif has_one_value(phrases[0].frame):
            _link_two_groups(links, phrases)


def _may_clash(links: Links, sharing_frame: Sequence[Phrase]) -> bool:
    """Returns whether a figure that has one value is given both exactly and by a bound, as 17 and "over 21"."""
    frame = sharing_frame[0].frame
    return any(map(links.is_stated, sharing_frame)) and links.is_stated(frame) and has_one_value(frame)


def _in_completed_years(links: Links, phrase: Phrase) -> list[Bound]:
    """Returns the bounds of `phrase` as they are surely meant, and offers what else an age limit may mean."""
    if (found := with_last_year(links, phrase)) is None:
        return phrase.bounds
    longer, is_sure = found
    if is_sure:
        return [longer]
    body: list[Literal | BodyItem] = [framed(phrase), *_tests([longer.limits])]
    links.offer(LinkName.LAST_YEAR, general(phrase), body, sure=False, advice=LAST_YEAR)
    return phrase.bounds


def _link_rank(links: Links, phrase: Phrase) -> None:
    """Offers that any other rank may be the higher one. Only the rank that is named is settled."""
    head, limit = general(phrase), phrase.bounds[0].limits[0]
    same: list[Literal | BodyItem] = [framed(phrase), Compare(Comparator.EQUAL, _VALUE, limit.value)]
    links.offer(LinkName.RANK, head if is_inclusive(limit) else head.complement(), same, sure=True)
    other: list[Literal | BodyItem] = [framed(phrase), Compare(Comparator.UNEQUAL, _VALUE, limit.value)]
    links.offer(LinkName.RANK, head, other, sure=False, advice=_RANK)


def _link_ends_apart(links: Links, phrases: Sequence[Phrase]) -> None:
    """Offers that a rule which needs a time after 22:00, and in another clause before 06:00, needs only one."""
    limits = {one.key: one.bounds[0].limits[0] for one in phrases if len(one.bounds[0].limits) == 1}
    for (start, lower), (end, upper) in permutations(limits.items(), 2):
        if is_lower(lower) and is_upper(upper) and lower.value.dimension == CLOCK and lower.value > upper.value:
            _offer_either(links, LinkName.OVERNIGHT, start, end, _OVERNIGHT)


def _link_two_groups(links: Links, phrases: Sequence[Phrase]) -> None:
    """Offers that a rule for those "under 18 and over 65", which nobody is, is for both groups."""
    limits = {one.key: one.bounds[0].limits[0] for one in phrases if len(one.bounds[0].limits) == 1}
    for (first, one), (second, other) in combinations(limits.items(), 2):
        if one.value.dimension == other.value.dimension and exclude_each_other(one, other):
            _offer_either(links, LinkName.TWO_GROUPS, first, second, _TWO_GROUPS)


def _offer_either(links: Links, name: LinkName, first: str, second: str, advice: words.Advice) -> None:
    """Offers that each rule which needs both predicates of one thing needs only one of them."""
    for rule in (rule for rule in links.rules if rule.body):
        needed = {literal.predicate: literal.args for literal in rule.positive}
        if first in needed and needed[first] == needed.get(second):
            for dropped in (first, second):
                body = [item for item in rule.body if item.literal.predicate != dropped]
                links.offer(name, rule.head, body, sure=False, advice=advice)


def _repeated(links: Links, frames: Collection[str]) -> set[Predicate]:
    """Returns the frames under which something is given more than one figure."""
    heads = [rule.head for rule in links.rules if rule.head.predicate in frames]
    given = Counter((head.predicate, head.args[:-1]) for head in heads)
    return {frame for (frame, _), count in given.items() if count > 1}


def _tests(limits_of_bounds: Iterable[Iterable[Limit]]) -> list[Compare]:
    """Returns the comparisons of a frame's figures with the limits of each bound."""
    tests = []
    for number, limits in enumerate(limits_of_bounds):
        tests += [Compare(limit.relation, bounded_figure(number), limit.value) for limit in limits]
    return tests


def _is_timed(bound: Bound) -> bool:
    return bound.limits[0].value.dimension in (DATE, CLOCK)


def _ways(bound: Bound, limits: Sequence[Limit]) -> list[Sequence[Limit]]:
    """Returns the sets of `limits` that are enough to meet `bound`. Either end is enough across midnight."""
    return [[limit] for limit in limits] if bound.wraps else [limits]


def _link_met(links: Links, phrase: Phrase, bounds: Sequence[Bound], is_repeated: bool) -> None:
    head, frame = general(phrase), framed(phrase)
    guard = []
    if _may_be_a_sum(phrase) and (several := _several(links, phrase, is_repeated)):
        guard.append(Absent(several))
        links.offer(LinkName.SEVERAL_FIGURES, head, [several], sure=False, advice=words.SUM)
    for way in product(*(_ways(bound, sure_limits(bound)) for bound in bounds)):
        links.offer(LinkName.BOUND_MET, head, [frame, *_tests(way), *guard], sure=True)
    if any(bound.vague for bound in bounds):
        for way in product(*(_ways(bound, bound.limits) for bound in bounds)):
            links.offer(LinkName.RANGE_END, head, [frame, *_tests(way)], sure=False, advice=words.RANGE_ENDS)


def _may_be_a_sum(phrase: Phrase) -> bool:
    """Returns whether `phrase` may be about a sum, as "paid over $60" may be where someone paid $20 and paid $50."""
    if phrase.part is not None or len(phrase.bounds) > 1 or has_one_value(phrase.frame):
        return False
    (bound,) = phrase.bounds
    return bound.exact is None and not _is_timed(bound)


def _several(links: Links, phrase: Phrase, is_repeated: bool) -> Literal | None:
    """Defines and returns the literal which says that the phrase's frame has several figures, if it may have."""
    frame = framed(phrase)
    several = Literal(SeveralFigures(frame.predicate, frame.args.index(_VALUE)), general(phrase).args)
    if is_repeated:
        other = frame.at(tuple(_OTHER if term == _VALUE else term for term in frame.args))
        body = (frame, other, Compare(Comparator.UNEQUAL, _VALUE, _OTHER))
        links.offer(LinkName.SEVERAL_FIGURES, several, body, sure=False, advice=words.SUM)
    subjects = subjects_of_telling_totals(links, phrase)
    for subject in subjects:
        links.offer(LinkName.SEVERAL_FIGURES, several.at((subject,)), [], sure=False, advice=words.SUM)
    return several if is_repeated or subjects else None


def _link_beyond_exact(links: Links, phrase: Phrase) -> None:
    """Offers that an exact figure may be meant as a minimum, so that whoever has 3 children "has 2 children"."""
    bound = phrase.bounds[0]
    if len(phrase.bounds) > 1 or bound.exact is None:
        return
    if _is_lasting(phrase, bound):
        comparator = Comparator.UNEQUAL
    elif phrase.part in (None, AGE) and not _is_timed(bound):
        comparator = Comparator.GREATER
    else:
        return
    body = (framed(phrase), Compare(comparator, _VALUE, bound.exact))
    links.offer(LinkName.BEYOND_EXACT, general(phrase), body, sure=False, advice=words.EXACTLY)


def _is_lasting(phrase: Phrase, bound: Bound) -> bool:
    """Returns whether `bound` marks out a stretch of time, as in "since 2020" and "in the last 6 months"."""
    before = phrase.pieces[: phrase.pieces.index(bound)]
    if before and before[-1].key in ("since", "until"):
        return True
    return len(before) > 1 and before[-1] == HOLE and before[-2].key in ("in", "within", "for")


def _link_undated(links: Links, phrase: Phrase) -> None:
    """Offers that what happened in 2020 happened."""
    *rest, last = phrase.pieces
    if rest and isinstance(last, Bound) and last.slot.timed and links.is_stated(phrase):
        undated = links.use(replace(phrase, pieces=tuple(rest)))
        sure = phrase.operator in ("did", "was", "must")
        links.offer(LinkName.UNDATED, general(undated), [general(phrase)], sure)


def _link_missed(links: Links, phrase: Phrase, bound: Bound, may_have_several: bool) -> None:
    """Offers that a figure outside the bound denies `phrase`, unless another figure meets it."""
    if phrase.operator in words.CLASSES["MODAL"]:
        return
    if bound.exact is not None and phrase.part is None and may_have_several:
        return
    head = general(phrase)
    guard = [Absent(head)] if may_have_several else []
    for tests in _misses(bound, bound.limits):
        links.offer(LinkName.BOUND_MISSED, head.complement(), [framed(phrase), *tests, *guard], sure=True)
    if bound.vague:
        for tests in _misses(bound, sure_limits(bound)):
            body: list[Literal | BodyItem] = [framed(phrase), *tests, *guard]
            links.offer(LinkName.RANGE_END, head.complement(), body, sure=False, advice=words.RANGE_ENDS)


def _misses(bound: Bound, limits: Sequence[Limit]) -> list[list[Compare]]:
    """Returns the sets of comparisons that are enough to miss `bound`. Across midnight, both ends must be missed."""
    tests = _tests([map(opposite, limits)])
    return [tests] if bound.wraps else [[test] for test in tests]


def _link_to_other_bounds(links: Links, phrase: Phrase, sharing_frame: Sequence[Phrase]) -> None:
    if not links.is_stated_or_denied(phrase):
        return
    sure = phrase.operator not in words.CLASSES["MODAL"]
    for other in sharing_frame:
        if other is phrase or len(other.bounds) > 1:
            continue
        if any(bound.wraps or bound.reversible for bound in (*phrase.bounds, *other.bounds)):
            links.offer(LinkName.STATED_BOUND, general(other), [general(phrase)], sure=False)
            continue
        _link_stated(links, phrase, other, sure)
        if links.is_stated(phrase, negated=True):
            _link_denied(links, phrase, other, sure)


def _link_stated(links: Links, stated: Phrase, other: Phrase, sure: bool) -> None:
    """Offers that whoever is over 21 is over 18, is not under 16, and may or may not be over 30."""
    name, given, head = LinkName.STATED_BOUND, general(stated), general(other)
    limits, wanted = stated.bounds[0].limits, other.bounds[0]
    met = _shown(limits, sure_limits(wanted))
    missed = _shown(limits, map(opposite, wanted.limits))
    if len(met) == len(wanted.limits):
        links.offer(name, head, [given, *met], sure)
        links.offer(name, given.complement(), [head.complement(), *met], sure)
    elif missed:
        links.offer(name, head.complement(), [given, missed[0]], sure)
    else:
        links.offer(name, head, [given], sure=False)


def _link_denied(links: Links, denied: Phrase, other: Phrase, sure: bool) -> None:
    """Offers that whoever is not over 18 is not over 21, and may or may not be over 16."""
    given, head = general(denied, negated=True), general(other)
    contrary = [opposite(limit) for limit in denied.bounds[0].limits]
    missed = _shown(contrary, map(opposite, sure_limits(other.bounds[0])))
    if missed and len(contrary) == 1:  # The denial of a range does not say on which side the figure is.
        links.offer(LinkName.DENIED_BOUND, head.complement(), [given, missed[0]], sure)
    else:
        links.offer(LinkName.DENIED_BOUND, head, [given], sure=False)


def _shown(limits: Sequence[Limit], wanted: Iterable[Limit]) -> list[Compare]:
    """Returns a true comparison for each of the `wanted` limits that follows from `limits`."""
    tests = [implying(limits, limit) for limit in wanted]
    return [test for test in tests if test is not None]
