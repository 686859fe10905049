"""Finds every link of a rulebook, in the order in which they build on each other."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from sorites.compile.links.adverbs import link_adverbs
from sorites.compile.links.age_bands import link_stages_of_life
from sorites.compile.links.bounds import link_bounds
from sorites.compile.links.collector import Ambiguity, Links
from sorites.compile.links.compounds import link_compounds
from sorites.compile.links.glossed import link_glosses, link_verbs
from sorites.compile.links.kinds import LinkName
from sorites.compile.links.measures import link_measures
from sorites.compile.links.missing_figures import link_missing_figures
from sorites.compile.links.named_figures import link_named_figures
from sorites.compile.links.names import link_names
from sorites.compile.links.objects import link_objects
from sorites.compile.links.possessives import link_possessives
from sorites.compile.links.predicates import link_predicates
from sorites.compile.links.relations import link_relations
from sorites.compile.links.roles import link_roles
from sorites.compile.links.shared_stems import link_shared_stems
from sorites.compile.links.states import link_states
from sorites.compile.links.units import Units
from sorites.compile.links.weather import link_weather
from sorites.english.glosses import Gloss
from sorites.english.phrases import Vocabulary
from sorites.logic import Rule, World
from sorites.logic.facts import NO_FACTS, Facts


class Linked(NamedTuple):
    rules: list[Rule]
    ambiguities: list[Ambiguity]
    units: Units


def link(
    rules: Sequence[Rule],
    ambiguities: Iterable[Rule],
    samples: Sequence[Rule],
    vocabulary: Vocabulary,
    world: World,
    asked: Collection[str] = (),
    cells: Facts = NO_FACTS,
    glosses: Sequence[Gloss] = (),
) -> Linked:
    """Returns the links of `rules`, and adds the wordings that they bring to `vocabulary`.

    The `samples` stand in for the facts of tables, which are too many to look through.
    """
    links = Links([*rules, *samples], vocabulary, {rule.head.predicate for rule in samples}, asked, cells)
    for rule in ambiguities:
        links.offer(LinkName.SECOND_MEANING, rule.head, rule.body, sure=False)
    link_verbs(links, glosses)
    link_bounds(links, world)
    link_stages_of_life(links)
    link_states(links)
    link_adverbs(links)
    link_possessives(links)
    link_objects(links)
    link_compounds(links)
    link_glosses(links, glosses)
    link_relations(links, world)
    link_predicates(links, world)
    link_roles(links)
    link_measures(links)
    link_named_figures(links)
    link_names(links)
    link_shared_stems(links)
    link_weather(links)
    units = Units([*links.rules, *links.sure()], vocabulary)
    link_missing_figures(links, units)
    return Linked(*links.live(), units)
