"""The "it" of "it is cloudy" is taken for the weather. A beer can be cloudy too, so that may be wrong."""

from sorites.english.links.collector import SUBJECT, Links
from sorites.english.meaning.terms import WEATHER
from sorites.english.words import Advice

_ADVICE = Advice(
    "the answer depends on whether 'it' is the weather, or a thing that has been mentioned",
    "Repeat the noun: 'if the beer is cloudy', 'if the weather is cloudy'.",
)


def doubt_weather(links: Links) -> None:
    """Either doubt bears on an answer only if the same is said or asked of some other thing."""
    if WEATHER.key not in links.vocabulary.names:
        return
    for rule in links.rules:
        for literal in (literal for literal in rule.literals if literal.args[:1] == (WEATHER.key,)):
            thing = literal.at((SUBJECT, *literal.args[1:]))
            head, need = (thing, literal) if literal is rule.head else (literal, thing)
            links.offer(head, [need], sure=False, advice=_ADVICE)
