"""Finds every link of a rulebook, in the order in which they build on each other."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from sorites.english.links.bounds import link_bounds
from sorites.english.links.collector import Doubt, Links
from sorites.english.links.kindred import link_kindred
from sorites.english.links.measures import doubt_missing_figures, link_measures
from sorites.english.links.names import link_names
from sorites.english.links.objects import link_objects
from sorites.english.links.possessives import link_possessives
from sorites.english.links.predicates import link_predicates
from sorites.english.links.units import Units
from sorites.english.links.weather import doubt_weather
from sorites.english.phrases import Vocabulary
from sorites.logic import Rule, World


class Linked(NamedTuple):
    rules: list[Rule]
    doubts: list[Doubt]
    units: Units


def link(
    rules: Sequence[Rule],
    doubts: Iterable[Rule],
    samples: Sequence[Rule],
    vocabulary: Vocabulary,
    world: World,
    asked: Collection[str] = (),
) -> Linked:
    """Adds to `vocabulary`. The `samples` stand in for the facts of tables, which are too many to look through."""
    links = Links([*rules, *samples], vocabulary, {rule.head.predicate for rule in samples}, asked)
    for head, body, _ in doubts:
        links.offer(head, body, sure=False)
    link_bounds(links, world)
    link_possessives(links)
    link_objects(links)
    link_predicates(links, world)
    link_measures(links)
    link_names(links)
    link_kindred(links)
    doubt_weather(links)
    units = Units([*links.rules, *links.sure()], vocabulary)
    doubt_missing_figures(links, units)
    return Linked(*links.live(), units)
