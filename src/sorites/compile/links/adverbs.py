"""Links "is validly appealed" to the same words before a noun, as in "a validly appealed ruling"."""

from sorites.compile.links.collector import Links
from sorites.compile.links.kinds import LinkName
from sorites.english.arguments import general


def link_adverbs(links: Links) -> None:
    phrases = {phrase.key: phrase for phrase in links.phrases()}
    for phrase in phrases.values():
        if phrase.operator != "be" or len(phrase.adverbs) != 1 or len(phrase.pieces) != 1 or phrase.part:
            continue
        if (joined := phrases.get(f"be {phrase.adverbs[0].key} {phrase.pieces[0].key}")) is not None:
            for given, sought in ((phrase, joined), (joined, phrase)):
                links.offer(LinkName.ADVERB_JOINED, general(sought), [general(given)], sure=True)
