"""Words that policies use for one another, and the other small classes by which near wordings are found.

None of these changes how a sentence is parsed. WordNet would serve for the synonyms, but `wn`, NLTK and TextBlob all
fetch it from a host when they first need it.
"""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Each group is of dictionary forms. Its words are never taken to mean the same: a warning only says that they may.
SYNONYMS = tuple(
    group.split()
    for group in (
        "ban bar block blacklist exclude expel suspend suspension disqualify debar",
        "buy purchase order",
        "income earn earnings salary wage",
        "owe debt arrears",
        "live reside resident dwell",
        "employ employee staff worker",
        "job employment",
        "customer client",
        "student pupil learner",
        "child kid",
        "doctor physician gp",
        "lawyer solicitor attorney",
        "teacher tutor instructor",
        "manager supervisor boss",
        "tenant renter",
        "rent lease hire",
        "car vehicle automobile van",
        "home house",
        "flat apartment",
        "ill sick unwell",
        "injure hurt wound",
        "dead deceased die",
        "marry wed spouse",
        "retire retiree pensioner",
        "unemployed jobless",
        "disabled disability",
        "citizen national citizenship",
        "rich wealthy",
        "big large",
        "small little",
        "fast quick",
        "late overdue delay tardy",
        "expire lapse",
        "cancel void revoke withdraw terminate",
        "close shut",
        "damage broken break faulty defective",
        "approve authorise authorize accept approval",
        "reject refuse decline deny",
        "complete finish",
        "begin start commence",
        "submit file lodge send provide supply",
        "pay settle",
        "refund reimburse repay",
        "fee charge dues subscription",
        "fine penalty",
        "discount reduction rebate",
        "licence license permit",
        "certify certificate accredit",
        "register enrol enroll",
        "verify confirm validate",
        "exam examination test",
        "insure insurance cover",
        "leave quit resign",
        "dismiss fire sack",
        "enter entry admit admission access",
        "help assist aid",
        "ship dispatch despatch",
        "fix repair mend",
        "dangerous hazardous",
    )
)
# These say that something is so, and add little to what is so.
LIGHT = _words(
    "be have get become remain stay own hold possess receive obtain carry status state currently now still already"
    " presently recently mark flag list consider deem thing one their"
)
PERMITTING = _words("allow permit entitle eligible able right")
OBLIGING = _words("require oblige need")
# These take away or withhold whatever else the phrase names.
WITHHOLDING = _words(
    "ban bar block cancel cease deny disallow disqualify exclude exempt excuse forbid forbidden forfeit ineligible lose"
    " prevent prohibit refuse revoke stop suspend unable void waive withdraw withhold"
)
# These may do so too, or else say that the thing is not to be had.
THWARTING = _words(
    "abolish abstain annul avoid away cap closed cut deactivate discontinue dock drop end expire lapse terminate"
    " abandon axe blacklist defunct lock obsolete overturn quash"
    " counterfeit fake forged outside refrain forgo forego freeze halt inaccessible"
    " inapplicable invalidate lift miss nullify off off-limits out pause relinquish remove renounce rescind scrap shut"
    " strip surrender unavailable without"
)
SPARING = _words("dispensation except exception excuse exempt exemption miss off out skip spare waiver")
COSTLESS = _words("complimentary free gratis")
OPTIONAL = _words("discretionary optional unnecessary voluntary")
ADVISING = _words(
    "advantage advisable advise desirable encourage helpful ideal prefer preferable recommend suggest useful"
)
PAYING = _words("bill charge incur owe pay")
RELEASING = SPARING | _words(
    "absolve choose escape forgive forgiven free grandfather grandfathered immune immunity pardon pass relieve"
    " unaffected"
)
OTHERWISE = _words("apart aside different differently elsewhere exception otherwise own separately unwelcome wait")
TURNING = _words("alone around back down ignore tax-free through unfit zero-rated")
MERELY = _words("just merely only simply")
# These are the objects of idioms such as "out of luck", and name no thing that a rule could grant.
OF_IDIOMS = _words("ban case exception home hook immunity luck matter month own pass scope story turn week year")
# A sentence with one of these as its subject is a notice about the rules. "Note: no dogs" is read as one about Note.
NOTICE_SUBJECTS = _words("access admission attention caveat caution door entry nb note status warning we")
REACHING = _words("affect allow bound charge cover eligible entitle include liable need oblige permit require")
# By these a text speaks of its own rules, without saying which.
RULE_NOUNS = _words(
    "arrangement ban bar benefit concession condition deal duty entitlement exception exclusion exemption"
    " giveaway obligation practice"
    " offer perk privilege programme prohibition promotion provision requirement restriction right rule scheme waiver"
)
DEPARTING = _words("die dismiss evict expel fire graduate leave quit resign retire sack terminate")
ADMITTING = _words("admit expect here let obligation premises say serve site take welcome")
REBUFFING = _words("abstain away forbid forbidden outside prohibit refuse reject stay too turn old young")
ASKING = _words("ask bring carry demand expect insist mandatory need oblige ought present produce require show")
BEFOREHAND = _words("advance already beforehand first previously")
LIMITS = _words("cap capacity headroom ceiling cut-off cutoff deadline limit max maximum minimum restrict threshold")
LIMITING_FIGURES = LIMITS | _words("age entry legal mark qualifying required")
VOIDS = _words("annul cancel end forfeit invalidate negate nullify preclude prevent void")
DEPENDING = _words(
    "conditional contingent depend dependent essential hinge necessary precondition prerequisite presuppose rely"
    " subject vital"
)
OFFERING = _words("apply available award extend free give grant include offer open payable welcome")
COUNTING = _words("accept apply count qualify recognise recognize suffice valid")
FOR_NOW = _words("everyone further indefinitely month notice present season temporarily today week year")
# "Pool access" and "voting rights" are about the pool and the vote.
MEANS_OF_HAVING = _words("access admission eligibility entitlement entry payment privilege right scheme use")
# To be unable to do one of these with a thing may be to be unable to do anything with it.
WAYS_OF_HAVING = _words(
    "access attend be claim come count enjoy enter get go have join keep obtain qualify receive remain set stay step"
    " take use visit"
)
# A heading that has one word of a group may not be for those of whom another is said.
ALTERNATIVES = tuple(
    group.split()
    for group in (
        "bronze silver gold platinum",
        "basic standard premium economy business starter",
        "full-time part-time permanent temporary seasonal casual",
        "day night evening",
        "weekday weekend monday tuesday wednesday thursday friday saturday sunday",
        "spring summer autumn winter",
        "junior senior adult child",
        "domestic international overseas",
        "residential commercial",
        "indoor outdoor",
        "north south east west northern southern eastern western",
        "electric diesel petrol hybrid",
    )
)
NEGATING_PREFIXES = ("non-", "non", "un", "in", "im", "il", "ir", "dis")
# These start with such a prefix, and are not the opposite of what follows it.
NOT_NEGATED = _words(
    "income inform import impact improve inside input intake invoice discharge discount discover display"
)
STATUS_NOUNS = _words("status state standing account membership")

# What has been so since some time still is, with these verbs. "Has visited Paris since May" tells only of a visit.
LASTING_VERBS = _words(
    "attend belong employ have hold know lead lease live manage occupy operate owe own possess rent reside run serve"
    " study teach volunteer work chair coach drive farm keep play practise sing smoke train"
    " act bake care collect cook grow help guard look maintain make nurse paint preach sell sit supply tend use write"
)
# What is done with one of these is done once and for all, so whoever "failed the test" is one who "fails the test".
ONE_OFF_VERBS = _words("cancel complete enrol enroll fail finish graduate pass register resign submit win")
# These hold both ways for certain. The other words of MUTUAL_NOUNS and MUTUAL_QUALITIES only may.
ALWAYS_MUTUAL = _words(
    "adjacent classmate co-author co-worker colleague cousin coworker engaged flatmate housemate married neighbor"
    " neighbour related relative roommate sibling spouse teammate twin"
)
OFTEN_MUTUAL = _words("border equal know marry meet near next opposite partner resemble similar touch with")
OFTEN_CHAINED = _words(
    "above after ahead ancestor before behind below descendant junior outrank precede senior superior"
)
# Each word for a relative, with the wider word that a rule is likely to have.
KIN = {
    **dict.fromkeys(("wife", "husband"), "spouse"),
    **dict.fromkeys(("sister", "brother"), "sibling"),
    **dict.fromkeys(("son", "daughter"), "child"),
    **dict.fromkeys(("mother", "father"), "parent"),
}
# Whatever does one of these in a place does it in any larger place.
LOCATING = _words("based born headquartered held lie live living located reside resident situated stay study work")
PLACE_NOUNS = _words(
    "area borough building campus capital city country county district hamlet island neighborhood neighbourhood"
    " parish place province region room state street suburb town village"
)
CONVERSES = tuple(
    pair.split("/")
    for pair in (
        "older/younger taller/shorter longer/shorter bigger/smaller larger/smaller heavier/lighter faster/slower"
        " higher/lower richer/poorer earlier/later stronger/weaker better/worse"
    ).split()
)
# To have none of these, or to do none of it, is to have a figure of zero. To have no score or no age is not.
AMOUNTS = _words(
    "arrears asset debt earn earning earnings experience income owe revenue salary saving savings spend wage"
)
