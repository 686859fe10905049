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
