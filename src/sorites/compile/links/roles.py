"""Links wordings of three places or more: "sold the van to Ann for $5" gives "sold Ann a van"."""

from sorites.compile.links.collector import Links
from sorites.compile.links.kinds import LinkName
from sorites.english.arguments import general, slots
from sorites.english.phrases import Nominal, Phrase, kind_phrases
from sorites.english.roles import AMOUNT, Cast, Filler, cast_of
from sorites.logic import Literal, Term

_GOING_OUT = frozenset("give hand hire lease lend let loan mail pay rent send ship".split())


def link_roles(links: Links) -> None:
    casts = [(phrase, cast) for phrase in links.phrases() if (cast := cast_of(phrase)) is not None]
    wide = [(phrase, cast) for phrase, cast in casts if len(cast.roles) > 2 and cast.tense in ("do", "did")]
    reached = links.reached() if wide else set()
    for stated, its in wide:
        for sought, cast in casts if stated.key in reached else ():
            if sought.key != stated.key and (_verb(cast), cast.tense) == (_verb(its), its.tense):
                _link(links, stated, its, sought, cast)


def _verb(cast: Cast) -> tuple[str, ...]:
    """What was "hired to Ann" was "hired out"."""
    return cast.verb[:2] if cast.verb[2:] == ("out",) and cast.verb[1] in _GOING_OUT else cast.verb


def _link(links: Links, stated: Phrase, its: Cast, sought: Phrase, cast: Cast) -> None:
    given, args = general(stated), dict[int, Term]()
    body = [given]
    for role, filler in cast.roles.items():
        theirs = its.filler(role, isinstance(filler, Nominal) and its.describes(filler, role))
        if isinstance(filler, int):
            term = given.args[theirs] if isinstance(theirs, int) else _name_of(links, theirs)
            if term is None or (filler in slots(sought)) != (theirs in slots(stated)):
                return
            args[filler] = term
        elif isinstance(theirs, int) and theirs not in slots(stated):
            body += [Literal(links.use(kind).key, (given.args[theirs],)) for kind in kind_phrases(filler)]
        elif not its.describes(filler, role):
            return
    if cast.counted == its.counted or AMOUNT not in cast.roles:
        links.offer(LinkName.ROLES, Literal(sought.key, tuple(args[place] for place in sorted(args))), body, sure=True)


def _name_of(links: Links, filler: Filler | None) -> Term | None:
    """Returns the name that "piano" is, where the rulebook also speaks of it as a thing."""
    is_name = isinstance(filler, Nominal) and not filler.determiner and filler.key in links.vocabulary.names
    return filler.key if isinstance(filler, Nominal) and is_name else None
