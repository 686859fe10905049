"""Names each kind of link. A rule that a link makes has the origin `FromLink(name)`."""

from enum import StrEnum


class LinkName(StrEnum):
    """Each member has an example, in which "=>" leads from what is given to what is concluded or suspected."""

    SECOND_MEANING = "second meaning"  # The reader found another way to take a sentence.

    # bounds.py
    BOUND_MET = "bound met"  # age is 20 => is at least 18
    BOUND_MISSED = "bound missed"  # age is 15 => is not at least 18
    RANGE_END = "range end"  # age is 18 => is between 18 and 65
    BEYOND_EXACT = "beyond exact"  # has 3 children => has 2 children
    SEVERAL_FIGURES = "several figures"  # paid $20, and paid $50 => paid over $60
    LAST_YEAR = "last year"  # is 30 months old => is 2 years old or younger
    RANK = "rank"  # is ranked 350 => is ranked higher than 20, or lower
    OVERNIGHT = "overnight"  # was made after 22:00 => meets a rule that also asks, apart, for before 06:00
    TWO_GROUPS = "two groups"  # is over 65 => meets a rule for those "under 18 and over 65"
    STATED_BOUND = "stated bound"  # is over 21 => is over 18
    DENIED_BOUND = "denied bound"  # did not pay over $18 => did not pay over $21
    UNDATED = "undated"  # moved in 2020 => moved

    # age_bands.py
    STAGE_OF_LIFE = "stage of life"  # is 4 => is a child

    # compile/one_value.py
    TWO_VALUES = "two values"  # is 17, and is 19 => can vote, and cannot

    # states.py
    SINCE = "since"  # has been a member since 2020 => is a member
    BECAME = "became"  # got banned => is banned
    ONE_OFF = "one-off"  # failed the test => fails the test
    STATUS = "status"  # Ann's status is banned => Ann is banned
    NONE_IS_ZERO = "none is zero"  # has no income => their income is under $500

    # adverbs.py
    ADVERB_JOINED = "adverb joined"  # is validly appealed => is a validly appealed ruling, if it is a ruling

    # glossed.py
    GLOSSED = "glossed"  # owns a car => has a car, where the rulebook says that 'own' means 'have'
    RECEIVED = "received"  # receives a bonus => gets a bonus

    # relations.py
    MUTUAL = "mutual"  # Ann is married to Bob => Bob is married to Ann
    CONVERSE = "converse"  # Ann is older than Bob => Bob is younger than Ann
    CHAIN = "chain"  # is older than Bob, who is older than Cy => is older than Cy
    RESIDENT = "resident"  # is a resident of Wales => lives in Wales, and perhaps the reverse
    PLACE_WITHIN = "place within"  # lives in Cardiff, which is in Wales => lives in Wales

    # possessives.py
    FIGURE_AS_THING = "figure as thing"  # Ann's age is 20 => 20 is Ann's age
    FIGURE_HAD = "figure had"  # Ann's income is $5 => Ann has an income
    PART_OF_OWNER = "part of owner"  # L1 is Ann's licence, and is valid => Ann's licence is valid
    OWNED_NAME = "owned name"  # Ann's licence is a licence of Ann
    HAS_OWNED = "has owned"  # Ann's child is ill => Ann has an ill child
    HELD = "held"  # Ann holds L1, which is a licence => L1 is Ann's licence
    OWNED_IS_NAMED = "owned is named"  # X's manager, who is Eve => Eve is X's manager
    AGENT_NOUN = "agent noun"  # is the owner of => owns

    # objects.py
    NAMED_OBJECT = "named object"  # contains butter, the name => contains butter, the description
    INSTANCE = "instance"  # has Rex, who is a dog => has a dog
    NOUN_AS_VERB = "noun as verb"  # can claim for meals and book tokens => can claim for book tokens
    GENERIC_OBJECT = "generic object"  # likes dogs => likes Rex, who is a dog
    UNNAMED_OBJECT = "unnamed object"  # has a dog => has some one thing that is a dog
    OWN_OBJECT = "own object"  # Ann has paid Ann's dues => Ann has paid her dues
    OBJECT_QUALIFIED = "object qualified"  # holds P1, which was issued by Leeds => holds a permit issued by Leeds
    BROADER_OBJECT = "broader object"  # has a valid permit => has a permit
    NARROWER_OBJECT = "narrower object"  # likes dogs => likes big dogs

    # compounds.py
    ADJECTIVE_SPLIT = "adjective split"  # is a red car => is red, and is a car
    COMPOUND_NOUN = "compound noun"  # is a staff member => is a member
    QUALIFIED_NOUN = "qualified noun"  # is a room with a view => is a room, and has a view
    COMPOUND_WORD = "compound word"  # is dark blue => is blue

    # adjectives.py
    ADJECTIVE_KEPT = "adjective kept"  # is a qualified nurse => is qualified only as something other than a driver

    # predicates.py
    LONGER_WORDING = "longer wording"  # works in Leeds on Mondays => works in Leeds
    EMPHASIS = "emphasis"  # is eligible => is really eligible
    SPELLING = "spelling"  # is full-time => is full time
    PARTICLE = "particle"  # hands in the form => hands the form in
    OF_COMPOUND = "of compound"  # is a member of staff => is a staff member

    # passives.py
    PASSIVE = "passive"  # was made by Acme => Acme made it
    AGENTLESS_PASSIVE = "agentless passive"  # Acme made it => was made
    CONTAINED_IN = "contained in"  # is included in the plan => the plan includes it

    # synonyms.py
    SYNONYM = "synonym"  # may enter => is allowed to enter
    ANTONYM = "antonym"  # is inactive => is not active
    NEGATIVE_WORD = "negative word"  # lacks a permit => does not have a permit
    PROHIBITION = "prohibition"  # must not enter => may not enter
    LINKING_VERB = "linking verb"  # is deemed safe => is safe

    # measures.py
    SAME_FIGURE = "same figure"  # weighs 3 kg => its weight is 3 kg
    ONLY_SUM = "only sum"  # its total is $60 => it is $60
    FIGURE_EARNED = "figure earned"  # earns a salary of $5 => their salary is $5
    COUNTED = "counted"  # has 2 warnings => has a warning
    UNCOUNTED = "uncounted"  # has a warning => has an unknown number of warnings
    NUMBERED_NAME = "numbered name"  # is Level 3 => their level is 3
    FIGURE_ASKED = "figure asked"  # must pay $5 => must pay something, for "What must Ann pay?"
    COMPARATIVE = "comparative"  # is 30, and Bob is 20 => is older than Bob

    # named_figures.py and roles.py
    NAMED_FIGURE = "named figure"  # gets a discount of $4 => their discount is $4
    ROLES = "roles"  # sold the van to Ann for $5 => sold Ann the van

    # missing_figures.py. All but the first conclude that a figure is unknown.
    FIGURE_GIVEN = "figure given"  # Something gives a figure, so it is not missing.
    AGE_FROM_BIRTH = "age from birth"  # was born on 3 April 2001
    OTHER_FIGURE = "other figure"  # its charge is $5, where a price is sought
    FIGURE_IN_BOUND = "figure in bound"  # has lived here since 2001, where a number of years is sought
    FIGURE_IN_WORDS = "figure in words"  # expires next Friday, where a date is sought
    NOUN_TO_COUNT = "noun to count"  # Rex is a dog, where a number of dogs is sought

    # names.py
    NOUN_IN_NAME = "noun in name"  # the red car is a car
    GENERIC_NAME = "generic name"  # the applicant is eligible => every applicant is
    SAME_NAME = "same name"  # Dana Whitlock is insured => Dana is

    # shared_stems.py and weather.py
    SHARED_STEM = "shared stem"  # has approval => is approved
    WEATHER = "weather"  # it is cloudy => the beer is cloudy
