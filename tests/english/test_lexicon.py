import pytest

from sorites.english import lexicon
from sorites.english.lexicon import Form


@pytest.mark.parametrize(
    ("singular", "plural"),
    [("mouse", "mice"), ("policy", "policies"), ("box", "boxes"), ("child", "children"), ("wumpus", "wumpuses")],
)
def test_plurals(singular, plural):
    assert lexicon.pluralise(singular) == plural


@pytest.mark.parametrize(
    ("verb", "form", "expected"),
    [("carry", Form.THIRD, "carries"), ("take", Form.PAST, "took"), ("write", Form.PARTICIPLE, "written")],
)
def test_verb_forms(verb, form, expected):
    assert lexicon.conjugate(verb, form) == expected


@pytest.mark.parametrize("phrase", ["an apple", "a badge", "a user", "an hour", "an MRI scan", "a one-day pass"])
def test_the_article_follows_the_sound(phrase):
    article, words = phrase.split(" ", 1)
    assert lexicon.indefinite_article(words) == article


def listed(part):
    """Each plain word in the lexicon, with its usual inflected forms."""
    for line in lexicon._table("infl_lu.csv.gz"):
        word, its_part, *columns = line.decode().split(",")
        if its_part == part and word.isalpha() and word.islower() and part in lexicon.lemmas(word):
            yield word, [column.split("/")[0] for column in columns]


def test_every_regular_plural_meets_its_singular():
    pairs = [(word, forms[0]) for word, forms in listed("noun") if forms[0] == lexicon._with_s(word)]
    apart = [word for word, plural in pairs if lexicon.plural_noun(plural).key != lexicon.singular_noun(word).key]
    assert len(pairs) > 10_000
    # What is left shares its plural with another word, and is linked to that one by a doubt.
    assert all(lexicon.rival(word, "noun") != word for word in apart)
    assert len(apart) < 10


def test_every_regular_past_meets_its_verb():
    pairs = [(word, forms[0]) for word, forms in listed("verb") if forms[0].endswith("ed") and forms[0] != word]
    forms = lexicon.verb_forms
    apart = [word for word, past in pairs if forms(past)[Form.PAST].key != forms(word)[Form.BASE].key]
    assert len(pairs) > 4_000
    assert all(lexicon.rival(word, "verb") != word for word in apart)
    assert len(apart) < 15
