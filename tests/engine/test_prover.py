import pytest
from support.programs import ask, literal, program

from sorites.engine.graph import components
from sorites.engine.model import Model
from sorites.engine.prover import Prover
from sorites.errors import LimitError
from sorites.prooftree.codec import encode
from sorites.prooftree.failure_chain import failure_chain
from sorites.prooftree.tree import derivation_tree


@pytest.mark.parametrize(
    ("text", "closed", "open_"),
    [
        ("p(a).", "true", "true"),
        ("q(a).", "false", "unknown"),
        ("-p(a).", "false", "false"),
        ("p(a). -p(a).", "contradictory", "contradictory"),
        ("p(a) :- q(a). q(a) :- p(a).", "false", "unknown"),
        ("p(a) :- not p(a).", "unknown", "unknown"),
        ("p(a) :- not q(a). q(a) :- not p(a).", "unknown", "unknown"),
        ("p(a) :- not q(a). q(a) :- q(a), not p(a).", "true", "true"),
        ("q(a) :- p(a). -q(a).", "false", "unknown"),
        ("p(a) :- not q(X). q(a). r(b).", "true", "true"),
        ("p(a) :- not q(X). q(a).", "false", "unknown"),
        ("p(a). -p(a) :- not -p(a).", "true", "true"),
    ],
)
def test_answers_in_both_worlds(text, closed, open_):
    assert ask(program(text), "p(a)")[0] == closed
    assert ask(program(text, "open"), "p(a)")[0] == open_


def test_a_denied_question_takes_the_opposite_answer():
    assert ask(program("q(a)."), "p(a)", denied=True)[0] == "true"
    assert ask(program("q(a).", "open"), "p(a)", denied=True)[0] == "unknown"


def text_of(source, goal):
    return encode(derivation_tree(ask(program(source), goal)[1]))


def test_the_shallowest_proof_may_rest_on_a_deeper_one_of_the_same_goal():
    source = "p(a) :- r(a). r(a) :- s(a). s(a). p(a) :- not q(a). q(a) :- not p(a)."
    assert text_of(source, "p(a)") == "(hypothesis(sent4(NAF)))"


def test_a_tie_between_entities_goes_to_the_earliest_fact():
    assert text_of("p(z) :- q(X). r(a). q(c). q(a).", "p(z)") == "(hypothesis(sent1(sent3)))"


def test_a_refutation_does_not_ground_rules_over_every_entity():
    facts = " ".join(f"e(n{number},n{number + 1})." for number in range(3000))
    answer, proof = ask(program(f"far(W) :- e(W,X), e(X,Y), e(Y,Z), not e(Z,V), end(V). {facts}"), "far(n0)")
    assert answer == "false"
    assert len(proof.steps) < 10


def test_the_failure_chain_is_the_deepest_of_the_shallowest_failures():
    model = Model(program("p(a) :- x(a). p(a) :- q(a), r(a). q(a) :- r(a). r(a) :- x(a)."))
    assert failure_chain(model, literal("p(a)")) == [2, 4]


def test_the_failure_chain_gives_up_on_dense_cycles():
    source = " ".join(f"p{i}(a) :- p{j}(a)." for i in range(12) for j in range(12) if i != j)
    assert failure_chain(Model(program(source)), literal("p0(a)"), budget=1000) is None


def test_components_come_after_all_that_they_reach():
    edges = {1: [2], 2: [3, 4], 3: [2], 4: [5], 5: [4, 6], 6: []}
    assert [sorted(found) for found in components([1], edges.__getitem__)] == [[6], [4, 5], [2, 3], [1]]


def test_negation_through_one_predicate_with_other_objects_is_no_negative_cycle():
    theory = program("q(X,b) :- p(X), not q(X,a). q(X,a) :- r(X). p(c). p(d). r(d).")
    assert not Prover(theory).model.negative_cycle
    assert [ask(theory, goal)[0] for goal in ("q(c,b)", "q(d,b)")] == ["true", "false"]


def test_a_rule_that_joins_too_many_things_is_refused():
    def chained(links):
        body = ", ".join(f"s(X{number},X{number + 1})" for number in range(links))
        return program(f"p(X0) :- {body}. s(a,a).")

    assert ask(chained(18), "p(a)")[0] == "true"
    with pytest.raises(LimitError, match="sentence 1 joins more than 19"):
        ask(chained(20), "p(a)")


@pytest.mark.parametrize("most_bits", [0, 100])
def test_a_closure_with_too_many_facts_is_refused(monkeypatch, most_bits):
    monkeypatch.setattr("sorites.engine.transitivity._MOST_BITS", most_bits)
    monkeypatch.setattr("sorites.engine.transitivity.MAX_ROWS", 10)
    rules = "r(X,Y) :- s(X,Y). r(X,Z) :- r(X,Y), s(Y,Z). s(a,b). s(b,c). s(c,d). s(d,e)."
    assert len(Model(program(rules)).sure["r", 2, False]) == 10
    with pytest.raises(LimitError, match="sentence 2 gives more than 10 facts"):
        Model(program(f"{rules} s(e,f)."))
