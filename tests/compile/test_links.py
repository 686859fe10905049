import pytest

from sorites.compile.driver import read_sentences
from sorites.compile.links.collector import Links
from sorites.compile.links.kinds import LinkName
from sorites.compile.questions import query_for
from sorites.english.phrases import Vocabulary
from sorites.english.splitting import split
from sorites.logic import FromLink, Literal, Rule, World

# Each case has the link's name, some facts, and a condition that the link relates to those facts.
SURE = [
    (LinkName.BOUND_MET, "Ann's age is 20.", "is at least 18 years old"),
    (LinkName.STATED_BOUND, "Ann is over 21.", "is over 18"),
    (LinkName.DENIED_BOUND, "Ann did not pay over $18.", "paid over $21"),
    (LinkName.UNDATED, "Ann arrived in 2020.", "arrived"),
    (LinkName.OWNED_NAME, "Ann's licence is valid.", "is a licence"),
    (LinkName.QUALIFIED_NOUN, "R1 is a room with a view.", "has a view"),
    (LinkName.HAS_OWNED, "Bob is Ann's child. Bob is ill.", "has an ill child"),
    (LinkName.AGENT_NOUN, "Ann is the owner of Rex.", "owns Rex"),
    (LinkName.INSTANCE, "Ann feeds Rex. Rex is a dog.", "feeds a dog"),
    (LinkName.BROADER_OBJECT, "Ann has a valid permit.", "has a permit"),
    (LinkName.LONGER_WORDING, "Ann has fully paid.", "has paid"),
    (LinkName.PARTICLE, "Ann hands in the form.", "hands the form in"),
    (LinkName.PASSIVE, "The lease was signed by Ann.", "signed the lease"),
    (LinkName.AGENTLESS_PASSIVE, "Bob invited Ann.", "was invited"),
    (LinkName.CONTAINED_IN, "Bob is included in Acme.", "includes Bob"),
    (LinkName.SAME_FIGURE, "Ann's weight is 60 kg.", "weighs over 50 kg"),
    (LinkName.ONLY_SUM, "Ann's total is $60.", "is over $50"),
    (LinkName.FIGURE_EARNED, "Ann earns a salary of $60.", "has a salary of over $50"),
    (LinkName.COUNTED, "Ann has 2 warnings.", "has a warning"),
    (LinkName.NUMBERED_NAME, "Ann is Level 3.", "has a level of over 2"),
    (LinkName.COMPARATIVE, "Ann's age is 30. Bob's age is 20.", "is older than Bob"),
    (LinkName.NOUN_IN_NAME, "The car is red.", "is a car"),
]
AMBIGUOUS = [
    (LinkName.RANGE_END, "Ann's age is 18.", "is aged between 18 and 65"),
    (LinkName.BEYOND_EXACT, "Ann has 3 children.", "has 2 children"),
    (LinkName.SEVERAL_FIGURES, "Ann paid $20. Ann paid $50.", "paid over $60"),
    (LinkName.ANTONYM, "Ann is inactive. Ann is active.", "is active"),
    (LinkName.PROHIBITION, "Ann must not enter.", "may enter"),
    (LinkName.COMPOUND_WORD, "The van is dark blue.", "is blue"),
    (LinkName.FIGURE_HAD, "Ann's income is $5.", "has an income"),
    (LinkName.GENERIC_OBJECT, "Ann likes dogs. Rex is a dog.", "likes Rex"),
    (LinkName.NARROWER_OBJECT, "Ann likes dogs.", "likes big dogs"),
    (LinkName.COMPOUND_NOUN, "Ann is a staff member.", "is a member"),
    (LinkName.STAGE_OF_LIFE, "Ann's age is 4.", "is a child"),
    (LinkName.TWO_GROUPS, "Ann's age is 70.", "is under 18 and is over 65"),
    (LinkName.EMPHASIS, "Ann is resident.", "is actually resident"),
    (LinkName.SPELLING, "Ann is full-time.", "is fulltime"),
    (LinkName.OF_COMPOUND, "Ann is a member of staff.", "is a staff member"),
    (LinkName.SYNONYM, "Ann may enter.", "is allowed to enter"),
    (LinkName.NEGATIVE_WORD, "Ann does not have a permit.", "lacks a permit"),
    (LinkName.LINKING_VERB, "Ann counts as a member.", "is a member"),
    (LinkName.UNCOUNTED, "Ann has a warning.", "has over 2 warnings"),
    (LinkName.AGE_FROM_BIRTH, "Ann was born on 3 April 2001.", "is over 18 years old"),
    (LinkName.OTHER_FIGURE, "Ann's charge is $5.", "costs over $3"),
    (LinkName.FIGURE_IN_BOUND, "Ann has lived in Leeds since 2001.", "has lived in Leeds for over 5 years"),
    (LinkName.SHARED_STEM, "Ann has approval.", "is approved"),
]


def compiled(text):
    return read_sentences(split(text), World.CLOSED).compiled


def with_condition(facts, condition):
    return compiled(f"{facts} Anyone who {condition} is happy.")


def origins(rules):
    return {rule.origin for rule in rules}


@pytest.mark.parametrize(("name", "facts", "condition"), SURE)
def test_a_sure_link_records_what_made_it(name, facts, condition):
    assert FromLink(name) in origins(with_condition(facts, condition).theory.rules)


@pytest.mark.parametrize(("name", "facts", "condition"), AMBIGUOUS)
def test_an_ambiguous_link_records_what_made_it_and_is_kept_out_of_the_theory(name, facts, condition):
    book = with_condition(facts, condition)
    assert FromLink(name) in origins(one.rule for one in book.ambiguities)
    assert FromLink(name) not in origins(book.theory.rules)


def test_the_links_of_one_rulebook_each_have_their_own_name():
    book = compiled("Ann's weight is 60 kg. Anyone who weighs over 50 kg is happy. The lease was signed by Ann.")
    links = [rule for rule in book.theory.rules if isinstance(rule.origin, FromLink)]
    names = {(rule.origin.name, bool(rule.comparisons)) for rule in links}
    assert names == {(LinkName.SAME_FIGURE, False), (LinkName.BOUND_MET, True)}


def test_two_names_for_one_thing_are_linked_by_name():
    book = compiled("Dana Whitlock is insured. Dana is a driver.")
    assert origins(one.rule for one in book.ambiguities) == {FromLink(LinkName.SAME_NAME)}


def test_a_link_that_only_a_question_needs_records_what_made_it():
    reading = read_sentences(split("Ann must pay $5."), World.CLOSED)
    rules = query_for(reading, "What must Ann pay?").compiled.theory.rules
    assert FromLink(LinkName.FIGURE_ASKED) in origins(rules)


def test_a_rule_that_several_links_offer_is_kept_once_under_the_first_sure_name():
    given, head = Literal("given", ("ann",)), Literal("sought", ("ann",))
    links = Links([Rule(given)], Vocabulary(), (), ())
    links.offer(LinkName.SYNONYM, head, [given], sure=False)
    links.offer(LinkName.PASSIVE, head, [given], sure=True)
    links.offer(LinkName.SPELLING, head, [given], sure=True)
    links.offer(LinkName.SHARED_STEM, head, [given], sure=False)
    rules, ambiguities = links.live()
    assert [rule.origin for rule in rules] == [FromLink(LinkName.PASSIVE)] and not ambiguities
