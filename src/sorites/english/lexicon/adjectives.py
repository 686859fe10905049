"""Sorts adjectives by how far they hold apart from the noun that they stand before."""

from sorites.english.lexicon import inflection, words


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# These hold of someone in one role only: a licensed plumber who is an electrician is no licensed electrician.
OF_A_ROLE = _words(
    "able accomplished accredited active advanced amateur appointed approved authorised authorized avid awful bad"
    " brilliant capable careful careless casual certificated certified chartered chief competent competitive confident"
    " current dedicated designated distinguished effective efficient elected elite enthusiastic established excellent"
    " experienced expert fast fluent founding freelance frequent full full-time gifted good great habitual head"
    " inactive incompetent independent inexperienced insured interim junior keen lead leading licenced licensed"
    " lifelong long-standing long-term loyal main mature native new nominated novice occasional official outstanding"
    " paid part-time permanent poor primary principal probationary professional proficient provisional qualified"
    " recognised recognized registered regular reliable responsible safe seasonal seasoned secondary senior short-term"
    " skilful skilled skillful slow sole strong successful talented temporary tenured terrible top trained trusted"
    " uncertified unlicensed unpaid unqualified unregistered unskilled untrained verified veteran voluntary weak"
)
# These hold of the whole person, whatever the noun: a pregnant nurse who is a tenant is a pregnant tenant.
OF_A_PERSON = _words(
    "adult angry bald bankrupt bereaved blind blond blonde brave calm cheerful clever deaf deceased diabetic disabled"
    " divorced drunk elderly female friendly gay happy healthy homeless honest hungry ill immunocompromised injured"
    " intelligent kind left-handed male married middle-aged nice obese overweight polite pregnant quiet rich sad sick"
    " single smart tall teenage thin tired underage unemployed unmarried unvaccinated vaccinated vegan vegetarian"
    " dead vulnerable wealthy widowed young"
)
# These are measured against the noun: a small elephant may be no small animal.
OF_SIZE = _words("big giant heavy huge large light little long short small tiny")
# These say that the noun has stopped applying, or may have: a terminated employee may be no employee.
ENDING = _words(
    "annulled canceled cancelled deactivated deceased defunct delisted departed deposed deregistered disbanded"
    " disbarred discharged discontinued dismissed dissolved evicted expelled expired fired invalid invalidated laid-off"
    " lapsed ousted redundant removed rescinded resigned revoked sacked struck-off terminated void voided withdrawn"
    " dead declined denied disqualified excluded failed refused rejected unsuccessful"
    " fraudulent hopeful incoming inflatable intended nominal pending proposed stuffed"
    " blackballed defrocked"
)
# These may or may not leave the noun true: a wooden boat is a boat, and a wooden horse is no horse.
QUALIFYING = _words(
    "banned barred blocked broken chocolate disgraced frozen hot late miniature painted plastic plush provisional rogue"
    " suspended used wooden"
)
# A used car is a car, and a used ticket may be as good as none.
SPENT = _words("old punched redeemed refunded returned torn used")
VOUCHERS = _words("coupon pass permit stamp ticket token voucher")
# Whoever has a "missing" signature does not have a signature.
LACKING = _words("absent mislaid missing non-existent nonexistent omitted")

# Words for any worker. Someone's job may or may not be what makes them one.
ANY_WORKER = _words("colleague contractor employee professional staff worker")
# Words for whoever a rulebook happens to be about, which name no trade.
ANY_PARTY = _words(
    "adult applicant candidate claimant client customer guest man member participant resident user visitor woman"
)
# Nobody is one of these merely by doing what a rule allows, as whoever gives blood is a donor.
OWN_ROLES = words.PEOPLE - ANY_PARTY - {"borrower", "buyer", "driver", "pilot", "player"}
NOT_JOBS = _words("carer citizen parent patient pupil resident smoker student tenant volunteer voter")

_OF_DEGREE = _words("beautiful big deep hard heavy high large light long low poor short small strong weak")
_OF_BUILD = _words("big strong")  # Before most nouns for people, these describe the person.
_DOERS = _words(
    "borrower buyer consumer dancer donor drinker earner eater fan gambler hitter investor learner lender payer"
    " performer reader saver scorer singer sleeper smoker speaker spender supporter swimmer talker thinker user worker"
)
_OF_A_FIELD = _words(
    "agricultural atomic chemical civil classical clinical commercial criminal dental electrical environmental"
    " financial forensic industrial legal marine mechanical medical molecular musical nuclear organic personal physical"
    " political public social structural technical theoretical"
)
_SET_PHRASES = frozenset(
    [
        *((adjective, noun) for adjective in ("old", "close", "distant") for noun in words.MUTUAL_NOUNS),
        *[("senior", "citizen"), ("foreign", "correspondent"), ("foreign", "minister"), ("free", "agent")],
        *[("small", "farmer"), ("small", "trader"), ("wild", "swimmer"), ("cold", "caller")],
        *[("early", "riser"), ("late", "riser"), ("early", "adopter"), ("late", "starter")],
        *((adjective, noun) for adjective in ("fast", "slow", "quick") for noun in ("learner", "reader", "talker")),
    ]
)


def is_of_degree(adjective: str, noun: str) -> bool:
    """Returns whether the adjective says how much or how well something is done, as in "heavy smoker"."""
    return adjective in _OF_DEGREE and noun in _DOERS


def is_doer(noun: str) -> bool:
    """Returns whether the noun is for someone who does what a verb says, as "speller" and "trainer" are."""
    stem = noun[:-2]
    verbs = (stem, f"{stem}e", stem[:-1]) if noun.endswith(("er", "or")) and words.may_be_person(noun) else ()
    return noun not in words.PEOPLE and any(len(verb) > 3 and "verb" in inflection.lemmas(verb) for verb in verbs)


def may_describe_noun(adjective: str, following: str, noun: str) -> bool:
    """Returns whether the adjective may be about the `following` word, as in "wild animal trainer"."""
    return is_bound(adjective, [following, noun]) and is_doer(noun) and "noun" in inflection.lemmas(following)


def is_bound(adjective: str, rest: list[str]) -> bool:
    """Returns whether the adjective may describe something other than the person that the `rest` of the words name.

    A heavy smoker need not be heavy, a criminal lawyer criminal, or a rare book dealer rare.
    """
    noun = rest[-1]
    if len(rest) == 1 and (is_of_degree(adjective, noun) or (adjective, noun) in _SET_PHRASES):
        return True
    if noun in words.ANY_THING or not words.may_be_person(noun):
        return False
    if len(rest) == 1:
        return adjective in _OF_A_FIELD or (adjective in _OF_DEGREE - _OF_BUILD and is_doer(noun))
    return adjective not in OF_A_PERSON and adjective not in OF_A_ROLE and not adjective.endswith("ed")
