"""Links a figure's name to the verbs that give it: "Ann's discount is $4", and "Ann gets a discount of $4"."""

from sorites.compile.links.collector import Links
from sorites.compile.links.kinds import LinkName
from sorites.compile.links.units import calculates
from sorites.english.arguments import general
from sorites.english.figure_phrases import figure_named_by, figure_of, is_light_verb
from sorites.english.phrases import Kind, Phrase

_PAYING = frozenset("pay owe incur charge charged fine fined liable bill billed".split())


def link_named_figures(links: Links) -> None:
    """Only a rulebook that calculates gives a figure by its name and asks for it with a verb."""
    if not any(map(calculates, links.rules)):
        return
    wordings: dict[str, list[Phrase]] = {}
    for phrase in links.phrases():
        if (name := figure_named_by(phrase)) is not None and links.is_known(figure_of(name)):
            wordings.setdefault(name, []).append(phrase)
    for name, phrases in wordings.items():
        figure = general(figure_of(name))
        sides = {_side(phrase) for phrase in phrases} - {"has"}
        for phrase in phrases:
            is_sure = _side(phrase) == "has" or len(sides) == 1
            links.offer(LinkName.NAMED_FIGURE, figure, [general(phrase)], is_sure)
            if not isinstance(phrase.pieces[0], Kind) and _side(phrase) in ("has", "gets", "pays"):
                links.offer(LinkName.NAMED_FIGURE, general(phrase), [figure], is_sure)


def _side(phrase: Phrase) -> str:
    """Returns whether the subject has the figure, gets it or pays it, or else the verb."""
    verb = phrase.units[0].split()[0]
    if verb in ("have", "hold") or isinstance(phrase.pieces[0], Kind):
        return "has"
    return "pays" if verb in _PAYING else "gets" if is_light_verb(verb) or verb == "qualify" else verb
