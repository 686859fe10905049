"""The closed classes of English: the words that the grammar knows, and those that it refuses."""

from typing import NamedTuple

from sorites.document import abbreviations


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Each class is the terminal of that name in grammar.txt.
CLASSES = {
    "MODAL": _words("can may must shall should will"),
    "JOINER": _words("and but or nor"),
    "PREP": _words(
        "aboard about above across against along alongside among around as at away behind below beneath beside"
        " beyond by down during for from in inside into near off on onto out outside over per through throughout to"
        " toward towards under underneath up upon via with within"
    ),
    "PARTICLE": _words("ahead aside back forward home"),
    "FLOATING": _words("all both each"),  # as in "Ann and Bob have both paid"
    "OF_NAME": _words("al bin da de del della den der di dos du el ibn la le upon van von"),
    "NOT": _words("not never"),
    "FILLER": _words("already also currently ever now still therefore thus yet"),
    "EVERYONE": _words("everybody everyone everything"),
    "ANYONE": _words("anybody anyone anything"),
    "SOMEONE": _words("somebody someone something"),
    "NOBODY": _words("no-one nobody nothing"),
    "OWN": _words("her his its my our their your"),
    "MORE": _words(
        "bigger brighter deeper farther faster greater heavier higher hotter larger longer louder more older steeper"
        " stronger taller thicker warmer wider"
    ),
    "LESS": _words(
        "cheaper colder cooler fewer less lighter lower narrower quieter shorter slower smaller thinner weaker younger"
    ),
    "GREAT": _words("big great heavy high large long"),
    "TODAY": _words("today"),
    "EXTENT": _words("depth height length value weight width"),
    "THEM": _words("her him it them"),
    "SELF": _words("herself himself itself themself themselves"),
    "WHO": _words("that which who"),
}

# Function words have no other use. The rest of the grammar's words ("known", "long") are ordinary words as well.
_OPEN_CLASSES = ("PARTICLE", "OF_NAME", "MORE", "LESS", "GREAT", "EXTENT", "TODAY")
_ALSO_ORDINARY = frozenset({"still", "my", "our", "your"}).union(*(CLASSES[name] for name in _OPEN_CLASSES))
FUNCTION_WORDS = frozenset().union(*CLASSES.values()) - _ALSO_ORDINARY | _words(
    "'s a an any are be been being did do does either every had has have he if is neither no of one she the"
    " then these they this those too unless was were whatever upon when whenever whoever without"
)
# These are not names even when written in capitals; any other capitalised word inside a sentence is a name.
NEVER_NAMES = _words("and are but except if is neither never no nor not only or then unless without")
ALSO_NOUNS = _words("can will")  # modals that can be nouns
ALSO_NAMES = _words("may will")  # modals that can be names
TITLES = abbreviations.TITLES
ABBREVIATIONS = abbreviations.ABBREVIATIONS

ANY_THING = _words("individual person thing")  # nouns that match every entity
PEOPLE = _words(  # nouns that "it" cannot stand for
    "adult applicant apprentice athlete author borrower buyer candidate captain child citizen claimant clerk client"
    " contractor customer director doctor driver employee engineer guest intern landlord man manager member nurse"
    " officer owner parent passenger patient person pilot player pupil resident student supervisor surgeon teacher"
    " tenant traveller user visitor volunteer voter woman worker accountant analyst aunt auditor brother cadet carer"
    " chef coach colleague cousin daughter dependant developer farmer father friend guard guardian homeowner husband"
    " inspector judge lawyer librarian mother participant pensioner pharmacist policyholder referee researcher"
    " reviewer shopper sibling sister son spouse subscriber taxpayer technician trainee traveler uncle veteran wife"
    " cook hero motorist skipper vet warden witness beneficiary relative"
)
ALSO_FIRMS = _words(  # the nouns of PEOPLE that may stand for a company, and so may be "it" after all
    "applicant borrower buyer candidate claimant client contractor customer developer landlord member owner"
    " participant policyholder subscriber taxpayer tenant"
)
NOT_PEOPLE = _words(  # nouns for things that end as nouns for people often do, in -er or -ant for example
    "account agreement answer apartment appointment assessment assignment banner boiler certificate cluster component"
    " computer container coolant counter department deposit document door equipment event fee filter folder freezer"
    " generator grant incident letter list meter motor number offer order paper patent payment plant printer quarter"
    " reactor register rent requirement restaurant river router sensor server shipment statement tier tournament"
    " tower tractor trailer transfer treatment voucher waiver warrant water"
)
FIGURE_NOUNS = _words(  # nouns that name a number or a date
    "age allowance amount budget cap ceiling cut-off cutoff date deadline fee floor level limit line mark"
    " maximum minimum price quota rate score target threshold time today wage"
)
# Said of two subjects, these relate them to each other: "Ann and Bob are cousins", "X and Y are married".
MUTUAL_NOUNS = _words(
    "ally associate brother classmate co-author co-worker colleague competitor cousin coworker enemy flatmate friend"
    " housemate neighbor neighbour opponent peer relative rival roommate sibling sister spouse teammate twin"
)
MUTUAL_QUALITIES = {  # each has the preposition that it takes
    **dict.fromkeys(_words("adjacent connected engaged equivalent linked married related"), "to"),
    **dict.fromkeys(_words("allied compatible incompatible"), "with"),
}
PROVISIONS = _words("article clause paragraph provision rule section subsection")
DOCUMENTS = _words(
    "act agreement chapter code contract handbook order part plan policy regulations rules scheme section terms"
)
PROHIBITING_MODALS = _words("must shall should")
PERIODS = _words("afternoon day evening hour month morning night quarter season term time week weekend year")
WEATHER = _words(
    "cloudy daytime drizzling foggy hailing night-time nighttime raining rainy sleeting snowing sunny thundering windy"
)
WEATHER_VERBS = _words("drizzle hail rain sleet snow thunder")
SURROUNDINGS = _words(  # what "it is" may say of the weather or the day, or else of a thing
    "autumn chilly cold dark dry freezing frosty hot humid icy misty night overcast spring stormy summer warm wet"
    " winter monday tuesday wednesday thursday friday saturday sunday"
)
STREETS = _words("avenue close court crescent drive gardens lane place road row square street terrace way")

# These modifiers are never split from their noun, because a "retired pilot" is not a pilot.
INSEPARABLE = _words(
    "acting alleged apparent artificial aspiring assistant associate counterfeit deputy dummy ex fake false forged"
    " former future honorary imaginary imitation mock past possible potential previous prospective retired"
    " so-called supposed suspected virtual would-be bogus budding erstwhile fictional fictitious intending one-time"
    " onetime phoney phony pretend purported putative replica self-proclaimed self-styled sham wannabe"
    " make-believe pseudo quasi reputed shadow sometime spurious"
)
# These are not split from a modifier that follows them, because a "high risk patient" is not high.
SCALAR = _words("first full heavy high large light long low medium part second short small third top")
# These adverbs can be dropped and leave a true claim: what is "fully paid" is paid.
FACTIVE_ADVERBS = _words(
    "always automatically completely entirely extremely formally fully highly immediately officially permanently"
    " really successfully very actually certainly definitely genuinely indeed truly"
)
# These adverbs may add nothing but emphasis, so whoever "is eligible" may well be "really eligible".
EMPHATIC = _words(
    "absolutely actually automatically certainly clearly definitely genuinely indeed lawfully legally necessarily"
    " obviously officially presently really surely technically truly"
)
# These adjectives may cancel their noun: whoever has a "revoked" licence may not count as having one.
VOIDING = _words(
    "cancelled canceled expired invalid lapsed lost pending provisional rejected revoked stolen suspended void absent"
    " annulled awaited blank blocked confiscated deactivated declined deleted denied destroyed disputed draft forfeited"
    " forgotten fraudulent frozen illegible incomplete invalidated misplaced missing nullified obsolete out-of-date"
    " outdated planned promised proposed refused requested rescinded retracted seized superseded surrendered terminated"
    " unapproved unconfirmed unissued unsigned unverified voided withdrawn withheld spent"
    " doctored fabricated falsified photocopied quashed shredded stale worthless"
)
# After these verbs an adjective can be dropped: whoever has a red label has a label. That is not safe for "lacks".
POSSESSING_VERBS = _words("carry contain have hold include own possess wear")


def names_figure(phrase: str) -> bool:
    """Returns whether `phrase` names a figure. "The limit is 30" gives that figure, but "The cat is 3" gives an age."""
    return phrase.split()[-1] in FIGURE_NOUNS or not {"maximum", "minimum", "threshold"}.isdisjoint(phrase.split())


def may_be_person(noun: str) -> bool:
    """Returns whether `noun` is listed as a word for a person, or ends like one."""
    agent = noun.endswith(("er", "or", "ist", "ant", "ent", "ee", "ian", "man"))
    return noun in PEOPLE or (agent and noun not in NOT_PEOPLE and not noun.endswith("ment"))


class Advice(NamedTuple):
    """Why some wording is refused, and what to write in its place."""

    reason: str
    rewrite: str


QUANTITY = Advice(
    "it counts or calculates, in a wording that is not known",
    'Give the figure a name and a sentence of its own, as in "An order\'s fee is its price times 2%, plus $5."',
)
TIME = Advice(
    "it places events in time, and a rulebook describes one moment",
    "Compare with a full date, or drop the order in time and state the outcome as a fact.",
)
SUM = Advice("the answer depends on whether several figures are to be added up", "State the total as one figure.")
RANGE_ENDS = Advice(
    "the answer depends on whether 'between' includes its ends", "Write 'between 18 and 65 inclusive', or 'exclusive'."
)
EXACTLY = Advice(
    "the answer depends on whether a figure in a rule is exact or a limit",
    "Say which: 'at least 3 years', 'exactly 3 years', 'since before 2020'.",
)
AGE_FROM_DATE = Advice(
    "the answer needs an age, and only a date of birth is given",
    "Give today's date with --today, state the age, or have the rule compare the date with 'was born before'.",
)
CROSS_REFERENCE = Advice(
    "it refers to another rule, and may change what that one says",
    "Put the change into the rule itself, with 'unless' or 'who is not'.",
)
NECESSARY = Advice(
    "it gives a necessary condition, and rules run forwards only",
    "Say what is enough ('Anyone who is a resident qualifies.'), or who is excluded ('Anyone who is not ... cannot').",
)

# Each of these is read only in the forms that grammar.txt gives it, and is never part of a name or a predicate.
_REFUSED = {
    "almost apparently approximately barely could frequently generally hardly likely mainly maybe might mostly nearly"
    " normally occasionally often ordinarily perhaps possibly presumably probably rarely reportedly allegedly"
    " scarcely seldom sometimes supposedly typically unlikely usually would seems seem tends tend": Advice(
        "a hedge says that something may or may not hold", "Drop the hedge, or say under which condition it holds."
    ),
    "few many most none several some various": Advice(
        "it does not say which ones", "Name them, or give the condition, as in 'Every ... who ...'."
    ),
    "exclusively only solely": NECESSARY,
    "although apart barring besides despite except excepting excluding however instead notwithstanding otherwise"
    " rather regardless irrespective though unlike whereas": Advice(
        "it makes an exception or a contrast whose reach is not certain",
        "Put the exception into the rule that it changes, with 'unless' or 'who is not'.",
    ),
    "after ago before formerly once previously prior since till until while whilst": TIME,
    "because hence so whether wherever where assuming depending": Advice(
        "it joins statements in a way that is neither a plain fact nor a plain rule",
        "Write separate sentences, or a rule: 'If ..., then ...'",
    ),
    "between dozen eight eighteen eighty eleven exactly fewer fifteen fifty five forty four fourteen hundred least"
    " less million more multiple nine nineteen ninety one ones seven seventeen seventy six sixteen sixty ten than"
    " thirteen thirty thousand three twelve twenty twice two zero": QUANTITY,
    "another conversely inversely likewise else latter other others respectively same such together"
    " vice-versa whom whose": Advice(
        "it relates one thing to another without naming it",
        "Name each thing, or call them X and Y.",
    ),
    "am i me my our us we you your yourself": Advice("it is not clear who is meant", "Use a name, or 'anyone who'."),
    "there": Advice("'there is' does not say which thing is meant", "Name the thing, and make it the subject."),
    "how what why": Advice("it is not a form of question that is read", "Start with 'is', 'can' or 'who'."),
    "and/or etc": Advice("it leaves open what is included", "List the cases with 'and' or with 'or'."),
}
REFUSED = {word: advice for words, advice in _REFUSED.items() for word in words.split()}
