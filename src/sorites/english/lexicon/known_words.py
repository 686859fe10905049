"""States in one place every word that the lexicon treats specially, beyond what the inflection tables say of it.

A test fails if a list or a pattern in words.py or quantities.py has a word that is missing here.
"""

import re
from functools import cache

from sorites.english.lexicon import numbering, quantities, words

# These occur in the patterns and the private tables of quantities.py.
_IN_FIGURES = (
    "an annually annum billion bn daily each every fortnight hundred minus monthly nd night per rd sept st th the"
    " thousand weekly yearly"
).split()

_LISTS = (
    *words.CLASSES.values(),
    words.ABBREVIATIONS,
    words.ALSO_FIRMS,
    words.ALSO_NAMES,
    words.ALSO_NOUNS,
    words.ANY_THING,
    words.DOCUMENTS,
    words.EMPHATIC,
    words.FACTIVE_ADVERBS,
    words.FIGURE_NOUNS,
    words.FUNCTION_WORDS,
    words.INSEPARABLE,
    words.MUTUAL_NOUNS,
    words.MUTUAL_QUALITIES,
    words.NEVER_NAMES,
    words.NOT_PEOPLE,
    words.PEOPLE,
    words.PERIODS,
    words.POSSESSING_VERBS,
    words.PROHIBITING_MODALS,
    words.PROVISIONS,
    words.REFUSED,
    words.SCALAR,
    words.STREETS,
    words.TITLES,
    words.VOIDING,
    words.WEATHER,
    words.WEATHER_VERBS,
    words.SURROUNDINGS,
    quantities.DIMENSIONS,
    quantities.UNITS,
    quantities.NAMED_TIMES,
    numbering.LABELS,
    quantities.MONTH_NAMES,
    [month[:3] for month in quantities.MONTH_NAMES],
    _IN_FIGURES,
    ["cannot"],  # the scanner cuts it in two
)


@cache
def known_words() -> frozenset[str]:
    """Returns those words in lower case. An entry such as "co-worker" or "sq ft" gives each of its runs of letters."""
    entries = " ".join(entry for listed in _LISTS for entry in listed)
    return frozenset(re.findall("[a-z]+", entries.lower()))
