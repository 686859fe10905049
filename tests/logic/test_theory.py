from support.programs import literal, program

from sorites.logic import ANY, Literal, Variable


def test_concluding_finds_rules_by_the_entities_in_their_heads():
    theory = program("s(a,b). s(X,b) :- p(X). s(b,Y) :- p(Y). -s(a,b). s(a,c).")

    def sentences(*args):
        return [rule.sentence for rule in theory.concluding(Literal("s", args))]

    assert sentences("a", "b") == [1, 2]
    assert sentences("a", ANY) == [1, 2, 5]
    assert sentences("c", "c") == []


def test_a_repeated_variable_must_match_one_entity():
    assert literal("s(X,X)").match(("a", "b"), {}) is None
    assert literal("s(X,X)").match(("a", ANY), {}) == {Variable("X"): "a"}


def test_only_variables_that_no_positive_literal_binds_range_over_entities():
    (rule,) = program("s(X,Y) :- p(X), not s(X,Z).").rules
    assert rule.ranging == [Variable("Y"), Variable("Z")]
