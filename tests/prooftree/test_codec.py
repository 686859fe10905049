import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sorites.prooftree.codec import ProofTextError, decode, encode
from sorites.prooftree.tree import FAIL, HYPOTHESIS, NAF, Tree

labels = st.sampled_from([HYPOTHESIS, NAF, FAIL, 1, 2, 10])
shapes = st.recursive(st.tuples(labels, st.just([])), lambda inner: st.tuples(labels, st.lists(inner, max_size=4)))


def build(shape, order=list):
    return Tree(shape[0], order([build(child, order) for child in shape[1]]))


@settings(derandomize=True, max_examples=300)
@given(shapes)
def test_decoding_inverts_encoding(shape):
    assert decode(encode(build(shape))) == build(shape)


@settings(derandomize=True, max_examples=300)
@given(shapes)
def test_a_tree_has_one_text_whatever_the_order_of_its_children(shape):
    assert encode(build(shape)) == encode(build(shape, reversed))


@settings(derandomize=True, max_examples=300)
@given(shapes, shapes)
def test_different_trees_have_different_texts(one, other):
    assert (build(one) == build(other)) == (encode(build(one)) == encode(build(other)))


@settings(derandomize=True, max_examples=500)
@given(st.lists(st.sampled_from(["(", ")", " ", "sent1", "NAF", "hypothesis", "sent", "é"])).map("".join))
def test_any_text_gives_a_tree_or_a_position(text):
    try:
        assert sorted(encode(decode(text))) == sorted(text.replace(" ", ""))
    except ProofTextError as error:
        assert 0 <= error.position <= len(text)


def test_siblings_sort_by_label_and_then_by_subtree():
    text = "( hypothesis ( sent3 (sent10) (sent2) (sent2 (sent1)) (FAIL) (NAF) ) )"
    assert encode(decode(text)) == "(hypothesis(sent3(NAF)(FAIL)(sent2(sent1))(sent2)(sent10)))"


@pytest.mark.parametrize(
    ("text", "position"),
    [
        ("", 0),
        ("sent1", 0),
        ("(hypothesis(sent1)", 18),
        ("(hypothesis(rule1))", 12),
        ("(sent1))", 7),
        ("(())", 1),
        ("(sent1 sent2)", 7),
        ("(sent01)", 1),
        ("(sent1)(sent2)", 7),
    ],
)
def test_malformed_text_is_reported_at_its_position(text, position):
    with pytest.raises(ProofTextError, match=f"position {position}:"):
        decode(text)


def test_deep_trees_need_no_recursion():
    chain = "(sent1" * 20_000 + ")" * 20_000
    text = f"(hypothesis{chain}{chain})"
    assert encode(decode(text)) == text
    assert decode(text) == decode(text)
