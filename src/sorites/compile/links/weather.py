"""The "it" of "it is cloudy" is taken for the weather. A beer can be cloudy too, so that may be wrong."""

from sorites.compile.links.collector import Links, with_argument
from sorites.compile.links.kinds import LinkName
from sorites.english.arguments import SUBJECT, general
from sorites.english.lexicon import inflection
from sorites.english.lexicon.words import WEATHER_VERBS, Advice
from sorites.english.phrases import Phrase, Verb, Word
from sorites.english.resolve.terms import WEATHER

_ADVICE = Advice(
    "the answer depends on whether 'it' is the weather, or a thing that has been mentioned",
    "In place of 'it', write the noun, or 'the weather'.",
)


def link_weather(links: Links) -> None:
    """Offers that "it" may be any thing. That bears on an answer only if the same is said or asked of another thing."""
    if WEATHER.key not in links.vocabulary.names:
        return
    _link_aspects(links)
    for rule in links.rules:
        for literal in rule.literals:
            if literal.args[:1] != (WEATHER.key,):
                continue
            thing = with_argument(literal, 0, SUBJECT)
            if literal is rule.head:
                links.offer(LinkName.WEATHER, thing, [literal], sure=False, advice=_ADVICE)
            else:
                links.offer(LinkName.WEATHER, literal, [thing], sure=False, advice=_ADVICE)


def _link_aspects(links: Links) -> None:
    """Links "it rains" and "it is raining", which say the same of the one moment that a rulebook describes."""
    used = {phrase.key for phrase in links.phrases()}
    for verb in sorted(WEATHER_VERBS):
        gerund = inflection.conjugate(verb, inflection.VerbForm.GERUND)
        pair = Phrase("do", (Verb(verb, verb),)), Phrase("be", (Word(gerund, gerund),))
        if all(phrase.key in used for phrase in pair):
            simple, ongoing = (with_argument(general(phrase), 0, WEATHER.key) for phrase in pair)
            for one, other in ((simple, ongoing), (ongoing, simple)):
                links.offer(LinkName.WEATHER, one, [other], sure=True)
                links.offer(LinkName.WEATHER, one.complement(), [other.complement()], sure=True)
