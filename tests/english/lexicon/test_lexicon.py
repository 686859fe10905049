import pytest

from sorites.english.lexicon import inflection
from sorites.english.lexicon.inflection import VerbForm


@pytest.mark.parametrize(
    ("singular", "plural"),
    [("mouse", "mice"), ("policy", "policies"), ("box", "boxes"), ("child", "children"), ("wumpus", "wumpuses")],
)
def test_plurals(singular, plural):
    assert inflection.pluralise(singular) == plural


@pytest.mark.parametrize(
    ("verb", "form", "expected"),
    [("carry", VerbForm.THIRD, "carries"), ("take", VerbForm.PAST, "took"), ("write", VerbForm.PARTICIPLE, "written")],
)
def test_verb_forms(verb, form, expected):
    assert inflection.conjugate(verb, form) == expected


@pytest.mark.parametrize("phrase", ["an apple", "a badge", "a user", "an hour", "an MRI scan", "a one-day pass"])
def test_the_article_follows_the_sound(phrase):
    article, words = phrase.split(" ", 1)
    assert inflection.indefinite_article(words) == article


def listed(part):
    """Each plain word in the lexicon, with its usual inflected forms."""
    for line in inflection._table("infl_lu.csv.gz").splitlines():
        word, its_part, *columns = line.decode().split(",")
        if its_part == part and word.isalpha() and word.islower() and part in inflection.lemmas(word):
            yield word, [column.split("/")[0] for column in columns]


def test_every_regular_plural_meets_its_singular():
    pairs = [(word, forms[0]) for word, forms in listed("noun") if forms[0] == inflection._with_s(word)]
    apart = [word for word, plural in pairs if inflection.plural_noun(plural).key != inflection.singular_noun(word).key]
    assert len(pairs) > 10_000
    # What is left shares its plural with another word, and is linked to that one by a doubt.
    assert all(inflection.rival(word, "noun") != word for word in apart)
    assert len(apart) < 10


def test_every_regular_past_meets_its_verb():
    pairs = [(word, forms[0]) for word, forms in listed("verb") if forms[0].endswith("ed") and forms[0] != word]
    forms = inflection.verb_forms
    apart = [word for word, past in pairs if forms(past)[VerbForm.PAST].key != forms(word)[VerbForm.BASE].key]
    assert len(pairs) > 4_000
    assert all(inflection.rival(word, "verb") != word for word in apart)
    assert len(apart) < 15
